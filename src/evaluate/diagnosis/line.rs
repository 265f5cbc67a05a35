//! The line where a program goes wrong, from a traceback or from a run of a watched copy.

use std::sync::LazyLock;

use super::own_file::OwnFiles;
use crate::edit::{Code, loops, risks};
use crate::evaluate::PreparedProblem;
use crate::evaluate::case_runner::CaseRunner;
use crate::evaluate::counterexample::FailedRun;
use crate::evaluate::fit::Fit;
use crate::language::notebook;
use crate::model::{Diagnosis, Fault, File, Limits, Size, Verdict, text};
use crate::program::{ProgramFiles, Recipe, Runnable};
use crate::question::Merit;
use crate::question::Time;
use crate::sandbox::{Job, Outcome};
use crate::trace::{Finding, Place, compiler, sanitizer, traceback};

/// `-Og` keeps each line its own, and lets the compiler see which variables may be unset.
const WARNINGS: &[&str] = &["-Og", "-Wuninitialized", "-Wformat", "-fno-diagnostics-show-caret"];

/// Only the checks whose findings are bugs in any program.
const SANITIZERS: &[&str] = &[
    "-g1",
    "-fsanitize=address,bounds,signed-integer-overflow,integer-divide-by-zero,null,vla-bound,return",
    "-fno-sanitize-recover=bounds,integer-divide-by-zero,null",
    "-D_GLIBCXX_ASSERTIONS",
];

/// With the usual linker, reading the sanitizers' libraries is half of a C program's build.
static HAS_GOLD: LazyLock<bool> = LazyLock::new(|| which::which("ld.gold").is_ok());

/// The product of two numbers this long may not fit in an `int`.
const LARGE_NUMBER: usize = 5;

const SANITIZER_OPTIONS: &str =
    "ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0";

/// With a small stack, endless calls overflow it before they use up the memory.
const WITH_SMALL_STACK: [&str; 4] = ["/bin/sh", "-c", "ulimit -s 65536; exec \"$@\"", "sh"];

/// The sanitizer's own needs.
const MORE_MEMORY: Size = Size::mib(256);

/// A first value that no program would choose, and how many variables are tried with it.
const ODD_VALUE: &str = "77";
const MOST_VARIABLES: usize = 2;

const LONGEST_DETAIL: usize = 200;

pub fn of_build(prepared: &PreparedProblem, source: &ProgramFiles, log: &str) -> Option<Diagnosis> {
    let files = OwnFiles::of(prepared, source, &Recipe::new(source));
    diagnosis(&files, compiler::first_error(log)?, false)
}

/// A crash is explained before a wrong answer, as its line is the surer.
pub fn of_runs<'a>(
    source: &ProgramFiles<'a>,
    runner: &CaseRunner<'_, 'a>,
    failures: &[FailedRun],
) -> Result<Option<Diagnosis>, Fault> {
    let files = OwnFiles::of(runner.prepared, source, &runner.fit.program.recipe);
    let mut failures: Vec<_> =
        failures.iter().filter(|failed| failed.run.judgement.merit() == Merit::Wrong).collect();
    failures.sort_by_key(|failed| failed.run.judgement.verdict() == Verdict::WrongAnswer);
    let mut search = Search { runner, files, watched: None };
    for failed in failures {
        if let Some(found) = search.explain(failed)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// At the innermost place that is in one of the student's files.
fn diagnosis(files: &OwnFiles, finding: Finding, secret: bool) -> Option<Diagnosis> {
    let (file, line) =
        finding.places.iter().find_map(|place| Some((files.at(place)?, place.line)))?;
    let place = notebook::line_name(&file.handed_in.text(), line);
    Some(Diagnosis {
        file: file.handed_in.path.clone(),
        line,
        summary: format!("{place} {}", text::head(&finding.detail, 1, LONGEST_DETAIL)),
        cause: finding.cause.into(),
        secret,
    })
}

struct Search<'s, 'r, 'a> {
    runner: &'s CaseRunner<'r, 'a>,
    files: OwnFiles<'s>,
    /// Built when it is first needed.
    watched: Option<Watched<'a>>,
}

#[derive(Clone)]
struct Watched<'a> {
    /// With the sanitizers; `None` where they could not help, or are not installed.
    program: Option<Runnable<'a>>,
    warnings: String,
}

impl<'a> Search<'_, '_, 'a> {
    fn explain(&mut self, failed: &FailedRun) -> Result<Option<Diagnosis>, Fault> {
        let is_native = self.runner.fit.program.recipe.language.is_c_or_cpp();
        let verdict = failed.run.judgement.verdict();
        let mut found = match verdict {
            Verdict::TimeLimit | Verdict::OutputLimit => self.stuck_loop(failed)?,
            Verdict::WrongAnswer => None,
            _ => {
                let stderr = text::decode(&failed.run.outcome.stderr);
                traceback::read(&stderr).or_else(|| sanitizer::read(&stderr, |_| None))
            }
        };
        if found.is_none() && is_native {
            found = self.native_fault(failed)?;
        }
        if found.is_none() && verdict == Verdict::MemoryLimit {
            found = self.stuck_loop(failed)?;
        }
        Ok(found.and_then(|found| diagnosis(&self.files, found, failed.is_secret(self.runner))))
    }

    fn stuck_loop(&self, failed: &FailedRun) -> Result<Option<Finding>, Fault> {
        let (program, builder) = (&self.runner.fit.program, self.runner.prepared.builder);
        let Some(file) = self.files.suspect(None) else { return Ok(None) };
        let marked = loops::marked(&Code::new(&file.built.text(), program.recipe.language));
        let Some(marked) = marked else { return Ok(None) };
        let Ok(marked) = builder.with_source(program, File::new(&*file.built.path, marked))? else {
            return Ok(None);
        };
        let mut job = self.job(marked, failed, Time::Short);
        // An interpreter spends much of a short limit on starting.
        let share = if program.recipe.language.is_c_or_cpp() { 0.5 } else { 2.0 };
        job.limits.cpu = job.limits.cpu.mul_f64(share);
        job.limits.wall *= 2;
        let outcome = self.runner.execute(job)?;
        let line = loops::stuck(&text::decode(&outcome.stderr)).filter(|_| !outcome.succeeded());
        let cause = "starts the loop that was still running when the program was stopped";
        Ok(line.map(|line| Finding::new(vec![file.place(line)], cause)))
    }

    fn native_fault(&mut self, failed: &FailedRun) -> Result<Option<Finding>, Fault> {
        let Watched { program, warnings } = self.watched(failed)?;
        let verdict = failed.run.judgement.verdict();
        let source = |place: &Place| {
            let text = self.files.at(place)?.built.text();
            text.lines().nth(place.line.checked_sub(1)?).map(str::to_owned)
        };
        let report = program.map(|program| self.run_sanitized(program, failed)).transpose()?;
        let stderr = report.as_ref().map(|report| text::decode(&report.stderr)).unwrap_or_default();
        // Only the small stack overflowed, if the real run came to an answer.
        let is_real = verdict != Verdict::WrongAnswer || !stderr.contains(": stack-overflow");
        match sanitizer::read(&stderr, source).filter(|_| is_real) {
            None => {
                Ok(self.unset_variable(&warnings, failed)?.or(compiler::wrong_format(&warnings)))
            }
            found => Ok(found),
        }
    }

    /// The cheapest build that could show why this run failed.
    fn watched(&mut self, failed: &FailedRun) -> Result<Watched<'a>, Fault> {
        if let Some(built) = &self.watched {
            return Ok(built.clone());
        }
        let (builder, recipe) = (self.runner.prepared.builder, &self.runner.fit.program.recipe);
        let build = |flags: &[&str]| builder.with_flags(recipe, &[WARNINGS, flags].concat());
        if let ([source], Verdict::WrongAnswer) =
            (&recipe.sources[..], failed.run.judgement.verdict())
        {
            let text = source.text();
            let code = Code::new(&text, recipe.language);
            if !risks::has_addresses(&code) && !self.may_overflow(&code, failed) {
                let may_warn = risks::may_read_unset(&code) || risks::may_mix_formats(&code);
                let warnings = if may_warn { build(&["-S"])?.1 } else { String::new() };
                return Ok(Watched { program: None, warnings });
            }
        }
        let quickly = HAS_GOLD.then(|| build(&[SANITIZERS, &["-fuse-ld=gold"]].concat()));
        let (built, warnings) = match quickly.transpose()? {
            Some(built @ (Ok(_), _)) => built,
            _ => build(SANITIZERS)?,
        };
        Ok(self.watched.insert(Watched { program: built.ok(), warnings }).clone())
    }

    fn may_overflow(&self, code: &Code, FailedRun { case, run }: &FailedRun) -> bool {
        let has_large_number = |text: &str| {
            let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.');
            numbers.filter_map(|own| own.split('.').next()).any(|own| own.len() >= LARGE_NUMBER)
        };
        let shown = [
            case.input.to_string(),
            case.expected.to_string(),
            self.runner.shown(case, &run.outcome),
        ];
        let texts = shown.iter().map(String::as_str).chain([code.text]);
        risks::has_running_product(code) || texts.into_iter().any(has_large_number)
    }

    fn run_sanitized(&self, program: Runnable<'a>, failed: &FailedRun) -> Result<Outcome, Fault> {
        let time = if failed.run.outcome.timed_out() { Time::Short } else { Time::Full };
        let mut job = self.job(program, failed, time);
        job.command.splice(..0, WITH_SMALL_STACK.map(String::from));
        job.environment.push(SANITIZER_OPTIONS.into());
        job.limits = Limits { memory: job.limits.memory + MORE_MEMORY, ..job.limits };
        self.runner.execute(job)
    }

    /// The compiler only suspects it. A first value that changes the run proves it.
    fn unset_variable(&self, warnings: &str, failed: &FailedRun) -> Result<Option<Finding>, Fault> {
        let (program, builder) = (&self.runner.fit.program, self.runner.prepared.builder);
        for unset in compiler::maybe_unset(warnings).into_iter().take(MOST_VARIABLES) {
            let Some(file) = self.files.at(&unset.declared) else { continue };
            let text = file.built.text();
            let code = Code::new(&text, program.recipe.language);
            let edit = code.initialise(&unset.name, unset.declared.line, ODD_VALUE);
            let Some(edited) = edit.and_then(|edit| edit.apply(&text)) else { continue };
            let Ok(edited) = builder.with_source(program, File::new(&*file.built.path, edited))?
            else {
                continue;
            };
            let before = &failed.run.outcome;
            let time = if before.timed_out() { Time::Short } else { Time::Full };
            let after = self.runner.execute(self.job(edited, failed, time))?;
            let has_ended = before.stop.is_none() || after.stop.is_none();
            if has_ended && (after.exit, &after.stdout) != (before.exit, &before.stdout) {
                return Ok(Some(unset.finding));
            }
        }
        Ok(None)
    }

    fn job(&self, program: Runnable<'a>, failed: &FailedRun, time: Time) -> Job {
        let fit = Fit { program, ..self.runner.fit.clone() };
        self.runner.with(fit).job(&failed.case, time)
    }
}
