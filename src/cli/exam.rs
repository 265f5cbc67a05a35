//! What most commands start from: the exam's settings, its problems, and a machine to run them in.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::{Global, console, interrupt};
use crate::archive::{read_up_to, strip_extension};
use crate::cluster::slurm::Submitted;
use crate::config::{Config, Policy, ProblemEntry};
use crate::evaluate::PreparedProblem;
use crate::grade::ExamProblem;
use crate::model::Size;
use crate::problem::package::{Package, clean_text};
use crate::problem::{self, Problem};
use crate::program::Machine;
use crate::sandbox;
use crate::store::Store;

const LARGEST_INPUT: Size = Size::mib(256);

pub struct Exam {
    pub config: Config,
    /// `None` where there is no `judge.toml`, and the settings are the built-in ones.
    pub file: Option<PathBuf>,
    pub submitted: Submitted,
    mode: Option<sandbox::Mode>,
}

/// A problem's entry in the exam, and its folder.
pub type Loaded = (ProblemEntry, Package);

/// The options of the commands that judge programs on the exam's cases.
#[derive(Args, Default)]
pub struct Judging {
    /// Make the hidden cases from this seed, not the exam's
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// The seed, from a file: other users of a cluster's node can read a command line
    #[arg(long, hide = true, value_name = "FILE", value_parser = read_seed, conflicts_with = "seed")]
    pub seed_file: Option<u64>,
    /// Neither read nor write the cache
    #[arg(long)]
    pub no_cache: bool,
    /// Use no precompiled headers or other speed-ups, to show that they change nothing
    #[arg(long)]
    pub no_speed_ups: bool,
    /// Judge as a contest would: no allowances, and nothing for a wrong format
    #[arg(long)]
    pub strict: bool,
}

impl Judging {
    /// For commands whose runs are not worth keeping.
    pub fn uncached() -> Self {
        Self { no_cache: true, ..Self::default() }
    }
}

impl Exam {
    pub fn open(global: &Global) -> anyhow::Result<Self> {
        let exam = Self::open_or_default(global)?;
        ensure!(
            exam.file.is_some(),
            "there is no judge.toml here. Go to the exam's folder, pass --config FILE, or start an exam with `judge init DIR`"
        );
        Ok(exam)
    }

    pub fn open_or_default(global: &Global) -> anyhow::Result<Self> {
        let usual = PathBuf::from("judge.toml");
        let file = global.config.clone().or(usual.symlink_metadata().is_ok().then_some(usual));
        let config = file.as_deref().map_or_else(Config::built_in, Config::load)?;
        Ok(Self { config, file, submitted: Submitted::default(), mode: global.sandbox })
    }

    /// The exam as the command line changes it.
    pub fn with(mut self, judging: &Judging) -> Self {
        self.config.seed = judging.seed.or(judging.seed_file).unwrap_or(self.config.seed);
        if judging.strict {
            self.config.policy = self.config.policy.strictly();
        }
        self
    }

    pub fn problems(&self) -> anyhow::Result<Vec<Loaded>> {
        ensure!(!self.config.problems.is_empty(), "the exam lists no problem");
        self.config.problems.iter().map(|entry| self.load(entry.clone())).collect()
    }

    /// The problem with this id, or at this path.
    pub fn problem(&self, name: &str) -> anyhow::Result<Loaded> {
        let listed = &self.config.problems;
        let folder_of =
            |entry: &ProblemEntry| self.config.folder.join(entry.folder()).canonicalize().ok();
        let unlisted = ProblemEntry::unlisted(name.into(), None);
        let is_known = problem::is_built_in(name)
            || self.file.is_some() && !name.contains(['/', '.']) && folder_of(&unlisted).is_some();
        let entry =
            match (listed.iter().find(|entry| entry.id == name), Path::new(name).canonicalize()) {
                (Some(entry), _) => entry.clone(),
                _ if is_known => unlisted,
                (_, Ok(path)) => listed
                    .iter()
                    .find(|entry| folder_of(entry).as_ref() == Some(&path))
                    .cloned()
                    .unwrap_or_else(|| {
                        let name = crate::archive::file_name(&path);
                        ProblemEntry::unlisted(
                            strip_extension(&name).unwrap_or(&name).into(),
                            Some(path),
                        )
                    }),
                _ => {
                    let ids: Vec<_> = listed.iter().map(|entry| &*entry.id).collect();
                    bail!(
                        "`{name}` is neither a problem folder nor one of the problems {}",
                        ids.join(", ")
                    )
                }
            };
        self.load(entry)
    }

    fn load(&self, entry: ProblemEntry) -> anyhow::Result<Loaded> {
        let package = Package::load(&entry, self.file.as_ref().map(|_| &*self.config.folder))?;
        package.note.iter().for_each(console::note);
        package.warnings(&self.config.languages).iter().for_each(console::warn);
        Ok((entry, package))
    }

    /// Programs that run in it cannot see `secrets`, nor anything of the exam or the user.
    pub fn machine(
        &self,
        judging: &Judging,
        problems: &[Loaded],
        secrets: &[&Path],
    ) -> anyhow::Result<Machine<'_>> {
        let config = &self.config;
        let store = if judging.no_cache || self.file.is_none() {
            Store::forgetful()?
        } else if secrets.is_empty() && !is_writable(&config.cache) {
            // Only a class's work must be kept, since its shards have no other result.
            console::note(format!("{} is read-only, so nothing is cached", config.cache.display()));
            Store::forgetful()?
        } else {
            Store::open(&config.cache)?
        };
        interrupt::watch(&store, self.submitted.clone())?;

        let mut hidden: Vec<_> = secrets.iter().map(PathBuf::from).collect();
        hidden.extend(problems.iter().map(|(entry, _)| config.folder.join(entry.folder())));
        hidden
            .extend(self.file.iter().flat_map(|_| [config.folder.join("."), config.cache.clone()]));
        // A tool in `~/bin`, `~/.local/bin` or `~/.cargo/bin` must not bring the rest with it.
        let private = ["", ".local/share", ".local/state", ".cargo"];
        hidden.extend(
            std::env::home_dir().iter().flat_map(|home| private.map(|folder| home.join(folder))),
        );
        let options = sandbox::Options {
            mode: self.mode,
            hidden,
            shared_folder: store.shared_folder(),
            jobs: rayon::current_num_threads(),
        };
        Ok(Machine::new(&config.languages, store, options, !judging.no_speed_ups))
    }

    /// Makes each problem's cases. A flaw in the exam is an error; a fault stays with its exam_problem.
    pub fn exam_problems<'a>(
        &'a self,
        problems: &'a [Loaded],
        policy: &'a Policy,
        machine: &'a Machine<'a>,
    ) -> anyhow::Result<Vec<ExamProblem<'a>>> {
        let exam_problem = |loaded: &'a Loaded| {
            let prepared = match PreparedProblem::new(
                self.bind(loaded, machine),
                self.config.seed,
                self.config.limits,
                policy,
                machine,
            ) {
                Ok(prepared) => Ok(prepared),
                Err(problem::Error::Fault(fault)) => Err(fault),
                Err(flaw) => return Err(flaw.into()),
            };
            Ok(ExamProblem { entry: &loaded.0, prepared })
        };
        problems.iter().map(exam_problem).collect()
    }

    pub fn bind<'a>(&self, (entry, package): &'a Loaded, machine: &'a Machine<'a>) -> Problem<'a> {
        Problem::new(entry, package, &self.config, machine)
    }
}

/// Whether `folder` can be written in, or made.
fn is_writable(folder: &Path) -> bool {
    let folder = Path::new(".").join(folder);
    let nearest = folder.ancestors().find(|own| own.exists());
    nearest.is_some_and(|own| rustix::fs::access(own, rustix::fs::Access::WRITE_OK).is_ok())
}

fn read_seed(path: &str) -> anyhow::Result<u64> {
    Ok(std::fs::read_to_string(path)?.trim().parse()?)
}

/// Starts the sandbox now, so that a machine without one refuses before anyone is judged.
pub fn start_sandbox(machine: &Machine) -> anyhow::Result<String> {
    let sandbox = machine.sandbox()?;
    sandbox.warnings().iter().for_each(console::warn);
    Ok(sandbox.mode().to_string())
}

/// A problem's input, from a file or else from standard input.
pub fn read_input(path: Option<&Path>) -> anyhow::Result<String> {
    let Some(path) = path.filter(|path| *path != "-") else {
        return Ok(clean_text(
            &read_up_to(std::io::stdin(), LARGEST_INPUT).context("standard input")?,
        ));
    };
    read_file(path).map(|bytes| clean_text(&bytes))
}

pub fn read_file(path: &Path) -> anyhow::Result<Vec<u8>> {
    let read = || anyhow::Ok(read_up_to(std::fs::File::open(path)?, LARGEST_INPUT)?);
    read().with_context(|| path.display().to_string())
}

pub fn random_seed() -> anyhow::Result<u32> {
    Ok(getrandom::u32().map_err(crate::model::Fault::during("drawing a seed"))?)
}
