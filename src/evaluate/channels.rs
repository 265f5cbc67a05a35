//! Sets a run against what its case expects, channel by channel. The worst of them counts.

use std::borrow::Cow;
use std::collections::HashSet;

use super::answer::AnswerJudge;
use super::case_runner::CaseRunner;
use super::fit::OutputPlace;
use crate::case::{Case, Content, ExitStatus, Expected, Printed, Returned};
use crate::compare::{self, Transcript, Unclear, words_in};
use crate::model::{Failure, Fault, File, Limits, Verdict, text};
use crate::question::{
    Effects, JudgedRun, Judgement, Merit, Time, is_uncaught, last_words, tells_of_crash,
};
use crate::sandbox::{Exit, Job, Outcome, can_be_typed};
use crate::trace::traceback;

impl<'a> CaseRunner<'_, 'a> {
    pub fn judge(&self, case: &Case, outcome: Outcome) -> Result<JudgedRun, Fault> {
        let is_forgivable = self.fit.any_status && !tells_of_crash(&text::decode(&outcome.stderr));
        let Effects { returned, has_started, .. } =
            self.prepared.problem.question.effects(&outcome);
        let is_error = |it: &Option<Returned>| matches!(it, Some(Returned::Error(_)));
        let (may_fail, flaw) = match case.expected.status {
            _ if is_error(&case.expected.returned) => (is_error(&returned), None),
            None | Some(ExitStatus::Code(0)) => (false, None),
            Some(ExitStatus::Quiet) => {
                let message = self.message(case, &outcome)?;
                (message.is_none(), message)
            }
            Some(wanted) => (!is_uncaught(&outcome), wrong_status(wanted, outcome.exit)),
        };
        let is_forgiven = is_forgivable
            && case.input.call.is_none()
            && matches!(case.expected.status, None | Some(ExitStatus::Quiet));
        let judgement = match self.bench().judge_ending(&outcome, may_fail || is_forgiven) {
            Some(failed) => failed,
            None => match (self.judge_effects(case, &outcome)?, flaw) {
                (judgement, Some(flaw)) if judgement.merit() > Merit::Wrong => Err(flaw).into(),
                (judgement, _) if judgement.merit() == Merit::Wrong => {
                    thread_crash(&outcome).unwrap_or(judgement)
                }
                (judgement, _) => judgement,
            },
        };
        let status_was_forgiven = !outcome.succeeded()
            && !may_fail
            && is_forgiven
            && judgement.verdict() <= Verdict::WrongAnswer;
        let run =
            JudgedRun { status_was_forgiven, has_started, ..JudgedRun::new(judgement, outcome) };
        self.with_memory_checked(case, run)
    }

    /// All but how the run ended.
    pub fn judge_effects(&self, case: &Case, outcome: &Outcome) -> Result<Judgement, Fault> {
        let (Case { expected, .. }, question) = (case, &self.prepared.problem.question);
        let (effects, judge) = (question.effects(outcome), self.answer_judge());
        let language = self.fit.program.recipe.language;
        let mut judgements = Vec::new();
        if let Some(wanted) = &expected.returned {
            judgements.push(
                question
                    .check_call(&case.input, wanted, &effects, language, &self.prepared.suite)
                    .map(|()| 1.0)
                    .into(),
            );
        }
        for (path, wanted) in expected.written() {
            judgements.push(match left_file(case, &effects, path) {
                Some(file) => judge.judge_file(case, wanted, file).about(&format!("in {path}")),
                None => Err(Failure::new(format!("it did not write the file {path}"), "")).into(),
            });
        }
        if !self.prepared.problem.package.has_manifest {
            judgements.extend(spoilt_file(case, &effects).map(|failure| Err(failure).into()));
        }
        if let Some(wanted) = &expected.stdout {
            judgements.push(self.judge_printed(case, wanted, outcome, &effects)?);
        }
        if let Some(wanted) = &expected.stderr {
            judgements
                .push(judge.judge_errors(case, wanted, &effects.stderr).about("on standard error"));
        }
        Ok(judgements.into_iter().min_by_key(Judgement::merit).unwrap_or(Judgement::Accepted(1.0)))
    }

    fn judge_printed(
        &self,
        case: &Case,
        wanted: &Printed,
        outcome: &Outcome,
        effects: &Effects,
    ) -> Result<Judgement, Fault> {
        let judge = self.answer_judge();
        let output = match wanted {
            Printed::Whole(Content::Bytes(bytes)) => {
                return Ok(match &self.prepared.problem.checker {
                    Some(checker) => checker.check(case, &effects.stdout)?.into(),
                    None => {
                        compare::byte_difference(bytes, &effects.stdout).map_or(Ok(1.0), Err).into()
                    }
                });
            }
            Printed::Holding(texts) => {
                return Ok(judge.judge_held(case, texts, &self.output(outcome)));
            }
            Printed::Whole(Content::Text(_)) => self.output(outcome),
        };
        let typed = || self.transcript(case, outcome);
        let judgement = judge.judge(case, &output, typed)?;
        let judgement = self.with_messages_read((case, &output), judgement, typed)?;
        let (screen, errors) = (text::decode(&effects.stdout), text::decode(&effects.stderr));
        // A log may hold the right value beside a wrong answer on the screen.
        if judgement.merit() >= Merit::Right
            && self.fit.output.needs_allowance(self.prepared.terms.rules)
            && judge.is_offered(case, &screen)
        {
            let summary = "a file that it wrote holds the answer, but it printed something else";
            let failure = Failure::new(summary, text::head(&screen, 4, 240));
            return Ok(Judgement::Unclear(Unclear::AmongOtherLines, failure));
        }
        if judgement.merit() >= Merit::Right || !self.prepared.problem.forgives_wording() {
            return Ok(judgement);
        }
        // On a screen, nobody sees which stream a message came by. At a terminal, prompts take that one.
        let has_message = case.expected.stderr.is_none()
            && !self.fit.input.at_terminal
            && !errors.trim().is_empty()
            && (case.expected.must_fail()
                || !screen.trim().is_empty() && self.wording.explains(&errors, ""));
        for both in [format!("{screen}{errors}"), format!("{errors}{screen}")]
            .iter()
            .filter(|_| has_message)
        {
            if judge.judge(case, both, || Ok(None))?.merit() >= Merit::Right {
                let summary = "right answer, but the message belongs on standard output";
                return Ok(judge.wrong_format(Failure::new(summary, last_words(&errors))));
            }
        }
        // Where a file is all of the answer, a report such as "Copied 2 lines" is only wording.
        if case.expected.output().trim().is_empty()
            && case.expected.written().next().is_some()
            && words_in(&screen).iter().any(|word| self.wording.has_word(word))
        {
            let summary = "right answer, but it must print nothing";
            return Ok(judge.wrong_format(Failure::new(summary, text::head(&screen, 4, 240))));
        }
        Ok(judgement)
    }

    /// What the program printed, or wrote in place of that.
    pub fn output(&self, outcome: &Outcome) -> String {
        let effects = self.prepared.problem.question.effects(outcome);
        self.fit.output.text(&effects, self.prepared.terms.rules).into_owned()
    }

    /// What the program did on the channels that the case checks, to show beside what it expects.
    pub fn shown(&self, Case { expected, .. }: &Case, outcome: &Outcome) -> String {
        let effects = self.prepared.problem.question.effects(outcome);
        let stdout = expected.stdout.as_ref().map(|wanted| match wanted {
            Printed::Whole(Content::Bytes(_)) => Content::Bytes(effects.stdout[..].into()),
            _ => (*self.output(outcome)).into(),
        });
        let status = match outcome.exit {
            Exit::Code(code) if expected.must_fail() => Some(ExitStatus::Code(code)),
            _ => None,
        };
        let stderr = expected.stderr.as_ref().map(|_| Content::of(&effects.stderr));
        let mut did = effects.all();
        did.returned.take_if(|_| expected.returned.is_none());
        did.files.iter_mut().for_each(|files| {
            files.retain(|path, _| expected.written().any(|(wanted, _)| wanted == path));
        });
        Expected { stdout: stdout.map(Printed::Whole), stderr, status, ..did }.to_string()
    }

    pub fn answer_judge(&self) -> AnswerJudge<'_, 'a> {
        self.prepared.answer_judge(&self.wording)
    }

    /// The run as it goes at a terminal, where it shows when the program waits for input.
    fn transcript(&self, case: &Case, outcome: &Outcome) -> Result<Option<Transcript>, Fault> {
        let job = self.job(case, Time::Full);
        if self.fit.output != OutputPlace::StandardOutput
            || !self.prepared.problem.question.can_be_fitted()
            || !can_be_typed(&job.stdin.text())
        {
            return Ok(None);
        }
        // A program that behaves otherwise at a terminal must not cost a whole time limit each time.
        let is_quick = outcome.usage.cpu * 3 < self.limits(Time::Short).cpu;
        let cpu = self.limits(if is_quick { Time::Short } else { Time::Full }).cpu;
        let typed = match job.at_terminal {
            true => Cow::Borrowed(outcome),
            false => {
                let limits = Limits { cpu, ..job.limits };
                Cow::Owned(self.execute(Job { at_terminal: true, limits, ..job })?)
            }
        };
        let is_alike = typed.stop.is_none() && typed.exit == outcome.exit;
        let lines = case.input.text().lines().count();
        Ok(is_alike.then(|| Transcript::with_waits(&typed.stdout, &typed.waits, lines)))
    }

    /// What the program said where it must stop silently: any word that it does not also print on
    /// an ordinary case.
    fn message(&self, case: &Case, outcome: &Outcome) -> Result<Option<Failure>, Fault> {
        let said = |run: &Outcome| format!("{}\n{}", self.output(run), text::decode(&run.stderr));
        let mut news = &words_in(&said(outcome)) - &words_in(case.expected.output());
        let ordinary =
            self.prepared.suite.cases.iter().find(|other| other.expected.status.is_none());
        if let Some(ordinary) = ordinary.filter(|_| !news.is_empty() && outcome.stop.is_none()) {
            news = &news - &words_in(&said(&self.execute(self.job(ordinary, Time::Full))?));
        }
        let said = said(outcome);
        let line = said.lines().rfind(|line| !words_in(line).is_disjoint(&news));
        Ok(line.map(|line| {
            Failure::new("it must stop with no message here", text::head(line, 1, 200))
        }))
    }
}

fn wrong_status(wanted: ExitStatus, exit: Exit) -> Option<Failure> {
    let wanted = match wanted {
        ExitStatus::Code(code) if exit != Exit::Code(code) => format!("status {code}"),
        ExitStatus::Failure if exit == Exit::Code(0) => "a status other than 0".into(),
        _ => return None,
    };
    Some(Failure::new(format!("it must exit with {wanted} here, but {exit}"), ""))
}

/// An error that ends one thread leaves the status at 0, and the answer unsaid.
fn thread_crash(outcome: &Outcome) -> Option<Judgement> {
    let errors = text::decode(&outcome.stderr);
    let failure = Failure::new("one of its threads crashed", last_words(&errors));
    let has_crashed = outcome.succeeded() && traceback::ended_a_thread(&errors);
    has_crashed.then_some(Judgement::Rejected(Verdict::RuntimeError, failure))
}

/// A file that the solution leaves alone may be written anew, but must lose nothing.
fn spoilt_file(case: &Case, effects: &Effects) -> Option<Failure> {
    let is_spoilt = |file: &&File| {
        let is_answer = case.expected.written().any(|(path, _)| *path == file.path);
        match case.input.files.get(&file.path).filter(|_| !is_answer) {
            Some(Content::Text(given)) => {
                let left = file.text();
                let parts =
                    |text| str::split(text, |c: char| !c.is_alphanumeric()).collect::<HashSet<_>>();
                parts(given).difference(&parts(&left)).any(|part| !part.is_empty())
            }
            Some(Content::Bytes(given)) => **given != *file.bytes,
            None => false,
        }
    };
    let path = &effects.written.iter().find(is_spoilt)?.path;
    Some(Failure::new(format!("it overwrote the file {path}, which must stay as it is"), ""))
}

/// The file as the program wrote it, or else as it was given.
fn left_file<'f>(case: &'f Case, effects: &Effects<'f>, path: &str) -> Option<&'f [u8]> {
    let written = effects.written.iter().find(|file| file.path == path);
    written.map(|file| &*file.bytes).or(case.input.files.get(path).map(Content::bytes))
}
