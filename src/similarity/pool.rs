//! The programs for one problem in one language, measured against each other.

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

use super::baseline::Baseline;
use super::details::{Tally, details};
use super::fingerprint::Prepared;
use super::groups::Groups;
use super::index::{Index, Match};
use super::outline::Keep;
use super::passages::passages;
use super::program::Program;
use super::starter::Starter;
use crate::model::{Comparison, SimilarPair};

/// How many pairs that are not flagged get their evidence too.
const RUNNERS_UP: usize = 5;

/// A detail is rare when at most one program in this many has it.
const RARE: usize = 50;

/// Code is common when more than one in this many of the other programs has it.
const COMMON: usize = 5;

pub struct Pool<'a> {
    /// The class's come first.
    pub programs: Vec<&'a Program<'a>>,
    starter: Starter,
    tally: Tally,
    pub index: Index,
    pub baseline: Baseline,
    /// Each student's closest, the best first.
    pub matches: Vec<Match>,
}

impl<'a> Pool<'a> {
    pub fn new(mut programs: Vec<&'a Program<'a>>, starter: Starter) -> Self {
        programs.sort_by_key(|program| (program.source.is_outside, &program.source.id));
        let (fingerprints, detail_keys): (Vec<_>, Vec<_>) = programs
            .par_iter()
            .map(|program| {
                let prepared = prepare(program, &starter);
                let mut features = prepared.features();
                features.retain(|feature| !starter.features.contains(feature));
                features.shrink_to_fit();
                (features, Tally::keys(&details(&prepared.lexemes, &program.wrong_outputs)))
            })
            .unzip();
        let mut tally = Tally::default();
        detail_keys.into_iter().for_each(|keys| tally.add(keys));
        tally.forget(&starter.details);

        let students = programs.partition_point(|program| !program.source.is_outside);
        let index = Index::new(fingerprints, students);
        let matches = index.close_matches(students);
        let baseline = Baseline::new(&index, &matches, students);
        Self { programs, starter, tally, index, baseline, matches }
    }

    pub fn students(&self) -> usize {
        self.programs.partition_point(|program| !program.source.is_outside)
    }

    pub fn comparison(&self, problem: &str) -> Comparison {
        let (flagged, others): (Vec<&Match>, Vec<&Match>) =
            self.matches.iter().partition(|found| self.baseline.stands_out(found));
        // A group of a hundred has thousands of pairs, and its best 99 are enough to show it.
        let mut groups = Groups::new(self.programs.len());
        let mut shown: Vec<_> =
            flagged.into_iter().filter(|found| groups.join(found.programs)).collect();
        let groups = groups.into_lists();
        let mut group_of = HashMap::new();
        for group in &groups {
            group_of.extend(group.iter().map(|&program| (program, group)));
        }
        let shared_group = |found: &Match| {
            let [a, b] = found.programs.map(|program| group_of.get(&program));
            a.filter(|a| b.is_some_and(|b| a[0] == b[0]))
        };
        let apart = others.into_iter().filter(|found| shared_group(found).is_none());
        shown.extend(apart.take(RUNNERS_UP));

        let named: BTreeSet<_> = shown.iter().flat_map(|found| found.programs).collect();
        let languages: BTreeSet<_> = self.programs.iter().map(|p| &*p.language.name).collect();
        let id = |&program: &usize| self.programs[program].source.id.clone();
        let evidence =
            |found: &&Match| self.evidence(found, shared_group(found).map_or(2, |ids| ids.len()));
        Comparison {
            problem: problem.to_owned(),
            language: Vec::from_iter(languages).join(" and "),
            students: self.students(),
            outside: self.programs.len() - self.students(),
            too_short: self.baseline.too_short,
            closest_matches: self.baseline.histogram(),
            usual_overlap: rounded(self.baseline.usual_overlap()),
            threshold: rounded(self.baseline.threshold()),
            groups: groups.iter().map(|group| group.iter().map(id).collect()).collect(),
            pairs: shown.par_iter().map(evidence).collect(),
            programs: named.into_iter().map(|at| self.programs[at].source.clone()).collect(),
        }
    }

    /// What the `group_size` programs of the pair's group share is still rare.
    fn evidence(&self, found: &Match, group_size: usize) -> SimilarPair {
        let programs = found.programs.map(|program| self.programs[program]);
        let prepared = programs.map(|program| prepare(program, &self.starter));
        let details = [0, 1].map(|at| details(&prepared[at].lexemes, &programs[at].wrong_outputs));
        let count = self.programs.len();
        let most_holders = (count / RARE).max(group_size).min(count - 1);
        let is_common =
            |run| self.index.holders(run).saturating_sub(group_size) * COMMON > count - group_size;
        SimilarPair {
            students: programs.map(|program| program.source.id.clone()),
            score: rounded(found.score),
            overlap: rounded(found.overlap()),
            is_flagged: self.baseline.stands_out(found),
            passages: passages(prepared.each_ref(), &self.starter.features, is_common),
            rarities: self.tally.rarities(&details, most_holders),
        }
    }
}

fn prepare<'s>(program: &'s Program, starter: &Starter) -> Prepared<'s> {
    Prepared::new(program.language, &program.source.files, Keep::Names(&starter.names))
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
