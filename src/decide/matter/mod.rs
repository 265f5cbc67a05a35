//! What needs a person. `judge review`, `judge mark`, the report and the exports all ask here.
//!
//! A new kind of matter is a [`Topic`], where it is found (`of_answers.rs` or `of_class.rs`), its
//! `words.rs` and its `choices.rs`.

mod choices;
mod of_answers;
mod of_class;
mod prompts;
mod topic;
mod words;

pub use of_answers::Flags;
pub use topic::{Matter, Topic};
