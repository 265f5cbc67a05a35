//! What a program's own text holds. A word that is not in it was worked out, so it is no wording.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::piece::{Piece, input_words, lines, pieces};

/// More text than this is a program's data, and would only cost time and memory.
const MOST_TEXT: usize = 256 << 10;

#[derive(Debug, Default)]
pub struct Wording {
    pieces: HashSet<String>,
    /// Also those in the places that a format fills in.
    words: HashSet<String>,
    /// Each two pieces that follow each other.
    pairs: HashSet<(String, String)>,
    /// The strings that end in spaces, as prompts do.
    spaced: Vec<String>,
}

impl Wording {
    /// `strings` are the program's string literals, as its source has them.
    pub fn of<S: AsRef<str>>(strings: impl IntoIterator<Item = S>) -> Self {
        static CODE: LazyLock<Regex> = LazyLock::new(|| {
            let quotes = r#"\A[a-zA-Z@$]{0,2}["'`]+|["'`]+\z"#;
            let places = r"%[-+#0-9.*]*[hlL]*[a-zA-Z]|\{[^{}\n]*\}|\$\w+";
            Regex::new(&format!(r"{quotes}|{places}|\\(?:033|x1[bB]|e|u001[bB])\[[0-9;]*\w|\\."))
                .expect("valid")
        });
        let mut wording = Self::default();
        let mut room = MOST_TEXT;
        for string in strings {
            let Some(left) = room.checked_sub(string.as_ref().len()) else { continue };
            room = left;
            wording.words.extend(input_words(string.as_ref()));
            let text = CODE.replace_all(string.as_ref(), |code: &Captures| match &code[0] {
                "\\'" => "'",
                "\\\"" => "\"",
                _ => "\n",
            });
            let last = text.trim_end_matches('\n').rsplit('\n').next().unwrap_or_default();
            if last.ends_with(' ') && last.contains(char::is_alphabetic) {
                wording.spaced.push(last.to_owned());
            }
            for line in lines(&pieces(&text)) {
                wording.pieces.extend(line.iter().map(|piece| piece.key.to_string()));
                wording.pairs.extend(line.windows(2).map(|pair| keys(&pair[0], &pair[1])));
            }
        }
        wording
    }

    /// Whether `text` ends with just the spaces that the program's own text puts after it, or with
    /// at most one where that does not show.
    pub fn could_prompt(&self, text: &str) -> bool {
        let spaces = |text: &str| text.len() - text.trim_end().len();
        let known = self.spaced.iter().find(|known| text.trim_end().ends_with(known.trim()));
        known.map_or(spaces(text) <= 1, |known| spaces(known) == spaces(text))
    }

    /// Whether any of its strings has this word, given in lower case.
    pub fn has_word(&self, word: &str) -> bool {
        self.pieces.contains(word) || self.words.contains(word)
    }

    /// Whether the program worked out nothing in `output`: it is all its own text, or the input.
    pub fn explains(&self, output: &str, input: &str) -> bool {
        let given: HashSet<_> = pieces(input).into_iter().map(|piece| piece.key).collect();
        output.len() <= MOST_TEXT
            && pieces(output)
                .iter()
                .all(|it| self.has(it) || given.contains(&it.key) || it.is_any(&[".", "/"]))
    }

    pub(super) fn has(&self, piece: &Piece) -> bool {
        self.pieces.contains(&*piece.key)
    }

    pub(super) fn has_pair(&self, first: &Piece, second: &Piece) -> bool {
        self.has(first) && self.has(second) && self.pairs.contains(&keys(first, second))
    }
}

fn keys(first: &Piece, second: &Piece) -> (String, String) {
    (first.key.to_string(), second.key.to_string())
}
