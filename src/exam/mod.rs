//! An exam folder, and all that can be done with it. Nothing here prints.

mod comparing;
mod correcting;
mod deciding;
mod fixtures;
mod folder;
mod grading;
mod interrupt;
mod kit;
mod listing;
pub mod lookup;
pub mod output;
mod outside;
mod problems;
pub mod results_folder;
mod session;
mod slurm;
mod stale;
mod testing;

pub use comparing::write_ranking;
pub use deciding::{Change, Decided, fixed_score};
pub use fixtures::Fixtures;
pub use folder::{Exam, Judging, Observer};
pub use grading::{Published, Workers};
pub use problems::Loaded;
pub use session::{Affected, Session};
pub use testing::{Tested, Trial};
