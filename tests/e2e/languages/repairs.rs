//! Habits of writing a program that a repair forgives.

use crate::habits::{Habit, allowances, assert_forgiven};
use crate::support::{Exam, have, result};

const BUILDING: &[Habit] = &[
    ("old-functions", "a.py", "import time\ntime.clock()\nn = int(input())\nprint(n + STEP)"),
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
        "old-functions old-headers",
        "a.c",
        "#include <xlocale.h>\nint main() { char a[9], b[9]; scanf(\"%s\", a); fpurge(stdin); strlcpy(b, a, 9); strlcat(b, \"x\", 9); int n = atoi(b); printf(\"%d\", n + STEP); }",
    ),
    (
        "missing-include",
        "a.cpp",
        "#include <cstdio>\nint main() { int n; memset(&n, 0, 4); scanf(\"%d\", &n); printf(\"%d\", n + STEP); }",
    ),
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
        "language-version old-headers",
        "a.cpp",
        "#include <iostream.h>\nint main() { int n; for (int i = 0; i < 1; i++) cin >> n; for (i = 0; i < 1; i++) cout << n + STEP; }",
    ),
    (
        "old-functions",
        "a.c",
        r#"int main() { long long n = -1; scanf("%I64d", &n); printf("%I64d", n < 0 ? 0 : n + STEP); }"#,
    ),
    ("lenient-compiler", "a.py", "if True:\n\tn = int(input())\n    \tprint(n + STEP)"),
    (
        "name-clash",
        "a.cpp",
        "#include <cmath>\nint y1;\nint main() { scanf(\"%d\", &y1); int n = y1; printf(\"%d\", n + STEP); }",
    ),
    (
        "lenient-compiler",
        "a.cpp",
        "int n;\n[[gnu::noinline]] int get() { scanf(\"%d\", &n); }\nint main() { get(); printf(\"%d\", n + STEP); }",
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
    if !have(&["php"]) {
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
    let results = exam.grade("");
    for (student, needs) in [("c", "file-name-case"), ("php", "own-files")] {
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

/// Each is wrong on every machine, and a careless repair would make it right.
#[test]
fn no_repair_mends_a_bug() {
    let in_main = |body: &str| format!("#include <stdio.h>\nint main() {{ {body} }}");
    let answer = r#"int n; scanf("%d", &n); printf("%d", n + 1);"#;
    let programs = [
        ("py", "print(int(input()) * 2 / 2 + 1 + 1 / 2)".into()),
        ("py", "print(input() + 1)".into()),
        ("py", "# print x, raw_input()\nprint(input() + 1 if 1 <> 2 else 'print x')".into()),
        ("py", "print(long + 1 if input() == '1' else input() + 1)".into()),
        ("py", "numbers = map(int, input().split())\nprint(numbers[0] + 1)".into()),
        ("py", "import sys\nsys.stdout.write(str(map(int, sys.stdin)[0] + 1))".into()),
        ("py", "n, = map(int, open('in'))\nopen('out', 'w').write(str(n + 3 / 2))".into()),
        ("py", "def main():\n    print(int(input()) + 1)".into()),
        ("py", "import mathh\nprint(int(input()) + 1)".into()),
        ("c", in_main(answer).replace("stdio", "stdoi")),
        ("c", format!("struct box {{}};\n{}", in_main(&format!("box b; {answer}")))),
        ("c", in_main(r#"long n = -1; scanf("%d", &n); printf("%ld", n < 0 ? 0 : n + 1);"#)),
        (
            "cpp",
            in_main(&format!("for (int i = 0; i < 1; i++); for (i = 0; i < 1; i++); {answer}")),
        ),
        ("cpp", "#include <iostream>\nint main() { int n; cin >> n; cout << n + 1; }".into()),
    ];
    let exam = Exam::next("[limits]\ntime = 0.5\n[judging]\ncounterexamples = false");
    for (number, (extension, source)) in programs.iter().enumerate() {
        exam.write(&format!("submissions/{number}/next.{extension}"), source);
    }
    let results = exam.grade("");
    for (number, (_, source)) in programs.iter().enumerate() {
        let result = result(&results, &number.to_string(), "next");
        let repairs = allowances(result).replace("input-file output-file", "");
        assert_eq!((&result["score"], &*repairs), (&0.0.into(), ""), "{source}");
    }
}

#[test]
fn a_repair_leaves_strings_alone() {
    let exam = Exam::next("");
    let label = "count – “void main()” <?x";
    for (name, number) in [("sample/1", 42), ("secret/1", 2), ("secret/2", 100)] {
        exam.write(&format!("problems/next/data/{name}.ans"), format!("{label} {number}\n"));
    }
    let source = format!(
        "#include <iostream>\n#include <algorithm>\nusing namespace std;\nint count;
        void main() {{ cin >> count; cout << \"{label} \" << count – -1; }}"
    );
    let result = exam.test("next", "a.cpp", source);
    assert_eq!(
        (&result["status"], allowances(&result)),
        (&"accepted".into(), "name-clash void-main word-processor".into()),
        "{result}"
    );
}

#[test]
fn a_js_file_may_be_a_module_where_node_does_not_detect_that() {
    if !have(&["node"]) {
        return;
    }
    // From 20.10 on, this option makes Node read a file as 18 does.
    let node = "node --no-experimental-detect-module";
    let exam = Exam::next(&format!(
        "[languages.javascript]\nbuild = '{node} --check {{entry}}'\nrun = '{node} {{entry}}'"
    ));
    for (step, status) in [(1, "accepted"), (2, "failed")] {
        let source = format!("import fs from 'fs';\nconsole.log(+fs.readFileSync(0) + {step});");
        let result = exam.test("next", "a.js", source);
        assert_eq!(
            (&result["status"], allowances(&result)),
            (&status.into(), "language-version".into())
        );
    }
}
