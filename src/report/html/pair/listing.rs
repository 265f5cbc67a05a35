//! One program of a pair, cut into lines and into the pieces that are marked or not.

use crate::model::{ComparedProgram, Passage};

/// How many colours `pair.css` has.
const COLOURS: usize = 5;

pub struct Listing<'a> {
    pub program: &'a ComparedProgram,
    /// 0 for the left, and 1 for the right.
    pub side: usize,
    pub files: Vec<FileListing<'a>>,
}

pub struct FileListing<'a> {
    pub path: &'a str,
    pub lines: Vec<Vec<Piece<'a>>>,
}

pub struct Piece<'a> {
    pub text: &'a str,
    pub mark: Option<Mark>,
}

#[derive(Clone, Copy)]
pub struct Mark {
    /// The passage's, from 1.
    pub number: usize,
    pub is_common: bool,
    /// The passage begins here.
    pub is_start: bool,
}

impl Mark {
    pub fn class(&self) -> String {
        if self.is_common { "common".into() } else { format!("colour-{}", self.number % COLOURS) }
    }
}

impl<'a> Listing<'a> {
    pub fn new(program: &'a ComparedProgram, passages: &[Passage], side: usize) -> Self {
        let mut marks = vec![Vec::new(); program.files.len()];
        for (number, passage) in (1..).zip(passages) {
            for (at, span) in passage.spans[side].iter().enumerate() {
                let mark = Mark { number, is_common: passage.is_common, is_start: at == 0 };
                if let Some(in_file) = marks.get_mut(span.file) {
                    in_file.push((span.bytes.clone(), mark));
                }
            }
        }
        let mut files = Vec::new();
        for (source, mut marks) in program.files.iter().zip(marks) {
            marks.sort_by_key(|(bytes, _)| bytes.start);
            let mut file = FileListing { path: &source.path, lines: vec![Vec::new()] };
            let (text, mut done) = (source.text.trim_end(), 0);
            for (bytes, mark) in marks {
                let (before, inside) = (text.get(done..bytes.start), text.get(bytes.clone()));
                if let Some((before, inside)) = before.zip(inside) {
                    file.push(before, None);
                    file.push(inside, Some(mark));
                    done = bytes.end;
                }
            }
            file.push(&text[done..], None);
            files.push(file);
        }
        Self { program, side, files }
    }
}

impl<'a> FileListing<'a> {
    fn push(&mut self, text: &'a str, mut mark: Option<Mark>) {
        for (at, part) in text.split('\n').enumerate() {
            if at > 0 {
                self.lines.push(Vec::new());
            }
            // Indentation is left unmarked, so that the shape of the code still shows.
            let (indent, code) = part.split_at(part.len() - part.trim_start().len());
            let pieces = [Piece { text: indent, mark: None }, Piece { text: code, mark }];
            if let Some(line) = self.lines.last_mut() {
                line.extend(pieces.into_iter().filter(|piece| !piece.text.is_empty()));
            }
            mark = mark.map(|mark| Mark { is_start: false, ..mark });
        }
    }
}
