//! What people decided, and what still waits for them.
//!
//! `decisions.toml` holds [`Decision`]s. [`Decisions`] keeps each as an [`Entry`] that names the
//! entries it replaces, so what counts follows from the set of entries and never from their order,
//! and a merge is a union. [`Standing`] and [`Rubric`] say what counts for an answer and a problem.
//! A [`Matter`] is whatever needs a person, with its words and its choices, for every page alike.

mod adjusting;
mod amount;
mod answer;
mod cause;
mod deadline;
mod decision;
mod entry;
mod file;
mod log;
mod matter;
mod origin;
pub mod patch;
mod question;
mod regrade;
mod rubric;
mod standing;
#[cfg(test)]
mod tests;
mod undoing;
mod wording;

pub use amount::Amount;
pub use answer::Answer;
pub use cause::Cause;
pub use decision::*;
pub use entry::Entry;
pub use log::{Decisions, Signer, new_id};
pub use matter::{Flags, Matter, Topic};
pub use origin::exam_stamp;
pub use question::Subject;
pub use regrade::Exchange;
pub use rubric::Rubric;
pub use standing::{FileDecision, Standing};
