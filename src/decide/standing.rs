//! The decisions that count for one answer.

use std::collections::BTreeMap;

use super::cause::Cause;
use super::decision::{Comment, Correction, Decision, FileChoice, Override, Ruling};
use super::entry::Entry;
use super::log::Decisions;
use super::patch;
use super::question::{Question, Subject};
use crate::model::name::caseless;
use crate::model::{LineComment, ProblemResult};

/// An instructor's word on which file answers a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileDecision<'d> {
    Open,
    Grade(&'d str),
    NothingHandedIn,
}

/// The entries in force on one question. Several are a conflict, unless they agree.
#[derive(Default)]
pub struct Sides<'d> {
    /// The last one counts.
    entries: Vec<&'d Entry>,
    /// They were all made for other files than today's.
    pub is_stale: bool,
}

pub struct Standing<'d>(pub(super) BTreeMap<&'d Question, Sides<'d>>);

impl<'d> Sides<'d> {
    pub fn counted(&self) -> &'d Entry {
        self.entries[self.entries.len() - 1]
    }

    /// One entry for each opinion, if there are several. The last one counts.
    pub fn conflict(&self) -> Option<Vec<&'d Entry>> {
        let has_last_word = |&(at, side): &(usize, &&Entry)| {
            self.entries[at + 1..].iter().all(|later| !later.agrees_with(side))
        };
        let sides = self.entries.iter().enumerate().filter(has_last_word);
        Some(sides.map(|(_, &side)| side).collect::<Vec<_>>()).filter(|sides| sides.len() > 1)
    }
}

impl Decisions {
    pub fn standing(&self, student: &str, result: &ProblemResult) -> Standing<'_> {
        let subject = Subject::new(Some(student), &result.problem);
        self.standing_on(&subject, |entry| {
            entry.seen().is_some_and(|seen| seen.has_other_files_than(result))
        })
    }

    pub(super) fn standing_on(
        &self,
        subject: &Subject,
        is_stale: impl Fn(&Entry) -> bool,
    ) -> Standing<'_> {
        let mut questions = BTreeMap::<_, Sides>::new();
        for entry in self.in_force_on(subject) {
            let Some((_, question)) = &entry.about else { continue };
            questions.entry(question).or_default().entries.push(entry);
        }
        for (question, sides) in &mut questions {
            // A word on today's files outranks any on others. A file is chosen before they are known.
            if **question != Question::File && !sides.entries.iter().all(|entry| is_stale(entry)) {
                sides.entries.retain(|entry| !is_stale(entry));
            }
            sides.entries.sort_by_key(|entry| matches!(entry.decision, Decision::Override(_)));
            sides.is_stale = is_stale(sides.counted());
        }
        Standing(questions)
    }

    pub fn file(&self, student: &str, problem: &str) -> FileDecision<'_> {
        let entries = self.in_force_on(&Subject::new(Some(student), problem));
        let choice = |entry: &'_ Entry| matches!(entry.decision, Decision::FileChoice(_));
        match entries.filter(|entry| choice(entry)).last().map(|entry| &entry.decision) {
            Some(Decision::FileChoice(FileChoice { path: Some(path), .. })) => {
                FileDecision::Grade(path)
            }
            Some(_) => FileDecision::NothingHandedIn,
            None => FileDecision::Open,
        }
    }

    /// Every choice of file, by student and problem.
    pub fn chosen_files(&self) -> BTreeMap<(String, String), Option<String>> {
        let choice = |entry: &Entry| {
            let Decision::FileChoice(FileChoice { student, problem, .. }) = &entry.decision else {
                return None;
            };
            let path = match self.file(student, problem) {
                FileDecision::Open => return None,
                FileDecision::Grade(path) => Some(path.to_owned()),
                FileDecision::NothingHandedIn => None,
            };
            Some(((student.clone(), problem.clone()), path))
        };
        self.all().iter().filter_map(choice).collect()
    }
}

impl<'d> Standing<'d> {
    /// In the order made, each with whether it was made for other files.
    pub fn entries(&self) -> Vec<(&'d Entry, bool)> {
        let mut all: Vec<_> =
            self.0.values().map(|sides| (sides.counted(), sides.is_stale)).collect();
        all.sort_by_key(|(entry, _)| entry.order());
        all
    }

    /// It counts even if the files have changed since.
    pub fn set_score(&self) -> Option<&'d Override> {
        if let Some(Decision::Override(set)) = self.on(&Question::Score) { Some(set) } else { None }
    }

    /// The correction that was made for these very files, if its edit fits them.
    pub fn correction(&self, result: &ProblemResult) -> Option<&'d Correction> {
        let Decision::Correction(correction) = self.fresh(&Question::Score)? else { return None };
        patch::apply(&correction.changes, &result.program.as_ref()?.files).map(|_| correction)
    }

    /// The ruling, and whether it was made for other files.
    pub fn ruling(&self, cause: &Cause) -> Option<(&'d Ruling, bool)> {
        let sides = self.0.get(&Question::Ruling(cause.clone()))?;
        let Decision::Ruling(ruling) = &sides.counted().decision else { return None };
        Some((ruling, sides.is_stale))
    }

    pub fn is_done(&self) -> bool {
        self.fresh(&Question::Done).is_some()
    }

    /// The ids of the items that it has.
    pub fn marks(&self) -> Vec<String> {
        let given = self.0.values().filter_map(|sides| match &sides.counted().decision {
            Decision::Mark(mark) if !mark.removed => Some(mark.item.clone()),
            _ => None,
        });
        given.collect()
    }

    pub(super) fn has_mark(&self, item: &str) -> bool {
        matches!(self.on(&Question::Item(item.into())), Some(Decision::Mark(mark)) if !mark.removed)
    }

    /// By file and line. Those on other files than today's would point at the wrong lines.
    pub fn comments(&self, result: &ProblemResult) -> Vec<LineComment> {
        let comment = |question: &&Question| match self.fresh(question)? {
            Decision::Comment(comment) if !comment.text.is_empty() => Some(LineComment {
                file: commented_file(comment, result)?.into(),
                line: comment.line,
                text: comment.text.clone(),
            }),
            _ => None,
        };
        self.0.keys().filter_map(comment).collect()
    }

    pub(super) fn on(&self, question: &Question) -> Option<&'d Decision> {
        Some(&self.0.get(question)?.counted().decision)
    }

    pub(super) fn fresh(&self, question: &Question) -> Option<&'d Decision> {
        self.on(question).filter(|_| !self.0[question].is_stale)
    }
}

/// The file that a comment is on, which may have been renamed since.
pub fn commented_file<'r>(comment: &Comment, result: &'r ProblemResult) -> Option<&'r str> {
    let files = &result.program.as_ref()?.files;
    let named = |fold: fn(&str) -> String| {
        files.iter().find(|file| fold(&file.path) == fold(&comment.file))
    };
    let only = files.first().filter(|_| files.len() == 1 && comment.seen.fingerprint.is_some());
    Some(&named(str::to_owned).or_else(|| named(caseless)).or(only)?.path)
}
