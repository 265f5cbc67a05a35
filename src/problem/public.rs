//! The part of a problem that students may see. A file is in it only for a reason given here.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::Problem;
use crate::case::{Case, ExitStatus, Expected, Suite, listing};
use crate::language::notebook;
use crate::model::File;
use crate::package::Error;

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
    pub fn public(&self, suite: &Suite) -> Result<Public, Error> {
        let package = self.package;
        let is_checkers = |file: &File| {
            let mut own = package.checkers.iter().flat_map(|checker| &checker.files);
            own.any(|own| Arc::ptr_eq(&own.bytes, &file.bytes))
        };
        let offered =
            package.files.iter().filter(|file| is_for_students(file) || is_checkers(file));
        let cases = self.question.kit_files(&suite.cases)?.unwrap_or_else(|| samples(suite));
        let (mut files, mut warnings) = (Vec::new(), Vec::new());
        for file in offered.filter(|file| !cases.contains(file)) {
            match self.objection(file) {
                Some(why) => warnings.push(format!("{} is left out, as it {why}", file.path)),
                None => files.push(file.clone()),
            }
        }
        if cases.is_empty() {
            warnings.push("it has no sample or public test for students to run".into());
        }
        if !package.checkers.is_empty() {
            warnings.push("the kit holds its checker: see that this gives nothing away".into());
        }
        files.extend(self.question.public_files());
        files.extend(cases.into_iter().chain(package.sample_settings.iter().cloned()));
        let warnings = warnings.iter().map(|warning| format!("{}: {warning}", self.id())).collect();
        Ok(Public { files, warnings })
    }

    /// Why a file among those for students may not be meant for them.
    fn objection(&self, file: &File) -> Option<&'static str> {
        let accepted = self.package.examples.iter().filter(|example| example.folder == "accepted");
        let mut solutions = accepted.map(|example| &example.program.files[..]);
        let code = notebook::script(&file.path, &file.bytes).map_or(file.text(), Into::into);
        let is_same = |other: &File| other.text().split_whitespace().eq(code.split_whitespace());
        // Starter code may well be called `solution.py`.
        let is_code = file.path.starts_with("starter/") || file.path.starts_with("include/");
        let is_write_up = SPOILERS.iter().any(|word| file.path.to_lowercase().contains(word))
            && (!is_code || has_plainer_twin(file, &self.package.files));
        if is_left_over(file) {
            Some("looks like a backup, or something that a tool left")
        } else if is_write_up || solutions.any(|files| matches!(files, [only] if is_same(only))) {
            Some("looks like a solution")
        } else {
            None
        }
    }
}

/// An earlier or compiled form of a starter may well be the solution that it was cut from.
fn is_left_over(file: &File) -> bool {
    static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
        let folders = r"/(\.[^/]+|__pycache__|backups?|old)/";
        let copies = r"[ ._-](bak|backup|old|orig|copy|save|tmp)( ?\d+)?(\.\w+)?$| \(\d+\)\.\w+$";
        let made = r"[~#]$|\.(sw[a-p]|rej|pyc)$|^starter/.*\.(class|o|out)$";
        Regex::new(&format!("(?i){folders}|{copies}|{made}")).expect("valid")
    });
    SIGNS.is_match(&file.path)
}

/// As `calc_solution.py` and `solution/calc.py` have in `calc.py`.
fn has_plainer_twin(file: &File, all: &[File]) -> bool {
    all.iter().filter(|other| other.path.starts_with("starter/")).any(|other| {
        other.path.len() < file.path.len()
            && other.extension() == file.extension()
            && file.stem().contains(other.stem())
            && !SPOILERS.iter().any(|word| other.path.to_lowercase().contains(word))
    })
}

/// The samples with all that they expect, since the solution that said it stays behind.
fn samples(suite: &Suite) -> Vec<File> {
    let status = suite.tests_the_status().then_some(ExitStatus::Code(0));
    let whole = suite.samples().iter().map(|case| {
        let expected = case.expected.clone().or(Expected { status, ..Expected::default() });
        Case { expected, ..case.clone() }
    });
    let (plain, others): (Vec<_>, Vec<_>) = whole.partition(is_a_pair_of_files);
    let mut files: Vec<_> =
        plain.iter().flat_map(|case| case.data_files(&format!("data/{}", case.name))).collect();
    files.extend((!others.is_empty()).then(|| listing::write(others.iter())));
    files
}

/// Whether an `.in` and an `.ans` file say all that there is to say.
fn is_a_pair_of_files(Case { name, input, expected, .. }: &Case) -> bool {
    name.starts_with("sample/")
        && input.args.is_empty()
        && expected.answer().is_some()
        && expected.stdout.is_some() != expected.returned.is_some()
        && expected.without_prompts.is_none()
        && expected.written().next().is_none()
        && matches!(expected.status, None | Some(ExitStatus::Quiet))
}

fn is_for_students(file: &File) -> bool {
    let is_statement = file.folder().is_empty()
        && ["statement", "problem"].contains(&&*file.stem().to_lowercase())
        && ["md", "txt", "pdf", "html", "yaml"].contains(&file.extension());
    is_statement || FOR_STUDENTS.iter().any(|folder| file.path.starts_with(folder))
}
