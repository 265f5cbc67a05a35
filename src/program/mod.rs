//! From files to something that runs: finding programs, building them, repairing them, running them.
//!
//! [`find`] gives the [`ProgramFiles`] in a hand-in. A [`Builder`] turns their [`Recipe`] into a
//! [`Runnable`], and a [`Runner`] runs that. Both work on the [`Machine`]. A problem's own solver,
//! generator and checker go the same way as students' programs.

mod builder;
mod commands;
mod compile;
mod compile_error;
mod find;
mod java;
mod machine;
mod rebuild;
mod recipe;
mod runnable;
mod runner;
mod self_test;
mod speed;
mod watched;

pub use builder::{Builder, Permits};
pub use commands::misnamed_program;
pub use compile::Built;
pub use compile_error::CompileError;
pub use find::{ProgramFiles, Role, find};
pub use machine::Machine;
pub use recipe::{Commands, Driver, Recipe};
pub use runnable::Runnable;
pub use runner::Runner;
pub use watched::{check_was_watched, prepare_watched};
