//! Whose grades a regrade changed.

use std::collections::BTreeMap;

use super::page::{Align, BOLD, DIM, Page, Text, plain, styled};
use crate::model::text::count;
use crate::model::{Results, Student};
use crate::report::wording::{name_and_id, points};

pub fn changes(before: &Results, after: &Results) -> String {
    let mut pairs = BTreeMap::<&str, [Option<&Student>; 2]>::new();
    for (side, results) in [before, after].into_iter().enumerate() {
        for student in &results.students {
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
    }
    page.finish()
}

fn row(old: Option<&Student>, new: Option<&Student>) -> Option<Vec<Text>> {
    let total = |student: Option<&Student>| student.map_or("absent".into(), |s| grade(s.score));
    let problems = old.zip(new).map(|(old, new)| problem_changes(old, new)).unwrap_or_default();
    if problems.is_empty() && total(old) == total(new) {
        return None;
    }
    Some(vec![
        plain(name_and_id(new.or(old)?)),
        plain(total(old)),
        plain("→"),
        styled(BOLD, total(new)),
        styled(DIM, problems.join(", ")),
    ])
}

fn problem_changes(old: &Student, new: &Student) -> Vec<String> {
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
