//! The output of `judge check`.

use super::page::{Align, BAD, BOLD, DIM, GOOD, Page, Text, WARN, plain, styled};
use crate::model::text::{count, percent};
use crate::model::{Allowance, Audit, Check};

/// A trivial program that earns more than this shows that the cases are too alike.
const TRIVIAL_SHARE: f64 = 0.1;

pub fn machine(
    sandbox: &str,
    languages: &[Check],
    credit: impl Fn(Allowance) -> Option<f64>,
) -> String {
    let mut page = Page::default();
    page.line(styled(BOLD, "Sandbox: ") + plain(sandbox));
    page.gap();
    page.under(styled(BOLD, "Languages"), |page| checks(page, languages));
    page.gap();
    page.under(styled(BOLD, "Allowances, and the credit that each keeps"), |page| {
        page.flow(Allowance::ALL.iter().filter(|allowance| !allowance.is_retired()).map(
            |&allowance| {
                plain(allowance.name())
                    + styled(DIM, format!(" {}", credit(allowance).map_or("off".into(), percent)))
            },
        ));
    });
    page.finish()
}

pub fn audit(audit: &Audit) -> String {
    let mut page = Page::default();
    let (cases, limits) = (count(audit.cases, "case"), audit.limits);
    let facts = format!(": {cases}, {} s, {}", limits.cpu.as_secs_f64(), limits.memory);
    page.under(styled(BOLD, &audit.problem) + plain(facts), |page| {
        checks(page, &audit.inputs);
        checks(page, &audit.examples);
        for &(program, share) in &audit.trivial {
            let mark = if share > TRIVIAL_SHARE { styled(WARN, "weak") } else { mark(Some(true)) };
            page.line(mark + plain(format!("  {program} earns {}", percent(share))));
        }
    });
    format!("\n{}", page.finish())
}

fn checks(page: &mut Page, checks: &[Check]) {
    let row = |check: &Check| {
        let remark = check.remark.split_whitespace().collect::<Vec<_>>().join(" ");
        vec![mark(check.passed), plain(&check.name), styled(DIM, remark)]
    };
    page.table(&[Align::Left; 3], checks.iter().map(row).collect());
}

fn mark(passed: Option<bool>) -> Text {
    match passed {
        Some(true) => styled(GOOD, "ok  "),
        Some(false) => styled(BAD, "FAIL"),
        None => styled(WARN, "skip"),
    }
}
