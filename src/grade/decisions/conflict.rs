//! Two decisions on one question conflict when different markers made them, or when they were made
//! on different copies of the exam. The later one counts until a person chooses.

use super::entry::Decision;

/// The decisions to choose among. The last one counts for now.
pub struct Conflict<'d> {
    pub sides: Vec<&'d Decision>,
}

impl<'d> Conflict<'d> {
    /// `history` is every decision on one question, the oldest first.
    pub fn among(history: &[&'d Decision]) -> Option<Self> {
        let mut unreplaced: Vec<usize> = Vec::new();
        for (at, decision) in history.iter().enumerate() {
            let new = decision.signature();
            let seen = seen_by(&history[..at], decision);
            unreplaced.retain(|&earlier| {
                let old = history[earlier].signature();
                let are_signed = old.action.is_some() && new.action.is_some();
                are_signed && !(earlier < seen && (new.settles || new.by == old.by))
            });
            unreplaced.push(at);
        }
        let current = history[unreplaced.pop()?];
        let rivals = unreplaced.into_iter().map(|at| history[at]);
        let mut sides: Vec<_> = rivals.filter(|rival| !rival.agrees_with(current)).collect();
        sides.push(current);
        (sides.len() > 1).then_some(Self { sides })
    }

    /// The decision that ends the conflict in favour of one side.
    pub fn settled_for(side: &Decision) -> Decision {
        let mut decision = side.unsigned();
        decision.signature_mut().settles = true;
        decision
    }
}

/// How many of the `earlier` decisions were in the file when `decision` was made.
fn seen_by(earlier: &[&Decision], decision: &Decision) -> usize {
    let replaced = &decision.signature().replaces;
    if replaced.is_none() {
        return 0;
    }
    // The replaced decision may have been undone since.
    let place = earlier.iter().rposition(|own| own.signature().action == *replaced);
    place.map_or(earlier.len(), |place| place + 1)
}
