//! The part of a problem that students may see. A file is in it only for a reason given here.

use std::sync::Arc;

use super::{Case, Problem, Suite};
use crate::model::File;

const FOR_STUDENTS: &[&str] =
    &["statement/", "problem_statement/", "attachments/", "starter/", "include/"];

/// Contests keep the write-up of the solution beside the statement, under such names.
const SPOILERS: &[&str] = &["solution", "editorial", "tutorial"];

pub struct Public {
    /// From the problem's folder.
    pub files: Vec<File>,
    pub warnings: Vec<String>,
}

impl Problem<'_> {
    pub fn public(&self, suite: &Suite) -> Public {
        let package = self.package;
        let is_checkers = |file: &File| {
            let mut own = package.checkers.iter().flat_map(|checker| &checker.files);
            own.any(|own| Arc::ptr_eq(&own.bytes, &file.bytes))
        };
        let offered =
            package.files.iter().filter(|file| is_for_students(file) || is_checkers(file));
        let (withheld, mut files): (Vec<_>, Vec<_>) =
            offered.cloned().partition(|file| self.gives_away_the_answer(file));
        let cases = match &self.unit_tests {
            Some(tests) => tests.kit_files(&suite.cases),
            None => suite.samples().iter().flat_map(|case| self.files_of(case)).collect(),
        };

        let mut warnings: Vec<_> = (withheld.iter())
            .map(|file| format!("{} is left out, as it looks like a solution", file.path))
            .collect();
        if cases.is_empty() {
            warnings.push("it has no sample or public test for students to run".into());
        }
        if !package.checkers.is_empty() {
            warnings.push("the kit holds its checker: see that this gives nothing away".into());
        }
        files.extend(cases.into_iter().chain(package.sample_settings.iter().cloned()));
        let warnings = warnings.iter().map(|warning| format!("{}: {warning}", self.id())).collect();
        Public { files, warnings }
    }

    fn gives_away_the_answer(&self, file: &File) -> bool {
        let accepted = self.package.examples.iter().filter(|example| example.folder == "accepted");
        let mut solutions = accepted.map(|example| &example.program.files[..]);
        // Starter code may well be called `solution.py`.
        let is_write_up = !file.path.starts_with("starter/")
            && !file.path.starts_with("include/")
            && SPOILERS.iter().any(|word| file.path.to_lowercase().contains(word));
        is_write_up || solutions.any(|files| matches!(files, [only] if only.bytes == file.bytes))
    }

    /// With its answer, since the solution that made it stays behind.
    fn files_of(&self, case: &Case) -> Vec<File> {
        let path = format!("data/{}", case.name);
        let input = case.input.strip_suffix('\n').filter(|_| case.lacks_final_newline);
        let mut files = vec![
            File::new(format!("{path}.in"), input.unwrap_or(&case.input)),
            File::new(format!("{path}.ans"), &*case.answer),
        ];
        let extras = case.settings.files.iter();
        files.extend(extras.map(|file| file.at(format!("{path}.files/{}", file.path))));
        files
    }
}

fn is_for_students(file: &File) -> bool {
    let is_statement = file.folder().is_empty()
        && ["statement", "problem"].contains(&&*file.stem().to_lowercase())
        && ["md", "txt", "pdf", "html", "yaml"].contains(&file.extension());
    is_statement || FOR_STUDENTS.iter().any(|folder| file.path.starts_with(folder))
}
