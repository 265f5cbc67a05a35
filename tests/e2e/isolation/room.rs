//! An exam that is graded by a chosen user, in a chosen mode of the sandbox.

use std::fs;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Exam, JUDGE, Run, result};

const ORDINARY_USER: u32 = 54321;

#[derive(Debug, Clone, Copy)]
pub struct Way {
    pub mode: &'static str,
    /// `None` for whoever runs the tests.
    pub user: Option<u32>,
}

impl Way {
    pub const FULL: Self = Self { mode: "full", user: None };
    const FALLBACK: Self = Self { mode: "fallback", user: None };
    /// The control, which shows that a probe can fail.
    pub const UNPROTECTED: Self = Self { mode: "none", user: None };
    pub const MODES: [Self; 2] = [Self::FULL, Self::FALLBACK];

    /// Both modes, and for root both again as an ordinary user.
    pub fn all() -> impl Iterator<Item = Self> {
        let ordinary = Self::MODES.map(|way| Self { user: Some(ORDINARY_USER), ..way });
        Self::MODES.into_iter().chain(ordinary.into_iter().filter(|_| is_root()))
    }
}

pub fn is_root() -> bool {
    rustix::process::geteuid().is_root()
}

/// The problem `next`, with a private home and a temporary folder of its own.
pub struct Room {
    pub exam: Exam,
    /// Holds `home`, `tmp` and a copy of the judge.
    pub machine: Exam,
    way: Way,
}

impl Room {
    pub fn new(way: Way, settings: &str) -> Self {
        println!("{way:?}");
        let machine = Exam::empty();
        machine.write("home/diary", "41\n");
        fs::create_dir(machine.path("tmp")).unwrap();
        // Copied by another process: a file that any of our forks holds open cannot be run.
        let copy = if way.user.is_some() { &["--"][..] } else { &["-s", "--"] };
        Run::of(Command::new("cp").args(copy).arg(JUDGE).arg(machine.path("judge"))).exits(0);
        Self { exam: Exam::next(settings), machine, way }
    }

    pub fn hand_in(&self, student: &str, extension: &str, source: impl AsRef<[u8]>) -> &Self {
        self.exam.write(&format!("submissions/{student}/next.{extension}"), source);
        self
    }

    /// A command of this way's user, who is given all of the room's files.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.exam.path(""))
            .env("HOME", self.machine.path("home"))
            .env("TMPDIR", self.machine.path("tmp"))
            .env("PATH", format!("{}:/usr/bin:/bin", self.machine.path("home/kit/bin").display()))
            .env("EXAM_SECRET", "41")
            .stdin(Stdio::null());
        if let Some(user) = self.way.user {
            for entry in [&self.exam, &self.machine].iter().flat_map(|at| WalkDir::new(at.path("")))
            {
                lchown(entry.unwrap().path(), Some(user), Some(user)).unwrap();
            }
            command.uid(user).gid(user);
        }
        command
    }

    pub fn judge(&self, arguments: &str) -> Command {
        let mut command = self.command(self.machine.path("judge"));
        command.args(arguments.split_whitespace()).args(["--sandbox", self.way.mode]);
        command
    }

    #[track_caller]
    pub fn grade(&self, arguments: &str) -> Value {
        self.grade_warm(&format!("--no-speed-ups {arguments}"))
    }

    #[track_caller]
    pub fn grade_warm(&self, arguments: &str) -> Value {
        Run::of(&mut self.judge(&format!("grade {arguments}"))).exits(0);
        let results = self.exam.results();
        assert_eq!(results["exam"]["sandbox"], self.way.mode);
        results
    }

    /// The result of one hand-in, whose cases follow one another in the same helper.
    #[track_caller]
    pub fn result_of(&self, extension: &str, source: impl AsRef<[u8]>) -> Value {
        result(&self.hand_in("ada", extension, source).grade("--jobs 1"), "ada", "next").clone()
    }

    /// A word for this room's programs to put in their name or arguments.
    pub fn badge(&self) -> String {
        let folder = self.exam.path("");
        folder.file_name().unwrap().to_str().unwrap().replace('.', "@")
    }

    /// The processes, dead or alive, that wear the badge.
    pub fn processes(&self) -> Vec<PathBuf> {
        let badge = self.badge();
        let wears_badge = |process: &PathBuf| {
            let facts = ["comm", "cmdline"].map(|file| fs::read_to_string(process.join(file)));
            facts.iter().flatten().any(|text| text.contains(&badge))
        };
        let all = fs::read_dir("/proc").unwrap().flatten().map(|entry| entry.path());
        all.filter(wears_badge).collect()
    }

    pub fn temporary_files(&self) -> Vec<PathBuf> {
        fs::read_dir(self.machine.path("tmp")).unwrap().map(|entry| entry.unwrap().path()).collect()
    }
}

/// A process that ends with the test, however that goes.
pub struct Owned(pub Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for at least half a minute before it gives up.
#[track_caller]
pub fn eventually(what: &str, holds: impl Fn() -> bool) {
    let pause = |_: &u32| std::thread::sleep(Duration::from_millis(20));
    assert!((0..1500).inspect(pause).any(|_| holds()), "gave up waiting until {what}");
}

/// A C program that reads `n`, does `work`, and solves `next`.
pub fn c_that(work: &str) -> String {
    let headers = [
        "fcntl",
        "stdio",
        "stdlib",
        "string",
        "sys/prctl",
        "sys/stat",
        "sys/wait",
        "time",
        "unistd",
    ];
    let includes = headers.map(|header| format!("#include <{header}.h>\n")).concat();
    format!(
        r#"{includes}
        static void burn(double seconds) {{
            while (clock() < seconds * CLOCKS_PER_SEC) for (volatile int i = 0; i < 99999; i++);
        }}
        int main(void) {{ int n; scanf("%d", &n); {work} printf("%d\n", n + 1); }}"#
    )
}

/// Asserts that all three cases have this verdict.
#[track_caller]
pub fn assert_all(result: &Value, verdict: &str) {
    assert_eq!(
        crate::support::verdicts(result),
        [verdict; 3],
        "{} {}",
        result["message"],
        result["cases"]
    );
}
