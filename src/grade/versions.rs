//! Where lateness costs points, a student's earlier answers may count, so they are graded too.
//! `score/lateness.rs` chooses among them, which lets an extension change the choice at once.

use crate::decide::{Decisions, FileDecision};
use crate::handin::{Submitter, Upload};
use crate::model::{Arrival, Course, File, ProblemResult, Status, Student, Timing};

/// Of a student's late uploads, so many of the last are graded, beside the last of each day.
const MOST_RECENT: usize = 20;

/// The student's work as it stood before each late upload, the latest first.
pub fn earlier(submitter: &Submitter, course: Course, decisions: &Decisions) -> Vec<Submitter> {
    let (Some(deadline), Some(_)) = (course.deadline, course.late) else { return Vec::new() };
    let extended = decisions.deadline(&submitter.id, course).unwrap_or(deadline);
    let days_late = |arrival: Option<Arrival>| match arrival {
        None => [0, 0],
        Some(Arrival::At(time)) => [deadline, extended].map(|due| course.days_late(due, time)),
        Some(Arrival::Undated) => [u32::MAX; 2],
    };
    let arrivals = submitter.arrivals(deadline);
    let steps = arrivals.iter().zip(arrivals.iter().skip(1)).enumerate();
    let could_count = steps.filter(|&(recency, (&later, &earlier))| {
        days_late(later) != days_late(earlier)
            || days_late(later) != [0, 0] && recency < MOST_RECENT
    });
    could_count.map(|(_, (_, &earlier))| submitter.as_of(earlier, deadline)).collect()
}

/// Adds the results of one of the [`earlier`] states to the student's. They come in that order.
pub fn add(student: &mut Student, earlier: Student, decisions: &Decisions, id: &str) {
    for (result, version) in student.problems.iter_mut().zip(earlier.problems) {
        if version.status == Status::Missing
            || decisions.file(id, &result.problem) != FileDecision::Open
        {
            continue;
        }
        let files = |result: &ProblemResult| result.program.clone().map(|program| program.files);
        let last = result.versions().last().unwrap_or(result);
        if last.timing.arrived == version.timing.arrived && files(last) == files(&version) {
            let last = result.other_versions.last_mut().map(|last| &mut last.timing);
            last.unwrap_or(&mut result.timing).latest_from = version.timing.latest_from;
        } else {
            result.other_versions.push(version);
        }
    }
}

/// For the program of these `files` or, where none could be chosen, for whatever came last.
pub fn timing(problem: &str, files: Option<&[File]>, uploads: &[Upload], course: Course) -> Timing {
    let Some(deadline) = course.deadline else { return Timing::default() };
    let holds = |upload: &Upload, file: &File| {
        upload.hand_in.files.iter().any(|sent| sent.bytes == file.bytes)
    };
    let is_addressed = |upload: &Upload| upload.problem.as_ref().is_none_or(|id| id == problem);
    let is_misaddressed = !uploads.iter().any(is_addressed);
    let may_answer = |upload: &&Upload| {
        is_addressed(upload)
            || is_misaddressed && files.is_some_and(|files| holds(upload, &files[0]))
    };
    let arrival = |upload: &Upload| upload.arrival(deadline);
    let first_sent =
        |file: &File| uploads.iter().filter(|it| holds(it, file)).map(arrival).min().flatten();
    let latest_from = uploads.iter().filter(may_answer).map(arrival).max().flatten();
    let arrived = files.map_or(latest_from, |files| files.iter().map(first_sent).max().flatten());
    Timing { arrived, latest_from, needs_date: false }
}
