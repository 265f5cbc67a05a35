//! Which adjustments count for a student. The same one, made on two copies of the exam, counts once.

use super::decision::{Adjustment, Audience, Decision};
use super::entry::Entry;
use super::log::Decisions;
use crate::model::Student;

/// Like adjustments whose markers did not know of each other's. The last one counts.
pub type Rivals<'d> = Vec<(&'d Entry, &'d Adjustment)>;

impl Decisions {
    /// In the order made.
    pub fn adjustments_for(
        &self,
        student: &Student,
    ) -> impl Iterator<Item = &Adjustment> + use<'_> {
        self.rival_adjustments(student).into_iter().filter_map(|rivals| Some(rivals.last()?.1))
    }

    pub(super) fn rival_adjustments(&self, student: &Student) -> Vec<Rivals<'_>> {
        let covering = self.adjustments().filter_map(|entry| match &entry.decision {
            Decision::Adjustment(adjustment) if adjustment.covers(student) => {
                Some((entry, adjustment))
            }
            _ => None,
        });
        let covering: Rivals = covering.collect();
        let mut all: Vec<Rivals> = Vec::new();
        for &(entry, adjustment) in &covering {
            if covering.iter().any(|(_, other)| other.instead_of.contains(&entry.id)) {
                continue;
            }
            // An adjustment that was edited is still the one that was added to.
            let is_rival = |(earlier, other): &(&Entry, &Adjustment)| {
                let mut names = other.signature.replaces.iter().chain([&earlier.id]);
                adjustment.is_like(other)
                    && !names.any(|name| adjustment.signature.besides.contains(name))
            };
            match all.iter_mut().find(|rivals| rivals.iter().all(is_rival)) {
                Some(rivals) => rivals.push((entry, adjustment)),
                None => all.push(vec![(entry, adjustment)]),
            }
        }
        all
    }
}

impl Adjustment {
    pub fn covers(&self, student: &Student) -> bool {
        match (&self.students, &self.problem) {
            (Audience::All, _) => true,
            (Audience::Late, None) => student.late,
            (Audience::Late, Some(id)) => {
                student.problems.iter().any(|result| result.late && result.problem == *id)
            }
            (Audience::Listed(ids), _) => ids.contains(&student.id),
        }
    }
}
