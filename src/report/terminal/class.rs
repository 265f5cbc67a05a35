//! The output of `judge grade`: each student's cases, the class table, and what stands out.

use super::page::{Align, BOLD, DIM, Page, Text, plain, styled};
use super::parts::{self, EXCERPT_LINES};
use crate::model::text::{count, head};
use crate::model::{Mistake, Results, Status, Student, Verdict};
use crate::report::outcome::Outcome;
use crate::report::overview::{self, Scores};
use crate::report::problem_view::{GroupOutcome, ProblemView, problem_views, verdicts_of};
use crate::report::wording::{self, points};

/// Above this many students, only `verbose` shows each one's cases.
const SMALL_CLASS: usize = 30;
const NAMES_SHOWN: usize = 12;
const NAME_CHARS: usize = 40;
const MARKS_PER_RUN: usize = 50;

pub fn class(results: &Results, verbose: bool) -> String {
    let detailed = verbose || results.students.len() <= SMALL_CLASS;
    let mut page = Page::default();
    if detailed {
        legend(&mut page, results);
        for student in &results.students {
            page.gap();
            page.under(parts::student(student), |page| {
                problem_views(&results.exam, student).for_each(|view| cases(page, view));
                parts::adjustments(page, &student.adjustments);
            });
        }
        page.gap();
    }
    table(&mut page, results);
    if !detailed {
        page.gap();
        page.line(styled(DIM, "For every case, add --verbose or run `judge explain STUDENT`."));
    }
    findings(&mut page, results, if verbose { usize::MAX } else { NAMES_SHOWN });
    page.finish()
}

fn legend(page: &mut Page, results: &Results) {
    page.flow(verdicts_of(&results.students).into_iter().map(|verdict| {
        let meaning = if verdict == Verdict::Accepted { "pass" } else { "fail" };
        let note =
            if verdict == Verdict::Skipped { " (cut short after other time-outs)" } else { "" };
        styled(parts::verdict_style(verdict), wording::mark(verdict))
            + styled(DIM, format!(" {meaning}: {verdict}{note}"))
    }));
}

fn cases(page: &mut Page, view: ProblemView) {
    page.under(parts::heading(view), |page| {
        if view.is_excused() {
            return parts::allowances_and_adjustments(page, view);
        }
        page.flow(view.groups().iter().flat_map(marks));
        parts::message(page, view, EXCERPT_LINES);
        parts::allowances_and_adjustments(page, view);
        if let Some(case) = view.first_failure() {
            parts::first_failure(page, case);
        }
        parts::bugs(page, view, EXCERPT_LINES);
    });
}

/// The group's name and a mark for each case, in pieces short enough for a line.
fn marks(group: &GroupOutcome) -> Vec<Text> {
    let mut label = Some(styled(DIM, group.name) + plain(" "));
    let pieces = group.cases.chunks(MARKS_PER_RUN).map(|cases| {
        cases.iter().fold(label.take().unwrap_or_default(), |piece, case| {
            piece + styled(parts::verdict_style(case.verdict), wording::mark(case.verdict))
        })
    });
    pieces.collect()
}

fn table(page: &mut Page, results: &Results) {
    let problems = &results.exam.problems;
    let titles = problems.iter().map(|problem| problem.id.as_str());
    let header = ["Student"].into_iter().chain(titles).chain(["Total"]);
    let mut rows = vec![header.map(|title| styled(BOLD, title)).collect()];
    rows.extend(results.students.iter().map(|student| row(results, student)));

    let scores = problems.iter().map(|problem| Scores::on(problem, results));
    let scores: Vec<_> = scores.chain([Scores::totals(results)]).collect();
    for (label, average) in [("Mean", Scores::mean as fn(&_) -> _), ("Median", Scores::median)] {
        let figures = scores.iter().map(|scores| average(scores).map_or("-".into(), points));
        rows.push([label.into()].into_iter().chain(figures).map(|t| styled(DIM, t)).collect());
    }

    let columns = [vec![Align::Left], vec![Align::Right; scores.len()], vec![Align::Left]].concat();
    let heading = styled(BOLD, &results.exam.title) + plain("  ") + plain(overview::size(results));
    page.under(heading, |page| page.table(&columns, rows));
}

fn row(results: &Results, student: &Student) -> Vec<Text> {
    let mut row = vec![plain(head(&wording::name_and_id(student), 1, NAME_CHARS))];
    row.extend(problem_views(&results.exam, student).map(cell));
    row.push(styled(BOLD, student.score.map_or("no grade".into(), points)));
    row.push(styled(DIM, if student.late { "late" } else { "" }));
    row
}

fn cell(view: ProblemView) -> Text {
    let result = view.result;
    let outcome = match view.outcome() {
        _ if !result.doubts.is_empty() => "in doubt".to_owned(),
        Outcome::Judged(Status::Accepted) => "✓".to_owned(),
        Outcome::Judged(Status::Failed) => format!("{}/{} ✗", view.passed(), result.cases.len()),
        outcome => outcome.to_string(),
    };
    let score = result.score.map_or("-".into(), points);
    styled(parts::status_style(view.outcome().tone()), outcome) + plain(format!(" {score:>5}"))
}

fn findings(page: &mut Page, results: &Results, names_shown: usize) {
    let names = |page: &mut Page, ids: &[String]| {
        let more = ids.len().checked_sub(names_shown).filter(|&more| more > 0);
        let shown = ids.iter().take(names_shown).cloned();
        page.flow(shown.chain(more.map(|n| format!("and {n} more"))).map(|id| styled(DIM, id)));
    };
    page.section("Common mistakes", &results.insights.mistakes, |page, mistake| {
        page.under(mistake_heading(mistake), |page| {
            names(page, &mistake.students);
            mistake
                .counterexample
                .iter()
                .for_each(|example| parts::counterexample(page, example, EXCERPT_LINES));
        });
    });
    page.section("Flags, which cost no points", &results.insights.flags, |page, flag| {
        page.under(parts::flag(flag), |page| names(page, &flag.students));
    });
    page.section("Files that belong to no student", &results.stray_files, parts::file_note);
    page.section(
        "In doubt, with the lower score for now",
        &overview::doubtful(results),
        |page, group| {
            let heading = styled(BOLD, group.cause.title()) + plain(format!(". {}", group.stake()));
            page.under(heading, |page| names(page, &group.students));
        },
    );
    page.section("No grade yet", &overview::ungraded(results), |page, cause| {
        let students = count(cause.students.len(), "student");
        let heading = plain(format!("{}, {students}: ", cause.problems.join(", ")));
        page.under(heading + parts::status(cause.status), |page| {
            names(page, &cause.students);
            parts::excerpt(page, cause.reason, EXCERPT_LINES);
        });
    });
}

fn mistake_heading(mistake: &Mistake) -> Text {
    let students = count(mistake.students.len(), "student");
    plain(format!("{}, {students}: ", mistake.problem)) + styled(BOLD, &mistake.summary)
}
