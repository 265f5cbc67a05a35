use super::{example, marks, problem};
use crate::support::{have, result};

/// Each case is a call and its value.
fn calls(cases: &[(&str, &str)]) -> String {
    let case = |(call, value): &(&str, &str)| {
        format!("[[case]]\ncall = '''{call}'''\nreturns = '''{value}'''\n")
    };
    cases.iter().map(case).collect()
}

#[test]
fn one_listing_gives_the_same_scores_in_six_languages() {
    if !have(&["gcc", "g++", "javac", "python3", "node", "php"]) {
        return;
    }
    let cases = [
        ("above([1, 5, 9], 4)", "2"),
        ("above([], 0)", "0"),
        ("above([-3, 4], 4)", "0"),
        ("above([7], -1)", "1"),
    ];
    let exam = problem("", &calls(&cases));
    let programs = [
        (
            "c",
            "int above(int a[], int n, int x) { int k = 0; while (n--) k += a[n] OP x; return k; }\nint main() { return 9; }",
        ),
        (
            "cpp",
            "#include <vector>\nint above(const std::vector<int> &a, int x) { int k = 0; for (int v : a) k += v OP x; return k; }",
        ),
        (
            "java",
            "public class Work { static int above(int[] a, int x) { int k = 0; for (int v : a) if (v OP x) k++; return k; } }",
        ),
        ("py", "def above(a, x): return sum(v OP x for v in a)"),
        ("js", "function above(a, x) { return a.filter(v => v OP x).length; }"),
        (
            "php",
            "<?php function above($a, $x) { return count(array_filter($a, fn($v) => $v OP $x)); }",
        ),
    ];
    for (extension, text) in programs {
        exam.write(
            &format!("submissions/right-{extension}/work.{extension}"),
            text.replace("OP", ">"),
        );
        exam.write(
            &format!("submissions/wrong-{extension}/work.{extension}"),
            text.replace("OP", ">="),
        );
    }
    let results = exam.grade("");
    for (extension, _) in programs {
        let scores = ["right", "wrong"]
            .map(|it| &result(&results, &format!("{it}-{extension}"), "p")["score"]);
        assert_eq!(scores, [100.0, 75.0], "{extension}");
    }
}

#[test]
fn literals_reach_each_languages_own_types() {
    if !have(&["gcc", "g++", "javac"]) {
        return;
    }
    let cases = [
        ("first(\"é\\\"\\n\", 'x')", "\"xé\\\"\\n\""),
        ("odd(10000000001)", "True"),
        ("third(1)", "0.3333333333333333"),
        ("flip([1, 2, 3])", "[3, 2, 1]"),
        ("flip([4])", "[4]"),
        ("corner([[1, 2, 3], [4, 5, 6]])", "6"),
        ("initial([\"ab\", \"cd\"])", "\"c\""),
        ("upto(3)", "[0, 1, 2]"),
    ];
    let exam = problem("", &calls(&cases));
    let c = r#"#include <stdio.h>
        #include <stdlib.h>
        #define size 3
        typedef char *string;
        string first(const char *s, char c) { char *t = malloc(99); sprintf(t, "%c%s", c, s); return t; }
        static int odd(long long n) { return n > 1e10 ? n % 2 * 7 : 0; }
        float third(double x) { return x / size; }
        void flip(int *a, size_t n) { int t = a[0]; a[0] = a[n - 1]; a[n - 1] = t; }
        int corner(int rows, int cols, int g[rows][cols]) { return g[rows - 1][cols - 1]; }
        char initial(string words[], int n) { return words[n - 1][0]; }
        int *upto(int n, int *length) { int *a = malloc(n * sizeof *a); for (*length = 0; *length < n; ++*length) a[*length] = *length; return a; }
        int main(void) { return unwritten(); }"#;
    let cpp = r#"#include <string>
        #include <vector>
        #define int long long
        using namespace std;
        string first(string s, char c) { return c + s; }
        namespace mine { bool odd(int n) { return n > 1e10 && n % 2; } }
        double third(double x, int by = 3) { return x / by; }
        template <typename T> void flip(vector<T> &a) { swap(a.front(), a.back()); }
        int corner(int g[][5], int rows) { return g[rows - 1][2]; }
        struct Solution { char initial(const vector<string> &words) { return words.back()[0]; } };
        vector<int> upto(int n) { vector<int> a; while (a.size() < n) a.push_back(a.size()); return a; }"#;
    let java = r#"package school; import java.util.*;
        public class Mine {
          private static String first(String s, char c) { return c + s; }
          static boolean odd(int n) { return false; }
          static boolean odd(long n) { return n % 2 == 1; }
          double third(double x) { return x / 3; }
          static void flip(List<Integer> a) { Collections.reverse(a); }
          static int corner(int[][] g) { return g[1][2]; }
          static char initial(String[] words) { return words[1].charAt(0); }
          static int[] upto(int n) { return java.util.stream.IntStream.range(0, n).toArray(); } }"#;
    for (extension, text) in [("c", c), ("cpp", cpp), ("java", java)] {
        exam.write(&format!("submissions/{extension}/p.{extension}"), text);
    }
    let results = exam.grade("");
    for student in ["c", "cpp", "java"] {
        assert_eq!(marks(&results, student), "a".repeat(8), "{}", result(&results, student, "p"));
    }
}

#[test]
fn a_crash_or_a_missing_function_costs_only_its_cases() {
    if !have(&["gcc"]) {
        return;
    }
    let exam = example("c-function");
    let right = exam.read("problems/p/submissions/accepted/solution.c");
    let half = right.split("struct node *reverse").next().unwrap();
    exam.write("submissions/half/p.c", half);
    exam.write("submissions/renamed-field/p.c", right.replace("next", "link"));
    exam.write(
        "submissions/crash/p.c",
        right.replace("return best;", "return best < 0 ? *(volatile int *)0 : best;"),
    );
    exam.write("submissions/unclosed/p.c", right.trim_end().trim_end_matches('}'));
    exam.write(
        "submissions/bad-main/p.c",
        format!("{right}int main(void) {{\n  return total;\n}}\n"),
    );
    exam.write("submissions/misnamed/p.c", right.replace("largest", "Largest"));
    let results = exam.grade("");
    assert_eq!(marks(&results, "bad-main"), "aaaaa");
    let marks =
        ["half", "renamed-field", "crash", "unclosed"].map(|student| marks(&results, student));
    assert_eq!(marks, ["araar", "araar", "aaraa", "compile-error"]);
    assert_eq!(result(&results, "crash", "p")["diagnosis"]["line"], 12);
    assert!(!result(&results, "unclosed", "p")["message"].to_string().contains("judge"));
    assert_eq!(result(&results, "misnamed", "p")["doubts"][0]["cause"], "function-name");
}

#[test]
fn errors_and_objects_work_in_cpp_and_java() {
    if !have(&["g++", "javac"]) {
        return;
    }
    let cpp = "#include <stdexcept>\nstruct Box { int n = 4; };\n\
        int half(int n) { if (n < 0) throw std::invalid_argument(\"negative\"); return n / 2; }";
    let java = "class Box { int n = 4; }\nclass Any { static int half(int n) {\n\
        if (n < 0) throw new IllegalArgumentException(); return n / 2; } }";
    for (extension, text, code) in [
        ("cpp", cpp, "cout << half(Box().n);"),
        ("java", java, "System.out.println(half(new Box().n));"),
    ] {
        let cases = format!(
            "[[case]]\ncall = 'half(-1)'\nraises = 'ValueError'\n[[case]]\ncall = 'half(2)'\nraises = 'ValueError'\n\
             [[case]]\ncall = 'half(-1)'\nreturns = '0'\n[[case]]\ncall = 'half(half(12))'\nreturns = '3'\n\
             [[case]]\ncode = '{code}'\nstdout = '2'\n[[case]]\ncode = 'absent();'\nstdout = ''"
        );
        let exam = problem("", &cases);
        exam.write(&format!("submissions/a/p.{extension}"), text);
        assert_eq!(marks(&exam.grade(""), "a"), "awraar", "{extension}");
    }
}

#[test]
fn of_several_functions_of_one_name_the_one_that_callers_meet_is_graded() {
    if !have(&["g++", "javac"]) {
        return;
    }
    let exam = problem("", &calls(&[("size('abc')", "3"), ("last([4, 7])", "7")]));
    let java = [
        "class Attempt { static int size(String s) { return OTHER; } }\npublic class P { ANSWER }",
        "public class P { static class A { static int size(String s) { return OTHER; } } ANSWER }",
        "public class P { private static int size(char[] s) { return OTHER; } ANSWER }",
        "public class P { public static int size(Object s) { return OTHER; } ANSWER }",
    ];
    let java_answer =
        "public static int size(String s) { return OWN; } int last(int[] a) { return a[1]; }";
    let cpp = "#include <string>\n#include <vector>\nusing namespace std;
        int size(const vector<int> &a) { return OTHER; } int size(const string &s) { return OWN; }
        int last(const string &s) { return 0; } int last(const vector<int> &a) { return a.back(); }";
    let java = java.map(|text| ("P.java", text.replace("ANSWER", java_answer)));
    let programs = [&java[..], &[("p.cpp", cpp.into())]].concat();
    for (at, (name, text)) in programs.iter().enumerate() {
        for (kind, own, other) in [("right", "3", "0"), ("wrong", "0", "3")] {
            exam.write(
                &format!("submissions/{kind}{at}/{name}"),
                text.replace("OWN", own).replace("OTHER", other),
            );
        }
    }
    let results = exam.grade("");
    for at in 0..programs.len() {
        assert_eq!(
            ["right", "wrong"].map(|it| marks(&results, &format!("{it}{at}"))),
            ["aa", "wa"],
            "{at}"
        );
    }
}

#[test]
fn unusual_parameters_are_filled_or_go_to_a_person() {
    if !have(&["gcc", "g++"]) {
        return;
    }
    let exam = problem("", &calls(&[("last([4, 7])", "7"), ("shout('ab')", "'Ab'")]));
    for (student, text) in [
        (
            "bytes/p.c",
            "int last(int *a, int n) { return a[n - 1]; } void shout(unsigned char *s) { *s -= 32; }",
        ),
        (
            "generic/p.cpp",
            "template <class C> int last(const C &a) { return a.back(); } void shout(char *s) { *s -= 32; }",
        ),
        (
            "span/p.cpp",
            "#include <span>\nint last(std::span<const int> a) { return a.back(); } void shout(char *s) { *s -= 32; }",
        ),
        (
            "struct/p.c",
            "struct list { int *a, n; }; int last(struct list l) { return l.a[l.n - 1]; } void shout(char *s) { *s -= 32; }",
        ),
    ] {
        exam.write(&format!("submissions/{student}"), text);
    }
    let results = exam.grade("");
    assert_eq!(
        ["bytes", "generic", "span", "struct"].map(|it| marks(&results, it)),
        ["aa", "aa", "aa", "ra"]
    );
    let doubt = &result(&results, "struct", "p")["doubts"][0];
    assert_eq!((&doubt["cause"], &doubt["at_stake"]), (&"tests-cannot-run".into(), &50.0.into()));
}

#[test]
fn code_finds_a_class_wherever_its_author_put_it() {
    if !have(&["g++", "javac"]) {
        return;
    }
    let exam = problem("", "[[case]]\ncode = 'Box box = new Box(); System.out.println(box.n);'");
    let class = "class Box { int n = 4; }";
    let main = "public static void main(String[] a) { Box box; }";
    exam.write("problems/p/submissions/accepted/Box.java", class);
    exam.write("submissions/nested/Main.java", format!("class Main {{ static {class} {main} }}"));
    exam.write("submissions/packages/model/Box.java", format!("package model; public {class}"));
    exam.write(
        "submissions/packages/app/Main.java",
        format!("package app; import model.Box; class Main {{ {main} }}"),
    );
    let results = exam.grade("");
    assert_eq!(["nested", "packages"].map(|it| marks(&results, it)), ["a", "a"]);

    let exam = problem("", "[[case]]\ncode = 'for (int n : {1}) cout << Box().n * n;'");
    let class = "struct Box { int n = 4; };";
    exam.write("problems/p/submissions/accepted/box.cpp", class);
    exam.write("submissions/header/box.h", format!("#pragma once\n{class}"));
    exam.write(
        "submissions/inside/p.cpp",
        format!("namespace cs {{ namespace one {{ {class} }} }}"),
    );
    exam.write(
        "submissions/draft/p.cpp",
        format!("namespace old {{ {class} }} struct Box {{ int n = 5; }};"),
    );
    exam.write("submissions/misnamed/p.h", "struct Crate { int n = 4; };");
    exam.write(
        "judge.toml",
        exam.read("judge.toml") + "[[problems]]\nid = 'other'\npath = 'problems/q'",
    );
    exam.write("problems/q/cases.toml", calls(&[("one()", "1")]));
    exam.write("submissions/misnamed/other.cpp", "int one() { return 1; }");
    let results = exam.grade("");
    let students = ["header", "inside", "draft", "misnamed"];
    assert_eq!(students.map(|it| marks(&results, it)), ["a", "a", "w", "unresolved"]);
}

#[test]
fn the_librarys_names_in_a_cases_code_are_not_asked_of_the_student() {
    if !have(&["gcc"]) {
        return;
    }
    let exam =
        problem("", "[[case]]\ncode = 'for (int n = 1; n < 3; n++) printf(\"%d \", twice(n));'");
    exam.write("problems/p/submissions/accepted/p.c", "int twice(int n) { return 2 * n; }");
    let helpers = "int a() {} int b() {} int c() {}";
    exam.write(
        "submissions/crashes/p.c",
        format!("{helpers} int twice(int n) {{ __builtin_trap(); }}"),
    );
    exam.write(
        "submissions/clashes/p.c",
        "int remove(int n) { return n; } int twice(int n) { return n + remove(n); }",
    );
    let results = exam.grade("");
    assert_eq!(["crashes", "clashes"].map(|it| marks(&results, it)), ["r", "a"]);
    assert!(result(&results, "crashes", "p")["doubts"][0].is_null());
}

#[test]
fn hidden_code_is_in_no_file_that_a_sample_can_read() {
    if !have(&["gcc"]) {
        return;
    }
    let case = |word| format!("[[case]]\ncode = 'printf(\"%d\", finds(\"{word}\"));'\n");
    let cases =
        format!("{}sample = true\nstdout = '0'\n{}stdout = '1'", case("pear"), case("quince"));
    let exam = problem("", &cases);
    let program = "#include <stdlib.h>\n\
        int finds(const char *word) { return !system(\"grep -qr 'q[u]ince' .\"); }";
    exam.write("submissions/a/p.c", program);
    assert_eq!(marks(&exam.grade(""), "a"), "aa");
}
