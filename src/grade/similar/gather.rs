//! Fills a corpus for each problem: from a grading, from hand-ins, and from outside the class.

use rayon::prelude::*;

use super::corpus::{Author, Corpus};
use crate::decide::{Decisions, FileDecision};
use crate::grade::naming::Naming;
use crate::grade::place::{Placement, Placer};
use crate::grade::uploads;
use crate::handin::{Submitter, Upload};
use crate::language::Languages;
use crate::model::{Fault, File, ProblemResult, Student, Verdict};
use crate::program::{ProgramFiles, Role, find};

const UNCLEAR: &str = "the files' names do not say which is the answer; `judge grade` finds out";

/// How many of a student's uploads are compared, from the first.
const MOST_UPLOADS: usize = 100;

pub struct Corpora<'a> {
    pub languages: &'a Languages,
    /// In the order of the exam's problems.
    pub all: Vec<Corpus<'a>>,
}

impl<'a> Corpora<'a> {
    /// Adds the programs that a grading chose, with what they got wrong.
    pub fn add_graded(&mut self, students: &[Student]) {
        for Student { id, name, problems, origin, .. } in students {
            let entries = &origin.entries;
            for (corpus, result) in self.all.iter_mut().zip(problems) {
                let language = result.language.as_ref().and_then(|id| self.languages.get(id));
                if let Some((language, record)) = language.zip(result.program.as_ref()) {
                    let quoted = record.files.iter().filter(|file| !file.text.is_empty());
                    let files: Vec<_> = quoted.map(|own| File::new(&own.path, &own.text)).collect();
                    let author = Author::Student { id, name, entries, upload: None };
                    corpus.add(author, language, &files, wrong_outputs(result));
                }
            }
        }
    }

    /// Adds the class's programs by their names alone, since nothing may be run.
    pub fn add_ungraded(
        &mut self,
        class: &[Submitter],
        decisions: &Decisions,
    ) -> Result<(), Fault> {
        let (ids, languages) = (self.ids(), self.languages);
        let naming = Naming::new(&ids);
        let placer = by_name(&naming, languages, ids.len());
        let place = |student: &Submitter| {
            let decided: Vec<_> = ids.iter().map(|id| decisions.file(&student.id, id)).collect();
            let uploads = student.read()?;
            let placements = uploads::place(&placer, &uploads, &decided, true).placements;
            let is_unclear = matches!(placements[..], [Placement::Unresolved(..)]);
            Ok((placements, is_unclear.then(|| as_one(programs_in(&uploads, languages))).flatten()))
        };
        let placed: Vec<_> = class.par_iter().map(place).collect::<Result<_, Fault>>()?;
        for (student, (placements, whole)) in class.iter().zip(placed) {
            for (corpus, placement) in self.all.iter_mut().zip(&placements) {
                match (placement, &whole) {
                    (Placement::Chosen(source, _), _) | (_, Some(source)) => {
                        corpus.add_source(author(student, None), source);
                    }
                    (Placement::Missing, _) => {}
                    _ => corpus.leave_out(&student.id, UNCLEAR),
                }
            }
        }
        self.add_uploads(class)
    }

    /// Adds what each student uploaded at different times, as a copy may be replaced by own work.
    pub fn add_uploads(&mut self, class: &[Submitter]) -> Result<(), Fault> {
        let (ids, languages) = (self.ids(), self.languages);
        let naming = Naming::new(&ids);
        let (placer, open) =
            (by_name(&naming, languages, ids.len()), vec![FileDecision::Open; ids.len()]);
        let place = |student: &Submitter| {
            let uploads = student.read()?;
            let numbered = uploads.iter().rev().zip(1..).filter(|_| uploads.len() > 1);
            let kept = numbered.filter(|(_, number)| *number <= MOST_UPLOADS);
            Ok(kept
                .map(|(upload, number)| (number, placer.place(&upload.hand_in, &open).0))
                .collect())
        };
        // A few at a time, so that a class's uploads are never all in memory.
        for students in class.chunks(rayon::current_num_threads()) {
            let placed: Vec<Vec<_>> =
                students.par_iter().map(place).collect::<Result<_, Fault>>()?;
            for (student, uploads) in students.iter().zip(placed) {
                for (number, placements) in uploads {
                    for (corpus, placement) in self.all.iter_mut().zip(&placements) {
                        placement
                            .source()
                            .inspect(|it| corpus.add_source(author(student, Some(number)), it));
                    }
                }
            }
        }
        Ok(())
    }

    /// Adds each program to the problem that it is named after, or else to all, and counts them.
    pub fn add_outside(&mut self, label: &str, owner: &Submitter) -> Result<usize, Fault> {
        let naming = Naming::new(&self.ids());
        let found = programs_in(&owner.read()?, self.languages);
        for source in &found {
            let entry = source.entry();
            let id = match entry.stem() == owner.id {
                true => format!("{label}/{}", entry.path),
                false => format!("{label}/{}/{}", owner.id, entry.path),
            };
            let named = naming.of(&entry.at(format!("{}/{}", owner.id, entry.path)));
            for (at, corpus) in self.all.iter_mut().enumerate() {
                if named.is_none_or(|(problem, _)| problem == at) {
                    corpus.add_source(Author::Outside(&id), source);
                }
            }
        }
        Ok(found.len())
    }

    fn ids(&self) -> Vec<&str> {
        self.all.iter().map(|corpus| &*corpus.problem).collect()
    }
}

fn author(student: &Submitter, upload: Option<usize>) -> Author<'_> {
    Author::Student {
        id: &student.id,
        name: &student.name,
        entries: &student.origin.entries,
        upload,
    }
}

fn by_name<'p, 'a>(
    naming: &'p Naming,
    languages: &'a Languages,
    problems: usize,
) -> Placer<'p, 'a> {
    let (passes_samples, defines, tested_in) =
        (&|_, _: &_| Ok(false), &|_, _: &_| false, &|_, _: &_| Ok(vec![]));
    Placer { naming, languages, problems, passes_samples, defines, tested_in }
}

fn programs_in<'a>(uploads: &[Upload], languages: &'a Languages) -> Vec<ProgramFiles<'a>> {
    let files = Upload::all(uploads, |hand_in| &hand_in.files);
    let mut found = find(&files, languages).unwrap_or_default();
    found.retain(|source| source.role != Role::Module);
    found
}

/// In an exam of one problem, any of a student's programs could be the answer, so all are compared.
fn as_one(programs: Vec<ProgramFiles>) -> Option<ProgramFiles> {
    programs.into_iter().reduce(|mut whole, part| {
        if part.language.id == whole.language.id {
            let new = part.files.into_iter().filter(|file| !whole.files.contains(file));
            let new: Vec<_> = new.collect();
            whole.spare.retain(|file| !new.contains(file));
            whole.files.extend(new);
        }
        whole
    })
}

fn wrong_outputs(result: &ProblemResult) -> Vec<String> {
    let wrong = result.cases.iter().filter(|case| case.verdict == Verdict::WrongAnswer);
    let described =
        wrong.filter_map(|case| Some(format!("{}, {}", case.name, case.failure.as_ref()?.summary)));
    described.collect()
}
