//! Grades programming exams. The library exists for the `judge` command: [`main`] is all its API.
//!
//! A module imports only from the layers below it. `docs/architecture.md` describes each.

// 9
mod cli;

// 8
mod mark;

// 7
mod exam;

// 6
mod cluster;

// 5
mod grade;
mod report;

// 4
mod edit;
mod evaluate;

// 3
mod handin;
mod problem;

// 2
mod config;
mod program;
mod similarity;

// 1
mod archive;
mod compare;
mod language;
mod sandbox;
mod store;
mod trace;

// 0
mod model;

use std::process::ExitCode;

/// Runs the command that the process's arguments name.
pub fn main() -> ExitCode {
    if std::env::args_os().next().is_some_and(|name| name == sandbox::helper::NAME) {
        // A helper's only way to stop is for the judge to hang up.
        let _ = sandbox::helper::serve();
        return ExitCode::SUCCESS;
    }
    cli::run()
}
