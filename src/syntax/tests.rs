use proptest::prelude::*;

use super::{Defined, Purpose, Reach, Source, Syntax};

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

fn read<'s>(language: &str, text: &'s str) -> Source<'s> {
    Syntax::new(language, None).read(text)
}

/// Each definition as `Class.name(type name, …) type`.
fn signatures(language: &str, text: &str) -> Vec<String> {
    let source = read(language, text);
    assert_eq!(source.errors, [], "{text}");
    let signature = |it: &super::Definition| {
        let class = source.class_of(it).map_or(String::new(), |class| format!("{class}."));
        let parameters = it.parameters.iter().map(|it| {
            format!("{} {}", it.written_type.as_deref().unwrap_or(""), it.name).trim().to_owned()
        });
        let (list, returns) = (parameters.collect::<Vec<_>>().join(", "), it.returns.as_deref());
        match it.what {
            Defined::Function => format!("{class}{}({list}){}", it.name, returns.unwrap_or("")),
            _ => it.name.to_owned(),
        }
    };
    source.definitions.iter().map(signature).collect()
}

#[test]
fn finds_definitions_with_their_types() {
    assert_eq!(
        signatures(
            "c",
            "struct p { int x; }; int g(void); static const char *f(const int a[], unsigned  long *n) {}"
        ),
        ["p", "g()int", "f(const int [] a, unsigned long * n)const char *"]
    );
    assert_eq!(
        signatures(
            "cpp",
            "struct A { A() : h(1) {} int f(int); };\nint A::f(int n) { vector<int> v(n); }\n\
             template <class T> vector<T>& g(const vector<T> &a, int k = 2) {}"
        ),
        ["A", "A.A()", "A.f(int)int", "A.f(int n)int", "g(const vector<T> & a, int k)vector<T>&"]
    );
    assert_eq!(
        signatures(
            "java",
            "class A { @Test static int[] f(final List<A> a, int b[], int... c) throws B { new H() {}; } }"
        ),
        ["A", "A.f(List<A> a, int [] b, int... c)int[]"]
    );
    assert_eq!(
        signatures(
            "python",
            "class A:\n @x\n def f(self, n: int, k=2): 'def i(): pass'\ng = lambda n: n"
        ),
        ["A", "A.f(self, int n, k)", "g(n)"]
    );
    assert_eq!(
        signatures(
            "javascript",
            "export const f = n => n; exports.g = function (a, b = 1) {}; class A { m() {} }"
        ),
        ["f(n)", "g(a, b)", "A", "A.m()"]
    );
    assert_eq!(signatures("php", "<?php function f(int $n, $k = 1) {}"), ["f(int $n, $k)"]);
    assert_eq!(signatures("go", "package main\nfunc f(n int) int { return n }\n"), ["f(int n)int"]);
    assert_eq!(signatures("rust", "fn f(n: u8) -> u8 { n }"), ["f(u8 n)u8"]);
    assert_eq!(signatures("csharp", "class A { int F(int n) => n; }"), ["A", "A.F(int n)int"]);
}

#[test]
fn finds_imports() {
    for (language, text, expected) in [
        ("c", "#include <a/b.h>\n#include \"c.h\"\n", "a/b.h:* c.h:*"),
        (
            "python",
            "import a.b, c as d\nfrom e import (f as g, h)\nfrom i import *",
            "a.b:a c:d e:g e:h i:*",
        ),
        (
            "java",
            "import java.util.*; import static java.lang.Math.sqrt;",
            "java.util:* java.lang.Math:sqrt",
        ),
        ("javascript", "import a, {b as c} from 'd'; const e = require('f')", "d:a d:c f:f"),
        ("php", "<?php require_once __DIR__ . '/a.php';", "/a.php:*"),
    ] {
        let imports = read(language, text).imports;
        let found: Vec<_> =
            imports.iter().map(|it| format!("{}:{}", it.module, it.known_as())).collect();
        assert_eq!(found.join(" "), expected);
    }
}

#[test]
fn says_what_each_top_level_statement_is_for() {
    use Purpose::{Defines, Import, Nothing, Other, Sets};
    let purposes =
        |language, text| read(language, text).top_level().map(|it| it.purpose).collect::<Vec<_>>();
    assert_eq!(
        purposes(
            "python",
            "'doc'\rimport a # b\r@c\rdef f(): x = 1\ry = [1]\rz = f()\rif False: f()"
        ),
        [Nothing, Import, Defines(0), Sets("y"), Other, Nothing]
    );
    assert_eq!(
        purposes(
            "cpp",
            "using namespace std;\n#define N 5\ntypedef long ll;\nint a[N], b;\nstruct A {};"
        ),
        [Import, Sets("N"), Sets("ll"), Other, Defines(0)]
    );
    assert_eq!(
        purposes("javascript", "const f = () => 1;\ng(function h() {})"),
        [Defines(0), Other]
    );
}

#[test]
fn finds_loops_and_errors_by_line() {
    let source = read("python", "while a:\n  b = [c for c in d]\ne = = 1\n");
    assert_eq!(source.loops.iter().map(|it| it.line).collect::<Vec<_>>(), [1, 2]);
    assert_eq!(source.errors[0].line, 3);
}

/// Of the names `yes` and `no`, only the first must be reached.
#[test]
fn reaches_what_the_answer_can_run() {
    for (language, start, text) in [
        (
            "python",
            "f",
            "def f(x): g(T)\ndef g(): yes\ndef h(): no\nT = {}\nT[0] = yes\nx = no\nprint(f(no))",
        ),
        ("python", "", "class A:\n def __lt__(s, o): yes\nclass B:\n def b(s): no\nA(yes)"),
        (
            "java",
            "f",
            "class A { int k = yes; int f() { g(); } void g() { yes(); } void h() { no(); } }",
        ),
        ("cpp", "", "#define M(x) g(x)\nvoid g() { yes; } void h() { no; } int main() { M(1); }"),
        ("php", "f", "<?php function F() { G(); } function g() { yes(); } function h() { no(); }"),
    ] {
        let sources = [read(language, text)];
        let reach = Reach::new(&sources, &[start]);
        assert!(text.match_indices("yes").all(|(at, _)| reach.covers(0, at)), "{text}");
        assert!(!text.match_indices("no").any(|(at, _)| reach.covers(0, at)), "{text}");
    }
}

#[test]
fn tells_recursion_from_what_looks_like_it() {
    for (language, text, recurses) in [
        ("python", "def f(n): return g(n)\ndef g(n): return f(n)", true),
        ("python", "def f(n): return list(map(f, n))", true),
        ("python", "def f(n):\n def go(k): go(k)\n go(n)", true),
        ("python", "class T:\n def f(self): return self.left.f()", true),
        ("python", "def f(n): return math.f(n) + g() + g()\ndef g(): pass", false),
        ("python", "def f(n):\n f = 1\n return f", false),
        ("python", "def f(n): pass\ndef unused(): unused()", false),
        ("python", "class T:\n def f(self): return f(super().f())", false),
        (
            "java",
            "class A { int f(int n) { return f(n, 0); } int f(int n, int k) { return k; } }",
            false,
        ),
        ("java", "class A { static int f(int n) { return Math.f(n); } }", false),
        ("java", "class A { static int f(int n) { return A.f(n); } }", true),
        ("c", "int f(int); int f(int n) { return n * f(n - 1); }", true),
        ("javascript", "const f = n => n && f(n - 1)", true),
        ("php", "<?php function f($n) { return f($n); }", true),
        ("go", "package a\nfunc f() { f() }\n", true),
        ("rust", "fn f() { f() }", true),
        ("csharp", "class A { int f() { return f(); } }", true),
    ] {
        let sources = [read(language, text)];
        assert_eq!(Reach::new(&sources, &["f"]).recursion().is_some(), recurses, "{text}");
    }
}

const GRAMMARS: [&str; 9] =
    ["c", "cpp", "csharp", "go", "java", "javascript", "php", "python", "rust"];

#[test]
fn deep_and_tangled_texts_are_survived() {
    let stairs: String = (0..600).map(|depth| format!("{}if a:\n", " ".repeat(depth))).collect();
    assert!(read("python", &stairs).statements.is_empty());
    for language in GRAMMARS {
        for piece in ["(", "{", "a.", "/* ", "f\"{", "$\"{", "def f():", "a = "] {
            let text = format!("<?php {}", piece.repeat(1000));
            Reach::new(&[read(language, &text)], &[]).recursion();
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_span_slices_the_text(
        text in "(<\\?php )?(def |class |import |int |function |#define |f|é|[-(){}\\[\\]:;=,.*\"' \r\n]){0,30}",
    ) {
        for language in GRAMMARS {
            let source = read(language, &text);
            prop_assert!(source.names.is_sorted_by_key(|name| name.span.bytes.start));
            let spans = source.statements.iter().map(|it| &it.span);
            for span in spans.chain(source.definitions.iter().map(|it| &it.span)) {
                prop_assert!(text.get(span.bytes.clone()).is_some());
            }
        }
    }
}

#[test]
fn prose_lists_and_patterns_are_no_rules() {
    let can_hold = |rule| Syntax::new("python", None).can_hold(super::Construct::new(rule));
    for rule in ["sorted()", ".sort()", "while True", "import math", "[::-1]", "math.*", "Loops"] {
        assert!(can_hold(rule), "{rule}");
    }
    for rule in [" ", "()", "min, max", "sort*", "for loop", "list comprehension", "'sorted'"] {
        assert!(!can_hold(rule), "{rule}");
    }
}
