mod feedback;
mod gradebook;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use feedback::Feedback;
use gradebook::Gradebook;

use crate::cli::{Exit, Global, console};
use crate::decide::{Decisions, Matter};
use crate::exam::in_question;
use crate::exam::lookup::find_student;
use crate::exam::output::Protected;
use crate::exam::results_folder::read_json;
use crate::model::text::{points, some_of};
use crate::model::{Fault, Results, Student};
use crate::report::{cases, csv, feedback_zip, gradescope, junit};
use crate::store::replace_file;

/// Write the results for a spreadsheet, a CI system, Gradescope, a gradebook or the students
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge export csv -o grades.csv\n  \
    judge export cases -o verdicts.csv\n  \
    judge export gradebook --into export.csv --column Midterm -o filled.csv\n  \
    judge export feedback -o feedback.zip\n  \
    judge export gradescope --student 4402 -o results.json")]
pub struct Export {
    format: Format,
    /// Where to write [default: standard output]
    #[arg(long, short, value_name = "FILE", required_if_eq("format", "feedback"))]
    output: Option<PathBuf>,
    /// Read this file, as `--json` wrote it, not the exam's results
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// gradescope: whose results, when there are several students'
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// gradebook, feedback: export although the results are out of date, or a doubt or conflict is open
    #[arg(long)]
    as_it_stands: bool,
    /// Write grades that are above their maximum, as for extra credit
    #[arg(long)]
    allow_above_maximum: bool,
    #[command(flatten)]
    gradebook: Gradebook,
    #[command(flatten)]
    feedback: Feedback,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Csv,
    Cases,
    Junit,
    Gradescope,
    Gradebook,
    Feedback,
}

impl Export {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        self.check_output(global)?;
        let (results, objections) = self.read(global)?;
        let students = match self.format {
            Format::Gradescope => std::slice::from_ref(self.only_student(&results)?),
            _ => &results.students,
        };
        if !self.allow_above_maximum {
            check_maximum(students)?;
        }
        let is_final = matches!(self.format, Format::Gradebook | Format::Feedback);
        ensure!(
            objections.is_empty() || !is_final || self.as_it_stands,
            "a grade may be wrong, so nothing was written.\n  {}\nTo export all the same, pass --as-it-stands",
            objections.join("\n  ")
        );
        objections.iter().for_each(console::warn);
        let bytes = match self.format {
            Format::Csv => csv::render(&results).into(),
            Format::Cases => cases::render(&results).into(),
            Format::Junit => junit::render(&results).into(),
            Format::Gradescope => gradescope::render(&results, &students[0])?.into(),
            Format::Gradebook => {
                self.gradebook.fill(&results, self.allow_above_maximum, self.as_it_stands)?
            }
            Format::Feedback => self.feedback.pack(&results, global)?,
        };
        match &self.output {
            Some(path) => replace_file(path, &bytes)
                .map_err(Fault::during(format!("cannot write {}", path.display())))?,
            None => console::data(&bytes)?,
        }
        Ok(Exit::Done)
    }

    /// The results, and why a grade in them may be wrong.
    fn read(&self, global: &Global) -> anyhow::Result<(Results, Vec<String>)> {
        let problem = self.gradebook.problem.as_deref();
        if let Some(path) = &self.results {
            let (results, decisions) = (read_json(path)?, Decisions::default());
            let objections =
                in_question(&Matter::all(&results, &decisions), problem, "judge review");
            return Ok((results, objections));
        }
        let exam = global.exam()?;
        let decided = exam.decided()?;
        let objections = exam.objections(&decided, problem);
        Ok((decided.results, objections))
    }

    fn check_output(&self, global: &Global) -> anyhow::Result<()> {
        let Some(path) = &self.output else { return Ok(()) };
        let protected = Protected::around(path).and(self.results.as_slice());
        // With `--results`, the export needs no exam.
        let protected = match global.exam() {
            Ok(exam) => protected.of(&exam),
            Err(_) => protected,
        };
        let is_former = || File::open(path).is_ok_and(feedback_zip::is_former_export);
        match self.format {
            Format::Feedback if path.is_file() && is_former() => protected.check_scratch(path),
            _ => protected.check_file(path),
        }
    }

    fn only_student<'r>(&self, results: &'r Results) -> anyhow::Result<&'r Student> {
        match (&self.student, &results.students[..]) {
            (Some(id), _) => find_student(results, id),
            (None, [only]) => Ok(only),
            (None, _) => bail!("Gradescope takes one student at a time: pass --student ID"),
        }
    }
}

/// An override keeps its points when the problem's are lowered. A bonus is meant to be above.
fn check_maximum(students: &[Student]) -> anyhow::Result<()> {
    let mut above = Vec::new();
    for student in students {
        for result in &student.problems {
            let most = result.max_score + result.adjusted_by.max(0.0);
            // Scores are rounded to hundredths, and a problem's points are not.
            if let Some(score) = result.score.filter(|score| score - most > 0.0051) {
                let (score, most) = (points(score), points(result.max_score));
                above.push(format!("{} has {score} of {most} for {}", student.id, result.problem));
            }
        }
    }
    ensure!(
        above.is_empty(),
        "{}. Set it again with `judge override`, or pass --allow-above-maximum",
        some_of(&above).unwrap_or_default()
    );
    Ok(())
}
