use std::path::Path;

use anyhow::{Context, ensure};

use crate::cli::exam::Exam;
use crate::cli::results_folder::{ResultsFolder, find_problem, find_student};
use crate::cli::{Exit, Global, console};
use crate::config::Points;
use crate::grade::decisions::{self, Decisions, Entries};
use crate::grade::score;
use crate::model::Grades;
use crate::report::terminal;

/// Set one score by hand, for good
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge override 4407 card-flip 85 --reason 'Graded from the copy sent by mail'"
)]
pub struct Override {
    /// The student's id or name
    student: String,
    /// A problem's id
    problem: String,
    #[arg(allow_negative_numbers = true)]
    points: f64,
    /// Why. The student sees this
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Override {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = Exam::open(global)?.config.folder;
        let results = ResultsFolder::of(&exam).read()?;
        let student = find_student(&results, &self.student)?;
        let result = &student.problems[find_problem(&results, &self.problem)?];
        ensure!(
            (0.0..=result.max_score).contains(&self.points),
            "the points must be from 0 to {}",
            result.max_score
        );
        ensure!(!self.reason.trim().is_empty(), "the reason must not be empty");
        let entry = decisions::Override {
            student: student.id.clone(),
            problem: self.problem,
            points: Points(self.points.abs()),
            reason: self.reason,
            fingerprint: Some(result.fingerprint.clone()),
        };
        console::report(&decide(&exam, Entries { overrides: vec![entry], ..Entries::default() })?);
        Ok(Exit::Done)
    }
}

/// Records decisions and brings the results up to date. Returns whose grades changed.
pub fn decide(exam: &Path, entries: Entries) -> anyhow::Result<String> {
    let folder = ResultsFolder::of(exam);
    let lock = folder.lock()?;
    let (mut results, mut decisions) = (folder.read()?, Decisions::load(exam)?);
    decisions.record(entries).context("the decision was not saved")?;
    let before = Grades::of(&results);
    score(&mut results, &decisions);
    folder.write(&results, &lock).context(
        "the decision is saved in decisions.toml and counts in exports, but the pages in results/ \
         lack it until you grade again",
    )?;
    Ok(terminal::changes(&before, &Grades::of(&results)))
}
