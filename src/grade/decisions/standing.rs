//! The decisions that stand, by what they are about.

use std::collections::{BTreeMap, BTreeSet};

use super::conflict::Conflict;
use super::entry::{Adjustment, Answer, Correction, Decision, FileChoice, Item, Override, Ruling};
use super::log::Decisions;
use super::question::{Question, Subject};
use crate::grade::cause::Cause;

/// An instructor's word on which file answers a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileDecision<'d> {
    Open,
    Grade(&'d str),
    NothingHandedIn,
}

/// The entry in a decision, if that is of this kind.
macro_rules! entry {
    ($kind:ident, $decision:expr) => {
        match $decision {
            Some(Decision::$kind(entry)) => Some(entry),
            _ => None,
        }
    };
}

impl Decisions {
    /// In the order in which their questions first came up.
    pub fn standing(&self, subject: &Subject) -> Vec<&Decision> {
        self.histories(subject).into_iter().filter_map(|mut history| history.pop()).collect()
    }

    pub fn standing_on(&self, answer: Answer) -> Vec<&Decision> {
        self.standing(&Subject::new(Some(answer.student), answer.problem))
    }

    pub fn override_of(&self, student: &str, problem: &str) -> Option<&Override> {
        entry!(Override, self.on(student, problem, Question::Score))
    }

    pub fn ruling(&self, student: &str, problem: &str, cause: &Cause) -> Option<&Ruling> {
        entry!(Ruling, self.on(student, problem, Question::Ruling(cause.clone())))
    }

    fn file_choice(&self, student: &str, problem: &str) -> Option<&FileChoice> {
        entry!(FileChoice, self.on(student, problem, Question::File))
    }

    pub fn file(&self, student: &str, problem: &str) -> FileDecision<'_> {
        match self.file_choice(student, problem) {
            None => FileDecision::Open,
            Some(FileChoice { path: Some(path), .. }) => FileDecision::Grade(path),
            Some(_) => FileDecision::NothingHandedIn,
        }
    }

    /// Every choice of file, by student and problem.
    pub fn chosen_files(&self) -> BTreeMap<(String, String), Option<String>> {
        let choice = |own: &Subject| self.file_choice(own.student.as_ref()?, &own.problem);
        let choices = self.subjects().filter_map(choice).cloned();
        choices.map(|own| ((own.student, own.problem), own.path)).collect()
    }

    /// A correction of other files than today's says nothing about these.
    pub fn correction(&self, answer: Answer) -> Option<&Correction> {
        let decision = self.on(answer.student, answer.problem, Question::Correction);
        entry!(Correction, decision.filter(|own| !own.is_stale(answer)))
    }

    pub fn is_done(&self, answer: Answer) -> bool {
        let decision = self.on(answer.student, answer.problem, Question::Done);
        decision.is_some_and(|own| !own.is_stale(answer))
    }

    pub fn points_by_hand(&self, problem: &str) -> f64 {
        let decision = self.current(&Subject::new(None, problem), &Question::ByHand);
        entry!(ByHand, decision).map_or(0.0, |by_hand| by_hand.points.0)
    }

    pub fn rubric(&self, problem: &str) -> Vec<&Item> {
        let standing = self.standing(&Subject::new(None, problem)).into_iter();
        standing.filter_map(|own| entry!(Item, Some(own))).filter(|item| !item.removed).collect()
    }

    /// The item with this id, even if it was removed.
    pub fn item(&self, problem: &str, id: &str) -> Option<&Item> {
        entry!(Item, self.current(&Subject::new(None, problem), &Question::Item(id.into())))
    }

    pub fn has_item(&self, answer: Answer, item: &Item) -> bool {
        let decision = self.on(answer.student, answer.problem, Question::Item(item.id.clone()));
        entry!(Mark, decision).is_some_and(|mark| !mark.removed)
    }

    /// In the order made.
    pub fn adjustments(&self) -> impl Iterator<Item = &Adjustment> {
        self.adjustments_in_force().filter_map(|own| entry!(Adjustment, Some(own)))
    }

    pub fn conflicts_on(&self, subject: &Subject) -> Vec<Conflict<'_>> {
        self.histories(subject).iter().filter_map(|history| Conflict::among(history)).collect()
    }

    pub fn conflicts(&self) -> Vec<Conflict<'_>> {
        let subjects: BTreeSet<_> = self.subjects().collect();
        subjects.into_iter().flat_map(|subject| self.conflicts_on(subject)).collect()
    }

    fn on(&self, student: &str, problem: &str, question: Question) -> Option<&Decision> {
        self.current(&Subject::new(Some(student), problem), &question)
    }
}
