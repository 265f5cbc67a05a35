//! The programs under `submissions/`, and the verdicts that their folders promise.

use std::collections::BTreeMap;

use regex::Regex;
use serde::Deserialize;

use super::{Program, under, yaml};
use crate::model::{File, Verdict};

/// The format's verdicts, which are coarser than the judge's.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Kind {
    Ac,
    Wa,
    Tle,
    Rte,
}

use Kind::{Ac, Rte, Tle, Wa};

const ANY: &[Kind] = &[Ac, Wa, Tle, Rte];

/// A folder, the verdicts that its programs may get, and those of which they must get one.
const PROMISES: &[(&str, &[Kind], &[Kind])] = &[
    ("accepted", &[Ac], &[Ac]),
    ("wrong_answer", &[Ac, Wa], &[Wa]),
    ("time_limit_exceeded", &[Ac, Tle], &[Tle]),
    ("run_time_error", &[Ac, Rte], &[Rte]),
    ("rejected", ANY, &[Wa, Tle, Rte]),
    ("brute_force", &[Ac, Tle, Rte], &[Tle, Rte]),
    ("partially_accepted", ANY, &[Ac]),
];

pub struct Example {
    pub program: Program,
    /// Such as `accepted`.
    pub folder: String,
    pub entry: Option<String>,
    /// `None` in a folder that promises nothing.
    promise: Option<Promise>,
}

struct Promise {
    permitted: Vec<Kind>,
    required: Vec<Kind>,
}

/// An entry of `submissions.yaml`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Stated {
    permitted: Option<Vec<Kind>>,
    required: Option<Vec<Kind>>,
    entrypoint: Option<String>,
}

/// `are_projects` where the problem has a build command of its own.
pub fn read(files: &[File], is_legacy: bool, are_projects: bool) -> Result<Vec<Example>, String> {
    let stated = files.iter().find(|file| file.path == "submissions/submissions.yaml");
    let stated: BTreeMap<String, Option<Stated>> =
        stated.map(yaml::parse).transpose()?.unwrap_or_default();
    let inside = under(files, "submissions");
    let mut folders: Vec<_> =
        inside.iter().filter_map(|file| Some(file.path.split_once('/')?.0)).collect();
    folders.dedup();

    let mut examples = Vec::new();
    for folder in folders {
        let read = if are_projects { Program::projects_in } else { Program::all_in };
        for program in read(&inside, folder) {
            let own = stated
                .iter()
                .filter(|(glob, _)| matches(glob, &program.name))
                .flat_map(|(_, entry)| entry);
            let example = Example {
                program: program.clone(),
                folder: folder.into(),
                entry: None,
                promise: usual_promise(folder, is_legacy),
            };
            examples.push(own.fold(example, Example::amended));
        }
    }
    Ok(examples)
}

fn usual_promise(folder: &str, is_legacy: bool) -> Option<Promise> {
    let &(_, permitted, required) = PROMISES.iter().find(|promise| promise.0 == folder)?;
    let permitted = match folder {
        "time_limit_exceeded" if is_legacy => &[Ac, Wa, Tle],
        "run_time_error" if is_legacy => ANY,
        _ => permitted,
    };
    Some(Promise { permitted: permitted.into(), required: required.into() })
}

/// Whether a glob with `*` and `{a,b}` names `path` or a folder above it.
fn matches(glob: &str, path: &str) -> bool {
    let pattern = regex::escape(glob)
        .replace(r"\*", "[^/]*")
        .replace(r"\{", "(")
        .replace(r"\}", ")")
        .replace(',', "|");
    Regex::new(&format!("^(?:{pattern})(/|$)")).is_ok_and(|pattern| pattern.is_match(path))
}

impl Example {
    fn amended(mut self, stated: &Stated) -> Self {
        self.entry = stated.entrypoint.clone().or(self.entry);
        if stated.permitted.is_some() || stated.required.is_some() {
            let usual =
                self.promise.unwrap_or(Promise { permitted: ANY.into(), required: ANY.into() });
            self.promise = Some(Promise {
                permitted: stated.permitted.clone().unwrap_or(usual.permitted),
                required: stated.required.clone().unwrap_or(usual.required),
            });
        }
        self
    }

    /// Whether these verdicts, with this share of the points, keep the promise, if there is one.
    pub fn keeps_promise(
        &self,
        verdicts: impl Iterator<Item = Verdict>,
        share: f64,
    ) -> Option<bool> {
        let kinds: Vec<_> = verdicts.filter_map(kind).collect();
        let Promise { permitted, required } = self.promise.as_ref()?;
        let is_partial = self.folder != "partially_accepted" || 0.0 < share && share < 1.0;
        Some(
            is_partial
                && kinds.iter().all(|kind| permitted.contains(kind))
                && kinds.iter().any(|kind| required.contains(kind)),
        )
    }
}

fn kind(verdict: Verdict) -> Option<Kind> {
    match verdict {
        Verdict::Accepted => Some(Ac),
        Verdict::WrongAnswer | Verdict::WrongFormat | Verdict::OutputLimit => Some(Wa),
        Verdict::TimeLimit => Some(Tle),
        Verdict::RuntimeError | Verdict::MemoryLimit => Some(Rte),
        Verdict::Skipped => None,
    }
}
