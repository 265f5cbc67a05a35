//! Decides, from all of a program's cases, which unclear outputs a person should look at.

use std::collections::HashMap;

use super::judgement::{Judgement, Merit};
use super::record::{CaseRecord, is_constant};
use crate::compare::Unclear;
use crate::model::text::count;
use crate::model::{Doubt, DoubtCause};

/// The cause for which each record is in doubt, if it is.
pub fn causes(records: &[CaseRecord]) -> Vec<Option<DoubtCause>> {
    let (always_adds, renames) = (always_adds_candidates(records), renames_answers(records));
    let is_constant = is_constant(records);
    let cause = |record: &CaseRecord| match unclear(record).filter(|_| !is_constant)? {
        Unclear::AmongOtherLines => Some(DoubtCause::ExtraOutput),
        Unclear::AmongCandidates => always_adds.then_some(DoubtCause::ExtraOutput),
        Unclear::Notation => Some(DoubtCause::Notation),
        Unclear::OtherWords { .. } => renames.then_some(DoubtCause::OtherWords),
    };
    records.iter().map(cause).collect()
}

/// One doubt for each cause.
pub fn doubts(causes: &[Option<DoubtCause>]) -> Vec<Doubt> {
    let sentences = [
        (DoubtCause::ExtraOutput, "the answer is among other output that could be one"),
        (DoubtCause::Notation, "the values may be right, but in another notation or order"),
        (DoubtCause::OtherWords, "the program has its own words for the answer"),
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
