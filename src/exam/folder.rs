//! Opening an exam.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{fs, io};

use anyhow::ensure;
use rustix::fs::FlockOperation;
use rustix::io::Errno;

use super::results_folder::ResultsFolder;
use crate::cluster::slurm::Submitted;
use crate::config::Config;
use crate::grade::Progress;
use crate::model::Fault;
use crate::sandbox;

pub struct Exam {
    pub config: Config,
    /// `None` where there is no `judge.toml`, and the settings are the built-in ones.
    pub file: Option<PathBuf>,
    /// The name that new decisions are signed with.
    pub marker: String,
    pub(super) judging: Judging,
    /// Programs from outside the class, to compare its own with.
    pub(super) against: Vec<PathBuf>,
    pub(super) submitted: Submitted,
    pub(super) mode: Option<sandbox::Mode>,
    pub(super) observer: &'static dyn Observer,
}

/// Whoever is told how the work goes.
pub trait Observer: Sync {
    fn note(&self, message: &str);
    fn warn(&self, message: &str);
    fn progress(&self) -> Box<dyn Progress>;
}

/// How one grading departs from the exam's settings.
#[derive(Default, Clone, Copy)]
pub struct Judging {
    pub seed: Option<u64>,
    pub no_cache: bool,
    pub no_speed_ups: bool,
    pub strict: bool,
    pub fixes: bool,
}

impl Judging {
    /// For commands whose runs are not worth keeping.
    pub fn uncached() -> Self {
        Self { no_cache: true, ..Self::default() }
    }
}

impl Exam {
    /// Reads `file`, or else `./judge.toml`. Without either, the settings are the built-in ones.
    pub fn open(
        file: Option<&Path>,
        mode: Option<sandbox::Mode>,
        observer: &'static dyn Observer,
    ) -> anyhow::Result<Self> {
        let usual = Path::new("judge.toml");
        let file = file.or(usual.symlink_metadata().is_ok().then_some(usual)).map(Path::to_owned);
        let config = file.as_deref().map_or_else(Config::built_in, Config::load)?;
        let (judging, against, submitted) = Default::default();
        Ok(Self {
            config,
            file,
            marker: "instructor".into(),
            judging,
            against,
            submitted,
            mode,
            observer,
        })
    }

    /// The exam as its files are now.
    pub fn reopened(&self) -> anyhow::Result<Self> {
        let exam = Self::open(self.file.as_deref(), self.mode, self.observer)?;
        Ok(Self { marker: self.marker.clone(), ..exam })
    }

    /// Refuses the built-in settings, which have no folder for results and decisions.
    pub fn on_disk(self) -> anyhow::Result<Self> {
        ensure!(
            self.file.is_some(),
            "there is no judge.toml here. Go to the exam's folder, pass --config FILE, or start an exam with `judge init DIR`"
        );
        Ok(self)
    }

    pub fn with(mut self, judging: Judging) -> Self {
        self.config.seed = judging.seed.unwrap_or(self.config.seed);
        self.config.policy.fixes = judging.fixes;
        if judging.strict {
            self.config.policy = self.config.policy.strictly();
        }
        Self { judging, ..self }
    }

    pub fn results_folder(&self) -> ResultsFolder {
        ResultsFolder::of(&self.config.folder)
    }

    /// Keeps other judges from changing the results until it is dropped.
    pub fn lock_results(&self) -> Result<fs::File, Fault> {
        let folder = self.results_folder();
        fs::create_dir_all(folder.path())
            .and_then(|()| self.lock(folder.path()))
            .map_err(folder.failure())
    }

    pub(super) fn lock(&self, folder: &Path) -> io::Result<fs::File> {
        static WARNED: Once = Once::new();
        let lock = fs::File::open(folder)?;
        match rustix::fs::flock(&lock, FlockOperation::LockExclusive) {
            // Network disks refuse in each of these ways. Every file is still replaced whole.
            Err(Errno::NOLCK | Errno::NOSYS | Errno::OPNOTSUPP | Errno::BADF) => {
                WARNED.call_once(|| {
                    self.observer
                        .warn("this disk has no locks, so run one judge at a time on this exam");
                })
            }
            locked => locked?,
        }
        Ok(lock)
    }

    pub(super) fn warn_of(&self, warnings: &[String]) {
        warnings.iter().for_each(|warning| self.observer.warn(warning));
    }
}
