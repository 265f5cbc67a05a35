//! One student's place in the room, and the limits that keep them from crowding out the others.

use std::collections::{HashMap, VecDeque};
use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::http::{Reply, Request, Secret, StatusCode, path_of};
use crate::model::Enrolled;

const MOST_REQUESTS_AT_ONCE: usize = 16;
const MOST_POSTS_A_MINUTE: usize = 60;
const MINUTE: Duration = Duration::from_secs(60);

pub struct Seat {
    /// The place on the roster.
    pub number: usize,
    pub student: Enrolled,
    secret: Secret,
    requests: Arc<Semaphore>,
    /// When the last minute's forms came, the earliest first.
    posts: Mutex<VecDeque<Instant>>,
    /// Held by the one request that is writing for this student.
    pub pen: tokio::sync::Mutex<()>,
}

/// In the order of the roster.
pub struct Seats {
    all: Vec<Seat>,
    /// By the digest of the secret.
    numbers: HashMap<blake3::Hash, usize>,
}

impl Seats {
    pub fn new(students: impl Iterator<Item = (Secret, Enrolled)>) -> Self {
        let seat = |(number, (secret, student))| Seat::new(number, secret, student);
        let all: Vec<_> = students.enumerate().map(seat).collect();
        Self { numbers: all.iter().map(|seat| (seat.secret.digest(), seat.number)).collect(), all }
    }

    /// Whose link it is, and the rest of the path. The request counts until the permit is dropped.
    pub fn admit(
        &self,
        request: &Request,
    ) -> Result<(usize, Vec<String>, OwnedSemaphorePermit), Reply> {
        let mut path = request.segments();
        let number = path.first().and_then(|secret| self.numbers.get(&Secret::digest_of(secret)));
        let &number = number.ok_or_else(|| {
            Reply::refusal(StatusCode::NOT_FOUND, "Open the link that your instructor gave you.")
        })?;
        let permit = self.all[number].requests.clone().try_acquire_owned().map_err(|_| {
            too_many(&format!("{MOST_REQUESTS_AT_ONCE} requests at once"), Duration::from_secs(1))
        })?;
        Ok((number, path.split_off(1), permit))
    }
}

impl Deref for Seats {
    type Target = [Seat];

    fn deref(&self) -> &[Seat] {
        &self.all
    }
}

impl Seat {
    fn new(number: usize, secret: Secret, student: Enrolled) -> Self {
        let requests = Semaphore::new(MOST_REQUESTS_AT_ONCE).into();
        Self { number, student, secret, requests, posts: Mutex::default(), pen: ().into() }
    }

    /// The path of the student's link.
    pub fn home(&self) -> String {
        self.path([])
    }

    /// The path of something under the student's link.
    pub fn path<'s>(&'s self, segments: impl IntoIterator<Item = &'s str>) -> String {
        path_of([self.secret.reveal()].into_iter().chain(segments))
    }

    pub fn count_post(&self, now: Instant) -> Result<(), Reply> {
        let mut posts = self.posts();
        posts.retain(|&then| now - then < MINUTE);
        if posts.len() >= MOST_POSTS_A_MINUTE {
            let limit = format!("{MOST_POSTS_A_MINUTE} uploads a minute");
            return Err(too_many(&limit, MINUTE - (now - posts[0])));
        }
        posts.push_back(now);
        Ok(())
    }

    fn posts(&self) -> MutexGuard<'_, VecDeque<Instant>> {
        self.posts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn too_many(limit: &str, wait: Duration) -> Reply {
    let seconds = wait.as_secs_f64().ceil() as u64;
    let why = format!("Nothing was stored: a link takes {limit}. Try again in {seconds} s.");
    Reply::refusal(StatusCode::TOO_MANY_REQUESTS, why).retry_after(seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_over_the_last_minute_and_refusals_do_not_count() {
        let student = Enrolled { id: "ada".into(), name: "Ada Example".into() };
        let (seat, start) = (Seat::new(0, Secret::draw().unwrap(), student), Instant::now());
        let taken = |second| {
            let now = start + Duration::from_secs(second);
            (0..40).filter(|_| seat.count_post(now).is_ok()).count()
        };
        assert_eq!([0, 30, 59, 60].map(taken), [40, 20, 0, 40]);
    }
}
