//! What `judge check` finds out.

use super::Limits;

pub struct Audit {
    pub problem: String,
    pub cases: usize,
    pub limits: Limits,
    pub inputs: Vec<Check>,
    /// Whether each example program got the verdict that its folder promises.
    pub examples: Vec<Check>,
    /// The share of the points that each kind of trivial program earns.
    pub trivial: Vec<(&'static str, f64)>,
}

pub struct Check {
    pub name: String,
    /// `None` if it could not be done here.
    pub passed: Option<bool>,
    pub remark: String,
}

impl Check {
    pub fn new(name: &str, passed: Option<bool>, remark: impl Into<String>) -> Self {
        Self { name: name.into(), passed, remark: remark.into() }
    }
}
