//! Takes out the parts of compiled tests that do not build with a student's program, so that a
//! missing method costs only the tests that need it.

use std::collections::BTreeMap;

use regex::regex;

use super::framework::{FOLDER, Framework};
use crate::language::Language;
use crate::model::{File, text};
use crate::syntax::{Defined, Source, Span};
use crate::trace::compiler::{self, Severity};

const SHARED: &str = "code that several tests share does not build with the program";
const ALONE: &str = "the test does not build with the program";

/// The compiler's complaints, by the path of a test file and then by line.
pub type Errors = BTreeMap<String, BTreeMap<usize, String>>;

struct Body {
    /// With its braces.
    span: Span,
    is_test: bool,
}

/// Empty where the first error is in the student's own code.
pub fn errors_in_tests(log: &str) -> Errors {
    let messages: Vec<_> = compiler::messages(log).collect();
    // The line that a template is required from comes before its error.
    let first = messages.iter().find(|message| message.severity == Severity::Error);
    let mut said = first.map_or(String::new(), |first| text::head(first.text, 1, 200));
    let mut errors = Errors::new();
    for message in &messages {
        let path = message.place.path.trim_start_matches("./");
        let is_in_tests = path.starts_with(FOLDER) && !path.contains("../");
        if message.severity == Severity::Error {
            if errors.is_empty() && !is_in_tests && !path.starts_with('/') {
                break;
            }
            let whole = format!("{} {}", message.text, message.symbol.unwrap_or_default());
            said = text::head(whole.trim(), 1, 200);
        }
        let leads_to_one = ["required from here", "in expansion of macro"]
            .iter()
            .any(|it| message.text.contains(it));
        if is_in_tests && (message.severity == Severity::Error || leads_to_one) {
            errors
                .entry(path.into())
                .or_default()
                .entry(message.place.line)
                .or_insert(said.clone());
        }
    }
    errors
}

pub fn of_whole_file(errors: &BTreeMap<usize, String>) -> String {
    format!("{SHARED}: {}", errors.values().next().map_or("", String::as_str))
}

/// The file with each function that has an error mended, or else failing. `None` if no error is in
/// a function. Lines keep their numbers.
pub fn without_errors(
    file: &File,
    errors: &BTreeMap<usize, String>,
    language: &Language,
    framework: &dyn Framework,
) -> Option<File> {
    let written = file.text();
    let mut code = written.to_string();
    for Body { span, is_test } in bodies(&language.read(&written)).into_iter().rev() {
        let Some((_, error)) = errors.range(span.line..=span.last_line).next() else { continue };
        let inside = span.bytes.start + 1..span.bytes.end - 1;
        let failure = || {
            let plain = error.replace(['‘', '’'], "'").replace(|c| !(' '..='~').contains(&c), "?");
            // Java's rules on checked exceptions say nothing of whether the test would pass.
            let is_needed = is_test && !error.contains("exception ");
            let ending = if is_needed { "\"unbuilt\"" } else { "\"untried\"" };
            let reason = format!("{}: {plain}", if is_test { ALONE } else { SHARED });
            let line_ends = "\n".repeat(span.last_line - span.line);
            Some(framework.runtime().unbuilt(ending, &format!("{reason:?}"))? + &line_ends)
        };
        let statements =
            framework.runtime().despite(error, &written[inside.clone()]).or_else(failure)?;
        code.replace_range(inside, &statements);
    }
    (code != written).then(|| File::new(&file.path, code))
}

/// Those of the outermost functions and tests, in order.
fn bodies(source: &Source) -> Vec<Body> {
    let test_pattern = regex!(r"@[\w.]*Test\b|^(TEST\w*|\w+_TEST\w*|SCENARIO)\s*\(|\bvoid\s+test");
    let text = |span: &Span| &source.text[span.bytes.clone()];
    let functions = source.definitions.iter().filter(|it| it.what == Defined::Function);
    let functions = functions.filter_map(|function| {
        let span = function.body.clone()?;
        let heading = &source.text[function.span.bytes.start..span.bytes.start];
        Some(Body { is_test: test_pattern.is_match(heading), span })
    });
    // To the grammar, a test of Catch2's is a call and then a block.
    let blocks =
        source.statements.windows(2).filter(|pair| test_pattern.is_match(text(&pair[0].span)));
    let blocks = blocks.map(|pair| Body { span: pair[1].span.clone(), is_test: true });
    let mut bodies: Vec<_> = functions.chain(blocks).collect();
    bodies.retain(|body| text(&body.span).starts_with('{') && text(&body.span).ends_with('}'));
    bodies.sort_by_key(|body| body.span.bytes.start);
    bodies.dedup_by(|inner, outer| inner.span.bytes.start < outer.span.bytes.end);
    bodies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn finds_the_functions_among_other_braces() {
        let languages = Languages::with(Default::default()).unwrap();
        let java = "@RunWith(X.class) class T {\nint[] a = {1};\n\
                    @ParameterizedTest @ValueSource(ints = {1})\n\
                    void a(int n) throws A, b.C { if (n) { f(\"}\"); } // }\n}\n\
                    void helper() {} }";
        let cpp = "int a[] = {1};\nnamespace {\nTEST_CASE(\"a\", \"[b]\")\n\
                   { SECTION(\"c\") { REQUIRE_THROWS_AS(f(), const E&); }\n}\nvoid helper() {} }";
        for (language, code) in [("java", java), ("cpp", cpp)] {
            let found = bodies(&languages.get(language).unwrap().read(code));
            let found = found.iter().map(|it| (it.span.line, it.span.last_line, it.is_test));
            assert_eq!(Vec::from_iter(found), [(4, 5, true), (6, 6, false)], "{language}");
        }
    }

    #[test]
    fn an_error_of_the_students_own_comes_before_those_that_follow_from_it() {
        let (own, test) = ("./a.h:3:1: error: no `;`\n", "./tests/t.cpp:9:5: error: no `f`\n");
        assert!(errors_in_tests(&format!("{own}{test}")).is_empty());
        assert_eq!(errors_in_tests(test)["tests/t.cpp"][&9], "no `f`");
    }
}
