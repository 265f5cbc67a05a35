//! What the results record of the exam.

use std::path::PathBuf;

use super::paper::Paper;
use crate::config::Config;
use crate::model::{ALLOWANCES, AllowanceTerms, ExamSummary, ProblemSummary, Student, System};
use crate::program::Workshop;

pub fn summary(
    config: &Config,
    papers: &[Paper],
    students: &[Student],
    system: System,
    paths: &[PathBuf],
    sandbox: String,
    _workshop: &Workshop,
) -> ExamSummary {
    let Config { title, seed, policy, .. } = config;
    let path = &paths[0];
    let results = || students.iter().flat_map(|student| &student.problems);
    let used = ALLOWANCES.iter().filter(|allowance| {
        results().flat_map(|result| &result.allowances).any(|name| name == allowance.name)
    });
    let terms = used.filter_map(|allowance| {
        let credit = policy.credit(allowance.name)?;
        Some((
            allowance.name.into(),
            AllowanceTerms { explanation: allowance.explanation.into(), credit },
        ))
    });
    ExamSummary {
        title: title.clone(),
        seed: *seed,
        hand_ins: std::path::absolute(path).as_deref().unwrap_or(path).display().to_string(),
        system,
        sandbox,
        judge_version: env!("CARGO_PKG_VERSION").into(),
        strict: policy.strict,
        problems: papers.iter().map(problem_summary).collect(),
        wrong_format_credit: policy.wrong_format_credit,
        allowances: terms.collect(),
    }
}

fn problem_summary(paper: &Paper) -> ProblemSummary {
    let examiner = paper.examiner.as_ref().ok();
    ProblemSummary {
        id: paper.entry.id.clone(),
        title: examiner.map(|examiner| examiner.problem.package.title.clone()).unwrap_or_default(),
        points: paper.entry.points.0,
        groups: examiner.map(|examiner| examiner.suite.groups.clone()).unwrap_or_default(),
    }
}
