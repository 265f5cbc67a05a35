//! Seeded choices that are the same on every machine and in every release.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::Rng;

/// Only the generator's raw output is used: libraries change their ranges and shuffles.
pub struct Dice(Pcg64Mcg);

impl Dice {
    /// Each purpose has a stream of its own, so changing one group leaves the others alone.
    pub fn new(seed: u64, purpose: &[&str]) -> Self {
        let hash = blake3::hash(format!("{seed}/{}", purpose.join("/")).as_bytes());
        let state = std::array::from_fn(|i| hash.as_bytes()[i]);
        Self(Pcg64Mcg::new(u128::from_le_bytes(state)))
    }

    pub fn roll(&mut self, range: RangeInclusive<usize>) -> usize {
        let sides = (range.end() - range.start() + 1) as u64;
        range.start() + (self.0.next_u64() % sides) as usize
    }

    pub fn toss(&mut self) -> bool {
        self.roll(0..=1) == 1
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.roll(0..=items.len() - 1)]
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(0..=last));
        }
        items
    }
}
