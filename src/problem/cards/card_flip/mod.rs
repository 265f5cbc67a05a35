//! `card-flip`: fold a grid of cards into one pile, and list those that end face down.

mod card;
mod draw;
mod features;
mod generate;
mod grid;
mod simplify;
#[cfg(test)]
mod tests;

use std::fmt;

use super::Invalid;
use super::input::{Edges, Group, Input};
use super::tokens::Tokens;
use crate::model::Drawing;
use crate::model::text::count;
use crate::problem::reference::Features;
use card::Card;
use grid::Grid;

/// The tests of one run.
#[derive(Debug, Clone, PartialEq)]
pub struct Session(Vec<Grid>);

impl Input for Session {
    const ID: &str = "card-flip";
    const GROUPS: &[Group<Self>] = generate::GROUPS;
    const EDGES: &[Edges<Self>] = generate::EDGES;

    fn parse(tokens: &mut Tokens) -> Result<Self, Invalid> {
        let mut grids = Vec::new();
        while !tokens.skip_word("0") {
            grids.push(Grid::parse(tokens)?);
        }
        match tokens.word("the second 0 of `0 0`")? {
            "0" => Ok(Self(grids)),
            word => Err(tokens.unexpected("the second 0 of `0 0`", word)),
        }
    }

    fn solve(&self) -> String {
        let line = |(grid, number): (&Grid, usize)| {
            let names = grid.pile().filter(Card::is_down).map(|card| format!(" {}", card.name()));
            format!("Test {number}:{}\n", names.collect::<String>())
        };
        self.0.iter().take_while(|grid| grid.is_valid()).zip(1..).map(line).collect()
    }

    fn describe(&self) -> String {
        let mut words = match &self.0[..] {
            [grid] => format!("one {}×{} grid", grid.rows(), grid.columns()),
            grids => count(grids.len(), "grid"),
        };
        if let [Grid { flips, .. }] = &self.0[..] {
            match flips.len() {
                1 => words += &format!(", flip {}", flips[0]),
                2..=6 => words += &format!(", flips {}", String::from_iter(flips)),
                _ => {}
            }
        }
        if self.stops_early() {
            words += ", an invalid card";
        } else if self.to_string().contains(char::is_lowercase) {
            words += ", lower case";
        }
        words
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

    fn features(&self) -> Features {
        features::features(self)
    }

    fn probes() -> Vec<Self> {
        features::probes()
    }

    fn stops_early(&self) -> bool {
        !self.0.iter().all(Grid::is_valid)
    }

    fn respell(&self) -> Option<String> {
        Some(self.spelt(b'F'))
    }
}

impl Session {
    fn spelt(&self, down_letter: u8) -> String {
        let mut lines = Vec::new();
        for grid in &self.0 {
            lines.push(format!("{} {}", grid.rows(), grid.columns()));
            let words: Vec<_> = grid.cards.iter().map(|card| card.spelt(down_letter)).collect();
            lines.extend(words.chunks(grid.columns()).map(|row| row.join(" ")));
            lines.push(String::from_iter(&grid.flips));
        }
        lines.push("0 0\n".into());
        lines.join("\n")
    }
}

impl fmt::Display for Session {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.spelt(b'D'))
    }
}
