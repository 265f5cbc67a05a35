//! What students get: an exam folder of its own, which holds only what is public.

use anyhow::Context;
use toml::{Table, Value};

use super::folder::Exam;
use super::problems::Loaded;
use crate::config::Document;
use crate::model::{Fault, File};
use crate::package::TimeLimit;

/// The keys that decide a verdict. Any other stays behind, as do the instructor's comments.
const EXAM_KEYS: &[&str] =
    &["format", "title", "strict", "limits", "judging", "allowances", "languages"];
/// These name the instructor's folders and hidden cases.
const PRIVATE_PROBLEM_KEYS: &[&str] = &["path", "weights", "drop"];

const README: &str = "\
# Test your answers

Each folder in `problems/` is one question, with its statement, its samples and any starter code.
In this folder, run

    judge test PROBLEM YOUR_FILE

where PROBLEM is the name of the question's folder. It judges the samples just as the grading will.
The grading also has cases that you do not see.
";

impl Exam {
    pub fn kit(&self, loaded: &[Loaded]) -> anyhow::Result<Vec<File>> {
        let file = self.file.as_ref().context("there is no judge.toml here")?;
        let mut settings: Table = Document::open(file)?.parse()?;
        let tables: Vec<Table> = settings.remove("problems").map_or(Ok(vec![]), Value::try_into)?;
        settings.retain(|key, _| EXAM_KEYS.contains(&key));

        let machine = self.machine(loaded, &[])?;
        let problems = self.exam_problems(loaded, &self.config.policy, &machine)?;
        let (mut files, mut entries) = (vec![File::new("README.md", README)], Vec::new());
        for (problem, mut table) in problems.iter().zip(tables) {
            let prepared = problem.prepared.as_ref().map_err(Fault::clone)?;
            let mut public = prepared
                .problem
                .public(&prepared.suite)
                .map_err(|it| it.about(&problem.entry.id))?;
            // A package's own limit may follow from its solutions, which stay behind.
            if !matches!(prepared.problem.package.limits.time, TimeLimit::Exams) {
                let limit = format!("timelimit = {}\n", prepared.limits.cpu.as_secs_f64());
                public.files.push(File::new("domjudge-problem.ini", limit));
            }
            self.warn_of(&public.warnings);
            let folder = format!("problems/{}", problem.entry.id);
            files
                .extend(public.files.iter().map(|file| file.at(format!("{folder}/{}", file.path))));
            table.retain(|key, _| !PRIVATE_PROBLEM_KEYS.contains(&key));
            entries.push(table);
        }
        settings.insert("kit".into(), true.into());
        settings.insert("problems".into(), entries.into());
        files.push(File::new("judge.toml", toml::to_string(&settings)?));
        Ok(files)
    }
}
