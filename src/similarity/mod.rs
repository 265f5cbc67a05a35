//! Finds programs that are more alike than the class explains. It builds and runs nothing.
//!
//! A [`Survey`] sorts one problem's programs into a `Pool` for each language. There each program is
//! cut into functions and rid of unused code (`sections`), and becomes a set of features
//! (`fingerprint`). The `index` weighs features by rarity and finds each program's closest others,
//! with the rarest `part` that
//! each pair shares, and the `baseline` says which of those stand out.
//! For these, `passages` and `details` gather
//! what a person needs in order to judge. `docs/similarity.md` has the reasons and the measurements.

mod baseline;
mod details;
mod fingerprint;
mod groups;
mod index;
mod lexeme;
mod part;
mod passages;
mod pool;
mod program;
mod sections;
mod starter;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use index::Match;
use pool::Pool;
use program::family;
pub use program::{Program, sources};
use rayon::prelude::*;
use starter::Starter;

use crate::language::Languages;
use crate::model::{Comparison, File, RankedPair};

/// All the programs for one problem, compared.
pub struct Survey<'a> {
    problem: &'a str,
    pools: Vec<Pool<'a>>,
}

impl<'a> Survey<'a> {
    /// `given` is the code that students were given. Only uploads of one student share an id.
    pub fn new(
        problem: &'a str,
        programs: &'a [Program<'a>],
        given: &[File],
        languages: &Languages,
    ) -> Self {
        let mut families: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for program in programs {
            families.entry(family(program.language)).or_default().push(program);
        }
        let textbook = starter::textbook(languages);
        let pool = |(id, programs): (&str, Vec<&'a Program>)| {
            let mut starter = Starter::default();
            for file in given {
                let usual = programs[0].language;
                let language = languages.of(file).or(usual.is_header(file).then_some(usual));
                if let Some(language) = language.filter(|language| family(language) == id) {
                    let texts = sources(std::slice::from_ref(file)).unwrap_or_default();
                    texts.iter().for_each(|text| starter.add(language, text));
                }
            }
            Pool::new(programs, starter, &textbook)
        };
        Self { problem, pools: families.into_iter().map(pool).collect() }
    }

    /// One for each language in which a student's program had another to be compared with.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let pools = self.pools.iter().filter(|pool| {
            pool.students() > 0
                && pool.programs.iter().any(|it| it.source.id != pool.programs[0].source.id)
        });
        pools.map(|pool| pool.comparison(self.problem)).collect()
    }

    /// The students whose programs hold no code beyond what they were given.
    pub fn unchanged_starters(&self) -> HashSet<&'a str> {
        let pools = self.pools.iter().filter(|pool| pool.programs.len() > 1);
        let weighed = pools.flat_map(|pool| pool.programs.iter().zip(&pool.index.weights));
        let unchanged =
            weighed.filter(|(it, weight)| it.source.upload.is_none() && weight.structure == 0.0);
        unchanged.map(|(&program, _)| &*program.source.id).collect()
    }

    /// Each student with their closest others, the most alike first.
    pub fn close_pairs(&self) -> Vec<RankedPair<'a>> {
        let mut pairs = Vec::new();
        for pool in &self.pools {
            pairs.extend(pool.matches.iter().map(|found| self.ranked(pool, found)));
        }
        ranking(pairs)
    }

    /// Every pair with a student in it. Programs in different languages score 0.
    pub fn all_pairs(&self) -> Vec<RankedPair<'a>> {
        let mut pairs = Vec::new();
        for (number, pool) in self.pools.iter().enumerate() {
            pairs.par_extend((0..pool.students()).into_par_iter().flat_map_iter(|a| {
                let later = pool.latest().filter(move |&b| b > a);
                later.map(move |b| self.ranked(pool, &pool.index.compare(a, b)))
            }));
            for other in
                self.pools[number + 1..].iter().flat_map(|it| it.latest().map(|at| it.programs[at]))
            {
                for at in pool.latest() {
                    let mut both = [&pool.programs[at].source, &other.source];
                    both.sort_by_key(|source| (source.is_outside, &source.id));
                    if !both[0].is_outside {
                        let (problem, students) = (self.problem, both.map(|source| &*source.id));
                        pairs.push(RankedPair { problem, students, score: 0.0, flagged: false });
                    }
                }
            }
        }
        // An earlier upload may stand out where the programs that count do not.
        let flagged = self.close_pairs().into_iter().filter(|pair| pair.flagged);
        let flagged: HashMap<_, _> =
            flagged.map(|pair| (BTreeSet::from(pair.students), pair)).collect();
        pairs.retain(|pair| !flagged.contains_key(&BTreeSet::from(pair.students)));
        ranking([pairs, flagged.into_values().collect()].concat())
    }

    fn ranked(&self, pool: &Pool<'a>, found: &Match) -> RankedPair<'a> {
        RankedPair {
            problem: self.problem,
            students: found.programs.map(|program| &*pool.programs[program].source.id),
            score: found.score as f32,
            flagged: pool.baseline.stands_out(found),
        }
    }
}

fn ranking(mut pairs: Vec<RankedPair>) -> Vec<RankedPair> {
    pairs
        .par_sort_unstable_by(|a, b| b.score.total_cmp(&a.score).then(a.students.cmp(&b.students)));
    pairs
}
