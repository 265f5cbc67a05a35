use std::path::PathBuf;

use crate::cli::{Exit, Global, console};

/// Take in the decisions that were made on another copy of the exam
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge merge ~/Downloads/decisions.toml")]
pub struct Merge {
    /// The other copy's decisions.toml, or its folder
    file: PathBuf,
}

impl Merge {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        console::change(&global.exam()?.merge(&self.file)?);
        Ok(Exit::Done)
    }
}
