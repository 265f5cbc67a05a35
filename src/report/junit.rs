//! JUnit XML: a suite for each student and problem, and a test for each case.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::wording::{self, points};
use crate::model::text::{visible, visible_line};
use crate::model::{CaseResult, ProblemResult, Results, Status, Student, Verdict};

pub fn render(results: &Results) -> String {
    let mut report = Report::new(visible_line(&results.exam.title));
    for student in &results.students {
        report.add_test_suites(student.problems.iter().map(|result| suite(student, result)));
    }
    // Writing to memory cannot fail.
    report.to_string().unwrap_or_default()
}

fn suite(student: &Student, result: &ProblemResult) -> TestSuite {
    let name = format!("{}.{}", visible_line(&student.id), visible_line(&result.problem));
    let mut suite = TestSuite::new(&name);
    suite.add_property(("student", &*visible_line(wording::name(student))));
    suite.add_property(("status", result.status.to_string().as_str()));
    if let Some(score) = result.score {
        suite.add_property(("score", points(score).as_str()));
    }
    suite.add_property(("max_score", points(result.max_score).as_str()));
    for doubt in &result.doubts {
        suite.add_property(("doubt", &*visible_line(&doubt.describe())));
    }
    for mut test in hand_in_test(result).into_iter().chain(result.cases.iter().map(case_test)) {
        test.set_classname(&name);
        suite.add_test_case(test);
    }
    suite
}

/// Stands for a program that never ran, since an empty suite would look like a pass.
fn hand_in_test(result: &ProblemResult) -> Option<TestCase> {
    let mut status = TestCaseStatus::non_success(match result.status {
        Status::Accepted | Status::Failed => return None,
        Status::CompileError | Status::Missing => NonSuccessKind::Failure,
        Status::Unresolved | Status::JudgeFault => NonSuccessKind::Error,
    });
    status.set_type(result.status.to_string());
    status.set_message(wording::status_sentence(result.status));
    if let Some(message) = &result.message {
        status.set_description(visible(message));
    }
    Some(TestCase::new("hand-in", status))
}

fn case_test(case: &CaseResult) -> TestCase {
    let mut status = match case.verdict {
        Verdict::Accepted => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    status.set_type(case.verdict.to_string());
    if let Some(failure) = &case.failure {
        status.set_message(visible_line(&failure.summary));
        status.set_description(visible(&failure.detail.to_string()));
    }
    let mut test = TestCase::new(visible_line(&case.name), status);
    test.set_time(Duration::from_millis(case.wall_ms));
    test
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn a_program_that_never_ran_is_not_a_pass() {
        let xml = render(&fixture::class());
        assert!(xml.contains(r#"failures="4" errors="2""#), "{xml}");
        for kind in ["wrong-answer", "compile-error", "missing", "unresolved", "judge-fault"] {
            assert!(xml.contains(&format!(r#"type="{kind}""#)), "{kind}");
        }
    }

    #[test]
    fn hostile_text_stays_text() {
        let xml = render(&fixture::hostile_class());
        fixture::assert_visible(&xml);
        assert!(xml.contains("&lt;img") && !xml.contains("<img") && !xml.contains("]]>"));
    }
}
