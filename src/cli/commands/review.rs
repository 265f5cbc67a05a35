use std::io::{IsTerminal, stdin, stdout};
use std::ops::ControlFlow;

use super::grade::summarize;
use crate::cli::{Exit, Global, console};
use crate::config::Credit;
use crate::exam::{Decided, Exam};
use crate::grade::cause::Cause;
use crate::grade::decisions::{Conflict, Decision, Decisions, FileChoice, FileDecision};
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
        let conflicts = decisions.conflicts();
        let all = conflicts.len() + matters.len();
        if all == 0 {
            console::say("Nothing needs a person.");
        }
        for at in 0..all {
            let heading = format!("[{}/{all}]", at + 1);
            let answered = if let Some(conflict) = conflicts.get(at) {
                console::say(format!("{heading} {}", describe_conflict(conflict, &decisions)));
                record(&exam, |new| ask_for_side(conflict, new))?
            } else {
                let matter = &matters[at - conflicts.len()];
                console::say(format!("{heading} {}", describe(matter, &results)));
                record(&exam, |new| ask(matter, &decisions, new))?
            };
            if answered.is_break() {
                break;
            }
            console::say("");
        }
        if Decisions::load(&exam.config.folder)?.chosen_files() == decisions.chosen_files() {
            return Ok(Exit::Done);
        }
        let report = exam.results_folder().report();
        Ok(summarize(&exam.regrade(&results.exam)?, &report, false))
    }
}

/// On a terminal, lets `ask` collect decisions, and saves them even if the instructor then quits.
fn record(
    exam: &Exam,
    ask: impl FnOnce(&mut Vec<Decision>) -> Result<(), Quit>,
) -> anyhow::Result<ControlFlow<Quit>> {
    let mut new = Vec::new();
    let asked =
        if stdin().is_terminal() && stdout().is_terminal() { ask(&mut new) } else { Ok(()) };
    if !new.is_empty() {
        console::change(&exam.decide(new)?);
    }
    Ok(asked.map_or_else(ControlFlow::Break, ControlFlow::Continue))
}

fn describe_conflict(conflict: &Conflict, decisions: &Decisions) -> String {
    let side = |(number, side): (usize, &&Decision)| {
        format!("\n    {number} = {}", decisions.describe_fully(side))
    };
    let sides: String = (1..).zip(&conflict.sides).map(side).collect();
    format!("conflict: markers disagree, and the last of these counts for now{sides}")
}

fn ask_for_side(conflict: &Conflict, new: &mut Vec<Decision>) -> Result<(), Quit> {
    let read = |answer: &str| conflict.sides.get(answer.parse::<usize>().ok()?.checked_sub(1)?);
    let side = prompt("the number of the one to keep", read)?;
    new.extend(side.map(|side| Conflict::settled_for(side)));
    Ok(())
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
        Topic::Unread(_) => {
            format!("unread, {programs}: no grade until they are read in `judge mark`")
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
            let problems = matter.members.iter().map(|member| &member.result.problem);
            let credits: std::collections::BTreeSet<_> =
                problems.map(|id| percent(results.exam.format_credit(id))).collect();
            let credits = Vec::from_iter(credits).join(" or ");
            format!("wrong-format, {programs}: right answers, wrongly written, earn {credits}")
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

fn ask(matter: &Matter, decisions: &Decisions, new: &mut Vec<Decision>) -> Result<(), Quit> {
    match &matter.topic {
        Topic::Fault(_) | Topic::Unread(_) => {}
        Topic::Unresolved(_) => {
            for member in &matter.members {
                match ask_for_file(member)? {
                    FileDecision::Open => {}
                    FileDecision::Grade(path) => {
                        new.push(FileChoice::on(member.answer(), Some(path.into())))
                    }
                    FileDecision::NothingHandedIn => {
                        new.push(FileChoice::on(member.answer(), None))
                    }
                }
            }
        }
        Topic::Changed(_) => {
            if prompt("a = keep the decision (`judge undo` drops it)", |answer| {
                (answer == "a").then_some(())
            })?
            .is_some()
            {
                new.extend(matter.members.iter().flat_map(|member| member.renew(decisions)));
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
                new.extend(matter.members.iter().map(|member| member.settle(*cause, credit)));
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
                new.extend(matter.members.iter().map(|own| own.ruling(cause, credit, decisions)));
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
