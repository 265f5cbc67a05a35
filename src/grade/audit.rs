//! Tests the exam itself, before anyone is graded on it.

use std::collections::HashSet;

use rayon::prelude::*;

use super::score::earned_share;
use crate::case::{Case, Content, Input};
use crate::evaluate::PreparedProblem;
use crate::language::{Language, SQL};
use crate::model::{Audit, CaseResult, Check, Fault, Status, Verdict, text};
use crate::package::Example;
use crate::program::Machine;

/// How many of the answers are tried as a constant output, with a rule and with a checker.
const CONSTANTS: [usize; 2] = [64, 3];

/// A language that is not installed is no failure: nobody may need it.
pub fn check_languages(machine: &Machine) -> Vec<Check> {
    let check = |language: &Language| match machine
        .toolchain(language)
        .map(|_| machine.self_test(language))
    {
        Err(missing) => Check::new(&language.id, None, missing.to_string()),
        Ok(Err(broken)) => Check::new(&language.id, Some(false), broken.to_string()),
        // Finding the tools for SQL has already shown that SQLite loads.
        Ok(Ok(())) if language.self_test.is_none() && language.id != SQL => {
            Check::new(&language.id, None, "installed, but has no `self_test`")
        }
        Ok(Ok(())) => Check::new(&language.id, Some(true), &language.name),
    };
    machine.languages.iter().collect::<Vec<_>>().into_par_iter().map(check).collect()
}

pub fn audit(prepared: &PreparedProblem) -> Result<Audit, Fault> {
    let package = prepared.problem.package;
    let mut examples: Vec<_> = package
        .examples
        .par_iter()
        .with_max_len(1)
        .map(|example| check_example(prepared, example))
        .collect();
    let has_outputs = prepared.problem.question.has_answers();
    let trivial = if has_outputs { trivial_scores(prepared) } else { Ok(vec![]) };
    // A checker that fails on such outputs would leave students without a score.
    let trivial = trivial.unwrap_or_else(|fault| {
        examples.push(Check::new("trivial outputs", Some(false), fault.to_string()));
        vec![]
    });
    Ok(Audit {
        problem: prepared.problem.id().into(),
        cases: prepared.suite.cases.len(),
        limits: prepared.limits,
        inputs: [Check::new("compared", Some(true), prepared.comparison())]
            .into_iter()
            .chain(check_inputs(prepared)?)
            .collect(),
        examples,
        trivial,
    })
}

/// The validators must accept every case, and reject the package's invalid inputs.
fn check_inputs(prepared: &PreparedProblem) -> Result<Vec<Check>, Fault> {
    let (reference, package) = (&prepared.problem.reference, prepared.problem.package);
    if !prepared.suite.cases.iter().any(Case::has_input) {
        return Ok(Vec::new());
    }
    if !reference.can_validate() {
        return Ok(vec![Check::new(
            "inputs",
            None,
            "not checked, as there is no validator in a known language (it is optional)",
        )]);
    }
    let rejected = prepared.suite.cases.par_iter().map(|case| {
        Ok(reference
            .validate(&case.input, &case.settings)?
            .err()
            .map(|why| Check::new(&case.name, Some(false), why)))
    });
    let let_through = package.invalid_inputs.par_iter().map(|file| {
        // Not cleaned: its line ends may be just what is wrong with it.
        let Case { input, settings, .. } = &package.usual_case;
        let input = Input { stdin: Content::of(&file.bytes), ..input.clone() };
        let validity = reference.validate(&input, settings)?;
        Ok(validity.ok().map(|()| Check::new(&file.path, Some(false), "the validators accept it")))
    });
    let failures: Vec<_> =
        rejected.chain(let_through).filter_map(Result::transpose).collect::<Result<_, Fault>>()?;
    Ok(if failures.is_empty() {
        vec![Check::new("inputs", Some(true), "all valid")]
    } else {
        failures
    })
}

fn check_example(prepared: &PreparedProblem, example: &Example) -> Check {
    let check = |passed, remark| Check::new(&example.program.name, passed, remark);
    let result = match prepared.evaluate_example(example) {
        Ok(result) => result,
        Err(why) => return check(None, why.to_string()),
    };
    let failed: Vec<_> = result
        .cases
        .iter()
        .filter(|case| !case.passed && case.verdict != Verdict::Skipped)
        .collect();
    let is_meant_to_pass =
        example.keeps_promise([Verdict::Accepted].into_iter(), 1.0) == Some(true);
    let first_failure = failed.first().filter(|_| is_meant_to_pass).and_then(|case| {
        let summary = &case.failure.as_ref()?.summary;
        Some(format!(". In {}, {summary}. Correct the program or the case", case.name))
    });
    let remark = match (&result.message, failed.first()) {
        (Some(message), _) => format!("{}: {}", result.status, text::head(message, 3, 300)),
        (None, None) => Status::Accepted.to_string(),
        (None, Some(_)) => {
            let runs = failed.chunk_by(|a, b| a.verdict == b.verdict).map(|run| {
                let groups: Vec<_> =
                    run.chunk_by(|a, b| a.group == b.group).map(|group| &*group[0].group).collect();
                format!("{} in {}", run[0].verdict, groups.join(", "))
            });
            let mut seen = HashSet::new();
            let runs: Vec<_> = runs.filter(|run| seen.insert(run.clone())).take(4).collect();
            runs.join("; ") + &first_failure.unwrap_or_default()
        }
    };
    match example
        .keeps_promise(result.cases.iter().map(|case| case.verdict), share(prepared, &result.cases))
    {
        None => check(None, format!("its folder promises nothing ({remark})")),
        kept => check(kept, remark),
    }
}

fn trivial_scores(prepared: &PreparedProblem) -> Result<Vec<(&'static str, f64)>, Fault> {
    let cases = &prepared.suite.cases;
    let score_of = |output: &(dyn Fn(&Case) -> String + Sync)| {
        let result = |case: &Case| Ok(prepared.judge_output(case, &output(case))?.result(case));
        let earned =
            share(prepared, &cases.par_iter().map(result).collect::<Result<Vec<_>, Fault>>()?);
        Ok(if prepared.problem.entry.all_or_nothing {
            f64::from(earned > 1.0 - 1e-9)
        } else {
            earned
        })
    };
    let most = CONSTANTS[usize::from(prepared.problem.checker.is_some())];
    let best = |candidates: Vec<&str>, output: fn(&Case, &str) -> String| {
        let mut seen = HashSet::new();
        let mut distinct = candidates.into_iter().filter(|text| seen.insert(*text)).take(most);
        distinct.try_fold(0.0, |best, text| {
            Ok::<_, Fault>(score_of(&|case| output(case, text))?.max(best))
        })
    };
    let answers: Vec<_> = cases.iter().filter_map(|case| case.expected.answer()).collect();
    let answers = answers.iter().map(Content::text).collect();
    let values: Vec<_> =
        cases.iter().filter_map(|case| repeated_value(case.expected.output())).collect();

    let mut scores = vec![
        ("no output", score_of(&|_| String::new())?),
        ("a copy of the input", score_of(&|case| case.input.text().into())?),
        ("the best constant", best(answers, |_, answer| answer.into())?),
    ];
    if !values.is_empty() {
        scores.push(("one answer on every line", best(values, on_every_line)?));
    }
    if let Some(sample) = prepared.suite.samples().first() {
        scores.push((
            "the sample's answer",
            score_of(&|_| sample.expected.answer().unwrap_or_default().to_string())?,
        ));
    }
    Ok(scores)
}

/// A line's label, such as `Case #2:`, and the rest of it.
fn label_and_value(line: &str) -> (&str, &str) {
    line.split_at(line.find(':').map_or(0, |colon| colon + 1))
}

/// The value that all the lines of an answer have, if there are several.
fn repeated_value(answer: &str) -> Option<&str> {
    let mut values = answer.lines().map(|line| label_and_value(line).1);
    let (first, second) = (values.next()?, values.next()?);
    (first == second && values.all(|value| value == first)).then_some(first)
}

/// What a program prints that counts the case's parts and gives each the same value.
fn on_every_line(case: &Case, value: &str) -> String {
    case.expected
        .output()
        .lines()
        .map(|line| format!("{}{value}\n", label_and_value(line).0))
        .collect()
}

/// A wrong format counts in full, which gives the most that any exam could award.
fn share(prepared: &PreparedProblem, cases: &[CaseResult]) -> f64 {
    earned_share(&prepared.suite.groups, cases, 1.0)
}
