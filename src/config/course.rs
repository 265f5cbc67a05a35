//! The values of the course's policy: times, and `[late]`.

use std::str::FromStr;

use chrono::{DateTime, Local, NaiveDate, NaiveDateTime, TimeZone};
use serde::{Deserialize, Serialize};

use super::values::{Percentage, Whole};
use crate::model::{LatePenalty, Time};

/// A time as people write it, with or without quotes. With no offset it is this machine's time,
/// and a date alone means the end of that day.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "String")]
pub struct Moment(pub Time);

impl FromStr for Moment {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_uppercase().replacen('T', " ", 1);
        let clocks = ["%Y-%m-%d %H:%M:%S%.f", "%Y-%m-%d %H:%M"];
        let with_offset = |clock| DateTime::parse_from_str(&text, &format!("{clock} %#z")).ok();
        if let Some(time) = clocks.into_iter().find_map(with_offset) {
            return Ok(Self(time));
        }
        let on_the_clock = (clocks.into_iter())
            .find_map(|clock| NaiveDateTime::parse_from_str(&text, clock).ok())
            .or_else(|| NaiveDate::parse_from_str(&text, "%Y-%m-%d").ok()?.and_hms_opt(23, 59, 59))
            // `09-03-31` could be any of three days.
            .filter(|_| text.find('-') == Some(4))
            .ok_or(
                "expected a time such as 2031-03-09T21:00:00, or with an offset such as +01:00",
            )?;
        // Of an hour that comes twice, the students get the second.
        let local = Local.from_local_datetime(&on_the_clock);
        let local = local.earliest().max(local.latest());
        let local = local.ok_or(format!("the clocks skip {on_the_clock}, so give an offset"))?;
        Ok(Self(local.fixed_offset()))
    }
}

impl TryFrom<toml::Value> for Moment {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Self, String> {
        value.as_str().map_or(value.to_string(), String::from).parse()
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.0.to_rfc3339()
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Late {
    per_day: Percentage,
    cap: Option<Percentage>,
    grace_minutes: Option<Whole<0, 100_000>>,
}

impl Late {
    pub fn penalty(&self) -> LatePenalty {
        LatePenalty {
            per_day: self.per_day.0,
            cap: self.cap.as_ref().map_or(1.0, |cap| cap.0),
            grace_minutes: self.grace_minutes.map_or(0, |minutes| minutes.0 as u32),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moment(value: &str) -> Option<Time> {
        Moment::try_from(value.parse::<toml::Value>().unwrap()).ok().map(|moment| moment.0)
    }

    #[test]
    fn reads_a_time_however_it_is_typed_and_guesses_no_date() {
        let instant = DateTime::parse_from_rfc3339("2031-03-09T21:00:00+01:00").ok();
        for typed in ["2031-03-09T21:00:00+01:00", "2031-03-09 20:00:00Z", "'2031-03-09 21:00 +01'"]
        {
            assert_eq!(moment(typed), instant, "{typed}");
        }
        let on_the_clock = |typed| moment(typed).unwrap().naive_local().to_string();
        assert_eq!(on_the_clock("2031-03-09T21:00:00"), "2031-03-09 21:00:00");
        assert_eq!(on_the_clock("'2031-3-9 21:00'"), "2031-03-09 21:00:00");
        assert_eq!(on_the_clock("2031-03-09"), "2031-03-09 23:59:59");
        for typed in ["'03/09/2031'", "'09-03-31'", "21:00:00", "5", "'2031-03-09 9:00 PM'"] {
            assert_eq!(moment(typed), None, "{typed}");
        }
    }
}
