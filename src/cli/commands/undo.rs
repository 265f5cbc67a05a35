use crate::cli::{Exit, Global, console};
use crate::grade::decisions::Decisions;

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
            console::change(&exam.undo(self.action.as_deref())?);
            return Ok(Exit::Done);
        }
        let decisions = Decisions::load(&exam.config.folder)?;
        for first in decisions.undoable() {
            let action = first.signature().action.as_deref().unwrap_or_default();
            console::say(format!("{action}  {}", decisions.describe_action(action)));
        }
        Ok(Exit::Done)
    }
}
