//! Grades a class: places everyone's files, evaluates each distinct program once, and gathers it all.

use std::collections::HashMap;
use std::path::PathBuf;

use rayon::prelude::*;

use super::decisions::Decisions;
use super::insight::insights;
use super::naming::Naming;
use super::paper::Paper;
use super::place::{By, Placement, Placer};
use super::summary::summary;
use crate::config::Config;
use crate::evaluate::Examiner;
use crate::handin::{Class, HandIn};
use crate::model::{
    Fault, File, ProblemResult, RESULTS_FORMAT, Results, SourceText, Status, Student, text,
};
use crate::program::{Recipe, Source, Workshop};
use crate::store::digest;

/// How much of a source file the results quote.
const LONGEST_SOURCE: usize = 64 << 10;

pub trait Progress: Sync {
    fn begin(&self, what: &'static str, steps: usize);
    fn step(&self);
}

pub struct Grader<'g, 'a> {
    pub papers: &'g [Paper<'a>],
    /// The ids of problems that are not being graded, but that files may be named after.
    pub other_problems: &'g [&'g str],
    pub config: &'a Config,
    pub decisions: &'g Decisions,
    pub workshop: &'a Workshop<'a>,
}

impl<'a> Grader<'_, 'a> {
    /// Everything but the scores, which are left to [`super::score`].
    pub fn grade(
        &self,
        class: Class,
        paths: &[PathBuf],
        sandbox: String,
        progress: &dyn Progress,
    ) -> Results {
        let students = self.students(&class.hand_ins, progress);
        let exam = summary(
            self.config,
            self.papers,
            &students,
            class.system,
            paths,
            sandbox,
            self.workshop,
        );
        let insights = insights(&students, &self.config.languages);
        Results { format: RESULTS_FORMAT, exam, students, insights, stray_files: class.stray_files }
    }

    fn students(&self, hand_ins: &[HandIn], progress: &dyn Progress) -> Vec<Student> {
        let ids: Vec<_> = self.papers.iter().map(|paper| &*paper.entry.id).collect();
        let naming = Naming::new(&[&ids, self.other_problems].concat());
        let passes_samples =
            |problem: usize, source: &Source<'a>| self.examiner(problem)?.passes_samples(source);
        let placer = Placer {
            naming: &naming,
            languages: &self.config.languages,
            problems: ids.len(),
            passes_samples: &passes_samples,
        };
        progress.begin("Finding programs", hand_ins.len());
        let place = |hand_in: &HandIn| {
            let decided: Vec<_> =
                ids.iter().map(|problem| self.decisions.file(&hand_in.id, problem)).collect();
            let placed = placer.place(hand_in, &decided);
            progress.step();
            placed
        };
        let placed: Vec<_> = hand_ins.par_iter().with_max_len(1).map(place).collect();

        let mut evaluated = self.evaluate_distinct(
            placed.iter().flat_map(|(placements, _)| placements.iter().enumerate()),
            progress,
        );
        let student =
            |(hand_in, (placements, notes)): (&HandIn, &(Vec<Placement>, Vec<_>))| Student {
                id: hand_in.id.clone(),
                name: hand_in.name.clone(),
                late: hand_in.late,
                problems: placements
                    .iter()
                    .enumerate()
                    .map(|(at, placed)| self.result(at, placed, hand_in, &mut evaluated))
                    .collect(),
                other_files: notes.clone(),
                ..Student::default()
            };
        hand_ins.iter().zip(&placed).map(student).collect()
    }

    fn examiner(&self, problem: usize) -> Result<&Examiner<'a>, Fault> {
        self.papers[problem].examiner.as_ref().map_err(Fault::clone)
    }

    fn evaluate_distinct<'p>(
        &self,
        placements: impl Iterator<Item = (usize, &'p Placement<'a>)>,
        progress: &dyn Progress,
    ) -> Evaluated
    where
        'a: 'p,
    {
        let (mut copies, mut jobs) = (HashMap::<Key, usize>::new(), Vec::new());
        for (problem, placement) in placements {
            if let Placement::Chosen(source, _) = placement
                && *copies.entry(key(problem, source)).and_modify(|n| *n += 1).or_insert(1) == 1
            {
                let turn = self.examiner(problem).map(|examiner| examiner.workshop.expect(source));
                jobs.push((problem, source, turn.unwrap_or_default()));
            }
        }
        // The slowest languages first, so that the end is made of short jobs.
        let slowness = |source: &Source| source.language.time_factor.map_or(1.0, |factor| factor.0);
        jobs.sort_by(|a, b| slowness(b.1).total_cmp(&slowness(a.1)).then(a.2.cmp(&b.2)));
        progress.begin("Grading", jobs.len());
        let evaluated = jobs.into_iter().par_bridge().map(|(problem, source, _)| {
            let result = match self.examiner(problem) {
                Ok(examiner) => examiner.evaluate(source),
                Err(fault) => self.ungraded(problem, Status::JudgeFault, fault.0),
            };
            progress.step();
            let key = key(problem, source);
            (key, vec![result; copies[&key]])
        });
        evaluated.collect()
    }

    fn result(
        &self,
        problem: usize,
        placement: &Placement,
        hand_in: &HandIn,
        evaluated: &mut Evaluated,
    ) -> ProblemResult {
        // While it is unclear which file counts, a change to any of them matters.
        let whole_hand_in = || fingerprint(&hand_in.files, hand_in.unreadable.len());
        let (result, fingerprint) = match placement {
            Placement::Chosen(source, by) => {
                let mut result = evaluated
                    .get_mut(&key(problem, source))
                    .and_then(Vec::pop)
                    .expect("each chosen program has its own result");
                let record = result.program.get_or_insert_default();
                record.files = source.files.iter().map(quote).collect();
                record.chosen_by = reason(*by).into();
                (
                    result,
                    if *by == By::Decision {
                        whole_hand_in()
                    } else {
                        fingerprint(&source.files, 0)
                    },
                )
            }
            Placement::Missing
                if self.decisions.file(&hand_in.id, &self.papers[problem].entry.id).is_none() =>
            {
                (
                    ProblemResult::new(&self.papers[problem].entry.id, Status::Missing),
                    fingerprint(&[], 0),
                )
            }
            Placement::Missing => (
                ProblemResult::new(&self.papers[problem].entry.id, Status::Missing),
                whole_hand_in(),
            ),
            Placement::Unresolved(why, choices) => {
                let result = self.ungraded(problem, Status::Unresolved, why.clone());
                (ProblemResult { choices: choices.clone(), ..result }, whole_hand_in())
            }
            Placement::Fault(fault) => {
                (self.ungraded(problem, Status::JudgeFault, fault.0.clone()), whole_hand_in())
            }
        };
        ProblemResult { fingerprint, ..result }
    }

    fn ungraded(&self, problem: usize, status: Status, why: String) -> ProblemResult {
        let message = Some(text::head(&why, 30, 3000));
        ProblemResult { message, ..ProblemResult::new(&self.papers[problem].entry.id, status) }
    }
}

/// A program's result, once for each student who handed that program in.
type Evaluated = HashMap<Key, Vec<ProblemResult>>;
type Key = (usize, blake3::Hash, blake3::Hash);

fn key(problem: usize, source: &Source) -> Key {
    let recipe = Recipe::new(source);
    (problem, recipe.identity(), digest(&recipe.data))
}

/// Of contents only: a learning system renames a file that is handed in again unchanged.
fn fingerprint(files: &[File], unreadable: usize) -> String {
    let mut hasher = blake3::Hasher::new();
    for file in files {
        hasher.update(blake3::hash(&file.bytes).as_bytes());
    }
    hasher.update(&(unreadable as u64).to_le_bytes()).finalize().to_hex()[..12].to_owned()
}

fn quote(file: &File) -> SourceText {
    let is_binary = file.bytes.starts_with(b"\x7fELF");
    let text = if is_binary {
        String::new()
    } else {
        text::head(&file.text(), usize::MAX, LONGEST_SOURCE)
    };
    SourceText { path: file.path.clone(), text }
}

fn reason(by: By) -> &'static str {
    match by {
        By::Name => "its name",
        By::Sample => "the sample it passes",
        By::BeingAlone => "being the only program",
        By::Decision => "the instructor",
    }
}
