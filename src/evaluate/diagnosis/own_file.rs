//! Which of the files that were built are the student's, and what the student called them.

use crate::evaluate::PreparedProblem;
use crate::model::{Diagnosis, File};
use crate::program::{ProgramFiles, Recipe};
use crate::trace::Place;

pub struct OwnFile<'s> {
    pub handed_in: &'s File,
    /// After any repairs, none of which moves a line.
    pub built: File,
    /// The name that tools know it by.
    name: String,
}

pub struct OwnFiles<'s>(pub Vec<OwnFile<'s>>);

impl<'s> OwnFiles<'s> {
    pub fn of(prepared: &PreparedProblem, source: &'s ProgramFiles, recipe: &Recipe) -> Self {
        let included = prepared.problem.package.included(source.language);
        let built = recipe.sources.iter().zip(recipe.named_sources());
        let own = built.filter(|(built, _)| included.iter().all(|file| file.path != built.path));
        let file = |(built, named): (&File, File)| {
            let handed_in = source.files.iter().chain(&source.spare);
            let handed_in = handed_in
                .filter(|file| format!("/{}", file.path).ends_with(&format!("/{}", built.path)));
            let handed_in = handed_in.min_by_key(|file| file.path.len())?;
            Some(OwnFile { handed_in, built: built.clone(), name: named.name().to_owned() })
        };
        Self(own.filter_map(file).collect())
    }

    pub fn at(&self, place: &Place) -> Option<&OwnFile<'s>> {
        let named = self.0.iter().filter(|file| Some(&*file.name) == place.file_name());
        named.min_by_key(|file| !place.path.ends_with(&file.built.path))
    }

    /// The file that a diagnosis names, or else the main one.
    pub fn suspect(&self, diagnosis: Option<&Diagnosis>) -> Option<&OwnFile<'s>> {
        let is_named =
            |file: &&OwnFile| diagnosis.is_some_and(|own| own.file == file.handed_in.path);
        self.0.iter().find(is_named).or(self.0.first())
    }
}

impl OwnFile<'_> {
    pub fn place(&self, line: usize) -> Place {
        Place { path: self.name.clone(), line }
    }
}
