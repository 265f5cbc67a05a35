//! Grading a marker's corrected copy of a program, and finding a fix for one. The hand-in is never touched.

use anyhow::{Context, bail, ensure};

use super::folder::Exam;
use crate::grade::decisions::Decisions;
use crate::grade::{Found, score_student, with_libraries};
use crate::handin::{self, HandIn, Upload};
use crate::model::{AllowanceTerms, ExamSummary, Fault, File, Fix, ProblemResult, Status, Student};

impl Exam {
    /// Grades the `copy` of a student's program as the class was graded, under no decision.
    pub fn grade_copy(
        &self,
        graded: &ExamSummary,
        student: &str,
        problem: &str,
        copy: Vec<File>,
    ) -> anyhow::Result<ProblemResult> {
        self.reopened()?.with_terms_of(graded).evaluate_copy(graded, student, problem, copy)
    }

    /// Searches for the one edit with which the `copy` passes every case.
    pub fn find_fix(
        &self,
        graded: &ExamSummary,
        student: &str,
        problem: &str,
        copy: Vec<File>,
    ) -> anyhow::Result<Option<Fix>> {
        let mut exam = self.reopened()?.with_terms_of(graded);
        exam.config.policy.fixes = true;
        let result = exam.evaluate_copy(graded, student, problem, copy)?;
        ensure!(result.status != Status::JudgeFault, result.message.unwrap_or_default());
        Ok(result.fix)
    }

    fn evaluate_copy(
        &self,
        graded: &ExamSummary,
        student: &str,
        problem: &str,
        copy: Vec<File>,
    ) -> anyhow::Result<ProblemResult> {
        let (config, problems) = (&self.config, [self.problem(problem)?]);
        let paths: Vec<_> = graded.sources().map(|path| config.folder.join(path)).collect();
        let ids: Vec<_> = config.problems.iter().map(|entry| &*entry.id).collect();
        let class = handin::read_class(&paths, &ids)?;
        let submitter = class.students.iter().find(|own| own.id == student);
        let uploads = submitter.context("the student's hand-in is gone")?.read()?;

        // The copy keeps the hand-in's data files and libraries, but none of its other programs.
        let mut files = Upload::all(&uploads, |hand_in| &hand_in.files);
        files.retain(|file| {
            config.languages.of(file).is_none() && copy.iter().all(|own| own.path != file.path)
        });
        files.extend(copy);
        files.sort_by(|a, b| a.path.cmp(&b.path));
        let libraries = Upload::all(&uploads, |hand_in| &hand_in.libraries);

        let secrets: Vec<_> = paths.iter().map(AsRef::as_ref).collect();
        let machine = self.machine(&problems, &secrets)?;
        self.start_sandbox(&machine)?;
        let exam_problems = self.exam_problems(&problems, &config.policy, &machine)?;
        let prepared = exam_problems[0].prepared.as_ref().map_err(Fault::clone)?;
        let hand_in = HandIn { files, ..HandIn::default() };
        let result = match exam_problems[0].program_in(&hand_in, &config.languages)? {
            Found::Program(source) => prepared.evaluate(&with_libraries(source, &libraries)),
            Found::Nothing { why } => bail!("the copy cannot be graded: {why}"),
        };

        let mut terms = graded.clone();
        terms.problems.retain(|own| own.id == problem);
        for &allowance in &result.allowances {
            let credit = config.policy.credit(allowance).unwrap_or_default();
            let explanation = allowance.explanation().into();
            terms.allowances.entry(allowance).or_insert(AllowanceTerms { explanation, credit });
        }
        let mut student = Student { problems: vec![result], ..Student::default() };
        score_student(&terms, &mut student, &Decisions::default());
        Ok(student.problems.remove(0))
    }
}
