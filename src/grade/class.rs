//! Grades a class: reads and places one student's files at a time, and gathers the results.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::exam_problem::ExamProblem;
use super::insight::insights;
use super::naming::Naming;
use super::place::{By, Placement, Placer};
use super::progress::Progress;
use super::queue::{ProgramKey, Queue, ungraded};
use super::record::{fingerprint, quote, quote_candidates, reason};
use super::rivals;
use super::score::{earned_share, score_student};
use super::summary::{Sources, summary};
use super::uploads::{self, Placed};
use super::versions;
use crate::config::Config;
use crate::decide::{Decisions, FileDecision};
use crate::handin::{Class, Submitter, Upload, libraries};
use crate::model::name::caseless;
use crate::model::{
    Fault, File, FileNote, ProblemResult, RESULTS_FORMAT, RESULTS_REVISION, Results, SourceText,
    Status, Student, Timing,
};
use crate::program::{Machine, ProgramFiles};

pub struct Grader<'g, 'a> {
    pub exam_problems: &'g [ExamProblem<'a>],
    /// The ids of problems that are not being graded, but that files may be named after.
    pub other_problems: &'g [&'g str],
    pub config: &'a Config,
    pub decisions: &'g Decisions,
    pub machine: &'a Machine<'a>,
}

/// All that is remembered of a student's files once they are placed.
struct PlacedStudent {
    problems: Vec<Pending>,
    other_files: Vec<FileNote>,
}

enum Pending {
    Settled(Box<ProblemResult>),
    /// The chosen program, then its rivals.
    Queued(Vec<QueuedProgram>),
}

struct QueuedProgram {
    key: ProgramKey,
    by: By,
    files: Vec<SourceText>,
    fingerprint: String,
    late: bool,
    timing: Timing,
    /// A data file that it names, and that was too large to keep.
    lacks: Option<String>,
}

impl<'a> Grader<'_, 'a> {
    /// Everything but the scores, which are left to [`super::score`].
    pub fn grade(
        &self,
        class: Class,
        sources: Sources,
        sandbox: String,
        progress: &dyn Progress,
    ) -> Results {
        let mut students = self.students(class.students, progress);
        let exam = summary(
            self.config,
            self.exam_problems,
            &students,
            class.system,
            sources,
            sandbox,
            self.machine,
        );
        // All that follows looks at the version that counts, which only scoring can tell.
        for student in &mut students {
            if student.problems.iter().any(|result| !result.other_versions.is_empty()) {
                score_student(&exam, student, self.decisions);
            }
        }
        let insights = insights(&students, &self.config.languages);
        let (format, revision) = (RESULTS_FORMAT, RESULTS_REVISION);
        Results { format, revision, exam, students, insights, stray_files: class.stray_files }
    }

    fn students(&self, submitters: Vec<Submitter>, progress: &dyn Progress) -> Vec<Student> {
        let naming = Naming::new(&[&self.ids().collect::<Vec<_>>(), self.other_problems].concat());
        let mut graded = self.graded(
            submitters.iter().map(|own| (own, Vec::new())).collect(),
            &naming,
            progress,
        );
        // Programs that fail the samples of two problems may be under each other's names.
        let failures = graded.iter().map(|own| failing_samples(&own.problems)).enumerate();
        let (places, suspects): (Vec<_>, Vec<_>) = failures
            .filter(|(_, failed)| failed.len() > 1)
            .map(|(at, failed)| (at, (&submitters[at], failed)))
            .unzip();
        if !suspects.is_empty() {
            places
                .into_iter()
                .zip(self.graded(suspects, &naming, progress))
                .for_each(|(at, again)| graded[at] = again);
        }

        self.add_earlier_versions(&submitters, &mut graded, &naming, progress);

        let mut lookalikes = HashMap::<_, usize>::new();
        submitters.iter().for_each(|own| *lookalikes.entry(caseless(&own.id)).or_default() += 1);
        let student = |(submitter, graded): (Submitter, Student)| Student {
            has_lookalike: lookalikes[&caseless(&submitter.id)] > 1,
            id: submitter.id,
            name: submitter.name,
            late: submitter.late && graded.problems.iter().all(|result| result.program.is_none())
                || graded.problems.iter().any(|result| result.late),
            origin: submitter.origin,
            ..graded
        };
        submitters.into_iter().zip(graded).map(student).collect()
    }

    fn add_earlier_versions(
        &self,
        submitters: &[Submitter],
        students: &mut [Student],
        naming: &Naming,
        progress: &dyn Progress,
    ) {
        let states = |(at, submitter)| {
            let states = versions::earlier(submitter, self.config.course, self.decisions);
            states.into_iter().map(move |state| (at, state))
        };
        let (places, states): (Vec<usize>, Vec<_>) =
            submitters.iter().enumerate().flat_map(states).unzip();
        if !states.is_empty() {
            let states = states.iter().map(|state| (state, Vec::new())).collect();
            for (at, earlier) in places.into_iter().zip(self.graded(states, naming, progress)) {
                versions::add(&mut students[at], earlier, self.decisions, &submitters[at].id);
            }
        }
    }

    /// Each student's results and other files. With each come the problems whose names to distrust.
    fn graded(
        &self,
        submitters: Vec<(&Submitter, Vec<usize>)>,
        naming: &Naming,
        progress: &dyn Progress,
    ) -> Vec<Student> {
        let queue = Queue::new(self.exam_problems, self.machine);
        progress.begin("Finding programs", submitters.len());
        // The bridge gives a worker no second student while it waits for the cases of its first.
        let placed =
            submitters.iter().enumerate().par_bridge().map(|(at, (submitter, distrusted))| {
                let placed = self.place(submitter, distrusted, naming, &queue);
                progress.step();
                (at, placed.unwrap_or_else(|fault| self.faulted(&fault)))
            });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by_key(|&(at, _)| at);
        queue.drain(progress);
        placed.into_iter().map(|(_, placed)| self.student(placed, &queue)).collect()
    }

    /// The student's results, with the notes on other files as they stand once a version has counted.
    fn student(&self, placed: PlacedStudent, queue: &Queue) -> Student {
        let PlacedStudent { problems, mut other_files } = placed;
        let chosen = problems.iter().filter_map(|pending| match pending {
            Pending::Queued(programs) => programs.first(),
            Pending::Settled(_) => None,
        });
        let note = |file: &SourceText| FileNote {
            path: file.path.clone(),
            note: "another version of the program".into(),
        };
        other_files.extend(chosen.flat_map(|program| &program.files).map(note));
        let problems: Vec<_> = problems
            .into_iter()
            .enumerate()
            .map(|(at, pending)| self.result(at, pending, queue))
            .collect();
        let graded =
            problems.iter().flat_map(|result| &result.program).flat_map(|record| &record.files);
        let graded: HashSet<_> = graded.map(|file| &file.path).collect();
        other_files.retain(|file| !graded.contains(&file.path));
        Student { problems, other_files, ..Student::default() }
    }

    fn result(&self, problem: usize, pending: Pending, queue: &Queue) -> ProblemResult {
        let mut results: Vec<_> = match pending {
            Pending::Settled(result) => return *result,
            Pending::Queued(programs) => {
                programs.into_iter().map(|program| program.result(queue)).collect()
            }
        };
        // Without a score for each version, they cannot be compared.
        let ungraded = results
            .iter()
            .position(|result| matches!(result.status, Status::JudgeFault | Status::Unresolved));
        let (Ok(prepared), None) = (&self.exam_problems[problem].prepared, ungraded) else {
            return results.swap_remove(ungraded.unwrap_or(0));
        };
        if results.iter().any(|result| !result.ignores_input) {
            results.retain(|result| !result.ignores_input);
        }
        let share = |result: &ProblemResult| {
            earned_share(
                &prepared.suite.groups,
                &result.cases,
                self.config.policy.format_credit(prepared.problem.id()),
            )
        };
        let paths = results
            .iter()
            .map(|result| result.program.iter().flat_map(|record| &record.files).next());
        let versions: Vec<_> = paths
            .zip(&results)
            .map(|(main, result)| (main.map_or("", |file| &*file.path), share(result)))
            .collect();
        let (counted, doubt) = rivals::settle(&versions);
        let mut result = results.swap_remove(counted);
        if doubt.is_some() {
            let others = results.into_iter().filter_map(|other| other.program);
            result.candidate_files = others.flat_map(|program| program.files).collect();
        }
        result.doubts.extend(doubt);
        result
    }

    fn place(
        &self,
        submitter: &Submitter,
        distrusted: &[usize],
        naming: &Naming,
        queue: &Queue<'_, 'a>,
    ) -> Result<PlacedStudent, Fault> {
        let uploads = submitter.read()?;
        let packages = Upload::all(&uploads, |hand_in| &hand_in.libraries);
        let passes_samples = |problem: usize, source: &ProgramFiles<'a>| {
            let prepared = self.exam_problems[problem].prepared.as_ref().map_err(Fault::clone)?;
            prepared.passes_samples(&with_libraries(source.clone(), &packages))
        };
        let (languages, problems) = (&self.config.languages, self.exam_problems.len());
        let defines = &|problem: usize, source: &ProgramFiles| {
            self.exam_problems[problem].is_defined_by(source)
        };
        let tested_in =
            &|problem: usize, files: &[File]| self.exam_problems[problem].tested_in(files);
        let placer = Placer {
            naming,
            languages,
            problems,
            passes_samples: &passes_samples,
            defines,
            tested_in,
        };
        let decided: Vec<_> = self.ids().map(|id| self.decisions.file(&submitter.id, id)).collect();
        let Placed { mut placements, other_files } =
            uploads::place(&placer, &uploads, &decided, self.other_problems.is_empty());
        placer.unswap(&mut placements, distrusted)?;
        // Between uploads the latest counts, so rivals come only from the chosen program's own.
        let mut rivals = placer
            .rivals(uploads.first().map_or(&[], |upload| &upload.hand_in.files), &placements)?;
        if uploads.len() > 1 {
            for (rivals, placement) in rivals.iter_mut().zip(&placements) {
                let is_latest = |source: &ProgramFiles| {
                    uploads[0].hand_in.files.iter().any(|file| file.bytes == source.entry().bytes)
                };
                rivals.retain(|_| placement.source().is_some_and(is_latest));
            }
        }
        for (problem, placement) in placements.iter().enumerate() {
            if let Placement::Chosen(source, By::Address) = placement {
                rivals[problem] = placer.addressed_rivals(&uploads, problem, source)?;
            }
        }

        // While it is unclear which file counts, a change to any of them matters.
        let whole_hand_in = || {
            let unreadable = uploads.iter().map(|upload| upload.hand_in.unreadable.len()).sum();
            fingerprint(&Upload::all(&uploads, |hand_in| &hand_in.files), unreadable)
        };
        let settled = |result: ProblemResult, fingerprint| {
            let late = submitter.late && result.status != Status::Missing;
            let timing = match result.status {
                Status::Missing => Timing::default(),
                _ => versions::timing(&result.problem, None, &uploads, self.config.course),
            };
            Pending::Settled(ProblemResult { fingerprint, late, timing, ..result }.into())
        };
        let pending = |(problem, (id, placement)): (usize, (&str, Placement<'a>))| match placement {
            Placement::Chosen(source, by) => {
                let is_contested = by == By::Decision || !rivals[problem].is_empty();
                let fingerprint =
                    if is_contested { whole_hand_in() } else { fingerprint(&source.files, 0) };
                let queued = |(source, by): (ProgramFiles<'a>, By)| QueuedProgram {
                    by,
                    files: quote(&source.files),
                    fingerprint: fingerprint.clone(),
                    late: is_late(&source, &uploads),
                    timing: versions::timing(id, Some(&source.files), &uploads, self.config.course),
                    lacks: emptied_data(&source, &uploads),
                    key: queue.add(problem, with_libraries(source, &packages)),
                };
                let others = rivals[problem].iter().map(|rival| (rival.clone(), By::LowerScore));
                Pending::Queued([(source, by)].into_iter().chain(others).map(queued).collect())
            }
            Placement::Missing => {
                let files = if decided[problem] == FileDecision::Open {
                    fingerprint(&[], 0)
                } else {
                    whole_hand_in()
                };
                settled(ProblemResult::new(id, Status::Missing), files)
            }
            Placement::Unresolved(why, choices) => settled(
                ProblemResult {
                    candidate_files: quote_candidates(&uploads, &choices),
                    choices,
                    ..ungraded(id, Status::Unresolved, &why)
                },
                whole_hand_in(),
            ),
            Placement::Fault(fault) => {
                settled(ungraded(id, Status::JudgeFault, &fault.to_string()), whole_hand_in())
            }
        };
        let problems = self.ids().zip(placements).enumerate().map(pending).collect();
        Ok(PlacedStudent { problems, other_files })
    }

    fn faulted(&self, fault: &Fault) -> PlacedStudent {
        let pending =
            |id| Pending::Settled(ungraded(id, Status::JudgeFault, &fault.to_string()).into());
        PlacedStudent { problems: self.ids().map(pending).collect(), other_files: Vec::new() }
    }

    fn ids(&self) -> impl Iterator<Item = &str> {
        self.exam_problems.iter().map(|exam_problem| &*exam_problem.entry.id)
    }
}

impl QueuedProgram {
    fn result(self, queue: &Queue) -> ProblemResult {
        let mut result = queue.take_result(self.key);
        if let (Some(name), Status::Failed | Status::CompileError) = (self.lacks, result.status) {
            let why = format!(
                "It names {name}, which is over the limit for data files, and fails without it."
            );
            result = ungraded(&result.problem, Status::Unresolved, &why);
        }
        let record = result.program.get_or_insert_default();
        (record.files, record.chosen_by) = (self.files, reason(self.by).into());
        ProblemResult {
            fingerprint: self.fingerprint,
            late: self.late,
            timing: self.timing,
            ..result
        }
    }
}

/// The problems on which a program ran and got no sample right.
fn failing_samples(results: &[ProblemResult]) -> Vec<usize> {
    let has_failed = |result: &ProblemResult| {
        result.status == Status::Failed
            && !result.cases.iter().any(|case| case.is_sample() && case.verdict.is_right())
    };
    (0..results.len()).filter(|&at| has_failed(&results[at])).collect()
}

/// The program with those of the student's `packages` that it imports.
pub fn with_libraries<'a>(mut source: ProgramFiles<'a>, packages: &[File]) -> ProgramFiles<'a> {
    source.files.extend(libraries::imported_by(&source.files, packages));
    source
}

/// Whether some file of it came only in a late upload. One that was merely sent again is on time.
fn is_late(source: &ProgramFiles, uploads: &[Upload]) -> bool {
    let on_time =
        uploads.iter().filter(|upload| !upload.late).flat_map(|upload| &upload.hand_in.files);
    uploads.iter().any(|upload| upload.late)
        && source.files.iter().any(|file| on_time.clone().all(|sent| sent.bytes != file.bytes))
}

fn emptied_data(source: &ProgramFiles, uploads: &[Upload]) -> Option<String> {
    let mut emptied = uploads.iter().flat_map(|upload| &upload.hand_in.emptied);
    emptied.find(|name| source.files.iter().any(|file| file.text().contains(*name))).cloned()
}
