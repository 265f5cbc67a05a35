//! What a session asks of a program, so that two bugs can be told apart by their inputs.

use super::Session;
use super::card::Card;
use super::grid::{Grid, turns_a_row};
use crate::problem::reference::Features;

/// Whether a grid of valid cards has a feature.
type Test = fn(&Grid) -> bool;

const OF_A_GRID: &[(&str, Test)] = &[
    ("a flip", |grid| !grid.flips.is_empty()),
    ("a flip of a row", |grid| grid.flips.iter().any(|&flip| turns_a_row(flip))),
    ("a flip of a column", |grid| grid.flips.iter().any(|&flip| !turns_a_row(flip))),
    ("L", |grid| grid.flips.contains(&'L')),
    ("R", |grid| grid.flips.contains(&'R')),
    ("T", |grid| grid.flips.contains(&'T')),
    ("B", |grid| grid.flips.contains(&'B')),
    ("a flip of a pile", |grid| grid.flips.len() > 1),
    ("a long side", |grid| grid.rows().max(grid.columns()) > 9),
    ("lower case", |grid| grid.cards.iter().any(|card| *card != card.cased([false; 3]))),
    ("a letter for a value", |grid| {
        grid.cards.iter().any(|card| card.name().ends_with(char::is_alphabetic))
    }),
];

pub fn features(Session(grids): &Session) -> Features {
    let played: Vec<_> = grids.iter().take_while(|grid| grid.is_valid()).collect();
    let present = OF_A_GRID.iter().filter(|(_, has)| played.iter().any(|grid| has(grid)));
    let mut features: Features = present.map(|&(name, _)| name).collect();
    features.extend((played.len() > 1).then_some("several grids"));
    features.extend((played.len() < grids.len()).then_some("an invalid card"));
    features
}

pub fn probes() -> Vec<Session> {
    let folded = ["L", "T", "R", "B", "LL", "TT", "LT"]
        .map(|flips| vec![Grid::new(flips.chars(), Card::plain).ending(|_| true)]);
    let singles: [&[&str]; 4] = [&["DCT"], &["dc2"], &["DC2", "DC3"], &["XXX", "DC2"]];
    let singles =
        singles.map(|cards| cards.iter().map(|card| Grid::new([], |_| Card::read(card))).collect());
    singles.into_iter().chain(folded).map(Session).collect()
}
