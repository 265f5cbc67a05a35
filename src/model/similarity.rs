//! How alike the programs for one problem are. It is for the instructor alone, and costs no points.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::SourceText;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Similarity {
    pub comparisons: Vec<Comparison>,
    pub uncompared: Vec<Uncompared>,
}

/// A program that could not be compared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Uncompared {
    pub problem: String,
    pub id: String,
    pub why: String,
}

/// The programs for one problem in one language, compared with each other.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub problem: String,
    /// Its name, such as "C and C++".
    pub language: String,
    /// How many programs of the class were compared.
    pub students: usize,
    /// How many programs from outside the class were compared with them.
    pub outside: usize,
    /// How many of the class's programs have too little of their own ever to be flagged.
    pub too_short: usize,
    /// Students by the largest share of their program that one other has too, in equal steps.
    pub closest_matches: Vec<usize>,
    /// The median of those shares.
    pub usual_overlap: f64,
    /// The overlap from which a pair stands out.
    pub threshold: f64,
    /// The ids that flagged pairs join, directly or through others.
    pub groups: Vec<Vec<String>>,
    /// The flagged pairs that join each group, then the closest of the rest.
    pub pairs: Vec<SimilarPair>,
    /// The programs that those pairs name.
    pub programs: Vec<ComparedProgram>,
}

impl Comparison {
    /// Whether similarity means nothing for most of the class.
    pub fn is_too_short(&self) -> bool {
        self.too_short * 2 > self.students
    }

    pub fn program(&self, id: &str) -> Option<&ComparedProgram> {
        self.programs.iter().find(|program| program.id == id)
    }

    /// The first or the second program of a pair.
    pub fn side(&self, pair: &SimilarPair, side: usize) -> Option<&ComparedProgram> {
        self.programs
            .iter()
            .find(|it| it.id == pair.students[side] && it.upload == pair.uploads[side])
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ComparedProgram {
    /// A student's id, or what a program from outside the class is called.
    pub id: String,
    /// The student's name. It may be empty.
    pub name: String,
    pub is_outside: bool,
    /// Which of the student's uploads it is, from 1, unless it is the one that is graded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub upload: Option<usize>,
    pub files: Vec<SourceText>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct SimilarPair {
    /// Ids of [`Comparison::programs`].
    pub students: [String; 2],
    /// Their [`ComparedProgram::upload`]s.
    #[serde(default)]
    pub uploads: [Option<usize>; 2],
    /// Where each has a stretch that is too long and rare to be shared by chance.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub part: Option<[Span; 2]>,
    /// From 0 to 1: how alike the two are in structure and in words. Pairs are ranked by it.
    pub score: f64,
    /// From 0 to 1: how much of the smaller one's structure the other has too.
    pub overlap: f64,
    pub is_flagged: bool,
    /// In the order of the first program.
    pub passages: Vec<Passage>,
    /// The rarest first.
    pub rarities: Vec<Rarity>,
}

/// A stretch of code that two programs share, apart from names, strings and layout.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// Where it is in each program. Comments and unused code split it into several spans.
    pub spans: [Vec<Span>; 2],
    /// Much of the class has it too.
    pub is_common: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// An index into [`ComparedProgram::files`].
    pub file: usize,
    /// Bytes of that file's text, as UTF-8.
    pub bytes: Range<usize>,
}

/// Something that two programs share with few others or none.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Rarity {
    pub kind: RarityKind,
    pub text: String,
    /// How many programs have it, these two included.
    pub programs: usize,
}

/// The most telling first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RarityKind {
    Comment,
    String,
    /// One word of a comment or a string, such as a misspelling.
    Word,
    Name,
    Number,
    WrongOutput,
}

/// One line of the ranking.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct RankedPair<'a> {
    pub problem: &'a str,
    pub students: [&'a str; 2],
    pub score: f32,
    pub flagged: bool,
}
