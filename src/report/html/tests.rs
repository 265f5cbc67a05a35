use proptest::prelude::*;

use super::*;
use crate::model::{Results, Student};
use crate::report::fixture::{self, SECRET, SEED};

fn class(results: &Results) -> String {
    super::class(results).to_string()
}

fn feedback_pages(results: &Results) -> Vec<String> {
    results.students.iter().map(|student| feedback(&results.exam, student)).collect()
}

fn file_name(id: &str) -> String {
    feedback_file_name(&Student { id: id.into(), ..Student::default() })
}

#[test]
fn the_report_shows_what_the_instructor_needs() {
    let page = class(&fixture::class());
    let parts = ["Flo Sample", "wrong on a 1×2", "Identical", "stray.c", "no javac", "int main()"];
    for part in parts.into_iter().chain(["Content-Security-Policy", "small/02", "--case"]) {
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
    for part in ["UC2 UC3", "Test 1: D3", "What to fix", "put in a file", "kept this score"] {
        assert!(pages[1].contains(part), "{part}");
    }
    assert!(pages[2].contains("flip.c:3"));
}

#[test]
fn feedback_keeps_every_secret() {
    let mut results = fixture::class();
    results.students[1].problems[0].counterexample.as_mut().unwrap().secret = true;
    for page in feedback_pages(&results) {
        for secret in [SECRET, &SEED.to_string(), "UC2 UC3", "small/0"] {
            assert!(!page.contains(secret), "{secret}");
        }
        assert_eq!(results.students.iter().filter(|s| page.contains(&s.name)).count(), 1);
    }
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
