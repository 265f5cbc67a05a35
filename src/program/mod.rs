//! From files to something that runs: finding programs, building them, repairing them, running them.
//!
//! [`find`] gives the [`ProgramFiles`] in a hand-in. A [`Builder`] turns their [`Recipe`] into a
//! [`Runnable`], and a [`Runner`] runs that. Both work on the [`Machine`]. A problem's own solver,
//! generator and checker go the same way as students' programs.

mod builder;
mod compile;
mod find;
mod java;
mod machine;
mod rebuild;
mod recipe;
mod runnable;
mod runner;
mod self_test;
mod speed;

pub use builder::Builder;
pub use compile::Built;
pub use find::{ProgramFiles, Role, find};
pub use machine::Machine;
pub use recipe::Recipe;
pub use runnable::Runnable;
pub use runner::Runner;
