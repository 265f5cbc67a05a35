//! Every entry, which of them are in force, and adding to them.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::SystemTime;

use super::decision::{Decision, Signature};
use super::entry::{Entry, checksum, stated_time};
use super::file::DecisionsFile;
use super::question::Subject;
use crate::config::Error;

#[derive(Default)]
pub struct Decisions {
    file: DecisionsFile,
    log: Vec<Entry>,
    /// The time of the latest entry.
    clock: i64,
    // Places in the log, each list in the entries' order.
    by_subject: HashMap<Subject, Vec<usize>>,
    /// By checksum, and by action.
    by_name: HashMap<String, Vec<usize>>,
    adjustments: Vec<usize>,
    undos: Vec<usize>,
    /// The actions and the checksums that were taken back.
    undone: HashSet<String>,
    /// The checksums of the entries that have a successor.
    replaced: HashSet<String>,
    /// Those of the entries that have a later text.
    amended: HashSet<String>,
    /// An undo has come since those three were worked out.
    is_unsettled: bool,
}

/// Who decides, and on which exam.
pub struct Signer<'s> {
    pub marker: &'s str,
    pub exam: String,
}

impl Decisions {
    pub fn load(exam: &Path) -> Result<Self, Error> {
        Self::read(&exam.join("decisions.toml"))
    }

    pub fn read(path: &Path) -> Result<Self, Error> {
        let (file, stored) = DecisionsFile::open(path)?;
        let mut decisions = Self { file, ..Self::default() };
        let sums: Vec<_> = stored.iter().map(|(_, decision)| checksum(decision)).collect();
        let signatures = || stored.iter().map(|(_, decision)| decision.signature());
        let intact =
            signatures().zip(&sums).filter(|(signed, sum)| signed.checksum.as_ref() == Some(sum));
        let intact: HashSet<_> = intact.map(|(_, sum)| sum.clone()).collect();
        let replaced: HashSet<_> =
            signatures().flat_map(|signed| signed.replaces.clone()).collect();

        for ((start, mut decision), sum) in stored.into_iter().zip(sums) {
            let entry = match decision.signature().checksum.clone() {
                Some(stated) if stated == sum => {
                    decisions.take_in(Entry::stored(decision));
                    continue;
                }
                // An edit takes the place of its original on every copy that has that.
                Some(original) if !intact.contains(&original) => {
                    let (time, signed) = (stated_time(&decision) + 1, decision.signature_mut());
                    if replaced.contains(&original) {
                        &mut signed.amends
                    } else {
                        &mut signed.replaces
                    }
                    .push(original);
                    Entry::sealed(decision, time)
                }
                // A pasted copy of another entry is as good as typed.
                Some(_) => {
                    *decision.signature_mut() = Signature::default();
                    decisions.seal(decision, 0)
                }
                None => {
                    // Of the earlier entries, a signed one knows those up to the action it names.
                    let Signature { action, replaces, .. } = decision.signature();
                    let known = replaces.iter().flat_map(|name| decisions.named(name));
                    let known = known.map(|entry| entry.time).max();
                    let known = if action.is_some() { known.unwrap_or(0) } else { i64::MAX };
                    let time = stated_time(&decision);
                    decisions.seal_knowing(decision, time, known)
                }
            };
            decisions.file.unwritten.insert(start, entry.signature().clone());
            decisions.take_in(entry);
        }
        decisions.settle();
        Ok(decisions)
    }

    /// Whether someone else has written the file since it was read.
    pub fn is_behind(&self) -> bool {
        self.file.has_changed()
    }

    pub(super) fn stamp(&self) -> Option<&str> {
        self.file.exam.as_deref()
    }

    /// Signs the decisions as one action, and saves them.
    pub fn record(&mut self, decisions: Vec<Decision>, signer: &Signer) -> anyhow::Result<()> {
        let now = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.as_micros() as i64);
        let (action, start) = (new_id(), now.max(self.clock + 1));
        let sign = |(time, mut decision): (i64, Decision)| {
            let (by, action) = (Some(signer.marker.into()), Some(action.clone()));
            let settles = decision.signature().settles;
            *decision.signature_mut() = Signature { by, action, settles, ..Signature::default() };
            self.seal(decision, time)
        };
        let entries = (start..).zip(decisions).map(sign).collect();
        self.save(entries, signer)
    }

    /// Saves the entries of another copy that this one lacks, and says how many they were.
    pub fn merge(&mut self, mut other: Self, signer: &Signer) -> anyhow::Result<usize> {
        other.log.retain(|entry| !self.by_name.contains_key(&entry.id));
        let count = other.log.len();
        self.save(other.log, signer).map(|()| count)
    }

    fn save(&mut self, entries: Vec<Entry>, signer: &Signer) -> anyhow::Result<()> {
        if !entries.is_empty() {
            self.file.add(&entries, &signer.exam)?;
            entries.into_iter().for_each(|entry| self.take_in(entry));
            self.settle();
        }
        Ok(())
    }

    fn seal(&mut self, decision: Decision, time: i64) -> Entry {
        self.seal_knowing(decision, time, i64::MAX)
    }

    /// Puts the decision after all that are here, and notes what it means for those up to `known`.
    fn seal_knowing(&mut self, mut decision: Decision, time: i64, known: i64) -> Entry {
        self.settle();
        let Signature { by, action, settles, .. } = decision.signature();
        // To differ from another marker is a conflict, unless one of the two was typed.
        let is_replaced = |old: &&Entry| {
            let is_mine = old.signature().by == *by;
            let outranks = matches!(
                (&decision, &old.decision),
                (Decision::Override(_), Decision::Correction(_))
            );
            action.is_none()
                || old.marker().is_none()
                || is_mine && outranks
                || old.time <= known && (is_mine || *settles)
        };
        let about = decision.question();
        let rivals = about.iter().flat_map(|(subject, _)| self.in_force_on(subject));
        let rivals = rivals.filter(|old| old.about == about);
        let replaces = rivals.filter(is_replaced).map(|old| old.id.clone()).collect();
        let is_added_to = |old: &&Entry| match (&decision, &old.decision) {
            (Decision::Adjustment(new), Decision::Adjustment(old)) => {
                new.is_like(old) && (*settles || !new.repeats(old, by.as_deref()))
            }
            _ => false,
        };
        let besides = self.adjustments().filter(is_added_to).map(|old| old.id.clone()).collect();
        let signature = decision.signature_mut();
        (signature.replaces, signature.besides) = (replaces, besides);
        Entry::sealed(decision, time.max(self.clock + 1))
    }

    fn take_in(&mut self, entry: Entry) {
        if self.named(&entry.id).any(|known| known.id == entry.id) {
            return;
        }
        let (place, log) = (self.log.len(), &self.log);
        let insert = |places: &mut Vec<usize>| {
            places.insert(places.partition_point(|&at| log[at].order() < entry.order()), place);
        };
        insert(match (&entry.about, &entry.decision) {
            (Some((subject, _)), _) => self.by_subject.entry(subject.clone()).or_default(),
            (_, Decision::Undo(_)) => &mut self.undos,
            _ => &mut self.adjustments,
        });
        for name in HashSet::from([&*entry.id, entry.action()]) {
            insert(self.by_name.entry(name.into()).or_default());
        }
        self.is_unsettled |= matches!(entry.decision, Decision::Undo(_))
            || self.is_undone(&entry)
            || entry.time <= self.clock
            || !entry.signature().amends.is_empty();
        self.replaced.extend(entry.signature().replaces.iter().cloned());
        self.clock = self.clock.max(entry.time);
        self.log.push(entry);
    }

    /// Works out what is undone and replaced. An entry can only speak of earlier ones.
    fn settle(&mut self) {
        if !std::mem::take(&mut self.is_unsettled) {
            return;
        }
        (self.undone, self.replaced, self.amended) = Default::default();
        let mut latest_first: Vec<_> = self.log.iter().collect();
        latest_first.sort_by(|a, b| b.order().cmp(&a.order()));
        let undos = self.undos.iter().rev().map(|&place| &self.log[place]);
        for entry in undos.chain(latest_first) {
            let (is_undone, is_replaced) =
                (self.is_undone(entry), self.replaced.contains(&entry.id));
            if let (Decision::Undo(undo), false) = (&entry.decision, is_undone || is_replaced) {
                self.undone.insert(undo.of.clone());
            }
            // What an undone entry replaced stays so, if it has a successor itself.
            if !is_undone || is_replaced {
                self.replaced.extend(entry.signature().replaces.iter().cloned());
                self.amended.extend(entry.signature().amends.iter().cloned());
            }
        }
    }

    pub(super) fn is_undone(&self, entry: &Entry) -> bool {
        self.undone.contains(&entry.id) || self.undone.contains(entry.action())
    }

    pub(super) fn is_in_force(&self, entry: &Entry) -> bool {
        let mut texts = entry.signature().amends.iter().chain([&entry.id]);
        !self.is_undone(entry)
            && !self.amended.contains(&entry.id)
            && !texts.any(|id| self.replaced.contains(id))
    }

    /// Every entry, in force or not, in no order that means anything.
    pub(super) fn all(&self) -> &[Entry] {
        &self.log
    }

    /// The entries of an action, or the one with a checksum.
    pub fn named(&self, name: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.by_name.get(name).into_iter().flatten().map(|&place| &self.log[place])
    }

    /// All that was ever decided about the subject, the oldest first.
    pub(super) fn history(&self, subject: &Subject) -> impl Iterator<Item = &Entry> + use<'_> {
        self.by_subject.get(subject).into_iter().flatten().map(|&place| &self.log[place])
    }

    pub(super) fn in_force_on(&self, subject: &Subject) -> impl Iterator<Item = &Entry> + use<'_> {
        self.history(subject).filter(|entry| self.is_in_force(entry))
    }

    pub(super) fn adjustments(&self) -> impl Iterator<Item = &Entry> {
        self.in_force_at(&self.adjustments)
    }

    pub(super) fn undos(&self) -> impl DoubleEndedIterator<Item = &Entry> {
        self.in_force_at(&self.undos)
    }

    fn in_force_at<'d>(
        &'d self,
        places: &'d [usize],
    ) -> impl DoubleEndedIterator<Item = &'d Entry> {
        places.iter().map(|&place| &self.log[place]).filter(|entry| self.is_in_force(entry))
    }
}

/// A name for an action or a rubric item that no other copy of the exam will give.
pub fn new_id() -> String {
    format!("{:012x}", RandomState::new().hash_one(SystemTime::now()) >> 16)
}
