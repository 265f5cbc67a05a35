//! What the instructor has told the whole class. It outlasts a restart.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Context;
use chrono::{Local, SubsecRound};
use serde::{Deserialize, Serialize};

use crate::model::Time;
use crate::store::replace_file;

pub struct Announcements {
    path: PathBuf,
    made: Mutex<Made>,
}

#[derive(Default, Clone, Serialize, Deserialize)]
#[serde(default)]
struct Made {
    announcement: Vec<Announcement>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Announcement {
    pub at: Time,
    pub text: String,
}

impl Announcements {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join("announcements.toml");
        let read = || -> anyhow::Result<Made> {
            Ok(if path.exists() {
                toml::from_str(&fs::read_to_string(&path)?)?
            } else {
                Made::default()
            })
        };
        let made = read().with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, made: made.into() })
    }

    /// The latest first.
    pub fn all(&self) -> Vec<Announcement> {
        let made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        made.announcement.iter().rev().cloned().collect()
    }

    /// It is shown even if it cannot be saved: it may be about the full disk.
    pub fn add(&self, text: &str) -> anyhow::Result<()> {
        let mut made = self.made.lock().unwrap_or_else(PoisonError::into_inner);
        let at = Local::now().fixed_offset().trunc_subsecs(0);
        made.announcement.push(Announcement { at, text: text.into() });
        replace_file(&self.path, toml::to_string(&*made)?.as_bytes())
            .context("the announcement is shown, but will be gone after a restart")
    }
}
