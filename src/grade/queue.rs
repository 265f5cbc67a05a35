//! Evaluates each distinct program once, holding few enough that memory does not follow the class.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::exam_problem::ExamProblem;
use super::progress::Progress;
use crate::model::{ProblemResult, Size, Status, text};
use crate::program::{Machine, ProgramFiles};
use crate::store::digest;

/// How much source may wait for its best turn. That of a class of hundreds does.
const MOST_WAITING: Size = Size::mib(16);

pub struct Queue<'q, 'a> {
    exam_problems: &'q [ExamProblem<'a>],
    machine: &'a Machine<'a>,
    state: Mutex<State<'a>>,
}

/// Stands for a program on a problem, and is good for one copy of its result.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ProgramKey {
    problem: usize,
    program: blake3::Hash,
}

#[derive(Default)]
struct State<'a> {
    waiting: Vec<(ProgramKey, ProgramFiles<'a>)>,
    waiting_bytes: u64,
    copies: HashMap<ProgramKey, usize>,
    results: HashMap<ProgramKey, ProblemResult>,
}

impl<'q, 'a> Queue<'q, 'a> {
    pub fn new(exam_problems: &'q [ExamProblem<'a>], machine: &'a Machine<'a>) -> Self {
        Self { exam_problems, machine, state: Mutex::default() }
    }

    /// A program for which there is no room to wait is evaluated at once.
    pub fn add(&self, problem: usize, source: ProgramFiles<'a>) -> ProgramKey {
        // A result names files by their whole paths, which may hold a student's name.
        let ProgramFiles { language, files, spare, data, .. } = &source;
        let key = ProgramKey { problem, program: digest(&(&language.id, files, spare, data)) };
        if *self.state().copies.entry(key).and_modify(|n| *n += 1).or_insert(1) > 1 {
            return key;
        }
        let bytes: u64 =
            source.all_files().map(|file| (file.bytes.len() + file.path.len()) as u64).sum();
        let mut state = self.state();
        if state.waiting_bytes + bytes <= MOST_WAITING.0 {
            state.waiting_bytes += bytes;
            state.waiting.push((key, source));
        } else {
            drop(state);
            self.machine.announce(&source);
            self.evaluate(key, &source);
        }
        key
    }

    /// Evaluates what has waited: the slowest languages first, so that the end is short jobs.
    pub fn drain(&self, progress: &dyn Progress) {
        let waiting = std::mem::take(&mut self.state().waiting).into_iter();
        let mut jobs: Vec<_> =
            waiting.map(|(key, source)| (self.machine.announce(&source), source, key)).collect();
        let slowness =
            |source: &ProgramFiles| source.language.time_factor.map_or(1.0, |factor| factor.0);
        jobs.sort_by(|a, b| slowness(&b.1).total_cmp(&slowness(&a.1)).then(a.0.cmp(&b.0)));
        progress.begin("Grading", jobs.len());
        jobs.into_iter().par_bridge().for_each(|(_, source, key)| {
            self.evaluate(key, &source);
            progress.step();
        });
    }

    /// The result for a key, once the queue is drained.
    pub fn take_result(&self, key: ProgramKey) -> ProblemResult {
        let mut state = self.state();
        let left = *state.copies.entry(key).and_modify(|n| *n -= 1).or_default();
        let result =
            if left == 0 { state.results.remove(&key) } else { state.results.get(&key).cloned() };
        result.expect("each key's program was evaluated")
    }

    fn evaluate(&self, key: ProgramKey, source: &ProgramFiles<'a>) {
        let exam_problem = &self.exam_problems[key.problem];
        let result = match &exam_problem.prepared {
            Ok(prepared) => prepared.evaluate(source),
            Err(fault) => ungraded(&exam_problem.entry.id, Status::JudgeFault, &fault.to_string()),
        };
        self.state().results.insert(key, result);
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
