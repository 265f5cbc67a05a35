//! Texts that an output must hold, and outputs that are no text.

use super::diff::quote;
use super::reading::{Wording, words_in};
use super::tokens::runs;
use crate::model::{Failure, text};

/// Why the output does not hold the `texts` in this order, if it does not.
pub fn missing_text(texts: &[String], output: &str) -> Option<Failure> {
    let (mut from, mut last) = (0, None);
    for wanted in texts {
        let next = |from: usize| Some(from + output.get(from..)?.find(wanted)?);
        let step = wanted.chars().next().map_or(1, char::len_utf8);
        let mut places = std::iter::successors(next(from), |at| next(at + step));
        let Some(at) = places.find(|&at| stands_alone(output, at, wanted)) else {
            let after = last.map_or(String::new(), |last| format!(" after `{}`", quote(last)));
            let summary = format!("expected `{}` in the output{after}", quote(wanted));
            return Some(Failure::new(summary, text::head(output, 8, 600)));
        };
        (from, last) = (at + wanted.len(), Some(wanted.as_str()));
    }
    None
}

/// Whether it holds them but for the letter case of its own wording, and for spacing that neither
/// the texts nor the input make a point of.
pub fn holds_loosely(texts: &[String], output: &str, input: &str, wording: &Wording) -> bool {
    let copied = words_in(input);
    let is_uneven = |text: &str| text.contains("  ") || text.contains("\n ");
    let is_laid_out = |text: &String| is_uneven(text) || text.trim().contains('\n');
    let minds_spacing = is_uneven(input) || texts.iter().any(is_laid_out);
    let evened = |text: &str| -> String {
        let alike = |a: char, b: char| {
            a.is_alphabetic() && b.is_alphabetic() || a.is_whitespace() && b.is_whitespace()
        };
        let piece = |piece: &str| match piece.to_lowercase() {
            word if wording.has_word(&word) && !copied.contains(&word) => word,
            _ if piece.trim().is_empty() && !minds_spacing => " ".into(),
            _ => piece.into(),
        };
        runs(text, alike).map(|token| piece(token.text)).collect()
    };
    let texts: Vec<_> = texts.iter().map(|text| evened(text)).collect();
    missing_text(&texts, &evened(&format!("{output}\n"))).is_none()
}

/// `15`, `-5` and `5.5` do not hold `5`, nor does `invalid` hold `valid`, or `Not` `No`.
fn stands_alone(output: &str, at: usize, wanted: &str) -> bool {
    let (before, after) = (&output[..at], &output[at + wanted.len()..]);
    let (digit, letter) = (|c: char| c.is_ascii_digit(), |c: char| c.is_ascii_alphabetic());
    let has_sign =
        before.strip_suffix('-').is_some_and(|it| !it.ends_with(|c| digit(c) || c == '-'));
    let is_fraction = before.strip_suffix('.').is_some_and(|whole| whole.ends_with(digit));
    let decimals = if wanted.contains('.') { Some(after) } else { after.strip_prefix('.') };
    let goes_on = match decimals {
        Some(decimals) => decimals.trim_start_matches('0').starts_with(digit),
        None => after.starts_with(digit),
    };
    !(wanted.starts_with(digit) && (before.ends_with(digit) || has_sign || is_fraction)
        || wanted.ends_with(digit) && goes_on
        || wanted.starts_with(letter) && before.ends_with(letter)
        || wanted.ends_with(letter) && after.strip_prefix('s').unwrap_or(after).starts_with(letter))
}

pub fn byte_difference(expected: &[u8], actual: &[u8]) -> Option<Failure> {
    let at = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let byte =
        |bytes: &[u8]| bytes.get(at).map_or("the end".into(), |byte| format!("0x{byte:02x}"));
    let summary = format!("byte {}: expected {}, got {}", at + 1, byte(expected), byte(actual));
    (expected != actual).then(|| Failure::new(summary, ""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_held_in_order_and_not_as_part_of_another_value() {
        for (texts, output, is_held) in [
            ("a,b", "x a y b", true),
            ("a,b", "b a", false),
            ("a,a", "a", false),
            ("5", "15 then 5.", true),
            ("5", "Total:5.0 kg", true),
            ("5", "3-5", true),
            ("7.5", "$7.50", true),
            ("5", "15 -5 5.5 0.5 50", false),
            ("7.5", "7.55", false),
            ("valid", "Plate: invalid", false),
            ("error", "2 errors", true),
            ("Fizz", "FizzBuzz", false),
            ("1 1", "11 1 1", true),
        ] {
            let texts: Vec<_> = texts.split(',').map(String::from).collect();
            assert_eq!(missing_text(&texts, output).is_none(), is_held, "{texts:?} {output}");
        }
    }

    #[test]
    fn letter_case_is_free_only_in_wording() {
        let holds =
            |output| holds_loosely(&["Hello, Al".into()], output, "Al", &Wording::of(["hello"]));
        assert!(holds("Name? hello,   Al") && !holds("hello, AL"));
    }

    #[test]
    fn the_first_wrong_byte_is_named() {
        assert_eq!(byte_difference(b"\xff\0", b"\xff\0"), None);
        let summary = byte_difference(b"\xff\0", b"\xff").unwrap().summary;
        assert_eq!(summary, "byte 2: expected 0x00, got the end");
    }
}
