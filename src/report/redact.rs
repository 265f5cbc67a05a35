//! What a student may see. Reports for students are made from this copy, never from the original.

use crate::model::{Diagnosis, Status, Student, Visibility};

/// The student's results without hidden cases' text or anything about the instructor's machine.
pub fn for_student(student: &Student) -> Student {
    let mut student = student.clone();
    student.other_files.clear();
    for result in &mut student.problems {
        result.choices.clear();
        result.counterexample.take_if(|example| example.secret);
        result.other_counterexamples.retain(|example| !example.secret);
        result.diagnosis.iter_mut().for_each(Diagnosis::redact);
        result.fix = None;
        result.message.take_if(|_| result.status != Status::CompileError);
        for case in result.cases.iter_mut().filter(|case| case.visibility() == Visibility::Hidden) {
            case.failure = None;
        }
        let failures = result.cases.iter_mut().filter_map(|case| case.failure.as_deref_mut());
        let examples = result.counterexample.iter_mut().chain(&mut result.other_counterexamples);
        let shrunk = examples.map(|example| &mut example.failure);
        failures.chain(shrunk).for_each(|failure| failure.for_instructor.clear());
        if let Some(program) = &mut result.program {
            program.build_command = None;
            program.run_command = None;
        }
    }
    student
}
