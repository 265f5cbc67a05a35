//! Reading the results as the decisions have them, and recording new decisions.

use anyhow::{Context, ensure};

use super::folder::Exam;
use super::lookup::{find_problem, find_student};
use super::stale;
use crate::config::Points;
use crate::grade::decisions::{Decisions, Entries, Override};
use crate::grade::{review, score};
use crate::model::{Grades, Results};

/// An exam's results, scored under its decisions.
pub struct Decided {
    pub results: Results,
    pub decisions: Decisions,
}

/// The grades before and after something was done.
pub struct Change {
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
    pub fn decide(&self, entries: Entries) -> anyhow::Result<Change> {
        let folder = self.results_folder();
        let lock = folder.lock()?;
        let (mut results, mut decisions) = (folder.read()?, Decisions::load(&self.config.folder)?);
        decisions.record(entries).context("the decision was not saved")?;
        let before = Grades::of(&results);
        score(&mut results, &decisions);
        folder.write(&results, &lock).context(
            "the decision is saved in decisions.toml and counts in exports, but the pages in \
             results/ lack it until you grade again",
        )?;
        Ok(Change { before, after: Grades::of(&results) })
    }

    pub fn set_score(
        &self,
        student: &str,
        problem: &str,
        points: f64,
        reason: &str,
    ) -> anyhow::Result<Change> {
        let results = self.results_folder().read()?;
        let student = find_student(&results, student)?;
        let result = &student.problems[find_problem(&results, problem)?];
        let most = result.max_score;
        ensure!((0.0..=most).contains(&points), "the points must be from 0 to {most}");
        ensure!(!reason.trim().is_empty(), "the reason must not be empty");
        let entry = Override {
            student: student.id.clone(),
            problem: problem.into(),
            points: Points(points.abs()),
            reason: reason.into(),
            fingerprint: Some(result.fingerprint.clone()),
        };
        self.decide(Entries { overrides: vec![entry], ..Entries::default() })
    }
}
