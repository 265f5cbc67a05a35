//! Takes out the parts of compiled tests that do not build with a student's program, so that a
//! missing method costs only the tests that need it.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::LazyLock;

use regex::Regex;

use super::framework::{FOLDER, Framework};
use crate::language::{Kind, Language};
use crate::model::{File, text};

/// Starts the reason where the code that was taken out may serve tests that could do without it.
pub const SHARED: &str = "code that several tests share does not build with the program: ";
const OWN: &str = "the test does not build with the program: ";

/// The compiler's complaints, by the path of a test file and then by line.
pub type Errors = BTreeMap<String, BTreeMap<usize, String>>;

struct Body {
    /// Between the braces.
    inside: Range<usize>,
    lines: RangeInclusive<usize>,
    is_test: bool,
}

/// Empty where the first error is in the student's own code.
pub fn errors_in_tests(log: &str) -> Errors {
    static PLACED: LazyLock<Regex> = LazyLock::new(|| {
        let kinds = "(?:fatal )?error: (.*)(?:\n.*\n.*\n +symbol: +(.*))?\
                     |required from here|note: in expansion of macro";
        Regex::new(&format!(r"(?m)^(?:\./)*([^:\n]+):(\d+):(?:\d+:)? +(?:{kinds})")).expect("valid")
    });
    let (mut errors, mut message) = (Errors::new(), "it uses it in another way".to_owned());
    for found in PLACED.captures_iter(log) {
        let is_in_tests = found[1].starts_with(FOLDER) && !found[1].contains("../");
        if let Some(said) = found.get(3) {
            if errors.is_empty() && !is_in_tests && !found[1].starts_with('/') {
                break;
            }
            let symbol = found.get(4).map_or("", |symbol| symbol.as_str());
            message = text::head(format!("{} {symbol}", said.as_str()).trim(), 1, 200);
        }
        if let (true, Ok(line)) = (is_in_tests, found[2].parse()) {
            errors.entry(found[1].into()).or_default().entry(line).or_insert(message.clone());
        }
    }
    errors
}

/// The file with a failure in place of each function that has an error. `None` if no error is in a
/// function. Lines keep their numbers.
pub fn without_errors(
    file: &File,
    errors: &BTreeMap<usize, String>,
    language: &Language,
    framework: &dyn Framework,
) -> Option<File> {
    let mut code = file.bytes.to_vec();
    for body in bodies(&file.bytes, language).into_iter().rev() {
        let Some((_, error)) = errors.range(body.lines.clone()).next() else { continue };
        let plain = error.replace(['‘', '’'], "'").replace(|c| !(' '..='~').contains(&c), "?");
        let reason = format!("{}{plain}", if body.is_test { OWN } else { SHARED });
        let line_ends = "\n".repeat(body.lines.end() - body.lines.start());
        let failure = framework.unbuilt(&format!("{reason:?}"))? + &line_ends;
        code.splice(body.inside, failure.into_bytes());
    }
    (*code != *file.bytes).then(|| File::new(&file.path, code))
}

/// The outermost blocks that follow a list of parameters.
fn bodies(code: &[u8], language: &Language) -> Vec<Body> {
    static HEADINGS: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let function = r"\)\s*((const|noexcept|override|final|throws [\w., ]+)\s*)*$";
        let test = r"@[\w.]*Test\b|\b(TEST\w*|\w+_TEST\w*|SCENARIO)\s*\(|\bvoid\s+test";
        [function, test].map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [function, test] = &*HEADINGS;
    let mut tokens = language.tokens(code).into_iter().filter(|token| token.kind != Kind::Comment);
    let (mut bodies, mut heading, mut parentheses) = (Vec::new(), String::new(), 0);
    while let Some(token) = tokens.next() {
        match &code[token.range.clone()] {
            b"{" if parentheses == 0 && function.is_match(&heading) => {
                let mut depth = 1;
                let close = tokens.find(|token| {
                    let text = &code[token.range.clone()];
                    depth += i32::from(text == b"{") - i32::from(text == b"}");
                    depth == 0
                });
                bodies.extend(close.map(|close| Body {
                    inside: token.range.end..close.range.start,
                    lines: token.line..=close.line,
                    is_test: test.is_match(&heading),
                }));
                heading.clear();
            }
            b"{" | b"}" | b";" if parentheses == 0 => heading.clear(),
            text => {
                parentheses += i32::from(text == b"(") - i32::from(text == b")");
                heading += &String::from_utf8_lossy(text);
            }
        }
    }
    bodies
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn finds_the_functions_among_other_braces() {
        let languages = Languages::with(Default::default()).unwrap();
        let code = "@RunWith(X.class) class T {\n\
                    int[] a = {1};\n\
                    @ParameterizedTest @ValueSource(ints = {1})\n\
                    void a(int n) throws A, b.C { if (n) { f(\"}\"); } // }\n}\n\
                    void helper() {} }";
        let found = bodies(code.as_bytes(), languages.get("java").unwrap());
        let found: Vec<_> = found.into_iter().map(|body| (body.lines, body.is_test)).collect();
        assert_eq!(found, [(4..=5, true), (6..=6, false)]);
    }

    #[test]
    fn an_error_of_the_students_own_comes_before_those_that_follow_from_it() {
        let (own, test) = ("./a.h:3:1: error: no `;`\n", "./tests/t.cpp:9:5: error: no `f`\n");
        assert!(errors_in_tests(&format!("{own}{test}")).is_empty());
        assert_eq!(errors_in_tests(test)["tests/t.cpp"][&9], "no `f`");
    }
}
