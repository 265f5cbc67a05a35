//! A TOML file that people edit, and errors that quote the line at fault.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use crate::archive::read_up_to;
use crate::model::{Size, text};
use crate::store::migrate;

/// Room for a decision about every problem of every student of the largest class.
const LARGEST: Size = Size::mib(32);

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

pub struct Document {
    path: PathBuf,
    pub text: String,
}

impl Document {
    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let fail = |cause: &dyn Display| Error(format!("{}: {cause}", path.display()));
        let file = std::fs::File::open(path).map_err(|cause| fail(&cause))?;
        let bytes = read_up_to(file, LARGEST).map_err(|cause| fail(&cause))?;
        let document = Self::new(path, text::decode(&bytes).into_owned());
        let damage = document.text.find(char::REPLACEMENT_CHARACTER);
        // The judge writes the decisions back, which would make the damage permanent.
        match damage.filter(|_| path.ends_with("decisions.toml") && str::from_utf8(&bytes).is_err())
        {
            Some(at) => Err(document.error_at(at..at, "this is not UTF-8. Save the file as UTF-8")),
            None => Ok(document),
        }
    }

    pub fn folder(&self) -> PathBuf {
        self.path.parent().map(Path::to_owned).unwrap_or_default()
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        let migrated = toml::de::DeTable::parse(&self.text).and_then(|mut table| {
            migrate::toml(table.get_mut());
            T::deserialize(toml::de::Deserializer::from(table))
        });
        migrated.map_err(|error| match error.span().filter(|span| span.end > 0) {
            Some(span) => self.error_at(span, error.message()),
            None => self.error(error.message()),
        })
    }

    pub fn error(&self, message: impl Display) -> Error {
        Error(format!("{}: {message}", self.path.display()))
    }

    pub fn error_at(&self, span: Range<usize>, message: impl Display) -> Error {
        let number = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let line = text::head(self.text.lines().nth(number).unwrap_or_default().trim(), 1, 100);
        Error(format!("{}, line {}: {message}\n    {line}", self.path.display(), number + 1))
    }
}
