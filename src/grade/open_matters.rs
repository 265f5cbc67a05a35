//! What `judge review` would ask about, in the few words that the report gives each matter.

use super::cause::Cause;
use super::decisions::Decisions;
use super::review::{Matter, Topic, matters};
use crate::model::text::{count, percent, points};
use crate::model::{OpenMatter, Results};

pub fn open_matters(results: &Results, decisions: &Decisions) -> Vec<OpenMatter> {
    let conflicts = Some(decisions.conflicts().len()).filter(|&n| n > 0).map(|n| OpenMatter {
        kind: "conflict",
        title: format!("Markers disagree on {}", count(n, "question")),
        note: "The later decision counts for now.".into(),
        students: Vec::new(),
    });
    let matters = matters(results, decisions);
    conflicts.into_iter().chain(matters.iter().map(|matter| summary(matter, results))).collect()
}

fn summary(Matter { topic, members }: &Matter, results: &Results) -> OpenMatter {
    let mut problems: Vec<_> = members.iter().map(|member| &*member.result.problem).collect();
    problems.sort_unstable();
    problems.dedup();
    let problems = problems.join(", ");
    let (kind, title, note) = match topic {
        Topic::Fault(message) => {
            ("judge-fault", format!("No grade on {problems}"), message.clone())
        }
        Topic::Unresolved(_) => {
            let why = members.iter().find_map(|member| member.result.message.clone());
            ("unresolved", format!("No grade on {problems}"), why.unwrap_or_default())
        }
        Topic::Changed(_) => {
            let note = "Your decision still stands.".into();
            ("changed", format!("The files for {problems} have changed"), note)
        }
        Topic::Unread(_) => {
            ("to be marked", format!("Nobody has read {problems} yet"), "See `judge mark`.".into())
        }
        Topic::Open(Cause::Doubt(cause), _) => {
            let doubts = members.iter().filter_map(|member| member.doubt(*cause));
            let stake = points(doubts.map(|doubt| doubt.at_stake).sum());
            ("in doubt", cause.title().into(), format!("{stake} points are at stake in all."))
        }
        Topic::Open(Cause::WrongFormat, _) => {
            ("wrong-format", "Right answers, wrongly written".into(), format!("In {problems}."))
        }
        Topic::Open(Cause::Allowance(name), _) => {
            let kept = percent(results.exam.allowances.get(name).map_or(1.0, |terms| terms.credit));
            ("allowance", name.to_string(), format!("{} It keeps {kept}.", name.explanation()))
        }
        Topic::Open(Cause::Flag(kind), words) => {
            ("flag", format!("{} for {problems}", kind.title()), words.clone())
        }
    };
    let mut students: Vec<_> = members.iter().map(|member| member.student.id.clone()).collect();
    students.dedup();
    OpenMatter { kind, title, note, students }
}
