//! What the tests give an answer, under the exam's credits and the rulings on it.

use std::mem::take;

use super::groups::{Share, earned_share, shares, verdict_credit};
use super::tally::tidy;
use crate::decide::{Cause, Standing};
use crate::model::{
    Allowance, CaseResult, Doubt, DoubtCause, ExamSummary, GroupScore, ProblemResult,
    ProblemSummary, Step,
};

/// The terms on which one student's answer to one problem is scored by its tests.
pub struct Scoring<'s> {
    pub exam: &'s ExamSummary,
    pub problem: &'s ProblemSummary,
    /// The problem's points, less those that are given by hand.
    pub for_tests: f64,
    pub standing: &'s Standing<'s>,
}

impl Scoring<'_> {
    /// Scores the program and, on the same terms, the corrected copy that counts in its place.
    pub fn score(&self, result: &mut ProblemResult) {
        let correction = self.standing.correction(result);
        let copy = result
            .corrected
            .clone()
            .filter(|copy| correction.is_some_and(|c| c.changes == copy.changes));
        result.count_copy(copy.map(|copy| *copy));
        let is_replaced = self.standing.set_score().is_some() || result.corrected.is_some();
        self.score_run(result, is_replaced);
        if let Some(copy) = &mut result.corrected {
            self.score_run(&mut copy.result, false);
            result.doubts.clone_from(&copy.result.doubts);
        }
    }

    fn score_run(&self, result: &mut ProblemResult, is_replaced: bool) {
        let points = self.for_tests;
        let shares = self.shares(result, None);
        let undoubted = self.points(result, None);
        let mut steps = self.credits(result, &shares);
        let group = |share: &Share| GroupScore {
            group: share.group.name.clone(),
            score: tidy(share.earned * points),
            max_score: tidy(share.possible * points),
        };
        result.groups = shares.iter().map(group).collect();

        // `kept` is the share of its points that a program keeps after the rules that it broke.
        let (mut score, mut kept) = (undoubted, 1.0);
        let mut doubts = [take(&mut result.doubts), take(&mut result.settled_doubts)].concat();
        doubts.sort_by_key(|doubt| doubt.cause);
        for mut doubt in doubts {
            let is_broken_rule = doubt.cause.is_broken_rule();
            doubt.at_stake = tidy(match is_broken_rule {
                true => undoubted,
                false => (self.points_if_granted(result, &doubt) - undoubted).max(0.0),
            });
            // A ruling on other files than today's says nothing about these.
            let ruling =
                self.standing.ruling(&Cause::Doubt(doubt.cause)).filter(|(_, is_stale)| !is_stale);
            let credit = ruling.and_then(|(ruling, _)| ruling.credit);
            let share = credit.map_or(0.0, |credit| credit.0);
            if is_broken_rule {
                kept *= share;
            } else {
                score = points.min(score + doubt.at_stake * share);
            }
            // A broken rule takes points away, so the student is told even of a refusal.
            if credit.is_some() && (share > 0.0 || is_broken_rule) {
                steps.push(Step::Granted { cause: doubt.cause, share });
            }
            let is_open = ruling.is_none() && !is_replaced && doubt.at_stake > 0.0;
            if is_open { &mut result.doubts } else { &mut result.settled_doubts }.push(doubt);
        }

        let format_credit = self.exam.format_credit(&self.problem.id);
        result.tests_share = tidy(earned_share(&self.problem.groups, &result.cases, format_credit));
        result.score = result.status.is_judged().then(|| tidy(score * kept));
        result.max_score = self.problem.points;
        result.ruled_format_credit = self.ruled_credit(&Cause::WrongFormat);
        result.adjustments = steps;
    }

    /// `granted` is a cause of doubt whose cases count as right answers in the wrong format.
    fn points(&self, result: &ProblemResult, granted: Option<DoubtCause>) -> f64 {
        let earned: f64 = self.shares(result, granted).iter().map(|share| share.earned).sum();
        let to_build = result.allowances.iter().filter(|name| !is_by_case(result, name));
        // A unit test may take points away, but only those that others earned.
        earned.max(0.0)
            * self.for_tests
            * to_build.map(|name| self.allowance_credit(name)).product::<f64>()
    }

    fn points_if_granted(&self, result: &ProblemResult, doubt: &Doubt) -> f64 {
        match &doubt.better_file {
            Some(file) if self.problem.all_or_nothing => tidy(file.share).floor() * self.for_tests,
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
        let earned = |case: &CaseResult| match granted.zip(case.doubt) {
            // Here one doubt of two would put nothing at stake, and nobody would be asked.
            Some(_) if self.problem.all_or_nothing => 1.0,
            Some((granted, doubt)) if granted == doubt => format_credit,
            _ => verdict_credit(case, format_credit),
        };
        let credit = |case: &CaseResult| {
            earned(case)
                * case.allowances.iter().map(|name| self.allowance_credit(name)).product::<f64>()
        };
        let mut shares = shares(&self.problem.groups, &result.cases, &credit);
        if self.problem.all_or_nothing && !self.passes_all(result, &earned) {
            for share in &mut shares {
                share.is_withheld |= take(&mut share.earned) > 0.0;
            }
        }
        shares
    }

    /// Whether every case that has points is right, or has a credit by a person's ruling.
    fn passes_all(&self, result: &ProblemResult, earned: &dyn Fn(&CaseResult) -> f64) -> bool {
        let passes = |case: &CaseResult| {
            f64::from(earned(case) > 0.0 && case.credit.is_none_or(|part| part >= 1.0))
        };
        let shares = shares(&self.problem.groups, &result.cases, &passes);
        tidy(shares.iter().map(|share| share.earned).sum()) >= 1.0
    }

    fn credits(&self, result: &ProblemResult, shares: &[Share]) -> Vec<Step> {
        let mut steps =
            Vec::from_iter(self.ruled_credit(&Cause::WrongFormat).map(Step::FormatCredit));
        steps.extend(shares.iter().any(|share| share.is_withheld).then_some(Step::Withheld));
        for &allowance in &result.allowances {
            let credit = self.allowance_credit(&allowance);
            if credit < 1.0 || credit != self.usual_credit(&allowance) {
                let is_by_case = is_by_case(result, &allowance);
                steps.push(Step::AllowanceCredit { allowance, credit, is_by_case });
            }
        }
        steps
    }

    fn allowance_credit(&self, name: &Allowance) -> f64 {
        self.ruled_credit(&Cause::Allowance(*name)).unwrap_or(self.usual_credit(name))
    }

    fn usual_credit(&self, allowance: &Allowance) -> f64 {
        self.exam.allowances.get(allowance).map_or(1.0, |terms| terms.credit)
    }

    fn ruled_credit(&self, cause: &Cause) -> Option<f64> {
        Some(self.standing.ruling(cause)?.0.credit?.0)
    }
}

/// Whether single cases needed the allowance, and not the program as a whole.
fn is_by_case(result: &ProblemResult, allowance: &Allowance) -> bool {
    result.cases.iter().any(|case| case.allowances.contains(allowance))
}
