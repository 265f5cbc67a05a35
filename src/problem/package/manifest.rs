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

/// Sources, compilers and checkers' output get the judge's own limits, whatever is stated.
const LIMITS: &[&str] = &[
    "time_limit",
    "time_resolution",
    "time_multiplier",
    "time_multipliers",
    "time_safety_margin",
    "memory",
    "output",
    "code",
    "compilation_time",
    "compilation_memory",
    "validation_time",
    "validation_memory",
    "validation_output",
    "validation_passes",
];

const VERSIONS: &[&str] = &["legacy", "legacy-icpc", "2023-07-draft", "2023-07", "2025-09"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Manifest {
    #[serde(skip)]
    pub exists: bool,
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
        let manifest = Self { exists: true, domjudge_time_limit, ..yaml::parse(file)? };
        let unknown = manifest.others.keys().filter(|key| !DESCRIPTIVE.contains(&key.as_str()));
        let limits = manifest.limits.as_object().into_iter().flat_map(|limits| limits.keys());
        if let Some(key) =
            unknown.chain(limits.filter(|key| !LIMITS.contains(&key.as_str()))).next()
        {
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

    pub fn refuse_unsupported(&self, files: &[File], checkers: usize) -> Result<(), String> {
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
        } else if checkers == 0 && (self.is("custom") || self.is("interactive")) {
            Err("problem.yaml calls for an output validator, and there is none".into())
        } else if checkers > 1 && self.is("interactive") {
            Err("an interactive problem with several output validators is not supported".into())
        } else if checkers > 0 && self.is("default") {
            Err("problem.yaml says `validation: default`, but there is an output validator".into())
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
        let time = match seconds("time_limit")? {
            Some(limit) => TimeLimit::Stated(limit),
            None if is_published => TimeLimit::Derived {
                factor: factor.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 }),
                step: seconds("time_resolution")?.unwrap_or(Duration::from_secs(1)),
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

    /// Fills in each `{{name}}`, in all but the test data.
    pub fn substitute_constants(&self, files: &mut [File]) {
        let is_case = |file: &File| file.path.starts_with("data/") && file.extension() != "yaml";
        for (name, constant) in self.constants.iter().flatten() {
            let value = constant.get("value").unwrap_or(constant);
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            for file in files.iter_mut().filter(|file| !is_case(file)) {
                let Ok(text) = str::from_utf8(&file.bytes) else { continue };
                let text = text
                    .replace(&format!("{{{{{name}}}}}"), &value)
                    .replace(&format!("{{{{{name}.value}}}}"), &value);
                file.bytes = text.as_bytes().into();
            }
        }
    }
}

fn domjudge_time_limit(files: &[File]) -> Option<Value> {
    let text = files.iter().find(|file| file.path == "domjudge-problem.ini")?.text();
    let mut settings = text.lines().filter_map(|line| line.split_once('='));
    let (_, seconds) = settings.find(|(key, _)| key.trim() == "timelimit")?;
    Some(seconds.trim().trim_matches(['\'', '"']).parse::<f64>().ok().into())
}
