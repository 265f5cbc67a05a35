//! Every decision in the order made, and adding to them.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::SystemTime;

use super::entry::{Decision, Signature};
use super::file::DecisionsFile;
use super::question::{Question, Subject};
use crate::config::Error;

#[derive(Default)]
pub struct Decisions {
    file: DecisionsFile,
    log: Vec<Decision>,
    /// The actions that were taken back.
    undone: HashSet<String>,
    /// The places in the log of the decisions on each question.
    questions: HashMap<Subject, BTreeMap<Question, Vec<usize>>>,
    adjustments: Vec<usize>,
    actions: HashMap<String, Vec<usize>>,
}

impl Decisions {
    pub fn load(exam: &Path) -> Result<Self, Error> {
        Self::read(&exam.join("decisions.toml"))
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let (file, log) = DecisionsFile::open(path)?;
        let mut decisions = Self { file, ..Self::default() };
        decisions.take_in(log);
        Ok(decisions)
    }

    /// Makes the first decision that is saved as quick as the later ones.
    pub fn prepare_to_add(&mut self) {
        self.file.prepare();
    }

    /// Whether someone else has written the file since it was read.
    pub fn is_behind(&self) -> bool {
        self.file.has_changed()
    }

    /// Signs the decisions as one action of `marker`, and saves them.
    pub fn record(&mut self, mut decisions: Vec<Decision>, marker: &str) -> Result<(), Error> {
        let (action, at) = (new_id(), now());
        for decision in &mut decisions {
            let replaced = decision.question().and_then(|(on, what)| self.current(&on, &what));
            *decision.signature_mut() = Signature {
                by: Some(marker.into()),
                at: at.clone(),
                action: Some(action.clone()),
                replaces: replaced.and_then(|old| old.signature().action.clone()),
                settles: decision.signature().settles,
            };
        }
        self.save(decisions)
    }

    /// Saves the decisions of another copy that this one lacks, and says how many they were.
    /// Those that nobody signed are put down to `source`, so that they can conflict.
    pub fn merge(&mut self, other: Self, source: &str) -> Result<usize, Error> {
        let action = new_id();
        let known: HashSet<_> =
            self.log.iter().map(|own| format!("{:?}", own.unsigned())).collect();
        let mut new = other.log;
        new.retain(|decision| match &decision.signature().action {
            Some(action) => !self.actions.contains_key(action),
            None => !known.contains(&format!("{:?}", decision.unsigned())),
        });
        for signature in new.iter_mut().map(Decision::signature_mut) {
            signature.by.get_or_insert_with(|| source.into());
            signature.action.get_or_insert_with(|| action.clone());
        }
        let count = new.len();
        self.save(new).map(|()| count)
    }

    fn save(&mut self, decisions: Vec<Decision>) -> Result<(), Error> {
        if !decisions.is_empty() {
            self.file.add(&decisions)?;
            self.take_in(decisions);
        }
        Ok(())
    }

    fn take_in(&mut self, decisions: Vec<Decision>) {
        for decision in decisions {
            let place = self.log.len();
            if let Some(action) = &decision.signature().action {
                self.actions.entry(action.clone()).or_default().push(place);
            }
            match (&decision, decision.question()) {
                (_, Some((subject, question))) => {
                    let questions = self.questions.entry(subject).or_default();
                    questions.entry(question).or_default().push(place);
                }
                (Decision::Undo(undo), _) => drop(self.undone.insert(undo.of.clone())),
                _ => self.adjustments.push(place),
            }
            self.log.push(decision);
        }
    }

    /// The decisions of an action, unless it was undone.
    pub fn action(&self, id: &str) -> Vec<&Decision> {
        let all = self.actions.get(id).into_iter().flat_map(|places| self.in_force(places));
        all.filter(|decision| !matches!(decision, Decision::Undo(_))).collect()
    }

    /// How many decisions were made at one stroke.
    pub fn size_of_action(&self, id: &str) -> usize {
        self.actions.get(id).map_or(0, Vec::len)
    }

    /// The actions that can be undone, the latest first, each by its first decision.
    pub fn undoable(&self) -> impl Iterator<Item = &Decision> {
        let firsts = self.log.iter().enumerate().rev().filter(|&(place, decision)| {
            let action = decision.signature().action.as_ref();
            action.is_some_and(|id| self.actions[id][0] == place && !self.undone.contains(id))
        });
        firsts.map(|(_, decision)| decision).filter(|own| !matches!(own, Decision::Undo(_)))
    }

    pub fn subjects(&self) -> impl Iterator<Item = &Subject> {
        self.questions.keys()
    }

    /// For each question about the subject, the decisions on it, the oldest first.
    pub(super) fn histories(&self, subject: &Subject) -> Vec<Vec<&Decision>> {
        let mut all: Vec<_> =
            self.questions.get(subject).into_iter().flat_map(BTreeMap::values).collect();
        all.sort();
        all.into_iter().map(|places| self.in_force(places).collect()).collect()
    }

    pub(super) fn current(&self, subject: &Subject, question: &Question) -> Option<&Decision> {
        self.in_force(self.questions.get(subject)?.get(question)?).next_back()
    }

    pub(super) fn adjustments_in_force(&self) -> impl Iterator<Item = &Decision> {
        self.in_force(&self.adjustments)
    }

    fn in_force<'d>(
        &'d self,
        places: &'d [usize],
    ) -> impl DoubleEndedIterator<Item = &'d Decision> {
        places.iter().map(|&place| &self.log[place]).filter(|decision| {
            decision.signature().action.as_ref().is_none_or(|id| !self.undone.contains(id))
        })
    }
}

/// A name for an action or a rubric item that no other copy of the exam will give.
pub fn new_id() -> String {
    format!("{:012x}", RandomState::new().hash_one(SystemTime::now()) >> 16)
}

fn now() -> Option<String> {
    let seconds = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs();
    Some(format!("{:?}", chrono::DateTime::from_timestamp(seconds as i64, 0)?))
}
