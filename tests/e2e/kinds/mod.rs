//! The kinds of question beyond programs, functions in scripts and unit tests.

mod compiled;
mod memory;
mod notebooks;
mod projects;
mod sql;

use serde_json::Value;

use crate::support::{Exam, have, result, verdicts};

/// An exam whose one problem, `p`, is the example that `judge new` writes.
fn example(kind: &str) -> Exam {
    let exam = Exam::empty();
    exam.write("judge.toml", "format = 1\nseed = 7\n[[problems]]\nid = \"magic-cards\"\n");
    exam.judge(&format!("new problems/p --kind {kind}")).exits(0);
    let settings = exam.read("judge.toml").replace("[[problems]]\nid = \"magic-cards\"\n", "");
    exam.write("judge.toml", settings);
    exam
}

/// An exam of one problem, `p`, with these keys in its table and this `cases.toml`.
fn problem(keys: &str, cases: &str) -> Exam {
    let exam = Exam::empty();
    exam.write("judge.toml", format!("format = 1\nseed = 7\n[[problems]]\nid = \"p\"\n{keys}\n"));
    exam.write("problems/p/cases.toml", cases);
    exam
}

/// The first letter of each verdict, or the status where no case ran.
#[track_caller]
fn marks(results: &Value, student: &str) -> String {
    let result = result(results, student, "p");
    match verdicts(result).iter().map(|verdict| &verdict[..1]).collect::<String>() {
        none if none.is_empty() => result["status"].as_str().unwrap().to_owned(),
        letters => letters,
    }
}

#[test]
fn each_example_passes_its_check_and_its_solution_passes_in_the_kit() {
    if !have(&["gcc", "make", "cmake", "python3"]) {
        return;
    }
    for kind in ["c-function", "notebook", "sql", "make", "cmake", "memory-errors"] {
        let exam = example(kind);
        exam.judge("check p").exits(0);
        exam.judge("kit kit").exits(0);
        let accepted = exam.path("problems/p/submissions/accepted");
        let solution = accepted.read_dir().unwrap().next().unwrap().unwrap().path();
        let mut test = exam.command(&format!("test p {}", solution.display()));
        crate::support::Run::of(test.current_dir(exam.path("kit"))).exits(0);
    }
}

#[test]
fn lines_may_come_in_any_order_but_each_must_come() {
    if !have(&["python3"]) {
        return;
    }
    let cases = "[[case]]\nstdin = '3'\nstdout = \"a 1\\nb 2\\nc 3\\n\"\n\
                 [[case]]\nstdin = '2'\nstdout = \"a 1\\nb 2\\n\"";
    let exam = problem("compare = 'rows'", cases);
    let program = |row| format!("for n in range(int(input()), 0, -1): print({row})");
    exam.write("submissions/reversed/p.py", program("' abc'[n], n"));
    exam.write("submissions/mixed/p.py", program("' bac'[n], n"));
    exam.write("submissions/repeats/p.py", program("'a', 1"));
    let results = exam.grade("");
    assert_eq!(["reversed", "mixed", "repeats"].map(|it| marks(&results, it)), ["aa", "ww", "ww"]);
}

#[test]
fn code_saved_as_text_counts_if_it_passes_the_samples_and_can_be_chosen_if_not() {
    if !have(&["python3"]) {
        return;
    }
    for (kind, solution, failing) in [
        ("sql", "solution.sql", "SELECT 1 FROM books;"),
        ("program", "solution.py", "print(-77)"),
        ("unit-tests", "stack.py", "class Stack:\n    pass"),
    ] {
        let exam = example(kind);
        let right = exam.read(&format!("problems/p/submissions/accepted/{solution}"));
        exam.write("submissions/right/p.txt", &right).write("submissions/failing/p.txt", failing);
        exam.write("submissions/prose/p.txt", "I ran out of time.");
        exam.write(&format!("submissions/both/{solution}"), failing);
        exam.write("submissions/both/p.txt", &right);
        let ending = solution.rsplit('.').next().unwrap();
        let starter = if ending == "sql" { "-- Your query" } else { "# Your code" };
        exam.write(&format!("submissions/starter/p.{ending}"), starter);
        exam.write("submissions/starter/p.txt", &right);
        exam.write(&format!("submissions/draft/{solution}"), &right);
        exam.write("submissions/draft/p.txt", failing);
        let results = exam.grade("");
        let status = ["right", "starter", "draft", "failing", "prose"]
            .map(|it| &result(&results, it, "p")["status"]);
        assert_eq!(
            status,
            ["accepted", "accepted", "accepted", "unresolved", "unresolved"],
            "{kind}"
        );
        let both = result(&results, "both", "p");
        assert!(
            both["status"] == "accepted" || both["doubts"][0]["cause"] == "other-file",
            "{both}"
        );
        assert_eq!(result(&results, "failing", "p")["choices"][0], "p.txt");
        assert!(result(&results, "prose", "p")["choices"][0].is_null());

        exam.write(
            "decisions.toml",
            "[[file]]\nstudent = 'failing'\nproblem = 'p'\npath = 'p.txt'",
        );
        assert_eq!(result(&exam.grade(""), "failing", "p")["status"], "failed", "{kind}");
    }
}

#[test]
fn a_makefile_with_spaces_for_tabs_is_explained_and_tried_with_tabs() {
    if !have(&["make", "gcc"]) {
        return;
    }
    let exam = example("make");
    for (student, old, new) in [
        ("right", "", ""),
        ("partly", "count++", "count += 2"),
        ("broken", "return count;", "return total;"),
        ("no-colon", "count:", "count"),
    ] {
        for name in ["Makefile", "main.c", "words.c", "words.h"] {
            let text = exam.read(&format!("problems/p/submissions/accepted/solution/{name}"));
            exam.write(
                &format!("submissions/{student}/{name}"),
                text.replace(old, new).replace('\t', "    "),
            );
        }
    }
    let results = exam.grade("");
    let all = ["right", "partly", "broken", "no-colon"].map(|it| result(&results, it, "p"));
    assert!(all.iter().all(|result| result["score"] == 0.0));
    let [right, partly, broken, no_colon] = all.map(|it| it["doubts"][0]["at_stake"].as_f64());
    assert!(right == Some(100.0) && partly.is_some() && partly < right, "{right:?} {partly:?}");
    assert_eq!([broken, no_colon], [None, Some(100.0)]);
    assert_eq!(all.map(|it| it["diagnosis"]["line"].as_u64()), [Some(2), Some(2), Some(2), None]);
}
