//! Delimited text that remembers where each cell is.
//!
//! A CSV library would write the file again in its own style. This one splices new cells into the
//! old bytes, so it need not even know which 8-bit encoding the rest is in.

use std::borrow::Cow;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16BE};

use super::Error;

/// How `.xlsx` and the older `.xls` start.
const WORKBOOK_SIGNATURES: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub struct Sheet<'a> {
    encoding: &'static Encoding,
    byte_order_mark: &'a [u8],
    /// The rest of the file; as UTF-8 if it was UTF-16.
    body: Cow<'a, [u8]>,
}

pub struct Row {
    pub line: usize,
    /// Never empty.
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    span: Range<usize>,
    is_quoted: bool,
}

pub struct Edit<'a> {
    pub row: &'a Row,
    pub column: usize,
    /// It holds no line break.
    pub text: String,
}

impl Row {
    /// Trimmed, and empty past the end of the row.
    pub fn text(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.text.trim())
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.text.trim())
    }

    pub fn is_blank(&self) -> bool {
        self.texts().all(str::is_empty)
    }
}

impl<'a> Sheet<'a> {
    pub fn decode(bytes: &'a [u8]) -> Result<Self, Error> {
        if WORKBOOK_SIGNATURES.iter().any(|signature| bytes.starts_with(signature)) {
            return Err(Error::Workbook);
        }
        let (encoding, mark_length) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (byte_order_mark, rest) = bytes.split_at(mark_length);
        let body: Cow<[u8]> = if encoding == UTF_8 {
            rest.into()
        } else {
            let text = encoding.decode_without_bom_handling_and_without_replacement(rest);
            text.ok_or(Error::NotText)?.into_owned().into_bytes().into()
        };
        if body.iter().take(2).any(|&byte| byte == 0) {
            return Err(Error::NotText);
        }
        Ok(Self { encoding, byte_order_mark, body })
    }

    /// The rows that are not blank.
    pub fn rows(&self, separator: u8) -> Result<Vec<Row>, Error> {
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        let (mut start, mut line, mut first_line) = (0, 1, 1);
        while start <= self.body.len() {
            let cell = self.cell(start, separator).ok_or(Error::OpenQuote(line))?;
            let after = &self.body[cell.span.end..];
            start = cell.span.end + if after.starts_with(b"\r\n") { 2 } else { 1 };
            line += cell.text.matches('\n').count();
            cells.push(cell);
            if after.first() != Some(&separator) {
                rows.push(Row { line: first_line, cells: std::mem::take(&mut cells) });
                line += 1;
                first_line = line;
            }
        }
        rows.retain(|row| !row.is_blank());
        Ok(rows)
    }

    /// The whole file, in its own encoding, with the edits made.
    pub fn edited(&self, separator: u8, mut edits: Vec<Edit>) -> Vec<u8> {
        edits.sort_by_key(|edit| (edit.row.line, edit.column));
        let (mut body, mut copied) = (Vec::new(), 0);
        for edits in edits.chunk_by(|a, b| a.row.line == b.row.line) {
            let cells = &edits[0].row.cells;
            let mut last_column = cells.len() - 1;
            let row_end = cells[last_column].span.end;
            for Edit { column, text, .. } in edits {
                let old = cells.get(*column);
                let span = old.map_or(row_end..row_end, |cell| cell.span.clone());
                body.extend(&self.body[copied..span.start]);
                copied = span.end;
                // A spreadsheet may have dropped the empty cells at the end of the row.
                body.extend(std::iter::repeat_n(separator, column.saturating_sub(last_column)));
                last_column = last_column.max(*column);
                let is_quoted = old.is_some_and(|cell| cell.is_quoted);
                let quote = if is_quoted || text.contains([char::from(separator), '"']) {
                    "\""
                } else {
                    ""
                };
                body.extend(format!("{quote}{}{quote}", text.replace('"', "\"\"")).bytes());
            }
        }
        body.extend(&self.body[copied..]);
        [self.byte_order_mark, &self.encode(body)].concat()
    }

    /// `None` if it opens a quote and never closes it.
    fn cell(&self, start: usize, separator: u8) -> Option<Cell> {
        let rest = &self.body[start..];
        let is_quoted = rest.iter().find(|&&byte| byte != b' ') == Some(&b'"');
        let mut in_quotes = false;
        let length = rest.iter().position(|&byte| {
            in_quotes ^= is_quoted && byte == b'"';
            !in_quotes && [separator, b'\r', b'\n'].contains(&byte)
        });
        let length = length.or((!in_quotes).then_some(rest.len()))?;
        let raw = String::from_utf8_lossy(&rest[..length]);
        let inner = raw.trim().strip_prefix('"').and_then(|inner| inner.strip_suffix('"'));
        let text = inner.map_or_else(|| raw.to_string(), |inner| inner.replace("\"\"", "\""));
        Some(Cell { text, span: start..start + length, is_quoted })
    }

    fn encode(&self, body: Vec<u8>) -> Vec<u8> {
        if self.encoding == UTF_8 {
            return body;
        }
        let to_bytes = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
        String::from_utf8_lossy(&body).encode_utf16().flat_map(to_bytes).collect()
    }
}
