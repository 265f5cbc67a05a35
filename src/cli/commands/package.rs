use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::{Exit, Global, console, scaffold};
use crate::exam::Judging;
use crate::exam::output::Protected;

/// Write a card problem, with its generated cases, as a package for Kattis, DOMjudge or BAPCtools
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge package card-flip packages    Writes packages/cardflip")]
pub struct Package {
    /// A card problem's id
    problem: String,
    /// The folder to write the package's folder in
    dir: PathBuf,
    /// Make the hidden cases from this seed, not the exam's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Package {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let loaded = [exam.problem(&self.problem)?];
        ensure!(
            loaded[0].1.is_built_in(),
            "{} is not a card problem, so it is a package already",
            self.problem
        );
        let machine = exam.machine(&loaded, &[])?;
        let problem = exam.bind(&loaded[0], &machine);
        let suite = problem.suite(self.seed.unwrap_or(exam.config.seed))?;
        let folder = self.dir.join(problem.package_name());
        Protected::default().of(&exam).check_addition(&folder)?;
        scaffold::write(&folder, &problem.to_package(&suite, exam.config.limits))?;
        console::say(format!("Wrote {} with {} cases.", folder.display(), suite.cases.len()));
        Ok(Exit::Done)
    }
}
