//! What a marker can decide on the page, and the entries that each choice makes.

use anyhow::{Context, anyhow, ensure};
use serde::Deserialize;

use super::desk::Desk;
use super::queue::{Position, Reason};
use crate::config::{Credit, Points};
use crate::decide::{
    Answer, ByHand, Comment, Correction, Decision, Done, Item, Mark, Matter, Signature, new_id,
    patch,
};
use crate::exam::fixed_score;
use crate::model::text::{self, lines};

pub const OUTDATED: &str = "this has changed since the page was shown. Look again";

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
        changes: String,
        share: String,
        secret: Option<String>,
        deduction: String,
        reason: String,
    },
    /// To a matter, by its key.
    Reply {
        matter: String,
        reply: String,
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
        let (answer, decisions) = (here.of(decided), &decided.decisions);
        let (result, group) = (answer.result, &desk.queue.groups[position.group]);
        let everyone = match scope {
            Scope::Student => std::slice::from_ref(&here),
            Scope::Group => &group.answers,
        };
        let answers = everyone.iter().map(|at| at.of(decided));
        let standing = |answer: Answer| decisions.standing(&answer.student.id, answer.result);
        let rubric = decisions.rubric(&result.problem);
        let known = |id: &str| rubric.find(id).context(OUTDATED);
        let marks = |id: &str, is_given: bool| {
            let item = known(id)?;
            let marks =
                answers.clone().flat_map(|answer| item.marks(answer, &standing(answer), is_given));
            anyhow::Ok(marks.collect::<Vec<_>>())
        };
        let (problem, out_of) = (result.problem.clone(), Some(result.max_score));
        let item = |text: &str, points: &str| {
            let (text, points) =
                (words(text, "the text")?, points.parse().map_err(|why: &str| anyhow!("{why}"))?);
            let (problem, signature) = (problem.clone(), Signature::default());
            anyhow::Ok(Item {
                problem,
                id: new_id(),
                text,
                points,
                removed: false,
                out_of,
                signature,
            })
        };
        let files = result.program.as_ref().map_or(&[][..], |program| &program.files);

        Ok(match self {
            Self::Done => {
                answers.filter(|&answer| !standing(answer).is_done()).map(Done::on).collect()
            }
            Self::Give { item } => marks(&item, true)?,
            Self::Take { item } => marks(&item, false)?,
            Self::AddItem { text, points } => {
                let item = item(&text, &points)?;
                let marks: Vec<_> =
                    answers.map(|answer| Mark::on(answer, item.id.clone(), false)).collect();
                [vec![Decision::Item(item)], marks].concat()
            }
            Self::ChangeItem { item: id, text, points } => {
                known(&id)?.changed_to(&item(&text, &points)?)
            }
            Self::RemoveItem { item } => {
                let known = known(&item)?;
                known.changed_to(&Item { removed: true, ..known.item().clone() })
            }
            Self::ByHand { points } => {
                let points = Points(number(&points, result.max_score)?);
                vec![Decision::ByHand(ByHand {
                    problem,
                    points,
                    out_of,
                    signature: Signature::default(),
                })]
            }
            Self::Comment { file, line, text } => {
                let file = file
                    .parse()
                    .ok()
                    .and_then(|place: usize| files.get(place))
                    .context(OUTDATED)?;
                let lines = 1..=lines(&file.text).count();
                let line = line.parse().ok().filter(|line| lines.contains(line));
                let line = line.with_context(|| format!("the file has {} lines", lines.end()))?;
                vec![Comment::on(answer, file.path.clone(), line, text.trim().into())]
            }
            Self::Override { points, reason } => {
                vec![fixed_score(answer, number(&points, result.max_score)?, &reason)?]
            }
            Self::Correct { changes, share, secret, deduction, reason } => {
                patch::apply(&changes, files).context(OUTDATED)?;
                let deduction = Points(number(&deduction, result.max_score)?);
                let (reason, share) = (words(&reason, "the reason")?, Credit(number(&share, 1.0)?));
                vec![Correction::on(
                    answer,
                    changes,
                    deduction,
                    reason,
                    Some(share),
                    secret.is_some(),
                )]
            }
            Self::Reply { matter, reply } => {
                let matters = desk.queue.matters(here, decided);
                let mut matter =
                    matters.into_iter().find(|open| open.key() == matter).context(OUTDATED)?;
                if scope == Scope::Group {
                    ensure!(Reason::of(&matter, here) == group.reason, OUTDATED);
                    matter.answers = group.left().map(|at| at.of(decided)).collect();
                }
                replying(&matter, &reply)?
            }
        })
    }
}

pub fn replying(matter: &Matter, reply: &str) -> anyhow::Result<Vec<Decision>> {
    let complaint = matter.percentage_of().map_or(OUTDATED, |_| "expected a number from 0 to 100");
    let expected = matter.prompt().map(|prompt| format!("expected {}", prompt.to_lowercase()));
    matter.reply(reply).context(expected.unwrap_or(complaint.into()))
}

fn number(typed: &str, most: f64) -> anyhow::Result<f64> {
    let number = text::number(typed).filter(|number| (0.0..=most).contains(number));
    number.map(f64::abs).with_context(|| format!("expected a number from 0 to {most}"))
}

fn words(typed: &str, what: &str) -> anyhow::Result<String> {
    ensure!(!typed.trim().is_empty(), "{what} must not be empty");
    Ok(typed.trim().into())
}
