//! A scratch exam, and short ways to ask what the judge made of it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// Whether all of `tools` are installed. If not, the test says that it skipped; in CI it fails.
pub fn have(tools: &[&str]) -> bool {
    let is_installed = |tool: &&&str| {
        let path = std::env::var_os("PATH").unwrap_or_default();
        std::env::split_paths(&path).any(|folder| folder.join(tool).exists())
    };
    tools
        .iter()
        .find(|tool| !is_installed(tool))
        .is_none_or(|tool| skip(&format!("{tool} is not installed")))
}

/// Reports a skipped test past the harness's capture, and returns false.
pub fn skip(reason: &str) -> bool {
    assert!(std::env::var_os("CI").is_none(), "no test may skip in CI: {reason}");
    let thread = std::thread::current();
    let _ = writeln!(std::io::stderr(), "SKIPPED {}: {reason}", thread.name().unwrap_or("a test"));
    false
}

/// The text of one of the repository's files.
pub fn shipped(path: &str) -> String {
    fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap()
}

pub struct Exam(TempDir);

pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Exam {
    /// A folder with nothing in it.
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// An exam of these problems. `settings` is any more of `judge.toml`.
    pub fn of(problems: &[&str], settings: &str) -> Self {
        let exam = Self::empty();
        exam.configure(problems, settings);
        exam
    }

    /// One small problem, `next`: print the number after the one read. Its sample is 41.
    pub fn next(settings: &str) -> Self {
        let exam = Self::of(&["next"], settings);
        for (name, number) in [("sample/1", 41), ("secret/1", 1), ("secret/2", 99)] {
            exam.write(&format!("problems/next/data/{name}.in"), format!("{number}\n"));
            exam.write(&format!("problems/next/data/{name}.ans"), format!("{}\n", number + 1));
        }
        exam
    }

    pub fn configure(&self, problems: &[&str], settings: &str) {
        let problems: String =
            problems.iter().map(|id| format!("[[problems]]\nid = \"{id}\"\n")).collect();
        self.write("judge.toml", format!("format = 1\nseed = 7\n{settings}\n{problems}"));
    }

    /// Makes every judge wait before its first shell script, until the file `gate` is removed. A test
    /// can so catch a grading half done without racing it. The wait ends by itself after 3 minutes.
    pub fn hold_scripts(&self) -> &Self {
        let gate = self.path("gate");
        let wait = format!(
            "for n in $(seq 3600); do [ -e {} ] || break; sleep 0.05; done; echo /bin/sh",
            gate.display()
        );
        let settings = format!(
            "{}\n[languages.executable]\nlocate = \"sh -c '{wait}'\"\n",
            self.read("judge.toml")
        );
        self.write("gate", "").write("judge.toml", settings)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `judge` with these arguments, split as a shell would, in the exam's folder.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(JUDGE);
        command
            .args(shlex::split(arguments).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        if let Some(mode) = std::env::var_os("SANDBOX_UNDER_TEST") {
            command.arg("--sandbox").arg(mode);
        }
        command
    }

    pub fn judge(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs `judge grade`, which must succeed, and returns `results.json`.
    #[track_caller]
    pub fn grade(&self, arguments: &str) -> Value {
        self.judge(&format!("grade {arguments}")).exits(0);
        self.results()
    }

    pub fn results(&self) -> Value {
        serde_json::from_str(&self.read("results/results.json")).unwrap()
    }

    /// Runs `judge test` on a file of this name and text, and returns its one problem's result.
    #[track_caller]
    pub fn test(&self, problem: &str, name: &str, source: impl AsRef<[u8]>) -> Value {
        self.write(name, source);
        let _ = fs::remove_file(self.path("test.json"));
        let run = self.judge(&format!("test {problem} {name} --json test.json"));
        assert!(self.path("test.json").exists(), "{}", run.stderr);
        serde_json::from_str::<Value>(&self.read("test.json")).unwrap()["students"][0]["problems"]
            [0]
        .clone()
    }
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that either stream holds `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(
            self.stdout.contains(text) || self.stderr.contains(text),
            "no `{text}` in:\n{}\n{}",
            self.stdout,
            self.stderr
        );
        self
    }
}

/// One student's result on one problem.
#[track_caller]
pub fn result<'a>(results: &'a Value, student: &str, problem: &str) -> &'a Value {
    let find = |list: &'a Value, key: &str, wanted: &str| {
        list.as_array().unwrap().iter().find(|item| item[key] == wanted)
    };
    let student =
        find(&results["students"], "id", student).unwrap_or_else(|| panic!("no student {student}"));
    find(&student["problems"], "problem", problem).unwrap()
}

/// The verdict of each case, in order.
pub fn verdicts(result: &Value) -> Vec<&str> {
    result["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["verdict"].as_str().unwrap())
        .collect()
}

/// All of a grading that must not depend on how it was run.
pub fn grades(results: &Value) -> Vec<String> {
    let students = results["students"].as_array().unwrap().iter();
    let line = |student: &Value, result: &Value| {
        let facts = ["problem", "status", "score", "allowances"].map(|key| result[key].to_string());
        format!(
            "{} {facts:?} {:?} {}",
            student["id"],
            verdicts(result),
            result["counterexample"]["input"]
        )
    };
    students
        .flat_map(|student| {
            student["problems"].as_array().unwrap().iter().map(move |result| line(student, result))
        })
        .collect()
}
