//! What people decided. `decisions.toml` only ever grows, so it is its own record.

mod amount;
mod conflict;
mod entry;
mod file;
mod log;
mod question;
mod standing;
#[cfg(test)]
mod tests;
mod wording;

pub use amount::Amount;
pub use conflict::Conflict;
pub use entry::*;
pub use log::{Decisions, new_id};
pub use question::Subject;
pub use standing::FileDecision;
