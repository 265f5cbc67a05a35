//! What the sandbox is asked, and the facts that it reports. Nothing here knows of verdicts.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{File, Limits, Size, Wait};

/// How programs are contained.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    /// Namespaces and seccomp
    Full,
    /// Landlock and seccomp, for hosts that restrict user namespaces
    Fallback,
    /// Limits only: programs can read and change all that you can
    None,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// One command to run in a fresh folder.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Job {
    pub command: Vec<String>,
    /// What a program in the job's folder is told that it is called, in place of its path.
    pub called: Option<String>,
    /// `NAME=value`, on top of a small fixed environment.
    pub environment: Vec<String>,
    /// The folder's contents.
    pub files: Vec<File>,
    pub stdin: File,
    /// Whether standard input and output are a terminal, at which `stdin` is typed line by line.
    pub at_terminal: bool,
    pub limits: Limits,
    /// It gets no extra time on a crowded machine.
    pub has_exact_limit: bool,
    /// Whether to report the paths that the program tries and cannot have.
    pub observe: bool,
    pub aliases: Vec<Alias>,
    /// It gets a runtime of its own, even where one that has started could serve.
    pub afresh: bool,
}

impl Job {
    pub fn new(command: Vec<String>, files: Vec<File>, limits: Limits) -> Self {
        let stdin = File::new("stdin", "");
        Self {
            command,
            called: None,
            environment: vec![],
            files,
            stdin,
            at_terminal: false,
            limits,
            has_exact_limit: false,
            observe: false,
            aliases: vec![],
            afresh: false,
        }
    }
}

/// Makes a path that cannot exist in the sandbox stand for a file in the job's folder.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Alias {
    /// As [`PathAttempt::path`] spells it.
    pub path: String,
    /// A name with no `/` in it.
    pub file: String,
}

/// A path that a program reached for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathAttempt {
    /// Relative to the job's folder when it is near it, otherwise absolute.
    pub path: String,
    pub intent: Intent,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Intent {
    /// Opened for reading, and absent.
    Read,
    /// Asked about, and absent.
    Inspect,
    /// Opened for writing without being created, and absent: an input or an output.
    Update,
    /// Opened for writing anywhere but directly in the job's folder.
    Write,
    /// Made the working directory, and absent.
    Enter,
}

#[derive(Debug, Default, Clone, Serialize, Deserialize)]
pub struct Outcome {
    pub exit: Exit,
    /// The limit that was passed, if any. It explains `exit`.
    pub stop: Option<Stop>,
    pub usage: Usage,
    /// Only its start, when a limit was passed.
    #[serde(with = "serde_bytes")]
    pub stdout: Vec<u8>,
    /// Its start and its end, when long.
    #[serde(with = "serde_bytes")]
    pub stderr: Vec<u8>,
    /// The files that the program added to its folder or wrote to there, sorted by path.
    pub written: Vec<File>,
    pub attempts: Vec<PathAttempt>,
    /// Each time that it waited for input, if it ran at a terminal.
    pub waits: Vec<Wait>,
}

impl Outcome {
    pub fn succeeded(&self) -> bool {
        self.stop.is_none() && self.exit == Exit::Code(0)
    }

    pub fn timed_out(&self) -> bool {
        matches!(self.stop, Some(Stop::Cpu | Stop::Wall))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Code(i32),
    Signal(i32),
}

impl Default for Exit {
    fn default() -> Self {
        Self::Code(0)
    }
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Code(code) => write!(f, "exited with status {code}"),
            Self::Signal(signal) => match signal_hook::low_level::signal_name(signal) {
                Some(name) => write!(f, "was killed by {name}"),
                None => write!(f, "was killed by signal {signal}"),
            },
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Disk,
    Processes,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Cpu => "CPU time",
            Self::Wall => "wall time",
            Self::Memory => "memory",
            Self::Output => "output",
            Self::Disk => "disk",
            Self::Processes => "process",
        })
    }
}

#[derive(Debug, Default, Clone, Copy, Serialize, Deserialize)]
pub struct Usage {
    pub cpu: Duration,
    pub wall: Duration,
    /// The part of `wall` spent waiting for a processor.
    pub queued: Duration,
    /// Whether pages had to come from disk, as on a cold or swapping machine.
    pub read_disk: bool,
    pub memory: Size,
    /// When the run ended, on the machine's monotonic clock.
    pub ended: Duration,
}
