//! The output of `judge explain`: everything that an appeal could ask about.

use super::page::{Align, BOLD, DIM, Page, plain, styled};
use super::parts;
use crate::model::{Results, Student};
use crate::report::attempt::{Attempt, attempts};
use crate::report::replay;

const QUOTED_LINES: usize = 60;

/// Explains one problem, or all of them.
pub fn explain(results: &Results, student: &Student, problem: Option<&str>) -> String {
    let asked = |id: &str| problem.is_none_or(|problem| problem == id);
    let mut page = Page::default();
    page.line(parts::student(student));
    for attempt in attempts(&results.exam, student).filter(|a| asked(&a.result.problem)) {
        page.gap();
        page.under(parts::heading(attempt), |page| {
            handling(page, attempt);
            scoring(page, attempt);
            evidence(page, attempt, student);
        });
    }
    let flags = results.insights.flags.iter();
    let flags: Vec<_> =
        flags.filter(|flag| asked(&flag.problem) && flag.students.contains(&student.id)).collect();
    page.section("Flags, which cost no points", &flags, |page, flag| page.line(parts::flag(flag)));
    page.section("Other files, not graded", &student.other_files, parts::file_note);
    page.finish()
}

/// The reasons for a score, naming no case.
pub fn reasons(attempt: Attempt) -> String {
    let mut page = Page::default();
    scoring(&mut page, attempt);
    counterexample(&mut page, attempt);
    page.finish()
}

fn handling(page: &mut Page, attempt: Attempt) {
    let facts = attempt.handling().into_iter();
    let rows: Vec<_> = facts.map(|(label, fact)| vec![styled(DIM, label), plain(fact)]).collect();
    if !rows.is_empty() {
        page.table(&[Align::Left; 2], rows);
        page.gap();
    }
}

fn scoring(page: &mut Page, attempt: Attempt) {
    page.under(plain(attempt.headline()), |page| {
        parts::message(page, attempt, QUOTED_LINES);
        parts::points_by_group(page, attempt);
    });
    parts::allowances_and_adjustments(page, attempt);
}

fn evidence(page: &mut Page, attempt: Attempt, student: &Student) {
    let failed = attempt.first_failure();
    if let Some(case) = failed {
        page.gap();
        parts::first_failure(page, case);
    }
    counterexample(page, attempt);
    if let Some(case) = failed.or(attempt.result.cases.first()) {
        let command = replay::command(attempt.exam, student, &attempt.result.problem, case);
        page.gap();
        page.under(styled(BOLD, "Replay"), |page| page.line(plain(command)));
    }
}

fn counterexample(page: &mut Page, attempt: Attempt) {
    if let Some(example) = &attempt.result.counterexample {
        page.gap();
        parts::counterexample(page, example, QUOTED_LINES);
    }
}
