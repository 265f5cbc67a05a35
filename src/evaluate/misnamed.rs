//! A function or class under another name fails every case that uses it. A renamed copy shows what
//! it would earn, and a person decides what the name should cost.

use std::cmp::Reverse;

use super::prepared::PreparedProblem;
use crate::model::{CaseResult, Doubt, DoubtCause, Fault, ProblemResult, Status, Verdict};
use crate::program::ProgramFiles;

/// How many renamed copies of one program are tried.
const MOST_COPIES: usize = 4;

impl<'a> PreparedProblem<'a> {
    /// `evaluate` gives a copy's result, as it gave the program's.
    pub(super) fn doubt_names(
        &self,
        source: &ProgramFiles<'a>,
        result: &mut ProblemResult,
        evaluate: impl Fn(&ProgramFiles<'a>) -> Result<ProblemResult, Fault>,
    ) -> Result<(), Fault> {
        let cannot_run = |doubt: &Doubt| doubt.cause == DoubtCause::TestsCannotRun;
        let crashes = |case: &CaseResult| case.verdict == Verdict::RuntimeError;
        if !result.cases.iter().any(crashes) && !result.doubts.iter().any(cannot_run) {
            return Ok(());
        }
        let (mut copies, mut tried) = (self.problem.renamed(source), Vec::new());
        for copy in copies.by_ref().take(MOST_COPIES) {
            let its = evaluate(&copy.source)?;
            let is_right = its.status == Status::Accepted;
            tried.push((copy, its));
            if is_right {
                break;
            }
        }
        let best = tried.into_iter().min_by_key(|(copy, its)| (Reverse(passed(its)), copy.edits));
        if let Some((copy, its)) = best.filter(|(_, its)| passed(its) > passed(result)) {
            if !its.doubts.iter().any(cannot_run) {
                result.doubts.retain(|doubt| !cannot_run(doubt));
            }
            // A case that the new name mends is at stake in this doubt alone.
            for doubt in result.doubts.iter_mut().filter(|doubt| cannot_run(doubt)) {
                let cases = doubt.if_granted.iter_mut().zip(&result.cases).zip(&its.cases);
                for ((granted, own), _) in cases.filter(|(_, renamed)| renamed.passed) {
                    *granted = CaseResult { failure: None, ..own.clone() };
                }
            }
            let change = format!("With {}", copy.change);
            result.doubts.push(Doubt::measured(DoubtCause::FunctionName, &change, its.cases));
        } else if passed(result) == 0 && copies.next().is_some() {
            let summary =
                "It lacks a name that the cases use, and defines too many others to try each.";
            result.doubts.push(Doubt::new(DoubtCause::FunctionName, summary));
        }
        Ok(())
    }

    /// Whether the program or a renamed copy of it `passes`.
    pub(super) fn under_any_name(
        &self,
        source: &ProgramFiles<'a>,
        passes: impl Fn(&ProgramFiles<'a>) -> Result<bool, Fault>,
    ) -> Result<bool, Fault> {
        let copies = self.problem.renamed(source).take(MOST_COPIES).map(|copy| copy.source);
        let mut outcomes = [source.clone()].into_iter().chain(copies).map(|own| passes(&own));
        outcomes.find(|outcome| *outcome != Ok(false)).unwrap_or(Ok(false))
    }
}

fn passed(result: &ProblemResult) -> usize {
    result.cases.iter().filter(|case| case.passed).count()
}
