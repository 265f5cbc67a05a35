//! A class: which file answers which problem, the verdicts, the scores, and what a person decided.

pub mod audit;
mod class;
pub mod decisions;
mod insight;
mod naming;
mod place;
pub mod review;
mod score;

pub use class::{Grader, Paper, Progress};
pub use score::score;
