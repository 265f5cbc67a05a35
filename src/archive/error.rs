use std::io;

use crate::model::Size;

/// Why something could not be read, worded to follow its name and a colon.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("cannot be read ({0})")]
    Io(String),
    #[error("damaged, or not a zip, tar, tar.gz or 7z archive ({0})")]
    Damaged(String),
    #[error("protected by a password")]
    Encrypted,
    #[error("{0} is not supported; unpack it by hand, or pack it as a zip")]
    Unsupported(String),
    #[error("over the limit of {0}")]
    TooLarge(Size),
    #[error("over the limit of {0} files")]
    TooMany(u64),
    #[error("nested deeper than the limit of {0}")]
    TooDeep(usize),
    #[error("a link that leads outside; put the file itself in its place")]
    LinkOut,
    #[error("{path}: {cause}")]
    At { path: String, cause: Box<Error> },
}

impl Error {
    /// Names the file that the error is about.
    pub fn at(self, path: impl ToString) -> Self {
        Self::At { path: path.to_string(), cause: Box::new(self) }
    }
}

impl From<io::Error> for Error {
    /// A limit that was met inside a reader comes back out as itself.
    fn from(error: io::Error) -> Self {
        match error.downcast::<Self>() {
            Ok(own) => own,
            Err(error) if error.raw_os_error().is_some() => Self::Io(error.to_string()),
            Err(error) => Self::Damaged(error.to_string()),
        }
    }
}
