//! The one-edit fixes of an earlier grading, which hold while the program and its cases are the same.

use std::collections::HashMap;

use super::mistakes::shared_mistakes;
use crate::config::ProblemEntry;
use crate::model::{Grades, Results, Status};

/// Gives unchanged programs their fixes back. Returns how many of those had to be dropped, because
/// the problem's cases or rules are not those that they were checked against.
pub fn keep_fixes(results: &mut Results, earlier: &Grades, problems: &[ProblemEntry]) -> usize {
    let (now, then) = (&results.exam, &earlier.exam);
    let is_same = |problem| now.seed == then.seed && now.basis.agrees_on(problem, &then.basis);
    let mut fixes = HashMap::new();
    for student in &earlier.students {
        for grade in &student.problems {
            let key = (student.id.clone(), &grade.problem, grade.fingerprint.clone());
            fixes.extend(grade.fix.as_ref().map(|fix| (key, fix)));
        }
    }

    let (mut kept, mut dropped) = (0, 0);
    for student in &mut results.students {
        for (result, problem) in student.problems.iter_mut().zip(problems) {
            let key = (student.id.clone(), &problem.id, result.fingerprint.clone());
            let Some(&fix) = fixes.get(&key) else { continue };
            let mut files = result.program.iter().flat_map(|program| &program.files);
            let is_wrong = matches!(result.status, Status::Failed | Status::CompileError);
            if !is_wrong || !files.any(|file| file.path == fix.file) {
                continue;
            }
            if is_same(problem) {
                result.fix = Some(fix.clone());
                kept += 1;
            } else {
                dropped += 1;
            }
        }
    }
    if kept > 0 {
        results.insights.mistakes = shared_mistakes(&results.students);
    }
    dropped
}
