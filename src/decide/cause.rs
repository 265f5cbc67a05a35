use std::fmt;

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize};

use crate::model::{Allowance, DoubtCause, FlagKind, Verdict};

/// What a ruling is about. It is written as the name of the doubt, allowance or flag, or `wrong-format`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Cause {
    Doubt(DoubtCause),
    WrongFormat,
    Allowance(Allowance),
    Flag(FlagKind),
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Doubt(cause) => cause.fmt(f),
            Self::WrongFormat => Verdict::WrongFormat.fmt(f),
            Self::Allowance(name) => name.fmt(f),
            Self::Flag(kind) => kind.fmt(f),
        }
    }
}

impl From<Cause> for String {
    fn from(cause: Cause) -> Self {
        cause.to_string()
    }
}

impl TryFrom<String> for Cause {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let text = || -> serde::de::value::StrDeserializer<serde::de::value::Error> {
            name.as_str().into_deserializer()
        };
        match (FlagKind::deserialize(text()), DoubtCause::deserialize(text())) {
            (Ok(kind), _) => Ok(Self::Flag(kind)),
            (_, Ok(cause)) => Ok(Self::Doubt(cause)),
            _ if name == Self::WrongFormat.to_string() => Ok(Self::WrongFormat),
            _ => Allowance::try_from(name.clone()).map(Self::Allowance).map_err(|_| format!(
                "unknown cause `{name}`, expected `wrong-format` or the name of a doubt, an allowance or a flag"
            )),
        }
    }
}
