//! What has changed since a grading, so that nobody exports old grades unawares.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::config::Config;
use crate::grade::decisions::Decisions;
use crate::model::{Basis, ExamSummary, Results};
use crate::problem::package::some_of;

pub fn warnings(results: &Results, config: &Config, decisions: &Decisions) -> Vec<String> {
    let exam = &results.exam;
    let (here, gone): (Vec<_>, Vec<_>) =
        exam.sources().map(String::from).partition(|path| config.folder.join(path).exists());
    let mut settings = stated_settings(exam, config);
    let mut changes = Vec::new();
    if let Some(then) = &exam.basis {
        let now = Basis::of(config, &here);
        if exam.judge_version == env!("CARGO_PKG_VERSION") {
            settings.extend(differences(&then.settings, &now.settings).map(String::from));
        }
        let is_gone = |path: &&str| gone.iter().any(|source| Path::new(path).starts_with(source));
        let files: Vec<_> =
            differences(&then.files, &now.files).filter(|path| !is_gone(path)).collect();
        changes.extend(some_of(&files).map(|files| format!("{files} changed since the grading")));
        if then.chosen_files != now.chosen_files {
            changes.push("a [[file]] in decisions.toml changed since the grading".into());
        }
    }
    let settings: Vec<_> = settings.into_iter().collect();
    changes.extend(
        some_of(&settings)
            .map(|names| format!("the grading's settings differ from judge.toml in {names}")),
    );

    let changes = changes
        .iter()
        .map(|change| format!("{change}: grade again to bring the export up to date"));
    let gone = gone
        .iter()
        .map(|path| format!("{path} is gone, so changes to the hand-ins cannot be seen"));
    changes.chain(gone).chain(old_overrides(results, decisions)).collect()
}

/// The settings that the results of every release state in full.
fn stated_settings(exam: &ExamSummary, config: &Config) -> BTreeSet<String> {
    let then = exam.problems.iter().map(|own| (own.id.clone(), own.points)).collect();
    let now = config.problems.iter().map(|own| (own.id.clone(), own.points.0)).collect();
    let mut names: BTreeSet<_> =
        differences(&then, &now).map(|id| format!("the problem {id}")).collect();
    let policy = &config.policy;
    if exam.wrong_format_credit != policy.wrong_format_credit
        || exam.strict != policy.strict
        || exam.allowances.iter().any(|(name, terms)| policy.credit(*name) != Some(terms.credit))
    {
        names.insert("the judging or the allowances".into());
    }
    if exam.seed != config.seed {
        names.insert("the seed".into());
    }
    names
}

/// The keys that only one side has, or that have another value on each.
fn differences<'m, T: PartialEq>(
    then: &'m BTreeMap<String, T>,
    now: &'m BTreeMap<String, T>,
) -> impl Iterator<Item = &'m str> {
    let keys: BTreeSet<_> = then.keys().chain(now.keys()).collect();
    keys.into_iter().filter(|&key| then.get(key) != now.get(key)).map(String::as_str)
}

fn old_overrides(results: &Results, decisions: &Decisions) -> Vec<String> {
    let mut warnings = Vec::new();
    for student in &results.students {
        for result in &student.problems {
            let fixed = decisions.override_of(&student.id, &result.problem);
            let then = fixed.and_then(|fixed| fixed.fingerprint.as_ref());
            if then.is_some_and(|then| *then != result.fingerprint) {
                warnings.push(format!(
                    "the override for {} of {} was made for files that have since changed. \
                     It is exported as it is: see `judge review`",
                    result.problem, student.id
                ));
            }
        }
    }
    warnings
}
