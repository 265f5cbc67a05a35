//! The output of `judge similar`.

use std::collections::BTreeMap;

use super::page::{Align, BOLD, DIM, Page, WARN, plain, styled};
use crate::model::{Comparison, RankedPair, SimilarPair, Similarity};
use crate::report::similarity::{self as words, percent};

pub fn similarity(similarity: &Similarity) -> String {
    let mut page = Page::default();
    if similarity.comparisons.is_empty() {
        page.line(plain("No problem has two programs in one language to compare."));
    }
    for comparison in &similarity.comparisons {
        page.gap();
        let heading =
            styled(BOLD, &comparison.problem) + plain(": ") + plain(words::scope(comparison));
        page.under(heading, |page| findings(page, comparison));
    }

    let mut uncompared: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for own in &similarity.uncompared {
        uncompared.entry(format!("{}: {}", own.problem, own.why)).or_default().push(&own.id);
    }
    page.section("Not compared", &Vec::from_iter(uncompared), |page, (why, ids)| {
        page.under(plain(why), |page| page.flow(ids.iter().map(|id| styled(DIM, id))));
    });
    if similarity.comparisons.iter().any(|comparison| !comparison.groups.is_empty()) {
        page.gap();
        words::CAUTION.split_inclusive(". ").for_each(|sentence| page.line(plain(sentence)));
    }
    page.finish()
}

fn findings(page: &mut Page, comparison: &Comparison) {
    words::shortness(comparison).into_iter().for_each(|line| page.line(plain(line)));
    page.line(plain(words::outcome(comparison)));
    for group in comparison.groups.iter().filter(|group| group.len() > 2) {
        let heading = plain(format!("A group of {}:", group.len()));
        page.flow([heading].into_iter().chain(group.iter().map(plain)));
    }
    let flag = |pair: &SimilarPair| match words::part(comparison, pair) {
        Some(part) => format!("flagged for {part}"),
        None => if pair.is_flagged { "flagged" } else { "" }.to_owned(),
    };
    let row = |pair: &SimilarPair| {
        vec![
            plain(format!("{:.2}", pair.score)),
            plain(percent(pair.overlap)),
            plain(words::authors(comparison, pair)),
            styled(WARN, flag(pair)),
        ]
    };
    if !comparison.pairs.is_empty() {
        let header = ["Score", "Shared structure", "Pair"].map(|title| styled(DIM, title)).into();
        let rows = [header].into_iter().chain(comparison.pairs.iter().map(row)).collect();
        page.table(&[Align::Right, Align::Right, Align::Left, Align::Left], rows);
    }
}

/// A line for each pair.
pub fn ranking(pairs: &[RankedPair]) -> String {
    let mut page = Page::default();
    for RankedPair { problem, students: [a, b], score, flagged } in pairs {
        let flag = styled(WARN, if *flagged { "flagged" } else { "" });
        page.line(plain(format!("{problem}  {score:.2}  {a}  {b}  ")) + flag);
    }
    page.finish()
}
