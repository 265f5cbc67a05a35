use crate::model::Fault;

/// Why a problem cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Something that the instructor must mend.
    #[error("{0}")]
    Exam(String),
    #[error(transparent)]
    Fault(#[from] Fault),
}

impl Error {
    /// Puts the name of what is at fault in front of the message.
    pub fn about(self, subject: &str) -> Self {
        match self {
            Self::Exam(message) => Self::Exam(format!("{subject}: {message}")),
            Self::Fault(fault) => Self::Fault(fault.about(subject)),
        }
    }
}
