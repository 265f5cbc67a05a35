//! Reports for the terminal, styled with ANSI colours that never carry a meaning alone.

mod audit;
mod changes;
mod class;
mod explain;
mod mutants;
mod page;
mod parts;
mod program;
mod similar;
#[cfg(test)]
mod tests;

pub use audit::{audit, installation, machine};
pub use changes::changes;
pub use class::class;
pub use explain::explain;
pub(super) use explain::reasons;
pub use mutants::mutants;
pub use program::{practice, program};
pub use similar::{ranking, similarity};

use crate::model::Counterexample;

/// A failing input, with the expected and the actual output.
pub fn counterexample(example: &Counterexample) -> String {
    let mut page = page::Page::default();
    parts::counterexample(&mut page, example, usize::MAX);
    page.finish()
}
