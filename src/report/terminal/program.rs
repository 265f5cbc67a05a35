//! The output of `judge test`: every case of one program.

use super::page::{self, Align, BAD, DIM, GOOD, Page, Text, plain, styled};
use super::parts;
use crate::model::{CaseResult, Results, Size};
use crate::report::problem_view::{ProblemView, problem_views};
use crate::report::wording;

const DIFFS_SHOWN: usize = 3;
const QUOTED_LINES: usize = 40;

pub fn program(results: &Results) -> String {
    let mut page = Page::default();
    for view in results.students.iter().flat_map(|student| problem_views(&results.exam, student)) {
        page.gap();
        cases(&mut page, &view.result.cases);
        page.gap();
        outcome(&mut page, view);
    }
    page.finish()
}

/// As a student gets it, who must not take its score for their grade.
pub fn practice(results: &Results) -> String {
    program(results) + "  This is not your grade: only the public cases were run.\n"
}

fn cases(page: &mut Page, cases: &[CaseResult]) {
    use Align::{Left, Right};
    let columns = [Left, Left, Left, Right, Right, Left];
    let rows: Vec<_> = cases.iter().map(row).collect();
    let widths = page::column_widths(&columns, &rows);
    let mut diffs = 0;
    for (case, row) in cases.iter().zip(rows) {
        page.under(page::aligned(row, &columns, &widths), |page| {
            let failure = case.failure.as_ref().filter(|failure| !failure.detail.is_empty());
            if let Some(failure) = failure.filter(|_| diffs < DIFFS_SHOWN) {
                parts::detail(page, failure);
                diffs += 1;
            }
        });
    }
}

fn row(case: &CaseResult) -> Vec<Text> {
    let remark = match (&case.failure, case.credit) {
        (Some(failure), _) => failure.summary.clone(),
        (None, Some(credit)) => format!("earns {}", wording::percent(credit)),
        (None, None) => String::new(),
    };
    vec![
        if case.passed { styled(GOOD, "pass") } else { styled(BAD, "FAIL") },
        plain(&case.name),
        parts::verdict(case.verdict),
        styled(DIM, format!("{} ms", case.cpu_ms)),
        styled(DIM, Size::kib(case.memory_kib).to_string()),
        plain(remark),
    ]
}

fn outcome(page: &mut Page, view: ProblemView) {
    parts::bugs(page, view, QUOTED_LINES);
    page.gap();
    page.under(parts::heading(view), |page| {
        page.line(plain(view.headline()));
        parts::message(page, view, QUOTED_LINES);
        parts::allowances_and_adjustments(page, view);
    });
}
