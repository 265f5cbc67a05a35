//! Edits of a right program that no case catches, and inputs that would.

use rayon::prelude::*;

use super::fix::LONGEST_SOURCE;
use super::own_file::OwnFiles;
use super::sieve::{BATCH, Sieve};
use crate::case::{Case, Input};
use crate::edit::{self, Code, Edit};
use crate::evaluate::PreparedProblem;
use crate::evaluate::case_runner::CaseRunner;
use crate::evaluate::counterexample::shrunk;
use crate::evaluate::evaluation::Evaluation;
use crate::evaluate::fit::Fit;
use crate::model::{Fault, File};
use crate::package::Example;
use crate::question::Merit;
use crate::question::Time;

/// How many generated inputs are tried on an edit that the cases miss.
const FRESH_CASES: u64 = 100;

pub struct Mutants {
    /// The accepted solution that was edited.
    pub program: String,
    pub tried: usize,
    pub survivors: Vec<Survivor>,
}

/// An edit with which the program still passes every case. It may do no harm.
pub struct Survivor {
    pub edit: Edit,
    /// An input that the edited program fails and the original passes.
    pub caught_by: Option<Input>,
}

impl PreparedProblem<'_> {
    /// For each accepted solution that passes on this machine.
    pub fn mutants(&self) -> Result<Vec<Mutants>, Fault> {
        let examples = self.problem.package.examples.par_iter().with_max_len(1);
        let accepted = examples.filter(|example| example.folder == "accepted");
        let fresh = self.fresh_cases(FRESH_CASES);
        accepted.filter_map(|example| self.mutants_of(example, &fresh).transpose()).collect()
    }

    fn mutants_of(&self, example: &Example, fresh: &[Case]) -> Result<Option<Mutants>, Fault> {
        let source = self.problem.question.example(example);
        let source = source.filter(|source| self.builder.check_tools(source.language).is_ok());
        let Some(source) = source.filter(|_| self.problem.question.has_answers()) else {
            return Ok(None);
        };
        let Ok(entrant) = self.build(&source)? else { return Ok(None) };
        let evaluation = Evaluation::of(self, &entrant, &self.suite.cases)?;
        let files = OwnFiles::of(self, &source, &evaluation.runner.fit.program.recipe);
        let is_right = evaluation.records.iter().all(|record| record.merit() == Merit::Accepted);
        let file = files.suspect(None).map(|file| &file.built);
        let Some(file) = file.filter(|file| is_right && file.bytes.len() <= LONGEST_SOURCE) else {
            return Ok(None);
        };

        let mut sieve = Sieve::new(&evaluation, file, std::iter::empty())?;
        let mut edits = edit::mutations(&Code::new(&file.text(), source.language));
        edits.truncate(sieve.most_tries());
        let mut mutants =
            Mutants { program: example.program.name.clone(), tried: 0, survivors: vec![] };
        for batch in edits.chunks(BATCH) {
            let passing = sieve.passing(batch)?.into_par_iter().with_max_len(1);
            let survivors = passing.map(|edit| survivor(&evaluation.runner, file, edit, fresh));
            mutants
                .survivors
                .extend(survivors.collect::<Result<Vec<_>, _>>()?.into_iter().flatten());
            if sieve.is_spent() {
                break;
            }
            mutants.tried += batch.len();
        }
        Ok(Some(mutants))
    }
}

/// `None` if a case catches the edit after all, once it is built as any program is.
fn survivor(
    original: &CaseRunner,
    file: &File,
    edit: &Edit,
    fresh: &[Case],
) -> Result<Option<Survivor>, Fault> {
    let Some(text) = edit.apply(&file.text()) else { return Ok(None) };
    let built =
        original.prepared.builder.with_source(&original.fit.program, File::new(&*file.path, text));
    let Ok(program) = built? else { return Ok(None) };
    let mutant = original.with(Fit { program, ..original.fit.clone() });
    let passes = |runner: &CaseRunner, case: &Case| {
        Ok::<_, Fault>(runner.run(case, Time::Full)?.judgement.merit() == Merit::Accepted)
    };
    for case in &original.prepared.suite.cases {
        if !passes(&mutant, case)? {
            return Ok(None);
        }
    }
    for case in fresh {
        let run = mutant.run(case, Time::Full)?;
        if run.judgement.merit() < Merit::Accepted && passes(original, case)? {
            let caught_by = shrunk(&mutant, case, run)?.map(|(input, _)| input);
            return Ok(Some(Survivor { edit: edit.clone(), caught_by }));
        }
    }
    Ok(Some(Survivor { edit: edit.clone(), caught_by: None }))
}
