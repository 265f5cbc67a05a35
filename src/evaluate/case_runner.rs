//! Runs one program on one case, in one fit, and judges the run.

use std::borrow::Cow;

use super::answer::AnswerJudge;
use super::fit::{Fit, OutputPlace};
use super::judgement::{JudgedRun, Judgement, Merit};
use super::prepared::PreparedProblem;
use super::time::Time;
use super::verdict;
use crate::compare::{Transcript, Unclear, Wording, words_in};
use crate::model::{Failure, Fault, Limits, Verdict, text};
use crate::problem::{Calls, Case, Checker, Problem};
use crate::program::Runnable;
use crate::sandbox::{Job, Outcome, can_be_typed};

#[derive(Clone)]
pub struct CaseRunner<'r, 'a> {
    pub prepared: &'r PreparedProblem<'a>,
    pub wording: &'r Wording,
    pub fit: Fit<'a>,
}

impl<'r, 'a> CaseRunner<'r, 'a> {
    pub fn with(&self, fit: Fit<'a>) -> Self {
        Self { fit, ..*self }
    }

    pub fn limits(&self, time: Time) -> Limits {
        let language = self.fit.program.recipe.language;
        time.limits(self.prepared.limits_for(language), language)
    }

    /// The case's input as this program is given it.
    pub fn input<'c>(&self, case: &'c Case) -> Cow<'c, str> {
        let reference = &self.prepared.problem.reference;
        let respelled = self.fit.input.respelled.then(|| reference.respell(&case.input)).flatten();
        respelled.map_or((*case.input).into(), Cow::Owned)
    }

    pub fn job(&self, case: &Case, time: Time) -> Job {
        let Fit { program, input, .. } = &self.fit;
        let mut job = self.job_without_input(case, time);
        let (Problem { package, rules, .. }, recipe) = (&self.prepared.problem, &program.recipe);
        input.arrange(&mut job, &self.input(case), *rules, &recipe.data);
        if let Some(calls) = &package.calls {
            calls.arrange(&mut job, recipe, &package.included(recipe.language), &case.input);
        }
        job
    }

    /// What the program writes to standard error on this case.
    pub fn errors(&self, case: &Case) -> Result<String, Fault> {
        Ok(text::decode(&self.run(case, Time::Full)?.outcome.stderr).into_owned())
    }

    fn job_without_input(&self, case: &Case, time: Time) -> Job {
        let mut job = self.fit.program.job(self.limits(time));
        job.has_exact_limit = time < Time::Full;
        job.command.extend_from_slice(&case.settings.arguments);
        job.files.extend_from_slice(&case.settings.files);
        job
    }

    pub fn execute(&self, job: Job) -> Result<Outcome, Fault> {
        self.prepared.runner.run(&self.fit.program, job)
    }

    pub fn run(&self, case: &Case, time: Time) -> Result<JudgedRun, Fault> {
        if let Some(interactor) = self.prepared.problem.interactor() {
            return self.converse(case, interactor, time);
        }
        let run = self.judge(case, self.execute(self.job(case, time))?)?;
        if !case.lacks_final_newline || run.judgement.merit() == Merit::Accepted {
            return Ok(run);
        }
        // The fixture as the instructor saved it is as good an input as the tidied one.
        let as_saved = Case {
            input: case.input.trim_end_matches('\n').into(),
            lacks_final_newline: false,
            ..case.clone()
        };
        let again = self
            .run(&as_saved, if run.outcome.timed_out() { time.min(Time::Short) } else { time })?;
        Ok(if again.judgement.merit() > run.judgement.merit() { again } else { run })
    }

    pub fn judge(&self, case: &Case, outcome: Outcome) -> Result<JudgedRun, Fault> {
        let is_forgivable =
            self.fit.any_status && !verdict::tells_of_crash(&text::decode(&outcome.stderr));
        let message = if case.stops_early { self.message(case, &outcome)? } else { None };
        let may_fail = case.stops_early && message.is_none();
        let judgement = match self.judge_ending(&outcome, is_forgivable || may_fail) {
            Some(failed) => failed,
            None => match (self.judge_answer(case, &outcome)?, message) {
                (judgement, Some(message)) if judgement.merit() > Merit::Wrong => {
                    Judgement::Rejected(Verdict::WrongAnswer, message)
                }
                (judgement, _) => judgement,
            },
        };
        let status_was_forgiven =
            !outcome.succeeded() && !may_fail && judgement.verdict() <= Verdict::WrongAnswer;
        Ok(JudgedRun { judgement, outcome, status_was_forgiven })
    }

    pub fn answer<'o>(&self, outcome: &'o Outcome) -> Cow<'o, str> {
        match self.prepared.problem.package.calls {
            Some(_) => Calls::value_in(&outcome.stdout).into(),
            None => self.fit.output.text(outcome, self.prepared.problem.rules),
        }
    }

    pub fn answer_judge(&self) -> AnswerJudge<'r, 'a> {
        self.prepared.answer_judge(self.wording)
    }

    fn judge_answer(&self, case: &Case, outcome: &Outcome) -> Result<Judgement, Fault> {
        if let Some(calls) = &self.prepared.problem.package.calls {
            return Ok(calls.check(&case.answer, outcome, self.fit.program.recipe.language).into());
        }
        let judge = self.answer_judge();
        let judgement =
            judge.judge(case, &self.answer(outcome), || self.transcript(case, outcome))?;
        // A log may hold the right value beside a wrong answer on the screen.
        let has_rival = judgement.merit() >= Merit::Right
            && self.fit.output.needs_allowance(self.prepared.problem.rules)
            && judge.is_offered(case, &text::decode(&outcome.stdout));
        if has_rival {
            let summary = "a file that it wrote holds the answer, but it printed something else";
            let detail = text::head(&text::decode(&outcome.stdout), 4, 240);
            return Ok(Judgement::Unclear(Unclear::AmongOtherLines, Failure::new(summary, detail)));
        }
        Ok(judgement)
    }

    /// The run as it goes at a terminal, where it shows when the program waits for input.
    fn transcript(&self, case: &Case, outcome: &Outcome) -> Result<Option<Transcript>, Fault> {
        let job = self.job(case, Time::Full);
        if self.fit.output != OutputPlace::StandardOutput || !can_be_typed(&job.stdin.text()) {
            return Ok(None);
        }
        // A program that behaves otherwise at a terminal must not cost a whole time limit each time.
        let time = if outcome.usage.cpu * 3 < self.limits(Time::Short).cpu {
            Time::Short
        } else {
            Time::Full
        };
        let limits = Limits { cpu: self.limits(time).cpu, ..job.limits };
        let typed = match job.at_terminal {
            true => outcome.clone(),
            false => self.execute(Job { at_terminal: true, limits, ..job })?,
        };
        let is_alike = typed.stop.is_none() && typed.exit == outcome.exit;
        // What comes before "press Enter" is no prompt for the case's input.
        let mut waits = typed.waits;
        waits.iter_mut().skip(case.input.lines().count()).for_each(|wait| wait.got_line = false);
        Ok(is_alike.then(|| Transcript::with_waits(&typed.stdout, &waits)))
    }

    /// What the program said where it must stop silently: any word that it does not also print on
    /// an ordinary case.
    fn message(&self, case: &Case, outcome: &Outcome) -> Result<Option<Failure>, Fault> {
        let said = |run: &Outcome| format!("{}\n{}", self.answer(run), text::decode(&run.stderr));
        let mut news = &words_in(&said(outcome)) - &words_in(&case.answer);
        let ordinary = self.prepared.suite.cases.iter().find(|other| !other.stops_early);
        if let Some(ordinary) = ordinary.filter(|_| !news.is_empty() && outcome.stop.is_none()) {
            news = &news - &words_in(&said(&self.execute(self.job(ordinary, Time::Full))?));
        }
        let said = said(outcome);
        let line = said.lines().rfind(|line| !words_in(line).is_disjoint(&news));
        Ok(line.map(|line| {
            Failure::new("it must stop with no message here", text::head(line, 1, 200))
        }))
    }

    /// The verdict of a run that did not end well.
    fn judge_ending(&self, outcome: &Outcome, any_status_is_fine: bool) -> Option<Judgement> {
        let context = verdict::Context {
            limits: self.limits(Time::Full),
            out_of_memory: self.fit.program.recipe.language.out_of_memory.as_deref(),
            static_size: self.fit.program.static_size(),
            any_status_is_fine,
        };
        verdict::of_run(outcome, &context)
    }

    /// Whichever side ends first has the say, as the other only suffers from its leaving.
    fn converse(
        &self,
        case: &Case,
        interactor: &Checker<'a>,
        time: Time,
    ) -> Result<JudgedRun, Fault> {
        let own = self.job_without_input(case, time);
        let (other, mut theirs) = interactor.interactor(case)?;
        // Waiting for the program is not the interactor's fault.
        theirs.limits.wall += own.limits.wall * 2;
        let [outcome, heard] =
            self.prepared.runner.converse([(&self.fit.program, own), (other, theirs)])?;

        let ruling = || interactor.interactor_ruling(case, &heard).map(Judgement::from);
        let judgement = match self.judge_ending(&outcome, false) {
            None => ruling()?,
            Some(failed) if heard.usage.ended < outcome.usage.ended => match ruling()? {
                Judgement::Accepted(_) => failed,
                rejected => rejected,
            },
            Some(failed) => failed,
        };
        Ok(JudgedRun { judgement, outcome, status_was_forgiven: false })
    }
}

/// The text that the program has to print from.
pub fn wording(program: &Runnable) -> Wording {
    let recipe = &program.recipe;
    Wording::of(recipe.sources.iter().flat_map(|file| recipe.language.strings(file)))
}
