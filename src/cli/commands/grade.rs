use std::path::{Path, PathBuf};

use crate::cli::console::{self, Bar};
use crate::cli::exam::{Exam, Judging, start_sandbox};
use crate::cli::output::check_output;
use crate::cli::results_folder::{ResultsFolder, write_json};
use crate::cli::slurm::run_on_slurm;
use crate::cli::{Exit, Global};
use crate::cluster::Shard;
use crate::grade::decisions::Decisions;
use crate::grade::{Grader, review, score};
use crate::handin;
use crate::model::text::count;
use crate::model::{Fault, Grades, Results, Status};
use crate::report::terminal;

/// Grade a class, and write results/
#[derive(clap::Args, Default)]
#[command(
    after_help = "Examples:\n  judge grade\n  judge grade ~/Downloads/submissions.zip\n  judge grade submissions.zip by-mail/\n  judge grade --slurm"
)]
pub struct Grade {
    /// A folder for each student, or a learning system's download, packed or not [default: submissions/]
    pub hand_ins: Option<PathBuf>,
    /// Further downloads or folders of the same class, such as work that came by mail
    #[arg(value_name = "MORE")]
    pub more_hand_ins: Vec<PathBuf>,
    #[command(flatten)]
    pub judging: Judging,
    /// Also write results.json to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Show every student's cases, however large the class
    #[arg(long, short)]
    pub verbose: bool,
    /// Do only this share of the class, into the cache, for a later `judge grade` to assemble
    #[arg(long, value_name = "I/N", conflicts_with_all = ["no_cache", "slurm", "json"])]
    pub shard: Option<Shard>,
    /// Do the shards as a Slurm job array, then assemble the class
    #[arg(long, conflicts_with = "no_cache")]
    pub slurm: bool,
}

impl Grade {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = Exam::open(global)?.with(&self.judging);
        let config = &exam.config;
        let usual = config.folder.join("submissions");
        let paths = [&[self.hand_ins.clone().unwrap_or(usual)], &self.more_hand_ins[..]].concat();
        check_output(self.json.as_deref(), &exam, &paths)?;
        let problems = exam.problems()?;
        let decisions = Decisions::load(&config.folder)?;
        let ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let mut class = handin::read_class(&paths, &ids)?;
        class.warnings.iter().for_each(console::warn);

        let secrets: Vec<_> = paths.iter().map(PathBuf::as_path).collect();
        let machine = exam.machine(&self.judging, &problems, &secrets)?;
        let sandbox = start_sandbox(&machine)?;
        let exam_problems = exam.exam_problems(&problems, &config.policy, &machine)?;
        if self.slurm {
            run_on_slurm(
                global,
                &self.judging,
                &exam,
                &machine.store,
                &paths,
                class.students.len(),
            )?;
        }
        if let Some(shard) = self.shard {
            class.students = shard.of(class.students);
        }
        let grader = Grader {
            exam_problems: &exam_problems,
            other_problems: &[],
            config,
            decisions: &decisions,
            machine: &machine,
        };
        let mut results = grader.grade(class, &paths, sandbox, &Bar::new());
        machine.store.check()?;

        if self.shard.is_some() {
            console::say(format!(
                "Did {} into the cache.",
                count(results.students.len(), "student")
            ));
        } else {
            self.publish(&mut results, &config.folder)?;
        }
        let mut all = results.students.iter().flat_map(|student| &student.problems);
        match all.find(|result| result.status == Status::JudgeFault && result.score.is_none()) {
            Some(faulty) if self.shard.is_some() => {
                Err(Fault(faulty.message.clone().unwrap_or_default()).into())
            }
            Some(_) => Ok(Exit::Ungraded),
            None => Ok(Exit::Done),
        }
    }

    fn publish(&self, results: &mut Results, exam: &Path) -> anyhow::Result<()> {
        let folder = ResultsFolder::of(exam);
        let lock = folder.lock()?;
        // Read again, as someone may have decided something while the class was running.
        let decisions = Decisions::load(exam)?;
        score(results, &decisions);
        let changes =
            folder.grades().map(|before| terminal::changes(&before, &Grades::of(results)));
        folder.write(results, &lock)?;
        self.json.iter().try_for_each(|path| write_json(path, results))?;

        console::report(&terminal::class(results, self.verbose));
        changes.iter().for_each(|changes| console::report(&format!("\n{changes}")));
        console::say(format!("\nReport: {}", folder.report().display()));
        match review::matters(results, &decisions).len() {
            0 => {}
            open => {
                console::say(format!("`judge review` has {} for you.", count(open, "decision")))
            }
        }
        review::oddities(results, &decisions).iter().for_each(console::warn);
        Ok(())
    }
}
