//! Two similar programs side by side, on a page that prints and needs no other file.

mod listing;
#[cfg(test)]
mod tests;

use askama::Template;
use listing::Listing;

use crate::model::{Comparison, SimilarPair};
use crate::report::similarity;

pub const STYLE: &str = include_str!("../assets/pair.css");

/// How many pairs of one comparison the report shows in full. It links to the others.
pub const MOST_IN_REPORT: usize = 20;

#[derive(Template)]
#[template(path = "pair.html")]
struct PairPage<'a> {
    exam_title: &'a str,
    comparison: &'a Comparison,
    pair: &'a SimilarPair,
}

/// All of that page but its heading, for other pages to hold too.
#[derive(Template)]
#[template(path = "evidence.html")]
pub struct Evidence<'a> {
    comparison: &'a Comparison,
    pair: &'a SimilarPair,
}

/// One column of the class's distribution.
struct Step {
    /// In percent of a program.
    from: usize,
    students: usize,
    /// In percent of the tallest column.
    height: usize,
}

/// It names no student but these two, so that it can be shown to them.
pub fn pair_page(exam_title: &str, comparison: &Comparison, pair: &SimilarPair) -> String {
    PairPage { exam_title, comparison, pair }.to_string()
}

/// The problem and the two ids, as far as they are safe in a file's name and in a link.
pub fn pair_file_name(comparison: &Comparison, pair: &SimilarPair) -> String {
    let hints = [&comparison.problem, &pair.students[0], &pair.students[1]].map(|part| {
        let safe = part.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-');
        safe.take(32).collect::<String>()
    });
    format!("{}_{}.html", hints.join("_"), Evidence::new(comparison, pair).key())
}

impl<'a> Evidence<'a> {
    pub fn new(comparison: &'a Comparison, pair: &'a SimilarPair) -> Self {
        Self { comparison, pair }
    }

    /// Tells this pair from every other.
    fn key(&self) -> String {
        let named = format!("{:?}", (&self.comparison.problem, &self.pair.students));
        blake3::hash(named.as_bytes()).to_hex()[..12].to_owned()
    }

    fn listings(&self) -> Vec<Listing<'_>> {
        let listing = |side: usize| {
            let program = self.comparison.side(self.pair, side)?;
            Some(Listing::new(program, &self.pair.passages, side))
        };
        [0, 1].into_iter().filter_map(listing).collect()
    }

    fn excerpts(&self) -> Vec<similarity::Excerpt<'_>> {
        (0..2).filter_map(|side| similarity::excerpt(self.comparison, self.pair, side)).collect()
    }

    fn steps(&self) -> Vec<Step> {
        let counts = &self.comparison.closest_matches;
        let tallest = counts.iter().copied().fold(1, usize::max);
        let step = |(at, &students): (usize, &usize)| Step {
            from: at * 100 / counts.len(),
            students,
            height: (students * 100).div_ceil(tallest),
        };
        counts.iter().enumerate().map(step).collect()
    }

    /// How many others flagged pairs join to these two.
    fn others_in_group(&self) -> usize {
        let has_both =
            |group: &&Vec<String>| self.pair.students.iter().all(|id| group.contains(id));
        self.comparison
            .groups
            .iter()
            .find(has_both)
            .map_or(0, |group| group.len().saturating_sub(2))
    }
}
