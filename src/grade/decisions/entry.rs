//! The kinds of entry in `decisions.toml`.

use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use super::amount::Amount;
use crate::config::{Credit, Format, Points};
use crate::grade::cause::Cause;

/// Who made an entry, and when. One that was typed into the file may have none of this.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    pub by: Option<String>,
    pub at: Option<String>,
    /// Shared by the entries that were made at one stroke, which are undone together.
    pub action: Option<String>,
    /// The action that stood on the same question when this entry was made.
    pub replaces: Option<String>,
    /// It was made to end a conflict.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub settles: bool,
}

/// Declares an entry about one student's answer to one problem.
macro_rules! about_an_answer {
    ($(#[$doc:meta])* $name:ident { $($(#[$note:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "student_id")]
            pub student: String,
            pub problem: String,
            $($(#[$note])* pub $field: $kind,)*
            /// Of the student's files when the entry was made.
            pub fingerprint: Option<String>,
            #[serde(flatten)]
            pub signature: Signature,
        }

        impl $name {
            pub fn on(answer: Answer, $($field: $kind),*) -> Decision {
                Decision::$name(Self {
                    student: answer.student.into(),
                    problem: answer.problem.into(),
                    $($field,)*
                    fingerprint: Some(answer.fingerprint.into()),
                    signature: Signature::default(),
                })
            }
        }
    };
}

/// One student's answer to one problem, as its files are today.
#[derive(Clone, Copy)]
pub struct Answer<'a> {
    pub student: &'a str,
    pub problem: &'a str,
    pub fingerprint: &'a str,
}

about_an_answer! {
    /// A score set by hand.
    Override { points: Points, reason: String }
}

about_an_answer! {
    /// A cause for review that has been looked at.
    Ruling {
        cause: Cause,
        /// In place of the exam's.
        credit: Option<Credit>,
    }
}

about_an_answer! {
    FileChoice {
        /// The file to grade. Without it, nothing was handed in.
        path: Option<String>,
    }
}

about_an_answer! {
    /// Gives a rubric item to a student, or takes it away.
    Mark {
        item: String,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        removed: bool,
    }
}

about_an_answer! {
    /// A remark on one line. An empty text removes it.
    Comment { file: String, line: usize, text: String }
}

about_an_answer! {
    /// A corrected copy of the program, whose tests count in place of its own.
    Correction {
        /// The share of the tests' points that the copy earned.
        share: Credit,
        deduction: Points,
        reason: String,
        /// The lines that were changed, as a diff.
        #[serde(default)]
        changes: String,
    }
}

about_an_answer! {
    /// A marker has finished with this answer.
    Done {}
}

/// An item of a problem's rubric.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub problem: String,
    pub id: String,
    pub text: String,
    pub points: Amount,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub removed: bool,
    #[serde(flatten)]
    pub signature: Signature,
}

/// How many of a problem's points are given by reading it. The tests have the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByHand {
    pub problem: String,
    pub points: Points,
    #[serde(flatten)]
    pub signature: Signature,
}

/// A penalty, a bonus or a curve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adjustment {
    pub students: Audience,
    /// Without it, the total is adjusted.
    pub problem: Option<String>,
    pub amount: Amount,
    pub reason: String,
    #[serde(flatten)]
    pub signature: Signature,
}

/// Whom an adjustment is for. `All` and `Late` cover those who hand in afterwards too.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", expecting = "expected \"all\", \"late\" or a list of ids")]
pub enum Audience {
    All,
    Late,
    #[serde(untagged)]
    Listed(#[serde(deserialize_with = "student_ids")] Vec<String>),
}

/// Takes back every entry of an action.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    pub of: String,
    #[serde(flatten)]
    pub signature: Signature,
}

/// Declares [`Decision`] and [`Tables`] from each table's name and the type of its entries.
macro_rules! tables {
    ($($name:literal => $field:ident: $kind:ident,)*) => {
        #[derive(Debug, Clone, PartialEq, Serialize)]
        #[serde(untagged)]
        pub enum Decision {
            $($kind($kind),)*
        }

        /// The whole file.
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Tables {
            #[serde(rename = "format")]
            _format: Format,
            $(#[serde(rename = $name)] $field: Vec<Spanned<$kind>>,)*
        }

        impl Tables {
            pub const NAMES: &[&str] = &[$($name),*];

            pub fn in_written_order(self) -> Vec<Decision> {
                let mut all = Vec::new();
                $(for entry in self.$field {
                    all.push((entry.span().start, Decision::$kind(entry.into_inner())));
                })*
                all.sort_by_key(|&(start, _)| start);
                all.into_iter().map(|(_, decision)| decision).collect()
            }
        }

        impl Decision {
            pub fn table(&self) -> &'static str {
                match self { $(Self::$kind(_) => $name,)* }
            }

            pub fn signature(&self) -> &Signature {
                match self { $(Self::$kind(entry) => &entry.signature,)* }
            }

            pub fn signature_mut(&mut self) -> &mut Signature {
                match self { $(Self::$kind(entry) => &mut entry.signature,)* }
            }
        }
    };
}

tables! {
    "override" => overrides: Override,
    "ruling" => rulings: Ruling,
    "file" => files: FileChoice,
    "mark" => marks: Mark,
    "comment" => comments: Comment,
    "correction" => corrections: Correction,
    "done" => done: Done,
    "item" => items: Item,
    "by_hand" => by_hand: ByHand,
    "adjustment" => adjustments: Adjustment,
    "undo" => undos: Undo,
}

/// Learning systems' ids are numbers, which people type without quotes.
fn student_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    match toml::Value::deserialize(deserializer)? {
        toml::Value::String(id) => Ok(id),
        toml::Value::Integer(id) => Ok(id.to_string()),
        _ => Err(serde::de::Error::custom("expected a student's id, in quotes")),
    }
}

fn student_ids<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    struct Id(#[serde(deserialize_with = "student_id")] String);
    Ok(Vec::<Id>::deserialize(deserializer)?.into_iter().map(|id| id.0).collect())
}
