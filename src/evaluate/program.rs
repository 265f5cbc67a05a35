//! From a program's source to its result on one problem.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::case_runner::{CaseRunner, wording};
use super::doubt;
use super::evaluation::Evaluation;
use super::fit::{Fit, OutputPlace};
use super::judgement::Merit;
use super::prepared::PreparedProblem;
use super::record::is_constant;
use super::time::Time;
use super::{restrictions, unoptimised};
use crate::compare::{Wording, is_html};
use crate::model::{
    Allowance, CaseResult, Fault, ProblemResult, ProgramRecord, Status, Verdict, text,
};
use crate::program::{Built, ProgramFiles, Recipe, Runnable};

impl<'a> PreparedProblem<'a> {
    /// Everything about a program but its score.
    pub fn evaluate(&self, source: &ProgramFiles<'a>) -> ProblemResult {
        let result = self.try_to_evaluate(source).and_then(|mut result| {
            self.doubt_names(source, &mut result, |copy| self.try_to_evaluate(copy))?;
            Ok(result)
        });
        let mut result =
            result.unwrap_or_else(|fault| self.without_cases(source, Status::JudgeFault, &fault.0));
        result.doubts.extend(restrictions::doubts(self.problem.entry, source));
        result
    }

    /// Whether no sample shows the program wrong. There must be one.
    pub fn passes_samples(&self, source: &ProgramFiles<'a>) -> Result<bool, Fault> {
        self.under_any_name(source, |source| self.passes_samples_as_it_is(source))
    }

    fn passes_samples_as_it_is(&self, source: &ProgramFiles<'a>) -> Result<bool, Fault> {
        if let Some(tests) = &self.problem.unit_tests {
            return self.passes_most(tests, source);
        }
        let samples = self.suite.samples();
        let built = if self.problem.refusal(source.language).is_none() {
            self.build(source)?.ok()
        } else {
            None
        };
        let Some(program) = built else { return Ok(false) };
        let wording = wording(&program);
        let evaluation = Evaluation::of(self.plain_runner(program, &wording), samples)?;
        Ok(!samples.is_empty()
            && evaluation.records.iter().all(|record| record.merit() >= Merit::Right))
    }

    pub(super) fn build(&self, source: &ProgramFiles<'a>) -> Result<Built<'a>, Fault> {
        self.builder.build(&self.recipe(source), &|allowance| self.permits(allowance))
    }

    pub(super) fn recipe(&self, source: &ProgramFiles<'a>) -> Recipe<'a> {
        let mut recipe = Recipe::new(source);
        recipe.include(&self.problem.package.included(source.language), self.languages);
        recipe
    }

    pub(super) fn plain_runner<'r>(
        &'r self,
        program: Runnable<'a>,
        wording: &'r Wording,
    ) -> CaseRunner<'r, 'a> {
        CaseRunner {
            prepared: self,
            wording,
            fit: Fit::plain(program, self.permits(Allowance::ExitStatus)),
        }
    }

    fn try_to_evaluate(&self, source: &ProgramFiles<'a>) -> Result<ProblemResult, Fault> {
        if let Some(tests) = &self.problem.unit_tests {
            return self.evaluate_on(tests, source);
        }
        let program = match self.build(source)? {
            Ok(program) => program,
            Err(error) => {
                let doubt = self.languages.doubt(source.language, &source.files, &error.log);
                let mut result = self.without_cases(source, Status::CompileError, &error.log);
                self.diagnose_build(source, &error.log, &mut result);
                return Ok(ProblemResult { doubts: doubt.into_iter().collect(), ..result });
            }
        };
        if let Some(why) = self.problem.refusal(program.recipe.language) {
            return Ok(self.without_cases(source, Status::Unresolved, &why));
        }
        let wording = wording(&program);
        let mut evaluation =
            Evaluation::of(self.plain_runner(program, &wording), &self.suite.cases)?;
        let unset_variable = unoptimised::retry(&mut evaluation)?;
        self.check_files_could_be_seen(&evaluation)?;
        let Evaluation { runner, records, to_build, .. } = &evaluation;

        let causes = doubt::causes(records);
        let mut by_case: HashMap<_, _> = (records.iter().zip(&causes))
            .map(|(record, &doubt)| {
                (std::ptr::from_ref(record.case), CaseResult { doubt, ..record.result() })
            })
            .collect();
        let cases: Vec<_> = self
            .suite
            .cases
            .iter()
            .filter_map(|case| by_case.remove(&std::ptr::from_ref(case)))
            .collect();
        let mut allowances = to_build.clone();
        allowances.extend(cases.iter().flat_map(|case| case.allowances.clone()));

        let recipe = &runner.fit.program.recipe;
        let errors = first_errors(&evaluation)?;
        let mut doubts = doubt::doubts(&causes);
        doubts.extend(unset_variable);
        doubts.extend(
            errors
                .as_ref()
                .and_then(|errors| self.languages.doubt(recipe.language, &recipe.sources, errors)),
        );
        let library = errors
            .as_ref()
            .and_then(|errors| recipe.language.missing_library.as_ref()?.capture(errors));
        let status =
            if cases.iter().all(|case| case.passed) { Status::Accepted } else { Status::Failed };
        let mut result = ProblemResult {
            language: Some(recipe.language.id.clone()),
            allowances: allowances.into_iter().collect(),
            doubts,
            program: Some(record(runner)?),
            ignores_input: is_constant(records)
                && cases.iter().all(|case| case.verdict <= Verdict::WrongAnswer),
            missing_library: library.map(|name| text::head(name, 1, 60)),
            cases,
            ..ProblemResult::new(self.problem.id(), status)
        };
        self.diagnose_runs(source, &evaluation, &mut result);
        Ok(result)
    }

    /// Some machines do not show which files a program opens. One that may have failed for that
    /// reason gets no grade.
    fn check_files_could_be_seen(&self, evaluation: &Evaluation) -> Result<(), Fault> {
        static OPENS_FILES: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"(?i)open|file|fstream|assign|StreamReader").expect("valid")
        });
        let Evaluation { runner, records, .. } = evaluation;
        let recipe = &runner.fit.program.recipe;
        let right = records.iter().filter(|record| record.merit() >= Merit::Right).count();
        let may_lack_input = right == 0 || right < records.len() && is_constant(records);
        let opens_files = || {
            recipe
                .sources
                .iter()
                .any(|file| OPENS_FILES.is_match(&recipe.language.without_comments(&file.text())))
        };
        if may_lack_input
            && self.permits(Allowance::InputFile)
            && !self.runner.can_observe()?
            && opens_files()
        {
            return Err(Fault(
                "the program may open an input file, and this machine does not show which. Grade it on another machine".into(),
            ));
        }
        Ok(())
    }

    pub(super) fn without_cases(
        &self,
        source: &ProgramFiles,
        status: Status,
        message: &str,
    ) -> ProblemResult {
        ProblemResult {
            language: Some(source.language.id.clone()),
            message: Some(text::head(message.trim_end(), 30, 3000)),
            program: Some(ProgramRecord::default()),
            ..ProblemResult::new(self.problem.id(), status)
        }
    }
}

/// Standard error on the smallest case, for a program that got nothing right.
fn first_errors(evaluation: &Evaluation) -> Result<Option<String>, Fault> {
    let Evaluation { runner, records, .. } = evaluation;
    let Some(first) =
        records.first().filter(|_| records.iter().all(|record| record.merit() == Merit::Wrong))
    else {
        return Ok(None);
    };
    if first.verdict() != Verdict::RuntimeError {
        return Ok(Some(String::new()));
    }
    runner.errors(first.case).map(Some)
}

fn record(runner: &CaseRunner) -> Result<ProgramRecord, Fault> {
    let CaseRunner { prepared, fit, .. } = runner;
    let show = |words: &[String]| {
        shlex::try_join(words.iter().map(String::as_str).filter(|&word| word != "{speed}")).ok()
    };
    let mut writes = match &fit.output {
        OutputPlace::StandardOutput => "standard output".to_owned(),
        OutputPlace::File(path) => format!("the file {}", fit.input.name_of(path)),
    };
    if prepared.problem.rules.answer_in_file_or_html
        && fit.program.recipe.sources.iter().any(|file| {
            fit.program.recipe.language.strings(file).iter().any(|string| is_html(string))
        })
    {
        writes += ", as HTML";
    }
    Ok(ProgramRecord {
        build_command: fit.program.build_command.as_deref().and_then(show),
        run_command: prepared
            .suite
            .cases
            .first()
            .and_then(|case| show(&runner.job(case, Time::Full).command)),
        reads: Some(fit.input.describe(prepared.problem.rules)),
        writes: Some(writes),
        ..ProgramRecord::default()
    })
}
