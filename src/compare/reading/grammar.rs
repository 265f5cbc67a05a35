//! The little that reading must know about human language.

use super::piece::{Piece, lines, neighbours, pieces};

const NEGATIONS: &[&str] = &[
    "no",
    "nor",
    "never",
    "neither",
    "wrong",
    "false",
    "incorrect",
    "nicht",
    "kein",
    "keine",
    "pas",
    "não",
    "nao",
    "niet",
    "geen",
    "nie",
    "inte",
    "ikke",
    "не",
    "нет",
    "değil",
    "tidak",
    "bukan",
    "không",
];

/// Words that start a request for input.
const REQUESTS: &[&str] = &[
    "enter",
    "please",
    "input",
    "type",
    "give",
    "insert",
    "ingrese",
    "introduce",
    "introduza",
    "digite",
    "entrez",
    "saisissez",
    "inserisci",
    "geben",
    "bitte",
    "введите",
];

/// How languages print their constants, which no program chose.
pub const CONSTANTS: &[&str] = &["true", "false", "none", "null", "nan", "inf", "infinity"];

const ALTERNATIVES: &[&str] = &["or", "maybe", "perhaps", "either", "else"];

/// Whether `line[at]` turns a sentence into its opposite.
pub fn is_negation(line: &[Piece], at: usize) -> bool {
    let is_followed_by = |keys| line.get(at + 1).is_some_and(|next| next.is_any(keys));
    match &*line[at].key {
        // `No. of digits` stands for "number".
        "no" if is_followed_by(&[".", "of"]) => line.len() <= at + 2,
        // "No, it is not" denies only once.
        "no" if is_followed_by(&[",", "!"]) => !(at..line.len()).take(8).any(|at| is_not(line, at)),
        word => is_not(line, at) || NEGATIONS.contains(&word),
    }
}

/// Whether `line[at]` is `not` in any spelling, as in "isn't prime" and "non-prime".
pub fn is_not(line: &[Piece], at: usize) -> bool {
    line[at].is_any(&["not", "non", "cannot", "isnt", "doesnt"])
        || matches!(&line[..=at], [.., mark, t] if mark.is_any(&["'", "’"]) && t.key == "t")
}

/// Whether `line[at]` may be the sign of a number, written out or set apart, or of a letter grade.
pub fn is_loose_sign(line: &[Piece], at: usize) -> bool {
    let (piece, [before, after]) = (&line[at], neighbours(line, at));
    let is_attached = before.is_some_and(|before| before.touches(piece));
    let is_of_grade = is_attached
        && before.is_some_and(|letter| letter.is_word() && letter.text.len() == 1)
        && !after.is_some_and(|after| piece.touches(after) && !after.is_any(&[".", "!"]));
    // In `Median - 5`, `Median :- 5` and `--- 5` the dash is punctuation, but not in `Gap -$5`.
    let is_dash = is_attached
        || before.is_some_and(|before| !before.is_mark() && !before.is_any(&["is"]))
            && !after.is_some_and(|after| piece.touches(after));
    let mut rest = line[at + 1..]
        .iter()
        .take(3)
        .skip_while(|mark| mark.is_any(&["$", "€", "£", "₹", "¥", "("]));
    piece.is_any(&["+", "-"]) && is_of_grade
        || rest.next().is_some_and(Piece::is_number)
            && (piece.is_any(&["minus", "negative"]) || piece.is_any(&["-"]) && !is_dash)
}

/// Whether `line[at]` is an article, as in "a B grade", and not the letter A.
pub fn is_article(line: &[Piece], at: usize) -> bool {
    let [before, after] = neighbours(line, at);
    let is_spelt_so = |piece: &Piece| piece.text == "a" || piece.is_any(&["an", "the"]);
    is_spelt_so(&line[at])
        && !before.is_some_and(is_spelt_so)
        && after.is_some_and(|next| !next.is_mark() && !line[at].touches(next))
}

/// A text's pieces without its requests for input, such as "Enter score 2:". A solution that asks
/// in a loop leaves a different number of them in each answer.
pub fn unprompted(text: &str) -> Vec<Piece<'_>> {
    let mut kept = Vec::new();
    for line in lines(&pieces(text)) {
        let mut parts = line.split_inclusive(|piece| piece.is_any(&[":", "?", ">"])).peekable();
        let is_request = |part: &[Piece]| {
            part[0].is_any(REQUESTS)
                && part.last().is_some_and(Piece::ends_prompt)
                && (part[0].is_any(&["enter"]) || part[1..].iter().any(Piece::is_word))
        };
        while let Some(part) = parts.next() {
            let asks_ahead = part.last().is_some_and(|mark| mark.text == "?")
                && parts.peek().is_some_and(|next| is_request(next));
            if !is_request(part) && !asks_ahead {
                kept.extend_from_slice(part);
            }
        }
    }
    kept
}

pub fn offers_alternative(piece: &Piece) -> bool {
    piece.is_any(ALTERNATIVES)
}

/// The words that a line denies: `prime`, in "not a prime".
pub fn denied<'p, 't>(line: &'p [Piece<'t>]) -> impl Iterator<Item = &'p Piece<'t>> {
    (0..line.len()).filter(|&at| is_negation(line, at)).filter_map(|at| {
        let next =
            (at + 1..line.len()).find(|&at| !is_article(line, at) && line[at].text != "-")?;
        Some(&line[next]).filter(|piece| piece.is_word())
    })
}

/// The word that a line's last piece denies: `prime`, in "prime: false".
pub fn denied_afterwards<'p, 't>(line: &'p [Piece<'t>]) -> Option<&'p Piece<'t>> {
    let (last, before) = line.split_last()?;
    before.iter().rfind(|piece| piece.is_word()).filter(|_| last.is_any(&["no", "false"]))
}
