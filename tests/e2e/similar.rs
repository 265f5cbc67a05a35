//! `judge similar`, and the same comparison within `judge grade`.

use serde_json::{Value, json};

use crate::support::{Exam, have};

/// A program for the problem `next` that takes a long way round, and another way for each seed.
fn roundabout(seed: u64, name: &str) -> String {
    let mut state = seed;
    let mut roll = |sides: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % sides
    };
    let mut text = format!("{name} = int(input())\nspare = 1\n");
    for _ in 0..25 {
        let [first, second] = [(); 2].map(|()| ["+", "-", "&", "|", "^"][roll(5) as usize]);
        text +=
            &format!("spare = (spare {first} {}) {second} {name} % {}\n", roll(50), 1 + roll(50));
    }
    text + &format!("print({name} + 1 + 0 * spare)\n")
}

/// Six made-up students, of whom `ann` and `ben` differ by a name and share a comment.
fn exam() -> Exam {
    let exam = Exam::next("");
    for (seed, student) in [(1, "ann"), (2, "cy"), (3, "di"), (4, "ed"), (5, "flo"), (1, "ben")] {
        let remark = if seed == 1 { "# <b>recieve</b> it\n" } else { "" };
        exam.write(&format!("submissions/{student}/next.py"), roundabout(seed, student) + remark);
    }
    exam
}

fn pairs(exam: &Exam, arguments: &str) -> Vec<Value> {
    exam.judge(&format!("similar --json pairs.json {arguments}")).exits(0);
    let ranking: Value = serde_json::from_str(&exam.read("pairs.json")).unwrap();
    assert_eq!(ranking["format"], 1);
    ranking["pairs"].as_array().unwrap().clone()
}

fn flagged(pairs: &[Value]) -> Value {
    pairs
        .iter()
        .filter(|pair| pair["flagged"] == true)
        .map(|pair| pair["students"].clone())
        .collect()
}

#[test]
fn ranks_and_flags_with_no_tool_installed() {
    let exam = exam();
    exam.write("submissions/gus/next", "\x7fELF");
    let run = crate::support::Run::of(exam.command("similar").env("PATH", ""));
    assert!(
        run.stdout.contains("ann and ben  flagged") && run.stdout.contains("gus"),
        "{}",
        run.stdout
    );
    assert!(!exam.path("results/results.json").exists());

    let all = pairs(&exam, "--all");
    assert_eq!((all.len(), &all[0]["problem"]), (15, &json!("next")));
    assert_eq!(flagged(&all[..1]), json!([["ann", "ben"]]));
    assert_eq!(flagged(&all[1..]), json!([]));
}

#[test]
fn runs_where_there_is_no_exam() {
    let exam = exam();
    std::fs::remove_file(exam.path("judge.toml")).unwrap();
    assert_eq!(flagged(&pairs(&exam, "submissions")), json!([["ann", "ben"]]));
    assert!(!exam.path("results").exists());
}

#[test]
fn compares_against_other_years_and_single_files() {
    let exam = exam();
    exam.write("old/cy/next.py", roundabout(3, "x")).write("old/zed/next.py", roundabout(9, "x"));
    exam.write("web.py", roundabout(4, "x")).write("empty/notes.txt", "");
    let found = flagged(&pairs(&exam, "--against old/ --against web.py --against old"));
    assert_eq!(found.as_array().unwrap().len(), 3);
    for pair in [json!(["di", "old/cy/next.py"]), json!(["ed", "./web.py"])] {
        assert!(found.as_array().unwrap().contains(&pair), "{found}");
    }
    for arguments in ["--against empty", "--against absent", "--against old --json old/pairs.json"]
    {
        exam.judge(&format!("similar {arguments}")).exits(2);
    }
    exam.judge("similar --pages submissions/ann").exits(2);
}

#[test]
fn starter_code_is_no_evidence() {
    let exam = exam();
    exam.write("problems/next/starter/next.py", roundabout(1, "n"));
    assert_eq!(flagged(&pairs(&exam, "")), json!([]));

    if have(&["python3"]) {
        let starter = roundabout(1, "n") + "unused = 0\nprint(end='')\n";
        for path in ["problems/next/starter", "submissions/ann", "submissions/ben"] {
            exam.write(&format!("{path}/next.py"), &starter);
        }
        assert_eq!(exam.grade("")["insights"]["flags"], json!([]));
    }
}

#[test]
fn a_grading_flags_the_pair_for_the_instructor_alone() {
    if !have(&["python3"]) {
        return;
    }
    let exam = exam();
    let results = exam.grade("");
    let flag = &results["insights"]["flags"][0];
    assert_eq!((&flag["kind"], &flag["students"]), (&json!("similar"), &json!(["ann", "ben"])));
    assert_eq!(results["students"][0]["score"], 100.0);

    let report = exam.read("results/report.html");
    let link = report.split("href=\"similar/").nth(1).unwrap().split('"').next().unwrap();
    for page in [exam.read(&format!("results/similar/{link}")), report.clone()] {
        assert!(page.contains("only these two of 6") && !page.contains("<b>recieve"));
    }
    let feedback = exam.read("results/feedback/ann.html").to_lowercase();
    assert!(!feedback.contains("similar") && !feedback.contains("ben"));

    std::fs::remove_dir_all(exam.path("submissions/ben")).unwrap();
    assert_eq!(exam.grade("")["insights"]["flags"], json!([]));
    assert!(!exam.path(&format!("results/similar/{link}")).exists());
}
