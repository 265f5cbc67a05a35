//! Evaluates each distinct program once, holding few enough that memory does not follow the class.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::paper::Paper;
use crate::model::{ProblemResult, Size, Status, text};
use crate::program::{Recipe, Source, Workshop};
use crate::store::digest;

/// How much source may wait for its best turn. That of a class of hundreds does.
const WAITING_ROOM: Size = Size::mib(16);

pub trait Progress: Sync {
    fn begin(&self, what: &'static str, steps: usize);
    fn step(&self);
}

pub struct Queue<'q, 'a> {
    papers: &'q [Paper<'a>],
    workshop: &'a Workshop<'a>,
    state: Mutex<State<'a>>,
}

/// Stands for a program on a problem, and is good for one copy of its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ticket {
    problem: usize,
    program: blake3::Hash,
}

#[derive(Default)]
struct State<'a> {
    waiting: Vec<(Ticket, Source<'a>)>,
    waiting_bytes: u64,
    copies: HashMap<Ticket, usize>,
    results: HashMap<Ticket, ProblemResult>,
}

impl<'q, 'a> Queue<'q, 'a> {
    pub fn new(papers: &'q [Paper<'a>], workshop: &'a Workshop<'a>) -> Self {
        Self { papers, workshop, state: Mutex::default() }
    }

    /// A program for which there is no room to wait is evaluated at once.
    pub fn add(&self, problem: usize, source: Source<'a>) -> Ticket {
        let recipe = Recipe::new(&source);
        let ticket =
            Ticket { problem, program: digest(&(recipe.identity().as_bytes(), &recipe.data)) };
        if *self.state().copies.entry(ticket).and_modify(|n| *n += 1).or_insert(1) > 1 {
            return ticket;
        }
        let bytes: u64 =
            source.all_files().map(|file| (file.bytes.len() + file.path.len()) as u64).sum();
        let mut state = self.state();
        if state.waiting_bytes + bytes <= WAITING_ROOM.0 {
            state.waiting_bytes += bytes;
            state.waiting.push((ticket, source));
        } else {
            drop(state);
            self.workshop.expect(&source);
            self.evaluate(ticket, &source);
        }
        ticket
    }

    /// Evaluates what has waited: the slowest languages first, so that the end is short jobs.
    pub fn drain(&self, progress: &dyn Progress) {
        let waiting = std::mem::take(&mut self.state().waiting).into_iter();
        let mut jobs: Vec<_> = waiting
            .map(|(ticket, source)| (self.workshop.expect(&source), source, ticket))
            .collect();
        let slowness = |source: &Source| source.language.time_factor.map_or(1.0, |factor| factor.0);
        jobs.sort_by(|a, b| slowness(&b.1).total_cmp(&slowness(&a.1)).then(a.0.cmp(&b.0)));
        progress.begin("Grading", jobs.len());
        jobs.into_iter().par_bridge().for_each(|(_, source, ticket)| {
            self.evaluate(ticket, &source);
            progress.step();
        });
    }

    /// The result for a ticket, once the queue is drained.
    pub fn redeem(&self, ticket: Ticket) -> ProblemResult {
        let mut state = self.state();
        let left = *state.copies.entry(ticket).and_modify(|n| *n -= 1).or_default();
        let result = if left == 0 {
            state.results.remove(&ticket)
        } else {
            state.results.get(&ticket).cloned()
        };
        result.expect("each ticket's program was evaluated")
    }

    fn evaluate(&self, ticket: Ticket, source: &Source<'a>) {
        let paper = &self.papers[ticket.problem];
        let result = match &paper.examiner {
            Ok(examiner) => examiner.evaluate(source),
            Err(fault) => ungraded(&paper.entry.id, Status::JudgeFault, &fault.0),
        };
        self.state().results.insert(ticket, result);
    }

    fn state(&self) -> MutexGuard<'_, State<'a>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn ungraded(problem: &str, status: Status, why: &str) -> ProblemResult {
    ProblemResult {
        message: Some(text::head(why, 30, 3000)),
        ..ProblemResult::new(problem, status)
    }
}
