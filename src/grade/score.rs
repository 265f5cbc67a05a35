//! From verdicts, credits and decisions to points. It runs no program, so it can be redone at will.

mod groups;
mod lateness;
mod marking;
mod tally;
#[cfg(test)]
mod tests;
mod total;
mod verdicts;

pub use groups::earned_share;
use lateness::Lateness;
use tally::{Tally, tidy};
use verdicts::Scoring;

use crate::decide::{Adjustment, Audience, Cause, Decisions};
use crate::model::{ExamSummary, ProblemResult, Results, Student};

pub fn score(results: &mut Results, decisions: &Decisions) {
    for student in &mut results.students {
        score_student(&results.exam, student, decisions);
    }
}

/// First the tests of each problem, then what markers made of that, its lateness, and last the adjustments.
pub fn score_student(exam: &ExamSummary, student: &mut Student, decisions: &Decisions) {
    let mut tallies = Vec::new();
    let lateness = Lateness::of(&student.id, exam.course, decisions);
    for (result, problem) in student.problems.iter_mut().zip(&exam.problems) {
        let rubric = decisions.rubric(&problem.id);
        let for_tests = (problem.points - rubric.by_hand).max(0.0);
        let test = |result: &mut ProblemResult| {
            let standing = decisions.standing(&student.id, result);
            Scoring { exam, problem, for_tests, standing: &standing }.score(result);
            standing
        };
        if let Some(lateness) = &lateness {
            lateness.choose(result, &mut student.other_files, |version| {
                let ruling = test(version).ruling(&Cause::WrongFormat);
                let is_format_open = exam.format_forfeits_all(version.counted())
                    && ruling.is_none_or(|(_, is_stale)| is_stale);
                let in_doubt: f64 = match is_format_open {
                    true => for_tests,
                    false => version.doubts.iter().map(|doubt| doubt.at_stake).sum(),
                };
                let tested = version.counted().score.map_or(for_tests, |score| score + in_doubt);
                tested.min(for_tests) + rubric.by_hand
            });
        }
        let standing = test(result);
        let mut tally = marking::marked(result, &standing, &rubric);
        lateness.iter().for_each(|lateness| lateness.charge(result, tally.as_mut()));
        tallies.push(tally);
    }
    if student.problems.iter().any(|result| result.versions().any(|it| !it.timing.is_empty())) {
        student.late = student.problems.iter().any(|result| result.late);
    }
    student.max_score = tidy(exam.max_score());
    let adjustments: Vec<_> = decisions.adjustments_for(student).collect();
    adjust(exam, student, tallies, &adjustments);
}

/// Completes every score. Each share is of the points earned when its turn comes.
fn adjust(
    exam: &ExamSummary,
    student: &mut Student,
    mut tallies: Vec<Option<Tally>>,
    adjustments: &[&Adjustment],
) {
    let problems = &mut student.problems;
    let (mut added, mut on_total) = (0.0, Vec::new());
    for &Adjustment { students, problem, amount, reason, .. } in adjustments {
        let Some(problem) = problem else {
            let scores: Vec<_> =
                tallies.iter().map(|tally| tally.as_ref().map_or(0.0, Tally::score)).collect();
            let left_out = total::left_out(exam, &scores);
            // A program that came on time pays nothing for another that came late.
            let counts = |at: &usize| {
                !left_out.contains(at) && (problems[*at].late || *students != Audience::Late)
            };
            let earned = ((0..scores.len()).filter(counts).map(|at| scores[at]).sum::<f64>()
                + added)
                .max(0.0);
            added += amount.of(earned);
            on_total.push((reason, *amount, earned));
            continue;
        };
        let Some(at) = problems.iter().position(|result| result.problem == *problem) else {
            continue;
        };
        if let Some(tally) = &mut tallies[at] {
            problems[at].adjusted_by += tally.add(reason, *amount, tally.score());
            tally.keep_from_below_zero();
        }
    }
    for (result, tally) in problems.iter_mut().zip(tallies) {
        result.score = tally.as_ref().map(Tally::score);
        result.adjustments.extend(tally.into_iter().flat_map(Tally::steps));
    }

    let scores: Option<Vec<_>> = problems.iter().map(|result| result.score).collect();
    let mut total = scores.map(|scores| total::total(exam, &scores));
    let by_policy = total.as_ref().map_or(0.0, Tally::added);
    if let Some(total) = &mut total {
        for (reason, amount, earned) in on_total {
            total.add(reason, amount, earned);
        }
        total.keep_from_below_zero();
    }
    student.score = total.as_ref().map(Tally::score);
    student.adjusted_by = tidy(total.as_ref().map_or(0.0, Tally::added) - by_policy);
    student.adjustments = total.map(Tally::steps).unwrap_or_default();
}
