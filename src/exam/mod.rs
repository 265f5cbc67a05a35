//! An exam folder, and all that can be done with it. Nothing here prints.

mod comparing;
mod correcting;
mod deadlines;
mod deciding;
mod exporting;
mod extending;
mod fixtures;
mod folder;
mod grading;
mod interrupt;
mod kit;
mod listing;
pub mod lookup;
mod needs;
mod one_program;
pub mod output;
mod outside;
mod practice;
mod problems;
pub mod results_folder;
mod session;
mod slurm;
mod stale;

pub use comparing::write_ranking;
pub use correcting::Copy;
pub use deadlines::{Deadlines, Due};
pub use deciding::{Change, Decided, fixed_score};
pub use exporting::in_question;
pub use fixtures::Fixtures;
pub use folder::{Exam, Judging, Observer};
pub use grading::{Published, Workers};
pub use one_program::{Tested, Trial};
pub use practice::Practice;
pub use problems::Loaded;
pub use session::{Affected, Session};
