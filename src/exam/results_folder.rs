//! The exam's `results/`: `results.json`, `report.html`, `feedback/` and `similar/`.

use std::fs;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use rayon::prelude::*;
use serde::de::DeserializeOwned;

use crate::decide::{Decisions, Matter};
use crate::language::Languages;
use crate::model::{
    ExamSummary, Fault, Grades, RESULTS_FORMAT, RESULTS_REVISION, Results, Similarity,
};
use crate::report::{Disclosure, html};
use crate::store::migrate;

const JSON: &str = "results.json";
const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const SIMILAR: &str = "similar";
const DRAFT: &str = ".draft";
const UNFINISHED: &str = ".unfinished";

pub struct ResultsFolder(PathBuf);

impl ResultsFolder {
    pub fn of(exam: &Path) -> Self {
        Self(exam.join("results"))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn report(&self) -> PathBuf {
        self.0.join(REPORT)
    }

    pub fn json(&self) -> PathBuf {
        self.0.join(JSON)
    }

    pub fn similar(&self) -> PathBuf {
        self.0.join(SIMILAR)
    }

    /// All that the judge writes here. The user may keep other files beside them.
    pub fn parts(&self) -> [PathBuf; 6] {
        [JSON, REPORT, FEEDBACK, SIMILAR, DRAFT, UNFINISHED].map(|name| self.0.join(name))
    }

    /// What the last grading was of, if that can be read.
    pub fn exam(&self) -> Option<ExamSummary> {
        self.grades().map(|grades| grades.exam)
    }

    pub fn check_graded(&self) -> anyhow::Result<()> {
        let path = self.json();
        ensure!(path.exists(), "{} does not exist yet: run `judge grade` first", path.display());
        Ok(())
    }

    pub fn read(&self) -> anyhow::Result<Results> {
        self.check_graded()?;
        read_json(&self.json())
    }

    /// The grades as they stand, if any can be read.
    pub fn grades(&self) -> Option<Grades> {
        read_grades(&self.json())
    }

    /// Notes that these hand-ins are being graded, so that the old results are not taken for theirs.
    pub fn begin_grading(&self, hand_ins: &[String]) -> Result<(), Fault> {
        let note = || fs::write(self.0.join(UNFINISHED), serde_json::json!(hand_ins).to_string());
        if self.json().exists() { note().map_err(self.failure()) } else { Ok(()) }
    }

    pub fn end_grading(&self) -> Result<(), Fault> {
        let is_noted = self.unfinished().is_some();
        if is_noted {
            fs::remove_file(self.0.join(UNFINISHED)).map_err(self.failure())
        } else {
            Ok(())
        }
    }

    /// The hand-ins of a grading that began and has not ended.
    pub fn unfinished(&self) -> Option<Vec<String>> {
        Some(serde_json::from_slice(&fs::read(self.0.join(UNFINISHED)).ok()?).unwrap_or_default())
    }

    /// Writes everything aside first, so that a full disk or a kill leaves the old results whole.
    pub fn write(
        &self,
        results: &Results,
        decisions: &Decisions,
        languages: &Languages,
        _lock: &fs::File,
    ) -> Result<(), Fault> {
        let draft = self.0.join(DRAFT);
        let _ = fs::remove_dir_all(&draft);
        let written =
            write_all(&draft, results, decisions, languages).and_then(|()| self.adopt(&draft));
        let _ = fs::remove_dir_all(&draft);
        written.map_err(self.failure())
    }

    fn adopt(&self, draft: &Path) -> io::Result<()> {
        for folder in [FEEDBACK, SIMILAR].into_iter().filter(|name| self.0.join(name).exists()) {
            fs::rename(self.0.join(folder), draft.join(format!("replaced-{folder}")))?;
        }
        [FEEDBACK, SIMILAR, REPORT, JSON]
            .iter()
            .filter(|name| draft.join(name).exists())
            .try_for_each(|name| fs::rename(draft.join(name), self.0.join(name)))
    }

    pub fn failure(&self) -> impl FnOnce(io::Error) -> Fault + use<> {
        Fault::during(format!("cannot write the results in {}", self.0.display()))
    }
}

fn write_all(
    folder: &Path,
    results: &Results,
    decisions: &Decisions,
    languages: &Languages,
) -> io::Result<()> {
    fs::create_dir_all(folder.join(FEEDBACK))?;
    let mut json = BufWriter::new(fs::File::create(folder.join(JSON))?);
    serde_json::to_writer(&mut json, results)?;
    writeln!(json)?;
    json.into_inner()?.sync_all()?;
    let mut report = BufWriter::new(fs::File::create(folder.join(REPORT))?);
    write!(report, "{}", html::class(results, &Matter::all(results, decisions), languages))?;
    report.flush()?;
    write_pairs(&folder.join(SIMILAR), &results.exam.title, &results.insights.similarity)?;
    results.students.par_iter().try_for_each(|student| {
        fs::write(
            folder.join(FEEDBACK).join(html::feedback_file_name(student)),
            html::feedback(&results.exam, student, Disclosure::default(), languages),
        )
    })
}

/// Writes a page for each pair. Where there is none, it makes no folder.
pub fn write_pairs(folder: &Path, title: &str, similarity: &Similarity) -> io::Result<()> {
    for comparison in &similarity.comparisons {
        for pair in &comparison.pairs {
            fs::create_dir_all(folder)?;
            let path = folder.join(html::pair_file_name(comparison, pair));
            fs::write(path, html::pair_page(title, comparison, pair))?;
        }
    }
    Ok(())
}

pub fn write_json(path: &Path, results: &Results) -> Result<(), Fault> {
    let json = serde_json::to_vec(results).map_err(io::Error::from);
    let written =
        json.and_then(|json| crate::store::replace_file(path, &[&json[..], b"\n"].concat()));
    written.map_err(Fault::during(format!("cannot write {}", path.display())))
}

/// `None` unless the file holds results.
pub fn read_grades(path: &Path) -> Option<Grades> {
    read_stored(path, |grades: &Grades| grades.revision).ok()
}

pub fn read_json(path: &Path) -> anyhow::Result<Results> {
    read_stored(path, |results: &Results| results.revision)
        .with_context(|| format!("cannot read {}", path.display()))
}

/// Only a file of another revision is held whole in memory, to be migrated.
fn read_stored<T: DeserializeOwned>(path: &Path, revision: fn(&T) -> u32) -> anyhow::Result<T> {
    const DAMAGED: &str = "it is damaged, so grade again";
    let reader = || fs::File::open(path).map(BufReader::new);
    let current = serde_json::from_reader(reader()?).ok();
    if let Some(stored) = current.filter(|stored| revision(stored) == RESULTS_REVISION) {
        return Ok(stored);
    }
    let mut stored: serde_json::Value = serde_json::from_reader(reader()?).context(DAMAGED)?;
    let is_above = |key: &str, ours: u32| stored[key].as_u64() > Some(ours.into());
    ensure!(
        !is_above("format", RESULTS_FORMAT) && !is_above("revision", RESULTS_REVISION),
        "its format is a newer judge's"
    );
    if stored.get("revision").is_none() {
        migrate::results(&mut stored);
    }
    serde_json::from_value(stored).context(DAMAGED)
}
