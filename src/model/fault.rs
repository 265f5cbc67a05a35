use std::fmt::Display;

use serde::Serialize;

/// A failure that is not a student's.
///
/// It is a different type from a verdict so that it cannot become a grade.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, thiserror::Error)]
pub enum Fault {
    /// The judge, its sandbox or the machine failed, and may do better another time.
    #[error("{0}")]
    Machine(String),
    /// Installing this Debian package would mend it. Advice may follow its name, after a comma.
    #[error("{what}: install the package {package}")]
    Missing { what: String, package: String },
    /// One of the problem's own programs is broken, such as its solution or its checker.
    #[error("{0}")]
    Problem(String),
}

impl Fault {
    pub fn missing(what: impl Display, package: &str) -> Self {
        Self::Missing { what: what.to_string(), package: package.into() }
    }

    /// The package that is missing, unless there is a choice to make.
    pub fn package(&self) -> Option<&str> {
        let Self::Missing { package, .. } = self else { return None };
        package.split(',').next().filter(|_| !package.contains(", or "))
    }

    /// For `map_err`: a step that the machine failed, in front of its cause.
    pub fn during<E: Display>(step: impl Display) -> impl FnOnce(E) -> Self {
        move |cause| Self::Machine(format!("{step}: {cause}"))
    }

    /// The same fault, with the name of what it befell in front.
    pub fn about(mut self, subject: impl Display) -> Self {
        let (Self::Machine(what) | Self::Missing { what, .. } | Self::Problem(what)) = &mut self;
        *what = format!("{subject}: {what}");
        self
    }
}
