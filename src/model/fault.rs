/// A failure of the judge, the machine or the exam's own programs.
///
/// It is a different type from a verdict so that it cannot become a student's grade.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub String);

impl Fault {
    /// For `map_err`: names the step that failed in front of its cause.
    pub fn during<E: std::fmt::Display>(step: impl std::fmt::Display) -> impl FnOnce(E) -> Self {
        move |cause| Self(format!("{step}: {cause}"))
    }
}
