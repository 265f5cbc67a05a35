//! Turns the facts of a run into a verdict, before anyone looks at the answer. Limits come first:
//! they explain the signals that follow from them.

use std::sync::LazyLock;

use regex::{Regex, regex};

use super::judgement::Judgement;
use crate::model::{Failure, Limits, Size, Verdict, text};
use crate::sandbox::{Exit, Outcome, Stop};

/// How a run that did not end well is to be understood.
pub struct Context<'a> {
    pub limits: Limits,
    /// What the language's runtime prints when it runs out of memory.
    pub out_of_memory: Option<&'a Regex>,
    pub static_size: Size,
    pub may_fail: bool,
}

/// `None` if the run ended well.
pub fn of_run(outcome: &Outcome, context: &Context) -> Option<Judgement> {
    let Context { limits, .. } = *context;
    let stderr = text::decode(&outcome.stderr);
    let fail = |verdict, summary: String, detail: String| {
        Some(Judgement::Rejected(verdict, Failure::new(summary, detail)))
    };
    let out_of_memory = || {
        fail(
            Verdict::MemoryLimit,
            format!("needed more than {} of memory", limits.memory),
            String::new(),
        )
    };
    let seconds = |time: std::time::Duration| (time.as_secs_f64() * 100.0).round() / 100.0;
    match (outcome.stop, outcome.exit) {
        (Some(Stop::Cpu), _) => fail(
            Verdict::TimeLimit,
            format!("used more than {} s of CPU time", seconds(limits.cpu)),
            String::new(),
        ),
        (Some(Stop::Wall), _) => {
            let summary = format!(
                "the wall clock ran out after {} s: it was waiting, not computing",
                seconds(limits.wall)
            );
            fail(Verdict::TimeLimit, summary, String::new())
        }
        (Some(Stop::Memory), _) => out_of_memory(),
        (Some(Stop::Output), _) => {
            let flood = if outcome.stdout.len() < outcome.stderr.len() / 4 {
                stderr
            } else {
                text::decode(&outcome.stdout)
            };
            fail(
                Verdict::OutputLimit,
                format!("printed more than {}", limits.output),
                text::head(&flood, 4, 240),
            )
        }
        (Some(Stop::Disk), _) => fail(
            Verdict::OutputLimit,
            format!("wrote more than {} of files", limits.disk),
            String::new(),
        ),
        (Some(Stop::Processes), _) => fail(
            Verdict::RuntimeError,
            format!("started more than {} processes", limits.processes),
            String::new(),
        ),
        (None, Exit::Code(0)) => None,
        _ if context.out_of_memory.is_some_and(|sign| sign.is_match(&stderr)) => out_of_memory(),
        // Static data that the kernel will not even map ends a program before it starts.
        (None, Exit::Signal(_))
            if context.static_size > limits.memory && outcome.stdout.is_empty() =>
        {
            out_of_memory()
        }
        (None, Exit::Code(_)) if context.may_fail => None,
        (None, exit) => fail(Verdict::RuntimeError, exit.to_string(), last_words(&stderr)),
    }
}

/// Whether standard error may tell of an error rather than of a chosen exit status.
pub fn tells_of_crash(stderr: &str) -> bool {
    let signs = regex!(r"(?i-u)traceback|exception|panic|fatal|error\b");
    signs.is_match(stderr)
}

/// Whether a runtime itself reports an error that the program did not catch. A program's own
/// "Error: no such file" is none.
pub fn is_uncaught(run: &Outcome) -> bool {
    static REPORTS: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        let reports = [
            r"Traceback \(most recent call last\)",
            r#"Exception in thread "|Error: Could not find or load"#,
            r"(?:Fatal|Parse) error: .*\.php",
            r"^Node\.js v\d|^\s+at .*\(node:internal",
            r"^goroutine \d+ \[",
            r"\.rb:\d+:in .*\(\w+(?:::\w+)*\)$",
            r"^thread '.*panicked at",
            r"(?i:unhandled exception)",
            r"^Runtime error \d+ at \$",
            r"ERROR: \w+Sanitizer",
            // It never started.
            r"python[\d.]*: can't open file|^Could not open input file|sh: .*: (?:command )?not found$",
        ];
        regex::bytes::Regex::new(&format!("(?m){}", reports.join("|"))).expect("valid")
    });
    // PHP reports on standard output.
    REPORTS.is_match(&run.stderr) || run.exit == Exit::Code(255) && REPORTS.is_match(&run.stdout)
}

/// The end of standard error, less the depths of a stack trace that would hide the error itself.
pub fn last_words(stderr: &str) -> String {
    let lines: Vec<_> = stderr.trim_end().lines().collect();
    let is_frame = |line: &str| line.trim_start().starts_with("at ");
    let runs = lines.chunk_by(|a, b| is_frame(a) && is_frame(b));
    text::tail(
        &runs.flat_map(|run| run.iter().take(5)).copied().collect::<Vec<_>>().join("\n"),
        12,
        1000,
    )
}
