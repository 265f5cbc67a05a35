//! Fitting and doubts, on made-up runs: no compiler and no sandbox.

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use super::PreparedProblem;
use crate::config::Config;
use crate::language::{EXECUTABLE, Language};
use crate::model::{Allowance, DoubtCause, Fault, File, ProblemResult, Status, Verdict};
use crate::package::Package;
use crate::problem::Problem;
use crate::program::{Machine, ProgramFiles, Role, Runnable, Runner};
use crate::sandbox::{self, Exit, Intent, Job, Outcome, PathAttempt, Stop, Usage};
use crate::store::Store;

/// Stands in for every program: it says what a job would do.
struct MadeUp {
    run: fn(&Job) -> Outcome,
    can_observe: bool,
}

impl Runner for MadeUp {
    fn run(&self, _: &Runnable, job: Job) -> Result<Outcome, Fault> {
        let outcome = (self.run)(&job);
        Ok(if self.can_observe { outcome } else { Outcome { attempts: Vec::new(), ..outcome } })
    }

    fn converse(&self, _: [(&Runnable, Job); 2]) -> Result<[Outcome; 2], Fault> {
        Err(Fault::Machine("these problems are not interactive".into()))
    }

    fn runtime_paths(&self, _: &Language) -> &[String] {
        &[]
    }

    fn can_observe(&self) -> Result<bool, Fault> {
        Ok(self.can_observe)
    }
}

fn ends(status: i32, stdout: impl ToString) -> Outcome {
    Outcome {
        exit: Exit::Code(status),
        stop: None,
        usage: Usage::default(),
        stdout: stdout.to_string().into_bytes(),
        stderr: Vec::new(),
        written: Vec::new(),
        attempts: Vec::new(),
        waits: Vec::new(),
    }
}

fn number(file: &File) -> i32 {
    file.text().trim().parse().unwrap_or(0)
}

/// The result on a card problem, or on `ten`, which asks for ten more than each of 1 to 4.
fn evaluate_on(id: &str, runner: &MadeUp) -> ProblemResult {
    let exam = tempfile::tempdir().unwrap();
    let data = exam.path().join("problems/ten/data/secret");
    fs::create_dir_all(&data).unwrap();
    for n in 1..=4 {
        fs::write(data.join(format!("{n}.in")), format!("{n}\n")).unwrap();
        fs::write(data.join(format!("{n}.ans")), format!("{}\n", n + 10)).unwrap();
    }
    let settings = exam.path().join("judge.toml");
    fs::write(&settings, format!("format = 1\nseed = 1\n[[problems]]\nid = '{id}'")).unwrap();
    let config = Config::load(&settings).unwrap();
    let package = Package::load(&config.problems[0], Some(exam.path())).unwrap();
    let options = sandbox::Options {
        mode: None,
        hidden: Vec::new(),
        shared_folder: exam.path().into(),
        jobs: 1,
    };
    let machine = Machine::new(&config.languages, Store::forgetful().unwrap(), options, false);
    let problem = Problem::new(&config.problems[0], &package, &config, &machine);
    let mut prepared =
        PreparedProblem::new(problem, 1, config.limits, &config.policy, &machine).unwrap();
    prepared.runner = runner;
    let (language, files) =
        (config.languages.get(EXECUTABLE).unwrap(), vec![File::new("a.sh", "open")]);
    prepared.evaluate(&ProgramFiles {
        language,
        role: Role::Main,
        files,
        spare: vec![],
        data: vec![],
    })
}

fn evaluate(run: fn(&Job) -> Outcome) -> ProblemResult {
    evaluate_on("ten", &MadeUp { run, can_observe: true })
}

fn right(result: &ProblemResult) -> Vec<bool> {
    result.cases.iter().map(|case| case.verdict.is_right()).collect()
}

/// Adds `step` to the number in `in.txt`, and prints 11 if there is no such file.
fn reads_a_file(job: &Job, step: i32) -> Outcome {
    match job.files.iter().find(|file| file.path == "in.txt") {
        Some(file) => ends(0, number(file) + step),
        None => Outcome {
            attempts: vec![PathAttempt { path: "in.txt".into(), intent: Intent::Read }],
            ..ends(0, 11)
        },
    }
}

#[test]
fn an_allowance_is_recorded_for_the_cases_that_needed_it() {
    let result = evaluate(|job| reads_a_file(job, 10));
    assert_eq!(
        (result.status, &result.allowances[..]),
        (Status::Accepted, &[Allowance::InputFile][..])
    );
    assert_eq!(
        result.cases.iter().map(|case| case.allowances.len()).collect::<Vec<_>>(),
        [0, 1, 1, 1]
    );
}

#[test]
fn an_allowance_that_did_not_help_is_not_reported_and_costs_nothing() {
    let result = evaluate(|job| reads_a_file(job, 50));
    assert_eq!((right(&result), result.allowances), (vec![true, false, false, false], vec![]));
}

#[test]
fn a_machine_that_cannot_see_files_gives_no_grade_to_a_program_that_may_open_one() {
    let result =
        evaluate_on("ten", &MadeUp { run: |job| reads_a_file(job, 10), can_observe: false });
    assert_eq!(result.status, Status::JudgeFault);
}

#[test]
fn a_program_that_crashes_unless_at_a_terminal_is_run_at_one() {
    let result =
        evaluate(
            |job| if job.at_terminal { ends(0, number(&job.stdin) + 10) } else { ends(1, "") },
        );
    assert_eq!((right(&result), result.allowances), (vec![true; 4], vec![Allowance::Terminal]));
}

#[test]
fn a_wrong_program_never_gets_another_input_to_be_lucky_on() {
    let result = evaluate(|job| match job.stdin.text().trim().parse::<i32>() {
        Ok(_) if job.stdin.text().ends_with('\n') => ends(0, ""),
        _ => ends(0, 11),
    });
    assert_eq!(right(&result), [false; 4]);
}

#[test]
fn a_failing_status_is_forgiven_only_after_a_right_answer() {
    assert_eq!(
        evaluate(|job| ends(3, number(&job.stdin) + 10)).allowances,
        [Allowance::ExitStatus]
    );
    let wrong = evaluate(|job| ends(3, number(&job.stdin)));
    assert!(
        wrong.allowances.is_empty()
            && wrong.cases.iter().all(|case| case.verdict == Verdict::RuntimeError)
    );
}

#[test]
fn a_value_too_many_is_a_doubt_on_every_case_and_a_bug_on_one() {
    let causes = |result: ProblemResult| -> Vec<_> {
        result.doubts.iter().map(|doubt| doubt.cause).collect()
    };
    assert_eq!(
        causes(evaluate(|job| ends(0, format!("7\n{}", number(&job.stdin) + 10)))),
        [DoubtCause::ExtraOutput]
    );
    let once = evaluate(|job| {
        ends(
            0,
            if number(&job.stdin) == 1 {
                "7\n11".into()
            } else {
                (number(&job.stdin) + 10).to_string()
            },
        )
    });
    assert_eq!((right(&once), causes(once)), (vec![false, true, true, true], vec![]));
    assert_eq!(causes(evaluate(|_| ends(0, "11 12 13 14"))), []);
}

#[test]
fn nothing_is_built_on_a_fit_that_changes_only_the_runtimes_own_paths() {
    static FITS: AtomicUsize = AtomicUsize::new(0);
    let crash = |job: &Job| {
        let process = FITS.fetch_add(usize::from(job.observe), Ordering::Relaxed);
        let path = format!("/tmp/.java_pid{process}");
        Outcome { attempts: vec![PathAttempt { path, intent: Intent::Inspect }], ..ends(1, "") }
    };
    evaluate_on("card-flip", &MadeUp { run: crash, can_observe: true });
    // The plain fit, and each of the six that a crash suggests, alone.
    assert_eq!(FITS.load(Ordering::Relaxed), 7);
}

#[test]
fn a_loop_is_the_same_at_either_time_limit_and_a_wait_is_not() {
    static FITS: AtomicUsize = AtomicUsize::new(0);
    fn stopped(job: &Job, stop: Stop, cpu_ms: u64) -> Outcome {
        FITS.fetch_add(usize::from(job.observe), Ordering::Relaxed);
        let (cpu, wall) = (Duration::from_millis(cpu_ms), Duration::from_millis(500));
        let usage = Usage { cpu, wall, ..Usage::default() };
        Outcome { stop: Some(stop), usage, ..ends(1, "") }
    }
    fn with_a_key(job: &Job, cpu_ms: u64) -> Outcome {
        if job.stdin.text().ends_with("\n\n") {
            stopped(job, Stop::Wall, cpu_ms)
        } else {
            stopped(job, Stop::Cpu, 300)
        }
    }
    let fits = |run| {
        evaluate(run);
        FITS.swap(0, Ordering::Relaxed)
    };
    let steady = fits(|job| stopped(job, Stop::Cpu, 300));
    assert_eq!(fits(|job| with_a_key(job, 200)), steady);
    assert!(fits(|job| with_a_key(job, 1)) > steady);
}
