//! What went wrong on the machine while it served. Students are spared the details.

use std::sync::{Mutex, PoisonError};

/// A full disk fails every upload, and must not flood the terminal as well.
const MOST_TOLD: usize = 50;

pub struct Troubles {
    warn: fn(&str),
    told: Mutex<Vec<String>>,
}

impl Troubles {
    pub fn new(warn: fn(&str)) -> Self {
        Self { warn, told: Mutex::default() }
    }

    /// Tells the instructor, once.
    pub fn tell(&self, trouble: String) {
        let mut told = self.told.lock().unwrap_or_else(PoisonError::into_inner);
        if told.len() < MOST_TOLD && !told.contains(&trouble) {
            (self.warn)(&trouble);
            told.push(trouble);
        }
    }

    pub fn all(&self) -> Vec<String> {
        self.told.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
