//! What a driver of any language writes on standard output.
//!
//! A [`MARK`] comes just before the call, then what the call printed, another mark, and one line:
//! `returned LITERAL`, or `raised Type (Base, Base)`, or `unloaded` if the call failed because the
//! loading had. After an error the status is 1, and the trace is on standard error. `answer.rs` has
//! the words that may stand before a literal.

use crate::case::Returned;
use crate::model::text;

const MARK: u8 = 0x1e;

#[derive(Debug, PartialEq)]
pub struct Reply<'o> {
    pub has_started: bool,
    pub printed: &'o [u8],
    /// `None` if the call ended in any other way.
    pub returned: Option<Returned>,
}

impl<'o> Reply<'o> {
    pub fn read(output: &'o [u8]) -> Self {
        let Some(start) = output.iter().position(|&byte| byte == MARK) else {
            return Self { has_started: false, printed: &[], returned: None };
        };
        let rest = &output[start + 1..];
        let (printed, last) =
            rest.split_at(rest.iter().rposition(|&byte| byte == MARK).unwrap_or(rest.len()));
        let last = text::decode(last.get(1..).unwrap_or_default());
        let last = last.lines().next().unwrap_or_default();
        let returned = match last.split_once(' ') {
            Some(("returned", value)) => Some(Returned::Value(format!("{value}\n").into())),
            Some(("raised", kinds)) => Some(Returned::Error(kinds.trim_end_matches(" ()").into())),
            _ => None,
        };
        Self { has_started: last != "unloaded", printed, returned }
    }
}
