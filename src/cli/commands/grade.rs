use std::cell::Cell;
use std::path::{Path, PathBuf};

use crate::cli::options::JudgingOptions;
use crate::cli::{Exit, Global, console};
use crate::cluster::Shard;
use crate::exam::results_folder::write_json;
use crate::exam::{Published, Workers, in_question};
use crate::model::text::count;
use crate::model::{Fault, Grades, ProblemResult, Results, Status};
use crate::report::terminal;

/// Grade a class, and write results/
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge grade\n  judge grade ~/Downloads/submissions.zip\n  judge grade submissions.zip by-mail/\n  judge grade --slurm"
)]
pub struct Grade {
    /// A folder for each student, or a learning system's download, packed or not [default: submissions/]
    hand_ins: Option<PathBuf>,
    /// Further downloads or folders of the same class, such as work that came by mail
    #[arg(value_name = "MORE")]
    more_hand_ins: Vec<PathBuf>,
    #[command(flatten)]
    judging: JudgingOptions,
    /// Also look for similar programs among these: an earlier year's download, a folder or one file
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,
    /// Also write results.json to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Show every student's cases, however large the class
    #[arg(long, short)]
    verbose: bool,
    /// Do only this share of the class, into the cache, for a later `judge grade` to assemble
    #[arg(long, value_name = "I/N", conflicts_with_all = ["no_cache", "slurm", "json"])]
    shard: Option<Shard>,
    /// Do the shards as a Slurm job array, then assemble the class
    #[arg(long, conflicts_with = "no_cache")]
    slurm: bool,
}

impl Grade {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?.with(self.judging.judging());
        let exam = exam.against(self.against);
        let first = self.hand_ins.unwrap_or_else(|| exam.usual_hand_ins());
        let paths = [vec![first], self.more_hand_ins].concat();
        self.json.iter().try_for_each(|path| exam.check_results_copy(path, &paths))?;

        if let Some(shard) = self.shard {
            let results = exam.grade(&paths, Workers::Shard(shard))?;
            let students = count(results.students.len(), "student");
            console::say(format!("Did {students} into the cache."));
            return match first_fault(&results) {
                Some(faulty) => {
                    Err(Fault::Machine(faulty.message.clone().unwrap_or_default()).into())
                }
                None => Ok(Exit::Done),
            };
        }
        let workers = if self.slurm { Workers::Slurm } else { Workers::ThisMachine };
        let (report, has_summarized) = (exam.results_folder().report(), Cell::new(false));
        let announce = |published: &Published| {
            summarize(published, &report, false);
            has_summarized.set(true);
            console::say(
                "\nThe grades are in. Now finding the wrong programs' failing inputs and lines.",
            );
        };
        let announce = (!self.verbose && !self.slurm).then_some(&announce as _);
        let published = exam.publish(exam.grade_in_steps(&paths, workers, announce)?)?;
        self.json.iter().try_for_each(|path| write_json(path, &published.decided.results))?;
        let results = &published.decided.results;
        let is_known = |earlier: &Grades| earlier.has_scores_of(&Grades::of(results));
        if has_summarized.get() && published.earlier.as_ref().is_some_and(is_known) {
            console::say("They are in the report.");
            return Ok(first_fault(results).map_or(Exit::Done, |_| Exit::Ungraded));
        }
        Ok(summarize(&published, &report, self.verbose))
    }
}

/// Prints how a grading came out.
pub fn summarize(published: &Published, report: &Path, verbose: bool) -> Exit {
    let (results, matters) = (&published.decided.results, published.decided.matters());
    console::report(&terminal::class(results, verbose));
    if let Some(earlier) = &published.earlier {
        console::report(&format!("\n{}", terminal::changes(earlier, &Grades::of(results))));
    }
    console::say(format!("\nReport: {}", report.display()));
    match matters.len() {
        0 => {}
        open => console::say(format!("`judge review` has {} for you.", count(open, "decision"))),
    }
    // The class's table has shown the doubts.
    let others: Vec<_> = matters.into_iter().filter(|matter| !matter.entries.is_empty()).collect();
    in_question(&others, None, "judge review").iter().for_each(console::warn);
    first_fault(results).map_or(Exit::Done, |_| Exit::Ungraded)
}

fn first_fault(results: &Results) -> Option<&ProblemResult> {
    let mut all = results.students.iter().flat_map(|student| &student.problems);
    all.find(|result| result.counted().status == Status::JudgeFault && result.score.is_none())
}
