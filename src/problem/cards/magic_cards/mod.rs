//! `magic-cards`: which card lies in both of the rows that a volunteer names?

mod draw;
mod generate;
mod simplify;
#[cfg(test)]
mod tests;

use std::fmt;

use super::input::{Edges, Group, Input};
use super::tokens::Tokens;
use super::{Invalid, Rules};
use crate::model::Drawing;
use crate::model::text::count;

const SIDE: usize = 4;
const CARDS: usize = SIDE * SIDE;
const MAX_TRICKS: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub struct Show(Vec<Trick>);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Trick([Layout; 2]);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Layout {
    /// From 0.
    row: usize,
    /// Row by row.
    cards: [usize; CARDS],
}

impl Input for Show {
    const ID: &str = "magic-cards";
    const RULES: Rules = Rules {
        input_file: Some("input.in"),
        answer_in_file_or_html: true,
        space_after_colon_optional: true,
    };
    const GROUPS: &[Group<Self>] = generate::GROUPS;
    const EDGES: &[Edges<Self>] = generate::EDGES;

    fn parse(tokens: &mut Tokens) -> Result<Self, Invalid> {
        let tricks = tokens.number("a number of tricks", 1..=MAX_TRICKS)?;
        let trick = |_| Ok(Trick([Layout::parse(tokens)?, Layout::parse(tokens)?]));
        (0..tricks).map(trick).collect::<Result<_, _>>().map(Self)
    }

    fn solve(&self) -> String {
        let line = |(trick, number): (&Trick, usize)| match trick.shared()[..] {
            [] => format!("Case #{number}: Cheater!\n"),
            [card] => format!("Case #{number}: {card}\n"),
            _ => format!("Case #{number}: Magic Failed!\n"),
        };
        self.0.iter().zip(1..).map(line).collect()
    }

    fn describe(&self) -> String {
        match &self.0[..] {
            [trick] => format!("one trick, {} in both rows", count(trick.shared().len(), "card")),
            tricks => count(tricks.len(), "trick"),
        }
    }

    fn draw(&self) -> Vec<Drawing> {
        draw::drawings(self)
    }

    fn complexity(&self) -> Vec<usize> {
        simplify::complexity(self)
    }

    fn simplifications(&self) -> Vec<Self> {
        simplify::simplifications(self)
    }
}

impl Trick {
    /// The cards in both named rows.
    fn shared(&self) -> Vec<usize> {
        let [first, second] = &self.0;
        first.named().iter().copied().filter(|card| second.named().contains(card)).collect()
    }
}

impl Layout {
    fn sorted(row: usize) -> Self {
        Self { row, cards: std::array::from_fn(|place| place + 1) }
    }

    fn parse(tokens: &mut Tokens) -> Result<Self, Invalid> {
        let row = tokens.number("a row", 1..=SIDE)? - 1;
        let mut cards = [0; CARDS];
        for place in 0..CARDS {
            let card = tokens.number("a card", 1..=CARDS)?;
            if cards.contains(&card) {
                return Err(tokens.invalid(format!("card {card} is in this grid twice")));
            }
            cards[place] = card;
        }
        Ok(Self { row, cards })
    }

    fn named(&self) -> &[usize] {
        &self.cards[self.row * SIDE..][..SIDE]
    }

    /// Swaps `card` with whichever card lies at `place`.
    fn put(&mut self, card: usize, place: usize) {
        if let Some(from) = self.cards.iter().position(|&other| other == card) {
            self.cards.swap(from, place);
        }
    }
}

impl fmt::Display for Show {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.0.len())?;
        for layout in self.0.iter().flat_map(|trick| &trick.0) {
            writeln!(f, "{}", layout.row + 1)?;
            for [a, b, c, d] in layout.cards.as_chunks::<SIDE>().0 {
                writeln!(f, "{a} {b} {c} {d}")?;
            }
        }
        Ok(())
    }
}
