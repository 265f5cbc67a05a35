//! What the results keep of a student's files.

use super::place::By;
use crate::handin::Upload;
use crate::model::{File, SourceText, text};

/// How many characters of one source file, and of one program's, the results quote.
const LONGEST_FILE: usize = 64 << 10;
const LONGEST_PROGRAM: usize = 96 << 10;

/// Of contents only: a learning system renames a file that is handed in again unchanged.
pub fn fingerprint(files: &[File], unreadable: usize) -> String {
    let mut hasher = blake3::Hasher::new();
    for file in files {
        hasher.update(blake3::hash(&file.bytes).as_bytes());
    }
    hasher.update(&(unreadable as u64).to_le_bytes()).finalize().to_hex()[..12].to_owned()
}

pub fn quote(files: &[File]) -> Vec<SourceText> {
    let mut room = LONGEST_PROGRAM;
    let quote = |file: &File| {
        let is_binary = file.bytes.starts_with(b"\x7fELF");
        let mut text = match is_binary {
            true => String::new(),
            false => text::head(&file.text(), usize::MAX, LONGEST_FILE.min(room)),
        };
        text.shrink_to_fit();
        room = room.saturating_sub(text.len());
        SourceText { path: file.path.clone(), text }
    };
    files.iter().map(quote).collect()
}

/// The files among which a person must choose or, with no such `choices`, any that hold text.
pub fn quote_candidates(uploads: &[Upload], choices: &[String]) -> Vec<SourceText> {
    const MOST: usize = 12;
    let mut files = Upload::all(uploads, |hand_in| &hand_in.files);
    files.retain(|file| match choices {
        [] => !file.bytes.is_empty() && !file.bytes.contains(&0),
        _ => choices.contains(&file.path),
    });
    quote(&files[..files.len().min(MOST)])
}

pub fn reason(by: By) -> &'static str {
    match by {
        By::Name => "its name",
        By::Definition => "having what the tests call or import",
        By::Sample => "the sample it passes",
        By::BeingAlone => "being the only program",
        By::Address => "being handed in for this problem",
        By::LowerScore => "being the version that earns the least, for now",
        By::Decision => "the instructor",
    }
}
