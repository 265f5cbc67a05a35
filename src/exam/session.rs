//! An exam held open for many decisions, each of which takes the same time however large the class.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use super::deciding::Decided;
use super::folder::Exam;
use crate::decide::Decision;
use crate::grade::score_student;
use crate::store::Revision;

pub struct Session {
    pub decided: Decided,
    /// Each student's place in the class, by id.
    places: HashMap<String, usize>,
    /// Of the `results.json` that was read.
    revision: Option<Revision>,
    /// That file is being written anew, with no change but the decisions that are known here.
    is_being_written: bool,
}

/// Whose scores a decision may have changed.
pub enum Affected {
    /// By their places in the class.
    Students(BTreeSet<usize>),
    Everyone,
}

impl Session {
    pub fn open(exam: &Exam) -> anyhow::Result<Self> {
        let revision = Revision::of(&exam.results_folder().json());
        let decided = exam.scored(exam.results_folder().read()?)?;
        let places =
            decided.results.students.iter().map(|student| student.id.clone()).zip(0..).collect();
        Ok(Self { decided, places, revision, is_being_written: false })
    }

    /// Whether the class was graded, or something was decided, outside this session.
    pub fn is_behind(&self, exam: &Exam) -> bool {
        self.decided.decisions.is_behind()
            || !self.is_being_written
                && Revision::of(&exam.results_folder().json()) != self.revision
    }

    /// Spares the session from reading again the results that [`Exam::update_pages`] is about to
    /// write. It must have been up to date since the lock on `results/` was taken.
    pub fn begin_writing(&mut self, _lock: &fs::File) {
        self.is_being_written = true;
    }

    pub fn end_writing(&mut self, exam: &Exam, _lock: &fs::File) {
        self.revision = Revision::of(&exam.results_folder().json());
        self.is_being_written = false;
    }

    pub fn place_of(&self, student: &str) -> Option<usize> {
        self.places.get(student).copied()
    }

    /// Saves decisions, and leaves `results/` to [`Exam::update_pages`]. The lock is that of
    /// [`Exam::lock_decisions`], and the session must have been up to date since it was taken.
    pub fn record(
        &mut self,
        exam: &Exam,
        new: Vec<Decision>,
        _lock: &fs::File,
    ) -> anyhow::Result<Affected> {
        let affected = self.affected_by(&new);
        let Decided { results, decisions } = &mut self.decided;
        exam.record(new, decisions)?;
        match &affected {
            Affected::Everyone => exam.score(results, decisions),
            Affected::Students(places) => {
                exam.run_corrections(results, decisions, places.iter().copied());
                for &place in places {
                    score_student(&results.exam, &mut results.students[place], decisions);
                }
            }
        }
        Ok(affected)
    }

    fn affected_by(&self, new: &[Decision]) -> Affected {
        let decisions = &self.decided.decisions;
        let changing = new.iter().flat_map(|decision| match decision {
            Decision::Undo(undo) => {
                decisions.at_stake(&undo.of).iter().map(|entry| &entry.decision).collect()
            }
            _ => vec![decision],
        });
        let mut places = BTreeSet::new();
        for decision in changing {
            let student =
                decision.question().and_then(|(subject, _)| self.place_of(&subject.student?));
            let is_unheard_of = |item: &crate::decide::Item| {
                let rubric = decisions.rubric(&item.problem);
                let is_new = item.signature.checksum.is_none() && rubric.item(&item.id).is_none();
                is_new && !rubric.has_words(&item.text)
            };
            match (decision, student) {
                (_, Some(place)) => places.extend([place]),
                (Decision::Item(item), _) if is_unheard_of(item) => {}
                _ => return Affected::Everyone,
            }
        }
        Affected::Students(places)
    }
}

impl Exam {
    /// Brings `results/` up to date with the decisions. The lock is that folder's.
    pub fn update_pages(&self, lock: &fs::File) -> anyhow::Result<()> {
        let Decided { results, decisions } = self.scored(self.results_folder().read()?)?;
        Ok(self.results_folder().write(&results, &decisions, &self.config.languages, lock)?)
    }
}
