//! The packages that an exam needs and this machine lacks.

use std::collections::BTreeSet;

use walkdir::WalkDir;

use super::folder::Exam;
use super::problems::Loaded;
use crate::language::Language;
use crate::model::File;
use crate::program::Machine;

impl Exam {
    /// For the problems' own programs and commands, for the languages that they insist on, and for
    /// those of the files in `submissions/`.
    pub fn missing_packages<'a>(
        &self,
        problems: &'a [Loaded],
        machine: &'a Machine<'a>,
    ) -> BTreeSet<String> {
        let languages = machine.languages;
        let hand_ins = WalkDir::new(self.usual_hand_ins()).into_iter().flatten();
        let mut files: Vec<_> =
            hand_ins.map(|it| File::new(it.file_name().to_string_lossy(), "")).collect();
        files.retain(|file| {
            problems.iter().any(|(entry, _)| languages.of(file).is_some_and(|it| entry.allows(it)))
        });
        let mut packages = BTreeSet::new();
        let mut needed: Vec<&Language> = Vec::new();
        for loaded @ (entry, package) in problems {
            // One solution is enough, and a problem may hold it in many languages.
            let solutions = package.examples.iter().filter(|example| example.folder == "accepted");
            let solutions: Vec<_> = solutions
                .filter_map(|it| Some(it.program.source(languages, None)?.language))
                .collect();
            if solutions.iter().all(|language| machine.toolchain(language).is_err())
                && !package.is_built_in()
            {
                needed.extend(solutions.first());
            }
            let tools =
                package.generator.iter().chain(&package.validators).chain(&package.checkers);
            files.extend(
                tools.filter(|_| !package.is_built_in()).flat_map(|tool| tool.files.clone()),
            );
            needed.extend(
                languages.iter().filter(|it| !entry.languages.is_empty() && entry.allows(it)),
            );
            packages.extend(self.bind(loaded, machine).question.missing_packages());
        }
        needed.extend(files.iter().filter_map(|file| languages.of(file)));
        let faults = needed.into_iter().filter_map(|language| machine.toolchain(language).err());
        packages.extend(faults.filter_map(|fault| fault.package().map(str::to_owned)));
        packages
    }
}
