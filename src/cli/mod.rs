//! The command line: arguments, one file for each command, progress and exit codes.

mod commands;
mod console;
mod input;
mod options;
mod scaffold;
mod skeleton;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::*;
use options::Global;

use crate::model::Fault;
use crate::package::Error;

const EXAMPLES: &str = "\
Examples:
  judge init midterm && cd midterm      Start an exam with the three card problems
  judge check                           Test the machine and the exam
  judge grade ~/Downloads/submissions.zip
  judge review                          Decide what needs a person
  judge export gradebook --into grades.csv --column Midterm -o filled.csv

Exit codes:
  0 done; 1 test, stress, validate or check found a failure; 2 bad usage or input, and nothing
  was changed; 3 something is left ungraded because the judge or the machine failed";

/// Grades programming exams: fairly, safely, fast, and with the smallest failing input
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(flatten)]
    global: Global,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Check(check::Check),
    Serve(serve::Serve),
    Grade(grade::Grade),
    Review(review::Review),
    Similar(similar::Similar),
    Mark(mark::Mark),
    Explain(explain::Explain),
    Override(set_score::Override),
    Adjust(adjust::Adjust),
    Extend(extend::Extend),
    Undo(undo::Undo),
    Redo(undo::Redo),
    Merge(merge::Merge),
    Export(export::Export),
    Test(test::Test),
    Stress(stress::Stress),
    Gen(generate::Gen),
    Solve(solve::Solve),
    Validate(validate::Validate),
    New(new::New),
    Kit(kit::Kit),
    Package(package::Package),
    Clean(clean::Clean),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// How a command ended. The numbers are its exit codes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Done = 0,
    FoundFailure = 1,
    BadInput = 2,
    Ungraded = 3,
}

impl Exit {
    fn of(error: &anyhow::Error) -> Self {
        let is_fault = error.is::<Fault>() || matches!(error.downcast_ref(), Some(Error::Fault(_)));
        if is_fault { Self::Ungraded } else { Self::BadInput }
    }
}

pub fn run() -> ExitCode {
    let Cli { global, command } = Cli::parse();
    let exit = dispatch(command, &global).unwrap_or_else(|error| {
        console::error(&error);
        Exit::of(&error)
    });
    ExitCode::from(exit as u8)
}

fn dispatch(command: Command, global: &Global) -> anyhow::Result<Exit> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(global.jobs.map_or(0, usize::from));
    // A worker that waits for its cases takes on other work meanwhile, on the same stack.
    pool.stack_size(64 << 20).build_global().map_err(Fault::during("starting threads"))?;
    match command {
        Command::Init(command) => command.run(),
        Command::Check(command) => command.run(global),
        Command::Serve(command) => command.run(global),
        Command::Grade(command) => command.run(global),
        Command::Review(command) => command.run(global),
        Command::Similar(command) => command.run(global),
        Command::Mark(command) => command.run(global),
        Command::Explain(command) => command.run(global),
        Command::Override(command) => command.run(global),
        Command::Adjust(command) => command.run(global),
        Command::Extend(command) => command.run(global),
        Command::Undo(command) => command.run(global),
        Command::Redo(command) => command.run(global),
        Command::Merge(command) => command.run(global),
        Command::Export(command) => command.run(global),
        Command::Test(command) => command.run(global),
        Command::Stress(command) => command.run(global),
        Command::Gen(command) => command.run(global),
        Command::Solve(command) => command.run(global),
        Command::Validate(command) => command.run(global),
        Command::New(command) => command.run(global),
        Command::Kit(command) => command.run(global),
        Command::Package(command) => command.run(global),
        Command::Clean(command) => command.run(global),
        Command::Completions(command) => command.run(),
        Command::Man(command) => command.run(),
    }
}
