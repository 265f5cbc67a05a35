//! The output of `judge check`.

use std::collections::BTreeSet;

use super::page::{Align, BAD, BOLD, DIM, GOOD, Page, Text, WARN, plain, styled};
use crate::model::text::{count, percent};
use crate::model::{Allowance, Audit, Check};

/// A trivial program that earns more than this shows that the cases are too alike.
const TRIVIAL_SHARE: f64 = 0.1;

/// Debian's packages, and conda-forge's of the same tools.
const CONDA_NAMES: &[(&str, &str)] = &[
    ("build-essential", "gcc gxx"),
    ("clang", "clang clangxx"),
    ("cmake", "cmake"),
    ("default-jdk", "openjdk"),
    ("golang-go", "go"),
    ("make", "make"),
    ("mono-mcs", "mono"),
    ("ninja-build", "ninja"),
    ("nodejs", "nodejs"),
    ("php-cli", "php"),
    ("python3", "python"),
    ("python3-pytest", "pytest"),
    ("ruby", "ruby"),
    ("rustc", "rust"),
];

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
        page.flow(Allowance::ALL.iter().map(|&allowance| {
            plain(allowance.name())
                + styled(DIM, format!(" {}", credit(allowance).map_or("off".into(), percent)))
        }));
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

/// The command that installs these Debian packages.
pub fn installation(packages: &BTreeSet<String>) -> String {
    let names = packages.iter().map(String::as_str);
    let mut text = format!(
        "\nThis exam needs tools that are not installed. To get them:\n\n  sudo apt-get install {}\n",
        Vec::from_iter(names.clone()).join(" ")
    );
    let in_conda = |name| Some(CONDA_NAMES.iter().find(|(debian, _)| *debian == name)?.1);
    if let Some(names) = names.map(in_conda).collect::<Option<Vec<_>>>() {
        text += &format!(
            "\nOr, without root:\n\n  micromamba install -c conda-forge {}\n",
            names.join(" ")
        );
    }
    text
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
