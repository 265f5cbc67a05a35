//! From files to something that runs: finding programs, building them, repairing them, running them.
//!
//! Students' programs and a problem's own solver, generator and checker all come through here.

mod build;
mod find;
mod java;
mod recipe;
mod runnable;
mod speed;
mod workshop;

pub use build::CompileError;
pub use find::{Role, Source, find};
pub use recipe::Recipe;
pub use runnable::Runnable;
pub use workshop::Workshop;
