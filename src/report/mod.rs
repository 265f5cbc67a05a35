//! Every way of showing a grading. Each report is a pure function of the results.
//!
//! The private modules decide what is said; the public ones only lay it out and escape it.

pub mod csv;
pub mod feedback_zip;
pub mod gradebook;
pub mod gradescope;
pub mod html;
pub mod junit;
pub mod terminal;

mod evidence;
#[cfg(test)]
mod fixture;
mod numbered;
mod outcome;
mod overview;
mod problem_view;
mod redact;
mod replay;
pub mod similarity;
mod wording;

pub use redact::Disclosure;
