//! Runs one program on one case, in one fit. `channels` judges the run, unless a referee does.

use std::sync::Arc;

use super::fit::Fit;
use super::prepared::PreparedProblem;
use crate::case::{Case, Input};
use crate::compare::{Wording, most_read};
use crate::model::{Fault, Limits, Size};
use crate::question::{Bench, Entrant, JudgedRun, Merit, Referee, Time};
use crate::sandbox::{Job, Outcome};

#[derive(Clone)]
pub struct CaseRunner<'r, 'a> {
    pub prepared: &'r PreparedProblem<'a>,
    /// The text that the program has to print from.
    pub wording: Arc<Wording>,
    pub fit: Fit<'a>,
    pub referee: Option<Arc<dyn Referee + 'r>>,
    /// How often the cases have been run before.
    pub repeat: u32,
    /// The run only tries a remedy for endless printing, so it is stopped much sooner.
    pub is_after_flood: bool,
}

impl<'r, 'a> CaseRunner<'r, 'a> {
    pub fn plain<'q: 'r>(prepared: &'r PreparedProblem<'a>, entrant: &Entrant<'q, 'a>) -> Self {
        let recipe = &entrant.program.recipe;
        let strings = recipe.sources.iter().flat_map(|file| recipe.language.strings(file));
        let any_status = prepared.may_forgive_status();
        Self {
            prepared,
            wording: Arc::new(Wording::of(strings)),
            fit: Fit::plain(entrant.program.clone(), any_status),
            referee: entrant.referee.clone(),
            repeat: 0,
            is_after_flood: false,
        }
    }

    pub fn with(&self, fit: Fit<'a>) -> Self {
        Self { fit, wording: self.wording.clone(), referee: self.referee.clone(), ..*self }
    }

    pub fn bench(&self) -> Bench<'_, 'a> {
        let Self { prepared, fit: Fit { program, .. }, .. } = self;
        Bench {
            program,
            runner: prepared.runner,
            limits: prepared.limits_for(program.recipe.language),
            hurries: prepared.policy.skip_after_timeouts,
            repeat: self.repeat,
        }
    }

    pub fn limits(&self, time: Time) -> Limits {
        self.bench().limits(time)
    }

    /// The case's input as this program is given it.
    pub fn input(&self, case: &Case) -> Input {
        let reference = &self.prepared.problem.reference;
        let respelled = self.fit.input.respelled.then(|| reference.respell(case.input.text()));
        respelled.flatten().map_or_else(|| case.input.clone(), |text| case.input.with_text(&text))
    }

    pub fn job(&self, case: &Case, time: Time) -> Job {
        let (Fit { program, input: method, .. }, input) = (&self.fit, self.input(case));
        let mut job = self.bench().job(&input, time);
        if self.is_after_flood {
            let readable = Size(most_read(case.expected.output_size()) as u64);
            job.limits.output = job.limits.output.min(readable);
        }
        self.prepared.problem.question.give(&mut job, program, &input);
        method.arrange(&mut job, &input, &self.prepared.terms, &program.recipe.data);
        job
    }

    pub fn execute(&self, job: Job) -> Result<Outcome, Fault> {
        self.prepared.runner.run(&self.fit.program, job)
    }

    pub fn run(&self, case: &Case, time: Time) -> Result<JudgedRun, Fault> {
        if let Some(referee) = &self.referee {
            return referee.run(self.bench(), case, time);
        }
        let run = self.judge(case, self.execute(self.job(case, time))?)?;
        if let Some(unpressed) = self.without_needless_key(case, &run)? {
            return Ok(unpressed);
        }
        let as_saved = case.input.as_saved().filter(|_| run.judgement.merit() < Merit::Accepted);
        let Some(input) = as_saved else { return Ok(run) };
        // The fixture as the instructor saved it is as good an input as the tidied one.
        let time = if run.outcome.timed_out() { time.min(Time::Short) } else { time };
        let again = self.run(&Case { input, ..case.clone() }, time)?;
        Ok(if again.judgement.merit() > run.judgement.merit() { again } else { run })
    }

    /// A key may let a program end after its answer. Where the answer comes only after the key, the
    /// program does not see the end of its input, and the run without the key stands.
    fn without_needless_key(
        &self,
        case: &Case,
        run: &JudgedRun,
    ) -> Result<Option<JudgedRun>, Fault> {
        let unpressed = self.fit.input.without_key_press();
        let Some(input) = unpressed.filter(|_| run.judgement.merit() > Merit::Wrong) else {
            return Ok(None);
        };
        let plain = self.with(Fit { input, ..self.fit.clone() });
        let outcome = plain.execute(plain.job(case, Time::Short))?;
        let had_answered =
            outcome.stop.is_some() || plain.judge_effects(case, &outcome)?.merit() > Merit::Wrong;
        (!had_answered).then(|| plain.judge(case, outcome)).transpose()
    }
}
