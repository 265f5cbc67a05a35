//! Which of a student's requests goes where. All but the style and the script is under their link.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, watch};
use tokio::time::timeout;

use super::page;
use super::queue::Stage;
use super::room::{Room, now};
use super::seat::Seat;
use super::upload::{self, LARGEST_UPLOAD};
use crate::http::{Method, Reply, Request, Site, StatusCode, blocking};
use crate::model::Size;

/// How much of all students' uploads is in memory at once, on its way to the disk.
const MOST_IN_MEMORY: Size = LARGEST_UPLOAD;
/// An upload of a usual size does not count, so that it never waits behind large ones.
const USUAL_SIZE: Size = Size::kib(256);
/// A plain reply waits for a test that starts this soon. A long queue holds up no reply at all.
const TIME_TO_START: Duration = Duration::from_millis(400);
const SHORT_QUEUE: usize = 4;
const TIME_FOR_OUTCOME: Duration = Duration::from_secs(120);

pub struct StudentSite {
    room: Arc<Room>,
    /// In KiB.
    memory: Semaphore,
}

/// One student's request about one problem.
#[derive(Clone)]
struct Visit {
    site: Arc<StudentSite>,
    seat: usize,
    problem: usize,
}

impl Site for StudentSite {
    async fn answer(self: Arc<Self>, request: Request) -> Result<Reply, Reply> {
        if let Some(asset) = page::asset(request.path()) {
            return Ok(asset);
        }
        let (seat, path, permit) = self.room.seats.admit(&request)?;
        Ok(self.route(seat, &path, request).await?.holding(permit))
    }
}

impl StudentSite {
    pub fn new(room: Arc<Room>) -> Self {
        Self { room, memory: Semaphore::new(MOST_IN_MEMORY.in_kib() as usize) }
    }

    async fn route(
        self: Arc<Self>,
        seat: usize,
        path: &[String],
        request: Request,
    ) -> Result<Reply, Reply> {
        let is_post = match *request.method() {
            Method::GET | Method::HEAD => false,
            Method::POST => true,
            _ => return Err(Reply::refusal(StatusCode::METHOD_NOT_ALLOWED, "Use GET or POST.")),
        };
        let room = self.room.clone();
        if path.is_empty() && !is_post {
            let is_whole = request.query() != "news";
            return blocking(move || page::student(&room, &room.seats[seat], is_whole)).await;
        }
        let problem = room.handouts.iter().position(|handout| path.first() == Some(&handout.id));
        let problem = problem.ok_or_else(|| {
            let ids: Vec<_> = room.handouts.iter().map(|handout| &*handout.id).collect();
            not_found(&format!(
                "Nothing was stored. After your link, name one of: {}",
                ids.join(", ")
            ))
        })?;
        let visit = Visit { site: self, seat, problem };
        match (is_post, &Vec::from_iter(path[1..].iter().map(String::as_str))[..]) {
            (true, []) => visit.hand_in(request).await,
            (false, []) if request.wants_html() => Ok(Reply::see(&visit.seat().home())),
            (false, []) => visit.outcome().await,
            (false, ["files", path @ ..]) => {
                room.handouts[problem].send(&path.join("/")).ok_or_else(no_such_file)
            }
            (false, ["uploads", number, path @ ..]) => {
                let (number, path) = (number.parse().map_err(|_| no_such_file())?, path.join("/"));
                blocking(move || visit.download(number, &path)).await
            }
            _ => Err(not_found("There is no such page.")),
        }
    }
}

impl Visit {
    fn room(&self) -> &Room {
        &self.site.room
    }

    fn seat(&self) -> &Seat {
        &self.room().seats[self.seat]
    }

    async fn hand_in(self, request: Request) -> Result<Reply, Reply> {
        self.seat().count_post(Instant::now())?;
        let wants_html = request.wants_html();
        let body = request.receive(LARGEST_UPLOAD).await?;
        let arrived = now();
        // In a task of its own, which keeps the pen even if the client leaves.
        let visit = self.clone();
        let storing = tokio::spawn(async move {
            let _pen = visit.seat().pen.lock().await;
            let _memory = match body.size > USUAL_SIZE {
                true => Some(visit.site.memory.acquire_many(body.size.in_kib() as u32).await),
                false => None,
            };
            let visit = visit.clone();
            blocking(move || {
                let (room, seat, problem) = (visit.room(), visit.seat(), visit.problem);
                let stored = upload::store(room, seat, problem, body.into_form()?, arrived)?;
                let stage = room.watch(seat, problem, &stored);
                Ok((page::receipt(room, seat, problem, &stored), stage))
            })
            .await
        });
        let (receipt, stage) = storing.await.expect("storing only waits for `blocking`")?;
        if wants_html {
            return blocking(move || page::student(self.room(), self.seat(), true)).await;
        }
        let is_soon = self.ahead() < SHORT_QUEUE;
        let patience = if is_soon { TIME_TO_START } else { Duration::ZERO };
        Ok(Reply::in_two_parts(receipt, self.outcome_in_words(stage, patience)))
    }

    async fn outcome(self) -> Result<Reply, Reply> {
        let visit = self.clone();
        let (receipt, stage) = blocking(move || {
            let (room, seat, problem) = (visit.room(), visit.seat(), visit.problem);
            let uploads = room.uploads(seat, problem)?;
            let latest =
                uploads.first().ok_or_else(|| not_found("You have not handed this in."))?;
            Ok((page::receipt(room, seat, problem, latest), room.watch(seat, problem, latest)))
        })
        .await?;
        Ok(Reply::in_two_parts(receipt, self.outcome_in_words(stage, TIME_FOR_OUTCOME / 4)))
    }

    /// `patience` is how long to wait for the test to start.
    async fn outcome_in_words(
        self,
        mut stage: watch::Receiver<Stage>,
        patience: Duration,
    ) -> String {
        let has_started = stage.wait_for(|stage| !matches!(stage, Stage::Waiting));
        if timeout(patience, has_started).await.is_ok() {
            let is_done = stage.wait_for(|stage| matches!(stage, Stage::Done(_)));
            let _ = timeout(TIME_FOR_OUTCOME, is_done).await;
        }
        let (is_replaced, stage) = (stage.has_changed().is_err(), stage.borrow().clone());
        match stage {
            Stage::Done(outcome) => anstream::adapter::strip_str(&outcome.text).to_string(),
            _ if is_replaced => "A later upload has taken its place.\n".into(),
            _ => format!(
                "{} To see the result, ask for the same address again, with no file.\n",
                page::in_line(&stage, self.ahead())
            ),
        }
    }

    fn ahead(&self) -> usize {
        self.room().tester.look(|queue| queue.ahead_of(self.seat, self.problem))
    }

    /// `path` is only compared with those of the upload, so it can lead nowhere else.
    fn download(&self, number: u32, path: &str) -> Result<Reply, Reply> {
        let uploads = self.room().uploads(self.seat(), self.problem)?;
        let upload = uploads.iter().find(|upload| upload.stamp.number == number);
        let upload = upload.ok_or_else(no_such_file)?;
        let unreadable = |error| self.room().unreadable(&error);
        if !upload.files().map_err(unreadable)?.iter().any(|(known, _)| known == path) {
            return Err(no_such_file());
        }
        std::fs::File::open(upload.folder.join(path)).and_then(Reply::download).map_err(unreadable)
    }
}

fn not_found(why: &str) -> Reply {
    Reply::refusal(StatusCode::NOT_FOUND, why)
}

fn no_such_file() -> Reply {
    not_found("There is no such file.")
}
