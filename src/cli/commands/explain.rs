use crate::cli::{Exit, Global, console};
use crate::exam::lookup::{find_problem, find_student};
use crate::report::terminal;

/// Say why a student has the grade they have
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge explain 4402 card-flip")]
pub struct Explain {
    /// The student's id or name
    student: String,
    /// A problem's id [default: all of them]
    problem: Option<String>,
}

impl Explain {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let results = global.exam()?.results_to_explain()?;
        let student = find_student(&results, &self.student)?;
        self.problem.iter().try_for_each(|id| find_problem(&results, id).map(drop))?;
        console::report(&terminal::explain(&results, student, self.problem.as_deref()));
        Ok(Exit::Done)
    }
}
