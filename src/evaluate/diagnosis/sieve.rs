//! Finds cheaply which of many edited programs pass every case.
//!
//! An edit usually fails the case that the last one failed, so that goes first. Limits are tight,
//! and C and C++ are built many at a time. So what passes here must still be judged properly.

use std::collections::HashSet;
use std::time::Duration;

use crate::case::Case;
use crate::edit::{Edit, batch};
use crate::evaluate::case_runner::CaseRunner;
use crate::evaluate::evaluation::Evaluation;
use crate::evaluate::fit::Fit;
use crate::evaluate::tight;
use crate::model::{Fault, File, Limits, Verdict};
use crate::program::{Built, Runnable};
use crate::question::Merit;
use crate::store::digest;

/// How many edits are tried at a time.
pub const BATCH: usize = 40;

const BATCH_FLAGS: &[&str] =
    &["-O0", "-D_GLIBCXX_NO_ASSERTIONS", "-fmax-errors=0", "-fno-diagnostics-show-caret"];

/// How often a batch is built again without the copies that did not compile.
const MOST_BUILDS: usize = 3;

/// The search ends once this many edited programs have run out of time.
const MOST_TIME_OUTS: usize = 120;

/// It also ends after this much running, which only a program that is slow on every case reaches.
const MOST_CPU: Duration = Duration::from_secs(60);

pub struct Sieve<'s, 'r, 'a> {
    runner: &'s CaseRunner<'r, 'a>,
    file: &'s File,
    cases: Vec<Case>,
    limits: Limits,
    can_batch: bool,
    /// The digests of inputs with outputs that were judged wrong.
    known_wrong: HashSet<blake3::Hash>,
    time_outs: usize,
    cpu: Duration,
}

impl<'s, 'r, 'a> Sieve<'s, 'r, 'a> {
    /// For edits of `file`. The cases in `first` are tried before the evaluation's own.
    pub fn new(
        evaluation: &'s Evaluation<'r, 'a>,
        file: &'s File,
        first: impl Iterator<Item = Case>,
    ) -> Result<Self, Fault> {
        let Evaluation { runner, records, .. } = evaluation;
        let recipe = &runner.fit.program.recipe;
        let is_native = recipe.language.is_c_or_cpp();
        let finished = records.iter().filter(|record| record.verdict() <= Verdict::RuntimeError);
        let slowest = finished.map(|record| record.usage).max_by_key(|usage| usage.cpu);
        let mut sieve = Self {
            runner,
            file,
            cases: first.chain(records.iter().map(|record| as_saved(record.case))).collect(),
            limits: tight::limits(runner, slowest.unwrap_or_default()),
            can_batch: false,
            known_wrong: HashSet::new(),
            time_outs: 0,
            cpu: Duration::ZERO,
        };
        if is_native && recipe.sources.len() == 1 {
            let twins = [0, 1].map(|number| (number, file.text().into_owned()));
            sieve.can_batch = sieve.build_batch(&twins)?.is_ok();
        }
        Ok(sieve)
    }

    /// How many edits are worth trying, given what each costs.
    pub fn most_tries(&self) -> usize {
        let language = self.runner.fit.program.recipe.language;
        match (&*language.id, self.can_batch) {
            ("c", true) => 1000,
            ("cpp", true) => 400,
            ("c", false) => 150,
            _ if language.runs_source() => 400,
            _ => 60,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.time_outs >= MOST_TIME_OUTS || self.cpu >= MOST_CPU
    }

    /// Those of at most [`BATCH`] edits with which the program passes.
    pub fn passing<'e>(&mut self, edits: &'e [Edit]) -> Result<Vec<&'e Edit>, Fault> {
        let text = self.file.text();
        let copies =
            edits.iter().enumerate().filter_map(|(at, edit)| Some((at, edit.apply(&text)?)));
        let mut passing = Vec::new();
        for (at, program) in self.build(copies.collect())? {
            if !self.is_spent() && self.passes(program)? {
                passing.push(&edits[at]);
            }
        }
        Ok(passing)
    }

    fn build(&self, mut copies: Vec<(usize, String)>) -> Result<Vec<(usize, Runnable<'a>)>, Fault> {
        let mut programs = Vec::new();
        if !self.can_batch {
            for (number, text) in copies {
                let file = File::new(&*self.file.path, text);
                let built =
                    self.runner.prepared.builder.with_source(&self.runner.fit.program, file)?;
                programs.extend(built.ok().map(|program| (number, program)));
            }
            return Ok(programs);
        }
        for _ in 0..MOST_BUILDS {
            let blamed = match self.build_batch(&copies)? {
                Err(error) => batch::blamed(&error.log),
                Ok(joined) => {
                    let chosen = |number: usize| File::new(batch::CHOICE, number.to_string());
                    programs
                        .extend(copies.iter().map(|&(at, _)| (at, joined.with_file(chosen(at)))));
                    break;
                }
            };
            copies.retain(|(number, _)| !blamed.contains(number));
        }
        Ok(programs)
    }

    fn build_batch(&self, copies: &[(usize, String)]) -> Result<Built<'a>, Fault> {
        let mut recipe = self.runner.fit.program.recipe.clone();
        recipe.sources = vec![File::new(&*self.file.path, batch::join(copies, recipe.language))];
        Ok(self.runner.prepared.builder.with_flags(&recipe, BATCH_FLAGS)?.0)
    }

    fn passes(&mut self, program: Runnable<'a>) -> Result<bool, Fault> {
        let runner = self.runner.with(Fit { program, ..self.runner.fit.clone() });
        for at in 0..self.cases.len() {
            if !self.passes_case(&runner, at)? {
                self.cases[..=at].rotate_right(1);
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn passes_case(&mut self, runner: &CaseRunner, at: usize) -> Result<bool, Fault> {
        let case = &self.cases[at];
        let limits = tight::with_little_output(self.limits, case);
        let outcome = runner.execute(tight::job(runner, case, limits))?;
        self.time_outs += usize::from(outcome.timed_out());
        self.cpu += outcome.usage.cpu;
        let seen = digest(&(&case.input, outcome.exit, &outcome.stdout, &outcome.written));
        if outcome.stop.is_some() || self.known_wrong.contains(&seen) {
            return Ok(false);
        }
        let passes = runner.judge(case, outcome)?.judgement.merit() == Merit::Accepted;
        self.known_wrong.extend((!passes).then_some(seen));
        Ok(passes)
    }
}

/// The case as the instructor saved it. Judging proper also tries it with a last line break.
fn as_saved(case: &Case) -> Case {
    Case { input: case.input.as_saved().unwrap_or_else(|| case.input.clone()), ..case.clone() }
}
