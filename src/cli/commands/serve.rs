use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};

use crate::cli::{Exit, Global, console};
use crate::http::Tls;
use crate::model::text::count;
use crate::report::gradebook::read_roster;
use crate::serve::{self, Options, worker};

/// Run an online judge: each student gets a link to read the problems, test and hand in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  judge serve --roster class.csv\n  \
    judge serve --roster class.csv --listen 0.0.0.0:8443 --cert cert.pem --key key.pem \\\n      \
    --url https://exam.example.org:8443\n  judge serve --roster class.csv --feedback")]
pub struct Serve {
    /// The students: a CSV with the columns id and name, or a learning system's gradebook
    #[arg(long, value_name = "FILE")]
    roster: PathBuf,
    /// Where to listen. 0.0.0.0 is every network of this machine, and port 0 a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,
    /// Serve HTTPS with this certificate chain, in PEM
    #[arg(long, value_name = "FILE", requires = "key")]
    cert: Option<PathBuf>,
    /// The certificate's private key, in PEM
    #[arg(long, value_name = "FILE", requires = "cert")]
    key: Option<PathBuf>,
    /// Serve a network without HTTPS, although anyone on it can then read the links
    #[arg(long, conflicts_with = "cert")]
    plain_http: bool,
    /// How the links start [default: the address, or this machine's name for 0.0.0.0]
    #[arg(long, value_parser = url)]
    url: Option<String>,
    /// After the grading: show each student their feedback, and take regrade requests
    #[arg(long)]
    feedback: bool,
    /// Be the process that tests uploads for a server
    #[arg(long, hide = true)]
    worker: bool,
}

impl Serve {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let exam = global.exam()?;
        if self.worker {
            return worker::work(&exam).map(|()| Exit::Done);
        }
        let tls = self.cert.zip(self.key).map(|(cert, key)| Tls::load(&cert, &key)).transpose()?;
        ensure!(
            tls.is_some() || self.plain_http || self.listen.ip().is_loopback(),
            "without HTTPS, anyone on the network could read a link and hand in as that student. \
             Pass --cert and --key, or else --plain-http"
        );
        let roster = std::fs::read(&self.roster).map_err(anyhow::Error::from);
        let students = (roster.and_then(|roster| read_roster(&roster)))
            .with_context(|| format!("cannot read the roster {}", self.roster.display()))?;
        let class = count(students.len(), "student");

        let (listen, url, warn) = (self.listen, self.url, |trouble: &str| console::warn(trouble));
        let options = Options { students, listen, tls, url, warn };
        let found = match self.feedback {
            true => serve::give_feedback(exam, options)?,
            false => serve::run_exam(exam, options, worker_command())?,
        };
        console::say(format!("Serving {class} at {}", found.listening));
        if found.students != found.listening {
            console::note(format!("the links start with {}, which --url sets", found.students));
        }
        console::say(format!("Give each student their own link from {}", found.links.display()));
        console::say(match found.instructor {
            Some(page) => format!("Your page, to keep to yourself: {page}"),
            None => "Regrade requests come up in `judge review` and `judge mark`.".into(),
        });
        console::say("Whatever comes is saved at once; Ctrl-C stops.");
        loop {
            std::thread::park();
        }
    }
}

fn worker_command() -> Command {
    // This path holds even if the program's file is replaced during the exam.
    let mut command = Command::new("/proc/self/exe");
    command.args(std::env::args_os().skip(1)).arg("--worker");
    command
}

fn address(text: &str) -> Result<SocketAddr, &'static str> {
    let numeric = text.replacen("localhost:", "127.0.0.1:", 1);
    numeric.parse().map_err(|_| "expected an IP address and a port, such as 0.0.0.0:8443")
}

fn url(text: &str) -> Result<String, &'static str> {
    let url = text.trim_end_matches('/');
    let host = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    let is_host = |c: char| c.is_ascii_alphanumeric() || "-_.:[]".contains(c);
    let is_valid = !host.is_empty() && host.chars().all(is_host);
    is_valid
        .then(|| url.into())
        .ok_or("expected such as https://exam.example.org:8443, with no path")
}
