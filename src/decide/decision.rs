//! The tables of `decisions.toml`, as they are stored.
//!
//! A new kind is a struct here, a line in `tables!`, its question in `question.rs` and its words in
//! `wording.rs`. A new key must be skipped where it is absent, or every checksum would change.

use std::ops::Not;

use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

use super::amount::Amount;
use super::answer::{Answer, Seen};
use super::cause::Cause;
use crate::config::{Credit, Format, Moment, Points};

/// Who made an entry, when, and in the knowledge of what. One that is typed may have none of this.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
    pub at: Option<String>,
    /// Shared by the entries that were made at one stroke, which are undone together.
    pub action: Option<String>,
    /// It was made to end a conflict, so it replaces other markers' entries too.
    #[serde(skip_serializing_if = "Not::not")]
    pub settles: bool,
    /// The checksums of the entries that no longer count because of it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// Those of its earlier texts, where it was edited after being replaced. It shares their fate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub amends: Vec<String>,
    /// Those of like adjustments that it knowingly adds to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub besides: Vec<String>,
    /// Of all the rest. It names the entry, and shows when that has been edited.
    pub checksum: Option<String>,
}

impl Signature {
    pub const KEYS: [&str; 8] =
        ["by", "at", "action", "settles", "replaces", "amends", "besides", "checksum"];
}

/// Declares an entry about one student's answer to one problem, which rests on what `$seen` notes.
macro_rules! about_an_answer {
    ($(#[$doc:meta])* $name:ident, $seen:path, { $($(#[$note:meta])* $field:ident: $kind:ty),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[serde(deserialize_with = "student_id")]
            pub student: String,
            pub problem: String,
            $($(#[$note])* pub $field: $kind,)*
            #[serde(flatten)]
            pub seen: Seen,
            #[serde(flatten)]
            pub signature: Signature,
        }

        impl $name {
            pub fn on(answer: Answer, $($field: $kind),*) -> Decision {
                Decision::$name(Self {
                    student: answer.student.id.clone(),
                    problem: answer.result.problem.clone(),
                    $($field,)*
                    seen: $seen(answer.result),
                    signature: Signature::default(),
                })
            }

            /// The same decision, made anew for the answer as it is today.
            pub fn renewed(&self, answer: Answer) -> Decision {
                Self::on(answer, $(self.$field.clone()),*)
            }
        }
    };
}

about_an_answer! {
    /// A score set by hand.
    Override, Seen::score, { points: Points, reason: String }
}

about_an_answer! {
    /// A cause for review that has been looked at.
    Ruling, Seen::code, {
        cause: Cause,
        /// In place of the exam's.
        credit: Option<Credit>,
    }
}

about_an_answer! {
    FileChoice, Seen::hand_in, {
        /// The file to grade. Without it, nothing was handed in.
        path: Option<String>,
    }
}

about_an_answer! {
    /// Gives a rubric item to a student, or takes it away.
    Mark, Seen::code, {
        item: String,
        #[serde(default, skip_serializing_if = "Not::not")]
        removed: bool,
    }
}

about_an_answer! {
    /// A remark on one line. An empty text removes it.
    Comment, Seen::code, { file: String, line: usize, text: String }
}

about_an_answer! {
    /// An edit of the program. A copy with that edit is graded in its place.
    Correction, Seen::score, {
        /// As a diff.
        #[serde(default)]
        changes: String,
        deduction: Points,
        reason: String,
        /// The share of the tests' points that the marker saw the copy earn.
        share: Option<Credit>,
        /// The edit quotes a hidden case's answer.
        #[serde(default, skip_serializing_if = "Not::not")]
        secret: bool,
    }
}

about_an_answer! {
    /// A marker has finished with this answer.
    Done, Seen::code, {}
}

about_an_answer! {
    /// When work came that its download only calls late.
    Arrived, Seen::code, { time: Moment }
}

about_an_answer! {
    /// The student asks for another look. It is the only entry that no marker makes.
    RegradeRequest, Seen::nothing, { number: u32, text: String }
}

about_an_answer! {
    /// The student sees it. A new score is a decision of its own.
    RegradeReply, Seen::nothing, {
        /// The request's checksum.
        to: String,
        text: String,
    }
}

/// One student's own deadline.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extension {
    #[serde(deserialize_with = "student_id")]
    pub student: String,
    pub until: Moment,
    pub reason: String,
    #[serde(flatten)]
    pub signature: Signature,
}

/// An item of a problem's rubric.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Item {
    pub problem: String,
    pub id: String,
    pub text: String,
    pub points: Amount,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub removed: bool,
    /// The problem's points when it was made.
    pub out_of: Option<f64>,
    #[serde(flatten)]
    pub signature: Signature,
}

/// How many of a problem's points are given by reading it. The tests have the rest.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ByHand {
    pub problem: String,
    pub points: Points,
    /// The problem's points when it was made.
    pub out_of: Option<f64>,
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
    /// The checksums of adjustments that no longer count for these students.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub instead_of: Vec<String>,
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

/// Takes back an action, or one entry by its checksum. To undo an undo is to redo.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Undo {
    pub of: String,
    #[serde(flatten)]
    pub signature: Signature,
}

impl Undo {
    pub fn of(name: &str) -> Decision {
        Decision::Undo(Self { of: name.into(), signature: Signature::default() })
    }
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
            /// The stamp of the exam that it was begun for.
            pub exam: Option<String>,
            $(#[serde(rename = $name)] $field: Vec<Spanned<$kind>>,)*
        }

        impl Tables {
            pub const NAMES: &[&str] = &[$($name),*];

            /// Each with the byte at which it starts.
            pub fn in_written_order(self) -> Vec<(usize, Decision)> {
                let mut all = Vec::new();
                $(for entry in self.$field {
                    all.push((entry.span().start, Decision::$kind(entry.into_inner())));
                })*
                all.sort_by_key(|&(start, _)| start);
                all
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
    "extension" => extensions: Extension,
    "arrived" => arrivals: Arrived,
    "request" => requests: RegradeRequest,
    "reply" => replies: RegradeReply,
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
