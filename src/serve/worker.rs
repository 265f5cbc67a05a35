//! The process that tests uploads. It reads a job on each line, and writes a report for each.
//!
//! Whatever an upload does to it, the server goes on storing, and starts another.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;
use std::{panic, process, thread};

use serde::{Deserialize, Serialize};

use super::queue::{Job, Outcome};
use crate::exam::{Exam, Practice};
use crate::model::{Results, Status, text};
use crate::report::terminal;

/// The sandbox bounds every run, so only the judge itself can take this long.
const LONGEST_TEST: Duration = Duration::from_secs(600);
const LONGEST_TEXT: usize = 32 << 10;
/// As deep as the grading's own threads have.
const STACK: usize = 64 << 20;

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Ready,
    Tested {
        student: usize,
        outcome: Outcome,
    },
    /// For the instructor.
    Trouble(String),
}

/// Ends the process when the server hangs up.
pub fn work(exam: &Exam) -> anyhow::Result<()> {
    let (sender, jobs) = mpsc::channel();
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
    // In a shared pool, a quick test would stop to help with another student's endless loop.
    let pool = |_| rayon::ThreadPoolBuilder::new().num_threads(1).stack_size(STACK).build();
    let pools = (0..rayon::current_num_threads()).map(pool).collect::<Result<Vec<_>, _>>()?;
    exam.practise(|practice| {
        thread::scope(|scope| {
            for pool in &pools {
                scope.spawn(|| std::iter::from_fn(next).for_each(|job| test(pool, practice, &job)));
            }
            send(&Report::Ready);
            let jobs = serde_json::Deserializer::from_reader(io::stdin()).into_iter::<Job>();
            let _ = jobs.map_while(Result::ok).try_for_each(|job| sender.send(job));
            process::exit(0)
        })
    })
}

fn test(pool: &rayon::ThreadPool, practice: &Practice, job: &Job) {
    let (running, ended) = mpsc::channel::<()>();
    thread::spawn(move || {
        if ended.recv_timeout(LONGEST_TEST) == Err(RecvTimeoutError::Timeout) {
            give_up("a test did not end".into());
        }
    });
    let test = || pool.install(|| practice.test(job.problem, &job.folder));
    let outcome = match panic::catch_unwind(panic::AssertUnwindSafe(test)) {
        Ok(Ok(Some(results))) => outcome_of(&results),
        Ok(Ok(None)) => Outcome::untested("it unpacks to more than is tested here"),
        // A cache that once failed stays closed, so a new process does better.
        Ok(Err(error)) => give_up(format!("{error:#}")),
        Err(_) => give_up("the judge failed".into()),
    };
    drop(running);
    send(&Report::Tested { student: job.student, outcome });
}

fn outcome_of(results: &Results) -> Outcome {
    let result = &results.students[0].problems[0];
    if result.status == Status::JudgeFault {
        let fault = result.message.as_deref().unwrap_or_default();
        send(&Report::Trouble(format!("an upload could not be tested: {fault}")));
        return Outcome::untested("the judge's machine failed, and the instructor has been told");
    }
    let passed = result.cases.iter().filter(|case| case.passed).count();
    let summary = match result.cases.len() {
        0 => result.status.to_string(),
        cases => format!("passes {passed} of {cases}"),
    };
    Outcome { summary, text: text::head(&terminal::practice(results), usize::MAX, LONGEST_TEXT) }
}

fn give_up(why: String) -> ! {
    send(&Report::Trouble(format!("an upload could not be tested: {why}")));
    process::exit(1)
}

fn send(report: &Report) {
    let line = serde_json::to_string(report).expect("a report is plain data");
    // If the server has gone, the end of the input ends this process.
    let _ = writeln!(io::stdout(), "{line}");
}
