use super::{MIN_CARDS, PERIOD, Puzzle};
use crate::problem::cards::cuts::{below, without};

/// A count that wraps fails only here and there, which a binary search would miss.
const BYTE_OVERFLOWS: [usize; 2] = [128, 256];

pub fn simplifications(puzzle: &Puzzle) -> Vec<Puzzle> {
    let &Puzzle { cards, moves, .. } = puzzle;
    let with_moves = |moves| Puzzle { moves, ..puzzle.clone() };
    let mut offers: Vec<_> = (1..=4).map(|moves| Puzzle::unconstrained(MIN_CARDS, moves)).collect();
    offers.extend([MIN_CARDS, cards].map(|cards| Puzzle::unconstrained(cards, moves)));
    offers.extend(resized(puzzle, MIN_CARDS));
    offers.extend((1..=4).map(with_moves));
    offers.extend(with_one_forgotten(puzzle));
    let same_ending = MIN_CARDS + (cards - MIN_CARDS) % PERIOD;
    let sizes = [MIN_CARDS + 1, same_ending].into_iter().chain(below(cards));
    offers.extend(sizes.filter(|&n| n >= MIN_CARDS).flat_map(|n| resized(puzzle, n)));
    let counts = BYTE_OVERFLOWS.into_iter().chain(below(moves));
    offers.extend(counts.filter(|count| (1..moves).contains(count)).map(with_moves));
    offers.extend(with_one_lowered(puzzle));
    offers.retain(|offer| offer.is_solvable() && !repeats_a_card(offer));
    offers
}

/// A known card that no longer fits becomes the last one like it, or the very last.
fn resized(puzzle: &Puzzle, cards: usize) -> [Puzzle; 2] {
    let alike = |card: usize| card - card.saturating_sub(cards).next_multiple_of(PERIOD);
    [renumbered(puzzle, alike), renumbered(puzzle, |card| card.min(cards))]
        .map(|puzzle| Puzzle { cards, ..puzzle })
}

fn with_one_forgotten(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    let shorter = |known: &[usize]| -> Vec<_> {
        (0..known.len()).map(|i| without(known, i..i + 1)).collect()
    };
    let whites = shorter(&puzzle.white).into_iter().map(|white| Puzzle { white, ..puzzle.clone() });
    let blacks = shorter(&puzzle.black).into_iter().map(|black| Puzzle { black, ..puzzle.clone() });
    whites.chain(blacks)
}

fn with_one_lowered(puzzle: &Puzzle) -> impl Iterator<Item = Puzzle> {
    puzzle.white.iter().chain(&puzzle.black).flat_map(move |&old| {
        let lower = [1, 2, (old - 1) % PERIOD + 1].into_iter().chain(below(old));
        let replace = move |new| renumbered(puzzle, |card| if card == old { new } else { card });
        lower.filter(|&new| new > 0).map(replace)
    })
}

fn renumbered(puzzle: &Puzzle, number: impl Fn(usize) -> usize) -> Puzzle {
    let each = |known: &[usize]| known.iter().map(|&card| number(card)).collect();
    Puzzle { white: each(&puzzle.white), black: each(&puzzle.black), ..*puzzle }
}

/// Legal, but a poor example.
fn repeats_a_card(puzzle: &Puzzle) -> bool {
    [&puzzle.white, &puzzle.black].iter().any(|known| matches!(known[..], [a, b] if a == b))
}
