use std::path::PathBuf;

use anyhow::bail;

use super::gradebook::Gradebook;
use crate::cli::exam::Exam;
use crate::cli::output::check_writable;
use crate::cli::results_folder::{find_student, read_decided, read_json};
use crate::cli::{Exit, Global, console};
use crate::model::{Fault, Results};
use crate::report::{csv, gradescope, junit};
use crate::store::replace_file;

/// Write the results for a spreadsheet, a CI system, Gradescope or a learning system's gradebook
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge export csv -o grades.csv\n  \
    judge export gradebook --into export.csv --column Midterm -o filled.csv\n  \
    judge export gradescope --student 4402 -o results.json")]
pub struct Export {
    format: Format,
    /// Where to write [default: standard output]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Read this file, as `--json` wrote it, not the exam's results
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// gradescope: whose results, when there are several students'
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    #[command(flatten)]
    gradebook: Gradebook,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Junit,
    Gradescope,
    Gradebook,
}

impl Export {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        check_writable(self.output.as_deref())?;
        let results = match &self.results {
            Some(path) => read_json(path)?,
            None => read_decided(&Exam::open(global)?.config.folder)?.0,
        };
        let bytes = match self.format {
            Format::Csv => csv::render(&results).into(),
            Format::Junit => junit::render(&results).into(),
            Format::Gradescope => self.gradescope(&results)?.into(),
            Format::Gradebook => self.gradebook.fill(&results)?,
        };
        match &self.output {
            Some(path) => replace_file(path, &bytes)
                .map_err(Fault::during(format!("cannot write {}", path.display())))?,
            None => console::data(&bytes)?,
        }
        Ok(Exit::Done)
    }

    fn gradescope(&self, results: &Results) -> anyhow::Result<String> {
        let student = match (&self.student, &results.students[..]) {
            (Some(id), _) => find_student(results, id)?,
            (None, [only]) => only,
            (None, _) => bail!("Gradescope takes one student at a time: pass --student ID"),
        };
        Ok(gradescope::render(results, student)?)
    }
}
