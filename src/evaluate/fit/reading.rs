//! Where a program's answer is found, and what else it prints as a matter of course.

use std::borrow::Cow;
use std::collections::HashSet;

use super::Setup;
use crate::compare::{Prompts, rendered_text};
use crate::model::text;
use crate::problem::cards::Rules;
use crate::sandbox::{Exit, Outcome};

const MOST_FILES: usize = 8;

#[derive(Debug, Default, Clone)]
pub struct Reading {
    /// Standard output unless set.
    file: Option<String>,
    html: bool,
    pub any_status: bool,
    pub prompts: Prompts,
    /// The lines of standard error on the samples, without their digits.
    chatter: HashSet<String>,
}

impl Reading {
    /// Each way to read these runs of the samples, in order of preference where they do equally well.
    pub fn options(runs: &[Outcome], rules: Rules) -> Vec<Self> {
        let stderr = runs.iter().map(|run| text::decode(&run.stderr)).collect::<String>();
        let chatter: HashSet<_> = stderr.lines().map(without_digits).collect();
        let written =
            runs.iter().take(1).flat_map(|run| &run.written).filter(|file| !file.bytes.is_empty());
        let files = written.take(MOST_FILES).map(|file| Some(file.path.clone()));

        let mut options = Vec::new();
        for file in [None].into_iter().chain(files) {
            let plain = Self { file, chatter: chatter.clone(), ..Self::default() };
            if rules.answer_in_file_or_html
                && runs.iter().any(|run| plain.answer(run).contains(['<', '&']))
            {
                options.push(Self { html: true, ..plain.clone() });
            }
            options.push(plain);
        }
        if runs.iter().any(|run| run.stop.is_none() && matches!(run.exit, Exit::Code(1..))) {
            options.extend(
                options.clone().into_iter().map(|option| Self { any_status: true, ..option }),
            );
        }
        options
    }

    pub fn answer<'o>(&self, outcome: &'o Outcome) -> Cow<'o, str> {
        let bytes = match (&self.file, &outcome.written[..]) {
            (None, _) => &outcome.stdout[..],
            // Its name may hold the time, or something of the input.
            (Some(_), [only]) => &only.bytes,
            (Some(name), files) => {
                files.iter().find(|file| file.path == *name).map_or(&[][..], |file| &file.bytes)
            }
        };
        let answer = text::decode(bytes);
        if self.html { rendered_text(&answer).into() } else { answer }
    }

    /// Whether standard error says anything that it did not say on the samples.
    pub fn has_news(&self, stderr: &str) -> bool {
        stderr
            .lines()
            .any(|line| !line.trim().is_empty() && !self.chatter.contains(&without_digits(line)))
    }

    pub fn allowances(&self, rules: Rules) -> impl Iterator<Item = &'static str> + use<> {
        let output_file =
            (self.file.is_some() && !rules.answer_in_file_or_html).then_some("output-file");
        output_file.into_iter().chain(self.any_status.then_some("exit-status"))
    }

    pub fn describe(&self, setup: &Setup) -> String {
        let place = self
            .file
            .as_ref()
            .map_or("standard output".into(), |file| format!("the file {}", setup.name_of(file)));
        if self.html { place + ", as HTML" } else { place }
    }
}

fn without_digits(line: &str) -> String {
    line.replace(|c: char| c.is_ascii_digit(), "")
}
