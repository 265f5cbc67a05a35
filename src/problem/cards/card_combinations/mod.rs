//! `card-combinations`: every way a row of cards can look after exactly C moves.

mod draw;
mod generate;
mod simplify;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::fmt;

use super::Invalid;
use super::input::{Edges, Group, Input};
use super::tokens::Tokens;
use crate::model::Drawing;

const MIN_CARDS: usize = 10;
const MAX_CARDS: usize = 100;
const MAX_MOVES: usize = 10_000;
/// Cards this far apart are turned by the same moves.
const PERIOD: usize = 6;

#[derive(Debug, Clone, PartialEq)]
pub struct Puzzle {
    cards: usize,
    moves: usize,
    white: Vec<usize>,
    black: Vec<usize>,
}

/// Which of the four moves were made an odd number of times, a bit each. Nothing else matters.
#[derive(Debug, Clone, Copy)]
struct Play(u8);

impl Play {
    /// Spare moves cancel in pairs.
    fn all_of(moves: usize) -> impl Iterator<Item = Self> {
        let possible = move |odd: usize| odd <= moves && odd % 2 == moves % 2;
        (0..16u8).filter(move |bits| possible(bits.count_ones() as usize)).map(Self)
    }

    fn leaves_white(self, card: usize) -> bool {
        let turned_by = [true, card % 2 == 1, card.is_multiple_of(2), card % 3 == 1];
        (0..4).filter(|&i| turned_by[i] && self.0 >> i & 1 == 1).count().is_multiple_of(2)
    }
}

impl Puzzle {
    fn unconstrained(cards: usize, moves: usize) -> Self {
        Self { cards, moves, white: Vec::new(), black: Vec::new() }
    }

    fn fits(&self, play: Play) -> bool {
        self.white.iter().all(|&card| play.leaves_white(card))
            && !self.black.iter().any(|&card| play.leaves_white(card))
    }

    fn plays(&self) -> impl Iterator<Item = Play> {
        Play::all_of(self.moves).filter(|&play| self.fits(play))
    }

    fn is_solvable(&self) -> bool {
        self.plays().next().is_some()
    }
}

impl Input for Puzzle {
    const ID: &str = "card-combinations";
    const GROUPS: &[Group<Self>] = generate::GROUPS;
    const EDGES: &[Edges<Self>] = generate::EDGES;

    fn parse(tokens: &mut Tokens) -> Result<Self, Invalid> {
        let cards = tokens.number("N", MIN_CARDS..=MAX_CARDS)?;
        let moves = tokens.number("C", 1..=MAX_MOVES)?;
        let white = parse_known(tokens, "-1 or a white card", cards)?;
        let black = parse_known(tokens, "-1 or a black card", cards)?;
        let puzzle = Self { cards, moves, white, black };
        if !puzzle.is_solvable() {
            return Err(tokens.invalid("no final state fits the known cards"));
        }
        Ok(puzzle)
    }

    fn solve(&self) -> String {
        let digit = |play: Play, card| if play.leaves_white(card) { '1' } else { '0' };
        let state = |play| (1..=self.cards).map(|card| digit(play, card)).collect();
        let states: BTreeSet<String> = self.plays().map(state).collect();
        Vec::from_iter(states).join("#") + "\n"
    }

    fn describe(&self) -> String {
        let mut words = format!("N = {}, C = {}", self.cards, self.moves);
        for (colour, known) in [("white", &self.white), ("black", &self.black)] {
            if !known.is_empty() {
                words += &format!(", {} {colour}", joined(known, " and "));
            }
        }
        words
    }

    fn draw(&self) -> Vec<Drawing> {
        draw::drawings(self, &self.solve())
    }

    fn complexity(&self) -> Vec<usize> {
        let known = || self.white.iter().chain(&self.black);
        vec![self.cards, self.moves, known().count(), known().sum()]
    }

    fn simplifications(&self) -> Vec<Self> {
        simplify::simplifications(self)
    }
}

fn parse_known(tokens: &mut Tokens, what: &str, cards: usize) -> Result<Vec<usize>, Invalid> {
    if tokens.skip_word("-1") {
        return Ok(Vec::new());
    }
    let mut known = vec![tokens.number(what, 1..=cards)?];
    if tokens.skip(",") {
        known.push(tokens.number("a second card", 1..=cards)?);
    }
    if tokens.skip(",") {
        return Err(tokens.invalid("a list holds at most two cards"));
    }
    Ok(known)
}

fn joined(cards: &[usize], separator: &str) -> String {
    cards.iter().map(usize::to_string).collect::<Vec<_>>().join(separator)
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.cards, self.moves)?;
        for known in [&self.white, &self.black] {
            writeln!(f, "{}", if known.is_empty() { "-1".into() } else { joined(known, ",") })?;
        }
        Ok(())
    }
}
