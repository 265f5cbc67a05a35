use std::array::from_fn;

use super::{CARDS, Layout, MAX_TRICKS, SIDE, Show, Trick};
use crate::problem::cards::dice::Dice;
use crate::problem::cards::input::{Edges, Group};

pub const GROUPS: &[Group<Show>] = &[
    Group { name: "one-trick", about: "a single trick, with each outcome", deal: one_trick },
    Group { name: "one-card", about: "the rows share one card, of any value", deal: one_card },
    Group { name: "several-cards", about: "the rows share 2, 3 or 4 cards", deal: several_cards },
    Group { name: "no-card", about: "the rows share no card", deal: no_card },
    Group { name: "rows", about: "every pair of named rows", deal: rows },
    Group { name: "columns", about: "the chosen card in every column", deal: columns },
    Group { name: "look-alikes", about: "similar cards and similar grids", deal: look_alikes },
    Group { name: "sequences", about: "each outcome after each other", deal: sequences },
    Group { name: "large", about: "10 to 100 tricks", deal: large },
];

pub const EDGES: &[Edges<Show>] = &[Edges { group: "columns", deal: ends_of_the_input }];

fn one_trick(dice: &mut Dice) -> Vec<Show> {
    let (low, high, several) = (dice.roll(1..=9), dice.roll(10..=CARDS), dice.roll(2..=SIDE));
    let plans = [Plan::finding(dice, low), Plan::finding(dice, high)];
    let plans = plans.into_iter().chain([0, several].map(|shared| Plan::sharing(dice, shared)));
    plans.collect::<Vec<_>>().iter().map(|plan| Show(vec![plan.trick(dice)])).collect()
}

fn one_card(dice: &mut Dice) -> Vec<Show> {
    let cards = dice.shuffled(1..=CARDS);
    let tricks: Vec<_> = cards.iter().map(|&card| Plan::finding(dice, card).trick(dice)).collect();
    shows(&tricks, SIDE)
}

fn several_cards(dice: &mut Dice) -> Vec<Show> {
    (2..=SIDE).map(|shared| show(dice, &vec![shared; shared + 2])).collect()
}

fn no_card(dice: &mut Dice) -> Vec<Show> {
    [2, 5, 8].map(|tricks| show(dice, &vec![0; tricks])).into()
}

fn rows(dice: &mut Dice) -> Vec<Show> {
    let mut tricks = Vec::new();
    for rows in pairs(SIDE) {
        for shared in [1, *dice.pick(&[0, 2, 3, 4])] {
            tricks.push(Plan { rows, ..Plan::sharing(dice, shared) }.trick(dice));
        }
    }
    tricks.chunks(2 * SIDE).map(|tricks| Show(dice.shuffled(tricks.to_vec()))).collect()
}

fn columns(dice: &mut Dice) -> Vec<Show> {
    let trick = |columns: [usize; 2]| {
        Plan { columns: columns.map(|column| vec![column]), ..Plan::sharing(dice, 1) }.trick(dice)
    };
    shows(&pairs(SIDE).map(trick).collect::<Vec<_>>(), SIDE)
}

/// The input's first card and its last are the chosen ones, as the lowest card and as the highest.
fn ends_of_the_input(dice: &mut Dice) -> Vec<Show> {
    let mut in_corner = |card, at| {
        Plan { rows: [at; 2], columns: [vec![at], vec![at]], ..Plan::finding(dice, card) }
            .trick(dice)
    };
    let show = |(first, last)| Show(vec![in_corner(first, 0), in_corner(last, SIDE - 1)]);
    [(1, CARDS), (CARDS, 1)].map(show).into()
}

fn look_alikes(dice: &mut Dice) -> Vec<Show> {
    // A search of the row's text finds 1 in 10 and 2 in 12, and both in "1 2" without its space.
    let alike = [
        [[1, 2, 3, 4], [11, 12, 13, 14]],
        [[1, 5, 6, 7], [10, 15, 16, 7]],
        [[1, 2, 8, 9], [12, 10, 8, 16]],
    ];
    let both_ways = alike.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
    let digits = dice.shuffled(both_ways).into_iter().map(|named| {
        Trick(named.map(|cards| {
            let row = dice.roll(0..=SIDE - 1);
            around(dice, row, cards)
        }))
    });
    let digits = Show(digits.collect());

    let grid = Plan::sharing(dice, 0).trick(dice).0[0];
    let next_row = Layout { row: (grid.row + 1) % SIDE, ..grid };
    let transposed = Layout { cards: from_fn(|i| grid.cards[i % SIDE * SIDE + i / SIDE]), ..grid };
    let mirrored = Layout { cards: from_fn(|i| grid.cards[i ^ (SIDE - 1)]), ..grid };
    let grids = [grid, next_row, transposed, mirrored].map(|second| Trick([grid, second]));
    vec![digits, Show(dice.shuffled(grids))]
}

fn sequences(dice: &mut Dice) -> Vec<Show> {
    let repeated = Plan::sharing(dice, 1).trick(dice);
    let Trick([first, second]) = repeated;
    vec![
        show(dice, &[1, 1, 0, 0, 1, 2]),
        show(dice, &[3, 2, 0, 4, 1]),
        Show(vec![repeated, repeated, Trick([second, first]), Trick([second, second]), repeated]),
    ]
}

/// Every combination that the smaller groups have no room for, with each outcome coming last.
fn large(dice: &mut Dice) -> Vec<Show> {
    let mut plans = Vec::new();
    let cards = dice.shuffled(1..=CARDS);
    for places in pairs(CARDS) {
        plans.push(Plan {
            rows: places.map(|place| place / SIDE),
            columns: places.map(|place| vec![place % SIDE]),
            ..Plan::finding(dice, cards[(places[0] + places[1]) % CARDS])
        });
    }
    for rows in pairs(SIDE) {
        plans.extend([0, 2, 3, 4].map(|shared| Plan { rows, ..Plan::sharing(dice, shared) }));
    }
    for masks in pairs(1 << SIDE) {
        let columns: [Vec<_>; 2] = masks.map(|m| (0..SIDE).filter(|c| m >> c & 1 == 1).collect());
        if columns[0].len() == columns[1].len() && columns[0].len() > 1 {
            let columns = columns.map(|columns| dice.shuffled(columns));
            plans.push(Plan { columns, ..Plan::sharing(dice, 0) });
        }
    }

    let mut plans = dice.shuffled(plans);
    let sizes = [(10, 1), (MAX_TRICKS - 1, 1), (MAX_TRICKS, 0), (MAX_TRICKS, 1), (MAX_TRICKS, 2)];
    let show = |(size, shared_last)| {
        let mut tricks = Vec::new();
        for _ in 1..size {
            tricks.push(plans.pop().unwrap_or_else(|| Plan::sharing(dice, 0)).trick(dice));
        }
        tricks.push(Plan::sharing(dice, shared_last).trick(dice));
        Show(tricks)
    };
    sizes.map(show).into()
}

/// What is fixed about a trick. The rest is left to chance.
struct Plan {
    rows: [usize; 2],
    /// Where the shared cards lie in each named row.
    columns: [Vec<usize>; 2],
    /// All the cards, the shared ones first.
    deck: Vec<usize>,
}

impl Plan {
    fn sharing(dice: &mut Dice, shared: usize) -> Self {
        Self {
            rows: from_fn(|_| dice.roll(0..=SIDE - 1)),
            columns: from_fn(|_| dice.shuffled(0..SIDE)[..shared].to_vec()),
            deck: dice.shuffled(1..=CARDS),
        }
    }

    fn finding(dice: &mut Dice, card: usize) -> Self {
        let mut plan = Self::sharing(dice, 1);
        plan.deck.sort_by_key(|&other| other != card);
        plan
    }

    fn trick(&self, dice: &mut Dice) -> Trick {
        Trick(from_fn(|turn| {
            let mut named = from_fn(|column| self.deck[(turn + 1) * SIDE + column]);
            for (&column, &card) in self.columns[turn].iter().zip(&self.deck) {
                named[column] = card;
            }
            around(dice, self.rows[turn], named)
        }))
    }
}

/// A random grid whose named row is `named`.
fn around(dice: &mut Dice, row: usize, named: [usize; SIDE]) -> Layout {
    let deck = dice.shuffled(1..=CARDS);
    let mut layout = Layout { row, cards: from_fn(|place| deck[place]) };
    for (column, card) in named.into_iter().enumerate() {
        layout.put(card, row * SIDE + column);
    }
    layout
}

/// A trick for each count of shared cards.
fn show(dice: &mut Dice, shared: &[usize]) -> Show {
    Show(shared.iter().map(|&shared| Plan::sharing(dice, shared).trick(dice)).collect())
}

fn shows(tricks: &[Trick], each: usize) -> Vec<Show> {
    tricks.chunks(each).map(|tricks| Show(tricks.to_vec())).collect()
}

fn pairs(n: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..n * n).map(move |i| [i / n, i % n])
}
