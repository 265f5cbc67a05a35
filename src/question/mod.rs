//! The kinds of question, a folder each. Other code sees only the trait [`Question`].
//!
//! A question builds a student's files into an [`Entrant`]. Most questions then only say how a job
//! is given a case's input and where its [`Effects`] are found, and leave the judging to
//! `evaluate/`. The others bring a [`Referee`], which runs cases at a [`Bench`] and rules on them.

mod aside;
mod bench;
mod ending;
mod entrant;
mod function;
mod interactive;
mod interface;
mod judgement;
mod outline;
mod program;
mod project;
pub mod renaming;
mod sql;
mod time;
mod unit_tests;

use std::sync::Arc;

pub use bench::{Bench, Referee, mark_as_repeat};
pub use ending::{is_uncaught, last_words, tells_of_crash};
pub use entrant::{BuildFailure, Built, ChangedCopy, Counts, Entrant, MendedCopy};
pub use interface::{Context, Effects, Question, SharedQuestion};
pub use judgement::{JudgedRun, Judgement, Merit};
pub use time::Time;

/// The first that recognises a problem has it. What none recognises asks for a whole program.
const KINDS: &[for<'a> fn(Context<'a>) -> Option<SharedQuestion<'a>>] = &[
    function::recognise,
    unit_tests::recognise,
    interactive::recognise,
    sql::recognise,
    project::recognise,
];

pub fn of(context: Context<'_>) -> SharedQuestion<'_> {
    let recognised = KINDS.iter().find_map(|recognise| recognise(context));
    recognised.unwrap_or_else(|| Arc::new(program::WholeProgram(context)))
}
