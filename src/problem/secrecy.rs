//! Whether showing an input to a student would give a hidden case away.

use std::collections::HashSet;

use crate::case::Input;

/// This many characters in a row, with spacing evened out, are a long piece of a case.
const LONG_PIECE: usize = 48;

/// A piece with fewer different characters, such as a run of zeros, tells nothing.
const LEAST_VARIETY: usize = 4;

/// Whether the input gives a hidden one away, as a whole or in any of its parts.
pub fn tells_of(input: &Input, samples: &[&Input], hidden: &[&Input]) -> bool {
    let tells = |pieces: fn(&Input) -> Vec<String>| {
        let [samples, hidden] = [samples, hidden]
            .map(|inputs| inputs.iter().flat_map(|input| pieces(input)).collect::<Vec<_>>());
        let [samples, hidden] =
            [&samples, &hidden].map(|texts| texts.iter().map(String::as_str).collect::<Vec<_>>());
        pieces(input).iter().any(|piece| gives_away(piece, &samples, &hidden))
    };
    tells(|input| vec![input.to_string()])
        || tells(|input| input.parts().into_iter().filter(|part| !part.is_empty()).collect())
}

/// Whether `input` is one of the `hidden` inputs, or holds a long piece of one that no sample has.
fn gives_away(input: &str, samples: &[&str], hidden: &[&str]) -> bool {
    let is_same = |other: &&str| other.split_ascii_whitespace().eq(input.split_ascii_whitespace());
    // Spacing may be just what a hidden case is about.
    if samples.contains(&input) || samples.iter().any(is_same) && !hidden.contains(&input) {
        return false;
    }
    let text = evened(input);
    let is_varied = |piece: &&[u8]| piece.iter().collect::<HashSet<_>>().len() >= LEAST_VARIETY;
    let mut pieces: HashSet<_> = text.windows(LONG_PIECE).filter(is_varied).collect();
    for sample in samples {
        evened(sample).windows(LONG_PIECE).for_each(|piece| _ = pieces.remove(piece));
    }
    let shares_piece = |other: &&str| {
        !pieces.is_empty() && evened(other).windows(LONG_PIECE).any(|piece| pieces.contains(piece))
    };
    hidden.iter().any(is_same) || hidden.iter().any(shares_piece)
}

fn evened(text: &str) -> Vec<u8> {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ").into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbers(range: std::ops::Range<u32>, separator: &str) -> String {
        range.map(|number| format!("{number}{separator}")).collect()
    }

    #[test]
    fn a_hidden_case_or_a_long_piece_of_one_gives_it_away() {
        let hidden = ["3\r\n1 2 3\r\n", &numbers(100..200, " ")];
        assert!(gives_away("3\n1 2 3\n", &[], &hidden));
        assert!(gives_away(&format!("20\n{}", numbers(150..170, "\n")), &[], &hidden));
    }

    #[test]
    fn so_do_its_arguments_beside_any_other_input() {
        let input =
            |arg: &str, stdin: &str| Input { args: vec![arg.into()], ..Input::typed(stdin.into()) };
        let (sample, hidden) = (input("2", ""), input("246813", ""));
        let tells = |input: Input| tells_of(&input, &[&sample], &[&hidden]);
        assert!(tells(hidden.clone()) && tells(input("246813", "x")));
        assert!(!tells(sample.clone()) && !tells(input("3", "")));
    }

    #[test]
    fn a_short_plain_or_public_piece_does_not() {
        let (zeros, long) = ("0 ".repeat(90), numbers(100..200, " "));
        assert!(!gives_away("2\n150 151\n", &[], &[&long]));
        assert!(!gives_away(&zeros[..100], &[], &[&zeros]));
        assert!(!gives_away(&long[..80], &[&long[..120]], &[&long]));
        assert!(!gives_away("7\n", &["7"], &["7"]));
        assert!(gives_away("a   b", &["a b"], &["a   b"]));
    }
}
