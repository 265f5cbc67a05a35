use super::card::Card;
use crate::problem::cards::Invalid;
use crate::problem::cards::tokens::Tokens;

pub const MAX_SIDE: usize = 20;

/// One test: cards on a table, and the flips that gather them.
#[derive(Debug, Clone, PartialEq)]
pub struct Grid {
    /// Row by row.
    pub cards: Vec<Card>,
    /// Letters of `TBLR`. They also tell the grid's size.
    pub flips: Vec<char>,
}

pub fn turns_a_row(flip: char) -> bool {
    matches!(flip, 'T' | 'B')
}

impl Grid {
    /// The grid that `flips` gather, with `card(place)` at each place.
    pub fn new(flips: impl IntoIterator<Item = char>, card: impl FnMut(usize) -> Card) -> Self {
        let mut grid = Self { cards: Vec::new(), flips: flips.into_iter().collect() };
        grid.cards = (0..grid.rows() * grid.columns()).map(card).collect();
        grid
    }

    pub fn parse(tokens: &mut Tokens) -> Result<Self, Invalid> {
        let rows = tokens.number("a number of rows", 1..=MAX_SIDE)?;
        let columns = tokens.number("a number of columns", 1..=MAX_SIDE)?;
        let cards = (0..rows * columns).map(|_| tokens.word("a card").map(Card::read));
        let cards = cards.collect::<Result<_, _>>()?;
        let word = if rows * columns == 1 { "" } else { tokens.word("the flips")? };
        let grid = Self { cards, flips: word.chars().collect() };
        let known = grid.flips.iter().all(|&flip| "TBLR".contains(flip));
        if !known || (grid.rows(), grid.columns()) != (rows, columns) {
            let flips = format!("flips, {} of T or B and {} of L or R", rows - 1, columns - 1);
            return Err(tokens.unexpected(&flips, word));
        }
        Ok(grid)
    }

    pub fn rows(&self) -> usize {
        1 + self.flips.iter().filter(|&&flip| turns_a_row(flip)).count()
    }

    pub fn columns(&self) -> usize {
        2 + self.flips.len() - self.rows()
    }

    pub fn is_valid(&self) -> bool {
        self.cards.iter().all(Card::is_valid)
    }

    /// The final pile from the bottom up, each card on the side where it ends.
    pub fn pile(&self) -> impl Iterator<Item = Card> {
        self.gather().into_iter().map(|(place, turned)| {
            let card = &self.cards[place];
            card.facing(card.is_down() != turned)
        })
    }

    /// For each place, whether its card ends face down.
    pub fn endings(&self) -> Vec<bool> {
        let mut endings = vec![false; self.cards.len()];
        for (place, turned) in self.gather() {
            endings[place] = self.cards[place].is_down() != turned;
        }
        endings
    }

    /// Turns the cards so that those at the places where `down` holds end face down.
    pub fn ending(mut self, down: impl Fn(usize) -> bool) -> Self {
        for (place, turned) in self.gather() {
            self.cards[place] = self.cards[place].facing(down(place) != turned);
        }
        self
    }

    /// From the bottom of the final pile up: where each card began, and whether it changed side.
    fn gather(&self) -> Vec<(usize, bool)> {
        let width = self.columns();
        let mut piles: Vec<_> = (0..self.cards.len()).map(|place| vec![(place, false)]).collect();
        let (mut top, mut bottom, mut left, mut right) = (0, self.rows() - 1, 0, width - 1);
        for flip in &self.flips {
            let row = |row| (left..=right).map(|column| row * width + column).collect::<Vec<_>>();
            let column = |column| (top..=bottom).map(|row| row * width + column).collect();
            let (from, onto, edge, inward) = match flip {
                'T' => (row(top), row(top + 1), &mut top, 1),
                'B' => (row(bottom), row(bottom - 1), &mut bottom, -1),
                'L' => (column(left), column(left + 1), &mut left, 1),
                _ => (column(right), column(right - 1), &mut right, -1),
            };
            *edge = edge.saturating_add_signed(inward);
            for (from, onto) in from.into_iter().zip(onto) {
                let lifted = std::mem::take(&mut piles[from]).into_iter().rev();
                piles[onto].extend(lifted.map(|(place, turned)| (place, !turned)));
            }
        }
        piles.swap_remove(top * width + left)
    }
}
