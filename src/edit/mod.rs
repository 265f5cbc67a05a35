//! Small edits of a source, listed from its tokens. Nothing here builds or runs a program.
//!
//! [`Code`] is a source as words. From it come the edits that undo common `slips`, those that put
//! back a `missing` word, the `corrections` that a compiler calls for, and those that change the
//! `strings` it prints. `batch` joins many edited copies for one build, and `loops` makes a
//! program say which loop it is in. `risks` says which faults a source could have at all.

pub mod batch;
mod code;
mod corrections;
mod line_edit;
pub mod loops;
mod missing;
pub mod risks;
mod slips;
mod statements;
mod strings;
#[cfg(test)]
mod tests;

pub use code::Code;
pub use corrections::corrections;
pub use line_edit::Edit;
pub use missing::{Hint, insertions};
pub use slips::{common_slips, mutations, other_slips};
pub use strings::{is_rewording, rewordings};
