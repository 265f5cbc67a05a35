//! One program on one problem: build it, run the cases, fit it where they fail, shrink a failure.
//!
//! A [`PreparedProblem`] builds the program (`program`) and has an `Evaluation` made. That gives
//! each case to a `CaseRunner`, in the order of the `schedule`, and asks `search` for a better `Fit`
//! where cases fail. A run is judged by how it ended (`verdict`), then by its output (`answer`).

mod answer;
mod case_runner;
mod counterexample;
mod diagnosis;
mod doubt;
mod endless;
mod evaluation;
mod examples;
mod fit;
mod judgement;
mod misnamed;
mod prepared;
mod program;
mod record;
mod restrictions;
mod schedule;
mod search;
mod stress;
mod symptom;
#[cfg(test)]
mod tests;
mod tight;
mod time;
mod unit_tests;
mod unoptimised;
mod verdict;

pub use diagnosis::{Mutants, Survivor};
pub use prepared::PreparedProblem;
pub use stress::{StressLimits, Stressed};
