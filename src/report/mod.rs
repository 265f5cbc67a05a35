//! Every way of showing a grading. Each report is a pure function of the results.
//!
//! The first modules only lay a report out and escape it. The others decide what is said.

pub mod cases;
pub mod csv;
pub mod feedback_zip;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod terminal;

pub mod colouring;
mod evidence;
#[cfg(test)]
mod fixture;
pub mod numbered;
pub mod outcome;
mod overview;
mod problem_view;
mod redact;
mod replay;
pub mod similarity;
pub mod wording;

pub use redact::Disclosure;
