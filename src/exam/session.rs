//! An exam held open for many decisions, each of which takes the same time however large the class.

use std::collections::{BTreeSet, HashMap};
use std::fs;

use super::deciding::Decided;
use super::folder::Exam;
use crate::grade::decisions::{Decision, Decisions};
use crate::grade::{score, score_student};
use crate::store::Revision;

pub struct Session {
    pub decided: Decided,
    /// Each student's place in the class, by id.
    places: HashMap<String, usize>,
    /// Of the `results.json` that was read.
    revision: Option<Revision>,
}

/// Whose scores a decision may have changed.
pub enum Affected {
    /// By their places in the class.
    Students(BTreeSet<usize>),
    Everyone,
}

/// `results.json` was written anew with other scores, and nothing else changed.
pub struct Rescored {
    before: Option<Revision>,
    after: Option<Revision>,
}

impl Session {
    pub fn open(exam: &Exam) -> anyhow::Result<Self> {
        let revision = Revision::of(&exam.results_folder().json());
        let mut results = exam.results_folder().read()?;
        let decisions = Decisions::load(&exam.config.folder)?;
        score(&mut results, &decisions);
        let places = results.students.iter().map(|own| own.id.clone()).zip(0..).collect();
        Ok(Self { decided: Decided { results, decisions }, places, revision })
    }

    /// Whether the class was graded, or something was decided, outside this session.
    pub fn is_behind(&self, exam: &Exam) -> bool {
        self.decided.decisions.is_behind()
            || Revision::of(&exam.results_folder().json()) != self.revision
    }

    /// Spares the session from reading again what it knows.
    pub fn follow(&mut self, rescored: &Rescored) {
        if self.revision == rescored.before {
            self.revision = rescored.after;
        }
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
            Affected::Everyone => score(results, decisions),
            Affected::Students(places) => {
                for &place in places {
                    score_student(&results.exam, &mut results.students[place], decisions);
                }
            }
        }
        Ok(affected)
    }

    fn affected_by(&self, new: &[Decision]) -> Affected {
        let mut places = BTreeSet::new();
        for decision in new {
            let student = decision.question().and_then(|(subject, _)| subject.student);
            match (decision, student) {
                (_, Some(student)) => places.extend(self.place_of(&student)),
                // Nobody has a new item yet.
                (Decision::Item(item), _)
                    if self.decided.decisions.item(&item.problem, &item.id).is_none() => {}
                _ => return Affected::Everyone,
            }
        }
        Affected::Students(places)
    }
}

impl Exam {
    /// Brings `results/` up to date with the decisions.
    pub fn update_pages(&self) -> anyhow::Result<Rescored> {
        let folder = self.results_folder();
        let lock = folder.lock()?;
        let Session { decided, revision: before, .. } = Session::open(self)?;
        folder.write(&decided.results, &decided.decisions, &lock)?;
        Ok(Rescored { before, after: Revision::of(&folder.json()) })
    }
}
