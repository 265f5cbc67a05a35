//! The rarest stretch of code that two programs share, whatever surrounds it.
//!
//! A program's *trail* is its features of structure in the order of its code. Along it, a feature
//! that the other program has too counts for its rarity, and one that it lacks counts -1. The part is
//! the stretch with the highest sum.

use std::ops::Range;

/// About eight lines. Anything shorter is an idiom, however few have it.
const FEWEST_STEPS: usize = 80;

/// A larger class shows little more of what is rare.
const FULL_CLASS: usize = 200;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Part {
    pub sum: f64,
    /// Its places in the trail.
    pub steps: Range<usize>,
    /// How many of them are shared and have no rarity, as those of a textbook.
    stock: usize,
}

impl Part {
    /// Each step is the rarity of a feature that both have, or `None`.
    pub fn along(trail: impl Iterator<Item = Option<f64>>) -> Self {
        let (mut best, mut open) = (Self::default(), Self::default());
        for (at, rarity) in trail.enumerate() {
            let stock = open.stock + usize::from(rarity == Some(0.0));
            open = match open.sum + rarity.unwrap_or(-1.0) {
                sum if sum < 0.0 => Self { sum: 0.0, steps: at + 1..at + 1, stock: 0 },
                sum => Self { sum, steps: open.steps.start..at + 1, stock },
            };
            if open.sum >= best.sum {
                best = open.clone();
            }
        }
        // Two who vary a well-known routine in one way still have it from a book.
        let is_stock = best.stock * 3 > best.steps.len() * 2;
        if is_stock || best.steps.len() < FEWEST_STEPS { Self::default() } else { best }
    }
}

/// 1 for a feature that no third program has, falling to 0 for one that all have.
pub fn rarity(holders: usize, programs: usize) -> f64 {
    match holders {
        ..=2 => 1.0,
        _ => (programs - holders) as f64 / ((programs - 2) * (holders - 1)) as f64,
    }
}

/// The sum that a part reaches by chance in about one pair in 10,000, as fitted to real classes. In a
/// small class much only seems rare, and long programs have more places to meet.
pub fn bar(programs: usize, usual_rarity: f64) -> f64 {
    180.0 / (programs.min(FULL_CLASS) as f64).sqrt() + 0.6 * usual_rarity.sqrt()
}
