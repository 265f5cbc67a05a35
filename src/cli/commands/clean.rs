use crate::cli::exam::Exam;
use crate::cli::{Exit, Global, console};
use crate::model::Fault;
use crate::store::Store;

/// Empty the cache of builds and runs. Results and decisions stay
#[derive(clap::Args)]
pub struct Clean;

impl Clean {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let cache = Exam::open(global)?.config.cache;
        Store::empty(&cache).map_err(Fault::during(format!("cannot empty {}", cache.display())))?;
        console::say(format!("Emptied {}.", cache.display()));
        Ok(Exit::Done)
    }
}
