//! The options of `judge export feedback`.

use crate::cli::{Global, console};
use crate::config::Config;
use crate::model::text::{count, some_of};
use crate::model::{Results, Student, System};
use crate::report::Disclosure;
use crate::report::feedback_zip::{self, FeedbackZip};

#[derive(clap::Args)]
pub struct Feedback {
    /// feedback: show each student the hidden cases that they failed, once the exam is over
    #[arg(long)]
    reveal_hidden: bool,
    /// feedback: show the one-line fixes that `judge grade --fixes` found
    #[arg(long)]
    reveal_fixes: bool,
    /// feedback: name groups' pages for upload, as your Moodle reads a group's number as the group's
    #[arg(long)]
    moodle_groups: bool,
}

impl Feedback {
    pub fn pack(&self, results: &Results, global: &Global) -> anyhow::Result<Vec<u8>> {
        let disclosure = Disclosure { hidden_cases: self.reveal_hidden, fixes: self.reveal_fixes };
        // With `--results`, the export needs no exam.
        let config = global.exam().map(|exam| exam.config).or_else(|_| Config::built_in())?;
        let FeedbackZip { bytes, by_hand, in_groups } =
            feedback_zip::pack(results, disclosure, self.moodle_groups, &config.languages)?;
        let pages = count(results.students.len(), "feedback page");
        let advice = feedback_zip::upload_advice(results.exam.system);
        match advice.filter(|_| by_hand.len() < results.students.len()) {
            Some(advice) => {
                console::note(format!("The zip holds {pages}. {advice}"));
                warn("the upload cannot reach these students, so hand back their pages", by_hand);
            }
            None => console::note(format!(
                "The zip holds {pages}, named by id: these hand-ins name no bulk upload to use."
            )),
        }
        let remedy = match results.exam.system {
            System::Moodle => ", or pass --moodle-groups",
            _ => "",
        };
        let what = "an upload could show these pages to others, through a group";
        warn(&format!("{what}, so hand them back yourself{remedy}"), in_groups);
        let is_open = |student: &&Student| student.score.is_none();
        warn(
            "these students have no grade yet; see `judge review`",
            results.students.iter().filter(is_open).collect(),
        );
        Ok(bytes)
    }
}

fn warn(what: &str, students: Vec<&Student>) {
    let ids: Vec<_> = students.iter().map(|student| student.id.clone()).collect();
    if let Some(ids) = some_of(&ids) {
        console::warn(format!("{what}: {ids}"));
    }
}
