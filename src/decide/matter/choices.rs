//! What a person can say to each matter, and the decisions that each reply makes.

use super::topic::{Matter, Topic};
use super::words::doubt;
use crate::config::{Credit, Points};
use crate::decide::question::same_words;
use crate::decide::standing::commented_file;
use crate::decide::{
    Adjustment, Amount, Answer, Audience, Cause, Decision, Entry, FileChoice, Ruling, Undo,
};
use crate::model::text::number;

pub struct Choice {
    /// What is typed for it.
    pub key: String,
    pub label: String,
    decisions: Vec<Decision>,
}

fn choice(key: impl ToString, label: impl ToString, decisions: Vec<Decision>) -> Choice {
    Choice { key: key.to_string(), label: label.to_string(), decisions }
}

impl Matter<'_> {
    pub fn choices(&self) -> Vec<Choice> {
        let mut choices = match &self.topic {
            Topic::Conflict => {
                let side = |(key, &side)| choice(key, self.side(side), self.siding_with(side));
                let all = choice("b", "Count each reason", self.for_each_reason());
                (1..).zip(&self.entries).map(side).chain([all]).collect()
            }
            Topic::Unresolved => {
                let answer = self.answers[0];
                let file = |(key, path): (usize, &String)| {
                    choice(
                        key,
                        format!("Grade {path}"),
                        vec![FileChoice::on(answer, Some(path.clone()))],
                    )
                };
                let missing = choice(
                    "m",
                    "Count as missing, for 0 points",
                    vec![FileChoice::on(answer, None)],
                );
                (1..).zip(&answer.result.choices).map(file).chain([missing]).collect()
            }
            Topic::Stray(name) => vec![choice("x", "Drop these entries", self.without(name))],
            Topic::Reweighed(_) | Topic::Changed => {
                let (kept, scaled) = (self.renewed(false), self.renewed(true));
                let scaled = if scaled == kept { Vec::new() } else { scaled };
                vec![
                    choice("a", "Keep", kept),
                    choice("y", "Scale to the problem's new points", scaled),
                    choice("x", "Drop", self.dropped()),
                ]
            }
            Topic::Open(cause @ Cause::Doubt(_), _) => vec![
                choice("y", "Give the points at stake", self.rulings(cause, Some(Credit(1.0)))),
                choice("a", "Keep the lower score", self.rulings(cause, Some(Credit(0.0)))),
            ],
            Topic::Open(cause @ Cause::Flag(_), _) => {
                vec![choice("a", "Noted", self.rulings(cause, None))]
            }
            Topic::Open(cause, _) => {
                vec![choice("a", "Accept as it is", self.rulings(cause, None))]
            }
            Topic::Undated => {
                let day = |(days, label): (u16, _)| {
                    choice(days, label, self.worded(&days.to_string()).unwrap_or_default())
                };
                self.days_offered().into_iter().map(day).collect()
            }
            Topic::Request => {
                let text = "I have looked again, and the grade is as it now stands.";
                vec![choice("a", format!("Answer “{text}”"), self.worded(text).unwrap_or_default())]
            }
            Topic::Fault(_) | Topic::Unread(_) => Vec::new(),
        };
        choices.retain(|choice| !choice.decisions.is_empty());
        choices
    }

    /// What a number from 0 to 100 is a percentage of, where one is a reply too.
    pub fn percentage_of(&self) -> Option<&'static str> {
        match &self.topic {
            Topic::Open(Cause::Doubt(_), _) => Some("the points at stake"),
            Topic::Open(Cause::WrongFormat | Cause::Allowance(_), _) => Some("the points"),
            _ => None,
        }
    }

    /// The decisions that a choice's key, a percentage or the words that were asked for make.
    pub fn reply(&self, typed: &str) -> Option<Vec<Decision>> {
        let typed = typed.trim();
        let chosen =
            self.choices().into_iter().find(|choice| choice.key.eq_ignore_ascii_case(typed));
        chosen.map(|choice| choice.decisions).or_else(|| {
            let Topic::Open(cause, _) = &self.topic else { return self.worded(typed) };
            let percent = self.percentage_of().and(number(typed.trim_end_matches('%')))?;
            Some(
                self.rulings(
                    cause,
                    Some(Credit::try_from(toml::Value::Float(percent / 100.0)).ok()?),
                ),
            )
        })
    }

    /// Without a `credit`, each answer keeps the one that it has.
    fn rulings(&self, cause: &Cause, credit: Option<Credit>) -> Vec<Decision> {
        let ruling = |&answer: &Answer| {
            let doubt = if let Cause::Doubt(cause) = cause { doubt(answer, *cause) } else { None };
            // All the points in doubt go with the better file, if there is one.
            if let (Some(file), Some(Credit(1.0))) =
                (doubt.and_then(|doubt| doubt.better_file.as_ref()), credit)
            {
                return FileChoice::on(answer, Some(file.path.clone()));
            }
            let earlier = self.decisions.standing(&answer.student.id, answer.result).ruling(cause);
            let credit = credit.or(earlier.and_then(|(ruling, _)| ruling.credit));
            Ruling::on(answer, cause.clone(), credit).settling()
        };
        self.answers.iter().map(ruling).collect()
    }

    /// Each makes the chosen side anew and undoes nothing, so that two people who settle one
    /// conflict in two ways have a new conflict, and never an empty result.
    fn siding_with(&self, side: &Entry) -> Vec<Decision> {
        let decisions = match &side.decision {
            Decision::Adjustment(kept) => {
                let is_alike = |entry: &&Entry| matches!(&entry.decision, Decision::Adjustment(rival) if rival.students == kept.students);
                let students = match self.entries.iter().all(is_alike) {
                    true => kept.students.clone(),
                    false => Audience::Listed(self.student_ids()),
                };
                let instead_of = self.entries.iter().map(|entry| entry.id.clone()).collect();
                vec![Decision::Adjustment(Adjustment { students, instead_of, ..kept.clone() })]
            }
            Decision::Item(kept) if self.entries.iter().any(|entry| entry.about != side.about) => {
                let rubric = self.decisions.rubric(&kept.problem);
                rubric.find(&kept.id).map(|known| known.changed_to(kept)).unwrap_or_default()
            }
            decision => vec![decision.clone()],
        };
        decisions.into_iter().map(Decision::settling).collect()
    }

    /// Adjustments of one size may be two things after all. Each further reason is made anew, and
    /// so adds to the first.
    fn for_each_reason(&self) -> Vec<Decision> {
        let mut reasons: Vec<Adjustment> = Vec::new();
        for entry in &self.entries {
            let Decision::Adjustment(own) = &entry.decision else { continue };
            match reasons.iter_mut().find(|known| same_words(&known.reason, &own.reason)) {
                Some(known) => known.instead_of.push(entry.id.clone()),
                None => {
                    reasons.push(Adjustment { instead_of: vec![entry.id.clone()], ..own.clone() })
                }
            }
        }
        reasons.into_iter().skip(1).map(|own| Decision::Adjustment(own).settling()).collect()
    }

    /// The decisions again, for today's facts. Those that cannot count as they are, are left out.
    fn renewed(&self, is_scaled: bool) -> Vec<Decision> {
        let renewed = |entry: &&Entry| {
            let most = self.points_of(&entry.about.as_ref()?.0.problem);
            let scale = |points: f64, then: Option<f64>| {
                then.filter(|&then| is_scaled && then > 0.0)
                    .map_or(points, |then| points * most / then)
            };
            let mut new = entry.decision.clone();
            match (&mut new, self.answers.first().map(|answer| answer.result)) {
                (Decision::Override(set), _) => set.points.0 = scale(set.points.0, set.seen.out_of),
                (Decision::Correction(correction), Some(result)) => {
                    crate::decide::patch::apply(
                        &correction.changes,
                        &result.program.as_ref()?.files,
                    )?;
                    correction.deduction.0 = scale(correction.deduction.0, correction.seen.out_of);
                    let earns =
                        result.corrected.as_ref().map(|copy| Credit(copy.result.tests_share));
                    correction.share = earns.or(correction.share);
                }
                (Decision::Comment(comment), Some(result)) => {
                    commented_file(comment, result)?;
                }
                (Decision::ByHand(by_hand), _) => {
                    by_hand.points =
                        Points(scale(by_hand.points.0, by_hand.out_of.replace(most)).min(most));
                }
                (Decision::Item(item), _) => {
                    if let Amount::Points(points) = &mut item.points {
                        *points = scale(*points, item.out_of.replace(most));
                    }
                }
                _ => {}
            }
            Some(self.answers.first().map_or(new.clone().settling(), |&answer| new.renewed(answer)))
        };
        self.entries.iter().filter_map(renewed).collect()
    }

    /// Undoes the decisions and all that they replaced, which would otherwise count again.
    fn dropped(&self) -> Vec<Decision> {
        let mut names = Vec::new();
        let mut left = self.entries.clone();
        while let Some(entry) = left.pop() {
            if !names.contains(&&entry.id) {
                names.push(&entry.id);
                left.extend(
                    entry.signature().replaces.iter().flat_map(|old| self.decisions.named(old)),
                );
            }
        }
        names.into_iter().map(|name| Undo::of(name)).collect()
    }

    /// Drops what names a stranger. An adjustment stays for the others that it lists.
    fn without(&self, name: &str) -> Vec<Decision> {
        let rest = self.entries.iter().filter_map(|entry| {
            let Decision::Adjustment(adjustment) = &entry.decision else { return None };
            let others: Vec<_> =
                entry.students().iter().filter(|id| *id != name).cloned().collect();
            let is_shared = (1..entry.students().len()).contains(&others.len());
            let students = is_shared.then_some(Audience::Listed(others))?;
            Some(Decision::Adjustment(Adjustment { students, ..adjustment.clone() }))
        });
        self.dropped().into_iter().chain(rest).collect()
    }
}
