use anyhow::Context;

use crate::cli::{Exit, Global, console};
use crate::exam::output::Protected;
use crate::model::Fault;
use crate::store::Store;

/// Empty the cache of builds and runs. Results and decisions stay
#[derive(clap::Args)]
pub struct Clean;

impl Clean {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?;
        let cache = &exam.config.cache;
        let protected = Protected::around(cache).of(&exam);
        protected.check_scratch(cache).context("`cache` in judge.toml")?;
        Store::empty(cache).map_err(Fault::during(format!("cannot empty {}", cache.display())))?;
        console::say(format!("Emptied {}.", cache.display()));
        Ok(Exit::Done)
    }
}
