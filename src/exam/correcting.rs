//! Grading markers' corrected copies, and finding a fix for a program. No hand-in is ever touched.

use anyhow::{bail, ensure};
use rayon::prelude::*;

use super::folder::{Exam, Judging, Observer};
use crate::decide::{Decisions, patch};
use crate::grade::{Found, Progress, Unwatched, with_libraries};
use crate::handin::{self, HandIn, Upload};
use crate::model::{
    AllowanceTerms, CorrectedCopy, ExamSummary, Fault, File, Fix, ProblemResult, Results,
    SourceText, Status,
};

/// A student's program with some edit.
pub struct Copy {
    pub student: String,
    pub problem: String,
    pub files: Vec<SourceText>,
}

/// The class's grading has said all that there is to say of the problems and the sandbox.
struct Silent;

impl Observer for Silent {
    fn note(&self, _: &str) {}
    fn warn(&self, _: &str) {}
    fn progress(&self) -> Box<dyn Progress> {
        Box::new(Unwatched)
    }
}

impl Exam {
    /// Runs each correction of these students that the results have no run of.
    pub(super) fn run_corrections(
        &self,
        results: &mut Results,
        decisions: &Decisions,
        students: impl IntoIterator<Item = usize>,
    ) {
        let (mut places, mut copies) = (Vec::new(), Vec::new());
        for place in students {
            let student = &results.students[place];
            for (at, result) in student.problems.iter().enumerate() {
                let standing = decisions.standing(&student.id, result);
                let Some(correction) = standing.correction(result) else { continue };
                let has_run = result.corrected.as_ref().is_some_and(|copy| {
                    copy.changes == correction.changes && copy.result.status.is_judged()
                });
                let program = result.program.as_ref().filter(|_| !has_run);
                if let Some(files) =
                    program.and_then(|program| patch::apply(&correction.changes, &program.files))
                {
                    copies.push(Copy {
                        student: student.id.clone(),
                        problem: result.problem.clone(),
                        files,
                    });
                    places.push((place, at, correction));
                }
            }
        }
        if copies.is_empty() {
            return;
        }
        let graded = self.grade_copies(&results.exam, &copies, false);
        for (index, (place, at, correction)) in places.into_iter().enumerate() {
            let result = graded.as_ref().map_or_else(
                |error| faulted(&copies[index], error),
                |graded| graded[index].clone(),
            );
            for &allowance in &result.allowances {
                let credit = self.config.policy.credit(allowance).unwrap_or_default();
                let explanation = allowance.explanation().into();
                results
                    .exam
                    .allowances
                    .entry(allowance)
                    .or_insert(AllowanceTerms { explanation, credit });
            }
            let (changes, secret) = (correction.changes.clone(), correction.secret);
            results.students[place].problems[at].count_copy(Some(CorrectedCopy {
                changes,
                secret,
                result,
            }));
        }
    }

    /// Runs a copy as the class was run. The result has no score.
    pub fn grade_copy(&self, graded: &ExamSummary, copy: Copy) -> anyhow::Result<ProblemResult> {
        Ok(self.grade_copies(graded, &[copy], false)?.remove(0))
    }

    /// Searches for the one edit with which the copy passes every case.
    pub fn find_fix(&self, graded: &ExamSummary, copy: Copy) -> anyhow::Result<Option<Fix>> {
        let result = self.grade_copies(graded, &[copy], true)?.remove(0);
        ensure!(result.status != Status::JudgeFault, result.message.unwrap_or_default());
        Ok(result.fix)
    }

    fn grade_copies(
        &self,
        graded: &ExamSummary,
        copies: &[Copy],
        fixes: bool,
    ) -> anyhow::Result<Vec<ProblemResult>> {
        let mut exam = self.reopened()?.with_terms_of(graded);
        exam.observer = &Silent;
        exam.judging = Judging { no_cache: self.judging.no_cache, ..exam.judging };
        exam.config.policy.fixes = fixes;
        let config = &exam.config;
        let ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let mut wanted: Vec<_> = copies.iter().map(|copy| &*copy.problem).collect();
        wanted.sort_unstable();
        wanted.dedup();
        let problems = wanted.iter().map(|id| exam.problem(id)).collect::<Result<Vec<_>, _>>()?;
        // An exam that was put away without its hand-ins still has each program in its results.
        let paths = graded.hand_ins.iter().map(|path| config.folder.join(path));
        let paths: Vec<_> = paths.filter(|path| path.exists()).collect();
        let class = handin::read_class(&paths, &ids)?;
        let secrets: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        let machine = exam.machine(&problems, &secrets)?;
        exam.start_sandbox(&machine)?;
        let exam_problems = exam.exam_problems(&problems, &config.policy, &machine)?;

        let grade = |copy: &Copy| {
            let submitter = class.students.iter().find(|submitter| submitter.id == copy.student);
            let uploads =
                submitter.map(|submitter| submitter.read()).transpose()?.unwrap_or_default();
            // The copy keeps the hand-in's data files and libraries, but none of its other programs.
            let mut files = Upload::all(&uploads, |hand_in| &hand_in.files);
            files.retain(|file| {
                config.languages.of(file).is_none()
                    && copy.files.iter().all(|edited| edited.path != file.path)
            });
            files.extend(copy.files.iter().map(|file| File::new(&file.path, &file.text)));
            files.sort_by(|a, b| a.path.cmp(&b.path));
            let libraries = Upload::all(&uploads, |hand_in| &hand_in.libraries);

            let problem = &exam_problems[wanted.partition_point(|&id| *id < *copy.problem)];
            let prepared = problem.prepared.as_ref().map_err(Fault::clone)?;
            match problem.program_in(&HandIn { files, ..HandIn::default() }, &config.languages)? {
                Found::Program(source) => {
                    Ok(prepared.evaluate(&with_libraries(source, &libraries)))
                }
                Found::Nothing { why } => bail!(why),
            }
        };
        let results =
            copies.par_iter().map(|copy| grade(copy).unwrap_or_else(|error| faulted(copy, &error)));
        Ok(results.collect())
    }
}

fn faulted(copy: &Copy, error: &anyhow::Error) -> ProblemResult {
    let message = Some(format!("A corrected copy cannot be graded: {error:#}"));
    ProblemResult { message, ..ProblemResult::new(&copy.problem, Status::JudgeFault) }
}
