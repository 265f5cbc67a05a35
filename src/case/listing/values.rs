//! The values of `cases.toml`, each checked as it is read so that a mistake comes with its line.

use serde::{Deserialize, Serialize, Serializer};
use toml::Value;

use crate::case::{Content, ExitStatus};

/// What Linux takes for one part of a path, and for a command line.
const LONGEST_NAME: usize = 255;
const LONGEST_ARGUMENTS: usize = 128 << 10;

macro_rules! from_toml {
    ($(#[$note:meta])* $name:ident($inner:ty), $read:expr) => {
        $(#[$note])*
        #[derive(Deserialize)]
        #[serde(try_from = "Value")]
        pub struct $name(pub $inner);

        impl TryFrom<Value> for $name {
            type Error = &'static str;

            fn try_from(value: Value) -> Result<Self, Self::Error> {
                $read(value).map(Self)
            }
        }
    };
}

from_toml!(
    #[derive(Serialize)]
    Data(Content),
    data
);
from_toml!(#[derive(Serialize)] Texts(Vec<String>), texts);
from_toml!(#[derive(Serialize)] Arguments(Vec<String>), arguments);
from_toml!(
    #[derive(Serialize)]
    Literal(String),
    literal
);
from_toml!(StatedStatus(ExitStatus), status);

/// A path that stays in the program's folder.
#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String")]
pub struct InsidePath(pub String);

impl TryFrom<String> for InsidePath {
    type Error = String;

    fn try_from(path: String) -> Result<Self, String> {
        let parts: Vec<_> = path.split(['/', '\\']).filter(|&part| part != ".").collect();
        let is_name = |part: &&str| {
            !["", ".."].contains(part) && part.len() <= LONGEST_NAME && !part.contains('\0')
        };
        match !parts.is_empty() && parts.iter().all(is_name) {
            true => Ok(Self(parts.join("/"))),
            false => Err(format!("`{path}` is not the path of a file in the program's folder")),
        }
    }
}

impl Serialize for StatedStatus {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            ExitStatus::Code(code) => to.serialize_i32(code),
            ExitStatus::Failure | ExitStatus::Quiet => to.serialize_str("failure"),
        }
    }
}

/// A number or a truth value stands for the word that it is written as.
fn word(value: Value) -> Result<String, &'static str> {
    match value {
        Value::String(text) => Ok(text),
        Value::Integer(_) | Value::Boolean(_) => Ok(value.to_string()),
        // 1.50 would silently become 1.5.
        Value::Float(_) | Value::Datetime(_) => {
            Err("put this in quotes, so that it stays as written")
        }
        Value::Table(_) => Err("expected text. A name with a dot in it needs quotes: \"in.txt\""),
        Value::Array(_) => Err("expected text in quotes"),
    }
}

fn data(value: Value) -> Result<Content, &'static str> {
    match value {
        Value::Array(_) => match value.try_into::<Vec<u8>>() {
            Ok(bytes) => Ok(Content::Bytes(bytes.into())),
            Err(_) => Err("expected one text, or a list of bytes from 0 to 255"),
        },
        _ => Ok(Content::of(word(value)?.as_bytes())),
    }
}

fn words(value: Value) -> Result<Vec<String>, &'static str> {
    match value {
        Value::Array(items) => items.into_iter().map(word).collect(),
        _ => Ok(vec![word(value)?]),
    }
}

fn texts(value: Value) -> Result<Vec<String>, &'static str> {
    let texts = words(value)?;
    let has_any = texts.iter().any(|text| !text.trim().is_empty());
    has_any.then_some(texts).ok_or("every output holds this: name at least one text")
}

fn arguments(value: Value) -> Result<Vec<String>, &'static str> {
    let arguments = match value {
        Value::String(line) => shlex::split(&line).ok_or("a quote is not closed")?,
        _ => words(value)?,
    };
    let line = arguments.join(" ");
    let fits = line.len() < LONGEST_ARGUMENTS && !line.contains('\0');
    fits.then_some(arguments).ok_or("arguments hold no NUL, and less than 128 KiB")
}

fn literal(value: Value) -> Result<String, &'static str> {
    match value {
        Value::String(text) => Ok(text),
        Value::Array(_) | Value::Table(_) => {
            serde_json::to_string(&value).or(Err("expected a value"))
        }
        _ => Ok(value.to_string()),
    }
}

fn status(value: Value) -> Result<ExitStatus, &'static str> {
    let word = word(value).unwrap_or_default();
    match word.parse::<u8>() {
        Ok(code) => Ok(ExitStatus::Code(code.into())),
        Err(_) if word.eq_ignore_ascii_case("failure") => Ok(ExitStatus::Failure),
        Err(_) => Err("expected a status from 0 to 255, or \"failure\""),
    }
}
