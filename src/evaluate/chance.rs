//! A verdict that a second run would not repeat is nobody's grade.

use std::sync::LazyLock;
use std::time::Duration;

use rayon::prelude::*;
use regex::Regex;

use super::case_runner::CaseRunner;
use super::evaluation::Evaluation;
use super::record::CaseRecord;
use crate::model::{Doubt, DoubtCause, Fault};
use crate::question::{Merit, Time};

/// A program that tosses a coin gets through this many further runs once in 4,000 times.
const MOST_REPEATS: usize = 12;

/// A slow program gets as many as fit in this time, and no fewer than the least.
const PATIENCE: Duration = Duration::from_secs(1);
const LEAST_REPEATS: usize = 4;

/// Keeps each case's worst run, and puts the best in doubt.
pub fn repeat(evaluation: &mut Evaluation) -> Result<(), Fault> {
    // Tests that are code get the class's seed for their chance.
    let ended = evaluation.places(|record| record.case.has_input() && !record.verdict().is_limit());
    let is_explained =
        evaluation.doubts.iter().any(|doubt| doubt.cause == DoubtCause::UnsetVariable);
    if ended.is_empty() || is_explained || !may_vary(evaluation, &ended)? {
        return Ok(());
    }
    let cpu: Duration = ended.iter().map(|&at| evaluation.records[at].usage.cpu).sum();
    let affordable = (PATIENCE * ended.len() as u32).div_duration_f64(cpu) as usize;
    let repeats = affordable.clamp(LEAST_REPEATS, MOST_REPEATS);
    let stride = ended.len().div_ceil(repeats);
    let turns = (0..repeats).into_par_iter().map(|turn| {
        let (round, at) = (turn * stride / ended.len(), ended[turn * stride % ended.len()]);
        Ok((at, again(evaluation, at, 2 + round as u32)?))
    });
    let runs = turns.collect::<Result<Vec<_>, Fault>>()?;
    let mut best = evaluation.records.clone();
    for (at, new) in runs {
        // A case that passed in an earlier fit is not this one's to lose.
        if new.merit() > best[at].merit() {
            best[at] = new;
        } else if new.merit() < evaluation.records[at].merit() && evaluation.is_of_last_fit(at) {
            evaluation.records[at] = new;
        }
    }
    if best.iter().zip(&evaluation.records).any(|(best, worst)| best.merit() > worst.merit()) {
        let change = "Its verdicts change from run to run. At its best";
        let cases = evaluation.in_order(&best, |_, result| result);
        evaluation.doubts.push(Doubt::measured(DoubtCause::Chance, change, cases));
    }
    Ok(())
}

/// Its source draws on chance, or it is native code, partly right, that prints something else when
/// run again, as code does that reads unset memory.
fn may_vary(evaluation: &Evaluation, ended: &[usize]) -> Result<bool, Fault> {
    static CHANCE: LazyLock<Regex> = LazyLock::new(|| {
        let clocks = r"\b(?:time|clock|now|microtime|hrtime)\w*\s*\(|nanoTime|TimeMillis";
        Regex::new(&format!(
            r"(?i-u)\bs?rand|random|shuffle|uuid|secrets|thread|concurrent|getpid|\bgo func|{clocks}"
        ))
        .expect("valid")
    });
    let Evaluation { runner, records, .. } = evaluation;
    let recipe = &runner.fit.program.recipe;
    if recipe
        .sources
        .iter()
        .any(|file| CHANCE.is_match(&recipe.language.without_comments(&file.text())))
    {
        return Ok(true);
    }
    let first =
        |is_right| ended.iter().find(|&&at| (records[at].merit() >= Merit::Right) == is_right);
    let (Some(&right), Some(&wrong), true) =
        (first(true), first(false), recipe.language.is_c_or_cpp())
    else {
        return Ok(false);
    };
    let differs =
        |at: usize| Ok::<_, Fault>(again(evaluation, at, 1)?.output != records[at].output);
    Ok(differs(wrong)? || differs(right)?)
}

fn again<'r>(
    evaluation: &Evaluation<'r, '_>,
    at: usize,
    repeat: u32,
) -> Result<CaseRecord<'r>, Fault> {
    let (runner, old) =
        (CaseRunner { repeat, ..evaluation.runner.clone() }, &evaluation.records[at]);
    let run = runner.run(old.case, Time::Full)?;
    Ok(CaseRecord { allowances: old.allowances.clone(), ..CaseRecord::of(old.case, run) })
}
