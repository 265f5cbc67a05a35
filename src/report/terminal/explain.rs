//! The output of `judge explain`: everything that an appeal could ask about.

use super::page::{Align, BOLD, DIM, Page, plain, styled};
use super::parts;
use crate::model::{Results, Student, text};
use crate::report::problem_view::{ProblemView, problem_views};
use crate::report::{replay, wording};

const QUOTED_LINES: usize = 60;

/// Explains one problem, or all of them.
pub fn explain(results: &Results, student: &Student, problem: Option<&str>) -> String {
    let asked = |id: &str| problem.is_none_or(|problem| problem == id);
    let mut page = Page::default();
    page.under(parts::student(student), |page| parts::adjustments(page, &student.adjustments));
    for view in problem_views(&results.exam, student).filter(|a| asked(&a.result.problem)) {
        page.gap();
        page.under(parts::heading(view), |page| {
            handling(page, view);
            scoring(page, view);
            comments(page, view);
            if view.is_excused() {
                page.gap();
                page.under(styled(BOLD, wording::EXCUSED), |page| {
                    tests(page, view);
                    evidence(page, view, student);
                });
            } else {
                evidence(page, view, student);
            }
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
    comments(&mut page, view);
    if !view.is_excused() {
        bugs(&mut page, view);
    }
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
        if !view.is_excused() {
            tests(page, view);
        }
    });
    parts::allowances_and_adjustments(page, view);
}

fn tests(page: &mut Page, view: ProblemView) {
    parts::message(page, view, QUOTED_LINES);
    parts::points_by_group(page, view);
}

fn evidence(page: &mut Page, view: ProblemView, student: &Student) {
    let failed = view.first_failure();
    if let Some(case) = failed {
        page.gap();
        parts::first_failure(page, case);
    }
    for failed in view.telling_cases().iter().filter(|own| own.case.verdict.is_limit()) {
        let Some(quoted) = failed.text() else { continue };
        let heading = format!("Input of {} ({})", failed.case.name, failed.failure.summary);
        page.gap();
        page.under(plain(heading), |page| {
            parts::excerpt(page, &quoted.input, parts::EXCERPT_LINES)
        });
    }
    bugs(page, view);
    if let Some(case) = failed.or(view.result.cases.first()) {
        let command = replay::command(view.exam, student, &view.result.problem, case);
        page.gap();
        page.under(styled(BOLD, "Replay"), |page| page.line(plain(command)));
    }
}

fn bugs(page: &mut Page, view: ProblemView) {
    page.gap();
    parts::bugs(page, view, QUOTED_LINES);
    if let Some(why) = view.why_no_small_input() {
        page.line(plain(why));
    }
}

fn comments(page: &mut Page, view: ProblemView) {
    page.section("Comments", &view.result.comments, |page, comment| {
        let files = view.result.program.iter().flat_map(|program| &program.files);
        let mut lines =
            files.filter(|file| file.path == comment.file).flat_map(|file| text::lines(&file.text));
        page.under(styled(DIM, format!("{}:{}", comment.file, comment.line)), |page| {
            let code = comment.line.checked_sub(1).and_then(|at| lines.nth(at));
            parts::excerpt(page, code.unwrap_or_default().trim(), 1);
            comment.text.lines().for_each(|line| page.line(plain(line)));
        });
    });
}
