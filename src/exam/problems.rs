//! An exam's problems, and the machine that programs run in.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};

use super::folder::Exam;
use super::interrupt;
use crate::archive::strip_extension;
use crate::config::{Policy, ProblemEntry};
use crate::evaluate::PreparedProblem;
use crate::grade::ExamProblem;
use crate::package::{Error, Package};
use crate::problem::{self, Problem};
use crate::program::Machine;
use crate::sandbox;
use crate::store::Store;

/// A problem's entry in the exam, and its folder.
pub type Loaded = (ProblemEntry, Package);

impl Exam {
    pub fn problems(&self) -> anyhow::Result<Vec<Loaded>> {
        ensure!(
            !self.config.problems.is_empty(),
            "the exam lists no problem. Add one with `judge new problems/NAME`"
        );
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
        package.note.iter().for_each(|note| self.observer.note(note));
        self.warn_of(&package.warnings(&self.config.languages));
        Ok((entry, package))
    }

    /// Programs that run in it cannot see `secrets`, nor anything of the exam or the user.
    pub fn machine(&self, problems: &[Loaded], secrets: &[&Path]) -> anyhow::Result<Machine<'_>> {
        let (config, judging) = (&self.config, self.judging);
        let store = if judging.no_cache || self.file.is_none() {
            Store::forgetful()?
        } else if secrets.is_empty() && !is_writable(&config.cache) {
            // Only a class's work must be kept, since its shards have no other result.
            let cache = config.cache.display();
            self.observer.note(&format!("{cache} is read-only, so nothing is cached"));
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

    /// Starts the sandbox now, so that a machine without one refuses before anyone is judged.
    pub fn start_sandbox(&self, machine: &Machine) -> anyhow::Result<String> {
        let sandbox = machine.sandbox()?;
        sandbox.warnings().iter().for_each(|warning| self.observer.warn(warning));
        Ok(sandbox.mode().to_string())
    }

    /// Makes each problem's cases. A flaw in the exam is an error; a fault stays with its problem.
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
                Err(Error::Fault(fault)) => Err(fault),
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
