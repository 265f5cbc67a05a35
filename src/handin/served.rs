//! The names under which the online judge keeps its uploads:
//! `STUDENT/PROBLEM/upload-7_2031-03-09T20-59-01Z/FILE`, and the students' names at the top.

use std::collections::BTreeMap;
use std::io::Read;

use chrono::{DateTime, NaiveDateTime, Utc};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::archive::{Error, read_up_to};
use crate::model::Size;

pub const NAMES: &str = "served.toml";
/// Uploads are written here, and moved to their place once whole.
pub const DRAFTS: &str = ".incoming";

const TIME: &str = "%Y-%m-%dT%H-%M-%SZ";
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%').add(b'/').add(b'\\').add(b':');

#[derive(Default, Serialize, Deserialize)]
pub struct Names {
    /// By id.
    pub names: BTreeMap<String, String>,
}

/// Which of a student's uploads it is, and when it came. The number decides the order, since a
/// clock can be set back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp {
    pub number: u32,
    pub at: DateTime<Utc>,
}

impl Names {
    pub fn read(file: impl Read) -> Result<Self, Error> {
        let bytes = read_up_to(file, Size::mib(32)).map_err(|error| error.at(NAMES))?;
        toml::from_slice(&bytes).map_err(|error| Error::Io(error.message().into()).at(NAMES))
    }
}

impl Stamp {
    pub fn folder_name(self) -> String {
        format!("upload-{}_{}", self.number, self.at.format(TIME))
    }

    pub fn read(folder_name: &str) -> Option<Self> {
        let (number, time) = folder_name.strip_prefix("upload-")?.split_once('_')?;
        let at = NaiveDateTime::parse_from_str(time, TIME).ok()?.and_utc();
        Some(Self { number: number.parse().ok()?, at })
    }
}

/// The problem, the stamp and the rest of a path in a student's folder, if it is in an upload.
pub fn split(path: &str) -> Option<(String, Stamp, &str)> {
    let mut parts = path.splitn(3, '/');
    let (problem, stamp) = (id_of(parts.next()?), Stamp::read(parts.next()?)?);
    Some((problem, stamp, parts.next().unwrap_or_default()))
}

/// The folder for a student's or a problem's id, which is the id itself unless that is unsafe.
pub fn folder_name(id: &str) -> String {
    let escape = |c: char| match c.is_ascii() {
        true => utf8_percent_encode(&c.to_string(), ESCAPED).to_string(),
        false => c.into(),
    };
    let name: String = id.chars().map(escape).collect();
    name.strip_prefix('.').map_or(name.clone(), |rest| format!("%2E{rest}"))
}

pub fn id_of(folder_name: &str) -> String {
    percent_decode_str(folder_name).decode_utf8_lossy().into()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn any_id_is_one_visible_folder_and_is_read_back(id in "[a./%2E\\\\é\n ]{1,6}", number: u32) {
            let name = folder_name(&id);
            prop_assert!(!name.starts_with('.') && !name.contains(['/', '\\', '\n']));
            let stamp = Stamp { number, at: DateTime::from_timestamp(number.into(), 0).unwrap() };
            let path = format!("{name}/{}/src/a.c", stamp.folder_name());
            prop_assert_eq!(split(&path), Some((id, stamp, "src/a.c")));
        }
    }
}
