//! `problem.yaml`.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Deserialize;
use serde_json::Value;

use super::yaml::{self, Words};
use crate::model::{File, Size};

/// Keys that say nothing about judging.
const DESCRIPTIVE: &[&str] = &[
    "uuid",
    "version",
    "author",
    "credits",
    "source",
    "source_url",
    "license",
    "rights_owner",
    "embargo_until",
    "keywords",
    "languages",
    "allow_file_writing",
];

/// Keys that a package gets when it is published, and that nobody needs for a class.
const PUBLISHED: &[&str] = &["uuid", "license", "rights_owner", "source", "source_url"];

const LIMITS: &[&str] = &[
    "time_limit",
    "time_resolution",
    "time_multiplier",
    "time_multipliers",
    "memory",
    "output",
    "validation_time",
    "validation_memory",
];

/// Sources, compilers and checkers' output get the judge's own limits, whatever is stated.
const IGNORED_LIMITS: &[&str] = &[
    "time_safety_margin",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_output",
    "validation_passes",
];

const VERSIONS: &[&str] = &["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    /// DOMjudge keeps it in a file of its own, as a legacy manifest has no key for it.
    #[serde(skip)]
    domjudge_time_limit: Option<Value>,
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kinds: Words,
    name: Value,
    limits: Value,
    validation: Words,
    pub validator_flags: Words,
    #[serde(alias = "scoring")]
    grading: Value,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, Copy)]
pub struct StatedLimits {
    pub time: TimeLimit,
    pub memory: Option<Size>,
    pub output: Option<Size>,
    /// For the package's own programs.
    pub tool_time: Duration,
    pub tool_memory: Size,
}

#[derive(Debug, Clone, Copy)]
pub enum TimeLimit {
    Exams,
    Stated(Duration),
    /// The slowest accepted example's time, times `factor`, rounded up to a multiple of `step`.
    Derived {
        factor: f64,
        step: Duration,
    },
}

impl Manifest {
    pub fn read(files: &[File]) -> Result<Self, String> {
        let domjudge_time_limit = domjudge_time_limit(files);
        let Some(file) = files.iter().find(|file| file.path == "problem.yaml") else {
            return Ok(Self { domjudge_time_limit, ..Self::default() });
        };
        let manifest = Self { domjudge_time_limit, ..yaml::parse(file)? };
        let unknown = manifest.others.keys().filter(|key| !DESCRIPTIVE.contains(&key.as_str()));
        let limits = manifest.limits.as_object().into_iter().flat_map(|limits| limits.keys());
        let is_limit = |key: &str| LIMITS.contains(&key) || IGNORED_LIMITS.contains(&key);
        if let Some(key) = unknown.chain(limits.filter(|key| !is_limit(key))).next() {
            return Err(format!("problem.yaml: unknown key `{key}`"));
        }
        match manifest
            .problem_format_version
            .as_deref()
            .filter(|version| !VERSIONS.contains(version))
        {
            Some(version) => Err(format!("problem_format_version `{version}` is not supported")),
            None => Ok(manifest),
        }
    }

    /// The key that shows the package to be a published one.
    pub fn published_by(&self) -> Option<&'static str> {
        PUBLISHED.iter().copied().find(|&key| self.others.contains_key(key))
    }

    /// The key by which the manifest says how outputs are compared.
    pub fn compared_by(&self) -> Option<&'static str> {
        let flags = (!self.validator_flags.0.is_empty()).then_some("validator_flags");
        flags.or(self.is("default").then_some("validation"))
    }

    /// One sentence for each key that has no effect.
    pub fn ignored(&self) -> Vec<String> {
        let limits = IGNORED_LIMITS.iter().filter(|&key| self.limits.get(key).is_some());
        let multipliers = self.limits["time_multipliers"].as_object().into_iter().flatten();
        let multipliers =
            multipliers.map(|(key, _)| &**key).filter(|&key| key != "ac_to_time_limit");
        let grading = self.grading.as_object().into_iter().flatten();
        let grading = grading.map(|(key, _)| &**key).filter(|&key| key != "objective");
        let differs = |key, usual: Value| self.others.get(key).is_some_and(|own| *own != usual);
        let others = [
            differs("languages", "all".into()).then_some("languages"),
            differs("allow_file_writing", true.into()).then_some("allow_file_writing"),
        ];
        let keys =
            limits.copied().chain(multipliers).chain(grading).chain(others.into_iter().flatten());
        keys.map(|key| format!("problem.yaml: `{key}` is ignored")).collect()
    }

    pub fn is_legacy(&self) -> bool {
        self.problem_format_version.as_ref().is_none_or(|version| version.starts_with("legacy"))
    }

    /// Whether the problem is of this type, which a legacy package states under `validation`.
    pub fn is(&self, kind: &str) -> bool {
        self.kinds.has(kind) || self.validation.has(kind)
    }

    pub fn title(&self) -> String {
        let translated = || self.name.get("en").or_else(|| self.name.as_object()?.values().next());
        translated().unwrap_or(&self.name).as_str().unwrap_or_default().to_owned()
    }

    pub fn refuse_unsupported(&self, files: &[File]) -> Result<(), String> {
        let known = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
        let has = |folder: &str| files.iter().any(|file| file.path.starts_with(folder));
        if let Some(kind) = self
            .kinds
            .0
            .iter()
            .chain(&self.validation.0)
            .find(|kind| !known.contains(&kind.as_str()))
        {
            Err(format!("{kind} problems are not supported"))
        } else if has("static_validator") {
            Err("a static validator is not supported".into())
        } else if self.grading["objective"] == "min" {
            Err("`objective: min` is not supported".into())
        } else {
            Ok(())
        }
    }

    pub fn limits(&self, is_published: bool) -> Result<StatedLimits, String> {
        let stated = |key: &str, least: f64, most: f64| {
            let value = self.limits.get(key).or(self.limits["time_multipliers"].get(key));
            let value = value.or(self.domjudge_time_limit.as_ref().filter(|_| key == "time_limit"));
            let number =
                |value: &Value| value.as_f64().filter(|number| (least..=most).contains(number));
            let error = || format!("problem.yaml: `{key}` must be a number from {least} to {most}");
            value.map(|value| number(value).ok_or_else(error)).transpose()
        };
        let seconds = |key| Ok::<_, String>(stated(key, 0.01, 600.0)?.map(Duration::from_secs_f64));
        let size = |key, least| {
            Ok::<_, String>(stated(key, least, 65536.0)?.map(|mib| Size::mib(mib as u64)))
        };
        let factor =
            stated("time_multiplier", 1.0, 100.0)?.or(stated("ac_to_time_limit", 1.0, 100.0)?);
        let step = seconds("time_resolution")?;
        let time = match seconds("time_limit")? {
            Some(limit) => TimeLimit::Stated(limit),
            None if is_published || factor.is_some() || step.is_some() => TimeLimit::Derived {
                factor: factor.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
                step: step.unwrap_or(Duration::from_secs(1)),
            },
            None => TimeLimit::Exams,
        };
        Ok(StatedLimits {
            time,
            // The format's usual limit, which published solutions count on.
            memory: size("memory", 16.0)?.or(is_published.then_some(Size::mib(2048))),
            output: size("output", 1.0)?,
            tool_time: seconds("validation_time")?.unwrap_or(Duration::from_secs(60)),
            tool_memory: size("validation_memory", 16.0)?.unwrap_or(Size::mib(2048)),
        })
    }

    /// Fills in each `{{name}}` and `{{name.variant}}`, in all but the test data.
    pub fn substitute_constants(&self, files: &mut [File]) {
        let is_case = |file: &File| file.path.starts_with("data/") && file.extension() != "yaml";
        for (name, value) in self.constants.iter().flatten().flat_map(spellings) {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            for file in files.iter_mut().filter(|file| !is_case(file)) {
                let Ok(text) = str::from_utf8(&file.bytes) else { continue };
                file.bytes = text.replace(&format!("{{{{{name}}}}}"), &value).as_bytes().into();
            }
        }
    }
}

/// Each way to name a constant, with the value that it gives.
fn spellings<'c>((name, constant): (&String, &'c Value)) -> Vec<(String, &'c Value)> {
    let value = constant.get("value").unwrap_or(constant);
    let variants = constant.as_object().into_iter().flatten();
    let variants = variants.map(|(variant, own)| (format!("{name}.{variant}"), own));
    [(name.clone(), value), (format!("{name}.value"), value)].into_iter().chain(variants).collect()
}

fn domjudge_time_limit(files: &[File]) -> Option<Value> {
    let text = files.iter().find(|file| file.path == "domjudge-problem.ini")?.text();
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    let (_, seconds) = settings.find(|(key, _)| key.trim() == "timelimit")?;
    Some(seconds.trim().trim_matches(['\'', '"']).parse::<f64>().ok().into())
}
