//! What a student may see. Reports for students are made from these copies, never the originals.

use super::outcome::is_excused;
use crate::model::{
    CaseResult, Detail, Diagnosis, ExamSummary, ProblemResult, Status, Step, Student,
};

/// What the instructor has chosen to show beyond the usual. By default, nothing.
#[derive(Debug, Default, Clone, Copy)]
pub struct Disclosure {
    pub hidden_cases: bool,
    pub fixes: bool,
}

/// The exam without its seed or paths. Of a hidden case only the size of its input is left.
pub fn exam(exam: &ExamSummary, student: &Student, disclosure: Disclosure) -> ExamSummary {
    let mut problems = exam.problems.clone();
    for (problem, result) in problems.iter_mut().zip(&student.problems) {
        let mut all = std::mem::take(&mut problem.quoted_cases);
        for case in result.leading_failures() {
            let Some((name, mut quoted)) = all.remove_entry(&*case.name) else { continue };
            if !disclosure.hidden_cases && case.is_hidden() {
                (quoted.input, quoted.answer) = Default::default();
            }
            problem.quoted_cases.insert(name, quoted);
        }
    }
    ExamSummary {
        title: exam.title.clone(),
        problems,
        wrong_format_credit: exam.wrong_format_credit,
        allowances: exam.allowances.clone(),
        ..ExamSummary::default()
    }
}

/// The student's results without hidden cases' text or anything about the instructor's machine.
pub fn student(student: &Student, disclosure: Disclosure) -> Student {
    let mut student = student.clone();
    for result in &mut student.problems {
        remove_instructors_own(result);
        if result.adjustments.contains(&Step::AboveMaximum) {
            (result.score, student.score) = (None, None);
        }
        result.fix.take_if(|_| !disclosure.fixes);
        if !disclosure.hidden_cases {
            result.fix.take_if(|fix| fix.secret);
            result
                .corrected
                .iter_mut()
                .filter(|copy| copy.secret)
                .for_each(|copy| copy.changes.clear());
            result.counterexample.take_if(|example| example.secret);
            result.other_counterexamples.retain(|example| !example.secret);
            result.diagnosis.iter_mut().for_each(Diagnosis::redact);
            result.cases.iter_mut().filter(|case| case.is_hidden()).for_each(hide);
        }
    }
    student
}

/// Leaves a student who was given every point nothing that says otherwise.
pub fn drop_excused_failures(student: &mut Student) {
    for result in student.problems.iter_mut().filter(|result| is_excused(result)) {
        (result.cases, result.counterexample, result.other_counterexamples) = Default::default();
        (result.message, result.diagnosis, result.fix) = Default::default();
    }
}

/// What no choice reveals.
fn remove_instructors_own(result: &mut ProblemResult) {
    result.choices.clear();
    if let Some(copy) = &mut result.corrected {
        copy.result = ProblemResult::new(&result.problem, copy.result.status);
    }
    result.candidate_files.clear();
    result.other_versions.clear();
    result.message.take_if(|_| result.status != Status::CompileError);
    let failures = result.cases.iter_mut().filter_map(|case| case.failure.as_deref_mut());
    let examples = result.counterexample.iter_mut().chain(&mut result.other_counterexamples);
    let shrunk = examples.map(|example| &mut example.failure);
    failures.chain(shrunk).for_each(|failure| failure.for_instructor.clear());
    if let Some(program) = &mut result.program {
        program.build_command = None;
        program.run_command = None;
    }
}

/// The summary of a passed limit stays: it names the limit, in the judge's own words.
fn hide(case: &mut CaseResult) {
    match &mut case.failure {
        Some(failure) if case.verdict.is_limit() => failure.detail = Detail::default(),
        failure => *failure = None,
    }
}
