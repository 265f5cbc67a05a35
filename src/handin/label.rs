//! Reads the student, the attempt and the file's own name from a name at the top of a download.

use std::sync::LazyLock;

use regex::Regex;

use super::names;
use crate::model::System;

/// A file or folder at the top of a download.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub name: String,
    pub is_folder: bool,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Label {
    pub id: String,
    pub name: String,
    pub late: bool,
    /// When it was handed in, from the year down. Empty where a download has one attempt.
    pub attempt: Vec<u64>,
    /// Canvas's number for the upload, which grows with time.
    pub upload: u64,
    /// What the student called it. Empty for a folder that the system made.
    pub file: String,
    pub is_receipt: bool,
}

/// Tried in order. Canvas's names are the least distinctive, so they come last; and as numbers
/// may end its students' names and start their files' names, long numbers are tried first.
const FORMS: &[(System, &str)] = &[
    (System::Moodle, r"(?<name>.*?)_(?<id>[0-9]+)_assignsubmission_[a-z]+_?(?<file>.*)"),
    (
        System::Blackboard,
        r"(?<id>.+?)_attempt_(?<stamp>[0-9]{4}(-[0-9]{2}){5})(_(?<file>.+)|(?<receipt>\.txt))",
    ),
    (
        System::Brightspace,
        r"(?<id>[0-9]+)-[0-9]+ - (?<name>.*?) - (?<date>[^-]*[0-9]{4}\s[0-9]{3,4}(\s?[AP]M)?)( ?- ?(?<file>.+))?",
    ),
    (
        System::Canvas,
        r"(?<late>LATE_|late_)?anon_(?<id>[0-9A-Za-z]+)_(?<upload>[0-9]+)_(?<file>.+)",
    ),
    (
        System::Canvas,
        r"(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[0-9]{3,})_(?<upload>[0-9]{3,})_(?<file>.+)",
    ),
    (System::Canvas, r"(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[0-9]+)_(?<file>(text|link)\.html)"),
    (System::Canvas, r"(?<late>LATE_|late_)?anon_(?<id>[0-9A-Za-z]+)_(?<file>(text|link)\.html)"),
    (
        System::Canvas,
        r"(?<name>.*?)(?<late>_LATE|_late)?_(?<id>[0-9]+)_(?<upload>[0-9]+)_(?<file>.+)",
    ),
];

static PATTERNS: LazyLock<Vec<(System, Regex)>> = LazyLock::new(|| {
    let compile = |form| Regex::new(&format!("(?s)^{form}$")).expect("the name forms are valid");
    FORMS.iter().map(|&(system, form)| (system, compile(form))).collect()
});

/// What a system or an instructor puts beside the hand-ins.
static BYSTANDER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix) ^(readme|licen[cs]e|notes|roster|thumbs|desktop)(\.[a-z]+)?$
        | ^index\.html?$ | \.(csv|tsv|xlsx?|ods|md|toml|json|log)$";
    Regex::new(pattern).expect("the pattern is valid")
});

impl Item {
    /// Whether its name says that it is nobody's hand-in.
    pub fn is_bystander(&self) -> bool {
        self.name.starts_with('.')
            || self.name == "__MACOSX"
            || !self.is_folder && BYSTANDER.is_match(&self.name)
    }

    /// The system that its name is a sign of, if any. A folder with a name like Canvas's may as
    /// well be a plain student as an unpacked upload.
    pub fn system(&self) -> Option<System> {
        match PATTERNS.iter().find(|(_, pattern)| pattern.is_match(&self.name)) {
            _ if self.name.starts_with("._") => None,
            Some((System::Canvas, _)) if self.is_folder => None,
            Some((system, _)) => Some(*system),
            None => (!self.is_bystander()).then_some(System::Folders),
        }
    }

    /// Whose it is in a download from `system`. A folder added by hand is a student in any.
    pub fn label(&self, system: System) -> Option<Label> {
        let may_be_plain = (self.is_folder || system == System::Folders) && !self.is_bystander();
        self.system_label(system).or_else(|| may_be_plain.then(|| self.plain_label()))
    }

    fn system_label(&self, system: System) -> Option<Label> {
        let mut forms = PATTERNS.iter().filter(|(owner, _)| *owner == system);
        let found = forms.find_map(|(_, pattern)| pattern.captures(&self.name))?;
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let file = match part("file") {
            "" if self.is_folder => "",
            "" | "." | ".." => "unnamed",
            file => file,
        };
        (!self.name.starts_with("._")).then(|| Label {
            id: part("id").to_owned(),
            name: part(if part("name").is_empty() { "id" } else { "name" }).to_owned(),
            late: !part("late").is_empty(),
            attempt: brightspace_time(part("date")).unwrap_or_else(|| numbers(part("stamp"))),
            upload: part("upload").parse().unwrap_or(0),
            file: file.to_owned(),
            is_receipt: !part("receipt").is_empty(),
        })
    }

    fn plain_label(&self) -> Label {
        let (id, file) = match self.is_folder {
            true => (self.name.clone(), String::new()),
            false => (names::stem(&self.name), self.name.clone()),
        };
        Label { name: id.clone(), id, file, ..Label::default() }
    }
}

/// Reads a time such as `Mar 9, 2031 904 PM`.
fn brightspace_time(date: &str) -> Option<Vec<u64>> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let date = date.to_ascii_lowercase();
    let month = MONTHS.iter().position(|month| date.contains(month)).unwrap_or(0);
    let [.., day, year, clock] = numbers(&date)[..] else { return None };
    let clock = match &date {
        date if date.ends_with("am") => clock % 1200,
        date if date.ends_with("pm") => clock % 1200 + 1200,
        _ => clock,
    };
    Some(vec![year, month as u64, day, clock])
}

fn numbers(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_every_canvas_form() {
        for (name, expected) in [
            ("valeorin_LATE_4417_880213_Magic-1.java", ("4417", "valeorin", true, "Magic-1.java")),
            ("team_2_4417_880213_1_2_a.py", ("4417", "team_2", false, "1_2_a.py")),
            ("núñez_late_7_12_a.py", ("7", "núñez", true, "a.py")),
            ("LATE_anon_x7Kq2_880213_a.py", ("x7Kq2", "x7Kq2", true, "a.py")),
            ("team_2_4417_text.html", ("4417", "team_2", false, "text.html")),
        ] {
            let item = Item { name: name.to_owned(), is_folder: false };
            let label = item.label(System::Canvas).unwrap();
            assert_eq!((&*label.id, &*label.name, label.late, &*label.file), expected);
        }
    }

    #[test]
    fn orders_brightspace_times() {
        let times = [
            "Dec 31, 2030 1159 PM",
            "Mar 9, 2031 1205 AM",
            "Mar 9, 2031 1130 AM",
            "Mar 9, 2031 1205 PM",
            "Mar 9, 2031 904 PM",
            "10 March, 2031 0100",
            "Apr 1, 2031 100 AM",
        ];
        assert!(times.map(|time| brightspace_time(time).unwrap()).is_sorted_by(|a, b| a < b));
    }
}
