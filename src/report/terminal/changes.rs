//! Whose grades a regrade changed.

use std::collections::BTreeMap;

use super::page::{Align, BOLD, DIM, Page, Text, plain, styled};
use crate::model::text::count;
use crate::model::{ExamSummary, Grades, StudentGrade};
use crate::report::wording::{points, with_id};

pub fn changes(before: &Grades, after: &Grades) -> String {
    let mut pairs = BTreeMap::<&str, [Option<&StudentGrade>; 2]>::new();
    for (side, grades) in [before, after].into_iter().enumerate() {
        for student in &grades.students {
            pairs.entry(&student.id).or_default()[side] = Some(student);
        }
    }
    let rows: Vec<_> = pairs.into_values().filter_map(|[old, new]| row(old, new)).collect();
    let mut page = Page::default();
    if rows.is_empty() {
        page.line(plain("No grade changed."));
    } else {
        use Align::{Left, Right};
        let heading = styled(BOLD, format!("Grades changed for {}", count(rows.len(), "student")));
        page.under(heading, |page| page.table(&[Left, Right, Left, Right, Left], rows));
        for cause in causes(&before.exam, &after.exam) {
            page.line(plain(cause));
        }
    }
    page.finish()
}

/// What can change a grade although the student's files are the same.
fn causes(before: &ExamSummary, after: &ExamSummary) -> Vec<String> {
    let seed = (before.seed != after.seed).then(|| {
        format!(
            "The seed changed from {} to {}, and with it any generated cases.",
            before.seed, after.seed
        )
    });
    let tools = after.toolchains.iter().filter_map(|(language, now)| {
        let then = before.toolchains.get(language).filter(|&then| then != now)?;
        Some(format!("The toolchain for {language} changed from {then} to {now}."))
    });
    let rules = after.problems.iter().filter_map(|now| {
        let then = before.problems.iter().find(|then| then.id == now.id)?;
        let rule =
            format!("The rule for comparing {} changed. It is now: {}", now.id, now.comparison);
        (then.comparison != now.comparison).then_some(rule)
    });
    seed.into_iter().chain(tools).chain(rules).collect()
}

fn row(old: Option<&StudentGrade>, new: Option<&StudentGrade>) -> Option<Vec<Text>> {
    let total =
        |student: Option<&StudentGrade>| student.map_or("absent".into(), |s| grade(s.score));
    let problems = old.zip(new).map(|(old, new)| problem_changes(old, new)).unwrap_or_default();
    if problems.is_empty() && total(old) == total(new) {
        return None;
    }
    let student = new.or(old)?;
    Some(vec![
        plain(with_id(&student.name, &student.id)),
        plain(total(old)),
        plain("→"),
        styled(BOLD, total(new)),
        styled(DIM, problems.join(", ")),
    ])
}

fn problem_changes(old: &StudentGrade, new: &StudentGrade) -> Vec<String> {
    let changed = new.problems.iter().filter_map(|now| {
        let then = old.problems.iter().find(|then| then.problem == now.problem);
        let (from, to) = (grade(then.and_then(|then| then.score)), grade(now.score));
        (from != to).then(|| format!("{} {from} → {to}", now.problem))
    });
    changed.collect()
}

/// Grades are compared as they are shown, so that rounding noise is no change.
fn grade(score: Option<f64>) -> String {
    score.map_or("no grade".into(), points)
}
