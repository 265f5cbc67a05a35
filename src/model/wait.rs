use serde::{Deserialize, Serialize};

/// A moment at which a program at a terminal waited for input.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wait {
    /// How many bytes of standard output came before.
    pub printed: usize,
    /// False if the input was used up.
    pub got_line: bool,
}
