//! How problems add up: only the best count where the course says so, and a bonus always does.

use super::tally::Tally;
use crate::decide::Amount;
use crate::model::ExamSummary;

/// The places of the problems that are not among the best. Of equals, the later is left out.
pub fn left_out(exam: &ExamSummary, scores: &[f64]) -> Vec<usize> {
    let mut regular: Vec<_> = (0..scores.len()).filter(|&at| !exam.problems[at].bonus).collect();
    regular.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    regular.split_off(exam.course.best.unwrap_or(usize::MAX).min(regular.len()))
}

/// `scores` has one for each problem.
pub fn total(exam: &ExamSummary, scores: &[f64]) -> Tally {
    let problems = || exam.problems.iter().zip(scores);
    let regular = problems().filter(|(problem, _)| !problem.bonus).map(|(_, score)| score);
    let mut total = Tally::from(regular.sum());
    for at in left_out(exam, scores) {
        let (id, best) = (&exam.problems[at].id, exam.course.best.unwrap_or_default());
        total.add(&format!("{id} is not among the best {best}"), Amount::Points(-scores[at]), 0.0);
    }
    for (problem, &score) in problems().filter(|(problem, _)| problem.bonus) {
        total.add(&format!("The bonus problem {}", problem.id), Amount::Points(score), 0.0);
    }
    total
}
