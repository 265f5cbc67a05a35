//! A list of who is in which group, for gradebooks that do not say.

use std::collections::HashMap;

use super::Error;
use super::layout::{GROUP_HEADERS, Layout, id_key};
use super::sheet::{Row, Sheet};
use crate::model::System;

/// What Canvas's list of groups calls the columns of its gradebook.
const CANVAS_KEYS: [(&str, &str); 3] =
    [("canvasuserid", "id"), ("userid", "sisuserid"), ("loginid", "sisloginid")];
const SHARED_KEYS: [&str; 9] = [
    "id",
    "identifier",
    "username",
    "orgdefinedid",
    "sisuserid",
    "sisloginid",
    "studentid",
    "email",
    "emailaddress",
];

pub struct Groups {
    /// The gradebook's column that the list goes by.
    key_column: usize,
    by_key: HashMap<String, String>,
}

impl Groups {
    pub fn read(list: &[u8], gradebook: &Layout) -> Result<Self, Error> {
        let list = Layout::find(&Sheet::decode(list)?, System::Folders)?;
        let group_column = list.column(GROUP_HEADERS).ok_or(Error::NoGroupColumns)?;
        let mut pairs = CANVAS_KEYS.into_iter().chain(SHARED_KEYS.map(|header| (header, header)));
        let (listed_column, key_column) = pairs
            .find_map(|(listed, own)| list.column(&[listed]).zip(gradebook.column(&[own])))
            .ok_or(Error::NoGroupColumns)?;
        let mut by_key = HashMap::new();
        for row in &list.rows {
            let (key, group) = (id_key(row.text(listed_column)), row.text(group_column));
            if !key.is_empty() && !group.is_empty() {
                let earlier = by_key.insert(key, group.to_owned());
                if earlier.is_some_and(|earlier| earlier != group) {
                    return Err(Error::TwoGroups(row.line));
                }
            }
        }
        Ok(Self { key_column, by_key })
    }

    /// Empty for a student in no group.
    pub fn of(&self, row: &Row) -> &str {
        self.by_key.get(&id_key(row.text(self.key_column))).map_or("", String::as_str)
    }
}
