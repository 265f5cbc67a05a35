//! Self-contained web pages: the instructor's report, and a feedback page for each student.

mod class;
mod faults;
mod feedback;
pub mod highlight;
mod pair;
mod problem;
#[cfg(test)]
mod tests;

use std::fmt;

use askama::filters::{Escaper, Html};

pub use class::class;
pub use faults::faults;
pub use feedback::{Additions, feedback, feedback_file_name, served_feedback};
pub use pair::{pair_file_name, pair_page};

use crate::model::text::visible;

/// What every page shares.
pub const STYLE: &str =
    concat!(include_str!("assets/page.css"), include_str!("assets/evidence.css"));

/// Escapes markup and spells out invisible characters. `askama.toml` applies it to every value.
#[derive(Debug, Clone, Copy)]
pub struct VisibleText;

impl Escaper for VisibleText {
    fn write_escaped_str<W: fmt::Write>(&self, page: W, text: &str) -> fmt::Result {
        Html.write_escaped_str(page, &visible(text))
    }
}
