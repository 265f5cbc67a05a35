//! A source file as numbered lines, each with what the judge and the markers say about it.

use super::colouring::{Piece, coloured_lines};
use super::outcome::is_excused;
use crate::language::Languages;
use crate::model::{ProblemResult, SourceText};

pub struct NumberedFile<'a> {
    pub path: &'a str,
    pub lines: Vec<NumberedLine<'a>>,
    /// Why the file may not look as its author expects.
    pub oddities: Vec<&'static str>,
    /// Remarks on lines that are not shown, as after a cut.
    pub unplaced: Vec<Remark<'a>>,
}

pub struct NumberedLine<'a> {
    pub pieces: Vec<Piece<'a>>,
    pub remarks: Vec<Remark<'a>>,
}

pub struct Remark<'a> {
    pub speaker: Speaker,
    /// From 1.
    pub line: usize,
    pub text: &'a str,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speaker {
    Judge,
    Marker,
}

impl<'a> NumberedFile<'a> {
    pub fn new(file: &'a SourceText, result: &'a ProblemResult, languages: &Languages) -> Self {
        let language = result.language.as_deref().and_then(|id| languages.get(id));
        let lines = coloured_lines(&file.text, language).into_iter();
        let lines = lines.map(|pieces| NumberedLine { pieces, remarks: Vec::new() });
        let (mut lines, mut unplaced) = (lines.collect::<Vec<_>>(), Vec::new());
        let found =
            result.diagnosis.iter().filter(|said| said.file == file.path && !is_excused(result));
        let found = found.map(|said| Remark {
            speaker: Speaker::Judge,
            line: said.line,
            text: &said.summary,
        });
        let written = result.comments.iter().filter(|said| said.file == file.path);
        let written = written.map(|said| Remark {
            speaker: Speaker::Marker,
            line: said.line,
            text: &said.text,
        });
        for remark in found.chain(written) {
            match remark.line.checked_sub(1).and_then(|at| lines.get_mut(at)) {
                Some(line) => line.remarks.push(remark),
                None => unplaced.push(remark),
            }
        }
        Self { path: &file.path, lines, oddities: oddities(&file.text, result), unplaced }
    }

    pub fn has_remarks(&self) -> bool {
        !self.unplaced.is_empty() || self.lines.iter().any(|line| !line.remarks.is_empty())
    }
}

fn oddities(text: &str, result: &ProblemResult) -> Vec<&'static str> {
    let is_executable = result.language.as_deref() == Some(crate::language::EXECUTABLE);
    let oddities = [
        (
            text.is_empty() && is_executable,
            "This is a compiled program, so it has no text to show.",
        ),
        (text.trim().is_empty() && !is_executable, "This file is empty. Perhaps it was not saved."),
        (
            text.contains('\r') && !text.contains('\n'),
            "This file's lines end with a carriage return alone, as on very old Macs. Some \
             compilers read such a file as one long line.",
        ),
        (text.ends_with('…'), "This file is too long to show whole. All of it was graded."),
    ];
    oddities.into_iter().filter(|(holds, _)| *holds).map(|(_, words)| words).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{LineComment, Status};
    use crate::report::fixture::LANGUAGES;

    fn file(text: &str) -> SourceText {
        SourceText { path: "a.c".into(), text: text.into() }
    }

    #[test]
    fn a_comment_stays_on_its_line_whatever_the_line_ends() {
        let comment = |file: &str, line| LineComment { file: file.into(), line, text: "Hm".into() };
        let comments = vec![comment("a.c", 3), comment("b.c", 1), comment("a.c", 9)];
        let result = ProblemResult { comments, ..ProblemResult::new("p", Status::Failed) };
        for end in ["\n", "\r\n", "\r"] {
            let file = file(&["a", "", "b", ""].join(end));
            let numbered = NumberedFile::new(&file, &result, &LANGUAGES);
            let lines = numbered.lines.iter().map(|line| (line.pieces.len(), line.remarks.len()));
            assert_eq!(lines.collect::<Vec<_>>(), [(1, 0), (0, 0), (1, 1)]);
            assert_eq!((numbered.unplaced.len(), numbered.oddities.is_empty()), (1, end != "\r"));
        }
    }

    #[test]
    fn an_empty_or_cut_file_is_explained() {
        let result = ProblemResult::new("p", Status::Failed);
        assert!(oddities("", &result)[0].contains("empty"));
        assert!(oddities("int x…", &result)[0].contains("too long"));
    }
}
