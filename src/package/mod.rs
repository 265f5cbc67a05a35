//! A problem's folder, in the ICPC problem package format: legacy or 2025-09.
//!
//! What cannot be judged as the format says is refused here, by name.

mod checkers;
mod configs;
mod data;
mod error;
mod examples;
mod ignored;
mod manifest;
mod pairs;
mod program;
mod scoring;
mod tools;
mod yaml;

use std::path::Path;

pub use data::Fixture;
pub use error::Error;
pub use examples::Example;
use include_dir::{Dir, include_dir};
pub use manifest::{StatedLimits, TimeLimit};
pub use program::{Program, is_build_file};
pub use tools::{Checker, Tool, tool_limits};

use crate::case::{Case, listing};
use crate::config::ProblemEntry;
use crate::language::{Language, Languages};
use crate::model::{File, Group};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/problems");

pub struct Package {
    /// Where it was read from, for messages.
    origin: String,
    pub title: String,
    /// The judge itself holds a problem with its id.
    is_built_in: bool,
    /// Its `problem.yaml` marks it as published, or says how to compare, so only its own rules hold.
    pub has_manifest: bool,
    /// What its `problem.yaml` changes without being asked to, for the instructor.
    pub note: Option<String>,
    ignored: Vec<String>,
    pub is_interactive: bool,
    /// The package shares out its points itself.
    pub is_scored: bool,
    pub limits: StatedLimits,
    pub groups: Vec<Group>,
    pub fixtures: Vec<Fixture>,
    /// The files under `data/` that say how the samples are judged.
    pub sample_settings: Vec<File>,
    /// The arguments and settings of inputs that are generated.
    pub usual_case: Case,
    pub examples: Vec<Example>,
    pub checkers: Vec<Program>,
    /// Inputs that the validators must reject.
    pub invalid_inputs: Vec<File>,
    pub validators: Vec<Program>,
    /// `generator.py`, say, or a folder `generator`. A published package's `generators` are left
    /// alone: it ships their output.
    pub generator: Option<Program>,
    /// Everything but the cases.
    pub files: Vec<File>,
}

/// The card problems' folders.
pub fn built_in_files() -> Vec<File> {
    crate::archive::embedded(&BUILT_IN)
}

impl Package {
    /// A card problem that has no folder in the exam comes from inside the judge.
    pub fn load(entry: &ProblemEntry, exam: Option<&Path>) -> Result<Self, Error> {
        let is_built_in = BUILT_IN.get_dir(&entry.id).is_some();
        let folder = exam.unwrap_or(Path::new("")).join(entry.folder());
        let is_on_disk = !is_built_in || entry.path.is_some() || exam.is_some() && folder.exists();
        let (origin, files) = match is_on_disk.then_some(folder) {
            Some(path) => {
                let advice = match path.exists() {
                    true => "",
                    false => ". If you renamed the problem, change its `id` in judge.toml too",
                };
                let files = crate::archive::read_all(&path)
                    .map_err(|error| Error::Exam(format!("{error}{advice}")))?;
                (path.display().to_string(), unwrapped(files))
            }
            None => (entry.id.clone(), under(&built_in_files(), &entry.id)),
        };
        Self::read(origin.clone(), files, is_built_in, entry)
            .map_err(|message| Error::Exam(format!("{origin}: {message}")))
    }

    fn read(
        origin: String,
        mut files: Vec<File>,
        is_built_in: bool,
        entry: &ProblemEntry,
    ) -> Result<Self, String> {
        let manifest = manifest::Manifest::read(&files)?;
        manifest.substitute_constants(&mut files);
        let misplaced = ignored::among_files(&files);
        let (data, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.path.starts_with("data/"));
        let (listed, files): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| is_listing(&file.path));
        manifest.refuse_unsupported(&files)?;
        let checkers = checkers::read(&files, &manifest, entry.testlib)?;
        if !checkers.is_empty() && (entry.compare.is_some() || entry.tolerance.is_some()) {
            return Err("its own checker compares the outputs, so remove `compare` and \
                        `tolerance` from its table in judge.toml"
                .into());
        }
        let data::Data { groups, fixtures, usual_case, ignored } =
            data::read(&data, listed.first(), &manifest, entry, !checkers.is_empty())?;
        Ok(Self {
            sample_settings: data.iter().filter(|file| is_about_samples(file)).cloned().collect(),
            note: note(&manifest).filter(|_| !is_built_in).map(|note| format!("{origin}: {note}")),
            ignored: [manifest.ignored(), ignored, misplaced].concat(),
            origin,
            title: manifest.title(),
            is_built_in,
            has_manifest: !is_built_in
                && manifest.published_by().or(manifest.compared_by()).is_some(),
            is_interactive: manifest.is("interactive"),
            is_scored: manifest.is("scoring"),
            // A card problem's limits are the exam's unless its folder states others.
            limits: manifest.limits(manifest.published_by().is_some() && !is_built_in)?,
            groups,
            fixtures,
            usual_case,
            examples: examples::read(&files, manifest.is_legacy(), entry.build.is_some())?,
            checkers,
            invalid_inputs: data
                .into_iter()
                .filter(|file| {
                    file.path.starts_with("data/invalid_input") && file.extension() == "in"
                })
                .collect(),
            validators: ["input_validators", "input_format_validators"]
                .map(|folder| Program::all_in(&files, folder))
                .concat(),
            generator: Program::all_in(&files, "")
                .into_iter()
                .find(|program| program.name.split('.').next() == Some("generator")),
            files,
        })
    }

    pub fn is_built_in(&self) -> bool {
        self.is_built_in
    }

    pub fn place_of(&self, path: &str) -> String {
        format!("{}/{path}", self.origin)
    }

    /// The files that are added to every program in `language`.
    pub fn included(&self, language: &Language) -> Vec<File> {
        let names = language.icpc_name.iter().chain([&language.id]).map(String::as_str);
        let mut folders =
            names.chain(["default"]).map(|name| under(&self.files, &format!("include/{name}")));
        let mut files = folders.find(|files| !files.is_empty()).unwrap_or_default();
        files.extend(under(&self.files, "include").into_iter().filter(is_for_every_language));
        files
    }

    /// One sentence for each setting or file that has no effect.
    pub fn warnings(&self, languages: &Languages) -> Vec<String> {
        let programs = ignored::in_programs(&self.files, &self.validators, languages);
        let tests = ignored::beside_tests(&self.files, &self.groups, self.generator.is_some());
        let all = self.ignored.iter().chain(&programs).chain(&tests);
        all.map(|warning| format!("{}: {warning}", self.origin)).collect()
    }
}

/// A build file may lie directly in `include/`.
fn is_for_every_language(file: &File) -> bool {
    file.folder().is_empty() && is_build_file(file)
}

/// An archive may hold the package's folder rather than its contents.
fn unwrapped(files: Vec<File>) -> Vec<File> {
    let root_of = |file: &File| match file.path.split_once('/')? {
        (top, rest) if marks_the_root(rest) => Some(top.to_owned()),
        _ => None,
    };
    let is_bare = |file: &File| marks_the_root(&file.path);
    let mut roots: Vec<_> = files.iter().filter_map(root_of).collect();
    roots.dedup();
    match &roots[..] {
        [root] if !files.iter().any(is_bare) => under(&files, root),
        _ => files,
    }
}

fn marks_the_root(path: &str) -> bool {
    let is_in = |folder| path.starts_with(folder);
    path == "problem.yaml"
        || is_listing(path)
        || ["data/", "tests/", "submissions/"].into_iter().any(is_in)
}

/// In any letter case, and despite the `.txt` that Notepad adds.
fn is_listing(path: &str) -> bool {
    path.to_ascii_lowercase().trim_end_matches(".txt") == listing::FILE
}

fn is_about_samples(file: &File) -> bool {
    (file.folder() == "data" || file.path.starts_with("data/sample/"))
        && matches!(file.extension(), "yaml" | "interaction")
        && !file.path.contains(".files/")
}

fn note(manifest: &manifest::Manifest) -> Option<String> {
    let prompts = "prompts around an answer make it wrong";
    let published = manifest.published_by().map(|key| {
        format!(
            "problem.yaml has `{key}`, so it is judged as a published package: {prompts}, \
             and its limits outrank the exam's"
        )
    });
    published
        .or_else(|| Some(format!("problem.yaml sets `{}`, so {prompts}", manifest.compared_by()?)))
}

/// The files in `folder`, with paths that start from it.
fn under(files: &[File], folder: &str) -> Vec<File> {
    files
        .iter()
        .filter_map(|file| Some(file.at(file.path.strip_prefix(folder)?.strip_prefix('/')?)))
        .collect()
}
