//! What a student may see. Reports for students are made from this copy, never from the original.

use crate::model::{Status, Student};

/// The student's results without hidden cases' text or anything about the instructor's machine.
pub fn for_student(student: &Student) -> Student {
    let mut student = student.clone();
    student.other_files.clear();
    for result in &mut student.problems {
        result.choices.clear();
        result.counterexample.take_if(|example| example.secret);
        result.message.take_if(|_| result.status != Status::CompileError);
        for case in result.cases.iter_mut().filter(|case| !case.is_sample()) {
            case.failure = None;
        }
        let failures = result.cases.iter_mut().filter_map(|case| case.failure.as_deref_mut());
        let shrunk = result.counterexample.iter_mut().map(|example| &mut example.failure);
        failures.chain(shrunk).for_each(|failure| failure.for_instructor.clear());
        if let Some(program) = &mut result.program {
            program.build_command = None;
            program.run_command = None;
        }
    }
    student
}
