//! A class: which file answers which problem, the verdicts, the scores, and what a person decided.

pub mod audit;
pub mod cause;
mod class;
pub mod decisions;
mod earlier_fixes;
mod exam_problem;
mod insight;
mod naming;
pub mod open_matters;
mod overlay;
mod place;
mod queue;
mod quoted_cases;
mod record;
pub mod review;
mod rivals;
mod score;
pub mod similar;
mod summary;
mod uploads;

pub use class::{Grader, with_libraries};
pub use earlier_fixes::keep_fixes;
pub use exam_problem::{ExamProblem, Found};
pub use queue::Progress;
pub use score::{score, score_student};
