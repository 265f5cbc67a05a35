//! Figures about the class as a whole.

use std::collections::BTreeMap;

use super::problem_view::ProblemView;
use super::wording;
use crate::model::text::count;
use crate::model::{
    Doubt, DoubtCause, Group, ProblemResult, ProblemSummary, Results, Status, Student,
};

/// The scores of the students who have one, ascending.
pub struct Scores(Vec<f64>);

impl Scores {
    pub fn totals(results: &Results) -> Self {
        Self::sorted(results.students.iter().filter_map(|student| student.score))
    }

    pub fn on(problem: &ProblemSummary, results: &Results) -> Self {
        Self::sorted(results_on(problem, results).filter_map(|result| result.score))
    }

    fn sorted(scores: impl Iterator<Item = f64>) -> Self {
        let mut scores: Vec<_> = scores.collect();
        scores.sort_by(f64::total_cmp);
        Self(scores)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    pub fn median(&self) -> Option<f64> {
        let low = self.0.get(self.0.len().checked_sub(1)? / 2)?;
        Some(low.midpoint(*self.0.get(self.0.len() / 2)?))
    }

    /// How many scores fall in each tenth of `max`. Full marks count in the last.
    pub fn tenths(&self, max: f64) -> [usize; 10] {
        let tenth = |score: f64| ((score * 10.0 / max) as usize).min(9);
        std::array::from_fn(|i| self.0.iter().filter(|&&score| tenth(score) == i).count())
    }
}

/// How many of the programs that ran a group passed all of it.
pub struct PassRate<'a> {
    pub group: &'a Group,
    pub passed: usize,
    pub ran: usize,
}

pub fn pass_rates<'a>(problem: &'a ProblemSummary, results: &Results) -> Vec<PassRate<'a>> {
    let mut rates: Vec<_> =
        problem.groups.iter().map(|group| PassRate { group, passed: 0, ran: 0 }).collect();
    for result in results_on(problem, results) {
        for outcome in (ProblemView { exam: &results.exam, result }).groups() {
            if let Some(rate) = rates.iter_mut().find(|rate| rate.group.name == outcome.name) {
                rate.ran += 1;
                rate.passed += usize::from(outcome.passed() == outcome.cases.len());
            }
        }
    }
    rates.retain(|rate| rate.ran > 0);
    rates
}

/// Students who have no grade on the same problems for the same reason.
pub struct Ungraded<'a> {
    pub problems: Vec<&'a str>,
    pub status: Status,
    pub reason: &'a str,
    /// Student ids.
    pub students: Vec<String>,
}

pub fn ungraded(results: &Results) -> Vec<Ungraded<'_>> {
    let mut causes = BTreeMap::<_, Vec<String>>::new();
    for student in &results.students {
        let mut own = BTreeMap::<_, Vec<&str>>::new();
        for result in student.problems.iter().filter(|result| result.score.is_none()) {
            let reason = result.message.as_deref();
            let reason = reason.unwrap_or(wording::status_sentence(result.status));
            own.entry((result.status, reason)).or_default().push(&result.problem);
        }
        for cause in own {
            causes.entry(cause).or_default().push(student.id.clone());
        }
    }
    let causes = causes.into_iter();
    causes
        .map(|(((status, reason), problems), students)| Ungraded {
            problems,
            status,
            reason,
            students,
        })
        .collect()
}

/// Students whose programs are in doubt for the same cause.
pub struct Doubtful {
    pub cause: DoubtCause,
    at_stake: f64,
    /// Student ids.
    pub students: Vec<String>,
}

impl Doubtful {
    pub fn stake(&self) -> String {
        let (students, stake) =
            (count(self.students.len(), "student"), wording::points(self.at_stake));
        format!("{students} could gain {stake} points in all.")
    }
}

pub fn doubtful(results: &Results) -> Vec<Doubtful> {
    let mut groups = BTreeMap::new();
    for student in &results.students {
        for Doubt { cause, at_stake, .. } in
            student.problems.iter().flat_map(|result| &result.doubts)
        {
            let group = groups.entry(cause).or_insert(Doubtful {
                cause: *cause,
                at_stake: 0.0,
                students: Vec::new(),
            });
            group.at_stake += at_stake;
            if group.students.last() != Some(&student.id) {
                group.students.push(student.id.clone());
            }
        }
    }
    groups.into_values().collect()
}

/// "40 students, 3 problems".
pub fn size(results: &Results) -> String {
    let students = count(results.students.len(), "student");
    format!("{students}, {}", count(results.exam.problems.len(), "problem"))
}

/// The students with these ids, each with their place in the class.
pub fn find<'a>(results: &'a Results, ids: &[String]) -> Vec<(usize, &'a Student)> {
    let class = results.students.iter().enumerate();
    ids.iter().filter_map(|id| class.clone().find(|(_, student)| student.id == *id)).collect()
}

fn results_on<'a>(
    problem: &'a ProblemSummary,
    results: &'a Results,
) -> impl Iterator<Item = &'a ProblemResult> {
    let all = results.students.iter().flat_map(|student| &student.problems);
    all.filter(|result| result.problem == problem.id)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn no_grade_is_left_out_of_the_averages() {
        let scores = Scores::totals(&fixture::class());
        assert_eq!((scores.count(), scores.mean(), scores.median()), (4, Some(37.5), Some(25.0)));
        assert_eq!(scores.tenths(100.0), [2, 0, 0, 0, 0, 1, 0, 0, 0, 1]);
        assert_eq!((Scores(vec![]).mean(), Scores(vec![]).median()), (None, None));
    }

    #[test]
    fn a_pass_rate_counts_only_programs_that_ran() {
        let results = fixture::class();
        let rates = pass_rates(&results.exam.problems[0], &results);
        assert_eq!(rates.iter().map(|r| (r.passed, r.ran)).collect::<Vec<_>>(), [(1, 2), (1, 2)]);
    }
}
