use std::io::{IsTerminal, stdin, stdout};

use super::grade::summarize;
use crate::cli::{Exit, Global, console};
use crate::config::Credit;
use crate::exam::Decided;
use crate::grade::cause::Cause;
use crate::grade::decisions::{Decisions, Entries, FileDecision};
use crate::grade::review::{Matter, Member, Topic, matters};
use crate::model::Results;
use crate::model::text::{count, percent, points};

/// Walk through what needs a person, grouped by cause. In a pipe, only list it
#[derive(clap::Args)]
pub struct Review;

/// The instructor typed `q`, or closed the input.
struct Quit;

impl Review {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?;
        let Decided { results, decisions } = exam.decided()?;
        let matters = matters(&results, &decisions);
        if matters.is_empty() {
            console::say("Nothing needs a person.");
        }
        let mut needs_regrade = false;
        for (number, matter) in (1..).zip(&matters) {
            console::say(format!("[{number}/{}] {}", matters.len(), describe(matter, &results)));
            if stdin().is_terminal() && stdout().is_terminal() {
                let mut entries = Entries::default();
                let asked = ask(matter, &decisions, &mut entries);
                needs_regrade |= !entries.files.is_empty();
                if !entries.is_empty() {
                    console::change(&exam.decide(entries)?);
                }
                if asked.is_err() {
                    break;
                }
            }
            console::say("");
        }
        if !needs_regrade {
            return Ok(Exit::Done);
        }
        let report = exam.results_folder().report();
        Ok(summarize(&exam.regrade(&results.exam)?, &report, false))
    }
}

fn describe(matter: &Matter, results: &Results) -> String {
    let programs = count(matter.members.len(), "program");
    let heading = match &matter.topic {
        Topic::Fault(message) => {
            format!("judge-fault, {programs}: {message}\nMend this, then grade again.")
        }
        Topic::Unresolved(_) => {
            "unresolved: no grade until you decide here, or with `judge override`".into()
        }
        Topic::Changed(_) => {
            "the files have changed since your decision, which still stands".into()
        }
        Topic::Open(Cause::Doubt(cause), _) => {
            format!(
                "in doubt ({cause}), {programs}: {}. Each has the lower score for now.",
                cause.title()
            )
        }
        Topic::Open(Cause::WrongFormat, _) => {
            format!(
                "wrong-format, {programs}: right answers, wrongly written, earn {}",
                percent(results.exam.wrong_format_credit)
            )
        }
        Topic::Open(Cause::Allowance(name), _) => {
            let terms = results.exam.allowances.get(name);
            let terms = terms
                .map(|terms| format!("{} It keeps {}.", terms.explanation, percent(terms.credit)));
            format!("allowance {name}, {programs}: {}", terms.unwrap_or_default())
        }
        Topic::Open(Cause::Flag(kind), summary) => {
            format!("flag {kind}, {programs}: {summary}. Nothing was deducted.")
        }
    };
    let line = |member: &Member| {
        let Member { student, result, has_changed } = *member;
        let detail = match &matter.topic {
            Topic::Unresolved(_) => result.message.clone(),
            Topic::Changed(_) => Some(
                [&[format!("Today's files: {}", result.status)], &result.adjustments[..]]
                    .concat()
                    .join("\n"),
            ),
            Topic::Open(Cause::Doubt(cause), _) => member.doubt(*cause).map(|doubt| {
                let case = result.cases.iter().find(|case| case.doubt == Some(*cause));
                let failure = case.and_then(|case| case.failure.as_ref());
                let seen = failure.map(|failure| {
                    format!("\n{}\n{}", failure.summary, failure.detail.to_string().trim_end())
                });
                doubt.describe() + &seen.unwrap_or_default()
            }),
            Topic::Open(Cause::WrongFormat, _) => {
                result.first_format_failure().map(|failure| failure.summary.clone())
            }
            _ => None,
        };
        let name =
            if student.name == student.id { String::new() } else { format!(" ({})", student.name) };
        let score = result.score.map_or("no grade".into(), points);
        let changed = if has_changed { ", changed since you decided" } else { "" };
        let detail = detail
            .map(|detail| format!("\n      {}", detail.replace('\n', "\n      ")))
            .unwrap_or_default();
        format!("\n    {}{name}, {}: {score}{changed}{detail}", student.id, result.problem)
    };
    heading + &matter.members.iter().map(line).collect::<String>()
}

fn ask(matter: &Matter, decisions: &Decisions, entries: &mut Entries) -> Result<(), Quit> {
    match &matter.topic {
        Topic::Fault(_) => {}
        Topic::Unresolved(_) => {
            for member in &matter.members {
                match ask_for_file(member)? {
                    FileDecision::Open => {}
                    FileDecision::Grade(path) => {
                        entries.files.push(member.choice(Some(path.into())))
                    }
                    FileDecision::NothingHandedIn => entries.files.push(member.choice(None)),
                }
            }
        }
        Topic::Changed(_) => {
            if prompt(
                "a = keep the decision (to drop it, delete it from decisions.toml)",
                |answer| (answer == "a").then_some(()),
            )?
            .is_some()
            {
                matter.members.iter().for_each(|member| member.renew(decisions, entries));
            }
        }
        Topic::Open(Cause::Doubt(cause), _) => {
            let choices = "y = give them the points at stake, a = keep the lower scores, 0-100 = percent of the stake";
            let read = |answer: &str| match answer {
                "y" => Some(Credit(1.0)),
                "a" => Some(Credit(0.0)),
                _ => {
                    Credit::try_from(answer.trim_end_matches('%').parse::<f64>().ok()? / 100.0).ok()
                }
            };
            if let Some(credit) = prompt(choices, read)? {
                matter.members.iter().for_each(|member| member.settle(*cause, credit, entries));
            }
        }
        Topic::Open(cause, _) => {
            let takes_credit = !matches!(cause, Cause::Flag(_));
            let read = |answer: &str| match answer.trim_end_matches('%').parse::<f64>() {
                Ok(percent) if takes_credit => Credit::try_from(percent / 100.0).ok().map(Some),
                _ => (answer == "a").then_some(None),
            };
            let choices = if takes_credit {
                "a = accept as it is, 0-100 = percent credit for all of these"
            } else {
                "a = noted"
            };
            if let Some(credit) = prompt(choices, read)? {
                let ruling = |member: &Member| {
                    let earlier =
                        decisions.ruling(&member.student.id, &member.result.problem, cause);
                    member.ruling(cause, credit.or(earlier.and_then(|ruling| ruling.credit)))
                };
                entries.rulings.extend(matter.members.iter().map(ruling));
            }
        }
    }
    Ok(())
}

fn ask_for_file<'r>(member: &Member<'r>) -> Result<FileDecision<'r>, Quit> {
    let choices = &member.result.choices;
    let listed: String =
        (1..).zip(choices).map(|(number, path)| format!("{number} = {path}, ")).collect();
    let question = format!("{}: {listed}m = missing, for 0 points", member.result.problem);
    let read = |answer: &str| match answer.parse::<usize>() {
        Ok(number) => Some(FileDecision::Grade(choices.get(number.checked_sub(1)?)?)),
        Err(_) => (answer == "m").then_some(FileDecision::NothingHandedIn),
    };
    Ok(prompt(&question, read)?.unwrap_or(FileDecision::Open))
}

/// Asks until `read` understands the answer. `None` means later.
fn prompt<T>(choices: &str, read: impl Fn(&str) -> Option<T>) -> Result<Option<T>, Quit> {
    loop {
        console::say(format!("  {choices}, Enter = later, q = quit"));
        let _ = console::data(b"> ");
        let answer = stdin().lines().next().and_then(Result::ok).ok_or(Quit)?.trim().to_lowercase();
        match (answer.as_str(), read(&answer)) {
            ("q", _) => return Err(Quit),
            ("", _) => return Ok(None),
            (_, Some(understood)) => return Ok(Some(understood)),
            (_, None) => {}
        }
    }
}
