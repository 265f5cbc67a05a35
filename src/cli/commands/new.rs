use std::path::PathBuf;

use anyhow::ensure;

use crate::cli::skeleton::Skeleton;
use crate::cli::{Exit, Global, console, scaffold};
use crate::problem::is_built_in;

/// Write a small working problem to turn into your own, and add it to the exam
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge new problems/largest\n  judge new problems/second --kind function"
)]
pub struct New {
    /// The problem's folder, whose name becomes its id
    dir: PathBuf,
    /// What students write
    #[arg(long, value_enum, default_value_t = Skeleton::Program)]
    kind: Skeleton,
}

impl New {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam_or_default()?;
        let id = self.dir.file_name().unwrap_or_default().to_string_lossy();
        ensure!(!is_built_in(&id), "{id} is a built-in problem. Give yours another name");
        let listing = exam.listing(&self.dir, self.kind.settings())?;
        scaffold::write(&self.dir, &self.kind.files())?;
        let dir = self.dir.display();
        console::say(if listing.save()? {
            format!(
                "Wrote a problem in {dir}, and it is in the exam. Replace or delete each of its files, then run `judge check {dir}`."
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
