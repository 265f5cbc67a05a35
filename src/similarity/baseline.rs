//! What is usual in a class, and so which pairs stand out from it.

use super::index::{Index, Match};

/// A flag needs as much shared structure as this many features that nobody else has: three or four
/// whole lines. Unrelated programs of an introductory course come close to it.
const LEAST_FEATURES: f64 = 55.0;

/// A smaller class says less about what is rare, so it must supply the same weight from more code.
const FULL_CLASS: usize = 200;

/// A flag needs an overlap this far along the way from the class's usual one to a perfect one.
const DISTANCE: f64 = 2.0 / 3.0;

/// Where most of a class is in pairs of copies, the usual overlap must not hide them all.
const HIGHEST_THRESHOLD: f64 = 0.9;

/// Where the whole programs are alike too, a part needs only this much of its usual rarity.
const SUPPORTED_PART: f64 = 2.0 / 3.0;

const STEPS: usize = 20;

pub struct Baseline {
    /// For each student, the largest share of their program that one other has too, in order.
    closest: Vec<f64>,
    least_weight: f64,
    /// How many students could not be flagged even for an exact copy.
    pub too_short: usize,
}

impl Baseline {
    /// The first `students` programs of the index are the class's.
    pub fn new(index: &Index, matches: &[Match], students: usize) -> Self {
        let mut closest = vec![0.0_f64; index.weights.len()];
        for found in matches {
            for (program, share) in found.programs.into_iter().zip(found.shares) {
                closest[program] = closest[program].max(share);
            }
        }
        closest.truncate(students);
        closest.sort_by(f64::total_cmp);

        let weights = &index.weights[..students];
        let lighter_than = |least| weights.iter().filter(|it| it.structure < least).count();
        let mut least_weight = LEAST_FEATURES * (index.weights.len().max(FULL_CLASS) as f64).ln();
        if lighter_than(least_weight) * 2 > students {
            // A problem this short has few solutions, so even a rare one is found twice by chance.
            least_weight *= 2.0;
        }
        let is_too_short = |&at: &usize| {
            weights[at].structure < least_weight && index.whole_parts[at] < SUPPORTED_PART
        };
        Self { closest, least_weight, too_short: (0..students).filter(is_too_short).count() }
    }

    pub fn usual_overlap(&self) -> f64 {
        self.closest.get(self.closest.len() / 2).copied().unwrap_or_default()
    }

    pub fn threshold(&self) -> f64 {
        let usual = self.usual_overlap();
        (usual + DISTANCE * (1.0 - usual)).min(HIGHEST_THRESHOLD)
    }

    /// Alike as wholes, where the more they differ the more they must share; or in one rare part.
    pub fn stands_out(&self, found: &Match) -> bool {
        let is_long =
            found.shared * found.overlap() >= self.least_weight || found.part >= SUPPORTED_PART;
        found.overlap() >= self.threshold() && is_long || found.part >= 1.0
    }

    pub fn histogram(&self) -> Vec<usize> {
        let mut steps = vec![0; STEPS];
        for share in &self.closest {
            steps[((share * STEPS as f64) as usize).min(STEPS - 1)] += 1;
        }
        steps
    }
}
