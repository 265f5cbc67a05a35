//! What the results record of the exam.

mod basis;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::exam_problem::ExamProblem;
use super::quoted_cases::quoted_cases;
use crate::config::{Config, Policy};
use crate::model::{
    AllowanceTerms, Basis, ExamSummary, ProblemResult, ProblemSummary, Student, System,
};
use crate::program::Machine;

/// What a grading rests on. It is noted before anything is read, so that a file that changes while
/// the class is running shows as changed. Results that are never stored need none.
#[derive(Clone, Default)]
pub struct Sources {
    hand_ins: Vec<String>,
    basis: Basis,
}

impl Sources {
    pub fn now(config: &Config, paths: &[PathBuf]) -> Self {
        let hand_ins: Vec<_> = paths.iter().map(|path| relative(path, &config.folder)).collect();
        Self { basis: Basis::of(config, &hand_ins), hand_ins }
    }
}

pub fn summary(
    config: &Config,
    exam_problems: &[ExamProblem],
    students: &[Student],
    system: System,
    sources: Sources,
    sandbox: String,
    machine: &Machine,
) -> ExamSummary {
    let Config { title, seed, policy, .. } = config;
    let results =
        || students.iter().flat_map(|student| &student.problems).flat_map(ProblemResult::versions);
    let terms = results().flat_map(|result| &result.allowances).filter_map(|&allowance| {
        let (explanation, credit) = (allowance.explanation().into(), policy.credit(allowance)?);
        Some((allowance, AllowanceTerms { explanation, credit }))
    });
    ExamSummary {
        title: title.clone(),
        seed: *seed,
        against: Vec::new(),
        system,
        sandbox,
        judge_version: env!("CARGO_PKG_VERSION").into(),
        strict: policy.strict,
        problems: exam_problems.iter().map(|own| problem_summary(own, students, policy)).collect(),
        course: config.course,
        wrong_format_credit: policy.wrong_format_credit,
        allowances: terms.collect(),
        toolchains: toolchains(
            results().filter_map(|own| own.language.as_deref()).collect(),
            machine,
        ),
        basis: sources.basis,
        hand_ins: sources.hand_ins,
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
    let results =
        students.iter().flat_map(|student| &student.problems).flat_map(ProblemResult::versions);
    let entry = exam_problem.entry;
    let results = results.filter(|result| result.problem == entry.id);
    // Part of a case's points is no use where a problem has all or nothing.
    let format_credit = policy.format_credit(&entry.id);
    let format_credit = if entry.all_or_nothing { format_credit.floor() } else { format_credit };
    ProblemSummary {
        id: exam_problem.entry.id.clone(),
        title: prepared.map(|prepared| prepared.problem.package.title.clone()).unwrap_or_default(),
        points: exam_problem.entry.points.0,
        bonus: entry.bonus,
        all_or_nothing: entry.all_or_nothing,
        wrong_format_credit: Some(format_credit).filter(|own| *own != policy.wrong_format_credit),
        groups: prepared.map(|prepared| prepared.suite.groups.clone()).unwrap_or_default(),
        comparison: prepared.map(|prepared| prepared.comparison()).unwrap_or_default(),
        lacks_validator: prepared.is_some_and(|prepared| {
            let reference = &prepared.problem.reference;
            !reference.can_validate() && reference.groups().is_empty()
        }),
        quoted_cases: prepared.map(|prepared| quoted_cases(prepared, results)).unwrap_or_default(),
    }
}
