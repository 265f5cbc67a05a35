//! The output of `judge explain`: everything that an appeal could ask about.

use super::page::{Align, BOLD, DIM, Page, plain, styled};
use super::parts;
use crate::model::{Results, Student};
use crate::report::problem_view::{ProblemView, problem_views};
use crate::report::replay;

const QUOTED_LINES: usize = 60;

/// Explains one problem, or all of them.
pub fn explain(results: &Results, student: &Student, problem: Option<&str>) -> String {
    let asked = |id: &str| problem.is_none_or(|problem| problem == id);
    let mut page = Page::default();
    page.line(parts::student(student));
    for view in problem_views(&results.exam, student).filter(|a| asked(&a.result.problem)) {
        page.gap();
        page.under(parts::heading(view), |page| {
            handling(page, view);
            scoring(page, view);
            evidence(page, view, student);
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
pub fn reasons(view: ProblemView) -> String {
    let mut page = Page::default();
    scoring(&mut page, view);
    counterexample(&mut page, view);
    page.finish()
}

fn handling(page: &mut Page, view: ProblemView) {
    let facts = view.handling().into_iter();
    let rows: Vec<_> = facts.map(|(label, fact)| vec![styled(DIM, label), plain(fact)]).collect();
    if !rows.is_empty() {
        page.table(&[Align::Left; 2], rows);
        page.gap();
    }
}

fn scoring(page: &mut Page, view: ProblemView) {
    page.under(plain(view.headline()), |page| {
        parts::message(page, view, QUOTED_LINES);
        parts::points_by_group(page, view);
    });
    parts::allowances_and_adjustments(page, view);
}

fn evidence(page: &mut Page, view: ProblemView, student: &Student) {
    let failed = view.first_failure();
    if let Some(case) = failed {
        page.gap();
        parts::first_failure(page, case);
    }
    counterexample(page, view);
    if let Some(case) = failed.or(view.result.cases.first()) {
        let command = replay::command(view.exam, student, &view.result.problem, case);
        page.gap();
        page.under(styled(BOLD, "Replay"), |page| page.line(plain(command)));
    }
}

fn counterexample(page: &mut Page, view: ProblemView) {
    if let Some(example) = &view.result.counterexample {
        page.gap();
        parts::counterexample(page, example, QUOTED_LINES);
    }
}
