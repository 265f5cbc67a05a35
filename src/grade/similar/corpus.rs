//! All that is compared for one problem.

use std::collections::HashSet;

use crate::language::{Language, Languages};
use crate::model::{ComparedProgram, File, Uncompared};
use crate::program::{ProgramFiles, Role};
use crate::similarity::{Program, Survey, sources};

pub struct Corpus<'a> {
    pub problem: String,
    /// The code that students were given.
    pub given: Vec<File>,
    pub programs: Vec<Program<'a>>,
    pub uncompared: Vec<Uncompared>,
    outside_ids: HashSet<String>,
}

#[derive(Clone, Copy)]
pub enum Author<'n> {
    Student {
        id: &'n str,
        name: &'n str,
        /// What they are named on in the download.
        entries: &'n [String],
        /// Its number, for an upload that may not be the one that is graded.
        upload: Option<usize>,
    },
    /// With what the program is called.
    Outside(&'n str),
}

impl<'a> Corpus<'a> {
    pub fn new(problem: &str, given: Vec<File>) -> Self {
        let (programs, uncompared, outside_ids) = Default::default();
        Self { problem: problem.into(), given, programs, uncompared, outside_ids }
    }

    pub fn add(
        &mut self,
        author: Author,
        language: &'a Language,
        files: &[File],
        wrong_outputs: Vec<String>,
    ) {
        let (id, name, entries, upload, is_outside) = match author {
            Author::Student { id, name, entries, upload } => {
                (id, name, entries.to_vec(), upload, false)
            }
            Author::Outside(id) => (id, "", vec![], None, true),
        };
        // Two paths from outside can lead to one program.
        if is_outside && !self.outside_ids.insert(id.to_owned()) {
            return;
        }
        match sources(files) {
            Ok(files) => {
                let source =
                    ComparedProgram { id: id.into(), name: name.into(), is_outside, upload, files };
                self.programs.push(Program { language, source, entries, wrong_outputs });
            }
            Err(_) if upload.is_some() => {}
            Err(why) => self.leave_out(id, &why.to_string()),
        }
    }

    pub fn add_source(&mut self, author: Author, source: &ProgramFiles<'a>) {
        // What `main` does not reach in the spare files is left out later, as unused code.
        let spare = if source.role == Role::Main { &source.spare[..] } else { &[] };
        self.add(author, source.language, &[&source.files, spare].concat(), Vec::new());
    }

    pub fn leave_out(&mut self, id: &str, why: &str) {
        let problem = self.problem.clone();
        self.uncompared.push(Uncompared { problem, id: id.into(), why: why.into() });
    }

    pub fn survey(&self, languages: &Languages) -> Survey<'_> {
        Survey::new(&self.problem, &self.programs, &self.given, languages)
    }
}
