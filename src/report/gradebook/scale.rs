//! A Moodle scale, on which a grade is one of a few words.

use super::Error;

pub struct Scale {
    /// The lowest first.
    words: Vec<String>,
    /// The percentage from which each word but the first is earned.
    cutoffs: Vec<f64>,
}

impl Scale {
    /// `cell` has a word on each line.
    pub fn new(cell: &str, cutoffs: &[f64]) -> Result<Self, Error> {
        if cell.contains('\u{fffd}') {
            return Err(Error::NotText);
        }
        let words: Vec<_> = cell
            .split(['\r', '\n'])
            .map(str::trim)
            .filter(|w| !w.is_empty())
            .map(str::to_owned)
            .collect();
        let are_percentages = cutoffs.iter().all(|cutoff| (0.0..=100.0).contains(cutoff));
        if cutoffs.len() + 1 != words.len() || !are_percentages || !cutoffs.is_sorted() {
            return Err(Error::NeedsCutoffs(words));
        }
        Ok(Self { words, cutoffs: cutoffs.to_vec() })
    }

    pub fn word(&self, percentage: f64) -> &str {
        // 29 of 100 must reach 29%, however the division rounds.
        &self.words[self.cutoffs.partition_point(|&cutoff| cutoff <= percentage + 1e-9)]
    }
}
