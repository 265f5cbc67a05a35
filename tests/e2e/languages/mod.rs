mod newest;
mod repairs;

use std::process::Command;

use crate::support::{Exam, Run, have, result, shipped, skip, verdicts};

#[test]
fn a_right_program_in_every_language_is_accepted() {
    let programs = [
        (
            "gcc",
            "c",
            "a.c",
            "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", n + 1); }",
        ),
        (
            "g++",
            "cpp",
            "a.cc",
            "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n + 1; }",
        ),
        (
            "javac",
            "java",
            "a.java",
            "class A { public static void main(String[] a) { System.out.print(new java.util.Scanner(System.in).nextInt() + 1); } }",
        ),
        ("php", "php", "a.php", "<?php echo $unset . (fgets(STDIN) + 1);"),
        ("python3", "python", "a.py", "print(int(input()) + 1)"),
        (
            "node",
            "javascript",
            "a.js",
            "console.log(+require('fs').readFileSync('/dev/stdin', 'utf8') + 1)",
        ),
        (
            "rustc",
            "rust",
            "a b.rs",
            "fn main() { print!(\"{}\", std::io::stdin().lines().next().unwrap().unwrap().parse::<u8>().unwrap() + 1) }",
        ),
        (
            "go",
            "go",
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Print(n + 1) }",
        ),
        ("ruby", "ruby", "a.rb", "p gets.to_i + 1"),
        (
            "mcs",
            "csharp",
            "a.cs",
            "using System; using System.Linq; using System.Numerics; class A { static void Main() { Console.Write(Console.ReadLine().Split().Sum(n => int.Parse(n)) + BigInteger.One); } }",
        ),
        ("fpc", "pascal", "a.pas", "program a; var n: integer; begin read(n); write(n + 1) end."),
        ("sh", "executable", "next", "#!/bin/sh\nread n; expr $n + 1"),
    ];
    let programs: Vec<_> = programs.into_iter().filter(|program| have(&[program.0])).collect();
    let exam = Exam::next("");
    for (_, language, name, source) in &programs {
        // A comment in another alphabet must not need a locale.
        let comment = match *language {
            "python" | "ruby" | "executable" => "# naïve 你好",
            _ => "// naïve 你好",
        };
        exam.write(&format!("submissions/{language}/{name}"), format!("{source}\n{comment}\n"));
    }
    Run::of(exam.command("grade").env_remove("LANG").env_remove("LC_ALL")).exits(0);
    let results = exam.results();
    for (_, language, ..) in programs {
        let result = result(&results, language, "next");
        assert_eq!(
            (&result["status"], &result["language"]),
            (&"accepted".into(), &language.into()),
            "{result}"
        );
        assert_eq!(result["allowances"].to_string(), "[]");
    }
}

#[test]
fn a_ready_made_binary_is_accepted() {
    let exam = Exam::of(&["card-flip"], "");
    exam.write("flip.c", shipped("problems/card-flip/submissions/accepted/arrays.c"));
    Run::of(Command::new("gcc").args(["flip.c", "-o", "card-flip"]).current_dir(exam.path("")))
        .exits(0);
    exam.judge("test card-flip card-flip").exits(0).says("pass");
}

#[test]
fn java_may_have_packages_several_files_and_any_main_class() {
    if !have(&["javac"]) {
        return;
    }
    let exam = Exam::next("");
    let main = "package edu.app; import edu.lib.Adder;\npublic class Whatever { public static class Inner {}\n\
        public static void main(String... a) { System.out.println(Adder.next(new java.util.Scanner(System.in).nextInt())); } }";
    exam.write("submissions/a/next/src/edu/app/Whatever-1.java", main);
    exam.write(
        "submissions/a/next/src/edu/lib/Adder.java",
        "package edu.lib; public class Adder { public static int next(int n) { return n + 1; } }",
    );
    exam.write(
        "submissions/a/next/test/AdderTest.java",
        "import org.junit.Test; class AdderTest {}",
    );
    let second = "public class Helper {}\nclass Runner { public static void main(String[] a) { System.out.println(Extra.ONE + new java.util.Scanner(System.in).nextInt()); } }";
    exam.write("submissions/b/next.java", second)
        .write("submissions/b/Bits.java", "class Extra { static int ONE = 1; }");
    let results = exam.grade("");
    for student in ["a", "b"] {
        assert_eq!(result(&results, student, "next")["status"], "accepted", "{results}");
    }
}

#[test]
fn c_and_python_may_have_several_files() {
    let exam = Exam::next("");
    exam.write("submissions/c/src/main.c", "#include <stdio.h>\n#include \"add.h\"\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\", add(n)); }");
    exam.write("submissions/c/include/add.h", "int add(int);")
        .write("submissions/c/src/add.c", "int add(int n) { return n + 1; }");
    exam.write("submissions/py/run.py", "from lib.add import add\nprint(add(int(input())))");
    exam.write("submissions/py/lib/add.py", "def add(n): return n + 1");
    let results = exam.grade("");
    for student in ["c", "py"] {
        assert_eq!(result(&results, student, "next")["status"], "accepted", "{results}");
    }
}

#[test]
fn php_may_answer_in_text_in_html_or_in_a_file() {
    if !have(&["php"]) {
        return;
    }
    let solve = r#"<?php $t = preg_split('/\s+/', file_get_contents(__DIR__ . '/input.in')); $lines = [];
        for ($i = 0; $i < $t[0]; $i++) {
            $row = fn($at) => array_slice($t, $at + 4 * $t[$at] - 3, 4);
            $both = array_values(array_intersect($row(1 + 34 * $i), $row(18 + 34 * $i)));
            $lines[] = 'Case #' . ($i + 1) . ':' . (['Cheater!', @$both[0]][count($both)] ?? 'Magic Failed!');
        }"#;
    let exam = Exam::of(&["magic-cards"], "strict = true");
    for answer in [
        r#"echo implode("\r\n", $lines);"#,
        r#"?><html><title>Magic</title><body><?= implode('<br>', $lines) ?></body></html>"#,
        r#"file_put_contents('my answers.txt', implode("\n", $lines)); echo 'Saved.';"#,
    ] {
        let result = exam.test("magic-cards", "a.php", format!("{solve}{answer}"));
        assert_eq!(
            (&result["score"], result["allowances"].to_string()),
            (&100.0.into(), "[]".into()),
            "{answer}"
        );
    }
}

#[test]
fn a_missing_or_broken_tool_is_a_fault_for_those_who_need_it() {
    for (build, says) in [
        ("no-such-cc {sources}", "install the package build-essential"),
        ("false", "does not work on this machine"),
    ] {
        let exam = Exam::next(&format!("[languages.c]\nbuild = '{build}'"));
        exam.write("submissions/c/next.c", "int main() {}")
            .write("submissions/py/next.py", "print(int(input()) + 1)");
        exam.judge("grade").exits(3).says(says);
        let results = exam.results();
        assert_eq!(result(&results, "c", "next")["status"], "judge-fault");
        assert!(
            result(&results, "c", "next")["score"].is_null()
                && results["students"][0]["score"].is_null()
        );
        assert_eq!(result(&results, "py", "next")["score"], 100.0);
    }
}

#[test]
fn an_exam_can_add_a_language() {
    if have(&["perl"]) {
        let exam = Exam::next(
            "[languages.perl]\nextensions = ['pl']\nbuild = 'perl -c {entry}'\nrun = 'perl {entry}'",
        );
        assert_eq!(verdicts(&exam.test("next", "a.pl", "print <> + 1;")), ["accepted"; 3]);
        assert_eq!(exam.test("next", "a.pl", "print (;")["status"], "compile-error");
    }
}

#[test]
fn python_2_is_run_as_such_or_is_a_fault_where_it_is_missing() {
    let source = "print int(raw_input()) + 1";
    let without = Exam::next("[languages.python2]\nlocate = 'false python2'");
    assert_eq!(without.test("next", "a.py", source)["status"], "judge-fault");
    assert_eq!(without.test("next", "a.py", "def broken(:")["status"], "compile-error");

    let exam = Exam::next("");
    let to_a_file = "import sys\nprint >>sys.stdout, int(sys.stdin.next()) + 1";
    let iterating = "import sys\nprint(int(sys.stdin.next()) + 1)";
    let silent = "open('out', 'w').write(str(map(int, open('in'))[0] + 1))";
    for source in [source, to_a_file, iterating, silent, "print(int(raw_input()) * 3 / 3 + 1) # é"]
    {
        let result = exam.test("next", "a.py", source);
        if result["status"] == "judge-fault" && !skip("Python 2 is not installed") {
            return;
        }
        assert_eq!(result["status"], "accepted");
        assert!(result["allowances"].as_array().unwrap().contains(&"python-2".into()));
    }
}

#[test]
fn an_exams_own_pattern_for_comments_decides_what_is_a_copy() {
    if !have(&["perl"]) {
        return;
    }
    let exam =
        Exam::next("[languages.perl]\nextensions = ['pl']\nrun = 'perl {entry}'\ncomments = '#.*'");
    let code = "my $number_from_the_input = <STDIN>;\nprint $number_from_the_input + 1;";
    exam.write("submissions/a/next.pl", format!("# It's mine.\n{code}"));
    exam.write("submissions/b/next.pl", format!("{code} # No, mine."));
    assert_eq!(exam.grade("")["insights"]["flags"][0]["kind"], "identical");
}

#[test]
fn unlike_programs_are_neither_copies_nor_one_mistake() {
    let exam = Exam::next("");
    let printing = |rest: &str| {
        format!(
            "number_from_the_input = int(input())\nn = number_from_the_input\nprint(f'#{{{rest}}}')"
        )
    };
    for (student, name, source) in [
        ("a", "next.py", &*printing("n + 2")),
        ("b", "next.py", &printing("n * 7")),
        ("c", "next.c", "int main() { return *(volatile int *)0; }"),
        ("d", "next.py", "print(1 // 0)"),
        ("e", "next.py", "print([][0])"),
        ("f", "next.py", "numbers = ()\nprint(numbers[1])"),
        ("g", "next.py", "n = int(input())\nn + 1\nprint(n)"),
        ("h", "next.py", "print(int(input()) * 1)"),
    ] {
        exam.write(&format!("submissions/{student}/{name}"), source);
    }
    let insights = &exam.grade("")["insights"];
    assert!(!insights["flags"].to_string().contains("identical"), "{insights}");
    let mistakes = insights["mistakes"].as_array().unwrap().iter();
    let groups: Vec<_> = mistakes.map(|mistake| mistake["students"].to_string()).collect();
    assert_eq!(groups, [r#"["e","f"]"#]);
}

#[test]
fn a_java_program_that_reads_the_clock_needs_no_allowance() {
    if !have(&["javac"]) {
        return;
    }
    let source = "class A { public static void main(String[] a) {
        System.err.println(java.time.LocalDateTime.now());
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n == 41 ? 0 : n + 1); } }";
    let result = Exam::next("[judging]\ncounterexamples = false").test("next", "A.java", source);
    assert_eq!((&result["score"], result["allowances"].to_string()), (&100.0.into(), "[]".into()));
}

#[test]
fn check_knows_what_one_answer_on_every_line_earns() {
    let exam = Exam::next("");
    for (name, answer) in [("1", "#1: no\n#2: no\n"), ("2", "#1: no\n#2: no\n#3: no\n")] {
        exam.write(&format!("problems/next/data/secret/{name}.ans"), answer);
    }
    exam.judge("check next").says("constant earns 50%").says("one answer on every line earns 100%");
}
