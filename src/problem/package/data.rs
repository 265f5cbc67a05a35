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
use crate::compare::{Flags, Layout, Rule};
use crate::config::{Comparison, ProblemEntry};
use crate::model::{File, Group, SAMPLE_GROUP, text};
use crate::problem::Settings;

const SECRET: &str = "secret";

pub struct Fixture {
    pub path: String,
    pub name: String,
    pub group: String,
    pub input: Arc<str>,
    /// It was saved without the line break that `input` ends with.
    pub lacks_final_newline: bool,
    pub answer: Option<Arc<str>>,
    pub settings: Arc<Settings>,
}

pub struct Data {
    pub groups: Vec<Group>,
    pub fixtures: Vec<Fixture>,
    pub settings: Arc<Settings>,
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

/// A text file as an editor on any system saved it, with LF line ends and a final one.
pub fn clean_text(bytes: &[u8]) -> String {
    let mut clean = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    if !clean.is_empty() && !clean.ends_with('\n') {
        clean.push('\n');
    }
    clean
}

/// Like [`clean_text`], but it adds no line break that `rule` would then demand.
pub fn clean_answer(bytes: &[u8], rule: &Rule) -> String {
    let mut clean = clean_text(bytes);
    if rule.is_exact() && !text::decode(bytes).ends_with(['\n', '\r']) {
        clean.pop();
    }
    clean
}

pub fn read(
    files: &[File],
    manifest: &Manifest,
    entry: &ProblemEntry,
    has_checker: bool,
) -> Result<Data, String> {
    let files = under(files, "data");
    let configs = Configs::read(&files)?;
    let mut extras: HashMap<&str, Vec<File>> = HashMap::new();
    let mut loose = Vec::new();
    for file in files.iter().filter(|file| [SAMPLE_GROUP, SECRET].contains(&top(&file.path))) {
        match file.path.split_once(".files/") {
            Some((case, path)) => extras.entry(case).or_default().push(file.at(path)),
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
    let settings_at = |path: &str, worth| {
        let settings = settings(&configs, path, manifest, entry, has_checker)
            .map_err(|error| format!("data/{path}: {error}"));
        settings.map(|settings| Settings { worth, ..settings })
    };
    let (mut groups, mut fixtures) = (Vec::new(), Vec::new());
    for (folder, names) in &members {
        let (group, worth) = scoring::group(folder, names, &configs, manifest)?;
        for &name in names {
            let files = extras.remove(name).unwrap_or_default();
            let settings = Settings { files, ..settings_at(name, worth)? };
            let answer = cases[name].answer.map(|file| answer_text(file, &settings.rule));
            fixtures.push(Fixture {
                path: format!("data/{}", cases[name].input.path),
                name: name.to_owned(),
                group: group.name.clone(),
                input: case_text(cases[name].input)?,
                lacks_final_newline: cases[name].input.text().ends_with(|c| c != '\n' && c != '\r'),
                answer: answer.transpose()?,
                settings: Arc::new(settings),
            });
        }
        groups.push(group);
    }
    scoring::inherit_requirements(&mut groups)?;
    scoring::refuse_mixed_order(&groups)?;
    let settings = Arc::new(settings_at(SECRET, scoring::worth_without_points(manifest))?);
    let mut ignored = ignored::in_groups(&configs, manifest);
    ignored.extend(scoring::surprises(&groups, &configs));
    let unused: Vec<_> = unused.iter().map(|file| &*file.path).collect();
    ignored.extend(ignored::some_of(&unused).map(|files| {
        format!("a case is NAME.in with NAME.ans, or inputN.txt with outputN.txt. Ignored in data/: {files}")
    }));
    Ok(Data { groups, fixtures, settings, ignored })
}

/// Replacing the bytes that are not text would change the case.
fn case_text(file: &File) -> Result<Arc<str>, String> {
    let text = clean_text(&file.bytes);
    if text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(&file.bytes).is_err() {
        return Err(format!(
            "data/{}: data that is not UTF-8 or UTF-16 is not supported",
            file.path
        ));
    }
    Ok(text.into())
}

fn answer_text(file: &File, rule: &Rule) -> Result<Arc<str>, String> {
    case_text(file).map(|_| clean_answer(&file.bytes, rule).into())
}

/// The problem's entry in the exam outranks the package's own flags.
fn rule(entry: &ProblemEntry, flags: Flags) -> Rule {
    let flags = match entry.tolerance {
        Some(tolerance) => flags.with_tolerance(tolerance.0),
        None => flags,
    };
    match entry.compare {
        None => Rule::Icpc(flags),
        Some(Comparison::Words) => Rule::Icpc(flags.ignoring_spacing()),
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

fn settings(
    configs: &Configs,
    path: &str,
    manifest: &Manifest,
    entry: &ProblemEntry,
    has_checker: bool,
) -> Result<Settings, String> {
    let stated: Arguments =
        serde_json::from_value(configs.inherited(path)).map_err(|error| error.to_string())?;
    let checker_arguments =
        [&manifest.validator_flags, &stated.output_validator_flags, &stated.output_validator_args]
            .map(|words| &words.0[..])
            .concat();
    let flags = if has_checker { Flags::default() } else { Flags::parse(&checker_arguments)? };
    Ok(Settings {
        rule: rule(entry, flags),
        validator_arguments: [stated.input_validator_flags, stated.input_validator_args]
            .map(addressed)
            .concat(),
        arguments: stated.args.0,
        checker_arguments,
        ..Settings::default()
    })
}
