//! The programs in a package: each is one file or one folder.

use super::under;
use crate::language::{Languages, notebook};
use crate::model::File;
use crate::program::{ProgramFiles, find};

#[derive(Debug, Clone)]
pub struct Program {
    /// Its path in the package or, for an example, under `submissions/`.
    pub name: String,
    pub files: Vec<File>,
}

impl Program {
    /// Each file and each folder directly in `folder`. A header there serves all of them.
    pub(super) fn all_in(files: &[File], folder: &str) -> Vec<Self> {
        let inside = if folder.is_empty() { files.to_vec() } else { under(files, folder) };
        let inside = notebook::as_scripts(&inside);
        let is_header =
            |file: &File| file.folder().is_empty() && matches!(file.extension(), "h" | "hpp");
        let (headers, inside): (Vec<_>, Vec<_>) =
            inside.into_iter().filter(|file| !is_note(file)).partition(is_header);
        let top = |file: &File| file.path.split('/').next().unwrap_or_default().to_owned();
        let program = |part: &[File]| {
            let files = part.iter().map(|file| {
                file.at(file.path.split_once('/').map_or(&*file.path, |(_, rest)| rest))
            });
            let name = format!("{folder}/{}", top(&part[0])).trim_start_matches('/').to_owned();
            Self { name, files: files.chain(headers.iter().cloned()).collect() }
        };
        inside.chunk_by(|a, b| top(a) == top(b)).map(program).collect()
    }

    /// The same, unless the folder is itself one project: it has a build file, or files that need
    /// one another.
    pub(super) fn projects_in(files: &[File], folder: &str) -> Vec<Self> {
        let inside = under(files, folder);
        let is_part = |file: &File| {
            let is_c = matches!(file.extension(), "c" | "cpp" | "h" | "hpp");
            is_build_file(file) || is_c && !file.text().contains("main")
        };
        let has_part = inside.iter().any(|file| file.folder().is_empty() && is_part(file));
        match has_part || inside.iter().any(|file| file.path.starts_with("src/")) {
            true => vec![Self { name: folder.into(), files: inside }],
            false => Self::all_in(files, folder),
        }
    }

    pub fn has_scripts(&self) -> bool {
        self.files.iter().any(|file| file.path == "build" || file.path == "run")
    }

    pub fn can_run(&self, languages: &Languages) -> bool {
        self.has_scripts() || self.source(languages, None).is_some()
    }

    /// The program that starts at `entry`, or at the likeliest file. `None` in an unknown language.
    pub fn source<'a>(
        &self,
        languages: &'a Languages,
        entry: Option<&str>,
    ) -> Option<ProgramFiles<'a>> {
        // To the format `.C` is C++, while from a student it is C typed in capitals.
        let as_meant = |file: &File| match file.path.strip_suffix(".C") {
            Some(stem) => file.at(format!("{stem}.cpp")),
            None => file.clone(),
        };
        let files: Vec<_> = self.files.iter().map(as_meant).collect();
        find(&files, languages).ok()?.into_iter().rev().max_by_key(|source| {
            let file = source.entry();
            let is_usual =
                ["main", "__main__"].iter().any(|name| file.stem().eq_ignore_ascii_case(name));
            (
                entry.is_some_and(|entry| entry == file.path || entry == file.stem()),
                source.role,
                is_usual,
            )
        })
    }
}

/// Whether make or CMake reads it, under any spelling that an editor may have given its name.
pub fn is_build_file(file: &File) -> bool {
    let name = file.name().to_lowercase();
    matches!(name.trim_end_matches(".txt"), "makefile" | "gnumakefile" | "cmakelists")
}

/// A file that lies among programs only to be read by people.
fn is_note(file: &File) -> bool {
    let is_named_so =
        ["readme", "license"].iter().any(|name| file.stem().eq_ignore_ascii_case(name));
    file.folder().is_empty() && (is_named_so || matches!(file.extension(), "md" | "txt" | "pdf"))
}
