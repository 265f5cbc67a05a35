//! What can be taken back, and brought back.

use std::collections::HashSet;

use anyhow::{Context, ensure};

use super::decision::{Decision, Undo};
use super::entry::Entry;
use super::log::Decisions;

impl Decisions {
    /// The actions that can be undone, the latest first, each by one of its entries.
    pub fn undoable(&self) -> Vec<&Entry> {
        let mut entries: Vec<_> = self.all().iter().filter(|entry| self.can_undo(entry)).collect();
        entries.sort_by(|a, b| b.order().cmp(&a.order()));
        let mut seen = HashSet::new();
        entries.retain(|entry| seen.insert(entry.action()));
        entries
    }

    /// The action that the marker would undo.
    pub fn last_action(&self, marker: &str) -> Option<&str> {
        let mine = self.all().iter().rev().filter(|entry| entry.marker() == Some(marker));
        let later = |best: Option<&'_ Entry>, entry: &Entry| {
            best.is_none_or(|best| best.order() < entry.order())
        };
        let last = mine.fold(None, |best, entry| {
            if later(best, entry) && self.can_undo(entry) { Some(entry) } else { best }
        });
        last.map(Entry::action)
    }

    /// The marker's last undo, which a redo takes back.
    pub fn last_undo(&self, marker: &str) -> Option<&str> {
        let mut mine = self.undos().rev().filter(|undo| undo.marker() == Some(marker));
        let is_redo = |undo: &Entry| self.targets(undo).any(is_undo);
        mine.find(|undo| !is_redo(undo)).map(Entry::action)
    }

    /// What takes back the action or the entry of this name. That of an undo is a redo.
    pub fn undoing(&self, name: &str) -> anyhow::Result<Vec<Decision>> {
        let mut entries = self.named(name).filter(|entry| !self.is_undone(entry)).peekable();
        entries.peek().with_context(|| {
            format!("there is no action `{name}` to undo. `judge undo --list` shows them")
        })?;
        let mut undos = vec![Undo::of(name)];
        for entry in entries {
            let Decision::Undo(redone) = &entry.decision else { continue };
            ensure!(
                self.targets(entry).next().is_some(),
                "what that undid is no longer in the file"
            );
            // Another copy of the exam may have undone the same.
            let twins = self.undos().filter(|other| {
                other.id != entry.id
                    && matches!(&other.decision, Decision::Undo(twin) if twin.of == redone.of)
            });
            undos.extend(twins.map(|twin| Undo::of(&twin.id)));
        }
        Ok(undos)
    }

    /// The decisions that undoing `name` takes back or, where that is an undo, brings back.
    pub fn at_stake(&self, name: &str) -> Vec<&Entry> {
        let entries = self.named(name).filter(|entry| !self.is_undone(entry));
        entries.flat_map(|entry| self.behind(entry)).collect()
    }

    fn behind<'d>(&'d self, entry: &'d Entry) -> Vec<&'d Entry> {
        match is_undo(entry) {
            true => self.targets(entry).flat_map(|target| self.behind(target)).collect(),
            false => vec![entry],
        }
    }

    /// What an undo names. Any other entry names nothing.
    pub(super) fn targets<'d>(&'d self, entry: &'d Entry) -> impl Iterator<Item = &'d Entry> {
        let name = if let Decision::Undo(undo) = &entry.decision { Some(&undo.of) } else { None };
        name.into_iter()
            .flat_map(|name| self.named(name))
            .filter(|target| !is_undo(target) || target.time < entry.time)
    }

    fn can_undo(&self, entry: &Entry) -> bool {
        !is_undo(entry) && !self.is_undone(entry)
    }
}

fn is_undo(entry: &Entry) -> bool {
    matches!(entry.decision, Decision::Undo(_))
}
