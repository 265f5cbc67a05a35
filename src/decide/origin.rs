//! Tells another copy of an exam's decisions from another exam's.

use std::collections::{HashMap, HashSet};

use super::entry::Entry;
use super::log::Decisions;
use crate::config::Config;
use crate::model::{Results, Status};
use crate::store::digest;

/// So many students that none of them being in the class is no slip, and no late hand-in.
const A_CLASS: usize = 3;

/// What `decisions.toml` says of the exam that it was begun for.
pub fn exam_stamp(config: &Config) -> String {
    let problems: Vec<_> = config.problems.iter().map(|entry| &entry.id).collect();
    digest(&(&config.title, config.seed, problems)).to_hex()[..12].into()
}

impl Decisions {
    /// Why `other` seems to be another exam's, if it does. `stamp` is this exam's as it is today.
    pub fn why_foreign(
        &self,
        other: &Self,
        results: &Results,
        stamp: &str,
    ) -> Option<&'static str> {
        let class: HashMap<_, _> =
            results.students.iter().map(|student| (&student.id, student)).collect();
        let is_on_our_files = |entry: &Entry| {
            let (subject, _) = entry.about.as_ref()?;
            let answers = &class.get(subject.student.as_ref()?)?.problems;
            let result = answers.iter().find(|result| result.problem == subject.problem)?;
            let fingerprint = entry.seen()?.fingerprint.as_ref()?;
            Some(*fingerprint == result.fingerprint && result.status != Status::Missing)
        };
        // The title, the seed and the problems can all be changed while an exam is being marked.
        if other.all().iter().any(|entry| is_on_our_files(entry) == Some(true)) {
            return None;
        }
        let named: HashSet<_> = other.all().iter().flat_map(|entry| entry.students()).collect();
        let mut problems = other.all().iter().flat_map(|entry| &entry.about).peekable();
        let is_ours = |id: &String| results.exam.problems.iter().any(|problem| problem.id == *id);
        match other.stamp() {
            _ if named.len() >= A_CLASS && !named.iter().any(|id| class.contains_key(id)) => {
                Some("none of its students is in this class")
            }
            Some(theirs) => (theirs != stamp && Some(theirs) != self.stamp()).then_some(
                "it was begun under another title, seed or list of problems. If it is this exam's \
                 all the same, delete its line `exam = …`",
            ),
            None => (problems.peek().is_some()
                && !problems.any(|(subject, _)| is_ours(&subject.problem)))
            .then_some("none of its problems is in this exam"),
        }
    }
}
