//! A copy of a program's files, with the repairs made to it so far.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::Serialize;

use super::ProgramFiles;
use crate::language::{Language, Languages, Repair};
use crate::model::{Allowance, Fault, File};

#[derive(Clone)]
pub struct Recipe<'a> {
    pub language: &'a Language,
    /// The main file first. Paths start from the folder that holds them all.
    pub sources: Vec<File>,
    /// Sources to add if the build fails without them.
    pub(super) spare: Vec<File>,
    /// Files to have beside the program as it is built and as it runs.
    pub supplied: Vec<File>,
    pub flags: Vec<String>,
    pub allowances: BTreeSet<Allowance>,
    /// The hand-in's other files that the program mentions.
    pub data: Vec<File>,
    pub commands: Option<Arc<Commands>>,
    pub driver: Driver,
}

/// Code of the judge's that is compiled with a program, and starts in its place. It is no part of
/// the sources, so no repair or edit touches it.
#[derive(Clone, Default, Serialize)]
pub struct Driver {
    /// It follows the main file's last line, and so sees all that the file declares.
    pub epilogue: String,
    /// For a second build, whose files go into [`Self::HIDDEN`]. It holds what the first must not.
    pub hidden_epilogue: Option<String>,
    pub sources: Vec<File>,
    pub main_class: Option<String>,
}

impl Driver {
    pub const HIDDEN: &str = "judge-hidden/";
}

/// A problem's own commands to build and run a program, in place of its language's.
#[derive(Clone, Serialize)]
pub struct Commands {
    pub(super) build: Option<String>,
    pub(super) run: String,
    /// Puts the utilities on the `PATH`, and names their versions so that stored jobs follow them.
    pub(super) prelude: String,
    /// Those that the build files name and this machine lacks, each with the fault that this is.
    pub(super) absent: Vec<(&'static str, Fault)>,
}

impl<'a> Recipe<'a> {
    pub fn new(source: &ProgramFiles<'a>) -> Self {
        let mut base = source.entry().folder();
        let inside = |base: &str, file: &File| match base {
            "" => Some(file.path.clone()),
            _ => Some(file.path.strip_prefix(base)?.strip_prefix('/')?.to_owned()),
        };
        while source.files.iter().any(|file| inside(base, file).is_none()) {
            base = base.rsplit_once('/').map_or("", |(parent, _)| parent);
        }
        let rebase = |files: &[File]| {
            files
                .iter()
                .map(|file| file.at(inside(base, file).unwrap_or(file.name().into())))
                .collect()
        };
        Self {
            language: source.language,
            sources: rebase(&source.files),
            spare: rebase(&source.spare),
            supplied: Vec::new(),
            flags: Vec::new(),
            allowances: BTreeSet::new(),
            data: rebase(&source.data),
            commands: None,
            driver: Driver::default(),
        }
    }

    /// Keeps the paths as they are, and puts the program's data beside it.
    pub fn in_place(source: ProgramFiles<'a>) -> Self {
        Self {
            language: source.language,
            sources: source.files,
            spare: source.spare,
            supplied: source.data,
            flags: Vec::new(),
            allowances: BTreeSet::new(),
            data: Vec::new(),
            commands: None,
            driver: Driver::default(),
        }
    }

    /// Adds a problem's own files, which replace any of the same name. One with a `main` is the
    /// driver that starts the program.
    pub fn include(&mut self, files: &[File], languages: &Languages) {
        let language = self.language;
        for file in files {
            self.sources.retain(|source| source.path != file.path);
            let is_source = languages.of(file).is_some_and(|own| own.id == language.id);
            let is_driver = match &language.main {
                Some(main) => main.is_match(&file.text()),
                None => matches!(file.stem(), "main" | "__main__"),
            };
            match (is_source, is_driver || self.sources.is_empty()) {
                (true, true) => self.sources.insert(0, file.clone()),
                (true, false) => self.sources.push(file.clone()),
                (false, _) => self.supplied.push(file.clone()),
            }
        }
    }

    /// The recipe after `repair`, unless that changes nothing.
    pub(super) fn repaired(
        &self,
        repair: &'a Repair,
        name: &str,
        languages: &'a Languages,
    ) -> Option<Self> {
        let sources = repair.edit(self.language, &self.sources, name)?;
        let mut next = Self { sources, ..self.clone() };
        if let Some(language) = &repair.language {
            next.language = languages.get(language)?;
        }
        if repair.flags(name).any(|flag| !self.flags.contains(&flag)) {
            next.flags.extend(repair.flags(name));
        }
        next.supplied.extend(
            repair
                .files(&self.sources, name)
                .filter(|file| self.supplied.iter().all(|old| old.path != file.path)),
        );
        next.allowances.insert(repair.allowance);
        (next.identity() != self.identity()).then_some(next)
    }

    pub fn with_flags(&self, flags: &[String]) -> Self {
        Self { flags: [&self.flags, flags].concat(), ..self.clone() }
    }

    /// All that decides what is built.
    pub fn identity(&self) -> blake3::Hash {
        crate::store::digest(&(
            &self.language.id,
            &self.sources,
            &self.spare,
            &self.supplied,
            &self.flags,
            &self.commands,
            &self.driver,
        ))
    }

    /// The sources under the names that the compiler insists on.
    pub fn named_sources(&self) -> Vec<File> {
        let rename = |file: &File| {
            let stem = self.language.required_stem(file)?;
            let folder = file.path.strip_suffix(file.name())?;
            Some(file.at(format!("{folder}{stem}.{}", file.extension())))
        };
        self.sources.iter().map(|file| rename(file).unwrap_or_else(|| file.clone())).collect()
    }
}
