//! The course's policy: the deadline, the price of lateness, and how problems add up.

use chrono::{DateTime, FixedOffset, TimeDelta};
use serde::{Deserialize, Serialize};

/// An instant, with the offset of the clocks that its readers go by.
pub type Time = DateTime<FixedOffset>;

#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Course {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline: Option<Time>,
    /// Without it, the online judge closes at the deadline, and a late download costs nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late: Option<LatePenalty>,
    /// How many of each student's problems count, beside the bonus problems.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<usize>,
}

/// Shares are of the points earned, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct LatePenalty {
    pub per_day: f64,
    pub cap: f64,
    pub grace_minutes: u32,
}

/// A student on the roster.
#[derive(Debug, Clone, PartialEq)]
pub struct Enrolled {
    pub id: String,
    pub name: String,
}

impl Course {
    /// The days begun since `deadline`, or 0 within the grace. Parts of a second are forgiven.
    pub fn days_late(&self, deadline: Time, arrived: Time) -> u32 {
        let seconds = (arrived - deadline).num_seconds();
        let grace = self.late.map_or(0, |late| i64::from(late.grace_minutes) * 60);
        let day = TimeDelta::days(1).num_seconds();
        if seconds <= grace { 0 } else { ((seconds - 1) / day + 1) as u32 }
    }

    /// The share of its points that work loses for being so many days late.
    pub fn penalty(&self, days_late: u32) -> f64 {
        self.late.map_or(0.0, |late| (late.per_day * f64::from(days_late)).min(late.cap))
    }
}

/// Such as `2031-03-09 21:00:05 +01:00`.
pub fn clock(time: Time) -> String {
    time.format("%Y-%m-%d %H:%M:%S %:z").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_begun_costs_its_share_up_to_the_cap() {
        let late = Some(LatePenalty { per_day: 0.125, cap: 0.5, grace_minutes: 5 });
        let (course, deadline) = (Course { late, ..Course::default() }, Time::default());
        let days = |seconds| course.days_late(deadline, deadline + TimeDelta::seconds(seconds));
        assert_eq!([-9, 0, 300, 301, 86_400, 86_401].map(days), [0, 0, 0, 1, 1, 2]);
        assert_eq!([0, 1, 4, 9].map(|days| course.penalty(days)), [0.0, 0.125, 0.5, 0.5]);
        assert_eq!(Course::default().days_late(deadline, deadline + TimeDelta::seconds(1)), 1);
    }
}
