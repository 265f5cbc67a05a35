use std::process::{Command, Stdio};

use crate::cli::{Exit, Global, console};
use crate::cluster::Shard;
use crate::mark::{Assignment, Server};

/// Mark in the browser: read the code beside its results, with a rubric and comments
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  judge mark\n  judge mark --marker Sam --problem card-flip --share 1/2"
)]
pub struct Mark {
    /// The port to listen on, on this machine only. 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
    /// Mark only this problem. May be repeated
    #[arg(long, value_name = "ID")]
    problem: Vec<String>,
    /// Mark only this share of the class
    #[arg(long, value_name = "I/N")]
    share: Option<Shard>,
}

impl Mark {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let assignment = Assignment { problems: self.problem, share: self.share };
        let server = Server::start(global.exam()?, assignment, self.port)?;
        console::say(format!("Marking at {}", server.address));
        console::say("Keep the address to yourself. Each decision is saved at once; Ctrl-C stops.");
        if !self.no_open {
            let mut open = Command::new("xdg-open");
            open.arg(&server.address).stdout(Stdio::null()).stderr(Stdio::null());
            std::thread::spawn(move || {
                if !open.status().is_ok_and(|status| status.success()) {
                    console::note("no browser opened, so paste the address into one");
                }
            });
        }
        server.serve(|error| console::warn(format!("{error:#}")));
        Ok(Exit::Done)
    }
}
