//! The cases under `data/`, and the settings that they inherit from their folders.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::configs::Configs;
use super::manifest::Manifest;
use super::pairs::{self, Paired};
use super::yaml::Words;
use super::{ignored, scoring, under};
use crate::case::listing::{self, HIDDEN_GROUP as SECRET};
use crate::case::{Case, Content, Expected, Files, Input, Settings};
use crate::compare::{Flags, Layout, Rule};
use crate::config::{Comparison, ProblemEntry};
use crate::model::text::some_of;
use crate::model::{File, Group, SAMPLE_GROUP};

/// A case as the instructor stated it.
pub struct Fixture {
    /// Its input's path, or its line in `cases.toml`.
    pub place: String,
    pub case: Case,
}

pub struct Data {
    pub groups: Vec<Group>,
    pub fixtures: Vec<Fixture>,
    pub usual_case: Case,
    pub ignored: Vec<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Arguments {
    args: Words,
    input_validator_args: Value,
    input_validator_flags: Value,
    output_validator_args: Words,
    output_validator_flags: Words,
}

pub fn read(
    files: &[File],
    listed: Option<&File>,
    manifest: &Manifest,
    entry: &ProblemEntry,
    has_checker: bool,
) -> Result<Data, String> {
    let files = under(files, "data");
    let configs = Configs::read(&files)?;
    let mut extras: HashMap<&str, Files> = HashMap::new();
    let mut loose = Vec::new();
    for file in files.iter().filter(|file| [SAMPLE_GROUP, SECRET].contains(&top(&file.path))) {
        match file.path.split_once(".files/") {
            Some((case, path)) => {
                extras.entry(case).or_default().insert(path.into(), Content::of(&file.bytes));
            }
            None => loose.push(file),
        }
    }
    let Paired { cases, unused } = pairs::pair(loose.into_iter())?;

    let mut members: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for name in cases.keys() {
        let folder =
            Some(group_folder(name)).filter(|it| scoring::is_group(it, &configs, manifest));
        members.entry(folder.unwrap_or(top(name))).or_default().push(name);
    }
    let case_at = |path: &str, worth| {
        let settings = settings(&configs, path, manifest, entry, has_checker)
            .map_err(|error| format!("data/{path}: {error}"));
        settings.map(|(args, settings)| {
            Case::new(Input { args, ..Input::default() }, &Arc::new(Settings { worth, ..settings }))
        })
    };
    let (mut groups, mut fixtures) = (Vec::new(), Vec::new());
    for (folder, names) in &members {
        let (group, worth) = scoring::group(folder, names, &configs, manifest)?;
        for &name in names {
            let (mut case, pair) = (case_at(name, worth)?.named(name, &group.name), &cases[name]);
            let files = extras.remove(name).unwrap_or_default();
            case.input =
                Input { args: case.input.args, files, ..Input::typed(content(pair.input)?) };
            if let Some(answer) = pair.answer {
                case.expected = Expected::printing(content(answer)?.as_answer(&case.settings.rule));
            }
            fixtures.push(Fixture { place: format!("data/{}", pair.input.path), case });
        }
        groups.push(group);
    }
    scoring::inherit_requirements(&mut groups)?;
    scoring::refuse_mixed_order(&groups)?;
    let usual_case = case_at(SECRET, scoring::worth_without_points(manifest))?;
    if let Some(file) = listed {
        add_listed(file, &usual_case.settings, &mut groups, &mut fixtures)?;
    }
    let mut ignored = ignored::in_groups(&configs, manifest);
    ignored.extend(scoring::surprises(&groups, &configs));
    let unused: Vec<_> = unused.iter().map(|file| &*file.path).collect();
    ignored.extend(some_of(&unused).map(|files| {
        format!("a case is NAME.in with NAME.ans, or inputN.txt with outputN.txt. Ignored in data/: {files}")
    }));
    Ok(Data { groups, fixtures, usual_case, ignored })
}

fn add_listed(
    file: &File,
    settings: &Arc<Settings>,
    groups: &mut Vec<Group>,
    fixtures: &mut Vec<Fixture>,
) -> Result<(), String> {
    let taken = fixtures.iter().map(|fixture| &*fixture.case.name);
    for (line, case) in listing::read(file, taken, settings).map_err(|error| error.to_string())? {
        if groups.iter().all(|group| *group.name != *case.group) {
            let at = if case.is_sample() { 0 } else { groups.len() };
            groups.insert(at, scoring::unscored(&case.group));
        }
        fixtures.push(Fixture { place: format!("{}, line {line}", file.path), case });
    }
    Ok(())
}

/// Text in an old encoding would be taken for data, and fail every program.
fn content(file: &File) -> Result<Content, String> {
    match Content::saved(&file.bytes) {
        content if content.is_misencoded() => {
            Err(format!("data/{}: this text is not UTF-8. Save it as UTF-8", file.path))
        }
        content => Ok(content),
    }
}

/// The problem's entry in the exam outranks the package's own flags.
fn rule(entry: &ProblemEntry, flags: Flags) -> Rule {
    let flags = match entry.tolerance {
        Some(tolerance) => flags.with_tolerance(tolerance.0),
        None => flags,
    };
    match entry.compare {
        None => Rule::Icpc(flags),
        Some(Comparison::Words | Comparison::Rows) => Rule::Icpc(flags.ignoring_spacing()),
        Some(Comparison::Lines) => Rule::Layout(Layout { exact: false, flags }),
        Some(Comparison::Exact) => Rule::Layout(Layout { exact: true, flags }),
    }
}

/// Input validators' arguments: the same for all, `{name: N, flags: F}`, or `{N: F, ...}`.
fn addressed(stated: Value) -> Vec<(Option<String>, Vec<String>)> {
    let words = |value: &Value| Words::from(value.clone()).0;
    match (stated.get("flags"), stated.as_object()) {
        (Some(flags), _) => vec![(stated["name"].as_str().map(str::to_owned), words(flags))],
        (None, Some(map)) => {
            map.iter().map(|(name, own)| (Some(name.clone()), words(own))).collect()
        }
        (None, None) => vec![(None, words(&stated))],
    }
}

fn top(path: &str) -> &str {
    path.split('/').next().unwrap_or_default()
}

/// `sample`, `secret`, or the folder directly under `secret` that holds the case.
fn group_folder(case: &str) -> &str {
    match case.match_indices('/').nth(1) {
        Some((end, _)) if top(case) == SECRET => &case[..end],
        _ => top(case),
    }
}

/// The arguments of the case at `path`, and its settings.
fn settings(
    configs: &Configs,
    path: &str,
    manifest: &Manifest,
    entry: &ProblemEntry,
    has_checker: bool,
) -> Result<(Vec<String>, Settings), String> {
    let stated: Arguments =
        serde_json::from_value(configs.inherited(path)).map_err(|error| error.to_string())?;
    let checker_arguments =
        [&manifest.validator_flags, &stated.output_validator_flags, &stated.output_validator_args]
            .map(|words| &words.0[..])
            .concat();
    let flags = if has_checker { Flags::default() } else { Flags::parse(&checker_arguments)? };
    Ok((
        stated.args.0,
        Settings {
            rule: rule(entry, flags),
            validator_arguments: [stated.input_validator_flags, stated.input_validator_args]
                .map(addressed)
                .concat(),
            checker_arguments,
            worth: None,
        },
    ))
}
