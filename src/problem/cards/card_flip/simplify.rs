use std::ops::Range;

use super::Session;
use super::card::Card;
use super::grid::{Grid, turns_a_row};
use crate::problem::cards::cuts::{distance, halves, slivers, towards, without};

/// The flips of every grid of one or two cards, and the simplest that turn a pile over.
const TINY: [&str; 6] = ["", "L", "R", "T", "B", "LL"];
/// The flips of every other grid of three cards.
const TRIPLES: [&str; 7] = ["RR", "TT", "BB", "LR", "RL", "TB", "BT"];

/// The ways in which a card can be made plainer, given its place.
const PLAINER: [fn(&Card, usize) -> Card; 4] = [
    |card, place| if card.is_valid() { card.clone() } else { Card::plain(place) },
    |card, _| card.cased([false; 3]),
    |card, place| card.showing(place),
    |card, _| card.facing(false),
];

pub fn complexity(Session(grids): &Session) -> Vec<usize> {
    let total = |measure: &dyn Fn(&Grid) -> usize| grids.iter().map(measure).sum();
    let mut measures = vec![total(&|grid| grid.cards.len()), grids.len()];
    measures.push(total(&|grid| distance(&grid.flips, &plain_flips(grid))));
    measures.extend(PLAINER.map(|way| total(&|grid| distance(&grid.cards, &plainer(grid, way)))));
    measures
}

pub fn simplifications(Session(grids): &Session) -> Vec<Session> {
    let cut = |span| without(grids, span);
    let in_each = |changes: &dyn Fn(&Grid) -> Vec<Grid>| {
        let mut offers = Vec::new();
        for (i, grid) in grids.iter().enumerate() {
            let in_place = |grid| [&grids[..i], &[grid], &grids[i + 1..]].concat();
            offers.extend(changes(grid).into_iter().map(in_place));
        }
        offers
    };
    let ready_made =
        |flips: &str, down| vec![Grid::new(flips.chars(), Card::plain).ending(|_| down)];

    let mut offers = vec![ready_made("", false)];
    offers.extend(TINY.map(|flips| ready_made(flips, true)));
    offers.extend(halves(grids.len()).into_iter().map(cut));
    if grids.len() > 1 {
        offers.extend(towards(grids, &vec![Grid::new([], Card::plain); grids.len()]));
    }
    offers.extend(slivers(grids.len()).into_iter().map(cut));
    offers.extend(in_each(&|grid| cropped(grid, halves)));
    offers
        .extend(in_each(&|grid| tidied(grid).filter_map(|ways| ways.into_iter().next()).collect()));
    offers.extend(in_each(&|grid| cropped(grid, slivers)));
    // Cropping can get stuck above a size at which the mistake still shows.
    offers.extend(TRIPLES.map(|flips| ready_made(flips, true)));
    offers.extend(TINY.iter().chain(&TRIPLES).map(|flips| ready_made(flips, false)));
    offers.extend(in_each(&|grid| tidied(grid).flatten().collect()));
    offers.into_iter().map(Session).collect()
}

/// The grid without some of its rows or columns. That changes how often the other cards turn,
/// so each is offered twice: with the sides they end on kept, and with the sides they start on.
fn cropped(grid: &Grid, spans: fn(usize) -> Vec<Range<usize>>) -> Vec<Grid> {
    let (width, endings) = (grid.columns(), grid.endings());
    let mut offers = Vec::new();
    for (of_rows, length) in [(true, grid.rows()), (false, width)] {
        for span in spans(length) {
            let line = |place| if of_rows { place / width } else { place % width };
            let kept: Vec<_> = (0..endings.len()).filter(|&p| !span.contains(&line(p))).collect();
            let flips = without_flips(grid, of_rows, &span);
            let crop = Grid::new(flips, |place| grid.cards[kept[place]].clone());
            offers.extend([crop.clone().ending(|place| endings[kept[place]]), crop]);
        }
    }
    offers
}

/// Drops one flip for each row or column in `span`.
fn without_flips(grid: &Grid, of_rows: bool, span: &Range<usize>) -> Vec<char> {
    let along: Vec<_> =
        (0..grid.flips.len()).filter(|&i| turns_a_row(grid.flips[i]) == of_rows).collect();
    let dropped = &along[span.start.saturating_sub(1)..][..span.len()];
    (0..grid.flips.len()).filter(|i| !dropped.contains(i)).map(|i| grid.flips[i]).collect()
}

/// For each way to tidy a grid: the grid wholly tidied, and then in ever fewer places.
fn tidied(grid: &Grid) -> impl Iterator<Item = Vec<Grid>> {
    let endings = grid.endings();
    let with_flips = |flips| Grid { flips, ..grid.clone() }.ending(|place| endings[place]);
    let with_cards = |cards| Grid { cards, ..grid.clone() };
    let flips = towards(&grid.flips, &plain_flips(grid)).into_iter().map(with_flips).collect();
    let cards = PLAINER
        .map(|way| towards(&grid.cards, &plainer(grid, way)).into_iter().map(with_cards).collect());
    std::iter::once(flips).chain(cards)
}

fn plain_flips(grid: &Grid) -> Vec<char> {
    grid.flips.iter().map(|&flip| if turns_a_row(flip) { 'T' } else { 'L' }).collect()
}

fn plainer(grid: &Grid, way: fn(&Card, usize) -> Card) -> Vec<Card> {
    grid.cards.iter().zip(0..).map(|(card, place)| way(card, place)).collect()
}
