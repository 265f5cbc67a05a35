//! `judge.toml`, read into settings that are known to be valid.

mod course;
mod document;
mod entry;
mod schema;
mod values;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub use course::Moment;
pub use document::{Document, Error};
pub use entry::{Comparison, InputKind, ProblemEntry};
use schema::Slurm;
pub use values::{Credit, Format, Points, Weight};

use crate::language::Languages;
use crate::model::{Allowance, Course, Limits, Size};

/// The `judge.toml` of a new exam, which also gives the settings where there is none.
const TEMPLATE: &str = include_str!("../../judge.toml");

pub struct Config {
    /// The exam's folder, which relative paths start from.
    pub folder: PathBuf,
    pub title: String,
    pub seed: u64,
    pub cache: PathBuf,
    pub limits: Limits,
    pub policy: Policy,
    pub course: Course,
    pub problems: Vec<ProblemEntry>,
    pub languages: Languages,
    pub slurm: Slurm,
}

/// Marks a table that `judge new` wrote.
pub const FROM_NEW: &str = "# A later table for this id replaces this one.";

/// How much the exam forgives.
#[derive(Debug, Clone)]
pub struct Policy {
    pub exact_output: bool,
    pub skip_after_timeouts: bool,
    pub counterexamples: bool,
    /// Whether to look for one-edit fixes. Only a command line asks for that.
    pub fixes: bool,
    pub wrong_format_credit: f64,
    /// The problems that have a credit of their own, by id.
    format_credits: BTreeMap<String, f64>,
    pub strict: bool,
    /// `None` turns an allowance off.
    allowances: BTreeMap<Allowance, Option<f64>>,
}

impl Policy {
    /// The share of its score that a program keeps with this allowance; `None` if it is off,
    /// or if there is none of that name.
    pub fn credit(&self, allowance: Allowance) -> Option<f64> {
        self.allowances.get(&allowance).copied().unwrap_or((!self.strict).then_some(1.0))
    }

    /// The share of a case's points that `wrong-format` earns in this problem.
    pub fn format_credit(&self, problem: &str) -> f64 {
        self.format_credits.get(problem).copied().unwrap_or(self.wrong_format_credit)
    }

    /// The same exam as a contest would judge it.
    pub fn strictly(&self) -> Self {
        Self {
            strict: true,
            allowances: BTreeMap::new(),
            wrong_format_credit: 0.0,
            format_credits: BTreeMap::new(),
            ..self.clone()
        }
    }
}

impl Config {
    pub fn load(path: &Path) -> Result<Self, Error> {
        Self::read(&Document::open(path)?)
    }

    pub fn built_in() -> Result<Self, Error> {
        Self::read(&Document::new(Path::new("judge.toml"), TEMPLATE.into()))
    }

    /// The text of a new exam's `judge.toml`.
    pub fn template(title: &str, seed: u32) -> String {
        let filled = |line: &str| match line.split_once('#') {
            Some((setting, comment)) if setting.starts_with("seed") => {
                format!("seed = {seed:<10} #{comment}")
            }
            _ if line.starts_with("title") => format!("title = {}\n", toml::Value::from(title)),
            _ => line.to_owned(),
        };
        TEMPLATE.split_inclusive('\n').map(filled).collect()
    }

    /// The same, with no problems.
    pub fn empty_template(title: &str, seed: u32) -> String {
        let text = Self::template(title, seed);
        text.split("\n[[problems]]").next().unwrap_or_default().to_owned()
    }

    pub fn read(document: &Document) -> Result<Self, Error> {
        let mut exam: schema::Exam = document.parse()?;
        // After `judge new`, its user or their script may add a table of their own.
        let all = exam.problems.clone();
        exam.problems.retain(|own| {
            let is_repeated = |other: &toml::Spanned<ProblemEntry>| {
                other.span().start > own.span().start && other.get_ref().id == own.get_ref().id
            };
            !(all.iter().any(is_repeated)
                && document.text[own.span().start..]
                    .split("\n[")
                    .next()
                    .is_some_and(|table| table.contains(FROM_NEW)))
        });
        // A kit has no hidden cases to make.
        let seed = exam.seed.or(exam.kit.then_some(0));
        let seed = seed.ok_or_else(|| document.error("missing field `seed`"))?;
        let mut ids = HashSet::new();
        if let Some(twice) =
            exam.problems.iter().find(|problem| !ids.insert(problem.get_ref().id.to_lowercase()))
        {
            return Err(document.error_at(twice.span(), "this problem is listed twice"));
        }
        let changes = document.parse::<schema::LanguageChanges>()?.languages;
        let languages =
            Languages::with(changes).map_err(|error| document.error(error.message()))?;
        for (id, table) in &exam.languages {
            if languages
                .get(id)
                .is_some_and(|language| language.run.is_none() || language.extensions.is_empty())
            {
                let message = format!(
                    "`{id}` is no built-in language, and a new one needs `extensions` and `run`"
                );
                return Err(document.error_at(table.span(), message));
            }
        }
        for entry in &exam.problems {
            entry
                .get_ref()
                .check(&languages)
                .map_err(|why| document.error_at(entry.span(), why))?;
        }
        let format_credits = (exam.problems.iter().map(toml::Spanned::get_ref))
            .filter_map(|entry| Some((entry.id.clone(), entry.wrong_format_credit?.0)))
            .collect();

        let course = exam.course(document)?;
        let (limits, judging, folder) = (exam.limits, exam.judging, document.folder());
        let default_credit = if exam.strict { 0.0 } else { 0.8 };
        Ok(Self {
            title: exam.title,
            course,
            seed,
            cache: folder.join(exam.cache),
            limits: Limits {
                cpu: Duration::ZERO,
                wall: Duration::ZERO,
                memory: Size::mib(limits.memory.0),
                output: Size::mib(limits.output.0),
                disk: Size::mib(limits.disk.0),
                processes: limits.processes.0 as u32,
            }
            .with_time(limits.time.0),
            policy: Policy {
                exact_output: judging.exact_output,
                skip_after_timeouts: judging.skip_after_timeouts,
                counterexamples: judging.counterexamples,
                fixes: false,
                wrong_format_credit: judging
                    .wrong_format_credit
                    .map_or(default_credit, |credit| credit.0),
                format_credits,
                strict: exam.strict,
                allowances: exam
                    .allowances
                    .into_iter()
                    .map(|(name, terms)| (name, terms.0))
                    .collect(),
            },
            problems: (exam.problems.into_iter())
                .map(|entry| ProblemEntry { is_in_kit: exam.kit, ..entry.into_inner() })
                .collect(),
            languages,
            slurm: exam.slurm,
            folder,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    fn read(text: &str) -> Result<Config, String> {
        Config::read(&Document::new(Path::new("judge.toml"), text.into()))
            .map_err(|error| error.to_string())
    }

    #[test]
    fn a_mistake_names_its_line() {
        for (right, wrong, says) in [
            ("time = 3", "tiem = 3", "unknown field `tiem`"),
            ("time = 3", "time = 0", "from 0.05 to 600"),
            ("memory = 256", "memory = 2", "from 16 to"),
            ("points = 100", "points = nan", "points"),
            ("points = 100", "compare = 'line'", "`words`, `lines`, `exact`"),
            ("points = 100", "tolerance = -1", "tolerance"),
            ("points = 100", "weights = { easy = -1 }", "weight"),
            ("format = 1", "format = 2", "newer"),
            ("# input-file = 0.9", "input-fiel = 0.9", "input-file"),
            ("# input-file = 0.9", "input-file = 90", "from 0 to 1"),
            ("# input-file = 0.9", "[languages.pyton]", "no built-in language"),
            ("# input-file = 0.9", "[languages.c.time_facter]", "unknown field"),
        ] {
            let line = TEMPLATE[..TEMPLATE.find(right).unwrap()].matches('\n').count() + 1;
            let error = read(&TEMPLATE.replacen(right, wrong, 1)).err().unwrap();
            assert!(error.contains(&format!("line {line}:")) && error.contains(says), "{error}");
        }
    }

    #[test]
    fn a_listed_allowance_outranks_strict() {
        let text = TEMPLATE
            .replace("strict = false", "strict = true")
            .replace("# input-file", "input-file");
        let policy = read(&text).unwrap().policy;
        assert_eq!(
            (policy.credit(Allowance::InputFile), policy.credit(Allowance::VoidMain)),
            (Some(0.9), None)
        );
        assert_eq!(policy.wrong_format_credit, 0.0);
        assert_eq!(read(&Config::template("Quiz", 7)).unwrap().seed, 7);
    }

    #[test]
    fn a_table_that_new_wrote_gives_way_to_a_later_one_and_no_other_does() {
        let twice = |note: &str| {
            format!(
                "format = 1\nseed = 1\n[[problems]]  {note}\nid = 'a'\n[[problems]]\nid = 'a'\npoints = 5"
            )
        };
        let problems = read(&twice(FROM_NEW)).unwrap().problems;
        assert_eq!((problems.len(), problems[0].points.0), (1, 5.0));
        assert!(read(&twice("")).is_err());
    }

    #[test]
    fn a_credit_is_a_share_or_a_percentage() {
        let credit = |typed| {
            let text = format!("seed = 1\n[[problems]]\nid = 'a'\nwrong_format_credit = {typed}");
            read(&text).ok().map(|config| config.policy.format_credit("a"))
        };
        let typed = ["0.5", "'50 %'", "1", "50", "'0.5'"];
        assert_eq!(typed.map(credit), [Some(0.5), Some(0.5), Some(1.0), None, None]);
    }

    #[test]
    fn a_retired_allowance_may_be_named_and_a_misspelt_one_is_refused() {
        assert!(read(&TEMPLATE.replace("# input-file", "call-main")).is_ok());
        assert!(read(&TEMPLATE.replace("# input-file", "input-fiel")).is_err());
    }

    proptest! {
        #![proptest_config(seeded(48))]

        #[test]
        fn any_edit_is_read_or_refused_by_name(at in 0..TEMPLATE.len(), typed in "[-0-9a-z=\\[\\]\"\n.é]{1,4}") {
            if let Err(error) = read(&format!("{}{typed}{}", &TEMPLATE[..at], &TEMPLATE[at..])) {
                prop_assert!(error.starts_with("judge.toml"), "{}", error);
            }
        }
    }
}
