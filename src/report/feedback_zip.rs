//! Every student's feedback page in one zip, named for their learning system's bulk upload.

use std::collections::{HashMap, HashSet};
use std::io::{Cursor, Read, Seek, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Disclosure, html};
use crate::handin::{attachments, feedback_path};
use crate::language::Languages;
use crate::model::name::words;
use crate::model::{Results, Student, System};

const PAGE: &str = "feedback.html";

/// The zip's comment, by which a later export knows that it may replace the file.
const SIGNATURE: &str = "Written by judge export feedback";

/// Canvas shows the student an uploaded file under the name of their own, such as `Main.java`.
const CANVAS_HINT: &str =
    "<!-- Your feedback is a web page. Rename this file to feedback.html, then open it. -->\n";

pub struct FeedbackZip<'r> {
    pub bytes: Vec<u8>,
    /// Those whom no bulk upload reaches. Their pages are named as in `results/feedback/`.
    pub by_hand: Vec<&'r Student>,
    /// Likewise, those whose page an upload might show to somebody else.
    pub in_groups: Vec<&'r Student>,
}

pub fn pack<'r>(
    results: &'r Results,
    disclosure: Disclosure,
    reaches_groups: bool,
    languages: &Languages,
) -> ZipResult<FeedbackZip<'r>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut by_hand, mut in_groups) = (Vec::new(), Vec::new());
    let paths: Vec<_> =
        results.students.iter().map(|student| feedback_path(&student.origin, PAGE)).collect();
    // Two students with one path, or with one attachment, would each get the other's page.
    let mut holders = HashMap::<_, HashSet<_>>::new();
    let addresses = |at: usize| {
        let attached = attachments(&results.students[at].origin).into_iter();
        attached.map(|number| number.to_string()).chain(paths[at].clone())
    };
    for at in 0..paths.len() {
        addresses(at).for_each(|address| holders.entry(address).or_default().extend([at]));
    }
    for (at, student) in results.students.iter().enumerate() {
        let is_shared = addresses(at).any(|address| holders[&address].len() > 1);
        let is_group = !reaches_groups && may_be_moodle_group(student);
        let path = paths[at].clone().filter(|_| !is_shared && !is_group);
        let is_renamed = path.is_some() && student.origin.system == System::Canvas;
        let path = path.unwrap_or_else(|| {
            if is_shared || is_group { &mut in_groups } else { &mut by_hand }.push(student);
            html::feedback_file_name(student)
        });
        zip.start_file(path, SimpleFileOptions::default())?;
        if is_renamed {
            zip.write_all(CANVAS_HINT.as_bytes())?;
        }
        zip.write_all(html::feedback(&results.exam, student, disclosure, languages).as_bytes())?;
    }
    zip.set_comment(SIGNATURE)?;
    Ok(FeedbackZip { bytes: zip.finish()?.into_inner(), by_hand, in_groups })
}

/// Moodle names a group's folder as it does a student's, and some versions take the group's number
/// for that of a student, who then gets the page. Only the name tells the two apart.
fn may_be_moodle_group(student: &Student) -> bool {
    const GROUP: [&str; 9] =
        ["team", "group", "groupe", "grupo", "gruppe", "gruppo", "groep", "equipe", "equipo"];
    // A member's folder may be named `Team A-Orin Vale`, and an anonymous one `Participant`.
    let name = student.name.rsplit('-').find(|part| words(part).len() > 1).unwrap_or(&student.name);
    let is_person = match &words(name)[..] {
        [first, ..] if first == "participant" => true,
        [only] => !only.is_ascii(),
        all => !all.iter().any(|word| GROUP.contains(&&**word) || word.contains(char::is_numeric)),
    };
    student.origin.system == System::Moodle && !is_person
}

/// Whether `file` is what [`pack`] wrote, with nothing but pages in it.
pub fn is_former_export(file: impl Read + Seek) -> bool {
    let Ok(mut zip) = ZipArchive::new(file) else { return false };
    zip.comment() == SIGNATURE.as_bytes()
        && (0..zip.len())
            .all(|at| zip.by_index_raw(at).is_ok_and(|entry| entry.name_raw().ends_with(b".html")))
}

/// Where the zip goes, for a system that takes one.
pub fn upload_advice(system: System) -> Option<&'static str> {
    Some(match system {
        System::Canvas => {
            "In Canvas, upload it with the assignment's Re-Upload Submissions. Canvas gives each \
             page the name of the student's own file, so tell them to rename it to feedback.html."
        }
        System::Moodle => {
            "In Moodle, choose Upload multiple feedback files in a zip. If groups handed in, first try one page: older versions give it to the student who has the group's number."
        }
        System::Brightspace => {
            "In Brightspace, upload it with the assignment's Add Feedback Files."
        }
        _ => return None,
    })
}
