use crate::cli::{Exit, Global, console};
use crate::decide::{Adjustment, Amount, Audience};

/// Add or take away points, for lateness, a bonus or a curve
#[derive(clap::Args)]
#[command(
    group = clap::ArgGroup::new("whom").required(true),
    after_help = "Examples:\n  judge adjust --late --by=-10% --reason 'Handed in late'\n  \
    judge adjust 4402 4405 --by=5 --problem card-flip --reason 'Found a flaw in the statement'"
)]
pub struct Adjust {
    /// The students' ids or names
    #[arg(value_name = "STUDENT", group = "whom")]
    students: Vec<String>,
    /// Every student, also those who hand in afterwards
    #[arg(long, group = "whom")]
    all: bool,
    /// Every student whom the learning system marks as late
    #[arg(long, group = "whom")]
    late: bool,
    /// Points, such as 5 or -2, or a share of the points earned, such as -10%
    #[arg(long, value_name = "AMOUNT", allow_hyphen_values = true)]
    by: Amount,
    /// Adjust this problem, not the total
    #[arg(long, value_name = "ID")]
    problem: Option<String>,
    /// Why. The students see this
    #[arg(long, value_name = "TEXT")]
    reason: String,
}

impl Adjust {
    pub fn run(self, global: &Global) -> anyhow::Result<Exit> {
        let students = match (self.all, self.late) {
            (true, _) => Audience::All,
            (_, true) => Audience::Late,
            _ => Audience::Listed(self.students),
        };
        let (problem, amount, reason) = (self.problem, self.by, self.reason);
        let (instead_of, signature) = Default::default();
        let adjustment = Adjustment { students, problem, amount, reason, instead_of, signature };
        console::change(&global.exam()?.adjust(adjustment)?);
        Ok(Exit::Done)
    }
}
