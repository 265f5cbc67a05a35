//! From a program's source to its result on one problem, whatever the kind of question.

use super::case_runner::CaseRunner;
use super::evaluation::Evaluation;
use super::fit::OutputPlace;
use super::prepared::PreparedProblem;
use super::record::{CaseRecord, is_constant};
use super::schedule::Timed;
use super::{chance, doubt, restrictions, unoptimised};
use crate::case::Case;
use crate::compare::is_html;
use crate::language::Speed;
use crate::model::{
    Allowance, Doubt, DoubtCause, Fault, ProblemResult, ProgramRecord, Status, Verdict, text,
};
use crate::program::ProgramFiles;
use crate::question::{BuildFailure, Built, Merit, Time};

impl<'a> PreparedProblem<'a> {
    /// Everything about a program but its score.
    pub fn evaluate(&self, source: &ProgramFiles<'a>) -> ProblemResult {
        let result = self.try_to_evaluate(source).and_then(|mut result| {
            self.doubt_names(source, &mut result, |copy| self.try_to_evaluate(copy))?;
            self.doubt_build(source, &mut result, |copy| self.try_to_evaluate(copy))?;
            Ok(result)
        });
        let mut result = result.unwrap_or_else(|fault| {
            self.without_cases(source, Status::JudgeFault, &fault.to_string())
        });
        let called = self.problem.question.functions();
        result.doubts.extend(restrictions::doubts(self.problem.entry, source, &called));
        result
    }

    /// Whether the program is meant for this problem: no sample shows it wrong. There must be one.
    pub fn passes_samples(&self, source: &ProgramFiles<'a>) -> Result<bool, Fault> {
        // Cases that are code have no samples, so passing most of them must do.
        let (cases, least) = match !self.suite.cases.iter().any(Case::has_input) {
            true => (&self.suite.cases[..], self.suite.cases.len() / 2 + 1),
            false => (self.suite.samples(), self.suite.samples().len().max(1)),
        };
        self.under_any_name(source, |source| Ok(self.right_among(cases, source)? >= least))
    }

    fn right_among(&self, cases: &[Case], source: &ProgramFiles<'a>) -> Result<usize, Fault> {
        if self.problem.question.refusal(source.language, source).is_some() {
            return Ok(0);
        }
        let Ok(entrant) = self.build(source)? else { return Ok(0) };
        let records = Evaluation::of(self, &entrant, cases)?.records;
        Ok(records.iter().filter(|record| record.merit() >= Merit::Right).count())
    }

    pub(super) fn build(&self, source: &ProgramFiles<'a>) -> Result<Built<'_, 'a>, Fault> {
        self.problem.question.build(source, &|allowance| self.permits(allowance))
    }

    fn try_to_evaluate(&self, source: &ProgramFiles<'a>) -> Result<ProblemResult, Fault> {
        let refused = |language| {
            let why = self.problem.question.refusal(language, source)?;
            Some(self.without_cases(source, Status::Unresolved, &why))
        };
        if let Some(result) = refused(source.language) {
            return Ok(result);
        }
        let entrant = match self.build(source)? {
            Ok(entrant) => entrant,
            Err(failure) => return Ok(self.unbuilt(source, failure)),
        };
        // A repair may have found it to be in another language.
        if let Some(result) = refused(entrant.program.recipe.language) {
            return Ok(result);
        }
        let mut evaluation = Evaluation::of(self, &entrant, &self.suite.cases)?;
        unoptimised::retry(&mut evaluation)?;
        chance::repeat(&mut evaluation)?;
        confirm_afresh(&mut evaluation)?;
        evaluation.take_back_credit_for_junk();
        self.check_files_could_be_seen(&evaluation)?;
        let mut result = self.result_of(source, &evaluation);
        self.diagnose_runs(source, &evaluation, &mut result);
        Ok(result)
    }

    fn unbuilt(&self, source: &ProgramFiles<'a>, failure: BuildFailure) -> ProblemResult {
        let BuildFailure { log, doubt } = failure;
        let mut result = self.without_cases(source, Status::CompileError, &log);
        result
            .doubts
            .extend(doubt.or_else(|| self.languages.doubt(source.language, &source.files, &log)));
        self.diagnose_build(source, &log, &mut result);
        result
    }

    fn result_of(&self, source: &ProgramFiles<'a>, evaluation: &Evaluation) -> ProblemResult {
        let Evaluation { runner, records, to_build, .. } = evaluation;
        let language = runner.fit.program.recipe.language;
        let (cases, mut doubts) = doubt::results(evaluation);
        let mut allowances = to_build.clone();
        allowances.extend(cases.iter().flat_map(|case| case.allowances.clone()));

        let errors = errors(records);
        let doubt =
            errors.as_ref().and_then(|it| self.languages.doubt(language, &source.files, it));
        doubts.extend(doubt.map(|doubt| Doubt {
            summary: without_foreign_names(&doubt.summary, source),
            ..doubt
        }));
        let library = errors.as_ref().and_then(|it| language.missing_library.as_ref()?.capture(it));
        let status =
            if cases.iter().all(|case| case.passed) { Status::Accepted } else { Status::Failed };
        ProblemResult {
            language: Some(language.id.clone()),
            allowances: allowances.into_iter().collect(),
            doubts,
            program: Some(record(runner)),
            ignores_input: self.problem.question.has_answers()
                && is_constant(records)
                && cases.iter().all(|case| case.verdict <= Verdict::WrongAnswer),
            missing_library: library
                .filter(|name| is_written_in(source, name))
                .map(|name| text::head(name, 1, 60)),
            cases,
            ..ProblemResult::new(self.problem.id(), status)
        }
    }

    /// Some machines do not show which files a program opens. One that fails and does the same
    /// whatever its input may have looked for that in a file, and so gets no grade.
    fn check_files_could_be_seen(&self, evaluation: &Evaluation) -> Result<(), Fault> {
        let records = &evaluation.records;
        if self.problem.question.can_be_fitted()
            && self.permits(Allowance::InputFile)
            && records.iter().any(|record| record.merit() < Merit::Right)
            && (records.len() == 1 || is_constant(records))
            && !self.runner.can_observe()?
        {
            return Err(Fault::Machine(
                "the program may open an input file, and this machine does not show which. Grade it on another machine".into(),
            ));
        }
        Ok(())
    }

    fn without_cases(&self, source: &ProgramFiles, status: Status, message: &str) -> ProblemResult {
        ProblemResult {
            language: Some(source.language.id.clone()),
            message: Some(text::head(message.trim_end(), 30, 3000)),
            program: Some(ProgramRecord::default()),
            ..ProblemResult::new(self.problem.id(), status)
        }
    }
}

/// A runtime that stays up must cost nobody a case. So one failure is repeated without it, and if
/// that does better, all of them are.
fn confirm_afresh(evaluation: &mut Evaluation) -> Result<(), Fault> {
    let Evaluation { runner, records, doubts, .. } = &*evaluation;
    let may_be_warm = runner.fit.program.recipe.language.speed.is_some_and(|it| it != Speed::Gcc)
        && runner.referee.is_none()
        && doubts.iter().all(|doubt| doubt.cause != DoubtCause::Chance);
    let is_failure = |it: &&CaseRecord| it.merit() < Merit::Accepted && !it.was_stopped();
    let Some(failed) = records.iter().find(is_failure).filter(|_| may_be_warm) else {
        return Ok(());
    };
    let afresh = CaseRunner { repeat: 1, ..runner.clone() };
    if afresh.run(failed.case, Time::Full)?.judgement.merit() > failed.merit() {
        evaluation.retry(afresh)?;
    }
    Ok(())
}

/// What the first crash said. A program that gets nothing right without crashing said nothing.
fn errors(records: &[CaseRecord]) -> Option<String> {
    let is_all_wrong = records.iter().all(|record| record.merit() == Merit::Wrong);
    records.iter().find_map(CaseRecord::crash).or(is_all_wrong.then(String::new))
}

/// A crash on a hidden case can name whatever that case holds, and students see their doubts.
fn without_foreign_names(summary: &str, source: &ProgramFiles) -> String {
    let parts = summary.split('`').enumerate();
    let kept =
        parts.map(|(at, part)| if at % 2 == 0 || is_written_in(source, part) { part } else { "…" });
    kept.collect::<Vec<_>>().join("`")
}

fn is_written_in(source: &ProgramFiles, name: &str) -> bool {
    source.all_files().any(|file| file.text().contains(name))
}

fn record(runner: &CaseRunner) -> ProgramRecord {
    let CaseRunner { prepared, fit, .. } = runner;
    let (recipe, rules) = (&fit.program.recipe, prepared.terms.rules);
    let show = |words: &[String]| {
        shlex::try_join(words.iter().map(String::as_str).filter(|&word| word != "{speed}")).ok()
    };
    let build_command = fit.program.build_command.as_deref().and_then(show);
    if !prepared.problem.question.can_be_fitted() {
        return ProgramRecord { build_command, ..ProgramRecord::default() };
    }
    let mut writes = match &fit.output {
        OutputPlace::StandardOutput => "standard output".to_owned(),
        OutputPlace::File(path) => format!("the file {}", fit.input.name_of(path)),
    };
    let strings = recipe.sources.iter().flat_map(|file| recipe.language.strings(file));
    if rules.answer_in_file_or_html && { strings }.any(|string| is_html(&string)) {
        writes += ", as HTML";
    }
    let first = prepared.suite.cases.first();
    ProgramRecord {
        build_command,
        run_command: first.and_then(|case| show(&runner.job(case, Time::Full).command)),
        reads: Some(fit.input.describe(rules)),
        writes: Some(writes),
        ..ProgramRecord::default()
    }
}
