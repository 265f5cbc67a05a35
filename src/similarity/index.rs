//! Weighs each feature by its rarity, and finds close programs without trying every pair.

use std::cmp::Ordering;
use std::ops::AddAssign;

use rayon::prelude::*;

use super::fingerprint::Feature;

/// A token gives up to three features of structure, and at most one word.
const WORD_WEIGHT: f64 = 2.0;

/// How many entries of the index one program's search may read, rarest features first. It makes the
/// time linear, and loses little, since a copy shows in what is rare.
const SEARCH_BUDGET: usize = 10_000;

/// How many of the programs that a search turns up are compared in full.
const NEIGHBOURS: usize = 16;

/// The summed weights of some features.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Weight {
    pub structure: f64,
    pub words: f64,
}

impl Weight {
    fn of(feature: Feature, rarity: f64) -> Self {
        if feature.is_word() {
            Self { structure: 0.0, words: rarity }
        } else {
            Self { structure: rarity, words: 0.0 }
        }
    }

    fn total(self) -> f64 {
        self.structure + WORD_WEIGHT * self.words
    }
}

impl AddAssign for Weight {
    fn add_assign(&mut self, other: Self) {
        self.structure += other.structure;
        self.words += other.words;
    }
}

/// What two programs have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Match {
    /// The lower number first.
    pub programs: [usize; 2],
    /// The weight of the structure that both have.
    pub shared: f64,
    /// That weight as a share of each program's structure.
    pub shares: [f64; 2],
    /// The weight of all that both have, over the geometric mean of their own.
    pub score: f64,
}

impl Match {
    /// Adding code to a copy does not lower this.
    pub fn overlap(&self) -> f64 {
        self.shares[0].max(self.shares[1])
    }
}

/// A feature that two or more programs have.
struct Entry {
    feature: Feature,
    weight: Weight,
    holders: Box<[u32]>,
}

pub struct Index {
    /// In the order of their features.
    entries: Vec<Entry>,
    /// For each program, the numbers of its entries, in order.
    entries_of: Vec<Vec<u32>>,
    /// For each program, the weight of all its features.
    pub weights: Vec<Weight>,
}

impl Index {
    /// The first `students` programs are the class's.
    pub fn new(fingerprints: Vec<Vec<Feature>>, students: usize) -> Self {
        let count = fingerprints.len();
        let mut held = Vec::with_capacity(fingerprints.iter().map(Vec::len).sum());
        for (program, features) in (0..).zip(fingerprints) {
            held.extend(features.into_iter().map(|feature| (feature, program)));
        }
        held.par_sort_unstable();

        let mut entries = Vec::new();
        let mut entries_of = vec![Vec::new(); count];
        let mut weights = vec![Weight::default(); count];
        for holders in held.chunk_by(|a, b| a.0 == b.0) {
            let feature = holders[0].0;
            let in_class = holders.partition_point(|&(_, program)| (program as usize) < students);
            let mut rarity = surprise(holders.len(), count);
            if in_class > 2 {
                // Programs from outside may be about anything, and must not make a habit seem rare.
                rarity = rarity.min(surprise(in_class, students));
            }
            let weight = Weight::of(feature, rarity);
            for &(_, program) in holders {
                weights[program as usize] += weight;
            }
            if holders.len() > 1 {
                let holders: Box<[u32]> = holders.iter().map(|&(_, program)| program).collect();
                for &program in &holders {
                    entries_of[program as usize].push(entries.len() as u32);
                }
                entries.push(Entry { feature, weight, holders });
            }
        }
        Self { entries, entries_of, weights }
    }

    /// How many programs have a feature that at least one has.
    pub fn holders(&self, feature: Feature) -> usize {
        let found = self.entries.binary_search_by_key(&feature, |entry| entry.feature);
        found.map_or(1, |number| self.entries[number].holders.len())
    }

    pub fn compare(&self, a: usize, b: usize) -> Match {
        let programs = [a.min(b), a.max(b)];
        let [mut left, mut right] = programs.map(|program| &self.entries_of[program][..]);
        let mut both = Weight::default();
        while let (Some(&ours), Some(&theirs)) = (left.first(), right.first()) {
            let order = ours.cmp(&theirs);
            if order == Ordering::Equal {
                both += self.entries[ours as usize].weight;
            }
            left = &left[usize::from(order.is_le())..];
            right = &right[usize::from(order.is_ge())..];
        }
        let own = programs.map(|program| self.weights[program]);
        Match {
            programs,
            shared: both.structure,
            shares: own.map(|own| share(both.structure, own.structure)),
            score: share(both.total(), (own[0].total() * own[1].total()).sqrt()),
        }
    }

    /// The matches of each of the first `searchers` programs with its nearest others, best first.
    pub fn close_matches(&self, searchers: usize) -> Vec<Match> {
        let matches_of = |a| self.neighbours(a).into_iter().map(move |b| self.compare(a, b));
        let mut matches: Vec<_> =
            (0..searchers).into_par_iter().flat_map_iter(matches_of).collect();
        matches.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.programs.cmp(&b.programs)));
        matches.dedup_by_key(|found| found.programs);
        matches
    }

    fn neighbours(&self, program: usize) -> Vec<usize> {
        let numbers = self.entries_of[program].iter();
        let mut entries: Vec<_> = numbers.map(|&number| &self.entries[number as usize]).collect();
        entries.sort_by_key(|entry| entry.holders.len());

        let (mut shared, mut seen, mut read) = (vec![0.0; self.weights.len()], Vec::new(), 0);
        for entry in entries {
            for other in entry.holders.iter().map(|&other| other as usize) {
                if shared[other] == 0.0 && other != program {
                    seen.push(other);
                }
                shared[other] += entry.weight.total();
            }
            read += entry.holders.len();
            if read > SEARCH_BUDGET {
                break;
            }
        }
        for &other in &seen {
            shared[other] /= self.weights[other].total().sqrt();
        }
        if seen.len() > NEIGHBOURS {
            let nearer = |a: &usize, b: &usize| shared[*b].total_cmp(&shared[*a]).then(a.cmp(b));
            seen.select_nth_unstable_by(NEIGHBOURS, nearer);
            seen.truncate(NEIGHBOURS);
        }
        seen
    }
}

/// How surprising it is to find one program's feature in another. A copy does not count against its
/// original, so a feature weighs the same in one program as in two.
fn surprise(holders: usize, programs: usize) -> f64 {
    (programs as f64 / (holders - 1).max(1) as f64).ln()
}

fn share(part: f64, whole: f64) -> f64 {
    if whole > 0.0 { (part / whole).min(1.0) } else { 0.0 }
}
