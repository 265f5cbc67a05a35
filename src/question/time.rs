//! How much time a run gets. Less than the full limit keeps a program that never ends cheap.

use std::time::Duration;

use crate::language::Language;
use crate::model::Limits;

const LEAST_CPU: Duration = Duration::from_millis(100);
const LEAST_WALL: Duration = Duration::from_millis(250);

/// From the least time to the most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Time {
    /// Little more than its language needs to start, for a program that has ended on no case.
    Brief,
    /// For a program that has run out of time before.
    Short,
    /// A second chance for a program that has ended on no case.
    Medium,
    /// The full limit, with no room for a crowded machine.
    Exact,
    Full,
}

impl Time {
    pub fn limits(self, full: Limits, language: &Language) -> Limits {
        let share = |parts: u32| Limits {
            cpu: (full.cpu / parts).max(LEAST_CPU).min(full.cpu),
            wall: (full.wall / parts).max(LEAST_WALL).min(full.wall),
            ..full
        };
        let short = share(20);
        match (self, language.start_ms) {
            (Self::Brief, Some(start)) => {
                let cpu = (full.cpu / 200).max(Duration::from_millis(start.into()));
                Limits { cpu: cpu.min(short.cpu), ..short }
            }
            (Self::Brief | Self::Short, _) => short,
            (Self::Medium, _) => share(8),
            (Self::Exact | Self::Full, _) => full,
        }
    }
}
