//! What a rubric item or an adjustment adds to a score.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::model::text::number;

const EXPECTED: &str = "expected points such as 5 or -2, or a share such as -10%";

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "toml::Value")]
pub enum Amount {
    Points(f64),
    /// Of the points earned so far.
    Percent(f64),
}

impl Amount {
    pub fn of(self, earned: f64) -> f64 {
        match self {
            Self::Points(points) => points,
            Self::Percent(percent) => earned * percent / 100.0,
        }
    }
}

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Text copied from a document has a typographic minus.
        let text = text.trim().replace('−', "-");
        let number = number(text.strip_suffix('%').unwrap_or(&text));
        match (number.filter(|number| number.abs() <= 1e6), text.ends_with('%')) {
            (None, _) => Err(EXPECTED),
            (Some(..-100.0), true) => Err("no more than 100% can be taken away"),
            (Some(percent), true) => Ok(Self::Percent(percent)),
            (Some(points), false) => Ok(Self::Points(points)),
        }
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Points(points) => write!(f, "{points:+}"),
            Self::Percent(percent) => write!(f, "{percent:+}%"),
        }
    }
}

impl TryFrom<toml::Value> for Amount {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        value.as_str().map_or_else(|| value.to_string().parse(), str::parse)
    }
}

impl From<Amount> for toml::Value {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Points(points) => points.into(),
            Amount::Percent(_) => amount.to_string().into(),
        }
    }
}
