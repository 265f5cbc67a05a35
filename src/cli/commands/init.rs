use std::path::PathBuf;

use crate::cli::input::random_seed;
use crate::cli::{Exit, console, scaffold};
use crate::config::Config;
use crate::model::File;
use crate::problem::package::built_in_files;

/// Write a ready exam: the three card problems, an empty submissions/ and a fresh seed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge init midterm")]
pub struct Init {
    /// Where to write it
    dir: PathBuf,
}

impl Init {
    pub fn run(self) -> anyhow::Result<Exit> {
        let problems =
            built_in_files().into_iter().map(|file| file.at(format!("problems/{}", file.path)));
        let settings = File::new("judge.toml", Config::template(random_seed()?));
        scaffold::write(&self.dir, &[settings].into_iter().chain(problems).collect::<Vec<_>>())?;
        std::fs::create_dir_all(self.dir.join("submissions"))?;
        console::say(format!(
            "Wrote an exam in {}. From there:\n  \
             judge check                 tests the machine and the exam\n  \
             judge grade                 grades submissions/<student>/<problem id>.<ext>\n  \
             judge grade DOWNLOAD.zip    grades a learning system's download",
            self.dir.display()
        ));
        Ok(Exit::Done)
    }
}
