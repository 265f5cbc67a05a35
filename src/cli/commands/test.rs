use std::path::PathBuf;

use crate::cli::options::JudgingOptions;
use crate::cli::{Exit, Global, console};
use crate::exam::results_folder::write_json;
use crate::exam::{Tested, Trial};
use crate::model::Status;
use crate::report::terminal;

/// Grade one program, and print pass or fail for every case
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge test card-flip Flip.java\n  judge test problems/largest solution.py"
)]
pub struct Test {
    /// A problem's id or folder
    problem: String,
    /// A source file, a folder, an archive or an executable
    path: PathBuf,
    /// With --student: further downloads or folders of the class
    #[arg(requires = "student", value_name = "MORE")]
    more_paths: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgingOptions,
    /// Write the results to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Take PATH as a whole class, and test this student's program
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Run only this case, after the samples, and print its input
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
}

impl Test {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(self.judging.judging());
        let paths = [std::slice::from_ref(&self.path), &self.more_paths].concat();
        self.json.iter().try_for_each(|path| exam.check_test_output(path, &paths))?;
        let (student, case) = (self.student.as_deref(), self.case.as_deref());
        let Tested { results, input } =
            exam.test(&Trial { problem: &self.problem, paths: &paths, student, case })?;

        if let Some((name, input)) = case.zip(input) {
            console::say(format!("Input of {name}:\n{input}"));
        }
        self.json.iter().try_for_each(|path| write_json(path, &results))?;
        let is_kit = exam.config.problems.iter().any(|entry| entry.is_in_kit);
        console::report(&if is_kit { terminal::practice } else { terminal::program }(&results));
        let result = &results.students[0].problems[0];
        let breaks_rule = result.doubts.iter().any(|doubt| doubt.cause.is_broken_rule());
        Ok(match result.status {
            Status::Accepted if breaks_rule => Exit::FoundFailure,
            Status::Accepted => Exit::Done,
            Status::Failed | Status::CompileError => Exit::FoundFailure,
            Status::Missing | Status::Unresolved => Exit::BadInput,
            Status::JudgeFault => Exit::Ungraded,
        })
    }
}
