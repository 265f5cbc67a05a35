use crate::cli::{Exit, Global, console};
use crate::decide::Decisions;
use crate::exam::Change;

/// Take back your last decision, or any other
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge undo\n  judge undo --list\n  judge undo 3f9a1c07be52")]
pub struct Undo {
    /// An action, as --list names it [default: your last]
    action: Option<String>,
    /// List what can be undone, the latest first
    #[arg(long, conflicts_with = "action")]
    list: bool,
}

impl Undo {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?;
        if !self.list {
            return Ok(report(exam.undo(self.action.as_deref())?));
        }
        let decisions = Decisions::load(&exam.config.folder)?;
        for action in decisions.undoable().iter().map(|entry| entry.action()) {
            console::say(format!("{action}  {}", decisions.describe_action(action)));
        }
        Ok(Exit::Done)
    }
}

/// Bring back what you last undid
#[derive(clap::Args)]
pub struct Redo;

impl Redo {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        Ok(report(global.exam()?.redo()?))
    }
}

fn report((summary, change): (String, Option<Change>)) -> Exit {
    console::say(summary);
    change.iter().for_each(console::change);
    Exit::Done
}
