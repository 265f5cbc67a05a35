use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::input::read_input;
use crate::cli::{Exit, Global, console};
use crate::exam::Judging;

/// Say whether inputs obey the statement, and where they don't
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge validate card-flip problems/card-flip/data/secret/*.in")]
pub struct Validate {
    /// A problem's id or folder
    problem: String,
    /// The inputs; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Validate {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let loaded = [exam.problem(&self.problem)?];
        let machine = exam.machine(&loaded, &[])?;
        let problem = exam.bind(&loaded[0], &machine);
        ensure!(
            problem.reference.can_validate(),
            "{} has no program in input_validators/ that can run here",
            problem.id()
        );

        let mut exit = Exit::Done;
        for file in &self.files {
            let case = problem.generated(&read_input(Some(file))?)?;
            match problem.reference.validate(&case.input, &case.settings)? {
                Ok(()) => console::say(format!("{}: valid", file.display())),
                Err(why) => {
                    console::say(format!("{}: {why}", file.display()));
                    exit = Exit::FoundFailure;
                }
            }
        }
        Ok(exit)
    }
}
