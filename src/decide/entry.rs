//! A decision as the judge works with it: sealed, so that it means the same in any file.

use std::ops::Deref;

use chrono::{DateTime, Utc};

use super::decision::Decision;
use super::question::{Question, Subject};

#[derive(Debug, Clone, PartialEq)]
pub struct Entry {
    /// Its checksum.
    pub id: String,
    /// In microseconds. It is later than all that its marker could have seen, whatever the clock.
    pub time: i64,
    pub decision: Decision,
    pub about: Option<(Subject, Question)>,
}

impl Entry {
    /// For a decision that has its checksum.
    pub fn stored(decision: Decision) -> Self {
        let id = decision.signature().checksum.clone().unwrap_or_default();
        Self { id, time: stated_time(&decision), about: decision.question(), decision }
    }

    /// Gives the decision this time, an action if it has none, and its checksum.
    pub fn sealed(mut decision: Decision, time: i64) -> Self {
        let at = DateTime::from_timestamp_micros(time).unwrap_or_default();
        decision.signature_mut().at = Some(format!("{at:?}"));
        let action = checksum(&decision);
        decision.signature_mut().action.get_or_insert(action);
        decision.signature_mut().checksum = Some(checksum(&decision));
        Self::stored(decision)
    }

    pub fn action(&self) -> &str {
        self.signature().action.as_deref().unwrap_or(&self.id)
    }

    pub fn marker(&self) -> Option<&str> {
        self.signature().by.as_deref()
    }

    /// Its place among all entries, which is the same on every copy of the exam.
    pub fn order(&self) -> (i64, &str) {
        (self.time, &self.id)
    }
}

impl Deref for Entry {
    type Target = Decision;

    fn deref(&self) -> &Decision {
        &self.decision
    }
}

pub fn stated_time(decision: &Decision) -> i64 {
    let at = decision.signature().at.as_ref().and_then(|at| at.parse::<DateTime<Utc>>().ok());
    at.map_or(0, |at| at.timestamp_micros())
}

/// Of the keys that have a value, in the order of the alphabet. It must never change.
pub fn checksum(decision: &Decision) -> String {
    let fields = serde_json::json!(decision);
    let fields = fields.as_object().into_iter().flatten();
    let kept: std::collections::BTreeMap<_, _> =
        fields.filter(|(key, value)| *key != "checksum" && !value.is_null()).collect();
    let text = format!("{}{}", decision.table(), serde_json::json!(kept));
    blake3::hash(text.as_bytes()).to_hex()[..12].into()
}
