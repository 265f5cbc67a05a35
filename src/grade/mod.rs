//! A class: which file answers which problem, the verdicts, the scores, and what a person decided.

pub mod audit;
mod class;
pub mod decisions;
mod insight;
mod naming;
mod paper;
mod place;
pub mod review;
mod score;
mod summary;

pub use class::{Grader, Progress};
pub use paper::Paper;
pub use score::score;
