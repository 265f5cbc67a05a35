use std::path::{self, Path, PathBuf};

use crate::cli::input::random_seed;
use crate::cli::{Exit, console, scaffold};
use crate::config::Config;
use crate::model::File;
use crate::package::built_in_files;

/// Write a ready exam: the three card problems, an empty submissions/ and a fresh seed
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge init midterm\n  judge init midterm --empty")]
pub struct Init {
    /// Where to write it
    dir: PathBuf,
    /// Write no problems, for an exam of your own
    #[arg(long)]
    empty: bool,
}

impl Init {
    pub fn run(self) -> anyhow::Result<Exit> {
        let problems = if self.empty { Vec::new() } else { built_in_files() };
        let problems = problems.into_iter().map(|file| file.at(format!("problems/{}", file.path)));
        let seed = random_seed()?;
        let template = if self.empty { Config::empty_template } else { Config::template };
        let text = template(&title(&self.dir), seed);
        let settings = File::new("judge.toml", text);
        scaffold::write(&self.dir, &[settings].into_iter().chain(problems).collect::<Vec<_>>())?;
        std::fs::create_dir_all(self.dir.join("submissions"))?;
        console::say(format!(
            "Wrote an exam in {}. From there:\n  \
             judge new problems/NAME     adds a question; see --kind\n  \
             judge check                 tests the machine and the exam\n  \
             judge grade                 grades submissions/<student>/<problem id>.<ext>\n  \
             judge grade DOWNLOAD.zip    grades a learning system's download",
            self.dir.display()
        ));
        Ok(Exit::Done)
    }
}

/// "Final exam" for a folder `final-exam`.
fn title(folder: &Path) -> String {
    let folder = folder.canonicalize().or_else(|_| path::absolute(folder)).unwrap_or_default();
    let name = folder.file_name().map_or("exam".into(), |name| name.to_string_lossy());
    let mut letters = name.chars().map(|c| if "-_".contains(c) { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
