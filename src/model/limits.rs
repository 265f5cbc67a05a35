use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// An amount of memory, output or disk.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Size(pub u64);

impl Size {
    pub const fn kib(n: u64) -> Self {
        Self(n << 10)
    }

    pub const fn mib(n: u64) -> Self {
        Self(n << 20)
    }

    pub const fn of(bytes: &[u8]) -> Self {
        Self(bytes.len() as u64)
    }

    pub const fn in_kib(self) -> u64 {
        self.0 >> 10
    }

    pub const fn in_mib(self) -> u64 {
        self.0 >> 20
    }
}

impl std::ops::Add for Size {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.in_mib() {
            0 => write!(f, "{} KiB", self.in_kib()),
            mib => write!(f, "{mib} MiB"),
        }
    }
}

/// What one run may use, over its whole process tree.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu: Duration,
    /// Elapsed time, less the time spent waiting for a processor.
    pub wall: Duration,
    /// Resident memory.
    pub memory: Size,
    /// Standard output and standard error, each.
    pub output: Size,
    /// Files written.
    pub disk: Size,
    /// Processes and threads at once.
    pub processes: u32,
}

impl Limits {
    /// Sets the CPU limit, and a wall limit that leaves room around it.
    pub fn with_time(self, cpu: Duration) -> Self {
        Self { cpu, wall: cpu.mul_f64(1.5) + Duration::from_secs(1), ..self }
    }
}
