//! What a marker can decide on the page, and the entries that each choice makes.

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;

use super::desk::Desk;
use super::queue::{AnswerAt, Position};
use crate::config::{Credit, Points};
use crate::exam::fixed_score;
use crate::grade::cause::Cause;
use crate::grade::decisions::{
    ByHand, Comment, Conflict, Correction, Decision, Done, FileChoice, Item, Mark, Signature,
    new_id,
};
use crate::grade::review::Topic;
use crate::report::colouring;

const OUTDATED: &str = "this has changed since the page was shown. Look again";

/// The fields of one of the page's forms. Numbers come as they were typed.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Action {
    Done,
    Give {
        item: String,
    },
    Take {
        item: String,
    },
    AddItem {
        text: String,
        points: String,
    },
    ChangeItem {
        item: String,
        text: String,
        points: String,
    },
    RemoveItem {
        item: String,
    },
    ByHand {
        points: String,
    },
    Comment {
        file: String,
        line: String,
        text: String,
    },
    Override {
        points: String,
        reason: String,
    },
    Correct {
        share: String,
        changes: String,
        deduction: String,
        reason: String,
    },
    /// Without a percentage, the credit stays as it is.
    Rule {
        cause: Cause,
        percent: Option<String>,
    },
    /// By its place among the choices. Without one, nothing was handed in.
    ChooseFile {
        choice: Option<String>,
    },
    Renew,
    /// By the conflict's place on the page, and the action that made the side to keep.
    Settle {
        conflict: String,
        action: String,
    },
}

#[derive(Default, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scope {
    #[default]
    Student,
    Group,
}

impl Action {
    pub fn decisions(
        self,
        desk: &Desk,
        position: Position,
        scope: Scope,
    ) -> anyhow::Result<Vec<Decision>> {
        let (decided, here) = (desk.decided(), desk.queue.answer(position));
        let (member, decisions) = (here.of(decided), &decided.decisions);
        let (answer, result) = (member.answer(), member.result);
        let everyone = match scope {
            Scope::Student => std::slice::from_ref(&here),
            Scope::Group => &desk.queue.groups[position.group].answers,
        };
        let answers = everyone
            .iter()
            .filter(|at| at.problem == here.problem)
            .map(|at| at.of(decided).answer());
        let known = |id: &str| {
            decisions.item(answer.problem, id).filter(|own| !own.removed).context(OUTDATED)
        };
        let marks = |item: &Item, removed: bool| -> Vec<_> {
            let changing = answers.clone().filter(|&own| decisions.has_item(own, item) == removed);
            changing.map(|own| Mark::on(own, item.id.clone(), removed)).collect()
        };
        let item = |id: String, text: &str, points: &str| {
            let (text, points) =
                (words(text, "the text")?, points.parse().map_err(|why: &str| anyhow!("{why}"))?);
            let (problem, signature) = (answer.problem.into(), Signature::default());
            anyhow::Ok(Item { problem, id, text, points, removed: false, signature })
        };

        Ok(match self {
            Self::Done => answers.filter(|&own| !decisions.is_done(own)).map(Done::on).collect(),
            Self::Give { item } => marks(known(&item)?, false),
            Self::Take { item } => marks(known(&item)?, true),
            Self::AddItem { text, points } => {
                let item = item(new_id(), &text, &points)?;
                let marks = marks(&item, false);
                [vec![Decision::Item(item)], marks].concat()
            }
            Self::ChangeItem { item: id, text, points } => {
                vec![Decision::Item(item(known(&id)?.id.clone(), &text, &points)?)]
            }
            Self::RemoveItem { item } => {
                vec![Decision::Item(Item { removed: true, ..known(&item)?.clone() }).unsigned()]
            }
            Self::ByHand { points } => {
                let points = Points(number(&points, result.max_score)?);
                let (problem, signature) = (answer.problem.into(), Signature::default());
                vec![Decision::ByHand(ByHand { problem, points, signature })]
            }
            Self::Comment { file, line, text } => {
                let files = result.program.as_ref().map_or(&[][..], |program| &program.files);
                let file = nth(files, &file)?;
                let lines = 1..=colouring::lines(&file.text).count();
                let line = line.parse().ok().filter(|line| lines.contains(line));
                let line = line.with_context(|| format!("the file has {} lines", lines.end()))?;
                vec![Comment::on(answer, file.path.clone(), line, text.trim().into())]
            }
            Self::Override { points, reason } => {
                vec![fixed_score(member, number(&points, result.max_score)?, &reason)?]
            }
            Self::Correct { share, changes, deduction, reason } => {
                let share = Credit(number(&share, 1.0)?);
                let deduction = Points(number(&deduction, result.max_score)?);
                vec![Correction::on(
                    answer,
                    share,
                    deduction,
                    words(&reason, "the reason")?,
                    changes,
                )]
            }
            Self::Rule { cause, percent } => {
                let percent =
                    percent.map(|own| number(own.trim_end_matches('%'), 100.0)).transpose()?;
                rulings(desk, everyone, &cause, percent.map(|percent| Credit(percent / 100.0)))?
            }
            Self::ChooseFile { choice } => {
                let path =
                    choice.map(|choice| nth(&result.choices, &choice).cloned()).transpose()?;
                vec![FileChoice::on(answer, path)]
            }
            Self::Renew => member.renew(decisions),
            Self::Settle { conflict, action } => {
                let conflicts = here.conflicts(decided);
                let mut sides = nth(&conflicts, &conflict)?.sides.iter();
                let side = sides.find(|side| side.signature().action.as_ref() == Some(&action));
                vec![Conflict::settled_for(side.context(OUTDATED)?)]
            }
        })
    }
}

/// Rules on those of the answers for which the cause is still open.
fn rulings(
    desk: &Desk,
    answers: &[AnswerAt],
    cause: &Cause,
    credit: Option<Credit>,
) -> anyhow::Result<Vec<Decision>> {
    let decided = desk.decided();
    let is_cause = |topic: &Topic| matches!(topic, Topic::Open(open, _) if open == cause);
    let open = answers.iter().filter(|&&at| desk.queue.topics(at, decided).iter().any(is_cause));
    let ruling = |at: &AnswerAt| match cause {
        Cause::Doubt(cause) => at.of(decided).settle(*cause, credit.unwrap_or(Credit(0.0))),
        _ => at.of(decided).ruling(cause, credit, &decided.decisions),
    };
    let rulings: Vec<_> = open.map(ruling).collect();
    ensure!(!rulings.is_empty(), OUTDATED);
    Ok(rulings)
}

fn number(typed: &str, most: f64) -> anyhow::Result<f64> {
    let number = typed.trim().parse::<f64>().ok().filter(|own| (0.0..=most).contains(own));
    number.map(f64::abs).with_context(|| format!("expected a number from 0 to {most}"))
}

fn words(typed: &str, what: &str) -> anyhow::Result<String> {
    ensure!(!typed.trim().is_empty(), "{what} must not be empty");
    Ok(typed.trim().into())
}

fn nth<'l, T>(list: &'l [T], place: &str) -> anyhow::Result<&'l T> {
    place.parse().ok().and_then(|place: usize| list.get(place)).context(OUTDATED)
}
