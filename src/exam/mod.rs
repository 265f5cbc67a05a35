//! An exam folder, and all that can be done with it. Nothing here prints.

mod deciding;
mod folder;
mod grading;
mod interrupt;
pub mod lookup;
pub mod output;
mod problems;
pub mod results_folder;
mod slurm;
mod stale;
mod testing;

pub use deciding::{Change, Decided};
pub use folder::{Exam, Judging, Observer};
pub use grading::{Published, Workers};
pub use problems::Loaded;
pub use testing::{Tested, Trial};
