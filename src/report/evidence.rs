//! Which of a program's failures a page shows, so that each kind of fault is seen once.

use std::collections::BTreeSet;

use super::problem_view::ProblemView;
use super::wording;
use crate::language::SQL;
use crate::model::text::count;
use crate::model::{CaseResult, Counterexample, Failure, QuotedCase, Verdict};

/// A failed case, with as much of it as the reader may see.
pub struct FailedCase<'a> {
    pub case: &'a CaseResult,
    pub failure: &'a Failure,
    quoted: Option<&'a QuotedCase>,
}

impl<'a> ProblemView<'a> {
    /// One for each bug that was found.
    pub fn counterexamples(&self) -> impl Iterator<Item = &'a Counterexample> + use<'a> {
        self.result.counterexample.iter().chain(&self.result.other_counterexamples)
    }

    /// The first few of each group and verdict, where the reader may know why they failed.
    pub fn failed_cases(&self) -> Vec<FailedCase<'a>> {
        let failed = |case: &'a CaseResult| {
            let quoted = self.problem().and_then(|problem| problem.quoted_cases.get(&*case.name));
            Some(FailedCase { case, failure: case.failure.as_deref()?, quoted })
        };
        self.result
            .leading_failures()
            .filter(|case| self.is_fault(case))
            .filter_map(failed)
            .collect()
    }

    /// The first failed sample, each open unit test, and a case for each verdict not yet shown.
    pub fn telling_cases(&self) -> Vec<FailedCase<'a>> {
        let mut told: BTreeSet<_> = self.counterexamples().map(|example| example.verdict).collect();
        let mut lacks_sample = true;
        let mut cases = self.failed_cases();
        cases.retain(|failed| {
            let is_first_sample = failed.case.is_sample() && std::mem::take(&mut lacks_sample);
            let is_new = told.insert(failed.case.verdict)
                || is_first_sample
                || !failed.case.has_input() && !failed.case.is_hidden();
            let input = failed.text().map(|quoted| &*quoted.input);
            is_new
                && failed.case.verdict != Verdict::Skipped
                && self.counterexamples().all(|example| Some(&*example.input) != input)
        });
        cases
    }

    /// Why a wrong program is shown no small input that it fails on, if it is not.
    pub fn why_no_small_input(&self) -> Option<&'static str> {
        let mut faults = self.result.cases.iter().filter(|case| self.is_fault(case)).peekable();
        faults.peek()?;
        if faults.any(|case| !case.is_hidden()) || self.counterexamples().any(|own| !own.secret) {
            return None;
        }
        if !self.result.cases.iter().any(CaseResult::has_input) {
            return Some("Only hidden tests fail, so what they check is not shown.");
        }
        Some(match self.problem().is_some_and(|problem| problem.lacks_validator) {
            true => {
                "Only hidden cases fail, so no input is shown. The judge cannot make up a small \
                 one, because this problem has no validator or generator to supply legal inputs."
            }
            false => {
                "Only hidden cases fail, so no input is shown. The judge found no other small \
                 input with the same fault."
            }
        })
    }

    /// The hints of the failed cases, each once.
    pub fn hints(&self) -> Vec<&'a str> {
        let mut seen = BTreeSet::new();
        let hints = self.result.cases.iter().filter_map(|case| case.hint.as_deref());
        hints.filter(|hint| seen.insert(*hint)).collect()
    }

    /// What to do about each kind of failure that the program met.
    pub fn advice(&self) -> Vec<(Verdict, &'static str)> {
        let faults = self.result.cases.iter().filter(|case| self.is_fault(case));
        let met: BTreeSet<_> = faults.map(|case| case.verdict).collect();
        let advice = |verdict| match verdict {
            Verdict::RuntimeError if !self.result.cases.iter().any(CaseResult::has_input) => {
                Some(wording::TEST_ERROR)
            }
            Verdict::RuntimeError if self.result.language.as_deref() == Some(SQL) => {
                Some(wording::SQL_ERROR)
            }
            _ => wording::advice(verdict),
        };
        met.into_iter().filter_map(|verdict| Some((verdict, advice(verdict)?))).collect()
    }
}

impl<'a> FailedCase<'a> {
    /// The input and the answer, where they were kept and may be shown.
    pub fn text(&self) -> Option<&'a QuotedCase> {
        self.quoted.filter(|quoted| !quoted.input.is_empty())
    }

    pub fn size(&self) -> Option<String> {
        let quoted = self.quoted.filter(|quoted| quoted.input_chars > 0)?;
        let (lines, chars) =
            (count(quoted.input_lines, "line"), count(quoted.input_chars, "character"));
        Some(format!("Its input has {lines} and {chars}."))
    }
}
