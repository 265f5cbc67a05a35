//! Each habit is written once, with `STEP` for what it adds to the number. With 1 it must pass by
//! exactly its allowances; with a step that is right only on the sample it must earn nothing.

use serde_json::Value;

use crate::support::{Exam, have, result, verdicts};

/// The allowances that it needs, a file name, and the source.
type Habit = (&'static str, &'static str, &'static str);

const BUILDING: &[Habit] = &[
    (
        "windows-headers",
        "a.c",
        "#include \"stdafx.h\"\n#include <conio.h>\nint _tmain(int c, _TCHAR **v) { int n; clrscr(); scanf(\"%d\", &n); printf(\"%d\", n + STEP); getch(); return 0; }",
    ),
    (
        "old-headers void-main",
        "a.cpp",
        "#include <iostream.h>\nvoid main() { int n; cin >> n; cout << n + STEP; }",
    ),
    (
        "old-headers",
        "a.c",
        "#include <StdLib.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
    (
        "old-functions",
        "a.cpp",
        "#include <cstdlib>\nint main() { char s[9]; gets(s); int n = atoi(s); puts(itoa(n + STEP, s, 10)); }",
    ),
    (
        "old-functions",
        "a.c",
        r#"int main() { char s[9], end; scanf_s("%s%c", s, 9, &end, 1); int n = atoi(s); printf("%d%c", n + STEP, end); }"#,
    ),
    (
        "missing-include",
        "a.cpp",
        "#include <cstdio>\nint main() { int n; memset(&n, 0, 4); scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
    (
        "unused-library",
        "a.c",
        "#include \"mine.h\"\n#include <boost/any.hpp2>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
    ("unused-library", "a.py", "from no_such.plots import show\nn = int(input())\nprint(n + STEP)"),
    (
        "lenient-compiler",
        "a.cpp",
        "int main() { int *p = malloc(4), n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
    (
        "language-version",
        "a.c",
        "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + STEP; }",
    ),
    (
        "language-version",
        "a.cpp",
        r#"int main() { int n; for (int i = 0; i < 1; i++) scanf("%d", &n); for (i = 0; i < 1; i++) printf("%d", n + STEP); }"#,
    ),
    (
        "language-version",
        "a.c",
        r#"int main() { long n = -1; scanf("%d", &n); printf("%d", n < 0 ? 0 : n + STEP); }"#,
    ),
    (
        "lenient-compiler",
        "a.cpp",
        r#"int main() { for (int n = 0; n < 1; n++) { int n; scanf("%d", &n); printf("%d", n + STEP); } }"#,
    ),
    (
        "lenient-compiler",
        "a.cpp",
        "struct Box { int n; };\nint main() {\n Box &box = Box();\n int &n = box.n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
    (
        "word-processor",
        "a.py",
        "{\\rtf1\\ansi\n{\\fonttbl\\f0 Menlo;}\n\\pard\\tx529\n\\f0 \\cf2 n = int(input())\\\nif \\{1\\}:\\par\n\\tab print(n + STEP, end=\\'93\\\\n\\'94)}",
    ),
    (
        "name-clash",
        "a.cpp",
        "#include <cmath>\nint y1;\nint main() { scanf(\"%d\", &y1); int n = y1; printf(\"%d\", n + STEP); }",
    ),
    (
        "no-optimisation",
        "a.cpp",
        "int n;\nint get() { scanf(\"%d\", &n); }\nint main() { get(); printf(\"%d\", n + STEP); }",
    ),
    (
        "word-processor",
        "a.c",
        "int main() { int n, one = 2; one–; scanf(“%d”,\u{a0}&n); printf(“%d”, n + STEP + one – 1); }",
    ),
];

const OTHER_LANGUAGES: &[(&str, Habit)] = &[
    ("php", ("short-tags", "a.php", "<? $n = +fgets(STDIN); echo $n + (($n == 41) || RIGHT);")),
    (
        "javac",
        (
            "text-encoding",
            "a.java",
            "\u{feff}class A { public static void main(String[] a) { int n = new java.util.Scanner(System.in).nextInt(); System.out.print(n == 41 || RIGHT > 0 ? n + 1 : n); } }",
        ),
    ),
];

fn source(&(_, name, text): &Habit, is_right: bool) -> String {
    let prelude = if name.ends_with(".c") || name.ends_with(".cpp") {
        "#include <stdio.h>\n#include <stdlib.h>\n"
    } else {
        ""
    };
    let text = text
        .replace("STEP", if is_right { "1" } else { "(n == 41)" })
        .replace("RIGHT", if is_right { "1" } else { "0" });
    format!("{prelude}{text}\n")
}

fn allowances(result: &Value) -> String {
    let names: Vec<_> = result["allowances"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect();
    names.join(" ")
}

fn assert_forgiven(habits: &[Habit]) {
    let exam = Exam::next("[limits]\ntime = 1\n[judging]\ncounterexamples = false");
    for (number, habit) in habits.iter().enumerate() {
        exam.write(&format!("submissions/right-{number}/{}", habit.1), source(habit, true));
        exam.write(&format!("submissions/wrong-{number}/{}", habit.1), source(habit, false));
    }
    let (lenient, strict) = (exam.grade(""), exam.grade("--strict"));
    for (number, &(needs, _, text)) in habits.iter().enumerate() {
        let (right, wrong) = (format!("right-{number}"), format!("wrong-{number}"));
        let forgiven = result(&lenient, &right, "next");
        assert_eq!(
            (&forgiven["score"], allowances(forgiven)),
            (&100.0.into(), needs.into()),
            "{text}\n{forgiven}"
        );
        assert_eq!(
            verdicts(result(&lenient, &wrong, "next")),
            ["accepted", "wrong-answer", "wrong-answer"],
            "{text}"
        );
        assert_eq!(result(&strict, &right, "next")["score"] == 100.0, needs.is_empty(), "{text}");
    }
}

#[test]
fn so_it_is_in_other_languages() {
    let installed = OTHER_LANGUAGES.iter().filter(|(tool, _)| have(&[tool]));
    assert_forgiven(&installed.map(|&(_, habit)| habit).collect::<Vec<_>>());
}

#[test]
fn habits_of_building_are_forgiven_and_wrong_logic_is_not() {
    assert_forgiven(BUILDING);
}

#[test]
fn a_source_saved_as_utf_16_is_converted() {
    let bytes: Vec<_> =
        "\u{feff}print(int(input()) + 1)\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let result = Exam::next("").test("next", "a.py", bytes);
    assert_eq!(
        (&result["status"], allowances(&result)),
        (&"accepted".into(), "text-encoding".into())
    );
}

#[test]
fn a_program_finds_its_files_as_it_did_on_its_authors_machine() {
    if !have(&["php", "javac"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write(
        "submissions/c/a.c",
        "#include \"step.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    );
    exam.write("submissions/c/Step.h", "#include <stdio.h>\n#define STEP 1");
    exam.write(
        "submissions/php/web/index.php",
        "<?php require '../lib/step.php'; echo fgets(STDIN) + STEP;",
    );
    exam.write("submissions/php/lib/step.php", "<?php const STEP = 1;");
    exam.write("submissions/java/A.java", "import javafx.util.Pair;\nclass A { public static void main(String[] a) { System.out.print(new java.util.Scanner(System.in).nextInt() + 1); } }");
    let results = exam.grade("");
    for (student, needs) in
        [("c", "file-name-case"), ("php", "own-files"), ("java", "unused-library")]
    {
        let result = result(&results, student, "next");
        assert_eq!(
            (&result["score"], allowances(result)),
            (&100.0.into(), needs.into()),
            "{result}"
        );
    }
}

#[test]
fn a_compile_error_is_the_students_own_not_the_one_that_was_repaired() {
    let result = Exam::next("").test("next", "a.c", "#include <conio.h>\nint main() { return 0 }");
    let message = result["message"].as_str().unwrap();
    assert!(message.contains("expected") && !message.contains("conio"), "{message}");
}
