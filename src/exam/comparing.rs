//! Comparing a class's programs without grading them.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folder::Exam;
use crate::decide::Decisions;
use crate::grade::similar::{Corpora, Corpus};
use crate::handin;
use crate::model::{Fault, RankedPair};

/// The version of the ranking's JSON that this release writes.
const RANKING_FORMAT: u32 = 1;

/// What the one problem is called where no exam names any.
const UNNAMED_PROBLEM: &str = "program";

impl Exam {
    /// The exam, with programs from outside the class to compare its own with.
    pub fn against(self, paths: Vec<PathBuf>) -> Self {
        Self { against: paths, ..self }
    }

    /// Finds all that is to be compared, and builds nothing.
    pub fn programs_to_compare(&self, hand_ins: &[PathBuf]) -> anyhow::Result<Corpora<'_>> {
        let decisions = Decisions::load(&self.config.folder)?;
        let ids: Vec<_> = self.config.problems.iter().map(|entry| &*entry.id).collect();
        let class = handin::read_class(hand_ins, &ids)?;
        self.warn_of(&class.warnings);

        let mut corpora = self.corpora()?;
        corpora.add_ungraded(&class.students, &decisions)?;
        let programs = corpora.all.iter().flat_map(|corpus| &corpus.programs);
        let placed = programs.filter(|program| !program.source.is_outside).count();
        if self.file.is_none() && placed * 2 < class.students.len() {
            // These are no answers to the built-in problems.
            corpora = self.with_outside(vec![Corpus::new(UNNAMED_PROBLEM, Vec::new())])?;
            corpora.add_ungraded(&class.students, &decisions)?;
        }
        Ok(corpora)
    }
}

pub fn write_ranking(path: &Path, pairs: &[RankedPair]) -> Result<(), Fault> {
    #[derive(Serialize)]
    struct Ranking<'a> {
        format: u32,
        pairs: &'a [RankedPair<'a>],
    }
    let write = || {
        let mut json = serde_json::to_vec(&Ranking { format: RANKING_FORMAT, pairs })?;
        json.push(b'\n');
        crate::store::replace_file(path, &json)
    };
    write().map_err(Fault::during(format!("cannot write {}", path.display())))
}
