//! How far a long job has come.

pub trait Progress: Sync {
    fn begin(&self, what: &'static str, steps: usize);
    fn step(&self);
}

/// For a job that nobody waits on.
pub struct Unwatched;

impl Progress for Unwatched {
    fn begin(&self, _: &'static str, _: usize) {}
    fn step(&self) {}
}
