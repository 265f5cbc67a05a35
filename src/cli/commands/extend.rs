use crate::cli::{Exit, Global, console};
use crate::config::Moment;
use crate::model::clock;

/// Give students a deadline of their own, before or after the grading
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  judge extend 4402 4405 --until '2031-03-10 12:00' --reason Ill"
)]
pub struct Extend {
    /// The students' ids or names
    #[arg(value_name = "STUDENT", required = true)]
    students: Vec<String>,
    /// Their deadline: this machine's time unless it has an offset. A date means the day's end
    #[arg(long, value_name = "TIME")]
    until: Moment,
    /// Why, for your records
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Extend {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let (ids, change) = global.exam()?.extend(&self.students, self.until, &self.reason)?;
        console::say(format!("The deadline of {} is {}.", ids.join(", "), clock(self.until.0)));
        change.iter().for_each(console::change);
        Ok(Exit::Done)
    }
}
