use proptest::prelude::*;

use super::*;
use crate::decide::{Decisions, Matter};
use crate::model::{CaseResult, Failure, Results, Student, Verdict};
use crate::report::Disclosure;
use crate::report::fixture::{self, LANGUAGES, SECRET, SEED};

fn class(results: &Results) -> String {
    let decisions = Decisions::default();
    super::class(results, &Matter::all(results, &decisions), &LANGUAGES).to_string()
}

fn feedback_pages(results: &Results) -> Vec<String> {
    results
        .students
        .iter()
        .map(|student| feedback(&results.exam, student, Disclosure::default(), &LANGUAGES))
        .collect()
}

fn file_name(id: &str) -> String {
    feedback_file_name(&Student { id: id.into(), ..Student::default() })
}

#[test]
fn the_report_shows_what_the_instructor_needs() {
    let page = class(&fixture::class());
    let parts = ["Flo Sample", "wrong on a 1×2", "Identical", "stray.c", "no javac", " main()"];
    for part in parts.into_iter().chain([
        "Content-Security-Policy",
        "small/02",
        "--case",
        "int first;",
        "mended()",
    ]) {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn an_empty_class_has_a_report() {
    let page = class(&Results { students: Vec::new(), ..fixture::class() });
    assert!(page.contains("0 students") && !page.contains("NaN"));
}

#[test]
fn a_passed_case_costs_a_few_bytes() {
    let mut results = fixture::class();
    let before = class(&results).len();
    let cases = &mut results.students[0].problems[0].cases;
    cases.extend(vec![cases[1].clone(); 5000]);
    assert!(class(&results).len() - before < 5000 * 4);
}

#[test]
fn feedback_gives_reasons() {
    let pages = feedback_pages(&fixture::class());
    let evidence =
        ["UC2 UC3", "tile back", "second bug", "public input", "out of range", "notes.txt"];
    let reasons = ["What to try", "put in a file", "kept this score", "Late: -5", "A clear name"];
    let coloured = r#"<li><span class="keyword">int</span> main"#;
    for part in evidence.into_iter().chain(reasons).chain(["<mark>C2</mark>", coloured]) {
        assert!(pages[1].contains(part), "{part}");
    }
    assert!(pages[2].contains("flip.c:3"));
}

#[test]
fn failures_that_a_person_excused_are_for_the_instructor_alone() {
    let mut results = fixture::class();
    let result = &mut results.students[1].problems[0];
    (result.score, result.cases[0].verdict) = (Some(100.0), Verdict::RuntimeError);
    results.students[2].problems[0].score = Some(100.0);
    results.students[2].problems[0].adjustments =
        vec![crate::model::Step::Note("Shown in class".into())];
    let failures = ["crashed", "run-time error", "went wrong", "out of range", "UC2 UC3"];
    let pages = feedback_pages(&results);
    assert!(pages[1].contains("Full marks") && pages[1].contains("A clear name"));
    assert_eq!(failures.map(|part| pages[1].contains(part)), [false; 5]);
    assert!(!pages[2].contains("flip.c:3"));
    let report = class(&results);
    assert!(["costs no points", "public input", "flip.c:3"].iter().all(|own| report.contains(own)));

    // A curve is no word on the program.
    results.students[1].problems[0].adjusted_by = 50.0;
    assert_eq!(failures.map(|part| feedback_pages(&results)[1].contains(part)), [true; 5]);
}

#[test]
fn feedback_keeps_every_secret() {
    let mut results = fixture::class();
    let result = &mut results.students[1].problems[0];
    result
        .counterexample
        .iter_mut()
        .chain(&mut result.other_counterexamples)
        .for_each(|own| own.secret = true);
    for page in feedback_pages(&results) {
        for secret in [SECRET, &SEED.to_string(), "UC2 UC3", "second bug", "small/0", "mended"] {
            assert!(!page.contains(secret), "{secret}");
        }
        assert_eq!(results.students.iter().filter(|s| page.contains(&s.name)).count(), 1);
    }
}

#[test]
fn each_choice_reveals_its_own_and_no_more() {
    let results = fixture::class();
    for (hidden_cases, fixes) in [(true, false), (false, true)] {
        let page = feedback(
            &results.exam,
            &results.students[1],
            Disclosure { hidden_cases, fixes },
            &LANGUAGES,
        );
        assert_eq!(page.contains(&format!("{SECRET} input")), hidden_cases);
        assert_eq!(page.contains("mended()"), fixes);
        for secret in [fixture::CHECKER, &SEED.to_string(), "/cc ", "hand-ins"] {
            assert!(!page.contains(secret), "{secret}");
        }
    }
}

#[test]
fn a_hidden_time_out_shows_the_limit_and_the_size_of_the_input() {
    let mut results = fixture::class();
    let result = &mut results.students[0].problems[0];
    let slow = &mut result.cases[2];
    (slow.passed, slow.verdict) = (false, Verdict::TimeLimit);
    slow.failure = Some(Failure::new("used more than 2 s", SECRET).into());
    result.cases[1] = CaseResult::new(&"small/01".into(), &"small".into(), Verdict::Skipped);
    results.exam.problems[0].lacks_validator = true;
    let page = &feedback_pages(&results)[0];
    for part in ["more than 2 s", "41 lines", "shorter time limit", "no validator"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains(SECRET) && !page.contains("small/0"));
    assert!(class(&results).contains(&format!("{SECRET} input")));
}

#[test]
fn hostile_text_stays_text() {
    let results = fixture::hostile_class();
    for page in feedback_pages(&results).into_iter().chain([class(&results)]) {
        fixture::assert_visible(&page);
        assert!(page.contains("&#60;img") && !page.contains("<img") && !page.contains("<!--"));
        assert_eq!(page.matches("<script").count(), page.matches("</script").count());
    }
}

#[test]
fn an_ordinary_id_names_its_file() {
    assert_eq!(
        ["4417", "o.vale3", "zoë"].map(file_name),
        ["4417.html", "o.vale3.html", "zoë.html"]
    );
}

proptest! {
    #[test]
    fn any_id_gets_a_safe_file_of_its_own(id in "[./\\\\a\0é-]{0,4}|.{0,300}") {
        let name = file_name(&id);
        prop_assert!(name.len() < 128 && !name.contains(['/', '\\', '\0']));
        prop_assert!(!name.starts_with(['.', '-']));
        prop_assert_ne!(&name, &file_name(&format!("{id}/")));
        if let Some(stem) = name.strip_suffix(".html").filter(|stem| *stem != id) {
            prop_assert_ne!(&name, &file_name(stem));
        }
    }
}
