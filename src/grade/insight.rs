//! What shows only across the class: shared mistakes, copies, and flaws in the exam itself.

use std::collections::BTreeMap;

use super::mistakes::shared_mistakes;
use crate::language::Languages;
use crate::model::text::count;
use crate::model::{Flag, FlagKind, Insights, ProblemResult, Student};
use crate::syntax::TokenKind;

/// A case is suspect when this share of the otherwise right programs fail it, and at least three.
const NEARLY_ALL: f64 = 0.8;
const FEWEST_WITNESSES: usize = 3;

/// Shorter programs are alike by nature.
const SHORTEST_COPY: usize = 60;

type Answers<'r> = [(&'r Student, &'r ProblemResult)];

pub fn insights(students: &[Student], languages: &Languages) -> Insights {
    let flags = by_problem(students).flat_map(|answers| {
        [
            samples_only(&answers),
            copies(&answers, languages),
            suspect_cases(&answers),
            missing_libraries(&answers),
        ]
        .concat()
    });
    Insights { mistakes: shared_mistakes(students), flags: flags.collect(), ..Insights::default() }
}

fn by_problem(students: &[Student]) -> impl Iterator<Item = Vec<(&Student, &ProblemResult)>> {
    let answers =
        |at: usize| students.iter().map(|student| (student, &student.problems[at])).collect();
    (0..students.first().map_or(0, |student| student.problems.len())).map(answers)
}

/// The answers that have a key, by their key.
fn grouped<'r, K: Ord>(
    answers: &Answers<'r>,
    key: impl Fn(&'r ProblemResult) -> Option<K>,
) -> BTreeMap<K, Vec<(&'r Student, &'r ProblemResult)>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &answer in answers {
        if let Some(key) = key(answer.1) {
            groups.entry(key).or_default().push(answer);
        }
    }
    groups
}

fn ids(answers: &Answers) -> Vec<String> {
    answers.iter().map(|(student, _)| student.id.clone()).collect()
}

fn flag(kind: FlagKind, summary: String, answers: &Answers) -> Flag {
    Flag { kind, problem: answers[0].1.problem.clone(), summary, students: ids(answers) }
}

fn samples_only(answers: &Answers) -> Vec<Flag> {
    let groups = grouped(answers, |result| {
        let (samples, hidden): (Vec<_>, Vec<_>) =
            result.cases.iter().partition(|case| case.is_sample());
        let right = hidden.iter().filter(|case| case.verdict.is_right()).count();
        (!samples.is_empty()
            && samples.iter().all(|case| case.verdict.is_right())
            && right * 10 <= hidden.len())
        .then_some(())
    });
    groups
        .values()
        .map(|group| {
            flag(
                FlagKind::SamplesOnly,
                "right on the samples and on next to nothing else".into(),
                group,
            )
        })
        .collect()
}

fn copies(answers: &Answers, languages: &Languages) -> Vec<Flag> {
    let groups = grouped(answers, |result| {
        let language = languages.get(result.language.as_ref()?)?;
        let mut code = Vec::new();
        for source in result.program.as_ref()?.files.iter().map(|file| file.text.as_bytes()) {
            let tokens = language.tokens(source).into_iter();
            let kept =
                tokens.filter(|token| !matches!(token.kind, TokenKind::Space | TokenKind::Comment));
            code.extend(kept.flat_map(|token| &source[token.range]));
        }
        (code.len() >= SHORTEST_COPY).then(|| *blake3::hash(&code).as_bytes())
    });
    let summary = |group: &Answers| {
        let others = match &group[1..] {
            [(other, _)] => other.id.clone(),
            others => count(others.len(), "other"),
        };
        format!("{} has the same code as {others}, apart from spacing and comments", group[0].0.id)
    };
    let copied = groups.values().filter(|group| !is_one_hand_in(group));
    copied.map(|group| flag(FlagKind::Identical, summary(group), group)).collect()
}

/// Whether these are one student, or the members of a group that handed in together.
fn is_one_hand_in(answers: &Answers) -> bool {
    let entries = |at: usize| answers[at].0.origin.entries.iter();
    (1..answers.len()).all(|at| entries(at).any(|entry| entries(0).any(|first| first == entry)))
}

/// A program is otherwise right if it fails at most one case in twenty, or a single one.
fn suspect_cases(answers: &Answers) -> Vec<Flag> {
    let is_nearly_right = |result: &ProblemResult| {
        let wrong = result.cases.iter().filter(|case| !case.verdict.is_right()).count();
        wrong < result.cases.len() && wrong <= (result.cases.len() / 20).max(1)
    };
    let witnesses: Vec<_> =
        answers.iter().filter(|(_, result)| is_nearly_right(result)).copied().collect();
    let suspect = |(at, case): (usize, &crate::model::CaseResult)| {
        let failing: Vec<_> = witnesses
            .iter()
            .filter(|(_, result)| !result.cases[at].verdict.is_right())
            .copied()
            .collect();
        let is_suspect = failing.len() >= FEWEST_WITNESSES
            && failing.len() as f64 >= NEARLY_ALL * witnesses.len() as f64;
        is_suspect.then(|| {
            let summary = format!(
                "{} of {} otherwise right programs fail {}",
                failing.len(),
                witnesses.len(),
                case.name
            );
            flag(FlagKind::SuspectCase, summary, &failing)
        })
    };
    witnesses
        .iter()
        .take(1)
        .flat_map(|(_, result)| result.cases.iter().enumerate())
        .filter_map(suspect)
        .collect()
}

fn missing_libraries(answers: &Answers) -> Vec<Flag> {
    let groups = grouped(answers, |result| result.missing_library.as_ref());
    let summary = |name| {
        format!(
            "needs `{name}`, which is neither handed in nor installed; if the exam allowed it, install it and grade again"
        )
    };
    groups
        .iter()
        .map(|(name, group)| flag(FlagKind::MissingLibrary, summary(name), group))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Origin, Status};

    #[test]
    fn members_of_a_group_are_one_hand_in() {
        let result = ProblemResult::new("sum", Status::Accepted);
        let [ann, bob, cy] = ["team-1", "team-1", "team-2"].map(|entry| Student {
            origin: Origin { entries: vec![entry.into()], ..Origin::default() },
            ..Student::default()
        });
        assert!(is_one_hand_in(&[(&ann, &result), (&bob, &result)]));
        assert!(!is_one_hand_in(&[(&ann, &result), (&bob, &result), (&cy, &result)]));
    }
}
