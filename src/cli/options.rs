//! The options that several commands share.

use std::path::PathBuf;

use clap::Args;

use super::console::Console;
use crate::exam::{Exam, Judging};
use crate::sandbox::Mode;

#[derive(Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Global {
    /// The exam's settings [default: ./judge.toml]
    #[arg(long, global = true, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// How many programs to run at once [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub jobs: Option<u16>,
    /// How to contain programs [default: the strongest that works]
    #[arg(long, global = true, value_name = "MODE")]
    sandbox: Option<Mode>,
    /// The name to sign decisions with [default: $JUDGE_MARKER, or your login]
    #[arg(long, global = true, value_name = "NAME")]
    marker: Option<String>,
}

impl Global {
    pub fn exam(&self) -> anyhow::Result<Exam> {
        self.exam_or_default()?.on_disk()
    }

    pub fn exam_or_default(&self) -> anyhow::Result<Exam> {
        let mut exam = Exam::open(self.config.as_deref(), self.sandbox, &Console)?;
        let usual = ["JUDGE_MARKER", "USER"].into_iter().flat_map(std::env::var);
        if let Some(name) = self.marker.clone().into_iter().chain(usual).find(|own| !own.is_empty())
        {
            exam.marker = name;
        }
        Ok(exam)
    }
}

/// The options of the commands that judge programs on the exam's cases.
#[derive(Args)]
pub struct JudgingOptions {
    /// Make the hidden cases from this seed, not the exam's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The seed, from a file: other users of a cluster's node can read a command line
    #[arg(long, hide = true, value_name = "FILE", value_parser = read_seed, conflicts_with = "seed")]
    seed_file: Option<u64>,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// Use no precompiled headers or other speed-ups, to show that they change nothing
    #[arg(long)]
    no_speed_ups: bool,
    /// Judge as a contest would: no allowances, and nothing for a wrong format
    #[arg(long)]
    strict: bool,
    /// Also look for the one edit that would mend each wrong program, at a few seconds each
    #[arg(long)]
    fixes: bool,
}

impl JudgingOptions {
    pub fn judging(&self) -> Judging {
        let Self { seed, seed_file, no_cache, no_speed_ups, strict, fixes } = *self;
        Judging { seed: seed.or(seed_file), no_cache, no_speed_ups, strict, fixes }
    }
}

fn read_seed(path: &str) -> anyhow::Result<u64> {
    Ok(std::fs::read_to_string(path)?.trim().parse()?)
}
