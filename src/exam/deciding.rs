//! Reading the results as the decisions have them, and recording new decisions.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail, ensure};

use super::folder::Exam;
use super::lookup::{find_problem, find_student};
use crate::config::Points;
use crate::decide::{
    Adjustment, Answer, Audience, Decision, Decisions, Matter, Override, Signer, Topic, exam_stamp,
};
use crate::grade::score;
use crate::model::text::count;
use crate::model::{Grades, Results};

const NOT_SAVED: &str = "the decision was not saved";

/// An exam's results, scored under its decisions.
pub struct Decided {
    pub results: Results,
    pub decisions: Decisions,
}

impl Decided {
    pub fn matters(&self) -> Vec<Matter<'_>> {
        Matter::all(&self.results, &self.decisions)
    }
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
        let results = self.results_folder().read()?;
        let written = Grades::of(&results);
        let decided = self.scored(results)?;
        if !Grades::of(&decided.results).has_scores_of(&written) {
            self.observer
                .warn("results/ is behind decisions.toml: grade again to update its pages");
        }
        Ok(decided)
    }

    pub(super) fn scored(&self, mut results: Results) -> anyhow::Result<Decided> {
        let decisions = Decisions::load(&self.config.folder)?;
        self.score(&mut results, &decisions);
        Ok(Decided { results, decisions })
    }

    pub(super) fn score(&self, results: &mut Results, decisions: &Decisions) {
        self.run_corrections(results, decisions, 0..results.students.len());
        score(results, decisions);
    }

    /// The results, with the hand-ins' paths made usable from the current folder.
    pub fn results_to_explain(&self) -> anyhow::Result<Results> {
        let mut results = self.decided()?.results;
        for path in &mut results.exam.hand_ins {
            *path = self.config.folder.join(&path).display().to_string();
        }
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
            let answer =
                Answer { student, result: &student.problems[find_problem(results, problem)?] };
            self.record(vec![fixed_score(answer, points, reason)?], decisions).map(|()| None)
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
            if adjustment.students == Audience::Late
                && !results.students.iter().any(|student| student.late)
            {
                self.observer.warn("the download marks nobody as late: name the students instead");
            }
            let covered = results.students.iter().filter(|student| adjustment.covers(student));
            let mut earlier = covered.flat_map(|student| decisions.adjustments_for(student));
            match earlier.find(|earlier| earlier.is_like(&adjustment)) {
                Some(earlier) if adjustment.repeats(earlier, Some(&self.marker)) => {
                    self.observer
                        .note("another marker made a like adjustment before, so it counts once");
                }
                Some(_) => self.observer.warn(
                    "this adjustment was made before, and both count. `judge undo` takes one back",
                ),
                None => {}
            }
            drop(earlier);
            self.record(vec![Decision::Adjustment(adjustment)], decisions).map(|()| None)
        })
    }

    /// Takes back an action, or else the marker's last.
    pub fn undo(&self, action: Option<&str>) -> anyhow::Result<(String, Option<Change>)> {
        self.take_back("Undone", |decisions| {
            let last = action.or_else(|| decisions.last_action(&self.marker)).map(String::from);
            last.with_context(|| {
                format!(
                    "{} has no decision to undo. `judge undo --list` shows everyone's",
                    self.marker
                )
            })
        })
    }

    /// Takes back the marker's last undo.
    pub fn redo(&self) -> anyhow::Result<(String, Option<Change>)> {
        self.take_back("Redone", |decisions| {
            let last = decisions.last_undo(&self.marker).map(String::from);
            last.with_context(|| format!("{} has undone nothing", self.marker))
        })
    }

    fn take_back(
        &self,
        verb: &str,
        name: impl FnOnce(&Decisions) -> anyhow::Result<String>,
    ) -> anyhow::Result<(String, Option<Change>)> {
        let mut summary = String::new();
        let change = self.decide_at_any_time(|decisions| {
            let name = name(decisions)?;
            summary = format!("{verb}: {}", decisions.describe_action(&name));
            self.record(decisions.undoing(&name)?, decisions)
        })?;
        Ok((summary, change))
    }

    /// For what needs no results. Once the class is graded, it says what became of the grades.
    pub(super) fn decide_at_any_time(
        &self,
        decide: impl FnOnce(&mut Decisions) -> anyhow::Result<()>,
    ) -> anyhow::Result<Option<Change>> {
        if self.results_folder().json().exists() {
            return self.change(|_, decisions| decide(decisions).map(|()| None)).map(Some);
        }
        let _lock = self.lock_decisions()?;
        decide(&mut Decisions::load(&self.config.folder)?).map(|()| None)
    }

    /// Takes in the decisions of another copy of the exam.
    pub fn merge(&self, other: &Path) -> anyhow::Result<Change> {
        let file = if other.is_dir() { other.join("decisions.toml") } else { other.into() };
        ensure!(file.exists(), "{} does not exist", file.display());
        let other = Decisions::read(&file)?;
        self.change(|results, decisions| {
            let signer = self.signer();
            if let Some(why) = decisions.why_foreign(&other, results, &signer.exam) {
                bail!("{} seems to be another exam's: {why}", file.display());
            }
            let added = decisions.merge(other, &signer).context(NOT_SAVED)?;
            Ok(Some(format!("Took in {}.", count(added, "new decision"))))
        })
    }

    /// Keeps other judges from adding decisions until it is dropped. It is apart from the lock on
    /// `results/`, so that saving a decision never waits for pages to be written.
    pub fn lock_decisions(&self) -> anyhow::Result<fs::File> {
        self.lock(&Path::new(".").join(&self.config.folder)).context(NOT_SAVED)
    }

    pub(super) fn record(
        &self,
        new: Vec<Decision>,
        decisions: &mut Decisions,
    ) -> anyhow::Result<()> {
        decisions.record(new, &self.signer()).context(NOT_SAVED)
    }

    fn signer(&self) -> Signer<'_> {
        Signer { marker: &self.marker, exam: exam_stamp(&self.config) }
    }

    /// Lets `decide` add to the decisions and say what it did, then brings `results/` up to date.
    fn change(
        &self,
        decide: impl FnOnce(&Results, &mut Decisions) -> anyhow::Result<Option<String>>,
    ) -> anyhow::Result<Change> {
        let folder = self.results_folder();
        folder.check_graded()?;
        let lock = self.lock_results()?;
        let results = folder.read()?;
        let before = Grades::of(&results);
        let decisions_lock = self.lock_decisions()?;
        let mut decided = self.scored(results)?;
        let disputes = |decided: &Decided| -> Vec<_> {
            let matters = decided.matters().into_iter();
            let matters =
                matters.filter(|matter| matches!(matter.topic, Topic::Conflict | Topic::Stray(_)));
            matters.map(|matter| (matter.key(), matter.headline())).collect()
        };
        let (files, known) = (decided.decisions.chosen_files(), disputes(&decided));
        let summary = decide(&decided.results, &mut decided.decisions)?;
        drop(decisions_lock);

        self.score(&mut decided.results, &decided.decisions);
        folder.write(&decided.results, &decided.decisions, &self.config.languages, &lock).context(
            "the decision is saved in decisions.toml and counts in exports, but the pages in \
             results/ lack it until you grade again",
        )?;
        for (_, headline) in disputes(&decided).iter().filter(|new| !known.contains(new)) {
            self.observer.warn(&format!("{headline}. Settle it with `judge review`"));
        }
        if decided.decisions.chosen_files() != files {
            self.observer.note(
                "saved; the chosen file is graded when `judge review` ends, or at the next grading",
            );
        }
        Ok(Change { summary, before, after: Grades::of(&decided.results) })
    }
}

/// An override, if its points and its reason will do.
pub fn fixed_score(answer: Answer, points: f64, reason: &str) -> anyhow::Result<Decision> {
    let most = answer.result.max_score;
    ensure!((0.0..=most).contains(&points), "the points must be from 0 to {most}");
    ensure!(!reason.trim().is_empty(), "the reason must not be empty");
    Ok(Override::on(answer, Points(points.abs()), reason.into()))
}
