//! What has changed since a grading, so that nobody exports old grades unawares.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::config::Config;
use crate::model::text::some_of;
use crate::model::{Basis, ExamSummary};

pub fn changes(exam: &ExamSummary, config: &Config) -> Vec<String> {
    let (here, gone): (Vec<_>, Vec<_>) =
        exam.hand_ins.iter().cloned().partition(|path| config.folder.join(path).exists());
    let (then, now) = (&exam.basis, Basis::of(config, &here));
    let mut settings = stated_settings(exam, config);
    let changed = differences(&then.settings, &now.settings);
    settings.extend(changed.filter(|&name| then.settings.contains_key(name)).map(String::from));
    // Only what the grading took note of can be seen to change: its files, and what joins them.
    let is_watched = |path: &&str| {
        let beside = |noted: &String| Path::new(noted).parent() == Path::new(path).parent();
        then.files.keys().any(beside) && !gone.iter().any(|gone| Path::new(path).starts_with(gone))
    };
    let files: Vec<_> = differences(&then.files, &now.files).filter(is_watched).collect();
    let mut changes =
        Vec::from_iter(some_of(&files).map(|files| format!("{files} changed since the grading")));
    let settings: Vec<_> = settings.into_iter().collect();
    changes.extend(
        some_of(&settings)
            .map(|names| format!("the grading's settings differ from judge.toml in {names}")),
    );
    changes
}

/// The settings that the results of every release state in full.
fn stated_settings(exam: &ExamSummary, config: &Config) -> BTreeSet<String> {
    let then = exam.problems.iter().map(|problem| (problem.id.clone(), problem.points)).collect();
    let now = config.problems.iter().map(|entry| (entry.id.clone(), entry.points.0)).collect();
    let mut names: BTreeSet<_> =
        differences(&then, &now).map(|id| [Basis::PROBLEM, id].concat()).collect();
    let policy = &config.policy;
    if exam.wrong_format_credit != policy.wrong_format_credit
        || exam.strict != policy.strict
        || exam.allowances.iter().any(|(name, terms)| policy.credit(*name) != Some(terms.credit))
    {
        names.insert(Basis::POLICY.into());
    }
    if exam.course != config.course {
        names.insert("the deadline, [late] or best".into());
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
