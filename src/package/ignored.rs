//! What a package sets that changes nothing here, so that nobody counts on it.

use serde_json::Value;

use super::configs::Configs;
use super::manifest::Manifest;
use super::yaml::{self, Words};
use super::{Program, scoring, under};
use crate::language::Languages;
use crate::model::text::some_of;
use crate::model::{File, Group, SAMPLE_GROUP};

const ARGUMENTS: &[&str] = &[
    "args",
    "input_validator_args",
    "input_validator_flags",
    "output_validator_args",
    "output_validator_flags",
];
const DESCRIPTIVE: &[&str] =
    &["hint", "description", "input_visualizer_args", "output_visualizer_args"];
const MODERN_SCORING: &[&str] = &["max_score", "score_aggregation", "require_pass", "scoring"];
const LEGACY_SCORING: &[&str] =
    &["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
const GRADER_FLAGS: &[&str] = &[
    "worst_error",
    "first_error",
    "no_errors",
    "always_accept",
    "accept_if_any_accepted",
    "ignore_sample",
    "sum",
    "avg",
    "min",
    "max",
];

/// The keys in the YAML files under `data/`.
pub fn in_groups(configs: &Configs, manifest: &Manifest) -> Vec<String> {
    let mut found = Vec::new();
    for (subject, config) in configs.iter() {
        let is_legacy = scoring::is_legacy(subject, configs, manifest);
        let is_group = config.is_for_folder && subject.matches('/').count() < 2;
        for (key, value) in &config.keys {
            let key = key.as_str();
            let why = match (MODERN_SCORING.contains(&key), LEGACY_SCORING.contains(&key)) {
                _ if ARGUMENTS.contains(&key) || DESCRIPTIVE.contains(&key) => continue,
                (false, false) => "the judge has no use for this key",
                (true, _) if !manifest.is("scoring") || is_legacy => {
                    "it needs a problem.yaml with `type: scoring` and \
                     `problem_format_version: 2025-09`, and no legacy scoring keys"
                }
                _ if !manifest.is("scoring") => "it needs a problem.yaml with `type: scoring`",
                (_, true) if !is_legacy => "it belongs to the legacy format",
                _ if !is_group => "only data/secret and the folders directly in it are scored",
                _ if key == "grader_flags" && has_unknown_flag(value) => {
                    found.push(format!("data/{}: an unknown grader flag is ignored", config.path));
                    continue;
                }
                _ => continue,
            };
            found.push(format!("data/{}: `{key}` is ignored: {why}", config.path));
        }
    }
    found
}

fn has_unknown_flag(flags: &Value) -> bool {
    Words::from(flags.clone()).0.iter().any(|flag| !GRADER_FLAGS.contains(&flag.as_str()))
}

/// Files that look as if they were meant to count.
pub fn among_files(files: &[File]) -> Vec<String> {
    let misnamed = files.iter().filter_map(|file| {
        let name = file.name().to_ascii_lowercase().replace(".yml", ".yaml");
        let name = name.strip_suffix(".txt").unwrap_or(&name);
        let is_settings = ["problem.yaml", "test_group.yaml", "testdata.yaml"].contains(&name);
        (is_settings && name != file.name())
            .then(|| format!("{} is ignored: name it {name}", file.path))
    });
    let data = under(files, "data");
    let mut places: Vec<_> = data.iter().filter_map(|file| file.path.split('/').next()).collect();
    places.dedup();
    places.retain(|place| {
        !["sample", "secret"].contains(place)
            && !place.starts_with("invalid_input")
            && !place.ends_with(".yaml")
            && !place.to_ascii_lowercase().starts_with("readme")
    });
    let outside = some_of(&places)
        .map(|places| format!("in data/, only sample/ and secret/ hold cases. Ignored: {places}"));
    misnamed.chain(outside).chain(in_examples(files)).collect()
}

fn in_examples(files: &[File]) -> Option<String> {
    let file = files.iter().find(|file| file.path == "submissions/submissions.yaml")?;
    let stated: serde_json::Map<String, Value> = yaml::parse(file).ok()?;
    let keys = stated.values().filter_map(Value::as_object).flat_map(|entry| entry.keys());
    let known = ["permitted", "required", "entrypoint", "authors", "model_solution"];
    let mut keys: Vec<_> = keys.map(String::as_str).filter(|key| !known.contains(key)).collect();
    keys.sort_unstable();
    keys.dedup();
    some_of(&keys).map(|keys| format!("{}: these keys are ignored: {keys}", file.path))
}

/// A problem is graded by its unit tests or by its cases, and never by both.
pub fn beside_tests(files: &[File], groups: &[Group], has_generator: bool) -> Option<String> {
    let is_test = |file: &File| matches!(file.extension(), "py" | "java" | "cpp" | "cc");
    let has_hidden_cases = has_generator || groups.iter().any(|group| group.name != SAMPLE_GROUP);
    let warning = match has_hidden_cases {
        true => "tests/ is ignored, as the problem has cases in data/secret/ or a generator",
        false if groups.is_empty() => return None,
        false => "data/sample/ is ignored, as the problem has unit tests",
    };
    under(files, "tests").iter().any(is_test).then(|| warning.into())
}

/// Included files and input validators for languages that the judge lacks.
pub fn in_programs(files: &[File], validators: &[Program], languages: &Languages) -> Vec<String> {
    let mut included = under(files, "include");
    included.retain(|file| !super::is_for_every_language(file));
    let mut folders: Vec<_> =
        included.iter().filter_map(|file| file.path.split('/').next()).collect();
    folders.dedup();
    folders.retain(|&folder| {
        let is_for = |name: &String| name == folder;
        folder != "default"
            && !languages.iter().any(|own| is_for(&own.id) || own.icpc_name.iter().any(is_for))
    });
    let includes = folders.iter().map(|folder| {
        format!("include/{folder} is ignored: it is not `default` or a language's id")
    });
    let validators = validators.iter().filter(|program| !program.can_run(languages));
    let validators = validators
        .map(|program| format!("{} is ignored: it is in no known language", program.name));
    includes.chain(validators).collect()
}
