//! The exam's `results/`: `results.json`, `report.html` and `feedback/`.

use std::fs;
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use rayon::prelude::*;

use super::console;
use crate::grade::decisions::Decisions;
use crate::grade::{review, score};
use crate::model::{ExamSummary, Fault, Grades, RESULTS_FORMAT, Results, Student};
use crate::report::html;

const JSON: &str = "results.json";
const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const DRAFT: &str = ".draft";

pub struct ResultsFolder(PathBuf);

impl ResultsFolder {
    pub fn of(exam: &Path) -> Self {
        Self(exam.join("results"))
    }

    pub fn report(&self) -> PathBuf {
        self.0.join(REPORT)
    }

    /// All that the judge writes here. The user may keep other files beside them.
    pub fn parts(&self) -> [PathBuf; 4] {
        [JSON, REPORT, FEEDBACK, DRAFT].map(|name| self.0.join(name))
    }

    /// What the last grading was of, if that can be read.
    pub fn exam(&self) -> Option<ExamSummary> {
        self.grades().map(|grades| grades.exam)
    }

    pub fn read(&self) -> anyhow::Result<Results> {
        let path = self.0.join(JSON);
        ensure!(path.exists(), "{} does not exist yet: run `judge grade` first", path.display());
        read_json(&path)
    }

    /// The grades as they stand, if any can be read.
    pub fn grades(&self) -> Option<Grades> {
        serde_json::from_reader(BufReader::new(fs::File::open(self.0.join(JSON)).ok()?)).ok()
    }

    /// Keeps other judges from changing the results or the decisions until it is dropped.
    pub fn lock(&self) -> Result<fs::File, Fault> {
        let lock = fs::create_dir_all(&self.0)
            .and_then(|()| fs::File::open(&self.0))
            .map_err(self.failure())?;
        // Some network disks have no locks. Each file is still replaced whole.
        let _ = lock.lock();
        Ok(lock)
    }

    /// Writes everything aside first, so that a full disk or a kill leaves the old results whole.
    pub fn write(&self, results: &Results, _lock: &fs::File) -> Result<(), Fault> {
        let draft = self.0.join(DRAFT);
        let _ = fs::remove_dir_all(&draft);
        let written = write_all(&draft, results).and_then(|()| self.adopt(&draft));
        let _ = fs::remove_dir_all(&draft);
        written.map_err(self.failure())
    }

    fn adopt(&self, draft: &Path) -> io::Result<()> {
        if self.0.join(FEEDBACK).exists() {
            fs::rename(self.0.join(FEEDBACK), draft.join("replaced"))?;
        }
        [FEEDBACK, REPORT, JSON]
            .iter()
            .try_for_each(|name| fs::rename(draft.join(name), self.0.join(name)))
    }

    fn failure(&self) -> impl FnOnce(io::Error) -> Fault {
        Fault::during(format!("cannot write the results in {}", self.0.display()))
    }
}

fn write_all(folder: &Path, results: &Results) -> io::Result<()> {
    fs::create_dir_all(folder.join(FEEDBACK))?;
    let mut json = BufWriter::new(fs::File::create(folder.join(JSON))?);
    serde_json::to_writer(&mut json, results)?;
    writeln!(json)?;
    json.into_inner()?.sync_all()?;
    let mut report = BufWriter::new(fs::File::create(folder.join(REPORT))?);
    write!(report, "{}", html::class(results))?;
    report.flush()?;
    results.students.par_iter().try_for_each(|student| {
        fs::write(
            folder.join(FEEDBACK).join(html::feedback_file_name(student)),
            html::feedback(&results.exam, student),
        )
    })
}

/// Like [`read_rescored`], with the hand-ins' paths made usable from the current folder.
pub fn read_decided(exam: &Path) -> anyhow::Result<(Results, Decisions)> {
    let (mut results, decisions) = read_rescored(exam)?;
    for path in [&mut results.exam.hand_ins].into_iter().chain(&mut results.exam.more_hand_ins) {
        *path = exam.join(&path).display().to_string();
    }
    Ok((results, decisions))
}

/// The exam's results as its decisions now have them, which may have been edited by hand.
pub fn read_rescored(exam: &Path) -> anyhow::Result<(Results, Decisions)> {
    let (mut results, decisions) = (ResultsFolder::of(exam).read()?, Decisions::load(exam)?);
    let scores = |results: &Results| -> Vec<_> {
        results.students.iter().flat_map(|own| &own.problems).map(|result| result.score).collect()
    };
    let written = scores(&results);
    score(&mut results, &decisions);
    if scores(&results) != written {
        console::warn("results/ is behind decisions.toml: grade again to update its pages");
    }
    review::oddities(&results, &decisions).iter().for_each(console::warn);
    Ok((results, decisions))
}

pub fn write_json(path: &Path, results: &Results) -> Result<(), Fault> {
    let json = serde_json::to_vec(results).map_err(io::Error::from);
    let written =
        json.and_then(|json| crate::store::replace_file(path, &[&json[..], b"\n"].concat()));
    written.map_err(Fault::during(format!("cannot write {}", path.display())))
}

pub fn read_json(path: &Path) -> anyhow::Result<Results> {
    #[derive(serde::Deserialize)]
    struct Version {
        format: u32,
    }
    let read = || {
        let reader = || fs::File::open(path).map(BufReader::new);
        match serde_json::from_reader::<_, Results>(reader()?) {
            Ok(results) if results.format == RESULTS_FORMAT => Ok(results),
            other => match serde_json::from_reader(reader()?) {
                Ok(Version { format }) if format != RESULTS_FORMAT => {
                    bail!("its format, {format}, is another judge's")
                }
                _ => other.context("it is damaged, so grade again"),
            },
        }
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// The one student with this id or, failing that, this name or part of one.
pub fn find_student<'r>(results: &'r Results, wanted: &str) -> anyhow::Result<&'r Student> {
    let lower = wanted.to_lowercase();
    let tests: [&dyn Fn(&Student) -> bool; 3] = [
        &|student| student.id == wanted,
        &|student| student.id.to_lowercase() == lower || student.name.to_lowercase() == lower,
        &|student| student.name.to_lowercase().contains(&lower) && lower.len() > 2,
    ];
    for (level, test) in tests.iter().enumerate() {
        let found: Vec<_> = results.students.iter().filter(|student| test(student)).collect();
        match found[..] {
            [] => {}
            [student] if level < 2 => return Ok(student),
            _ => {
                let names: Vec<_> = found
                    .iter()
                    .take(10)
                    .map(|student| format!("{} ({})", student.id, student.name))
                    .collect();
                bail!("`{wanted}` is not one student's id. Did you mean {}?", names.join(" or "))
            }
        }
    }
    bail!("no student has the id or name `{wanted}`")
}

/// The problem's place among the results of every student.
pub fn find_problem(results: &Results, id: &str) -> anyhow::Result<usize> {
    let ids: Vec<_> = results.exam.problems.iter().map(|problem| &*problem.id).collect();
    ids.iter()
        .position(|&known| known == id)
        .with_context(|| format!("`{id}` is not one of the problems {}", ids.join(", ")))
}
