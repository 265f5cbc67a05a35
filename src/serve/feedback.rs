//! After the grading: each link shows that student's feedback, and takes regrade requests.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use askama::Template;

use super::seat::{Seat, Seats};
use super::troubles::Troubles;
use crate::decide::{Answer, Exchange, RegradeRequest};
use crate::exam::{Exam, Session};
use crate::http::{Method, Reply, Request, Site, StatusCode, blocking};
use crate::model::text::some_of;
use crate::model::{ProblemResult, Size};
use crate::report::html::{self, Additions};

const LARGEST_FORM: Size = Size::kib(32);
const LONGEST_REQUEST: usize = 2000;
/// For each problem, and each only once the last is answered.
const MOST_REQUESTS: usize = 3;

pub struct FeedbackSite {
    exam: Exam,
    seats: Seats,
    session: Mutex<Session>,
    troubles: Troubles,
}

#[derive(Template)]
#[template(path = "serve/regrade.html")]
struct RegradeBox<'b> {
    problem: &'b str,
    path: String,
    exchanges: Vec<Exchange<'b>>,
}

impl Site for FeedbackSite {
    async fn answer(self: Arc<Self>, request: Request) -> Result<Reply, Reply> {
        let (seat, path, permit) = self.seats.admit(&request)?;
        let reply = match (request.method() == Method::POST, &path[..]) {
            (false, []) => blocking(move || self.page(&self.seats[seat])).await,
            (true, [problem, action]) if action == "regrade" => {
                self.seats[seat].count_post(Instant::now())?;
                let (problem, body) = (problem.clone(), request.receive(LARGEST_FORM).await?);
                let ask =
                    move || self.ask(&self.seats[seat], &problem, &body.into_form()?.text("text"));
                blocking(ask).await
            }
            (true, _) => Err(refuse(StatusCode::FORBIDDEN, "the exam is over")),
            (false, _) => Err(Reply::refusal(StatusCode::NOT_FOUND, "There is no such page.")),
        };
        Ok(reply?.holding(permit))
    }
}

impl FeedbackSite {
    /// Tells the instructor of each grade that may be wrong, or that no link shows.
    pub fn new(mut exam: Exam, seats: Seats, warn: fn(&str)) -> anyhow::Result<Self> {
        exam.marker = "the student".into();
        let session = Session::open(&exam)?;
        exam.objections(&session.decided, None).iter().for_each(|objection| warn(objection));
        let seated: HashSet<_> = seats.iter().map(|seat| &seat.student.id).collect();
        let graded = session.decided.results.students.iter().map(|student| &student.id);
        if let Some(ids) =
            some_of(&Vec::from_iter(graded.filter(|id| !seated.contains(id)).cloned()))
        {
            warn(&format!("the roster lacks these ids, so no link shows their feedback: {ids}"));
        }
        Ok(Self { exam, seats, session: session.into(), troubles: Troubles::new(warn) })
    }

    fn page(&self, seat: &Seat) -> Result<Reply, Reply> {
        let session = self.session()?;
        let (results, decisions) = (&session.decided.results, &session.decided.decisions);
        let student = &results.students[place_of(seat, &session)?];
        let regrade_box = |result: &ProblemResult| {
            let exchanges = decisions.standing(&student.id, result).exchanges();
            let path = seat.path([&*result.problem, "regrade"]);
            RegradeBox { problem: &result.problem, path, exchanges }.to_string()
        };
        let after_problems = student.problems.iter().map(regrade_box).collect();
        let additions = Additions { style: include_str!("assets/serve.css"), after_problems };
        let page =
            html::served_feedback(&results.exam, student, &self.exam.config.languages, additions);
        Ok(Reply::text("text/html", page).self_contained())
    }

    fn ask(&self, seat: &Seat, problem: &str, text: &str) -> Result<Reply, Reply> {
        let text = text.trim();
        if !(1..=LONGEST_REQUEST).contains(&text.chars().count()) {
            let why = format!("say why, in up to {LONGEST_REQUEST} characters");
            return Err(refuse(StatusCode::BAD_REQUEST, &why));
        }
        let lock = self.exam.lock_decisions().map_err(|error| self.failure(&error))?;
        let mut session = self.session()?;
        let student = &session.decided.results.students[place_of(seat, &session)?];
        let result = student.problems.iter().find(|result| result.problem == problem);
        let result =
            result.ok_or_else(|| refuse(StatusCode::NOT_FOUND, "there is no such problem"))?;
        let earlier = session.decided.decisions.standing(&student.id, result).exchanges();
        if !may_ask(&earlier) {
            let why =
                format!("a problem takes {MOST_REQUESTS} requests, each once the last is answered");
            return Err(refuse(StatusCode::TOO_MANY_REQUESTS, &why));
        }
        let number = earlier.last().map_or(1, |last| last.request.number + 1);
        let request = RegradeRequest::on(Answer { student, result }, number, text.into());
        session.record(&self.exam, vec![request], &lock).map_err(|error| self.failure(&error))?;
        Ok(Reply::see(&seat.home()))
    }

    /// With every grading and decision so far.
    fn session(&self) -> Result<MutexGuard<'_, Session>, Reply> {
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        if session.is_behind(&self.exam) {
            let reopened = self.exam.reopened().and_then(|exam| Session::open(&exam));
            *session = reopened.map_err(|error| self.failure(&error))?;
        }
        Ok(session)
    }

    fn failure(&self, error: &anyhow::Error) -> Reply {
        self.troubles.tell(format!("{error:#}"));
        refuse(
            StatusCode::SERVICE_UNAVAILABLE,
            "the judge failed, and the instructor has been told",
        )
    }
}

fn may_ask(earlier: &[Exchange]) -> bool {
    earlier.len() < MOST_REQUESTS && earlier.iter().all(|exchange| exchange.reply.is_some())
}

fn place_of(seat: &Seat, session: &Session) -> Result<usize, Reply> {
    let why = "Nothing was graded under your id. If you handed something in, tell the instructor.";
    session.place_of(&seat.student.id).ok_or_else(|| Reply::refusal(StatusCode::NOT_FOUND, why))
}

fn refuse(status: StatusCode, why: &str) -> Reply {
    Reply::refusal(status, format!("Nothing was stored: {why}."))
}
