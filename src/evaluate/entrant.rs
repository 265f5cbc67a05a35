//! A built program, with the one way in which it is given every case and read.

use std::borrow::Cow;

use super::fit::{Reading, Setup};
use super::{Examiner, verdict};
use crate::model::{CaseResult, Failure, Fault, Limits, ProgramRecord, Verdict, text};
use crate::problem::{Case, Checker};
use crate::program::Runnable;
use crate::sandbox::{Job, Outcome};

#[derive(Clone)]
pub struct Entrant<'e, 'a> {
    pub examiner: &'e Examiner<'a>,
    pub program: Runnable<'a>,
    pub setup: Setup,
    pub reading: Reading,
    /// How the first few samples went while it was being fitted.
    pub samples: Vec<Judged>,
}

#[derive(Clone)]
pub struct Judged {
    /// The share of the case's points, or the verdict and its reason.
    pub ruling: Result<f64, (Verdict, Failure)>,
    pub outcome: Outcome,
}

impl Judged {
    pub fn verdict(&self) -> Verdict {
        self.ruling.as_ref().map_or_else(|failed| failed.0, |_| Verdict::Accepted)
    }

    pub fn result(&self, case: &Case) -> CaseResult {
        let usage = self.outcome.usage;
        CaseResult {
            cpu_ms: usage.cpu.as_millis() as u64,
            wall_ms: usage.wall.as_millis() as u64,
            memory_kib: usage.memory.in_kib(),
            credit: self.ruling.as_ref().ok().copied().filter(|&credit| credit < 1.0),
            failure: self.ruling.as_ref().err().map(|failed| Box::new(failed.1.clone())),
            ..CaseResult::new(&case.name, &case.group, self.verdict())
        }
    }
}

impl<'e, 'a> Entrant<'e, 'a> {
    /// Standard input to standard output.
    pub fn plain(examiner: &'e Examiner<'a>, program: Runnable<'a>) -> Self {
        Self {
            examiner,
            program,
            setup: Setup::default(),
            reading: Reading::default(),
            samples: vec![],
        }
    }

    pub fn limits(&self) -> Limits {
        let Examiner { limits, scales_time, .. } = *self.examiner;
        let factor = self.program.recipe.language.time_factor.filter(|_| scales_time);
        factor.map_or(limits, |factor| limits.with_time(limits.cpu.mul_f64(factor.0)))
    }

    /// The case's input as this program is given it.
    pub fn input<'c>(&self, case: &'c Case) -> Cow<'c, str> {
        let card = self.examiner.problem.package.card.filter(|_| self.setup.respelled);
        card.and_then(|card| card.respell(&case.input)).map_or((*case.input).into(), Cow::Owned)
    }

    pub fn job(&self, case: &Case, limits: Limits) -> Job {
        let mut job = self.program.job(limits);
        job.command.extend_from_slice(&case.settings.arguments);
        job.files.extend_from_slice(&case.settings.files);
        self.setup.arrange(
            &mut job,
            &self.input(case),
            self.examiner.problem.rules,
            &self.program.recipe.data,
        );
        job
    }

    pub fn attempt(&self, case: &Case) -> Result<Judged, Fault> {
        let Examiner { problem, workshop, .. } = self.examiner;
        match problem.checker.as_ref().filter(|_| problem.package.is_interactive) {
            Some(interactor) => self.converse(case, interactor),
            None => self.judge(case, workshop.run(&self.program, self.job(case, self.limits()))?),
        }
    }

    pub fn judge(&self, case: &Case, outcome: Outcome) -> Result<Judged, Fault> {
        let stderr = text::decode(&outcome.stderr);
        let has_message = case.stops_early && self.reading.has_news(&stderr);
        let any_status = case.stops_early && !has_message
            || self.reading.any_status && !verdict::tells_of_crash(&stderr);
        let mut ruling = match self.verdict_of_run(&outcome, any_status) {
            Ok(()) => {
                self.examiner.check(case, &self.reading.answer(&outcome), &self.reading.prompts)?
            }
            Err(failed) => Err(failed),
        };
        if has_message && ruling.as_ref().err().is_none_or(|failed| failed.0.is_right()) {
            let summary = "it must stop with no message here, but wrote to standard error".into();
            ruling = Err((
                Verdict::WrongAnswer,
                Failure { summary, detail: verdict::last_words(&stderr) },
            ));
        }
        Ok(Judged { ruling, outcome })
    }

    fn verdict_of_run(
        &self,
        outcome: &Outcome,
        any_status_is_fine: bool,
    ) -> Result<(), (Verdict, Failure)> {
        let context = verdict::Context {
            limits: self.limits(),
            out_of_memory: self.program.recipe.language.out_of_memory.as_deref(),
            static_size: self.program.static_size(),
            any_status_is_fine,
        };
        verdict::of_run(outcome, &context)
    }

    /// Whichever side ends first has the say, as the other only suffers from its leaving.
    fn converse(&self, case: &Case, interactor: &Checker<'a>) -> Result<Judged, Fault> {
        let mut own = self.program.job(self.limits());
        own.command.extend_from_slice(&case.settings.arguments);
        own.files.extend_from_slice(&case.settings.files);
        let (other, mut theirs) = interactor.interactor(case)?;
        // Waiting for the program is not the interactor's fault.
        theirs.limits.wall += own.limits.wall * 2;
        let [outcome, heard] =
            self.examiner.workshop.converse([(&self.program, own), (other, theirs)])?;

        let ruling = || {
            Ok(interactor
                .interactor_ruling(case, &heard)?
                .map_err(|why| (Verdict::WrongAnswer, why)))
        };
        let ruling = match self.verdict_of_run(&outcome, false) {
            Ok(()) => ruling()?,
            Err(failed) if heard.usage.ended < outcome.usage.ended => ruling()?.and(Err(failed)),
            Err(failed) => Err(failed),
        };
        Ok(Judged { ruling, outcome })
    }

    pub fn passes_samples(&self) -> bool {
        !self.samples.is_empty() && self.samples.iter().all(|sample| sample.verdict().is_right())
    }

    pub fn allowances(&self) -> Vec<String> {
        let own =
            self.setup.allowances().chain(self.reading.allowances(self.examiner.problem.rules));
        let mut names: Vec<_> = own.map(String::from).collect();
        names.extend(self.program.recipe.allowances.iter().map(|&name| name.into()));
        names.sort();
        names.dedup();
        names
    }

    /// A library whose absence made the program fail a sample.
    pub fn missing_library(&self) -> Option<String> {
        let sign = self.program.recipe.language.missing_library.as_ref()?;
        let failed =
            self.samples.iter().find(|sample| sample.verdict() == Verdict::RuntimeError)?;
        Some(text::head(sign.capture(&text::decode(&failed.outcome.stderr))?, 1, 60))
    }

    pub fn record(&self) -> ProgramRecord {
        let show = |words: &[String]| {
            let words = words.iter().filter(|&word| word != "{speed}");
            shlex::try_join(words.map(String::as_str)).ok()
        };
        let first = self.examiner.suite.cases.first();
        ProgramRecord {
            build_command: self.program.build_command.as_deref().and_then(show),
            run_command: first.and_then(|case| show(&self.job(case, self.limits()).command)),
            reads: Some(self.setup.describe(self.examiner.problem.rules)),
            writes: Some(self.reading.describe(&self.setup)),
            ..ProgramRecord::default()
        }
    }
}
