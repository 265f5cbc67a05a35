//! Lays out styled text. All text enters through [`Text`], which disarms terminal escapes.

use std::ops::Add;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::model::text::visible_line;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const WARN: Style = AnsiColor::Yellow.on_default();

const PAGE_WIDTH: usize = 100;
const GAP: &str = "  ";

/// Part of one line, which knows its width on the screen.
#[derive(Default, Clone)]
pub struct Text {
    styled: String,
    width: usize,
}

pub fn styled(style: Style, text: impl AsRef<str>) -> Text {
    let text = visible_line(text.as_ref());
    let styled = if text.is_empty() { String::new() } else { format!("{style}{text}{style:#}") };
    Text { styled, width: text.width() }
}

pub fn plain(text: impl AsRef<str>) -> Text {
    styled(PLAIN, text)
}

impl Add for Text {
    type Output = Self;

    fn add(self, next: Self) -> Self {
        Self { styled: self.styled + &next.styled, width: self.width + next.width }
    }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

#[derive(Default)]
pub struct Page {
    text: String,
    indent: usize,
}

impl Page {
    pub fn finish(self) -> String {
        self.text
    }

    pub fn line(&mut self, text: Text) {
        let line = " ".repeat(self.indent) + &text.styled;
        self.text += line.trim_end_matches(' ');
        self.text.push('\n');
    }

    /// One empty line, unless the page is empty or already ends in one.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// A heading with its body indented below it.
    pub fn under(&mut self, heading: Text, body: impl FnOnce(&mut Self)) {
        self.line(heading);
        self.indent += GAP.len();
        body(self);
        self.indent -= GAP.len();
    }

    /// A paragraph with a heading, left out when there are no items.
    pub fn section<T>(&mut self, title: &str, items: &[T], item: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.gap();
            self.under(styled(BOLD, title), |page| items.iter().for_each(|each| item(page, each)));
        }
    }

    /// A line of someone else's text, behind a bar so that it cannot pass for the judge's.
    pub fn quote(&mut self, style: Style, line: &str) {
        self.line(styled(DIM, "│ ") + styled(style, line.replace('\t', "    ")));
    }

    /// Items side by side, on as many lines as they need.
    pub fn flow(&mut self, items: impl IntoIterator<Item = Text>) {
        let mut line = Text::default();
        for item in items {
            if line.width > 0 && self.indent + line.width + item.width > PAGE_WIDTH {
                self.line(std::mem::take(&mut line));
            }
            line = line + item + plain(GAP);
        }
        if line.width > 0 {
            self.line(line);
        }
    }

    pub fn table(&mut self, columns: &[Align], rows: Vec<Vec<Text>>) {
        let widths = column_widths(columns, &rows);
        for row in rows {
            self.line(aligned(row, columns, &widths));
        }
    }
}

pub fn column_widths(columns: &[Align], rows: &[Vec<Text>]) -> Vec<usize> {
    let widest = |i| rows.iter().filter_map(|row| row.get(i)).map(|c: &Text| c.width).max();
    (0..columns.len()).map(|i| widest(i).unwrap_or(0)).collect()
}

pub fn aligned(row: Vec<Text>, columns: &[Align], widths: &[usize]) -> Text {
    let cells = row.into_iter().zip(columns).zip(widths).filter(|(_, width)| **width > 0);
    cells.fold(Text::default(), |line, ((cell, align), width)| {
        let padding = plain(" ".repeat(width.saturating_sub(cell.width)));
        match align {
            Align::Left => line + cell + padding + plain(GAP),
            Align::Right => line + padding + cell + plain(GAP),
        }
    })
}
