use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::input::read_input;
use crate::cli::{Exit, Global, console};
use crate::exam::Judging;

/// Print the reference answer to an input
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge gen card-flip --seed 7 | judge solve card-flip")]
pub struct Solve {
    /// A problem's id or folder
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
}

impl Solve {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let loaded = [exam.problem(&self.problem)?];
        ensure!(
            !loaded[0].1.is_interactive,
            "{} is interactive, so it has no answer to print",
            self.problem
        );
        let machine = exam.machine(&loaded, &[])?;
        let problem = exam.bind(&loaded[0], &machine);
        let case = problem.case(&read_input(self.file.as_deref())?, &problem.package.settings)?;
        console::data(case.answer.as_bytes())?;
        Ok(Exit::Done)
    }
}
