use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::archive::embedded;
use crate::cli::{Exit, Global, console, scaffold};
use crate::config::InputKind;

static PROGRAM: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/program");
static FUNCTION: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/function");
static UNIT_TESTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton/unit-tests");

/// Write a small working problem to turn into your own, and add it to the exam
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge new problems/largest\n  judge new problems/second --kind function"
)]
pub struct New {
    /// The problem's folder, whose name becomes its id
    dir: PathBuf,
    /// What students write
    #[arg(long, value_enum, default_value_t = Question::Program)]
    kind: Question,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Question {
    /// A program that reads an input and prints the answer
    Program,
    /// A function that is called and returns the answer
    Function,
    /// Code that your unit tests use
    UnitTests,
}

impl New {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let (skeleton, input) = match self.kind {
            Question::Program => (&PROGRAM, InputKind::Stdin),
            Question::Function => (&FUNCTION, InputKind::Call),
            Question::UnitTests => (&UNIT_TESTS, InputKind::Stdin),
        };
        let exam = global.exam_or_default()?;
        let listing = exam.listing(&self.dir, input)?;
        scaffold::write(&self.dir, &embedded(skeleton))?;
        let dir = self.dir.display();
        console::say(if listing.save()? {
            format!(
                "Wrote a problem in {dir}, and it is in the exam. Edit it, then run `judge check {dir}`."
            )
        } else {
            format!(
                "Wrote a problem in {dir}. There is no exam here, so add this to one's judge.toml:\n\n{}",
                listing.table.trim_end()
            )
        });
        Ok(Exit::Done)
    }
}
