//! Every student's feedback page in one zip, named for their learning system's bulk upload.

use std::collections::HashSet;
use std::io::{Cursor, Read, Seek, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Disclosure, html};
use crate::handin::feedback_path;
use crate::language::Languages;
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
}

pub fn pack<'r>(
    results: &'r Results,
    disclosure: Disclosure,
    languages: &Languages,
) -> ZipResult<FeedbackZip<'r>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let (mut by_hand, mut taken) = (Vec::new(), HashSet::new());
    for student in &results.students {
        let origin = student.origin.as_ref();
        let path = origin.and_then(|origin| feedback_path(origin, PAGE));
        let path = path.filter(|path| taken.insert(path.clone()));
        let is_renamed = path.is_some() && origin.is_some_and(|own| own.system == System::Canvas);
        let path = path.unwrap_or_else(|| {
            by_hand.push(student);
            html::feedback_file_name(student)
        });
        zip.start_file(path, SimpleFileOptions::default())?;
        if is_renamed {
            zip.write_all(CANVAS_HINT.as_bytes())?;
        }
        zip.write_all(html::feedback(&results.exam, student, disclosure, languages).as_bytes())?;
    }
    zip.set_comment(SIGNATURE)?;
    Ok(FeedbackZip { bytes: zip.finish()?.into_inner(), by_hand })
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
        System::Moodle => "In Moodle, choose Upload multiple feedback files in a zip.",
        System::Brightspace => {
            "In Brightspace, upload it with the assignment's Add Feedback Files."
        }
        _ => return None,
    })
}
