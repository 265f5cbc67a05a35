use super::{example, marks, problem};
use crate::support::{have, result};

#[test]
fn a_leak_or_an_invalid_access_fails_and_names_its_line() {
    if !have(&["gcc"]) {
        return;
    }
    let exam = example("memory-errors");
    let right = exam.read("problems/p/submissions/accepted/solution.c");
    let faulty = [
        (
            "leak",
            right.replace("free(numbers);", ""),
            "line 7 allocates 8 bytes that are never freed",
        ),
        (
            "short",
            right.replace("(count * sizeof *numbers)", "(count * 4 - 1)"),
            "line 8 writes outside",
        ),
        (
            "freed",
            right.replace("return 0", "return numbers[0] & (count != 0)"),
            "line 11 uses memory that was freed",
        ),
    ];
    let sound = [
        (
            "global",
            right
                .replace("int *numbers =", "static int *numbers; numbers =")
                .replace("free(numbers);", ""),
        ),
        ("exits", right.replace("free(numbers);", "exit(0);")),
    ];
    let all = faulty.iter().map(|(student, text, _)| (student, text));
    for (student, text) in all.chain(sound.iter().map(|(student, text)| (student, text))) {
        exam.write(&format!("submissions/{student}/p.c"), text);
    }
    let results = exam.grade("");
    for (student, _, words) in faulty {
        let summary = result(&results, student, "p")["diagnosis"]["summary"].to_string();
        assert_eq!(marks(&results, student), "rrr", "{student}");
        assert!(summary.contains(words), "{summary}");
    }
    assert_eq!(sound.map(|(student, _)| marks(&results, student)), ["aaa", "aaa"]);
}

#[test]
fn neither_the_library_nor_the_driver_is_taken_for_a_leak() {
    if !have(&["g++"]) {
        return;
    }
    let cases = "[[case]]\ncall = 'twice([\"a long enough text to need the heap\"])'\nreturns = '2'\n\
                 [[case]]\ncode = 'delete[] make(); cout << 1;'\nstdout = '1'\n\
                 [[case]]\ncode = 'cout << (make() != nullptr);'\nstdout = '1'";
    let exam = problem("memory_errors = true", cases);
    let program = "#include <iostream>\n#include <string>\n#include <thread>\n#include <vector>\n\
        int *make() { std::ios::sync_with_stdio(false); return new int[3]; }\n\
        int twice(std::vector<std::string> all) { std::thread([] {}).join(); return 2 * all.size(); }";
    exam.write("submissions/a/p.cpp", program);
    assert_eq!(marks(&exam.grade(""), "a"), "aar");
}
