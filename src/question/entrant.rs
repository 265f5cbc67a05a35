//! A student's program, built for a question.

use std::sync::Arc;

use super::bench::{Bench, Referee};
use crate::model::{Diagnosis, Doubt, DoubtCause, Fault};
use crate::program::{ProgramFiles, Runnable};

pub type Built<'q, 'a> = Result<Entrant<'q, 'a>, BuildFailure>;

#[derive(Clone)]
pub struct Entrant<'q, 'a> {
    /// As it was written, but for the repairs that it needed to build.
    pub program: Runnable<'a>,
    /// It takes the place of comparing each run with what its case expects.
    pub referee: Option<Arc<dyn Referee + 'q>>,
    /// Asked only if a case fails, as it may run the program to find out what to change.
    pub copier: Option<Arc<Copier<'q, 'a>>>,
}

pub type Copier<'q, 'a> =
    dyn Fn(Bench) -> Result<Vec<ChangedCopy<'q, 'a>>, Fault> + Send + Sync + 'q;

/// Tried on the cases that fail. It counts only where it does better.
pub struct ChangedCopy<'q, 'a> {
    pub entrant: Entrant<'q, 'a>,
    pub counts: Counts,
}

/// On what terms a copy counts. A text opens the sentence of a doubt, and says what was changed.
#[derive(Clone, Copy)]
pub enum Counts {
    Freely,
    /// A case that had started before it failed may be about just what was changed.
    WhereNothingRan(&'static str),
    ByRuling(&'static str),
}

impl<'q, 'a> Entrant<'q, 'a> {
    pub fn new(program: Runnable<'a>) -> Self {
        Self { program, referee: None, copier: None }
    }

    pub fn copies(&self, bench: Bench) -> Result<Vec<ChangedCopy<'q, 'a>>, Fault> {
        self.copier.as_ref().map_or(Ok(Vec::new()), |copier| copier(bench))
    }
}

/// A copy of a program that does not build, with a slip outside its code put right.
pub struct MendedCopy<'a> {
    pub source: ProgramFiles<'a>,
    pub cause: DoubtCause,
    /// It opens the sentence of a doubt.
    pub change: String,
    /// The line of the slip, where the build's log does not explain it.
    pub diagnosis: Option<Diagnosis>,
}

pub struct BuildFailure {
    /// Fit for the student to read.
    pub log: String,
    /// In place of any that the log gives rise to.
    pub doubt: Option<Doubt>,
}
