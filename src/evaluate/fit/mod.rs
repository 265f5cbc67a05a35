//! How a program is run: which build of it, how it gets its input, and where its answer is.

mod input;
mod output;
mod terms;

use std::collections::BTreeSet;

pub use input::{InputMethod, Symptoms, could_be_data};
pub use output::OutputPlace;
pub use terms::Terms;

use crate::model::Allowance;
use crate::problem::Rules;
use crate::program::Runnable;

#[derive(Clone)]
pub struct Fit<'a> {
    pub program: Runnable<'a>,
    pub input: InputMethod,
    pub output: OutputPlace,
    /// Whether the output is judged after a failing exit status that is no crash.
    pub any_status: bool,
}

impl<'a> Fit<'a> {
    /// Standard input to standard output.
    pub fn plain(program: Runnable<'a>, any_status: bool) -> Self {
        Self { program, input: InputMethod::default(), output: OutputPlace::default(), any_status }
    }

    /// All that it needs for every case. Whether the exit status needs one differs by case.
    pub fn allowances(&self, rules: Rules) -> BTreeSet<Allowance> {
        let mut names = self.program.recipe.allowances.clone();
        names.extend(self.input.allowances());
        names.extend(self.output.needs_allowance(rules).then_some(Allowance::OutputFile));
        names
    }

    /// Whether the program was seen to use files in this way. Its failures then say more than those
    /// of the plain way, even if it passes nothing.
    pub fn uses_files(&self) -> bool {
        self.input.supplies_files() || self.output != OutputPlace::StandardOutput
    }
}
