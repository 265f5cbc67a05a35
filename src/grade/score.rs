//! From verdicts, credits and decisions to points. It runs no program, so it can be redone at will.

mod groups;

use groups::Share;
pub use groups::shares;

use super::decisions::Decisions;
use super::review::Cause;
use crate::model::text::percent;
use crate::model::{ExamSummary, GroupScore, ProblemResult, ProblemSummary, Results, Status};

pub fn score(results: &mut Results, decisions: &Decisions) {
    let exam = &results.exam;
    for student in &mut results.students {
        for (result, problem) in student.problems.iter_mut().zip(&exam.problems) {
            score_problem(result, problem, exam, &student.id, decisions);
        }
        student.max_score = rounded(exam.problems.iter().map(|problem| problem.points).sum());
        student.score =
            student.problems.iter().map(|result| result.score).sum::<Option<f64>>().map(rounded);
    }
}

fn score_problem(
    result: &mut ProblemResult,
    problem: &ProblemSummary,
    exam: &ExamSummary,
    student: &str,
    decisions: &Decisions,
) {
    let ruling = |cause: &Cause| decisions.ruling(student, &problem.id, cause)?.credit;
    let mut adjustments = Vec::new();

    let format_credit = ruling(&Cause::WrongFormat).map_or(exam.wrong_format_credit, |credit| {
        adjustments.push(format!(
            "By the instructor's ruling, a wrong format earns {} here.",
            percent(credit.0)
        ));
        credit.0
    });
    let shares = shares(&problem.groups, &result.cases, format_credit);
    if shares.iter().any(|share| share.is_withheld) {
        adjustments.push(
            "By this problem's rules, some passed cases earn nothing because others failed.".into(),
        );
    }
    let mut score: f64 = shares.iter().map(|share| share.earned * problem.points).sum();
    for name in &result.allowances {
        let usual = exam.allowances.get(name).map_or(1.0, |terms| terms.credit);
        let credit = ruling(&Cause::Allowance(name.clone())).map_or(usual, |credit| credit.0);
        if credit != usual || credit < 1.0 {
            adjustments.push(format!(
                "With the allowance {name}, the program keeps {} of its points.",
                percent(credit)
            ));
        }
        score *= credit;
    }

    result.score =
        (!matches!(result.status, Status::Unresolved | Status::JudgeFault)).then(|| rounded(score));
    if let Some(fixed) = decisions.override_of(student, &problem.id) {
        adjustments
            .push(format!("The instructor set the score to {}: {}", fixed.points.0, fixed.reason));
        result.score = Some(fixed.points.0);
    }
    result.max_score = problem.points;
    result.adjustments = adjustments;
    let points = |share: &Share| GroupScore {
        group: share.group.name.clone(),
        score: rounded(share.earned * problem.points),
        max_score: rounded(share.possible * problem.points),
    };
    result.groups = shares.iter().map(points).collect();
}

/// To hundredths, and never the negative zero that an empty sum gives.
fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0 + 0.0
}
