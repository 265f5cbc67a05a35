//! An exam folder, and all that can be done with it. Nothing here prints.

mod comparing;
mod deciding;
mod folder;
mod grading;
mod interrupt;
pub mod lookup;
pub mod output;
mod outside;
mod problems;
pub mod results_folder;
mod slurm;
mod stale;
mod testing;

pub use comparing::write_ranking;
pub use deciding::{Change, Decided};
pub use folder::{Exam, Judging, Observer};
pub use grading::{Published, Workers};
pub use problems::Loaded;
pub use testing::{Tested, Trial};
