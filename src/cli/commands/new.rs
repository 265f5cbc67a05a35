use std::path::PathBuf;

use include_dir::{Dir, include_dir};

use crate::archive::{embedded, file_name};
use crate::cli::{Exit, console, scaffold};

static SKELETON: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/cli/skeleton");

/// Write a small working problem, to turn into your own
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge new problems/largest")]
pub struct New {
    /// The problem's folder
    dir: PathBuf,
}

impl New {
    pub fn run(self) -> anyhow::Result<Exit> {
        scaffold::write(&self.dir, &embedded(&SKELETON))?;
        let (dir, id) = (self.dir.display().to_string(), file_name(&self.dir));
        let path = if self.dir == PathBuf::from("problems").join(&id) {
            String::new()
        } else {
            format!("\npath = {dir:?}")
        };
        console::say(format!(
            "Wrote a problem in {dir}. Edit it, try it with `judge check {dir}`, and add to judge.toml:\n\n\
             [[problems]]\nid = {id:?}{path}"
        ));
        Ok(Exit::Done)
    }
}
