//! A source file in numbered and coloured lines, with what was said about each.

use crate::language::{Kind, Languages};
use crate::model::{ProblemResult, SourceText};

pub struct Listing<'r> {
    pub path: &'r str,
    pub text: String,
    pub lines: Vec<Line<'r>>,
}

#[derive(Default)]
pub struct Line<'r> {
    pub pieces: Vec<Piece>,
    pub comment: Option<&'r str>,
    pub diagnosis: Option<&'r str>,
    /// The line as a one-edit fix has it.
    pub fix: Option<&'r str>,
}

pub struct Piece {
    /// A class of the style sheet, or empty.
    pub class: &'static str,
    pub text: String,
}

impl<'r> Listing<'r> {
    pub fn new(file: &'r SourceText, result: &'r ProblemResult, languages: &Languages) -> Self {
        let text = with_plain_line_ends(&file.text);
        let tokens = match result.language.as_deref().and_then(|id| languages.get(id)) {
            Some(language) => language
                .tokens(text.as_bytes())
                .into_iter()
                .map(|own| (class(own.kind), own.range))
                .collect(),
            None => vec![("", 0..text.len())],
        };
        let mut lines: Vec<_> = text.lines().map(|_| Line::default()).collect();
        let mut at = 0;
        for (class, range) in tokens {
            for part in text[range].split_inclusive('\n') {
                let (pieces, visible) = (&mut lines[at].pieces, part.trim_end_matches('\n'));
                match pieces.last_mut() {
                    Some(last) if last.class == class => last.text += visible,
                    _ => pieces.push(Piece { class, text: visible.into() }),
                }
                at += usize::from(part.ends_with('\n'));
            }
        }
        for (number, line) in (1..).zip(&mut lines) {
            let is_here = |path: &str, line: usize| path == file.path && line == number;
            let comment = result.comments.iter().find(|own| is_here(&own.file, own.line));
            line.comment = comment.map(|own| &*own.text);
            let diagnosis = result.diagnosis.as_ref().filter(|own| is_here(&own.file, own.line));
            line.diagnosis = diagnosis.map(|own| &*own.summary);
            let fix = result.fix.as_ref().filter(|own| is_here(&own.file, own.line));
            line.fix = fix.map(|own| own.after.trim());
        }
        Self { path: &file.path, text, lines }
    }
}

pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

fn class(kind: Kind) -> &'static str {
    match kind {
        Kind::Keyword => "keyword",
        Kind::Number => "number",
        Kind::String => "string",
        Kind::Comment => "remark",
        Kind::Name | Kind::Operator | Kind::Space => "",
    }
}
