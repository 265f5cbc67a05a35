//! Grades programming exams. The library exists for the `judge` command: [`main`] is all its API.
//!
//! A module imports only from the layers below it. `docs/architecture.md` describes each.

// 12
mod cli;

// 11
mod mark;
mod serve;

// 10
mod exam;

// 9
mod cluster;

// 8
mod grade;
mod report;

// 7
mod decide;
mod evaluate;

// 6
mod problem;

// 5
mod question;

// 4
mod package;

// 3
mod case;
mod handin;

// 2
mod config;
mod edit;
mod program;
mod similarity;

// 1
mod archive;
mod compare;
mod http;
mod language;
mod sandbox;
mod store;
mod trace;

// 0
mod model;
mod syntax;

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
