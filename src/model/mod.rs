//! The words every other layer shares: units, verdicts, files and the results of a grading.

mod allowance;
mod audit;
mod course;
mod detail;
mod diagnosis;
mod doubt;
mod drawing;
mod exam;
mod fault;
mod file;
mod grades;
mod insight;
mod limits;
pub mod name;
mod results;
mod similarity;
mod step;
mod student;
#[cfg(test)]
pub mod testing;
pub mod text;
mod timing;
mod verdict;
mod wait;

pub use allowance::Allowance;
pub use audit::{Audit, Check};
pub use course::{Course, Enrolled, LatePenalty, Time, clock};
pub use detail::{Detail, DiffLine};
pub use diagnosis::{Diagnosis, Fix};
pub use doubt::{BetterFile, Doubt, DoubtCause};
pub use drawing::{Drawing, Face, Tile};
pub use exam::*;
pub use fault::Fault;
pub use file::File;
pub use grades::{Grades, StudentGrade};
pub use insight::{Flag, FlagKind, Insights, Mistake};
pub use limits::{Limits, Size};
pub use results::*;
pub use similarity::*;
pub use step::Step;
pub use student::*;
pub use timing::{Arrival, Timing};
pub use verdict::{Status, Verdict};
pub use wait::Wait;
