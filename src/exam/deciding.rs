//! Reading the results as the decisions have them, and recording new decisions.

use std::fs;
use std::path::Path;

use anyhow::{Context, ensure};

use super::folder::Exam;
use super::lookup::{find_problem, find_student};
use super::stale;
use crate::config::Points;
use crate::grade::decisions::{
    Adjustment, Audience, Decision, Decisions, Override, Signature, Undo,
};
use crate::grade::review::Member;
use crate::grade::{review, score};
use crate::model::text::count;
use crate::model::{Grades, Results};

const NOT_SAVED: &str = "the decision was not saved";

/// An exam's results, scored under its decisions.
pub struct Decided {
    pub results: Results,
    pub decisions: Decisions,
}

/// The grades before and after something was done.
pub struct Change {
    /// What was done, where the user may not know.
    pub summary: Option<String>,
    pub before: Grades,
    pub after: Grades,
}

impl Exam {
    /// The results under the decisions as they are now, which may have been edited by hand.
    pub fn decided(&self) -> anyhow::Result<Decided> {
        let mut results = self.results_folder().read()?;
        let decisions = Decisions::load(&self.config.folder)?;
        let scores = |results: &Results| -> Vec<_> {
            let all = results.students.iter().flat_map(|own| &own.problems);
            all.map(|result| result.score).collect()
        };
        let written = scores(&results);
        score(&mut results, &decisions);
        if scores(&results) != written {
            self.observer
                .warn("results/ is behind decisions.toml: grade again to update its pages");
        }
        self.warn_of(&review::oddities(&results, &decisions));
        Ok(Decided { results, decisions })
    }

    /// The results, with the hand-ins' paths made usable from the current folder.
    pub fn results_to_explain(&self) -> anyhow::Result<Results> {
        let mut results = self.decided()?.results;
        let exam = &mut results.exam;
        for path in [&mut exam.hand_ins].into_iter().chain(&mut exam.more_hand_ins) {
            *path = self.config.folder.join(&path).display().to_string();
        }
        Ok(results)
    }

    /// The results, with a warning for all that has changed since they were graded.
    pub fn results_to_export(&self) -> anyhow::Result<Results> {
        let Decided { results, decisions } = self.decided()?;
        self.warn_of(&stale::warnings(&results, &self.config, &decisions));
        Ok(results)
    }

    /// Records decisions, and brings `results/` up to date.
    pub fn decide(&self, new: Vec<Decision>) -> anyhow::Result<Change> {
        self.change(|_, decisions| self.record(new, decisions).map(|()| None))
    }

    pub fn set_score(
        &self,
        student: &str,
        problem: &str,
        points: f64,
        reason: &str,
    ) -> anyhow::Result<Change> {
        self.change(|results, decisions| {
            let student = find_student(results, student)?;
            let member = Member::new(student, &student.problems[find_problem(results, problem)?]);
            self.record(vec![fixed_score(member, points, reason)?], decisions).map(|()| None)
        })
    }

    /// The adjustment may list its students by name.
    pub fn adjust(&self, mut adjustment: Adjustment) -> anyhow::Result<Change> {
        self.change(|results, decisions| {
            ensure!(!adjustment.reason.trim().is_empty(), "the reason must not be empty");
            adjustment.problem.iter().try_for_each(|id| find_problem(results, id).map(drop))?;
            if let Audience::Listed(students) = &mut adjustment.students {
                for student in students {
                    *student = find_student(results, student)?.id.clone();
                }
            }
            if adjustment.students == Audience::Late && !results.students.iter().any(|own| own.late)
            {
                self.observer.warn("the download marks nobody as late: name the students instead");
            }
            let unsigned =
                |own: &Adjustment| Adjustment { signature: Signature::default(), ..own.clone() };
            if decisions.adjustments().any(|earlier| unsigned(earlier) == adjustment) {
                self.observer.warn(
                    "this adjustment was made before, and both count. `judge undo` takes one back",
                );
            }
            self.record(vec![Decision::Adjustment(adjustment)], decisions).map(|()| None)
        })
    }

    /// Takes back an action, or else the marker's last.
    pub fn undo(&self, action: Option<&str>) -> anyhow::Result<Change> {
        self.change(|_, decisions| {
            let undo = self.undoing(action, decisions)?;
            let summary = format!("Undone: {}", decisions.describe_action(&undo.of));
            self.record(vec![Decision::Undo(undo)], decisions).map(|()| Some(summary))
        })
    }

    pub fn undoing(&self, action: Option<&str>, decisions: &Decisions) -> anyhow::Result<Undo> {
        let signatures = decisions.undoable().map(Decision::signature);
        let mut own = signatures.filter(|own| own.by.as_ref() == Some(&self.marker));
        let of = action.or_else(|| own.next()?.action.as_deref()).with_context(|| {
            format!("{} has no decision to undo. `judge undo --list` shows everyone's", self.marker)
        })?;
        ensure!(
            !decisions.action(of).is_empty(),
            "there is no action `{of}` to undo. `judge undo --list` shows them"
        );
        Ok(Undo { of: of.into(), signature: Signature::default() })
    }

    /// Takes in the decisions of another copy of the exam.
    pub fn merge(&self, other: &Path) -> anyhow::Result<Change> {
        let file = if other.is_dir() { other.join("decisions.toml") } else { other.into() };
        ensure!(file.exists(), "{} does not exist", file.display());
        let other = Decisions::read(&file)?;
        self.change(|_, decisions| {
            let added = decisions.merge(other, &file.display().to_string()).context(NOT_SAVED)?;
            Ok(Some(format!("Took in {}.", count(added, "new decision"))))
        })
    }

    /// Keeps other judges from adding decisions until it is dropped. It is apart from the lock on
    /// `results/`, so that saving a decision never waits for pages to be written.
    pub fn lock_decisions(&self) -> anyhow::Result<fs::File> {
        let lock = fs::File::open(Path::new(".").join(&self.config.folder)).context(NOT_SAVED)?;
        // Some network disks have no locks.
        let _ = lock.lock();
        Ok(lock)
    }

    pub(super) fn record(
        &self,
        new: Vec<Decision>,
        decisions: &mut Decisions,
    ) -> anyhow::Result<()> {
        decisions.record(new, &self.marker).context(NOT_SAVED)
    }

    /// Lets `decide` add to the decisions and say what it did, then brings `results/` up to date.
    fn change(
        &self,
        decide: impl FnOnce(&Results, &mut Decisions) -> anyhow::Result<Option<String>>,
    ) -> anyhow::Result<Change> {
        let folder = self.results_folder();
        folder.check_graded()?;
        let lock = folder.lock()?;
        let mut results = folder.read()?;
        let decisions_lock = self.lock_decisions()?;
        let mut decisions = Decisions::load(&self.config.folder)?;
        let (files, conflicts) = (decisions.chosen_files(), decisions.conflicts().len());
        let summary = decide(&results, &mut decisions)?;
        drop(decisions_lock);

        let before = Grades::of(&results);
        score(&mut results, &decisions);
        folder.write(&results, &decisions, &self.config.languages, &lock).context(
            "the decision is saved in decisions.toml and counts in exports, but the pages in \
             results/ lack it until you grade again",
        )?;
        if decisions.conflicts().len() > conflicts {
            self.observer.warn(
                "markers disagree. The later decision counts until you choose in `judge review`",
            );
        }
        if decisions.chosen_files() != files {
            self.observer.note(
                "saved; the chosen file is graded when `judge review` ends, or at the next grading",
            );
        }
        Ok(Change { summary, before, after: Grades::of(&results) })
    }
}

/// An override, if its points and its reason will do.
pub fn fixed_score(member: Member, points: f64, reason: &str) -> anyhow::Result<Decision> {
    let most = member.result.max_score;
    ensure!((0.0..=most).contains(&points), "the points must be from 0 to {most}");
    ensure!(!reason.trim().is_empty(), "the reason must not be empty");
    Ok(Override::on(member.answer(), Points(points.abs()), reason.into()))
}
