//! A file or folder at the top of a download, and the forms that each system gives their names.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::label::{Kind, Label, Moment};
use super::{canvas, dates, names};
use crate::archive::Content;
use crate::model::System;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Item {
    pub name: String,
    pub is_folder: bool,
}

/// Canvas's names can be read in several ways, so they are left to [`canvas::readings`].
const FORMS: &[(System, &str)] = &[
    (
        System::Moodle,
        r"(?<name>.*?)_(?<id>[0-9]+)_assignsubmission_((?<typed>onlinetext)|[a-z]+)_?(?<file>.*)",
    ),
    (
        System::Blackboard,
        r"(?<id>.+?)_attempt_(?<stamp>[0-9]{4}(-[0-9]{2}){5})(_(?<file>.+)|(?<receipt>\.txt))",
    ),
    (
        System::Brightspace,
        r"(?x)(?<id>[0-9]+)-[0-9]+\ -\ (?<name>.*?)\ -\x20
          (?<date>([^-]|(?-u:\b)-[0-9])*[0-9]{4}([^-]|(?-u:\b)-[0-9])*)(-\ ?(?<file>.+))?",
    ),
    (System::Autolab, r"(?<id>[^@\s]+@[^_\s]+)_(?<stamp>[0-9]+)_(?<file>.+)"),
];

static PATTERNS: LazyLock<Vec<(System, Regex)>> = LazyLock::new(|| {
    let compile = |form| Regex::new(&format!("(?s)^{form}$")).expect("the name forms are valid");
    FORMS.iter().map(|&(system, form)| (system, compile(form))).collect()
});

/// What a system or an instructor puts beside the hand-ins.
static BYSTANDER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?ix) ^(readme|licen[cs]e|notes|roster|thumbs|desktop)(\.[a-z]+)?$
        | ^index\.html?$ | \.(csv|tsv|xlsx?|ods|md|toml|json|ya?ml|log)$";
    Regex::new(pattern).expect("the pattern is valid")
});

impl Item {
    /// The item that an entry is, or is inside.
    pub fn holding(path: &str, content: &Content) -> Self {
        let name = path.split('/').next().unwrap_or(path);
        let is_folder = name.len() < path.len() || matches!(content, Content::Folder);
        Self { name: name.to_owned(), is_folder }
    }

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
            Some((system, _)) => Some(*system),
            None if canvas::readings(&self.name).is_empty() => {
                (!self.is_bystander()).then_some(System::Folders)
            }
            None => (!self.is_folder).then_some(System::Canvas),
        }
    }

    /// The ways to read it in a download from `system`. A folder added by hand is a student in any.
    pub fn readings(&self, system: System) -> Vec<Label> {
        let forms = PATTERNS.iter().filter(|(owner, _)| *owner == system);
        let mut readings = match system {
            _ if self.name.starts_with("._") => Vec::new(),
            System::Canvas => canvas::readings(&self.name),
            System::Gradescope if self.name.starts_with("submission_") && !self.is_bystander() => {
                vec![Label { system, ..self.plain_label() }]
            }
            _ => {
                let found = forms.filter_map(|(_, pattern)| pattern.captures(&self.name));
                found.map(|found| self.label(system, &found)).collect()
            }
        };
        let may_be_plain = (self.is_folder || system == System::Folders) && !self.is_bystander();
        if readings.is_empty() && may_be_plain {
            readings.push(self.plain_label());
        }
        readings
    }

    pub fn plain_label(&self) -> Label {
        match self.is_folder {
            true => Label::new(System::Folders, &self.name, "", ""),
            false => Label::new(System::Folders, &names::stem(&self.name), "", &self.name),
        }
    }

    fn label(&self, system: System, found: &Captures) -> Label {
        let part = |name| found.name(name).map_or("", |part| part.as_str());
        let file =
            if part("file").is_empty() && !self.is_folder { "unnamed" } else { part("file") };
        let kind = match (part("receipt"), part("typed")) {
            ("", "") => Kind::Files,
            ("", _) => Kind::Typed,
            _ => Kind::Receipt,
        };
        let moment = match part("date") {
            "" => Moment::At(dates::numbers(part("stamp"))),
            date => dates::moment(date),
        };
        Label { kind, moment, ..Label::new(system, part("id"), part("name"), file) }
    }
}
