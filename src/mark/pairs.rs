//! The similar programs that a marker is shown beside an answer.

use std::collections::HashMap;

use crate::decide::Subject;
use crate::model::{Comparison, FlagKind, Results, SimilarPair};
use crate::report::similarity;
use crate::store::digest;

/// For each answer, the places of its pairs: the comparison's, and the pair's within that.
pub struct Pairs(HashMap<Subject, Vec<(usize, usize)>>);

#[derive(Clone, Copy)]
pub struct Pair<'r> {
    pub comparison: &'r Comparison,
    pub pair: &'r SimilarPair,
}

impl Pairs {
    /// Those that stand out, and those of identical hand-ins, which are flagged however short.
    pub fn of(results: &Results) -> Self {
        let mut copies = HashMap::new();
        for (at, flag) in results.insights.flags.iter().enumerate() {
            let students = flag.students.iter().filter(|_| flag.kind == FlagKind::Identical);
            copies.extend(students.map(|id| (Subject::new(Some(id), &flag.problem), at)));
        }
        let mut places: HashMap<_, Vec<_>> = HashMap::new();
        for (outer, comparison) in results.insights.similarity.comparisons.iter().enumerate() {
            for (inner, pair) in comparison.pairs.iter().enumerate() {
                let both =
                    pair.students.each_ref().map(|id| Subject::new(Some(id), &comparison.problem));
                let [first, second] = both.each_ref().map(|subject| copies.get(subject));
                if pair.is_flagged || first.is_some() && first == second {
                    both.into_iter().for_each(|subject| {
                        places.entry(subject).or_default().push((outer, inner))
                    });
                }
            }
        }
        Self(places)
    }

    pub fn on<'r>(
        &self,
        subject: &Subject,
        results: &'r Results,
    ) -> impl Iterator<Item = Pair<'r>> {
        self.0.get(subject).into_iter().flatten().map(|&place| Pair::at(place, results))
    }

    pub fn find<'r>(&self, key: &str, results: &'r Results) -> Option<Pair<'r>> {
        let mut all = self.0.values().flatten().map(|&place| Pair::at(place, results));
        all.find(|pair| pair.key() == key)
    }
}

impl<'r> Pair<'r> {
    fn at((outer, inner): (usize, usize), results: &'r Results) -> Self {
        let comparison = &results.insights.similarity.comparisons[outer];
        Self { comparison, pair: &comparison.pairs[inner] }
    }

    /// Names the pair in addresses, without naming its students.
    pub fn key(&self) -> String {
        digest(&(&self.comparison.problem, &self.pair.students)).to_hex()[..16].into()
    }

    /// The author who is not this student.
    pub fn other_than(&self, student: &str) -> String {
        let id = &self.pair.students[usize::from(self.pair.students[0] == student)];
        self.comparison.program(id).map_or_else(|| id.clone(), similarity::author)
    }
}
