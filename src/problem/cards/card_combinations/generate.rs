//! Outside the groups that test them, N and C stay small and C stays above 2, so that a mistake
//! about either costs one group.

use super::{MAX_CARDS, MAX_MOVES, MIN_CARDS, PERIOD, Play, Puzzle};
use crate::problem::cards::dice::Dice;
use crate::problem::cards::input::{Edges, Group};

pub const GROUPS: &[Group<Puzzle>] = &[
    Group { name: "one-move", about: "C = 1", deal: one_move },
    Group { name: "two-moves", about: "C = 2", deal: two_moves },
    Group { name: "few-moves", about: "C from 3 to 8, with no card known", deal: few_moves },
    Group { name: "one-known", about: "at most one known card of each colour", deal: one_known },
    Group { name: "two-known", about: "two known cards of one colour", deal: two_known },
    Group { name: "end-cards", about: "the first or the last card is known", deal: end_cards },
    Group { name: "many-cards", about: "N up to 100", deal: many_cards },
    Group { name: "many-moves", about: "C up to 10000", deal: many_moves },
];

pub const EDGES: &[Edges<Puzzle>] = &[
    Edges { group: "one-move", deal: |dice| each_colour(dice, 1) },
    Edges { group: "two-moves", deal: |dice| each_colour(dice, 2) },
    Edges { group: "two-known", deal: needless_second_card },
    Edges { group: "end-cards", deal: both_ends },
    Edges { group: "many-moves", deal: most_moves },
];

/// No move at all, which one move cannot match.
const UNTOUCHED: Play = Play(0);
/// Cards 1, 4, 7, … turned, which two moves cannot match.
const THIRDS: Play = Play(0b1000);

fn one_move(dice: &mut Dice) -> Vec<Puzzle> {
    out_of_reach(dice, 1, UNTOUCHED, [(1, 0), (2, 0)])
}

fn two_moves(dice: &mut Dice) -> Vec<Puzzle> {
    out_of_reach(dice, 2, THIRDS, [(0, 1), (1, 1)])
}

/// Puzzles whose known cards fit a state that the moves are too few to reach.
fn out_of_reach(
    dice: &mut Dice,
    moves: usize,
    unreachable: Play,
    counts: [(usize, usize); 2],
) -> Vec<Puzzle> {
    let mut puzzles = vec![Puzzle::unconstrained(MIN_CARDS, moves)];
    for counts in counts {
        let open = Puzzle { moves, ..small(dice) };
        puzzles.push(constrain(dice, &open, counts, |puzzle| puzzle.fits(unreachable)));
    }
    puzzles
}

/// Also one N for each place at which the pattern can break off.
fn few_moves(dice: &mut Dice) -> Vec<Puzzle> {
    let mut sizes = vec![MIN_CARDS];
    sizes.extend((1..PERIOD).map(|extra| MIN_CARDS + extra + PERIOD * dice.roll(0..=2)));
    dice.shuffled(sizes).into_iter().zip(3..).map(|(n, c)| Puzzle::unconstrained(n, c)).collect()
}

fn one_known(dice: &mut Dice) -> Vec<Puzzle> {
    let mut puzzle = |counts, wanted: fn(&Puzzle) -> bool| {
        let open = Puzzle { cards: dice.roll(19..=30), ..small(dice) };
        constrain(dice, &open, counts, wanted)
    };
    // Two digits trip a reader of single characters, and multiples of 6 trip a remainder.
    vec![
        puzzle((1, 0), |p| p.white[0] % PERIOD == 0 && p.white[0] > 9),
        puzzle((0, 1), |p| p.black[0] % PERIOD == 0 && p.black[0] > 9),
        puzzle((1, 1), |p| p.white[0] % 2 == 1 && p.black[0] % 2 == 1),
    ]
}

fn two_known(dice: &mut Dice) -> Vec<Puzzle> {
    let mut puzzle = |counts, wanted: fn(&Puzzle) -> bool| {
        let open = Puzzle { cards: dice.roll(19..=30), ..small(dice) };
        constrain(dice, &open, counts, wanted)
    };
    vec![
        puzzle((2, 0), |p| p.white[0] < 10 && p.white[1] > 10),
        puzzle((0, 2), |p| p.black[0] < 10 && p.black[1] > 10),
        puzzle((2, 1), |p| p.white[0] > 10 && p.white[1] < 10),
        puzzle((1, 2), |p| p.black[0] > 10 && p.black[1] < 10),
        puzzle((2, 2), |_| true),
    ]
}

fn end_cards(dice: &mut Dice) -> Vec<Puzzle> {
    let [a, b, c, d] = std::array::from_fn(|_| small(dice));
    vec![
        Puzzle { white: vec![1], ..a },
        Puzzle { black: vec![1], ..b },
        Puzzle { white: vec![c.cards], ..c },
        Puzzle { black: vec![d.cards], ..d },
    ]
}

/// Past the widths of a 32-bit and a 64-bit number, and up to three digits.
fn many_cards(dice: &mut Dice) -> Vec<Puzzle> {
    let sizes = [dice.roll(33..=64), dice.roll(66..=MAX_CARDS - 1), MAX_CARDS, MAX_CARDS];
    let [a, b, c, d] = sizes.map(|cards| Puzzle { cards, ..small(dice) });
    vec![
        a,
        constrain(dice, &b, (1, 1), |p| p.white[0] > 64 && p.black[0] > 32),
        Puzzle { white: vec![MAX_CARDS], ..c },
        Puzzle { black: vec![MAX_CARDS, MAX_CARDS - 1], ..d },
    ]
}

/// A count that is cut to a byte, or reduced by a power of two, looks like 1 or 2 here.
fn many_moves(dice: &mut Dice) -> Vec<Puzzle> {
    let [odd, even] = [1, 2].map(|extra| 256 * dice.roll(1..=38) + extra);
    let [a, b, c] = [odd, even, MAX_MOVES - 1].map(|moves| Puzzle { moves, ..small(dice) });
    let c = constrain(dice, &c, (1, 1), |_| true);
    vec![a, b, c, Puzzle::unconstrained(MAX_CARDS, MAX_MOVES)]
}

/// With so few moves: a known card of either colour alone, and of both.
fn each_colour(dice: &mut Dice, moves: usize) -> Vec<Puzzle> {
    let puzzle = |counts| {
        let open = Puzzle { moves, ..small(dice) };
        constrain(dice, &open, counts, |_| true)
    };
    [(1, 0), (0, 1), (1, 1)].map(puzzle).into()
}

/// The second card is turned whenever the first is.
fn needless_second_card(dice: &mut Dice) -> Vec<Puzzle> {
    let [a, b] = std::array::from_fn(|_| small(dice));
    let card = dice.roll(2..=MIN_CARDS - PERIOD);
    vec![
        Puzzle { white: vec![card, card + PERIOD], ..a },
        Puzzle { black: vec![card + PERIOD, card], ..b },
    ]
}

/// Each end as the first and as the second of a list, and the last card of the shortest row.
fn both_ends(dice: &mut Dice) -> Vec<Puzzle> {
    // An even last card is not turned with the first.
    let [a, b] = std::array::from_fn(|_| Puzzle { cards: 2 * dice.roll(6..=15), ..small(dice) });
    let [c, d] = std::array::from_fn(|_| Puzzle { cards: MIN_CARDS, ..small(dice) });
    vec![
        Puzzle { white: vec![1, a.cards], ..a },
        Puzzle { black: vec![b.cards, 1], ..b },
        Puzzle { white: vec![MIN_CARDS], ..c },
        Puzzle { black: vec![MIN_CARDS], ..d },
    ]
}

fn most_moves(dice: &mut Dice) -> Vec<Puzzle> {
    let open = Puzzle { moves: MAX_MOVES, ..small(dice) };
    vec![constrain(dice, &open, (2, 1), |_| true)]
}

fn small(dice: &mut Dice) -> Puzzle {
    Puzzle::unconstrained(dice.roll(MIN_CARDS + 1..=30), dice.roll(3..=4))
}

/// Adds so many white and black cards, from neither end and no two alike.
fn constrain(
    dice: &mut Dice,
    open: &Puzzle,
    (whites, blacks): (usize, usize),
    wanted: impl Fn(&Puzzle) -> bool,
) -> Puzzle {
    loop {
        let known = &dice.shuffled(2..open.cards)[..whites + blacks];
        let (white, black) = known.split_at(whites);
        let puzzle = Puzzle { white: white.to_vec(), black: black.to_vec(), ..*open };
        if wanted(&puzzle) && all_unlike(known) && puzzle.is_solvable() {
            return puzzle;
        }
    }
}

/// Whether no two of the cards are turned by the same moves.
fn all_unlike(cards: &[usize]) -> bool {
    let kind = |card: &usize| (card % 2, card % 3 == 1);
    (0..cards.len()).all(|i| cards[..i].iter().all(|other| kind(other) != kind(&cards[i])))
}
