//! Whose upload is tested next.
//!
//! A student has one test running at most, and only the latest upload for each problem waits. After
//! a test, its student's next turn is put back by as long as it took. So endless loops cost their
//! author's time, and nobody waits for ever.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde::{Deserialize, Serialize};
use tokio::sync::watch;

/// Students and problems are known by their places on the roster and in the exam.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    pub student: usize,
    pub problem: usize,
    pub number: u32,
    pub folder: PathBuf,
}

#[derive(Clone)]
pub enum Stage {
    Waiting,
    Running,
    Done(Arc<Outcome>),
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    /// A few words, for the instructor's table.
    pub summary: String,
    /// What `judge test` prints, with its colours.
    pub text: String,
}

pub struct Queue {
    width: usize,
    /// The latest test of each student and problem. Dropping it tells its watchers to stop.
    latest: HashMap<(usize, usize), (u32, watch::Sender<Stage>)>,
    waiting: Vec<Turn>,
    running: Vec<Turn>,
    /// By student.
    rested_at: HashMap<usize, Instant>,
}

struct Turn {
    job: Job,
    /// Its place in line or, once it runs, when it began.
    at: Instant,
    /// It was running when the worker died.
    is_suspect: bool,
}

impl Outcome {
    pub fn untested(why: &str) -> Self {
        let text = format!("Not tested: {why}. The upload is stored, and will be graded.\n");
        Self { summary: "not tested".into(), text }
    }
}

impl Queue {
    /// `width` is how many tests run at once.
    pub fn new(width: usize) -> Self {
        let (latest, waiting, running, rested_at) = Default::default();
        Self { width, latest, waiting, running, rested_at }
    }

    /// Adds the job, unless it or a later upload is known already.
    pub fn watch(&mut self, job: Job, now: Instant) -> watch::Receiver<Stage> {
        let key = (job.student, job.problem);
        if let Some((_, stage)) = self.latest.get(&key).filter(|(number, _)| *number >= job.number)
        {
            return stage.subscribe();
        }
        let (sender, receiver) = watch::channel(Stage::Waiting);
        self.latest.insert(key, (job.number, sender));
        match self.waiting.iter_mut().find(|turn| (turn.job.student, turn.job.problem) == key) {
            Some(turn) => (turn.job, turn.is_suspect) = (job, false),
            None => {
                let at = self.rested_at.get(&job.student).map_or(now, |&rested| rested.max(now));
                self.waiting.push(Turn { job, at, is_suspect: false });
            }
        }
        receiver
    }

    /// The job to start now, if there is one and room for it. A suspect runs alone.
    pub fn start_next(&mut self, now: Instant) -> Option<Job> {
        let is_free =
            |turn: &Turn| self.running.iter().all(|at| at.job.student != turn.job.student);
        let free = self.waiting.iter().enumerate().filter(|(_, turn)| is_free(turn));
        let (place, next) = free.min_by_key(|(_, turn)| turn.at)?;
        let is_exclusive = next.is_suspect || self.running.iter().any(|turn| turn.is_suspect);
        if self.running.len() >= if is_exclusive { 1 } else { self.width } {
            return None;
        }
        let turn = Turn { at: now, ..self.waiting.remove(place) };
        let job = turn.job.clone();
        self.announce(&job, Stage::Running);
        self.running.push(turn);
        Some(job)
    }

    pub fn finish(&mut self, student: usize, outcome: Outcome, now: Instant) {
        let Some(place) = self.running.iter().position(|turn| turn.job.student == student) else {
            return;
        };
        let done = self.running.remove(place);
        self.announce(&done.job, Stage::Done(outcome.into()));
        let rested = now + (now - done.at);
        self.rested_at.insert(student, rested);
        let theirs = self.waiting.iter_mut().filter(|turn| turn.job.student == student);
        theirs.for_each(|turn| turn.at = turn.at.max(rested));
    }

    /// The worker died. What was running gets one more try.
    pub fn abandon_running(&mut self, now: Instant) {
        for turn in std::mem::take(&mut self.running) {
            if turn.is_suspect {
                let student = turn.job.student;
                self.running.push(turn);
                self.finish(student, Outcome::untested("the judge failed on it"), now);
            } else if self.announce(&turn.job, Stage::Waiting) {
                self.waiting.push(Turn { is_suspect: true, ..turn });
            }
        }
    }

    pub fn stage(&self, student: usize, problem: usize) -> Option<Stage> {
        self.latest.get(&(student, problem)).map(|(_, stage)| stage.borrow().clone())
    }

    /// How many waiting tests come before this one, as things stand.
    pub fn ahead_of(&self, student: usize, problem: usize) -> usize {
        let is_it = |turn: &&Turn| (turn.job.student, turn.job.problem) == (student, problem);
        let earlier = |it: &Turn| self.waiting.iter().filter(|turn| turn.at < it.at).count();
        self.waiting.iter().find(is_it).map_or(0, earlier)
    }

    /// How many tests are running, and how many waiting.
    pub fn load(&self) -> (usize, usize) {
        (self.running.len(), self.waiting.len())
    }

    /// Returns whether the job is still the latest.
    fn announce(&self, job: &Job, stage: Stage) -> bool {
        let latest = self.latest.get(&(job.student, job.problem));
        let latest = latest.filter(|(number, _)| *number == job.number);
        latest.map(|(_, sender)| sender.send_replace(stage)).is_some()
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    fn job(student: usize, problem: usize, number: u32) -> Job {
        Job { student, problem, number, folder: PathBuf::new() }
    }

    fn clock() -> impl Fn(u64) -> Instant {
        let start = Instant::now();
        move |second| start + Duration::from_secs(second)
    }

    fn started(queue: &mut Queue, now: Instant) -> Vec<(usize, u32)> {
        std::iter::from_fn(|| queue.start_next(now)).map(|job| (job.student, job.number)).collect()
    }

    #[test]
    fn a_flood_takes_one_place_and_slow_tests_put_their_author_back() {
        let (mut queue, at) = (Queue::new(2), clock());
        for number in 1..=30 {
            queue.watch(job(0, number as usize % 3, number), at(0));
        }
        assert_eq!(started(&mut queue, at(0)), [(0, 28)]);
        for student in 1..=3 {
            queue.watch(job(student, 0, 1), at(student as u64));
        }
        assert_eq!(started(&mut queue, at(3)), [(1, 1)]);
        queue.finish(0, Outcome::untested(""), at(5));
        assert_eq!(started(&mut queue, at(5)), [(2, 1)]);

        // Whoever comes after the rest is over does not jump the line.
        queue.watch(job(4, 0, 1), at(11));
        (1..=2).for_each(|student| queue.finish(student, Outcome::untested(""), at(12)));
        assert_eq!(started(&mut queue, at(12)), [(3, 1), (0, 29)]);
    }

    #[test]
    fn an_outcome_is_never_shown_for_a_later_upload() {
        let (mut queue, at) = (Queue::new(1), clock());
        let first = queue.watch(job(0, 0, 1), at(0));
        started(&mut queue, at(0));
        let second = queue.watch(job(0, 0, 2), at(1));
        queue.finish(0, Outcome::untested(""), at(2));
        assert!(first.has_changed().is_err() && matches!(*second.borrow(), Stage::Waiting));
    }

    #[test]
    fn an_upload_that_kills_the_worker_costs_no_other_its_verdict() {
        let (mut queue, at) = (Queue::new(2), clock());
        let [guilty, _] = [0, 1].map(|student| queue.watch(job(student, 0, 1), at(0)));
        assert_eq!(started(&mut queue, at(0)).len(), 2);
        queue.abandon_running(at(1));
        assert_eq!(started(&mut queue, at(1)), [(0, 1)]);
        queue.abandon_running(at(2));
        assert!(matches!(*guilty.borrow(), Stage::Done(_)));
        assert_eq!(started(&mut queue, at(2)), [(1, 1)]);
    }
}
