//! Most cases hold one test, so that a slip between tests costs few groups. None holds more than
//! 12 tests or 1,200 cards, so that slow programs pass.

use super::Session;
use super::card::{Card, DECK, VALUES};
use super::grid::{Grid, MAX_SIDE};
use crate::problem::cards::dice::Dice;
use crate::problem::cards::input::{Edges, Group};

pub const GROUPS: &[Group<Session>] = &[
    Group { name: "one-card", about: "a 1×1 grid, with no flips", deal: one_card },
    Group { name: "one-row", about: "a single row: flips L and R", deal: one_row },
    Group { name: "one-column", about: "a single column: flips T and B", deal: one_column },
    Group { name: "small", about: "small grids with flips both ways", deal: small },
    Group { name: "lower-case", about: "cards written in lower case", deal: lower_case },
    Group { name: "invalid-card", about: "stopping at an invalid card", deal: invalid_card },
    Group { name: "many-tests", about: "up to 12 tests in one run", deal: many_tests },
    Group { name: "large", about: "up to 20 rows and 20 columns", deal: large },
];

pub const EDGES: &[Edges<Session>] = &[Edges { group: "invalid-card", deal: every_invalid_card }];

/// Every kind of invalid card, and the neighbours of each range of valid characters. A `.` stands
/// for the card's own character at that place.
const INVALID_CARDS: &[&[&str]] = &[
    &["C..", "H..", "S..", "T..", "A..", "E..", "X..", "x..", "2..", "?.."],
    &[".U.", ".F.", ".T.", ".A.", ".B.", ".E.", ".X.", ".x.", ".2.", ".?."],
    &["..0", "..1", "..:", "..D", "..S", "..B", "..U", "..X", "..x"],
    &["..10", "...X", "..", "C2", "CU2", "U2C"],
];

fn one_card(dice: &mut Dice) -> Vec<Session> {
    alone([shown(dice, ""), hidden(dice, "")])
}

fn one_row(dice: &mut Dice) -> Vec<Session> {
    strips(dice, ["L", "R"])
}

fn one_column(dice: &mut Dice) -> Vec<Session> {
    strips(dice, ["T", "B"])
}

fn strips(dice: &mut Dice, [a, b]: [&str; 2]) -> Vec<Session> {
    let [only_a, only_b] = [a, b].map(|flip| flip.repeat(dice.roll(3..=6)));
    let both = String::from_iter(dice.shuffled([a, b].repeat(3)));
    alone([shown(dice, &only_a), shown(dice, &only_b), mixed(dice, &both)])
}

fn small(dice: &mut Dice) -> Vec<Session> {
    let [square, wide, tall] = [(2, 2), (3, 5), (5, 3)].map(|(n, m)| flips(dice, n, m));
    // Every flip follows every flip, itself included.
    let every_turn = dice.shuffled("TBLR".chars());
    let every_turn = [0, 0, 1, 0, 2, 0, 3, 1, 1, 2, 1, 3, 2, 2, 3, 3, 0].map(|i| every_turn[i]);
    let every_turn = String::from_iter(every_turn);
    alone([mixed(dice, &square), mixed(dice, &wide), mixed(dice, &tall), shown(dice, &every_turn)])
}

fn lower_case(dice: &mut Dice) -> Vec<Session> {
    let spelling = |n: usize| [n & 1 != 0, n & 2 != 0, n & 4 != 0];
    let cased = |mut grid: Grid, lower: &dyn Fn(usize) -> [bool; 3]| {
        grid.cards = grid.cards.iter().zip(0..).map(|(card, i)| card.cased(lower(i))).collect();
        grid
    };
    let court_card = |dice: &mut Dice| {
        let face = dice.roll(0..=3) * VALUES.len() + dice.roll(8..=12);
        Grid::new([], |_| Card::plain(face).facing(true))
    };
    let [deck, medley] = [(4, 13), (8, 8)].map(|(n, m)| flips(dice, n, m));
    let mut singles = vec![cased(hidden(dice, ""), &|_| [true; 3])];
    singles.extend((1..8).map(|n| cased(court_card(dice), &|_| spelling(n))));
    let mut cases = alone([
        cased(court_card(dice), &|_| [true; 3]),
        cased(shown(dice, &deck), &|_| [true; 3]),
        cased(mixed(dice, &medley), &spelling),
    ]);
    cases.push(Session(singles));
    cases
}

/// Each of a card's three characters is spoilt in the first, a middle and the last card.
fn invalid_card(dice: &mut Dice) -> Vec<Session> {
    // Near misses: those that a range, or the set for another character, would let through.
    let spoilers: [[&[u8]; 3]; 3] = [
        [b"CHS", b"EGKMPT", b"xyzbn"],
        [b"EFGJKQ", b"23456789", b"abuxz"],
        [b"1", b"0", b"BCDEFGHI"],
    ];
    let mut cases = Vec::new();
    for (character, spoilers) in spoilers.into_iter().enumerate() {
        for (position, letters) in dice.shuffled(spoilers).into_iter().enumerate() {
            let (rows, columns) = (dice.roll(3..=4), dice.roll(3..=4));
            let place = [0, columns + 1, rows * columns - 1][position];
            let flips = flips(dice, rows, columns);
            // A program that checks only the cards it prints must be caught too.
            let grid = if position == 1 { shown(dice, &flips) } else { hidden(dice, &flips) };
            let spoilt = spoil(grid, place, character, *dice.pick(letters));
            cases.push(amid_valid(dice, 1, spoilt));
        }
    }
    let single = spoil(hidden(dice, ""), 0, dice.roll(0..=2), b'X');
    cases.push(amid_valid(dice, 3, single));
    cases
}

/// A case for each, as a program stops at the first. The card would be printed, so a program that
/// lets it through cannot be right by luck.
fn every_invalid_card(dice: &mut Dice) -> Vec<Session> {
    let case = |pattern: &str| {
        let flips = flips(dice, 2, 2);
        let (mut grid, place) = (shown(dice, &flips), dice.roll(0..=3));
        let valid = grid.cards[place].to_string().into_bytes();
        let spelt =
            pattern.char_indices().map(|(at, c)| if c == '.' { valid[at].into() } else { c });
        grid.cards[place] = Card::read(&String::from_iter(spelt));
        Session(vec![shown(dice, &flips), grid, any(dice, 3)])
    };
    INVALID_CARDS.concat().into_iter().map(case).collect()
}

fn spoil(mut grid: Grid, place: usize, character: usize, letter: u8) -> Grid {
    let mut word = grid.cards[place].to_string();
    word.replace_range(character..=character, &char::from(letter).to_string());
    grid.cards[place] = Card::read(&word);
    grid
}

fn amid_valid(dice: &mut Dice, before: usize, invalid: Grid) -> Session {
    let mut grids: Vec<_> = (0..before + 2).map(|_| any(dice, 3)).collect();
    grids.insert(before, invalid);
    Session(grids)
}

fn many_tests(dice: &mut Dice) -> Vec<Session> {
    let tiny = ["TL", "TR", "BL", "BR", "LT", "LB", "RT", "RB", "T", "B", "L", "R"];
    let tiny = dice.shuffled(tiny).into_iter().map(|flips| shown(dice, flips)).collect();

    // What one test leaves behind shows in a smaller, emptier or equal one after it.
    let (wide, twice) = (flips(dice, 6, 7), any(dice, 4));
    let face = dice.roll(0..=DECK - 1);
    let leftovers = vec![
        shown(dice, ""),
        hidden(dice, ""),
        shown(dice, &wide),
        hidden(dice, "TRB"),
        twice.clone(),
        twice,
        shown(dice, ""),
        Grid::new("LBR".chars(), |_| Card::plain(face)).ending(|_| true),
        Grid::new("RTTL".chars(), Card::plain),
        Grid::new("BLLT".chars(), |place| Card::plain(place).facing(true)),
        hidden(dice, ""),
    ];
    vec![Session(tiny), Session(leftovers), Session((0..12).map(|_| any(dice, 9)).collect())]
}

fn large(dice: &mut Dice) -> Vec<Session> {
    const MAX: usize = MAX_SIDE;
    let run = |flip: char| flip.to_string().repeat(MAX - 1);
    let [full, wide, tall, last] =
        [(MAX, MAX), (MAX - 1, MAX), (MAX, MAX - 1), (MAX, MAX)].map(|(n, m)| flips(dice, n, m));
    let mut thin: Vec<_> = "LRTB".chars().map(run).collect();
    thin.extend([(2, MAX), (MAX, 2), (10, 10)].map(|(n, m)| flips(dice, n, m)));
    let longest = [run('T') + &run('L'), run('R') + &run('B'), last];
    vec![
        Session(vec![mixed(dice, &full)]),
        Session(thin.iter().map(|flips| shown(dice, flips)).collect()),
        Session(vec![mixed(dice, &wide), mixed(dice, &tall), any(dice, MAX)]),
        Session(longest.iter().map(|flips| shown(dice, flips)).collect()),
    ]
}

fn alone<const N: usize>(grids: [Grid; N]) -> Vec<Session> {
    grids.map(|grid| Session(vec![grid])).into()
}

/// Flips for a grid of this size, with both kinds in each direction that has room for them.
fn flips(dice: &mut Dice, rows: usize, columns: usize) -> String {
    let mut flips = Vec::new();
    for (kinds, length) in [(['T', 'B'], rows), (['L', 'R'], columns)] {
        let first = dice.shuffled(kinds);
        flips.extend((0..length - 1).map(|i| *first.get(i).unwrap_or_else(|| dice.pick(&kinds))));
    }
    String::from_iter(dice.shuffled(flips))
}

/// Cards that repeat only once the deck is used up.
fn dealt(dice: &mut Dice, flips: &str) -> Grid {
    let mut deck = Vec::new();
    Grid::new(flips.chars(), |place| {
        if place % DECK == 0 {
            deck = dice.shuffled(0..DECK);
        }
        Card::plain(deck[place % DECK])
    })
}

/// Every card ends face down, so the answer shows the whole pile.
fn shown(dice: &mut Dice, flips: &str) -> Grid {
    dealt(dice, flips).ending(|_| true)
}

/// Every card ends face up, so the answer shows none.
fn hidden(dice: &mut Dice, flips: &str) -> Grid {
    dealt(dice, flips).ending(|_| false)
}

/// Two cards in three end face down.
fn mixed(dice: &mut Dice, flips: &str) -> Grid {
    let grid = dealt(dice, flips);
    let order = dice.shuffled(0..grid.cards.len());
    grid.ending(|place| order[place] % 3 != 1)
}

/// A grid of any size up to `side`, but for 1×1.
fn any(dice: &mut Dice, side: usize) -> Grid {
    let (a, b) = (dice.roll(1..=side), dice.roll(2..=side));
    let flips = if dice.toss() { flips(dice, a, b) } else { flips(dice, b, a) };
    mixed(dice, &flips)
}
