//! The reports of the address and undefined-behaviour sanitizers, for C and C++.

use regex::{Captures, regex};

use super::finding::{BAD_INDEX, DIVISION, Finding, MEMORY, NOT_A_NUMBER, Place, RECURSION};

const NULL: &str = "uses a null pointer";

/// Signs in a report of the address sanitizer, or in the library's words before it.
const CAUSES: &[(&[&str], &str)] = &[
    (&["stack-overflow"], "runs out of stack, through a huge local array or endless calls"),
    (&["use-after-free"], "uses memory that was freed"),
    (&["use-after-scope", "use-after-return"], "uses a variable that no longer exists"),
    (&["double-free"], "frees memory twice"),
    (
        &["not malloc()-ed", "alloc-dealloc-mismatch"],
        "frees memory that was not allocated that way",
    ),
    (&["allocation size", "out of memory", "bad_alloc", "length_error"], MEMORY),
    (&["param-overlap"], "copies between areas that overlap"),
    (&["__n < this->size()", "__pos <= size()", "out_of_range"], BAD_INDEX),
    (&["!this->empty()", "!empty()"], "takes an element from an empty container"),
    (&["invalid_argument"], NOT_A_NUMBER),
    (&["terminate called"], "throws an exception that nothing catches"),
    (&["Assertion"], "fails an assertion"),
    (&["FPE"], DIVISION),
    (&["ABRT"], "aborts the program"),
];

/// The fault that ended the run or, failing that, the first that it survived. `source` gives the
/// text of a line.
pub fn read(stderr: &str, source: impl Fn(&Place) -> Option<String>) -> Option<Finding> {
    let report = regex!(
        r"(?m)(?<path>[^:\n]+):(?<line>[0-9]+):(?<column>[0-9]+): runtime error: (?<what>.+)"
    );
    let behaviour = |groups: Captures| {
        let place = Place::of(&groups)?;
        let line = source(&place).unwrap_or_default();
        Some(behaviour(place, &groups["what"], &line, groups["column"].parse().ok()?))
    };
    let (mild, grave): (Vec<_>, Vec<_>) = report
        .captures_iter(stderr)
        .filter_map(behaviour)
        .partition(|found| found.cause == OVERFLOW);
    grave
        .into_iter()
        .next()
        .or_else(|| address(stderr))
        .or_else(|| leak(stderr))
        .or(mild.into_iter().next())
}

const OVERFLOW: &str = "computes a number that is too large for its type";

fn behaviour(place: Place, what: &str, line: &str, column: usize) -> Finding {
    let finding = |cause| Finding::new(vec![place.clone()], cause);
    let index = regex!(r"^index (-?[0-9]+) out of bounds for type '[^\[]*\[([0-9]+|\*)?");
    let overflow = regex!(r"overflow: (.+) cannot be represented in type '(.+)'");
    if let Some(groups) = index.captures(what) {
        let size = groups.get(2).and_then(|size| size.as_str().parse().ok());
        let detail = bad_index(line, column, &groups[1], size);
        detail.map_or(finding(BAD_INDEX).quoting(what), |detail| Finding {
            detail,
            ..finding(BAD_INDEX)
        })
    } else if let Some(groups) = overflow.captures(what) {
        let detail = format!("computes {}, which does not fit in `{}`", &groups[1], &groups[2]);
        Finding { detail, ..finding(OVERFLOW) }
    } else if what.contains("division by zero") {
        finding(DIVISION)
    } else if what.contains("null pointer") {
        finding(NULL)
    } else if what.contains("variable length array") {
        finding("makes an array whose size is not positive")
    } else if what.contains("without returning a value") {
        finding("starts a function that ends without returning a value")
    } else {
        finding(OVERFLOW).quoting(what)
    }
}

/// Such as "reads `a[8]`, but `a` has 8 elements". GCC's `column` is within the subscript.
fn bad_index(line: &str, column: usize, index: &str, size: Option<usize>) -> Option<String> {
    let subscripts = regex!(r"(&?)([A-Za-z_][A-Za-z_0-9]*)((?:\[[^\[\]]*\])+)( *=[^=])?");
    let found = subscripts.captures_iter(line).find(|found| {
        (found.get_match().start()..found.get(3).map_or(0, |all| all.end()))
            .contains(&column.wrapping_sub(1))
    })?;
    let all = found.get(3)?;
    let own =
        line.get(..column)?.rfind('[').filter(|&own| own >= all.start()).unwrap_or(all.start());
    let array = &line[found.get(2)?.start()..own];
    let is_written = found.get(4).is_some() || !found[1].is_empty() && line.contains("scanf");
    let verb = if is_written { "writes" } else { "reads" };
    Some(match size {
        Some(size) => {
            let elements = crate::model::text::count(size, "element");
            format!("{verb} `{array}[{index}]`, but `{array}` has {elements}")
        }
        None => format!("{verb} `{array}[{index}]`, which is outside `{array}`"),
    })
}

fn frames(stack: &str) -> Vec<Place> {
    let frame =
        regex!(r"(?m)^ +#[0-9]+ 0x[0-9a-f]+ in .*? (?<path>[^ :]+):(?<line>[0-9]+)(?::[0-9]+)?$");
    frame.captures_iter(stack).filter_map(|groups| Place::of(&groups)).collect()
}

fn leak(stderr: &str) -> Option<Finding> {
    let (_, report) = stderr.split_once("ERROR: LeakSanitizer: leak of ")?;
    let cause = "allocates memory that is never freed: a leak";
    let detail =
        format!("allocates {} bytes that are never freed: a leak", report.split(' ').next()?);
    Some(Finding { detail, ..Finding::new(frames(report), cause) })
}

fn address(stderr: &str) -> Option<Finding> {
    let (before, report) = stderr.split_once("ERROR: AddressSanitizer: ")?;
    // Later stacks say where the memory came from.
    let stack = report.split("\n\n").next()?;
    let places = frames(stack);

    let kind = stack.lines().next()?;
    let said = if kind.starts_with("ABRT") { [before, kind].concat() } else { kind.to_owned() };
    if kind.contains("stack-overflow") && places.len() > 50 {
        return Some(Finding::new(commonest_first(places), RECURSION));
    }
    let known = CAUSES.iter().find(|(signs, _)| signs.iter().any(|sign| said.contains(sign)));
    if let Some((_, cause)) = known {
        return Some(Finding::new(places, cause));
    }
    if kind.starts_with("SEGV") {
        let cause = match stack {
            _ if stack.contains("scanf") => "gives `scanf` a bad address: is a `&` missing?",
            _ if stack.contains("zero page") => NULL,
            _ => "uses an address that is not the program's",
        };
        return Some(Finding::new(places, cause));
    }
    let verb = if stack.contains("WRITE of size") { "writes" } else { "reads" };
    let variable = regex!(r"'([^'\n]+)'[^'\n]* <== Memory access|global variable '([^'\n]+)'");
    let block = regex!(r"(?:of|after|before) ([0-9]+)-byte region");
    let target = match (variable.captures(report), block.captures(report)) {
        (Some(name), _) => format!("`{}`", name.get(1).or(name.get(2))?.as_str()),
        (_, Some(size)) => format!("a block of {} bytes", &size[1]),
        _ => "its array".into(),
    };
    Some(Finding { detail: format!("{verb} outside {target}"), ..Finding::new(places, BAD_INDEX) })
}

/// The stack ends wherever room ran out, but the call that repeats is the one to see.
fn commonest_first(places: Vec<Place>) -> Vec<Place> {
    let mut sorted = places.clone();
    sorted.sort_by_cached_key(|own| {
        std::cmp::Reverse(places.iter().filter(|&other| other == own).count())
    });
    sorted
}
