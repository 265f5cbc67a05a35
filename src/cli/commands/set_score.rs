use crate::cli::{Exit, Global, console};
use crate::model::text;

/// Set one score by hand, for good
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge override 4407 card-flip 85 --reason 'Graded from the copy sent by mail'"
)]
pub struct Override {
    /// The student's id or name
    student: String,
    /// A problem's id
    problem: String,
    #[arg(allow_negative_numbers = true, value_parser = points)]
    points: f64,
    /// Why. The student sees this
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Override {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let Self { student, problem, points, reason } = self;
        console::change(&global.exam()?.set_score(&student, &problem, points, &reason)?);
        Ok(Exit::Done)
    }
}

fn points(typed: &str) -> Result<f64, &'static str> {
    text::number(typed).ok_or("expected a number, such as 14.5")
}
