//! Decides, from all of a program's cases, which unclear outputs a person should look at.

use std::collections::HashMap;

use super::evaluation::Evaluation;
use super::record::{CaseRecord, is_constant};
use crate::compare::{Aspect, Unclear};
use crate::model::text::count;
use crate::model::{CaseResult, Doubt, DoubtCause, Verdict};
use crate::question::{Judgement, Merit};

/// The cases' results in the suite's order, and the doubts about them.
pub fn results(evaluation: &Evaluation) -> (Vec<CaseResult>, Vec<Doubt>) {
    let causes = causes(&evaluation.records);
    let cases = evaluation
        .in_order(&evaluation.records, |at, result| CaseResult { doubt: causes[at], ..result });
    let mut doubts = doubts(&causes);
    // These causes are about what would otherwise be accepted, and not only right.
    for doubt in &mut doubts {
        let is_accepted = |at: usize| {
            causes[at] == Some(doubt.cause)
                && (doubt.cause == DoubtCause::CutShort
                    || matches!(
                        unclear(&evaluation.records[at]),
                        Some(Unclear::Form { is_worded: false, .. })
                    ))
        };
        if (0..causes.len()).any(is_accepted) {
            doubt.if_granted =
                evaluation.in_order(&evaluation.records, |at, result| match is_accepted(at) {
                    true => granted(result, Verdict::Accepted),
                    false if causes[at] == Some(doubt.cause) => {
                        granted(result, Verdict::WrongFormat)
                    }
                    false => CaseResult { failure: None, ..result },
                });
        }
    }
    doubts.extend(evaluation.doubts.iter().cloned());
    let is_untried = |case: &CaseResult| case.doubt == Some(DoubtCause::TestsCannotRun);
    if cases.iter().any(is_untried) {
        // A changed copy's doubt of this cause takes these cases in, so that none is paid twice.
        let measured =
            doubts.extract_if(.., |doubt| doubt.cause == DoubtCause::TestsCannotRun).last();
        let mut doubt = measured.unwrap_or(Doubt { if_granted: cases.clone(), ..Doubt::untried() });
        for (granted, case) in doubt.if_granted.iter_mut().zip(&cases) {
            granted.failure = None;
            if is_untried(case) {
                (granted.verdict, granted.passed) = (Verdict::Accepted, true);
            }
        }
        doubts.push(doubt);
    }
    (cases, doubts)
}

fn granted(case: CaseResult, verdict: Verdict) -> CaseResult {
    CaseResult { verdict, passed: verdict == Verdict::Accepted, failure: None, hint: None, ..case }
}

/// The cause for which each record is in doubt, if it is.
fn causes(records: &[CaseRecord]) -> Vec<Option<DoubtCause>> {
    let (always_adds, renames) = (always_adds_candidates(records), renames_answers(records));
    let is_constant = is_constant(records);
    let can_be_right = records.iter().any(|record| record.merit() >= Merit::Right);
    // Among many values, a program that is wrong everywhere else hits the answer now and then.
    let is_by_chance =
        !can_be_right && records.iter().filter_map(unclear).count() * 5 <= records.len();
    let of_output = |record: &CaseRecord| match unclear(record).filter(|_| !is_constant)? {
        Unclear::AmongOtherLines => (!is_by_chance).then_some(DoubtCause::ExtraOutput),
        Unclear::AmongCandidates => always_adds.then_some(DoubtCause::ExtraOutput),
        Unclear::Notation => Some(DoubtCause::Notation),
        Unclear::OtherWords { .. } => renames.then_some(DoubtCause::OtherWords),
        Unclear::OtherSense => Some(DoubtCause::SharedLine),
        Unclear::Form { aspect: Aspect::LetterCase, .. } => Some(DoubtCause::LetterCase),
        Unclear::Form { aspect: Aspect::Spacing, .. } => Some(DoubtCause::Spacing),
    };
    let cause = |record: &CaseRecord| match record.judgement {
        Judgement::Untried(_) => Some(DoubtCause::TestsCannotRun),
        Judgement::Rejected(Verdict::Skipped, _) if can_be_right => Some(DoubtCause::CutShort),
        _ => of_output(record),
    };
    records.iter().map(cause).collect()
}

/// One doubt for each cause.
fn doubts(causes: &[Option<DoubtCause>]) -> Vec<Doubt> {
    let sentences = [
        (DoubtCause::ExtraOutput, "the answer is among other output that could be one"),
        (DoubtCause::Notation, "the values may be right, but in another notation or order"),
        (DoubtCause::OtherWords, "the program has its own words for the answer"),
        (DoubtCause::SharedLine, "the values are right, but the words may say something else"),
        (DoubtCause::LetterCase, "only the letter case differs, which may not count"),
        (DoubtCause::Spacing, "only the spacing or the line breaks differ, which may not count"),
        (DoubtCause::CutShort, "it was stopped early, as it had run out of time on others"),
    ];
    let doubt = |(cause, what)| {
        let cases = causes.iter().filter(|&&own| own == Some(cause)).count();
        (cases > 0).then(|| Doubt::new(cause, format!("On {}, {what}.", count(cases, "case"))))
    };
    sentences.into_iter().filter_map(doubt).collect()
}

fn unclear<'r>(record: &'r CaseRecord) -> Option<&'r Unclear> {
    match &record.judgement {
        Judgement::Unclear(why, _) => Some(why),
        _ => None,
    }
}

/// A value too many may be a debugging print, unless some case does without it. Then it is a bug.
fn always_adds_candidates(records: &[CaseRecord]) -> bool {
    let adds = |record: &&CaseRecord| {
        matches!(unclear(record), Some(Unclear::AmongCandidates | Unclear::AmongOtherLines))
    };
    records.iter().filter(adds).count() * 3 >= records.len() * 2
        && records.iter().all(|record| record.merit() < Merit::Right)
}

/// Whether each answer gets words of its own, as `true` and `false` for `yes` and `no` would.
fn renames_answers(records: &[CaseRecord]) -> bool {
    let mut meanings = HashMap::new();
    for record in records {
        if let Some(Unclear::OtherWords { wanted, given }) = unclear(record)
            && meanings.insert(given, wanted).is_some_and(|other| other != wanted)
        {
            return false;
        }
    }
    meanings.len() > 1 || records.iter().any(|record| record.merit() >= Merit::Right)
}
