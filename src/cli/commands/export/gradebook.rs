//! The options of `judge export gradebook`.

use std::path::PathBuf;

use anyhow::Context;

use crate::cli::console;
use crate::cli::input::read_file;
use crate::model::Results;
use crate::model::text::count;
use crate::report::gradebook;

#[derive(clap::Args)]
pub struct Gradebook {
    /// gradebook: the learning system's own export, to fill in
    #[arg(long, value_name = "LMS_EXPORT", required_if_eq("format", "gradebook"))]
    into: Option<PathBuf>,
    /// gradebook: the column to fill
    #[arg(long, value_name = "NAME", required_if_eq("format", "gradebook"))]
    column: Option<String>,
    /// gradebook: fill in this problem's score, not the total
    #[arg(long, value_name = "ID")]
    pub problem: Option<String>,
    /// gradebook: leave alone the cells of students who have no grade yet
    #[arg(long)]
    skip_ungraded: bool,
    /// gradebook: a CSV file of who is in which group, so that a group's grade reaches each member
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
    /// gradebook: for a Moodle scale, the percentage from which each word but the first is earned
    #[arg(long, value_name = "P,...", value_delimiter = ',')]
    cutoffs: Vec<f64>,
}

impl Gradebook {
    pub fn fill(
        &self,
        results: &Results,
        above_maximum: bool,
        as_it_stands: bool,
    ) -> anyhow::Result<Vec<u8>> {
        let (path, column) =
            self.into.as_ref().zip(self.column.clone()).context("pass --into and --column")?;
        let options = gradebook::Options {
            column,
            skip_ungraded: self.skip_ungraded || as_it_stands,
            problem: self.problem.clone(),
            groups: self.groups.as_deref().map(read_file).transpose()?,
            cutoffs: self.cutoffs.clone(),
            above_maximum,
        };
        let filled = gradebook::fill(results, &read_file(path)?, &options)
            .with_context(|| path.display().to_string())?;
        filled.notes.iter().for_each(console::note);
        console::note(format!("Filled in {}.", count(filled.filled, "grade")));
        Ok(filled.bytes)
    }
}
