use clap::CommandFactory;

use crate::cli::{Cli, Exit, console};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge completions bash > ~/.local/share/bash-completion/completions/judge"
)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "judge", &mut script);
        console::data(&script)?;
        Ok(Exit::Done)
    }
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "Example:\n  judge man | man -l -")]
pub struct Man;

impl Man {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut page = Vec::new();
        clap_mangen::Man::new(Cli::command()).render(&mut page)?;
        for command in Cli::command().get_subcommands() {
            let mut section = Vec::new();
            let man = clap_mangen::Man::new(
                command.clone().bin_name(format!("judge {}", command.get_name())),
            );
            man.render_synopsis_section(&mut section)?;
            man.render_options_section(&mut section)?;
            let title = format!(".SH JUDGE {}", command.get_name().to_uppercase());
            page.extend(
                String::from_utf8_lossy(&section)
                    .replace(".SH SYNOPSIS", &title)
                    .replace(".SH OPTIONS\n", "")
                    .bytes(),
            );
        }
        console::data(&page)?;
        Ok(Exit::Done)
    }
}
