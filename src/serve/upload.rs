//! From a form to an upload on disk.

use super::room::Room;
use super::seat::Seat;
use crate::archive;
use crate::handin::{Stamp, Stored};
use crate::http::{Form, Reply, StatusCode};
use crate::language::Languages;
use crate::model::text::visible_line;
use crate::model::{File, Size, Time, clock};

pub const LARGEST_UPLOAD: Size = Size::mib(8);
/// For each student. It stays under what a grading reads of one.
const MOST_UPLOADS: usize = 1000;
const MOST_STORED: Size = Size::mib(200);
const MOST_FILES_STORED: usize = 20_000;
const LONGEST_PATH: usize = 255;

const HOW: &str =
    "Send each file as a field named `file`, as in: curl -F file=@PROGRAM LINK/PROBLEM";

/// Refuses what comes after the student's deadline, unless late work is taken.
pub fn check_open(room: &Room, seat: &Seat, now: Time) -> Result<(), Reply> {
    let due = room.due(seat);
    match due.deadline.filter(|_| due.is_closed(now)) {
        Some(deadline) => Err(Reply::refusal(
            StatusCode::FORBIDDEN,
            format!("Nothing was stored: the deadline was {}.", clock(deadline)),
        )),
        None => Ok(()),
    }
}

/// The caller holds the seat's pen. `arrived` is when the last byte came, so a request that is
/// begun in time and held open gains nothing.
pub fn store(
    room: &Room,
    seat: &Seat,
    problem: usize,
    form: Form,
    arrived: Time,
) -> Result<Stored, Reply> {
    check_open(room, seat, arrived)?;
    let files = files_of(form, &room.exam.config.languages).map_err(|why| {
        Reply::refusal(StatusCode::BAD_REQUEST, format!("Nothing was stored: {why}"))
    })?;
    let stamp = Stamp { number: next_number(room, seat, &files)?, at: arrived.to_utc() };
    let stored = room.inbox.store(&seat.student.id, &room.handouts[problem].id, stamp, &files);
    stored.map_err(|error| {
        room.troubles.tell(format!("an upload could not be stored: {}", error.kind()));
        let why = format!(
            "Nothing was stored: the judge's disk failed ({}). Tell the instructor now.",
            error.kind()
        );
        Reply::refusal(StatusCode::INSUFFICIENT_STORAGE, why)
    })
}

/// Refuses an upload for which the student has no room left.
fn next_number(room: &Room, seat: &Seat, files: &[File]) -> Result<u32, Reply> {
    let mut earlier = Vec::new();
    for problem in 0..room.handouts.len() {
        earlier.extend(room.uploads(seat, problem)?);
    }
    let mut sizes: Vec<_> = files.iter().map(|file| Size::of(&file.bytes).0).collect();
    for upload in &earlier {
        let files = upload.files().map_err(|error| room.unreadable(&error))?;
        sizes.extend(files.iter().map(|(_, size)| size.0));
    }
    if earlier.len() >= MOST_UPLOADS
        || sizes.len() > MOST_FILES_STORED
        || sizes.iter().sum::<u64>() > MOST_STORED.0
    {
        let why = format!(
            "Nothing was stored: a student has room for {MOST_UPLOADS} uploads, \
             {MOST_FILES_STORED} files and {MOST_STORED}. Tell the instructor."
        );
        return Err(Reply::refusal(StatusCode::PAYLOAD_TOO_LARGE, why));
    }
    Ok(earlier.iter().map(|upload| upload.stamp.number).max().unwrap_or(0).saturating_add(1))
}

/// The fields `file`, and what was pasted as `text` under the file name `name`.
fn files_of(form: Form, languages: &Languages) -> Result<Vec<File>, String> {
    let (pasted, name) = (form.text("text"), form.text("name"));
    let mut files = Vec::new();
    if !pasted.trim().is_empty() {
        let file = File::new(safe_path(&name).unwrap_or_default(), pasted);
        if file.path.is_empty() || file.extension().is_empty() && languages.of(&file).is_none() {
            return Err(
                "give the pasted program a file name that tells its language, such as main.py."
                    .into(),
            );
        }
        files.push(file);
    }
    for field in form.0.into_iter().filter(|field| field.name == "file") {
        match field.file_name.as_deref() {
            // A browser sends this when no file was chosen.
            Some("") | None if field.bytes.is_empty() => {}
            None => return Err(format!("the file has no name. {HOW}")),
            Some(name) => files.push(File::new(safe_path(name)?, field.bytes)),
        }
    }
    match &files[..] {
        [] => Err(format!("there is no file in it. {HOW}")),
        // It would take the place of the student's last real upload.
        _ if files.iter().all(|file| file.bytes.is_empty()) => {
            Err("the file is empty. Save it, and send it again.".into())
        }
        _ => Ok(archive::distinct(files)),
    }
}

/// A path that stays within the upload's folder.
fn safe_path(name: &str) -> Result<String, String> {
    let path = archive::normalise(name.trim()).ok_or("a file has no name.")?;
    if path.len() > LONGEST_PATH {
        return Err(format!("a file's name is over {LONGEST_PATH} bytes long."));
    }
    if path.contains(char::is_control) {
        return Err(format!("the name `{}` has a control character.", visible_line(&path)));
    }
    Ok(path)
}
