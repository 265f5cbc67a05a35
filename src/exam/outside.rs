//! What a class's programs are compared against: the code that was given out, and other programs.

use std::path::Path;

use anyhow::ensure;

use super::folder::Exam;
use crate::archive;
use crate::grade::similar::{Corpora, Corpus};
use crate::handin;
use crate::language::notebook;
use crate::model::File;

/// The folders of a problem whose code a student may have been given.
const GIVEN: [&str; 3] = ["starter", "tests", "include"];

impl Exam {
    /// A corpus for each problem, with all but the class's own programs.
    pub(super) fn corpora(&self) -> anyhow::Result<Corpora<'_>> {
        let mut all = Vec::new();
        for entry in &self.config.problems {
            let given = match self.file {
                Some(_) => given(&self.config.folder.join(entry.folder()))?,
                None => Vec::new(),
            };
            all.push(Corpus::new(&entry.id, given));
        }
        self.with_outside(all)
    }

    pub(super) fn with_outside<'a>(&'a self, all: Vec<Corpus<'a>>) -> anyhow::Result<Corpora<'a>> {
        let mut corpora = Corpora { languages: &self.config.languages, all };
        for path in &self.against {
            ensure!(
                add_outside(&mut corpora, path)? > 0,
                "{} holds no program to compare with: name a source file, or a folder or download of them",
                path.display()
            );
        }
        Ok(corpora)
    }
}

/// Returns how many programs `path` holds.
fn add_outside(corpora: &mut Corpora, path: &Path) -> anyhow::Result<usize> {
    let is_packed = archive::strip_extension(&archive::file_name(path)).is_some();
    let (folder, owners) = if path.is_dir() || is_packed {
        (path, handin::read_class(&[path.to_owned()], &[])?.students)
    } else {
        (path.parent().unwrap_or(path), vec![handin::read_one(path)?])
    };
    // A program is called by its path, and the `/` in that keeps it apart from any student's id.
    let folder = folder.display().to_string();
    let label = if folder.is_empty() { "." } else { folder.trim_end_matches('/') };
    owners.iter().map(|owner| Ok(corpora.add_outside(label, owner)?)).sum()
}

fn given(problem: &Path) -> anyhow::Result<Vec<File>> {
    let mut files = Vec::new();
    if problem.is_file() {
        files = archive::read_all(problem)?;
        files.retain(|file| file.path.split('/').take(2).any(|folder| GIVEN.contains(&folder)));
    }
    for folder in GIVEN.map(|name| problem.join(name)).iter().filter(|folder| folder.is_dir()) {
        files.extend(archive::read_all(folder)?);
    }
    Ok(notebook::as_scripts(&files))
}
