use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::console::{self, Bar};
use crate::cli::exam::{Exam, Judging, start_sandbox};
use crate::cli::output::check_output;
use crate::cli::results_folder::write_json;
use crate::cli::{Exit, Global};
use crate::grade::decisions::Decisions;
use crate::grade::{Grader, score};
use crate::handin::{self, Class};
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
    judging: Judging,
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
        let exam = Exam::open_or_default(global)?.with(&self.judging);
        let config = &exam.config;
        let paths = [std::slice::from_ref(&self.path), &self.more_paths].concat();
        check_output(self.json.as_deref(), &exam, &paths)?;
        let problems = [exam.problem(&self.problem)?];
        let mut ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let class = self.read(&paths, &ids)?;
        // A lone file is meant whatever its name.
        let is_lone =
            self.student.is_none() && class.students[0].read()?[0].hand_in.files.len() == 1;
        ids.retain(|&id| id != problems[0].0.id && !is_lone);

        let machine = exam.machine(&self.judging, &problems, &[])?;
        let sandbox = start_sandbox(&machine)?;
        let mut exam_problems = exam.exam_problems(&problems, &config.policy, &machine)?;
        if let (Some(name), Ok(prepared)) = (&self.case, &mut exam_problems[0].prepared) {
            let cases = &prepared.suite.cases;
            let case = cases.iter().find(|case| *case.name == **name);
            ensure!(case.is_some(), "{} has no case `{name}`", self.problem);
            case.iter().for_each(|case| console::say(format!("Input of {name}:\n{}", case.input)));
            prepared.narrow_to(name);
        }
        let decisions = if self.student.is_some() {
            Decisions::load(&config.folder)?
        } else {
            Decisions::default()
        };
        let grader = Grader {
            exam_problems: &exam_problems,
            other_problems: &ids,
            config,
            decisions: &decisions,
            machine: &machine,
        };
        let mut results = grader.grade(class, &paths, sandbox, &Bar::new());
        machine.store.check()?;
        // One case is no ground for a score.
        if self.case.is_none() {
            score(&mut results, &Decisions::default());
        }

        self.json.iter().try_for_each(|path| write_json(path, &results))?;
        console::report(&terminal::program(&results));
        Ok(match results.students[0].problems[0].status {
            Status::Accepted => Exit::Done,
            Status::Failed | Status::CompileError => Exit::FoundFailure,
            Status::Missing | Status::Unresolved => Exit::BadInput,
            Status::JudgeFault => Exit::Ungraded,
        })
    }

    fn read(&self, paths: &[PathBuf], problems: &[&str]) -> anyhow::Result<Class> {
        let Some(id) = &self.student else {
            return Ok(Class { students: vec![handin::read_one(&self.path)?], ..Class::default() });
        };
        let mut class = handin::read_class(paths, problems)?;
        class.students.retain(|student| student.id == *id);
        ensure!(
            !class.students.is_empty(),
            "{} has no student with the id `{id}`",
            self.path.display()
        );
        Ok(class)
    }
}
