use std::io::{IsTerminal, stdin, stdout};

use super::grade::summarize;
use crate::cli::{Exit, Global, console};
use crate::decide::{Decision, Decisions, Matter};
use crate::model::text::{count, points, some_of};

/// Walk through what needs a person, grouped by cause. In a pipe, only list it
#[derive(clap::Args)]
pub struct Review;

/// The instructor typed `q`, or closed the input.
struct Quit;

impl Review {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?;
        let mut decided = exam.decided()?;
        let files = decided.decisions.chosen_files();
        let is_asking = stdin().is_terminal() && stdout().is_terminal();
        let mut met = Vec::new();
        // One reply can settle other matters or raise new ones, so each is followed by a new list.
        'review: loop {
            let mut matters = decided.matters();
            matters.retain(|matter| {
                !met.contains(&(matter.key(), matter.headline(), matter.problems()))
            });
            let all = met.len() + matters.len();
            if all == 0 {
                console::say("Nothing needs a person.");
            }
            let mut new = None;
            for matter in &matters {
                met.push((matter.key(), matter.headline(), matter.problems()));
                console::say(format!("[{}/{all}] {}", met.len(), describe(matter, is_asking)));
                let Ok(reply) = (if is_asking { ask(matter) } else { Ok(None) }) else {
                    break 'review;
                };
                if reply.is_some() {
                    new = reply;
                    break;
                }
                console::say("");
            }
            let Some(new) = new else { break };
            console::change(&exam.decide(new)?);
            console::say("");
            decided = exam.decided()?;
        }
        if Decisions::load(&exam.config.folder)?.chosen_files() == files {
            return Ok(Exit::Done);
        }
        let report = exam.results_folder().report();
        Ok(summarize(&exam.regrade(&decided.results.exam)?, &report, false))
    }
}

fn describe(matter: &Matter, is_asking: bool) -> String {
    let Matter { topic, answers, .. } = matter;
    let size = if answers.is_empty() {
        some_of(&matter.student_ids()).map(|ids| format!(" for {ids}")).unwrap_or_default()
    } else {
        format!(", {}", count(answers.len(), "program"))
    };
    let mut text = format!("{}{size}: {}. {}", topic.kind(), topic.title(), matter.note());
    let mut add = |indent: &str, lines: &str| {
        lines.lines().for_each(|line| text += &format!("\n{indent}{line}"))
    };
    for &answer in answers {
        let (student, result) = (answer.student, answer.result);
        let name =
            if student.name == student.id { String::new() } else { format!(" ({})", student.name) };
        let score = result.score.map_or("no grade".into(), points);
        add("    ", &format!("{}{name}, {}: {score}", student.id, result.problem));
        let example = matter
            .example(answer)
            .map(|failure| format!("{}\n{}", failure.summary, failure.detail));
        matter.detail(answer).iter().chain(&example).for_each(|detail| add("      ", detail));
    }
    matter.decided().iter().for_each(|decision| add("      ", decision));
    if is_asking || *topic == crate::decide::Topic::Conflict {
        matter
            .choices()
            .iter()
            .for_each(|choice| add("  ", &format!("{} = {}", choice.key, choice.label)));
    }
    text
}

/// Asks until the reply is understood. `None` means later.
fn ask(matter: &Matter) -> Result<Option<Vec<Decision>>, Quit> {
    if matter.choices().is_empty() {
        return Ok(None);
    }
    let percentage =
        matter.percentage_of().map(|what| format!("0-100 = that percentage of {what}, "));
    let typed_reply = percentage.or(matter.prompt().map(|prompt| format!("{prompt}; ")));
    loop {
        console::say(format!(
            "  {}Enter = later, q = quit",
            typed_reply.as_deref().unwrap_or_default()
        ));
        console::data(b"> ").map_err(|_| Quit)?;
        let typed = stdin().lines().next().and_then(Result::ok).ok_or(Quit)?;
        match (typed.trim(), matter.reply(&typed)) {
            ("q" | "Q", _) => return Err(Quit),
            ("", _) => return Ok(None),
            (_, None) => {}
            (_, understood) => return Ok(understood),
        }
    }
}
