//! The instructor's page: who has handed in what, the queue, and announcements.

use std::sync::Arc;

use askama::Template;

use super::announcements::Announcement;
use super::page;
use super::queue::Stage;
use super::room::Room;
use super::seat::Seat;
use crate::http::{Gate, Method, Reply, Request, Site, StatusCode, blocking};
use crate::model::text::count;
use crate::model::{Size, Time, clock};

const LARGEST_ANNOUNCEMENT: Size = Size::kib(16);

pub struct InstructorSite {
    pub room: Arc<Room>,
    pub gate: Gate,
}

#[derive(Template)]
#[template(path = "serve/instructor.html")]
struct InstructorPage<'p> {
    room: &'p Room,
    announcements: Vec<Announcement>,
    rows: Vec<Row<'p>>,
    running: usize,
    waiting: usize,
}

struct Row<'p> {
    seat: &'p Seat,
    /// Where it is not the class's.
    deadline: Option<Time>,
    /// One for each problem.
    cells: Vec<Option<Cell>>,
}

/// A student's latest upload for one problem.
struct Cell {
    at: String,
    uploads: usize,
    is_late: bool,
    test: String,
}

impl Site for InstructorSite {
    async fn answer(self: Arc<Self>, request: Request) -> Result<Reply, Reply> {
        if let Some(asset) = page::asset(request.path()) {
            return Ok(asset);
        }
        if self.gate.admit(&request).is_none_or(|path| !path.is_empty()) {
            let why = "Open the address that `judge serve` printed.";
            return Err(Reply::refusal(StatusCode::FORBIDDEN, why));
        }
        if request.method() != Method::POST {
            return blocking(move || InstructorPage::render_for(&self.room)).await;
        }
        let (path, body) =
            (request.path().to_owned(), request.receive(LARGEST_ANNOUNCEMENT).await?);
        blocking(move || {
            let text = body.into_form()?.text("text");
            if !text.trim().is_empty()
                && let Err(error) = self.room.announcements.add(text.trim())
            {
                self.room.troubles.tell(format!("{error:#}"));
            }
            Ok(Reply::see(&path))
        })
        .await
    }
}

impl<'p> InstructorPage<'p> {
    fn render_for(room: &'p Room) -> Result<Reply, Reply> {
        let rows = room.seats.iter().map(|seat| Row::new(room, seat)).collect::<Result<_, _>>()?;
        let (running, waiting) = room.tester.look(|queue| queue.load());
        let page = Self { room, announcements: room.announcements.all(), rows, running, waiting };
        Ok(Reply::text("text/html", page.to_string()).naming_its_origin())
    }

    fn handed_in(&self, problem: &usize) -> usize {
        self.rows.iter().filter(|row| row.cells[*problem].is_some()).count()
    }
}

impl<'p> Row<'p> {
    fn new(room: &Room, seat: &'p Seat) -> Result<Self, Reply> {
        let due = room.due(seat);
        let cell = |problem| {
            let uploads = room.uploads(seat, problem)?;
            let test = match room.tester.look(|queue| queue.stage(seat.number, problem)) {
                Some(Stage::Waiting) => "waiting".into(),
                Some(Stage::Running) => "being tested".into(),
                Some(Stage::Done(outcome)) => outcome.summary.clone(),
                None => "stored".into(),
            };
            Ok(uploads.first().map(|latest| Cell {
                at: due.local(latest.stamp.at).format("%b %-d, %H:%M").to_string(),
                uploads: uploads.len(),
                is_late: page::lateness(&due, latest).is_some(),
                test,
            }))
        };
        let cells = (0..room.handouts.len()).map(cell).collect::<Result<_, Reply>>()?;
        let deadline = due.deadline.filter(|_| due.deadline != due.course.deadline);
        Ok(Self { seat, deadline, cells })
    }
}
