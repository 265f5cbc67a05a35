//! The replies to the two matters that take words: when work came, and a regrade request.

use chrono::TimeDelta;

use super::topic::{Matter, Topic};
use crate::config::Moment;
use crate::decide::{Arrived, Decision, RegradeReply};
use crate::model::text::{count, percent};
use crate::model::{Time, clock};

const MOST_DAYS_OFFERED: u16 = 5;

impl Matter<'_> {
    /// What may be typed in place of a choice's key.
    pub fn prompt(&self) -> Option<&'static str> {
        match self.topic {
            Topic::Undated => Some("The days late, or a time such as 2031-03-10 09:30"),
            Topic::Request => Some("Your answer"),
            _ => None,
        }
    }

    /// The decisions that a reply to the [`Self::prompt`] makes.
    pub(super) fn worded(&self, typed: &str) -> Option<Vec<Decision>> {
        match (&self.topic, &self.entries[..]) {
            (Topic::Request, [request]) if !typed.is_empty() => {
                Some(vec![RegradeReply::on(self.answers[0], request.id.clone(), typed.into())])
            }
            (Topic::Undated, _) => {
                let time = typed.parse().ok().and_then(|days| self.end_of_day(days));
                let time = time.map(Moment).or(typed.parse().ok())?;
                Some(self.answers.iter().map(|&answer| Arrived::on(answer, time)).collect())
            }
            _ => None,
        }
    }

    /// Each number of days late that has a penalty of its own, with its words.
    pub(super) fn days_offered(&self) -> Vec<(u16, String)> {
        let penalty = |days: u16| self.exam.course.penalty(days.into());
        let offer = |days: u16| {
            let (by, cost) = (clock(self.end_of_day(days)?), percent(penalty(days)));
            Some(match days {
                0 => (days, format!("On time, by {by}")),
                _ => {
                    (days, format!("{} late, by {by}: it loses {cost}", count(days.into(), "day")))
                }
            })
        };
        let differs = |&days: &u16| days < 2 || penalty(days) > penalty(days - 1);
        (0..=MOST_DAYS_OFFERED).filter(differs).filter_map(offer).collect()
    }

    fn end_of_day(&self, days_late: u16) -> Option<Time> {
        let deadline = self.decisions.deadline(&self.answers.first()?.student.id, self.exam.course);
        Some(deadline? + TimeDelta::days(days_late.into()))
    }
}
