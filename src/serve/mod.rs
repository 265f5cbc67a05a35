//! The online judge: a page for each student, and one for the instructor.
//!
//! The `Room` holds what the pages share. An upload goes from `upload.rs` to the disk, and only then
//! into the `queue`, from which the `tester` feeds a `worker`: another process, which knows only
//! the kit. After the grading, `feedback.rs` takes the place of all that.

mod announcements;
mod feedback;
mod handout;
mod instructor;
mod links;
mod page;
mod queue;
mod room;
mod seat;
mod student;
mod styled;
mod tester;
mod troubles;
mod upload;
pub mod worker;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use announcements::Announcements;
use anyhow::Context;
use feedback::FeedbackSite;
use handout::Handout;
use instructor::InstructorSite;
use links::Links;
use room::Room;
use seat::Seats;
use student::StudentSite;
use tester::Tester;
use troubles::Troubles;

use crate::exam::{Deadlines, Exam};
use crate::handin::Inbox;
use crate::http::{Gate, Listener, Secret, Tls};
use crate::model::Enrolled;

pub struct Options {
    pub students: Vec<Enrolled>,
    pub listen: SocketAddr,
    pub tls: Option<Tls>,
    /// How the links start, if not with the address that is listened on.
    pub url: Option<String>,
    pub warn: fn(&str),
}

/// Where a running server is found. It serves in the background until the process ends.
pub struct Addresses {
    pub listening: String,
    /// How the links start.
    pub students: String,
    pub links: PathBuf,
    /// With its secret.
    pub instructor: Option<String>,
}

/// `worker` starts a process that calls [`worker::work`].
pub fn run_exam(exam: Exam, options: Options, worker: Command) -> anyhow::Result<Addresses> {
    exam.require_sandbox()?;
    let problems = exam.problems()?;
    let inbox = Inbox::open(&exam.usual_hand_ins(), &options.students)?;
    let handouts = Handout::all(&problems, &exam.lay_out_kit(&problems)?);
    let troubles = Arc::new(Troubles::new(options.warn));
    let tester = Tester::start(worker, rayon::current_num_threads(), troubles.clone())?;

    let (public, seats, addresses) = open_doors(&exam, &options)?;
    let private = Listener::bind((Ipv4Addr::LOCALHOST, 0).into())?;
    let gate = Gate { port: private.address.port(), secret: Secret::draw()? };
    let room = Arc::new(Room {
        announcements: Announcements::open(&exam.config.folder)?,
        deadlines: Deadlines::read(&exam)?.into(),
        url: addresses.students.clone(),
        exam,
        seats,
        handouts,
        inbox,
        tester,
        troubles,
    });
    let instructor = Some(gate.address());
    public.serve(Arc::new(StudentSite::new(room.clone())), options.tls);
    private.serve(Arc::new(InstructorSite { room, gate }), None);
    Ok(Addresses { instructor, ..addresses })
}

pub fn give_feedback(exam: Exam, options: Options) -> anyhow::Result<Addresses> {
    exam.require_sandbox()?;
    exam.results_folder().check_graded()?;
    let (public, seats, addresses) = open_doors(&exam, &options)?;
    public.serve(Arc::new(FeedbackSite::new(exam, seats, options.warn)?), options.tls);
    Ok(addresses)
}

/// Takes the port, and gives each student a link to it.
fn open_doors(exam: &Exam, options: &Options) -> anyhow::Result<(Listener, Seats, Addresses)> {
    let Options { students, listen, tls, url, .. } = options;
    let mut links = Links::open(&exam.config.folder, students)?;
    let listener = listen_on(*listen, links.port())?;
    let scheme = if tls.is_some() { "https" } else { "http" };
    let listening = format!("{scheme}://{}", listener.address);
    let url = url.clone().unwrap_or_else(|| format!("{scheme}://{}", host_of(listener.address)));
    let list = links.save(students, &url, listener.address.port())?;
    let seats = Seats::new(students.iter().map(|student| (links.of(student), student.clone())));
    Ok((listener, seats, Addresses { listening, students: url, links: list, instructor: None }))
}

/// Where any port will do, the last one keeps the links as they were.
fn listen_on(address: SocketAddr, last_port: u16) -> anyhow::Result<Listener> {
    let port = if address.port() == 0 { last_port } else { address.port() };
    let listener = Listener::bind((address.ip(), port).into()).or_else(|_| Listener::bind(address));
    listener.with_context(|| format!("cannot listen on {address}. Choose another with --listen"))
}

/// For every network at once, only the machine's name can stand.
fn host_of(address: SocketAddr) -> String {
    if !address.ip().is_unspecified() {
        return address.to_string();
    }
    format!("{}:{}", rustix::system::uname().nodename().to_string_lossy(), address.port())
}
