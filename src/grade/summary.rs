//! What the results record of the exam.

mod basis;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::exam_problem::ExamProblem;
use super::quoted_cases::quoted_cases;
use crate::config::{Config, Policy};
use crate::model::{AllowanceTerms, Basis, ExamSummary, ProblemSummary, Student, System};
use crate::program::Machine;

pub fn summary(
    config: &Config,
    exam_problems: &[ExamProblem],
    students: &[Student],
    system: System,
    paths: &[PathBuf],
    sandbox: String,
    machine: &Machine,
) -> ExamSummary {
    let Config { title, seed, policy, .. } = config;
    let sources: Vec<_> = paths.iter().map(|path| relative(path, &config.folder)).collect();
    let results = || students.iter().flat_map(|student| &student.problems);
    let terms = results().flat_map(|result| &result.allowances).filter_map(|&allowance| {
        let (explanation, credit) = (allowance.explanation().into(), policy.credit(allowance)?);
        Some((allowance, AllowanceTerms { explanation, credit }))
    });
    ExamSummary {
        title: title.clone(),
        seed: *seed,
        hand_ins: sources[0].clone(),
        more_hand_ins: sources[1..].to_vec(),
        against: Vec::new(),
        system,
        sandbox,
        judge_version: env!("CARGO_PKG_VERSION").into(),
        strict: policy.strict,
        problems: exam_problems.iter().map(|own| problem_summary(own, students, policy)).collect(),
        wrong_format_credit: policy.wrong_format_credit,
        allowances: terms.collect(),
        toolchains: toolchains(
            results().filter_map(|own| own.language.as_deref()).collect(),
            machine,
        ),
        basis: Some(Basis::of(config, &sources)),
    }
}

fn toolchains(languages: BTreeSet<&str>, machine: &Machine) -> BTreeMap<String, String> {
    let version = |id: &str| {
        let toolchain = machine.toolchain(machine.languages.get(id)?).ok()?;
        (!toolchain.version.is_empty()).then(|| (id.to_owned(), toolchain.version.clone()))
    };
    languages.into_iter().filter_map(version).collect()
}

/// The way to `path` from the exam's folder, which still holds when both are moved.
fn relative(path: &Path, exam: &Path) -> String {
    let real = |path: &Path| Path::new(".").join(path).canonicalize().unwrap_or(path.to_owned());
    // The last part stays as it is, because `submissions` may be a link.
    let path = match path.parent().zip(path.file_name()) {
        Some((folder, name)) => real(folder).join(name),
        None => real(path),
    };
    let exam = real(exam);
    let shared = path.iter().zip(&exam).take_while(|(ours, theirs)| ours == theirs).count();
    let up = exam.iter().skip(shared).map(|_| "..".as_ref());
    let way: PathBuf = up.chain(path.iter().skip(shared)).collect();
    if way.as_os_str().is_empty() { ".".into() } else { way.display().to_string() }
}

fn problem_summary(
    exam_problem: &ExamProblem,
    students: &[Student],
    policy: &Policy,
) -> ProblemSummary {
    let prepared = exam_problem.prepared.as_ref().ok();
    let results = students.iter().flat_map(|student| &student.problems);
    let results = results.filter(|result| result.problem == exam_problem.entry.id);
    ProblemSummary {
        id: exam_problem.entry.id.clone(),
        title: prepared.map(|prepared| prepared.problem.package.title.clone()).unwrap_or_default(),
        points: exam_problem.entry.points.0,
        wrong_format_credit: Some(policy.format_credit(&exam_problem.entry.id))
            .filter(|own| *own != policy.wrong_format_credit),
        groups: prepared.map(|prepared| prepared.suite.groups.clone()).unwrap_or_default(),
        lacks_validator: prepared
            .is_some_and(|prepared| !prepared.problem.reference.can_validate()),
        quoted_cases: quoted_cases(prepared.map_or(&[], |prepared| &prepared.suite.cases), results),
    }
}
