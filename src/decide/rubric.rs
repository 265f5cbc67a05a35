//! What was decided for a whole problem: its rubric, and its points by hand.

use super::answer::Answer;
use super::decision::{Decision, Item, Mark};
use super::entry::Entry;
use super::log::Decisions;
use super::question::{Question, Subject, same_words};
use super::standing::Standing;

pub struct Rubric<'d> {
    /// In the order in which they were first made, so that each keeps its key.
    pub items: Vec<RubricItem<'d>>,
    pub by_hand: f64,
    pub(super) standing: Standing<'d>,
}

/// One item, which several markers may each have made. Nobody gets it twice.
pub struct RubricItem<'d> {
    /// The last one counts.
    pub(super) twins: Vec<(&'d Entry, &'d Item)>,
}

impl Decisions {
    pub fn rubric(&self, problem: &str) -> Rubric<'_> {
        let subject = Subject::new(None, problem);
        let standing = self.standing_on(&subject, |_| false);
        let mut items: Vec<RubricItem> = Vec::new();
        let mut met = Vec::new();
        for (_, question) in self.history(&subject).flat_map(|entry| &entry.about) {
            let Some(sides) = standing.0.get(question).filter(|_| !met.contains(&question)) else {
                continue;
            };
            met.push(question);
            let entry = sides.counted();
            let Decision::Item(item @ Item { removed: false, .. }) = &entry.decision else {
                continue;
            };
            // One marker may well use the same words for a small deduction and a large one.
            let is_twin = |(made, other): &(&Entry, &Item)| {
                same_words(&item.text, &other.text)
                    && (item.points == other.points || entry.marker() != made.marker())
            };
            match items.iter_mut().find(|known| known.twins.iter().all(is_twin)) {
                Some(known) => known.twins.push((entry, item)),
                None => items.push(RubricItem { twins: vec![(entry, item)] }),
            }
        }
        let by_hand = match standing.on(&Question::ByHand) {
            Some(Decision::ByHand(by_hand)) => by_hand.points.0,
            _ => 0.0,
        };
        Rubric { items, by_hand, standing }
    }
}

impl<'d> Rubric<'d> {
    pub fn find(&self, id: &str) -> Option<&RubricItem<'d>> {
        self.items.iter().find(|known| known.twins.iter().any(|(_, item)| item.id == id))
    }

    pub fn has_words(&self, text: &str) -> bool {
        self.items.iter().any(|known| same_words(&known.item().text, text))
    }

    /// The item with this id, even if it was removed.
    pub fn item(&self, id: &str) -> Option<&'d Item> {
        let decision = self.standing.on(&Question::Item(id.into()));
        if let Some(Decision::Item(item)) = decision { Some(item) } else { None }
    }
}

impl<'d> RubricItem<'d> {
    pub fn item(&self) -> &'d Item {
        self.twins[self.twins.len() - 1].1
    }

    pub fn is_given(&self, standing: &Standing) -> bool {
        self.twins.iter().any(|(_, item)| standing.has_mark(&item.id))
    }

    pub fn is_among(&self, ids: &[String]) -> bool {
        self.twins.iter().any(|(_, item)| ids.contains(&item.id))
    }

    /// What makes an answer have the item or not. Nothing, if that is so already.
    pub fn marks(&self, answer: Answer, standing: &Standing, is_given: bool) -> Vec<Decision> {
        let mut ids: Vec<_> = self.twins.iter().map(|(_, item)| item.id.clone()).collect();
        if is_given {
            ids.truncate(usize::from(!self.is_given(standing)));
        } else {
            ids.retain(|id| standing.has_mark(id));
        }
        ids.into_iter().map(|id| Mark::on(answer, id, !is_given)).collect()
    }

    /// What makes it this other item, for all who have it.
    pub fn changed_to(&self, new: &Item) -> Vec<Decision> {
        let twin =
            |(_, old): &(_, &Item)| Decision::Item(Item { id: old.id.clone(), ..new.clone() });
        self.twins.iter().map(twin).collect()
    }
}
