//! The scores and fixes alone. They can be read from `results.json` without holding its cases and sources.

use serde::Deserialize;

use super::{ExamSummary, Fix, ProblemResult, Results, Student};

#[derive(Debug, Deserialize)]
pub struct Grades {
    pub revision: u32,
    pub exam: ExamSummary,
    pub students: Vec<StudentGrade>,
}

#[derive(Debug, Deserialize)]
pub struct StudentGrade {
    pub id: String,
    pub name: String,
    pub score: Option<f64>,
    pub problems: Vec<ProblemGrade>,
}

#[derive(Debug, Deserialize)]
pub struct ProblemGrade {
    pub problem: String,
    pub score: Option<f64>,
    #[serde(default)]
    pub fingerprint: String,
    pub fix: Option<Fix>,
}

impl Grades {
    /// As they are written out.
    pub fn has_scores_of(&self, other: &Self) -> bool {
        let scores = |grades: &Self| -> Vec<_> {
            let problems = grades.students.iter().flat_map(|student| &student.problems);
            problems.map(|grade| grade.score.map(super::text::hundredths)).collect()
        };
        scores(self) == scores(other)
    }

    pub fn of(results: &Results) -> Self {
        let problem = |result: &ProblemResult| ProblemGrade {
            problem: result.problem.clone(),
            score: result.score,
            fingerprint: result.fingerprint.clone(),
            fix: result.fix.clone(),
        };
        let student = |student: &Student| StudentGrade {
            id: student.id.clone(),
            name: student.name.clone(),
            score: student.score,
            problems: student.problems.iter().map(problem).collect(),
        };
        Self {
            revision: results.revision,
            exam: results.exam.clone(),
            students: results.students.iter().map(student).collect(),
        }
    }
}
