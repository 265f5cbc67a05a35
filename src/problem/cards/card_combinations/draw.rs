//! Every way that the row can end, with the cards whose colour is given marked.

use super::Puzzle;
use crate::model::text::count;
use crate::model::{Drawing, Face, Tile};

/// `answer` is the puzzle's own, so the rows are in its order.
pub fn drawings(puzzle: &Puzzle, answer: &str) -> Vec<Drawing> {
    let tile = |(digit, card): (char, usize)| Tile {
        is_marked: puzzle.white.contains(&card) || puzzle.black.contains(&card),
        ..Tile::new(card, if digit == '1' { Face::White } else { Face::Black })
    };
    let row = |state: &str| state.chars().zip(1..).map(tile).collect();
    let mut caption = format!("Every way the row can look after {}", count(puzzle.moves, "move"));
    if !puzzle.white.is_empty() || !puzzle.black.is_empty() {
        caption += ". The input gives the colour of the ringed cards";
    }
    vec![Drawing { caption, rows: answer.trim_end().split('#').map(row).collect() }]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::input::Input;

    #[test]
    fn draws_a_row_for_each_final_state() {
        let rows = Puzzle::read("10 1 -1 7").unwrap().draw().remove(0).rows;
        assert_eq!((rows.len(), &rows[1][1]), (3, &Tile::new(2, Face::White)));
        assert!(rows.iter().all(|row| row[6].is_marked && row[6].face == Face::Black));
    }
}
