//! One program on one problem: build it, run the cases, fit it where they fail, shrink a failure.
//!
//! It is one pipeline for every kind of question. A [`PreparedProblem`] builds the `program` and has
//! an `Evaluation` made. That gives each case to a `CaseRunner`, in the order of the `schedule`. The
//! program runs as written first; a changed copy, or a `Fit` from the `search`, counts only where it
//! does better. A run is judged on each of its `channels`, and its output is read for the `answer`.

mod answer;
mod answer_keys;
mod case_runner;
mod chance;
mod channels;
mod counterexample;
mod diagnosis;
mod doubt;
mod endless;
mod evaluation;
mod examples;
mod fit;
mod memory;
mod misbuilt;
mod misnamed;
mod own_messages;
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
mod unoptimised;

pub use diagnosis::{Mutants, Survivor};
pub use prepared::PreparedProblem;
pub use stress::{StressLimits, Stressed};
