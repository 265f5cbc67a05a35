//! Finds the separator and the header of an export, and which system wrote it.

use super::Error;
use super::sheet::{Row, Sheet};
use crate::model::System;
use crate::model::name::squash;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// Headers here are as [`squash`] leaves them.
pub const KEY_HEADERS: &[&str] = &[
    "id",
    "sisuserid",
    "sisloginid",
    "integrationid",
    "identifier",
    "idnumber",
    "username",
    "studentid",
    "orgdefinedid",
    "login",
    "email",
    "emailaddress",
    "sid",
    "canvasuserid",
    "loginid",
    "githubusername",
];
pub const NAME_HEADERS: &[&str] =
    &["student", "fullname", "name", "firstname", "lastname", "surname"];
/// With Moodle's word in its common languages.
pub const GROUP_HEADERS: &[&str] = &[
    "groupname",
    "group",
    "gruppe",
    "groupe",
    "grupo",
    "gruppo",
    "groep",
    "grupp",
    "grup",
    "grupa",
    "ryhma",
    "skupina",
    "csoport",
    "группа",
    "група",
    "グループ",
    "小组",
    "群組",
    "그룹",
];

/// The headers that together give a system away.
const SIGNS: &[(System, &[&str])] = &[
    (System::Canvas, &["id", "sisloginid"]),
    (System::Canvas, &["id", "student"]),
    (System::Canvas, &["id", "section"]),
    (System::Moodle, &["identifier"]),
    (System::Brightspace, &["endoflineindicator"]),
    (System::Brightspace, &["orgdefinedid"]),
];

pub struct Layout {
    pub separator: u8,
    pub system: System,
    pub header: Row,
    /// The rows under the header. Not all are students.
    pub rows: Vec<Row>,
}

impl Layout {
    /// A file with no sign of a system is taken to be from the one that the `hand_ins` are from.
    pub fn find(sheet: &Sheet, hand_ins: System) -> Result<Self, Error> {
        let hand_ins = if hand_ins.has_gradebook() { hand_ins } else { System::Folders };
        let layout = SEPARATORS
            .map(|separator| Self::read(sheet, separator, hand_ins))
            .into_iter()
            // The first that works, or else the first with something particular to say.
            .min_by_key(|reading| (reading.is_err(), matches!(reading, Err(Error::NoHeader))))
            .unwrap_or(Err(Error::NoHeader))?;
        if hand_ins != System::Folders && hand_ins != layout.system {
            return Err(Error::OtherSystem { hand_ins, gradebook: layout.system });
        }
        let width = layout.header.texts().count();
        let is_ragged = |row: &&Row| row.texts().skip(width).any(|cell| !cell.is_empty());
        match layout.rows.iter().find(is_ragged) {
            Some(row) => Err(Error::RaggedRow(row.line)),
            None => Ok(layout),
        }
    }

    /// The columns that have one of `headers`, in the order of `headers`.
    pub fn columns(&self, headers: &[&str]) -> Vec<usize> {
        let own: Vec<_> = self.header.texts().map(squash).collect();
        headers.iter().filter_map(|header| own.iter().position(|own| own == header)).collect()
    }

    pub fn column(&self, headers: &[&str]) -> Option<usize> {
        self.columns(headers).first().copied()
    }

    fn read(sheet: &Sheet, separator: u8, hand_ins: System) -> Result<Self, Error> {
        let mut rows = sheet.rows(separator)?.into_iter().peekable();
        while let Some(header) = rows.next() {
            if let Some(system) = system_of(&header, rows.peek(), hand_ins) {
                return Ok(Self { separator, system, header, rows: rows.collect() });
            }
        }
        Err(Error::NoHeader)
    }
}

/// `None` if the row is no header, but a title or a `sep=` line.
fn system_of(row: &Row, next: Option<&Row>, hand_ins: System) -> Option<System> {
    let headers: Vec<_> = row.texts().map(squash).filter(|header| !header.is_empty()).collect();
    let has = |wanted: &&str| headers.iter().any(|header| header == wanted);
    let signed = SIGNS.iter().find(|(_, sign)| sign.iter().all(has)).map(|&(system, _)| system);
    let is_blackboard = has(&"username") && row.texts().any(|header| header.contains("] |"));
    // Moodle's headers are in the site's language, but its participants look alike in all.
    let is_translated = hand_ins == System::Moodle
        && headers.len() > 2
        && next.is_some_and(|next| participant(next.text(0)).is_some());
    let unsigned = (KEY_HEADERS.iter().any(has) || is_translated).then_some(hand_ins);
    signed
        .or(is_blackboard.then_some(System::Blackboard))
        .or(unsigned)
        .filter(|_| headers.len() > 1)
}

/// The number in Moodle's `Participant 70211`.
pub fn participant(cell: &str) -> Option<&str> {
    let prefix = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&cell[prefix.len()..]).filter(|digits| !digits.is_empty())
}

/// Looks past Brightspace's `#`, and past what a spreadsheet does to a number.
pub fn id_key(id: &str) -> String {
    let id = id.trim().trim_start_matches(['#', '\'']);
    let whole = id.trim_end_matches('0').strip_suffix(['.', ',']).unwrap_or(id);
    whole.parse::<u128>().map_or_else(|_| id.to_lowercase(), |number| number.to_string())
}
