/// The freedoms that a statement gives to programs.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Rules {
    /// A file that holds the input, besides standard input.
    pub input_file: Option<&'static str>,
    pub answer_in_file_or_html: bool,
    pub space_after_colon_optional: bool,
}

impl Rules {
    /// Standard input to standard output.
    pub const PLAIN: Self =
        Self { input_file: None, answer_in_file_or_html: false, space_after_colon_optional: false };
}
