//! A C or C++ program that reads a variable before setting it may have worked for its author.
//!
//! If it passes every case when built without optimisation, that is how its author saw it. If it
//! does so only when its variables are made to start at 0, the judge cannot tell what they saw.

use super::case_runner::CaseRunner;
use super::evaluation::Evaluation;
use super::fit::Fit;
use super::schedule::Timed;
use crate::model::{Allowance, Doubt, DoubtCause, Fault, Verdict};
use crate::question::Merit;
use crate::question::Time;

pub fn retry(evaluation: &mut Evaluation) -> Result<(), Fault> {
    let language = evaluation.runner.fit.program.recipe.language;
    let has_failed = evaluation.records.iter().any(|record| record.merit() < Merit::Right);
    let prepared = evaluation.runner.prepared;
    let is_permitted =
        prepared.permits(Allowance::NoOptimisation) && prepared.problem.question.can_be_rebuilt();
    if !has_failed || !is_permitted || language.unoptimised.is_empty() {
        return Ok(());
    }
    // Most wrong programs fail here, and so cost one build. An older compiler lacks the flag.
    let zeroed = rebuilt(evaluation, &language.zeroed)?;
    if let Some(zeroed) = &zeroed
        && !mends_all(zeroed, evaluation)?
    {
        return Ok(());
    }
    if let Some(plain) = rebuilt(evaluation, &language.unoptimised)?
        && mends_all(&plain, evaluation)?
    {
        evaluation.retry(plain)?;
        return Ok(());
    }
    let summary =
        "It reads a variable before setting it, and passes every case if that starts at 0.";
    let doubt = zeroed.map(|_| Doubt::new(DoubtCause::UnsetVariable, summary));
    evaluation.doubts.extend(doubt);
    Ok(())
}

fn rebuilt<'r, 'a>(
    evaluation: &Evaluation<'r, 'a>,
    flags: &[String],
) -> Result<Option<CaseRunner<'r, 'a>>, Fault> {
    let runner = &evaluation.runner;
    let mut recipe = runner.fit.program.recipe.with_flags(flags);
    recipe.allowances.insert(Allowance::NoOptimisation);
    let built = runner.prepared.builder.build(&recipe, &|_| false)?;
    let any_status = runner.prepared.may_forgive_status();
    Ok(built.ok().map(|program| runner.with(Fit { program, any_status, ..runner.fit.clone() })))
}

/// Whether every case that failed is right in this build.
fn mends_all(runner: &CaseRunner, evaluation: &Evaluation) -> Result<bool, Fault> {
    for record in evaluation.records.iter().filter(|record| record.merit() < Merit::Right) {
        let time = if record.timed_out() { Time::Short } else { Time::Full };
        let is_after_flood = record.verdict() == Verdict::OutputLimit;
        let runner = CaseRunner { is_after_flood, ..runner.clone() };
        if runner.run(record.case, time)?.judgement.merit() < Merit::Right {
            return Ok(false);
        }
    }
    Ok(true)
}
