//! From verdicts, credits and decisions to points. It runs no program, so it can be redone at will.

mod groups;
mod marking;
mod tally;
#[cfg(test)]
mod tests;

pub use groups::earned_share;
use groups::{Share, shares, verdict_credit};
use tally::rounded;

use super::cause::Cause;
use super::decisions::{Answer, Decisions};
use crate::model::text::percent;
use crate::model::{
    Allowance, CaseResult, Doubt, DoubtCause, ExamSummary, GroupScore, ProblemResult,
    ProblemSummary, Results, Status, Student,
};

pub fn score(results: &mut Results, decisions: &Decisions) {
    for student in &mut results.students {
        score_student(&results.exam, student, decisions);
    }
}

pub fn score_student(exam: &ExamSummary, student: &mut Student, decisions: &Decisions) {
    for (result, problem) in student.problems.iter_mut().zip(&exam.problems) {
        let for_tests = (problem.points - decisions.points_by_hand(&problem.id)).max(0.0);
        Scoring { exam, problem, for_tests, student: &student.id, decisions }.score(result);
    }
    student.max_score = rounded(exam.problems.iter().map(|problem| problem.points).sum());
    marking::mark(student, decisions);
}

/// The terms on which one student's answer to one problem is scored by its tests.
struct Scoring<'s> {
    exam: &'s ExamSummary,
    problem: &'s ProblemSummary,
    /// The problem's points, less those that are given by hand.
    for_tests: f64,
    student: &'s str,
    decisions: &'s Decisions,
}

impl Scoring<'_> {
    fn score(&self, result: &mut ProblemResult) {
        let points = self.for_tests;
        let shares = self.shares(result, None);
        let mut score = self.points(result, None);
        let mut adjustments = self.credits_in_words(result, &shares);
        result.groups = shares
            .iter()
            .map(|share| GroupScore {
                group: share.group.name.clone(),
                score: rounded(share.earned * points),
                max_score: rounded(share.possible * points),
            })
            .collect();

        let (student, problem) = (self.student, &*self.problem.id);
        let answer = Answer { student, problem, fingerprint: &result.fingerprint };
        let is_replaced = self.decisions.override_of(student, problem).is_some()
            || self.decisions.correction(answer).is_some();
        let doubts =
            [std::mem::take(&mut result.doubts), std::mem::take(&mut result.settled_doubts)];
        let undoubted = score;
        // The share of its points that a program keeps after the rules that it broke.
        let mut kept = 1.0;
        for mut doubt in doubts.concat() {
            let is_broken_rule = doubt.cause.is_broken_rule();
            doubt.at_stake = rounded(match is_broken_rule {
                true => undoubted,
                false => (self.points_if_granted(result, &doubt) - undoubted).max(0.0),
            });
            let ruling =
                self.decisions.ruling(self.student, &self.problem.id, &Cause::Doubt(doubt.cause));
            // A ruling on other files than today's says nothing about these.
            let ruling = ruling.filter(|ruling| {
                ruling.fingerprint.as_ref().is_none_or(|then| *then == result.fingerprint)
            });
            let credit = ruling.and_then(|ruling| ruling.credit);
            let share = credit.map_or(0.0, |credit| credit.0);
            if is_broken_rule {
                kept *= share;
            } else {
                score = points.min(score + doubt.at_stake * share);
            }
            // A broken rule takes points away, so the student is told even of a refusal.
            if let Some(credit) = credit.filter(|_| share > 0.0 || is_broken_rule) {
                let (title, granted) = (doubt.cause.title(), percent(credit.0));
                adjustments.push(format!(
                    "{title}. The instructor granted {granted} of the points in doubt."
                ));
            }
            let is_open = ruling.is_none() && !is_replaced && doubt.at_stake > 0.0;
            if is_open { &mut result.doubts } else { &mut result.settled_doubts }.push(doubt);
        }

        result.score = (!matches!(result.status, Status::Unresolved | Status::JudgeFault))
            .then(|| rounded(score * kept));
        result.max_score = self.problem.points;
        result.ruled_format_credit = self.ruled_credit(&Cause::WrongFormat);
        result.adjustments = adjustments;
    }

    /// `granted` is a cause of doubt whose cases count as right answers in the wrong format.
    fn points(&self, result: &ProblemResult, granted: Option<DoubtCause>) -> f64 {
        let earned: f64 = self.shares(result, granted).iter().map(|share| share.earned).sum();
        let to_build = result.allowances.iter().filter(|name| !is_by_case(result, name));
        earned * self.for_tests * to_build.map(|name| self.allowance_credit(name)).product::<f64>()
    }

    fn points_if_granted(&self, result: &ProblemResult, doubt: &Doubt) -> f64 {
        match &doubt.better_file {
            Some(file) => file.share * self.for_tests,
            None if !doubt.if_granted.is_empty() => {
                let cases = doubt.if_granted.clone();
                self.points(&ProblemResult { cases, ..result.clone() }, None)
            }
            None if result.cases.iter().any(|case| case.doubt == Some(doubt.cause)) => {
                self.points(result, Some(doubt.cause))
            }
            // The program could not be run, so it may be wholly right.
            None => self.for_tests,
        }
    }

    fn shares(&self, result: &ProblemResult, granted: Option<DoubtCause>) -> Vec<Share<'_>> {
        let format_credit = self
            .ruled_credit(&Cause::WrongFormat)
            .unwrap_or(self.exam.format_credit(&self.problem.id));
        let credit = |case: &CaseResult| {
            let is_granted = granted.is_some() && case.doubt == granted;
            let own = if is_granted { format_credit } else { verdict_credit(case, format_credit) };
            own * case.allowances.iter().map(|name| self.allowance_credit(name)).product::<f64>()
        };
        shares(&self.problem.groups, &result.cases, &credit)
    }

    fn credits_in_words(&self, result: &ProblemResult, shares: &[Share]) -> Vec<String> {
        let mut sentences = Vec::new();
        if let Some(credit) = self.ruled_credit(&Cause::WrongFormat) {
            sentences.push(format!(
                "By the instructor's ruling, a wrong format earns {} here.",
                percent(credit)
            ));
        }
        if shares.iter().any(|share| share.is_withheld) {
            sentences.push(
                "By this problem's rules, some passed cases earn nothing because others failed."
                    .into(),
            );
        }
        for name in &result.allowances {
            let credit = self.allowance_credit(name);
            if credit < 1.0 || credit != self.usual_credit(name) {
                let what = if is_by_case(result, name) {
                    "each case that needed it"
                } else {
                    "the program"
                };
                sentences.push(format!(
                    "With the allowance {name}, {what} keeps {} of its points.",
                    percent(credit)
                ));
            }
        }
        sentences
    }

    fn allowance_credit(&self, name: &Allowance) -> f64 {
        self.ruled_credit(&Cause::Allowance(*name)).unwrap_or(self.usual_credit(name))
    }

    fn usual_credit(&self, allowance: &Allowance) -> f64 {
        self.exam.allowances.get(allowance).map_or(1.0, |terms| terms.credit)
    }

    fn ruled_credit(&self, cause: &Cause) -> Option<f64> {
        Some(self.decisions.ruling(self.student, &self.problem.id, cause)?.credit?.0)
    }
}

/// Whether single cases needed the allowance, and not the program as a whole.
fn is_by_case(result: &ProblemResult, allowance: &Allowance) -> bool {
    result.cases.iter().any(|case| case.allowances.contains(allowance))
}
