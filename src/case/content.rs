//! What a stream or a file holds: text where it is text, and bytes where it is not.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use crate::compare::Rule;
use crate::model::{File, text};

/// How many bytes are shown, and how many on a line.
const MOST_SHOWN: usize = 1024;
const ROW: usize = 16;

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub enum Content {
    Text(Arc<str>),
    Bytes(Arc<[u8]>),
}

/// By path, from the program's folder.
pub type Files = BTreeMap<String, Content>;

impl Content {
    /// Just these bytes.
    pub fn of(bytes: &[u8]) -> Self {
        match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => text.into(),
            _ => Self::Bytes(bytes.into()),
        }
    }

    /// A file as an editor on any system saved it, with LF line ends if it is text.
    pub fn saved(bytes: &[u8]) -> Self {
        let text = text::decode(bytes);
        let is_damaged =
            text.contains(char::REPLACEMENT_CHARACTER) && str::from_utf8(bytes).is_err();
        match is_damaged || text.contains('\0') {
            true => Self::Bytes(bytes.into()),
            false => (*text.replace("\r\n", "\n").replace('\r', "\n")).into(),
        }
    }

    /// Whether it is text in an old 8-bit encoding, rather than data.
    pub fn is_misencoded(&self) -> bool {
        let Self::Bytes(bytes) = self else { return false };
        let plain = bytes.iter().filter(|byte| byte.is_ascii()).count();
        plain * 2 > bytes.len()
            && bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
    }

    /// With a last line break, unless `rule` would then demand one.
    pub fn as_answer(&self, rule: &Rule) -> Self {
        match self.text().ends_with(|last| last != '\n') && !rule.is_exact() {
            true => (*format!("{self}\n")).into(),
            false => self.clone(),
        }
    }

    /// Empty for bytes.
    pub fn text(&self) -> &str {
        if let Self::Text(text) = self { text } else { "" }
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    pub fn is_blank(&self) -> bool {
        self.bytes().trim_ascii().is_empty()
    }

    pub fn file(&self, path: impl Into<String>) -> File {
        let bytes = match self.clone() {
            Self::Text(text) => text.into(),
            Self::Bytes(bytes) => bytes,
        };
        File { path: path.into(), bytes }
    }

    /// Writes it under a heading, as one of several parts.
    pub(super) fn write_as(&self, heading: &str, f: &mut fmt::Formatter) -> fmt::Result {
        let shown = self.to_string();
        let end = if shown.is_empty() || shown.ends_with('\n') { "" } else { "\n" };
        write!(f, "[{heading}]\n{shown}{end}")
    }
}

impl Default for Content {
    fn default() -> Self {
        "".into()
    }
}

impl From<&str> for Content {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Content {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Bytes(bytes) = self else { return f.write_str(self.text()) };
        writeln!(f, "({}, in hexadecimal)", text::count(bytes.len(), "byte"))?;
        for row in bytes.chunks(ROW).take(MOST_SHOWN / ROW) {
            let pairs: Vec<_> = row.iter().map(|byte| format!("{byte:02x}")).collect();
            writeln!(f, "{}", pairs.join(" "))?;
        }
        f.write_str(if bytes.len() > MOST_SHOWN { "…\n" } else { "" })
    }
}

/// A text file as an editor on any system saved it, with LF line ends and a final one.
pub fn clean_text(bytes: &[u8]) -> String {
    let mut clean = text::decode(bytes).replace("\r\n", "\n").replace('\r', "\n");
    if !clean.is_empty() && !clean.ends_with('\n') {
        clean.push('\n');
    }
    clean
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_tidied_and_data_is_not() {
        assert_eq!(Content::saved(b"\xef\xbb\xbfa\r\nb"), "a\nb".into());
        assert_eq!(Content::saved(b"\xff\xfea\0\r\0\n\0"), "a\n".into());
        for data in [&b"\xff\0\0\0"[..], b"\r\n\0\0", b"\xff\xfe\0\0"] {
            assert_eq!(Content::saved(data).bytes(), data);
            assert!(!Content::saved(data).is_misencoded());
        }
        assert!(Content::saved(b"caf\xe9\r\n").is_misencoded());
    }
}
