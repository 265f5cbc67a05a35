use std::path::PathBuf;

use anyhow::{Context, ensure};

use crate::case::{Case, Content};
use crate::cli::input::read_input;
use crate::cli::{Exit, Global, console};
use crate::exam::Judging;

/// Print the reference answer to an input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge gen card-flip --seed 7 | judge solve card-flip\n  judge solve count --case no-such-file"
)]
pub struct Solve {
    /// A problem's id or folder
    problem: String,
    /// The input [default: standard input]
    file: Option<PathBuf>,
    /// Solve this case of the problem, with its arguments and files
    #[arg(long, value_name = "NAME", conflicts_with_all = ["file", "args"])]
    case: Option<String>,
    /// The program's arguments
    #[arg(last = true)]
    args: Vec<String>,
}

impl Solve {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let loaded = [exam.problem(&self.problem)?];
        let machine = exam.machine(&loaded, &[])?;
        let problem = exam.bind(&loaded[0], &machine);
        ensure!(problem.question.has_answers(), "{} has no answers to print", self.problem);
        let expected = match &self.case {
            Some(name) => {
                let mut cases = problem.suite(exam.config.seed)?.cases.into_iter();
                let case = cases.find(|case| *case.name == **name);
                case.with_context(|| format!("{} has no case `{name}`", self.problem))?.expected
            }
            None => {
                let Case { mut input, settings, .. } =
                    problem.generated(&read_input(self.file.as_deref())?)?;
                if !self.args.is_empty() {
                    input.args = self.args;
                }
                problem.case(input, &settings)?.expected
            }
        };
        match expected.answer() {
            Some(Content::Bytes(bytes)) => console::data(&bytes)?,
            _ => console::data(expected.to_string().as_bytes())?,
        }
        Ok(Exit::Done)
    }
}
