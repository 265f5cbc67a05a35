//! Values that are checked as they are read, so that an impossible one is reported with its line.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// The version of a file's format. There has been one so far.
#[derive(Debug, Default, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Format;

impl TryFrom<i64> for Format {
    type Error = &'static str;

    fn try_from(version: i64) -> Result<Self, Self::Error> {
        match version {
            1 => Ok(Self),
            2.. => Err("this format is from a newer judge; this one reads format 1"),
            _ => Err("expected format 1"),
        }
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "i64")]
pub struct Whole<const LEAST: u64, const MOST: u64>(pub u64);

impl<const LEAST: u64, const MOST: u64> TryFrom<i64> for Whole<LEAST, MOST> {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        let valid = u64::try_from(number).ok().filter(|number| (LEAST..=MOST).contains(number));
        valid.map(Self).ok_or(format!("expected a whole number from {LEAST} to {MOST}"))
    }
}

/// In MiB. No program could start in less.
pub type Memory = Whole<16, 65536>;

macro_rules! ranged {
    ($name:ident($inner:ty), $range:expr, $convert:expr, $expected:literal) => {
        #[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
        #[serde(try_from = "f64")]
        pub struct $name(pub $inner);

        impl TryFrom<f64> for $name {
            type Error = &'static str;

            fn try_from(number: f64) -> Result<Self, Self::Error> {
                $range.contains(&number).then(|| Self($convert(number))).ok_or($expected)
            }
        }
    };
}

ranged!(
    Seconds(Duration),
    0.05..=600.0,
    Duration::from_secs_f64,
    "expected seconds from 0.05 to 600"
);
ranged!(Weight(f64), 0.0..=1e6, f64::abs, "expected a weight from 0 to 1000000");
ranged!(Tolerance(f64), 0.0..=1e6, f64::abs, "expected a tolerance from 0 up, such as 0.001");
ranged!(Points(f64), 0.0..=1e6, f64::abs, "expected points from 0 to 1000000");

/// From 0 to 1. A bare number is refused, as it could mean points.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Percentage(pub f64);

impl TryFrom<toml::Value> for Percentage {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let number = value.as_str().and_then(|text| text.trim().strip_suffix('%'));
        let number = number.and_then(|number| number.trim().replace(',', ".").parse::<f64>().ok());
        let share = number.filter(|number| (0.0..=100.0).contains(number));
        share.map(|number| Self(number / 100.0)).ok_or("expected \"0%\" to \"100%\", in quotes")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Credit(pub f64);

impl TryFrom<toml::Value> for Credit {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        let number = value.clone().try_into::<f64>().ok().filter(|it| (0.0..=1.0).contains(it));
        let share = number.or_else(|| Some(Percentage::try_from(value).ok()?.0));
        share.map(|it| Self(it.abs())).ok_or("expected a share from 0 to 1, such as 0.8 or \"80%\"")
    }
}

/// An allowance's credit, or `None` if it is off.
#[derive(Deserialize)]
#[serde(try_from = "toml::Value")]
pub struct Terms(pub Option<f64>);

impl TryFrom<toml::Value> for Terms {
    type Error = &'static str;

    fn try_from(value: toml::Value) -> Result<Self, Self::Error> {
        match value {
            toml::Value::Boolean(is_on) => Ok(Self(is_on.then_some(1.0))),
            number => match Credit::try_from(number) {
                Ok(Credit(credit)) => Ok(Self(Some(credit))),
                Err(_) => Err("expected a share from 0 to 1, or false to turn the allowance off"),
            },
        }
    }
}
