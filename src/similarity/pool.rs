//! The programs for one problem in one language, measured against each other.

use std::collections::{BTreeSet, HashMap, HashSet};

use rayon::prelude::*;

use super::baseline::Baseline;
use super::details::{Tally, details};
use super::fingerprint::{Feature, Prepared, hash};
use super::groups::Groups;
use super::index::{Fingerprint, Index, Match};
use super::passages::passages;
use super::program::Program;
use super::sections::Keep;
use super::starter::Starter;
use crate::model::{Comparison, SimilarPair, Span};

/// How many pairs that are not flagged get their evidence too.
const RUNNERS_UP: usize = 5;

/// A detail is rare when at most one program in this many has it.
const RARE: usize = 50;

/// Code is common when more than one in this many of the other programs has it.
const COMMON: usize = 5;

pub struct Pool<'a> {
    /// Those that count for the class, then their earlier uploads, then those from outside.
    pub programs: Vec<&'a Program<'a>>,
    /// For each program, its student's first.
    owners: Vec<usize>,
    starter: Starter,
    tally: Tally,
    pub index: Index,
    pub baseline: Baseline,
    /// Each student's closest others, the best first.
    pub matches: Vec<Match>,
}

impl<'a> Pool<'a> {
    pub fn new(
        mut programs: Vec<&'a Program<'a>>,
        starter: Starter,
        textbook: &HashSet<Feature>,
    ) -> Self {
        programs.sort_by_key(|Program { source, .. }| {
            (source.is_outside, source.upload.is_some(), &source.id, source.upload)
        });
        let mut seen = HashSet::new();
        programs.retain(|program| {
            seen.insert((&program.source.id, program.source.is_outside, texts(program)))
        });
        let (owners, authors) = owners_and_authors(&programs);

        let (fingerprints, detail_keys): (Vec<_>, Vec<_>) = (programs.par_iter().zip(&authors))
            .map(|(program, &author)| {
                let prepared = prepare(program, &starter);
                let mut features = prepared.features();
                features.retain(|feature| !starter.features.contains(feature));
                features.shrink_to_fit();
                let trail = trail(&prepared, &starter).iter().map(|step| step.0).collect();
                let is_outside = program.source.is_outside;
                let details = details(&prepared.lexemes, &program.wrong_outputs);
                (Fingerprint { author, is_outside, features, trail }, Tally::keys(&details))
            })
            .unzip();
        let mut by_author: HashMap<usize, Vec<u64>> = HashMap::new();
        for (author, keys) in authors.into_iter().zip(detail_keys) {
            by_author.entry(author).or_default().extend(keys);
        }
        let mut tally = Tally::default();
        by_author.into_values().for_each(|keys| tally.add(keys));
        tally.forget(&starter.details);

        let students = programs.partition_point(|program| counts(program));
        let index = Index::new(fingerprints, students, textbook);
        let mut matches = index.close_matches(programs.partition_point(|it| !it.source.is_outside));
        let baseline = Baseline::new(&index, &matches, students);

        // An earlier upload is shown only where it stands out and the programs that count do not.
        let is_earlier =
            |found: &Match| found.programs.iter().any(|&at| programs[at].source.upload.is_some());
        matches.retain(|found| !is_earlier(found) || baseline.stands_out(found));
        matches.sort_by_key(|found| (!baseline.stands_out(found), is_earlier(found)));
        let mut seen = HashSet::new();
        matches.retain(|found| seen.insert(BTreeSet::from(found.programs.map(|at| owners[at]))));
        matches.sort_by(|a, b| b.score.total_cmp(&a.score).then(a.programs.cmp(&b.programs)));
        Self { programs, owners, starter, tally, index, baseline, matches }
    }

    pub fn students(&self) -> usize {
        self.programs.partition_point(|program| counts(program))
    }

    /// The places of the programs that are no earlier uploads.
    pub fn latest(&self) -> impl Iterator<Item = usize> {
        (0..self.programs.len()).filter(|&at| self.programs[at].source.upload.is_none())
    }

    pub fn comparison(&self, problem: &str) -> Comparison {
        let (flagged, others): (Vec<&Match>, Vec<&Match>) =
            self.matches.iter().partition(|found| self.baseline.stands_out(found));
        // A group of a hundred has thousands of pairs, and its best 99 are enough to show it.
        let mut groups = Groups::new(self.programs.len());
        let mut shown: Vec<_> = flagged
            .into_iter()
            .filter(|found| groups.join(found.programs.map(|at| self.owners[at])))
            .collect();
        let groups = groups.into_lists();
        let mut group_of = HashMap::new();
        for group in &groups {
            group_of.extend(group.iter().map(|&program| (program, group)));
        }
        let shared_group = |found: &Match| {
            let [a, b] = found.programs.map(|program| group_of.get(&self.owners[program]));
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
            outside: self.programs.iter().filter(|program| program.source.is_outside).count(),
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
        let count = self.latest().count().max(group_size);
        let most_holders = (count / RARE).max(group_size).min(count - 1);
        let is_common =
            |run| self.index.holders(run).saturating_sub(group_size) * COMMON > count - group_size;
        let parts = self.index.parts(found.programs);
        let span = |side: usize| {
            let (code, trail) =
                (&prepared[side].lexemes.code, trail(&prepared[side], &self.starter));
            let tokens: Vec<_> =
                trail[parts[side].steps.clone()].iter().map(|step| code[step.1]).collect();
            let longest =
                tokens.chunk_by(|a, b| a.file == b.file).max_by_key(|tokens| tokens.len());
            let tokens = longest.expect("a part has steps");
            Span {
                file: tokens[0].file,
                bytes: tokens[0].start..tokens[tokens.len() - 1].bytes().end,
            }
        };
        SimilarPair {
            students: programs.map(|program| program.source.id.clone()),
            uploads: programs.map(|program| program.source.upload),
            part: (found.part >= 1.0).then(|| [0, 1].map(span)),
            score: rounded(found.score),
            overlap: rounded(found.overlap()),
            is_flagged: self.baseline.stands_out(found),
            passages: passages(prepared.each_ref(), &self.starter.features, is_common),
            rarities: self.tally.rarities(&details, most_holders),
        }
    }
}

/// Whether it is a student's program that is graded.
fn counts(program: &Program) -> bool {
    !program.source.is_outside && program.source.upload.is_none()
}

fn texts<'a>(program: &'a Program) -> Vec<&'a str> {
    program.source.files.iter().map(|file| &*file.text).collect()
}

/// For each program, the first of its student's, and the first of those who handed it in together.
fn owners_and_authors(programs: &[&Program]) -> (Vec<usize>, Vec<usize>) {
    let (mut first_by_id, mut first_by_entry) = (HashMap::new(), HashMap::new());
    let (mut owners, mut authors) = (Vec::new(), Vec::new());
    for (at, program) in programs.iter().enumerate() {
        let owner =
            *first_by_id.entry((&program.source.id, program.source.is_outside)).or_insert(at);
        let text = hash(texts(program));
        let partners =
            program.entries.iter().map(|entry| *first_by_entry.entry((entry, text)).or_insert(at));
        let first = partners.fold(owner, usize::min);
        owners.push(owner);
        authors.push(authors.get(first).copied().unwrap_or(at));
    }
    (owners, authors)
}

fn trail(prepared: &Prepared, starter: &Starter) -> Vec<(Feature, usize)> {
    let mut trail = prepared.trail();
    trail.retain(|(feature, _)| !starter.features.contains(feature));
    trail
}

fn prepare<'s>(program: &'s Program, starter: &Starter) -> Prepared<'s> {
    Prepared::new(program.language, &program.source.files, Keep::Names(&starter.names))
}

fn rounded(share: f64) -> f64 {
    (share * 1e4).round() / 1e4
}
