//! The `results.json` that a Gradescope autograder writes for one student.

use anstream::adapter::strip_str;
use serde_json::{Value, json};

use super::problem_view::{ProblemView, problem_views};
use super::{Disclosure, redact, terminal, wording};
use crate::model::text::{hundredths, visible, visible_line};
use crate::model::{CaseResult, Results, Student, Visibility};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("{student} has no grade yet, and Gradescope would record a zero; see `judge explain`")]
    NoScore { student: String },
}

pub fn render(results: &Results, student: &Student) -> Result<String, Error> {
    let no_score = || Error::NoScore { student: visible_line(&student.id).into_owned() };
    let score = student.score.ok_or_else(no_score)?;
    let student = redact::student(student, Disclosure::default());
    let mut tests = Vec::new();
    for view in problem_views(&results.exam, &student) {
        tests.push(problem_test(view));
        tests.extend(view.result.cases.iter().map(|case| case_test(view, case)));
    }
    let mut total: Vec<_> = student.adjustments.iter().map(ToString::to_string).collect();
    total.push(format!("Score: {}", wording::total(&student)));
    if problem_views(&results.exam, &student).any(|view| visibility(view) != Visibility::Visible) {
        tests.push(json!({
            "name": "Total",
            "output": visible(&std::mem::take(&mut total).join("\n")),
            "output_format": "text",
            "visibility": problem_views(&results.exam, &student).map(visibility).max(),
        }));
    }
    let report = json!({
        "score": hundredths(score),
        "output": visible(&total.join("\n")),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": "visible",
        "stdout_visibility": "hidden",
        "tests": tests,
    });
    Ok(format!("{report:#}\n"))
}

/// Carries the problem's points, as the cases' own would not add up after an adjustment.
fn problem_test(view: ProblemView) -> Value {
    let result = view.result;
    json!({
        "name": visible_line(view.title()),
        "score": result.score.map(hundredths),
        "max_score": result.max_score,
        "status": status(view.has_full_marks()),
        "output": strip_str(&terminal::reasons(view)).to_string(),
        "output_format": "text",
        "visibility": visibility(view),
    })
}

/// Points are seen no sooner than the cases that earn them. Gradescope withholds the total while a
/// test is still to be shown, but not for one that is `hidden` for good.
fn visibility(view: ProblemView) -> Visibility {
    let latest = view.result.cases.iter().map(CaseResult::visibility).max();
    latest.unwrap_or(Visibility::Visible).min(Visibility::AfterPublished)
}

fn case_test(view: ProblemView, case: &CaseResult) -> Value {
    let mut output = match &case.failure {
        Some(failure) => format!("{}: {}\n{}", case.verdict, failure.summary, failure.detail),
        None => case.verdict.to_string(),
    };
    output.extend(case.hint.iter().map(|hint| format!("\nHint: {hint}")));
    json!({
        "name": visible_line(&format!("{}: {}", view.result.problem, case.name)),
        "status": status(case.passed),
        "output": visible(&output),
        "output_format": "text",
        "visibility": case.visibility(),
    })
}

fn status(passed: bool) -> &'static str {
    if passed { "passed" } else { "failed" }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    fn tests_of(results: &Results) -> Vec<Value> {
        let json = render(results, &results.students[1]).unwrap();
        serde_json::from_str::<Value>(&json).unwrap()["tests"].as_array().unwrap().clone()
    }

    #[test]
    fn hidden_cases_are_hidden() {
        let tests = tests_of(&fixture::class());
        let visibility: Vec<_> = tests.iter().map(|test| &test["visibility"]).collect();
        assert_eq!(
            visibility,
            ["after_published", "visible", "hidden", "hidden", "after_published"]
        );
        assert_eq!(tests[0]["score"], 50.0);
        assert!(!json!(tests).to_string().contains(fixture::SECRET));
        assert!(!json!(tests[..2]).to_string().contains("small/0"));
    }

    #[test]
    fn the_total_shows_only_when_every_case_does() {
        let mut results = fixture::class();
        let output = |results: &Results| {
            let json = render(results, &results.students[1]).unwrap();
            serde_json::from_str::<Value>(&json).unwrap()["output"].to_string()
        };
        assert_eq!(output(&results), "\"\"");
        results.students[1].problems[0].cases.truncate(1);
        assert!(output(&results).contains("Score: 50 / 100"));
    }

    #[test]
    fn no_grade_is_refused() {
        let results = fixture::class();
        let refusal = Error::NoScore { student: "ed".into() };
        assert_eq!(render(&results, &results.students[4]), Err(refusal));
    }

    #[test]
    fn hostile_text_stays_text() {
        for test in tests_of(&fixture::hostile_class()) {
            assert_eq!(test["output_format"], "text");
            fixture::assert_visible(test["name"].as_str().unwrap());
            fixture::assert_visible(test["output"].as_str().unwrap());
        }
    }
}
