//! Which programs share a mistake. A marker gives one item to a whole group, so programs are put
//! together only if they fail the same cases with the same wrong results.

use std::collections::BTreeMap;

use regex::regex;

use crate::model::text::{count, head, some_of};
use crate::model::{
    CaseResult, Counterexample, Detail, DiffLine, Mistake, ProblemResult, Status, Student, Verdict,
};

/// All that is the same in programs with one mistake.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Behaviour<'r> {
    problem: usize,
    /// Each failed case, with its wrong result.
    failures: Vec<(&'r str, String)>,
    /// What the line that failed was seen to do.
    cause: Option<&'r str>,
    /// Only where those say too little: the one edit that mends the program, or else its code.
    evidence: Option<String>,
}

/// The most common first.
pub fn shared_mistakes(students: &[Student]) -> Vec<Mistake> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for student in students {
        for (problem, result) in student.problems.iter().enumerate() {
            if result.status == Status::Failed {
                groups.entry(behaviour(problem, result)).or_default().push((student, result));
            }
        }
    }
    let shared = groups.values().filter(|group| group.len() > 1);
    let mut mistakes: Vec<_> = shared.filter_map(|group| mistake(group)).collect();
    mistakes.sort_by_key(|mistake| {
        (std::cmp::Reverse(mistake.students.len()), mistake.students[0].clone())
    });
    mistakes
}

fn behaviour(problem: usize, result: &ProblemResult) -> Behaviour<'_> {
    let failed: Vec<_> = result.cases.iter().filter(|case| !case.passed).collect();
    // Any number of bugs make a program print nothing, or one thing, or its input, or never end.
    // Only the few cases on which that happens would tell them apart.
    let is_explained =
        |case: &CaseResult| case.verdict == Verdict::RuntimeError && result.diagnosis.is_some();
    let is_mute = failed.iter().all(|case| says_nothing(case) && !is_explained(case));
    let is_fixed = failed.len() > 2
        && failed
            .iter()
            .all(|case| !printed(case).is_empty() && printed(case) == printed(failed[0]));
    let is_echo = result.counterexample.as_ref().is_some_and(|example| {
        example.actual.split_whitespace().eq(example.input.split_whitespace())
    });
    let says_little = result.ignores_input
        || (is_mute || is_echo || is_fixed && !failed.iter().any(|case| is_partly_right(case)))
            && failed.len() * 2 >= result.cases.len();
    let code = || {
        let files = result.program.iter().flat_map(|program| &program.files);
        files.flat_map(|file| file.text.split_whitespace()).collect()
    };
    Behaviour {
        problem,
        failures: failed.iter().map(|case| (&*case.name, wrong_result(case))).collect(),
        cause: result.diagnosis.as_ref().map(|diagnosis| &*diagnosis.cause),
        evidence: says_little
            .then(|| result.fix.as_ref().map_or_else(code, |fix| fix.cause.clone())),
    }
}

/// Without what differs from run to run, or with the names in a program.
fn wrong_result(case: &CaseResult) -> String {
    match (&case.failure, case.verdict) {
        (_, Verdict::TimeLimit | Verdict::Skipped) => Verdict::TimeLimit.to_string(),
        (Some(failure), verdict) if !verdict.is_limit() => {
            let shown = if failure.detail.is_diff() {
                failure.detail.to_string()
            } else {
                error(case).unwrap_or_default().into()
            };
            format!(
                "{verdict}: {}\n{shown}",
                regex!(r"(?-u)(0x|@)[0-9a-f]{6,}").replace_all(&failure.summary, "")
            )
        }
        (_, verdict) => verdict.to_string(),
    }
}

/// The last kind of error that a crash names.
fn error(case: &CaseResult) -> Option<&str> {
    let name_pattern = regex!(r"(?-u)\w+(?:Error|Exception)\b|std::\w+");
    let failure = case.failure.as_ref().filter(|_| case.verdict == Verdict::RuntimeError)?;
    let names = name_pattern
        .find_iter(&failure.summary)
        .chain(name_pattern.find_iter(failure.detail.text()));
    names.last().map(|name| name.as_str())
}

/// The lines of a wrong answer that differ from the right one's.
fn printed(case: &CaseResult) -> Vec<&str> {
    let failure = case.failure.as_ref().filter(|_| case.verdict == Verdict::WrongAnswer);
    let Some(Detail::Diff(lines)) = failure.map(|failure| &failure.detail) else {
        return Vec::new();
    };
    let lines =
        lines.iter().map(|line| if let DiffLine::Actual(text) = line { text.trim() } else { "" });
    lines.filter(|line| !line.is_empty()).collect()
}

fn is_partly_right(case: &CaseResult) -> bool {
    let detail = case.failure.as_ref().map(|failure| &failure.detail);
    matches!(detail, Some(Detail::Diff(lines)) if lines.iter().any(|line| matches!(line, DiffLine::Same(_))))
}

fn says_nothing(case: &CaseResult) -> bool {
    let is_diff = case.failure.as_ref().is_some_and(|failure| failure.detail.is_diff());
    match case.verdict {
        Verdict::RuntimeError => error(case).is_none(),
        Verdict::WrongAnswer => is_diff && printed(case).is_empty(),
        verdict => verdict.is_limit(),
    }
}

fn mistake(group: &[(&Student, &ProblemResult)]) -> Option<Mistake> {
    let first = group[0].1;
    let failed: Vec<_> = first.cases.iter().filter(|case| !case.passed).collect();
    let examples = group.iter().filter_map(|(_, result)| result.counterexample.as_ref());
    let counterexample = examples.min_by_key(|example| example.input.len());
    let verdict = counterexample.map_or(failed.first()?.verdict, |example| example.verdict);
    let fix = |result: &ProblemResult| result.fix.as_ref().map(|fix| fix.cause.clone());
    let names: Vec<_> = failed.iter().map(|case| format!("`{}`", case.name)).collect();
    let summary = match (fix(first), &first.diagnosis, counterexample) {
        (Some(cause), ..) if group.iter().all(|(_, other)| fix(other).as_ref() == Some(&cause)) => {
            cause
        }
        (_, Some(diagnosis), _) => format!("a line that {}", diagnosis.cause),
        (_, _, Some(example)) => format!("{} {}", how(verdict), place(example)),
        _ if names.len() > 2 => {
            format!("{} on the same {}", how(verdict), count(names.len(), "case"))
        }
        _ => format!("{} on {}", how(verdict), some_of(&names)?),
    };
    Some(Mistake {
        problem: first.problem.clone(),
        verdict,
        summary,
        students: group.iter().map(|(student, _)| student.id.clone()).collect(),
        counterexample: counterexample.cloned(),
    })
}

fn how(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::RuntimeError => "crashes",
        Verdict::WrongFormat => "wrongly written",
        Verdict::TimeLimit | Verdict::Skipped => "runs out of time",
        Verdict::MemoryLimit => "runs out of memory",
        Verdict::OutputLimit => "prints too much",
        _ => "wrong",
    }
}

fn place(example: &Counterexample) -> String {
    let input: Vec<_> = example.input.split_whitespace().take(20).collect();
    match example.about.as_str() {
        "" if input.is_empty() => "with no input".into(),
        "" => format!("on `{}`", head(&input.join(" "), 1, 20)),
        about if about.contains('=') => format!("when {about}"),
        about => format!("on {about}"),
    }
}
