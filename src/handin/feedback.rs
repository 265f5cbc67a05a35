//! The name under which a learning system's bulk upload gives a file back to one student.

use super::item::Item;
use super::label::{Kind, Label};
use crate::model::{Origin, System};

/// Each of the student's entries in the download, with what its name says.
fn labelled(origin: &Origin) -> impl Iterator<Item = (&String, Label)> {
    origin.entries.iter().flat_map(|entry| {
        // As a folder, an entry whose name says no more than whose it is has no file in its label.
        let labels = Item { name: entry.clone(), is_folder: true }.readings(origin.system);
        let is_theirs = |label: &Label| label.system == origin.system && label.id == origin.id;
        labels.into_iter().filter(is_theirs).map(move |label| (entry, label))
    })
}

/// Canvas's numbers for the student's files. The members of a group have the same.
pub fn attachments(origin: &Origin) -> Vec<u64> {
    labelled(origin).map(|(_, label)| label.attachment).filter(|&number| number > 0).collect()
}

/// The path of `file` in the upload, or `None` where the system cannot deliver one to this student.
pub fn feedback_path(origin: &Origin, file: &str) -> Option<String> {
    let mut labelled = labelled(origin);
    let in_place_of = |entry: &str, label: &Label| match &*label.file {
        "" => Some(format!("{entry}/{file}")),
        own => Some(format!("{}{file}", entry.strip_suffix(own)?)),
    };
    match origin.system {
        System::Moodle | System::Brightspace => {
            labelled.find_map(|(entry, label)| in_place_of(entry, &label))
        }
        // Canvas needs the number of a file of the latest submission, so typed text gets nothing.
        System::Canvas => {
            let attached = labelled.filter(|(_, label)| label.kind == Kind::Files);
            let paths = attached.filter_map(|(entry, label)| {
                let numbers = format!("_{}_{}_", label.id, label.attachment);
                let (name, _) = entry.split_once(&numbers)?;
                Some((label.attachment, format!("{}{numbers}{file}", without_numbers(name))))
            });
            Some(paths.max()?.1)
        }
        _ => None,
    }
}

/// Canvas takes the first two numbers between `_` for the student's and the attachment's.
fn without_numbers(name: &str) -> String {
    let is_number = |part: &&str| part.bytes().all(|byte| byte.is_ascii_digit());
    name.split('_').filter(|part| !is_number(part)).collect::<Vec<_>>().join("_")
}

#[cfg(test)]
mod tests {
    use super::{System::*, *};

    fn path(system: System, id: &str, entries: &[&str]) -> Option<String> {
        let entries = entries.iter().map(ToString::to_string).collect();
        feedback_path(&Origin { system, id: id.into(), entries, ..Origin::default() }, "f.html")
    }

    #[test]
    fn keeps_what_each_system_finds_its_student_by() {
        let dated = "30412-88107 - Orin Vale - Mar 9, 2031 904 PM";
        for (system, id, kept, rest, wanted) in [
            (Moodle, "70211", "Orin Vale_70211_assignsubmission_file", "", "/f.html"),
            (Moodle, "70211", "Orin Vale_70211_assignsubmission_onlinetext_", "", "/f.html"),
            (Moodle, "70211", "Orin Vale_70211_assignsubmission_file_", "a_b.php", "f.html"),
            (Canvas, "4417", "valeorin_LATE_4417_880213_", "lab_1_2_a.java", "f.html"),
            (Canvas, "x7Yq2", "LATE_anon_x7Yq2_880213_", "a.java", "f.html"),
            (Brightspace, "30412", dated, "", "/f.html"),
            (Brightspace, "30412", &format!("{dated} - "), "a - b.php", "f.html"),
        ] {
            assert_eq!(
                path(system, id, &[&format!("{kept}{rest}")]),
                Some(format!("{kept}{wanted}"))
            );
        }
    }

    #[test]
    fn canvas_gets_the_latest_attachment() {
        let path = path(Canvas, "4417", &["vale_4417_880213_a.c", "vale_4417_880299_a-1.c"]);
        assert_eq!(path.as_deref(), Some("vale_4417_880299_f.html"));
    }

    #[test]
    fn a_number_in_a_name_cannot_pass_for_a_canvas_id() {
        let path = path(Canvas, "4417", &["team_7_4417_880213_a.c"]);
        assert_eq!(path.as_deref(), Some("team_4417_880213_f.html"));
    }

    #[test]
    fn there_is_no_path_without_what_the_system_needs() {
        assert_eq!(path(Canvas, "4417", &["valeorin_4417_text.html"]), None);
        assert_eq!(path(Canvas, "4417", &["valeorin4417_question_5_880213_a.c"]), None);
        assert_eq!(path(Moodle, "orin", &["orin"]), None);
        assert_eq!(path(Blackboard, "ov", &["Exam_ov_attempt_2031-03-09-21-04-55_a.c"]), None);
        assert!(
            path(Canvas, "4417", &["valeorin_4417_text.html", "valeorin_4417_9_a.c"]).is_some()
        );
    }
}
