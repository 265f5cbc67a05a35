//! Weighs each feature by its rarity, and finds close programs without trying every pair.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::AddAssign;

use rayon::prelude::*;

use super::fingerprint::Feature;
use super::part::{self, Part};

/// A token gives up to three features of structure, and at most one word.
const WORD_WEIGHT: f64 = 2.0;

/// How many entries of the index one program's search may read, rarest features first. It makes the
/// time linear, and loses little, since a copy shows in what is rare.
const SEARCH_BUDGET: usize = 10_000;

/// How many of the programs that a search turns up are compared in full.
const NEIGHBOURS: usize = 16;

/// A part that is this many times as rare as chance explains scores a half.
const HALF_SCORE: f64 = 2.0;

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
    /// How rare the rarest part is that both have, where 1 is more than chance explains.
    pub part: f64,
    /// The weight of all that both have, over the geometric mean of their own; or more for a part.
    pub score: f64,
}

impl Match {
    /// Adding code to a copy does not lower this.
    pub fn overlap(&self) -> f64 {
        self.shares[0].max(self.shares[1])
    }
}

pub struct Fingerprint {
    /// The same for a student's uploads, and for partners. What one author repeats is still rare.
    pub author: usize,
    pub is_outside: bool,
    pub features: Vec<Feature>,
    pub trail: Vec<Feature>,
}

/// A step of a trail that no other author has.
const UNSHARED: u32 = u32::MAX;

/// A feature that two or more authors have.
struct Entry {
    feature: Feature,
    weight: Weight,
    /// What it counts in a shared part.
    rarity: f64,
    authors: usize,
    holders: Box<[u32]>,
}

pub struct Index {
    /// In the order of their features.
    entries: Vec<Entry>,
    /// For each program, the numbers of its entries, in order.
    entries_of: Vec<Vec<u32>>,
    /// For each program, the weight of all its features.
    pub weights: Vec<Weight>,
    /// For each program, the entry of each step.
    trails: Vec<Box<[u32]>>,
    /// For each program, the part that an exact copy of it would share.
    pub whole_parts: Vec<f64>,
    part_bar: f64,
    authors: Vec<usize>,
}

impl Index {
    /// The first `students` programs are those that count for the class. No part is rare for having
    /// features of the `textbook`.
    pub fn new(
        fingerprints: Vec<Fingerprint>,
        students: usize,
        textbook: &HashSet<Feature>,
    ) -> Self {
        let authors: Vec<_> = fingerprints.iter().map(|program| program.author).collect();
        let class = fingerprints.partition_point(|program| !program.is_outside);
        let distinct = |programs: &mut dyn Iterator<Item = usize>| {
            let mut authors: Vec<_> = programs.map(|program| authors[program]).collect();
            authors.sort_unstable();
            authors.chunk_by(PartialEq::eq).count()
        };
        let (count, in_class) = (distinct(&mut (0..authors.len())), distinct(&mut (0..class)));
        let mut held = Vec::with_capacity(fingerprints.iter().map(|it| it.features.len()).sum());
        let mut trails = Vec::new();
        for (program, Fingerprint { features, trail, .. }) in (0_u32..).zip(fingerprints) {
            held.extend(features.into_iter().map(|feature| (feature, program)));
            trails.push(trail);
        }
        held.par_sort_unstable();

        let mut entries = Vec::new();
        let mut entries_of = vec![Vec::new(); authors.len()];
        let mut weights = vec![Weight::default(); authors.len()];
        for holders in held.chunk_by(|a, b| a.0 == b.0) {
            let (feature, programs) = (holders[0].0, || holders.iter().map(|it| it.1 as usize));
            let authors = distinct(&mut programs());
            let classmates = if count == in_class {
                authors
            } else {
                distinct(&mut programs().filter(|&it| it < class))
            };
            let (mut weight, mut rarity) = (surprise(authors, count), part::rarity(authors, count));
            if classmates > 2 {
                // Programs from outside may be about anything, and must not make a habit seem rare.
                weight = weight.min(surprise(classmates, in_class));
                rarity = rarity.min(part::rarity(classmates, in_class));
            }
            let weight = Weight::of(feature, weight);
            programs().for_each(|program| weights[program] += weight);
            if authors > 1 {
                programs().for_each(|program| entries_of[program].push(entries.len() as u32));
                let rarity = if textbook.contains(&feature) { 0.0 } else { rarity };
                let holders = holders.iter().map(|&(_, program)| program).collect();
                entries.push(Entry { feature, weight, rarity, authors, holders });
            }
        }
        drop(held);

        let follow = |trail: Vec<Feature>| {
            let number = |step: &Feature| entries.binary_search_by_key(step, |entry| entry.feature);
            let numbers: Box<[u32]> =
                trail.iter().map(|it| number(it).map_or(UNSHARED, |at| at as u32)).collect();
            let rarity = |(step, &number)| match entries.get(number as usize) {
                Some(Entry { rarity, .. }) => *rarity,
                None => f64::from(!textbook.contains(step)),
            };
            let rarity: f64 = trail.iter().zip(&numbers).map(rarity).sum();
            (numbers, rarity)
        };
        let (trails, rarities): (Vec<_>, Vec<f64>) = trails.into_par_iter().map(follow).unzip();
        let mut usual = rarities[..students].to_vec();
        usual.sort_by(f64::total_cmp);
        // Programs from outside, for the same reason, do not lower the bar.
        let part_bar =
            part::bar(in_class.max(2), usual.get(students / 2).copied().unwrap_or_default());
        let whole_parts = rarities.iter().map(|rarity| rarity / part_bar).collect();
        Self { entries, entries_of, weights, trails, whole_parts, part_bar, authors }
    }

    /// How many authors have a feature that at least one has.
    pub fn holders(&self, feature: Feature) -> usize {
        let found = self.entries.binary_search_by_key(&feature, |entry| entry.feature);
        found.map_or(1, |number| self.entries[number].authors)
    }

    pub fn compare(&self, a: usize, b: usize) -> Match {
        let programs = [a.min(b), a.max(b)];
        let [mut left, mut right] = programs.map(|program| &self.entries_of[program][..]);
        if self.authors[a] == self.authors[b] {
            left = &[];
        }
        let (mut both, mut rarity) = (Weight::default(), 0.0);
        while let (Some(&ours), Some(&theirs)) = (left.first(), right.first()) {
            let order = ours.cmp(&theirs);
            if order == Ordering::Equal {
                let entry = &self.entries[ours as usize];
                both += entry.weight;
                rarity += entry.rarity;
            }
            left = &left[usize::from(order.is_le())..];
            right = &right[usize::from(order.is_ge())..];
        }
        // Most pairs share too little in all for any part of it to matter.
        let parts = (rarity * 2.0 >= self.part_bar).then(|| self.parts(programs));
        let part = parts.map_or(0.0, |[left, right]| left.sum.min(right.sum) / self.part_bar);
        let weights = programs.map(|program| self.weights[program]);
        let whole = share(both.total(), (weights[0].total() * weights[1].total()).sqrt());
        Match {
            programs,
            shared: both.structure,
            shares: weights.map(|weight| share(both.structure, weight.structure)),
            part,
            score: whole.max(part / (part + HALF_SCORE)),
        }
    }

    /// The rarest shared part, as it lies in each.
    pub fn parts(&self, [a, b]: [usize; 2]) -> [Part; 2] {
        [(a, b), (b, a)].map(|(program, other)| {
            let is_shared = |number: &&u32| self.entries_of[other].binary_search(number).is_ok();
            let rarity =
                |number| Some(number).filter(is_shared).map(|&it| self.entries[it as usize].rarity);
            Part::along(self.trails[program].iter().map(rarity))
        })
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
                if shared[other] == 0.0 && self.authors[other] != self.authors[program] {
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
        seen.sort_unstable_by(|a, b| shared[*b].total_cmp(&shared[*a]).then(a.cmp(b)));
        // One author's many uploads take one place.
        let mut authors = HashSet::new();
        let is_within = |&other: &usize| {
            authors.insert(self.authors[other]);
            authors.len() <= NEIGHBOURS
        };
        seen.into_iter().take_while(is_within).collect()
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
