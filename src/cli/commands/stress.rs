use std::path::PathBuf;
use std::time::Duration;

use super::generate::check_group;
use crate::case::Input;
use crate::cli::input::random_seed;
use crate::cli::{Exit, Global, console};
use crate::evaluate::{StressLimits, Stressed};
use crate::exam::{Fixtures, Judging};
use crate::grade::{Found, with_libraries};
use crate::handin;
use crate::model::text::{count, head};
use crate::model::{Counterexample, Fault};
use crate::report::terminal;

/// Try fresh random inputs until one fails, and print it shrunk
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge stress card-flip flip.py\n  judge stress card-flip flip.py --runs 100000 --keep"
)]
pub struct Stress {
    /// A problem's id or folder
    problem: String,
    /// A source file, a folder or an executable
    path: PathBuf,
    /// The seed of the first input [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Try only this kind of input
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Stop after this many seconds
    #[arg(long, value_name = "SECONDS", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    time: u64,
    /// Keep the failing input as a fixture in the problem's data/secret/
    #[arg(long)]
    keep: bool,
}

impl Stress {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let problems = [exam.problem(&self.problem)?];
        let fixtures = self.keep.then(|| exam.fixtures(&problems[0].0)).transpose()?;
        let hand_in = handin::read_one(&self.path)?.read()?.remove(0).hand_in;
        let machine = exam.machine(&problems, &[])?;
        exam.start_sandbox(&machine)?;
        let exam_problems = exam.exam_problems(&problems, &exam.config.policy, &machine)?;
        let prepared = exam_problems[0].prepared.as_ref().map_err(Fault::clone)?;
        check_group(&prepared.problem, self.group.as_deref())?;
        let source = match exam_problems[0].program_in(&hand_in, &exam.config.languages)? {
            Found::Program(source) => with_libraries(source, &hand_in.libraries),
            Found::Nothing { why } => anyhow::bail!("{}: {why}", self.path.display()),
        };

        let first_seed = self.seed.map_or_else(|| random_seed().map(u64::from), Ok)?;
        let budget = StressLimits { runs: self.runs, time: Duration::from_secs(self.time) };
        match prepared.stress(&source, self.group.as_deref(), first_seed, &budget)? {
            Stressed::Survived { runs } => {
                console::say(format!(
                    "No failure in {}, from seed {first_seed}.",
                    count(runs as usize, "input")
                ));
                return Ok(Exit::Done);
            }
            Stressed::DoesNotBuild(log) => {
                console::say(format!("compile-error\n{}", head(&log, 30, 3000)))
            }
            Stressed::Failed { seed, smallest } => self.report(global, seed, smallest, fixtures)?,
        }
        Ok(Exit::FoundFailure)
    }

    fn report(
        &self,
        global: &Global,
        seed: u64,
        smallest: Option<Box<(Input, Counterexample)>>,
        fixtures: Option<Fixtures>,
    ) -> anyhow::Result<()> {
        let mut replay = ["judge", "stress", &self.problem, &self.path.to_string_lossy()]
            .map(String::from)
            .to_vec();
        replay.extend(
            global.config.iter().flat_map(|file| ["--config".into(), file.display().to_string()]),
        );
        replay.extend(self.group.iter().flat_map(|group| ["--group".into(), group.clone()]));
        let replay = format!(
            "{} --seed {seed} --runs 1",
            shlex::try_join(replay.iter().map(String::as_str))?
        );
        let Some((input, smallest)) = smallest.as_deref() else {
            console::say(format!(
                "It fails on an input too long to show, which `judge gen` prints.\nReplay: {replay}"
            ));
            return Ok(());
        };
        console::report(&terminal::counterexample(smallest));
        console::say(format!("\nReplay: {replay}"));
        let Some(fixtures) = fixtures else {
            console::say("Add --keep to make it a fixture.");
            return Ok(());
        };
        let path = fixtures.keep("stress", input)?;
        console::say(format!("Kept as {}", path.display()));
        Ok(())
    }
}
