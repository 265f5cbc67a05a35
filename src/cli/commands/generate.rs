use std::path::PathBuf;

use anyhow::{Context, ensure};
use rayon::prelude::*;

use crate::cli::input::random_seed;
use crate::cli::{Exit, Global, console};
use crate::exam::Judging;
use crate::exam::output::Protected;
use crate::problem::Problem;

/// Print a random valid input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge gen card-flip --seed 7\n  judge gen magic-cards --seed 1 --count 20 --out practice"
)]
pub struct Gen {
    /// A problem's id or folder
    problem: String,
    /// The same seed gives the same input [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The kind of input. A wrong name lists the right ones
    #[arg(long, value_name = "G")]
    group: Option<String>,
    /// How many inputs to write, from seed S up
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: Option<u64>,
    /// Write whole cases here, as data/ holds them, instead of printing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Gen {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?.with(Judging::uncached());
        let loaded = [exam.problem(&self.problem)?];
        let machine = exam.machine(&loaded, &[])?;
        let problem = exam.bind(&loaded[0], &machine);
        let group = self.group.as_deref();
        check_group(&problem, group)?;
        let first = self.seed.map_or_else(|| random_seed().map(u64::from), Ok)?;
        let make = |seed| problem.case_of(&problem.reference.random(group, seed)?);

        let Some(out) = &self.out else {
            console::data(make(first)?.input.main_part().bytes())?;
            return Ok(Exit::Done);
        };
        let seeds = || (0..self.count.unwrap_or(1)).into_par_iter().map(|n| first.wrapping_add(n));
        let stem = |seed: u64| format!("{}-{seed:04}", group.unwrap_or("seed"));
        let paths =
            |seed| ["in", "ans", "yaml"].map(|end| out.join(format!("{}.{end}", stem(seed))));
        let protected = Protected::around(out).of(&exam);
        seeds().flat_map_iter(paths).try_for_each(|path| protected.check_addition(&path))?;
        std::fs::create_dir_all(out).with_context(|| out.display().to_string())?;
        seeds().try_for_each(|seed| {
            for file in make(seed)?.data_files(&stem(seed)) {
                let path = out.join(&file.path);
                std::fs::write(&path, &file.bytes).with_context(|| path.display().to_string())?;
            }
            anyhow::Ok(())
        })?;
        Ok(Exit::Done)
    }
}

pub fn check_group(problem: &Problem, group: Option<&str>) -> anyhow::Result<()> {
    let names: Vec<_> = problem.reference.groups().into_iter().map(|group| group.name).collect();
    ensure!(
        !names.is_empty(),
        "{} has no generator: add one, such as generator.py, to its folder",
        problem.id()
    );
    let unknown = group.filter(|group| names.iter().all(|name| name != group));
    ensure!(
        unknown.is_none(),
        "{} has no group `{}`. Its groups are {}",
        problem.id(),
        unknown.unwrap_or_default(),
        names.join(", ")
    );
    Ok(())
}
