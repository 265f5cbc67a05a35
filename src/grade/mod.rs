//! A class: which file answers which problem, the verdicts, the scores, and what a person decided.

mod addressed;
pub mod audit;
mod class;
mod earlier_fixes;
mod exam_problem;
mod insight;
mod mistakes;
mod naming;
mod overlay;
mod place;
mod progress;
mod queue;
mod quoted_cases;
mod record;
mod rivals;
mod score;
pub mod similar;
mod summary;
mod uploads;
mod versions;

pub use class::{Grader, with_libraries};
pub use earlier_fixes::keep_fixes;
pub use exam_problem::{ExamProblem, Found};
pub use progress::{Progress, Unwatched};
pub use score::{earned_share, score, score_student};
pub use summary::Sources;
