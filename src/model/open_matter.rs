/// Something that waits for a person's decision, as the report lists it.
#[derive(Debug, Clone, PartialEq)]
pub struct OpenMatter {
    /// A word or two, such as "in doubt".
    pub kind: &'static str,
    pub title: String,
    pub note: String,
    /// Student ids.
    pub students: Vec<String>,
}
