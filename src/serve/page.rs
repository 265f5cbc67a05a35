//! What a student is told during the exam: their page, and the receipt for an upload.

use std::fmt::Write;

use askama::Template;

use super::announcements::Announcement;
use super::handout::{Handout, statement_html};
use super::queue::Stage;
use super::room::{Room, now};
use super::seat::Seat;
use super::styled;
use super::upload::LARGEST_UPLOAD;
use crate::exam::Due;
use crate::handin::Stored;
use crate::http::Reply;
use crate::model::text::{count, percent, points, visible_line};
use crate::model::{File, Time, clock};
use crate::report::html;

/// How many earlier uploads of a problem are listed.
const MOST_LISTED: usize = 30;

#[derive(Template)]
#[template(path = "serve/student.html")]
struct StudentPage<'p> {
    room: &'p Room,
    seat: &'p Seat,
    due: Due,
    now: Time,
    announcements: Vec<Announcement>,
    problems: Vec<ProblemCard<'p>>,
    /// Otherwise it has only the parts that change.
    is_whole: bool,
}

struct ProblemCard<'p> {
    handout: &'p Handout,
    seat: &'p Seat,
    /// The latest first.
    uploads: Vec<UploadRow>,
    /// Of the latest, with how many tests wait before it.
    test: Option<(Stage, usize)>,
}

struct UploadRow {
    number: u32,
    at: String,
    lateness: Option<String>,
    /// Each file's path, and where it is downloaded.
    files: Vec<(String, String)>,
}

pub fn asset(path: &str) -> Option<Reply> {
    let style = || [html::STYLE, include_str!("assets/serve.css")].concat();
    match path {
        "/serve.css" => Some(Reply::text("text/css", style())),
        "/serve.js" => Some(Reply::text("text/javascript", include_str!("assets/serve.js"))),
        _ => None,
    }
}

pub fn student(room: &Room, seat: &Seat, is_whole: bool) -> Result<Reply, Reply> {
    let due = room.due(seat);
    let problems =
        (0..room.handouts.len()).map(|problem| ProblemCard::new(room, seat, problem, &due));
    let (problems, announcements) = (problems.collect::<Result<_, _>>()?, room.announcements.all());
    let page = StudentPage { room, seat, due, now: now(), announcements, problems, is_whole };
    Ok(Reply::text("text/html", page.to_string()))
}

/// In plain text. The upload is safe by now, so nothing here may fail.
pub fn receipt(room: &Room, seat: &Seat, problem: usize, upload: &Stored) -> String {
    let (due, stamp) = (room.due(seat), upload.stamp);
    let files = upload.files().unwrap_or_default();
    let files: Vec<_> = files.iter().map(|(path, _)| visible_line(path)).collect();
    let (problem, at) = (&room.handouts[problem].id, clock(due.local(stamp.at)));
    let mut text =
        format!("Stored as upload {} for {problem} at {at}: {}\n", stamp.number, files.join(", "));
    if let Some(lateness) = lateness(&due, upload) {
        let _ = writeln!(text, "It is {lateness}.");
    }
    if let Some(latest) = room.announcements.all().first() {
        let _ = writeln!(
            text,
            "Announced at {}: {}",
            latest.at.format("%H:%M"),
            visible_line(&latest.text)
        );
    }
    text + "\n"
}

pub fn in_line(stage: &Stage, ahead: usize) -> String {
    match (stage, ahead) {
        (Stage::Running, _) => "It is being tested.".into(),
        (_, 0) => "It is next to be tested.".into(),
        _ => format!("It waits to be tested, behind {}.", count(ahead, "other")),
    }
}

pub fn lateness(due: &Due, upload: &Stored) -> Option<String> {
    let days = due.days_late(upload.stamp.at.fixed_offset());
    let cost = percent(due.course.penalty(days));
    (days > 0)
        .then(|| format!("{} late, which costs {cost} of its points", count(days as usize, "day")))
}

impl StudentPage<'_> {
    fn seconds_left(&self) -> Option<i64> {
        Some((self.due.deadline? - self.now).num_seconds()).filter(|&seconds| seconds > 0)
    }

    fn time_left(&self) -> String {
        match (self.seconds_left(), self.due.deadline) {
            (Some(s), _) => format!("{}:{:02}:{:02} left", s / 3600, s / 60 % 60, s % 60),
            (None, Some(_)) => "Time is up".into(),
            (None, None) => String::new(),
        }
    }

    /// The page asks for news sooner the nearer a verdict is.
    fn milliseconds_to_news(&self) -> usize {
        let tests = self.problems.iter().filter_map(|problem| problem.test.as_ref());
        let pending = tests.filter(|(stage, _)| !matches!(stage, Stage::Done(_)));
        pending.map(|(_, ahead)| 300 + 100 * ahead).fold(10_000, usize::min)
    }
}

impl<'p> ProblemCard<'p> {
    fn new(room: &'p Room, seat: &'p Seat, problem: usize, due: &Due) -> Result<Self, Reply> {
        let (handout, stored) = (&room.handouts[problem], room.uploads(seat, problem)?);
        let row = |upload: &Stored| {
            let number = upload.stamp.number.to_string();
            let link = |path: &str| {
                seat.path([&*handout.id, "uploads", &number].into_iter().chain(path.split('/')))
            };
            let files = upload.files().map_err(|error| room.unreadable(&error))?;
            Ok(UploadRow {
                number: upload.stamp.number,
                at: clock(due.local(upload.stamp.at)),
                lateness: lateness(due, upload),
                files: files.into_iter().map(|(path, _)| (path.clone(), link(&path))).collect(),
            })
        };
        let test = stored.first().map(|latest| {
            let stage = room.watch(seat, problem, latest).borrow().clone();
            (stage, room.tester.look(|queue| queue.ahead_of(seat.number, problem)))
        });
        let uploads = stored.iter().take(1 + MOST_LISTED).map(row).collect::<Result<_, Reply>>()?;
        Ok(Self { handout, seat, uploads, test })
    }

    fn path(&self) -> String {
        self.seat.path([&*self.handout.id])
    }

    fn link_to(&self, path: &str) -> String {
        let parts = path.split('/').filter(|part| !part.is_empty());
        self.seat.path([&*self.handout.id, "files"].into_iter().chain(parts))
    }

    fn statement(&self) -> Option<String> {
        self.handout.statement().map(|file| statement_html(file, &self.link_to(file.folder())))
    }

    fn files(&self, are_prominent: bool) -> Vec<&File> {
        let files = self.handout.files.iter();
        files.filter(|file| self.handout.is_prominent(file) == are_prominent).collect()
    }

    /// What a pasted program is likeliest to be called.
    fn usual_name(&self) -> &str {
        let last = self.uploads.first().and_then(|upload| upload.files.first());
        let starter = self.handout.starter_files().next().map(File::name);
        last.map(|(path, _)| &**path).or(starter).unwrap_or_default()
    }
}
