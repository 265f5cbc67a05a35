use std::path::PathBuf;

use crate::cli::{Exit, Global, console, scaffold, skeleton};
use crate::exam::output::Protected;

/// Write what students get: statements, samples, starter code and public tests
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge kit handout    In there, `judge test PROBLEM PATH` runs the samples"
)]
pub struct Kit {
    /// Where to write it
    dir: PathBuf,
}

impl Kit {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let (exam, dir) = (global.exam()?, self.dir.display());
        Protected::default().of(&exam).check_scratch(&self.dir)?;
        // Whatever lay there would be handed out with it.
        let is_empty = self.dir.read_dir().map_or(true, |mut entries| entries.next().is_none());
        anyhow::ensure!(is_empty, "{dir} is not empty. Delete it, or write the kit somewhere else");
        let problems = exam.problems()?;
        problems
            .iter()
            .filter_map(|(_, package)| skeleton::left_over(package))
            .for_each(console::warn);
        let files = exam.kit(&problems)?;
        scaffold::write(&self.dir, &files)?;
        files.iter().for_each(|file| console::say(format!("  {}", file.path)));
        console::say(format!(
            "Wrote the students' kit in {dir}, with the files above. Its README.md says how to use it."
        ));
        Ok(Exit::Done)
    }
}
