//! What is compared.

use crate::language::Language;
use crate::model::{ComparedProgram, File, SourceText};

/// Far above any program that is typed, and low enough to bound the memory that one can take.
const MOST_BYTES: usize = 1 << 20;

pub struct Program<'a> {
    pub language: &'a Language,
    pub source: ComparedProgram,
    /// What its student is named on in the download. Partners have an entry in common.
    pub entries: Vec<String>,
    /// Each way in which its output was wrong, in words, if it was run.
    pub wrong_outputs: Vec<String>,
}

/// Why a program is not compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum Incomparable {
    #[error("it has no source code")]
    NoSource,
    #[error("its source is over 1 MiB")]
    TooLarge,
}

/// The text of those files that are text.
pub fn sources(files: &[File]) -> Result<Vec<SourceText>, Incomparable> {
    let files: Vec<_> = files.iter().filter(|file| !file.bytes.starts_with(b"\x7fELF")).collect();
    if files.is_empty() {
        return Err(Incomparable::NoSource);
    }
    if files.iter().map(|file| file.bytes.len()).sum::<usize>() > MOST_BYTES {
        return Err(Incomparable::TooLarge);
    }
    let source = |file: &File| {
        let text = file.text().replace("\r\n", "\n").replace('\r', "\n");
        SourceText { path: file.path.clone(), text }
    };
    Ok(files.into_iter().map(source).collect())
}

/// The id that a language shares with those whose programs can be copied into it almost unchanged.
pub fn family(language: &Language) -> &str {
    match language.id.as_str() {
        "cpp" => "c",
        "python2" => "python",
        id => id,
    }
}
