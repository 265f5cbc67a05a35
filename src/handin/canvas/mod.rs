//! Canvas joins a name, two numbers and a file's name with `_`, and both names may hold numbers.

mod repeats;

use std::collections::HashSet;

pub use repeats::{order_repeats, restore_imported_names};

use super::label::{Kind, Label};
use crate::model::System;

/// Every way to read `<name>[_LATE]_<user>_<attachment>_<file>` and its kin, the leftmost first.
pub fn readings(item: &str) -> Vec<Label> {
    let parts: Vec<_> = item.split('_').collect();
    if let Some(label) = anonymous(&parts) {
        return vec![label];
    }
    let mut readings = Vec::new();
    for at in (1..parts.len()).filter(|&at| is_number(parts[at])) {
        let (before, after) = (&parts[..at], &parts[at + 1..]);
        let reading = match before {
            [student @ .., "question"] if readings.is_empty() => match quiz(student, after) {
                Some(label) => return vec![label],
                None => upload(before, parts[at], after),
            },
            _ => upload(before, parts[at], after),
        };
        readings.extend(reading);
    }
    readings
}

/// Takes one reading of each item, going by the items that have only one.
pub fn settle(items: &mut [Vec<Label>]) {
    let certain = || items.iter().filter(|readings| readings.len() == 1).map(|only| &only[0]);
    let known: HashSet<_> = certain().map(|label| (label.name.clone(), label.id.clone())).collect();
    let mut attachments: Vec<_> =
        certain().map(|label| label.attachment).filter(|&n| n > 0).collect();
    attachments.sort_unstable();
    let usual = attachments.get(attachments.len() / 2);

    // The files of one exam were attached at about one time, so their numbers are close. With no
    // such evidence, a number that ends a name is shorter than Canvas's own.
    let strangeness = |label: &Label| match usual {
        Some(usual) => usual.abs_diff(label.attachment),
        None if label.id.len() > 3 && label.attachment > 9999 => 0,
        None => u64::MAX - label.attachment,
    };
    for readings in items {
        readings.sort_by_key(|label| {
            let is_known = known.contains(&(label.name.clone(), label.id.clone()));
            (!is_known, !label.late, label.kind != Kind::Typed, strangeness(label))
        });
        readings.truncate(1);
    }
}

/// `[LATE_]anon_<anonymous id>_<attachment>_<file>`
fn anonymous(parts: &[&str]) -> Option<Label> {
    let late = usize::from(is_late_mark(parts.first()?));
    let ["anon", id, after @ ..] = &parts[late..] else { return None };
    let label = upload(&parts[..late], id, after).filter(|_| !id.is_empty())?;
    Some(Label { is_anonymous: true, ..label })
}

/// `<name><user>_question_<question>_<attachment>_<file>`
fn quiz(student: &[&str], after: &[&str]) -> Option<Label> {
    let student = student.join("_");
    let name = student.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = &student[name.len()..];
    upload(&[name.trim_end_matches('_')], id, after).filter(|_| !id.is_empty())
}

fn upload(before: &[&str], id: &str, after: &[&str]) -> Option<Label> {
    let late = before.last().is_some_and(|last| is_late_mark(last));
    let name = before[..before.len() - usize::from(late)].join("_");
    let (kind, attachment, file) = match after {
        [page @ ("text.html" | "link.html")] => (Kind::Typed, 0, page.to_string()),
        [number, file @ ..] if is_number(number) => {
            (Kind::Files, number.parse().ok()?, file.join("_"))
        }
        _ => return None,
    };
    let label = Label { late, kind, attachment, ..Label::new(System::Canvas, id, &name, &file) };
    (!file.is_empty()).then_some(label)
}

fn is_late_mark(part: &str) -> bool {
    matches!(part, "LATE" | "late")
}

fn is_number(part: &str) -> bool {
    !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first name's reading, as `id name file`.
    fn first_among(names: &[&str]) -> String {
        let mut items: Vec<_> = names.iter().map(|name| readings(name)).collect();
        settle(&mut items);
        let Label { id, name, file, late, .. } = &items[0][0];
        format!("{id} {name} {file}{}", if *late { " late" } else { "" })
    }

    #[test]
    fn reads_every_form() {
        for (name, expected) in [
            ("valeorin_LATE_4417_880213_Magic-1.java", "4417 valeorin Magic-1.java late"),
            ("team_2_4417_880213_1_2_a.py", "4417 team_2 1_2_a.py"),
            ("team_101_4406_880010_sum.py", "4406 team_101 sum.py"),
            ("class_2031_4406_880010_sum.py", "4406 class_2031 sum.py"),
            ("vale_4417_880213_123456789_sum.py", "4417 vale 123456789_sum.py"),
            ("núñez_late_7_12_a.py", "7 núñez a.py late"),
            ("LATE_anon_x7Kq2_880213_a.py", "x7Kq2 x7Kq2 a.py late"),
            ("anon_x7Kq2_link.html", "x7Kq2 x7Kq2 link.html"),
            ("team_101_4417_text.html", "4417 team_101 text.html"),
            ("vale_orin4417_question_9001_880213_1_2_a.py", "4417 vale_orin 1_2_a.py"),
            ("vale_4417_880213_lab3_question_1_2_a.py", "4417 vale lab3_question_1_2_a.py"),
        ] {
            assert_eq!(first_among(&[name]), expected);
        }
    }

    #[test]
    fn the_rest_of_the_class_settles_which_numbers_are_canvass() {
        let peer = "wren_51207_880001_a.py";
        assert_eq!(first_among(&["lab_2031_51208_880002_a.py", peer]), "51208 lab_2031 a.py");
        assert_eq!(first_among(&["yew_12_880002_20310309_a.py", peer]), "12 yew 20310309_a.py");
        assert_eq!(first_among(&["wren_51207_880002_text.html", peer]), "51207 wren text.html");
    }
}
