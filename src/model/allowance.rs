/// An accommodation that the judge makes only for a program that fails without it.
#[derive(Debug)]
pub struct Allowance {
    pub name: &'static str,
    /// What was done, in words that the student can follow.
    pub explanation: &'static str,
}

impl Allowance {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALLOWANCES.iter().find(|allowance| allowance.name == name)
    }
}

const fn allowance(name: &'static str, explanation: &'static str) -> Allowance {
    Allowance { name, explanation }
}

pub const ALLOWANCES: &[Allowance] = &[allowance(
    "input-file",
    "The program opens a file of its own naming, so the input was put there.",
)];
