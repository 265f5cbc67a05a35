//! Each grid as it lies on the table, and the pile that it should become.

use super::Session;
use super::card::Card;
use crate::model::{Drawing, Face, Tile};

pub fn drawings(session: &Session) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    for (grid, number) in session.0.iter().zip(1..) {
        let rows = grid.cards.chunks(grid.columns()).map(|row| row.iter().map(tile).collect());
        let next = match String::from_iter(&grid.flips) {
            _ if !grid.is_valid() => "a card is not valid, so the program must stop".into(),
            flips if flips.is_empty() => "nothing to flip".into(),
            flips => format!("flip {flips}"),
        };
        drawings.push(Drawing { caption: format!("Test {number}: {next}"), rows: rows.collect() });
        if !grid.is_valid() {
            break;
        }
        drawings.push(Drawing {
            caption: "The right pile, bottom first (blue: face down)".into(),
            rows: vec![grid.pile().map(|card| tile(&card)).collect()],
        });
    }
    drawings
}

fn tile(card: &Card) -> Tile {
    if !card.is_valid() {
        return Tile { is_marked: true, ..Tile::new(card, Face::Outline) };
    }
    let name = card.name();
    let (suit, value) = name.split_at(1);
    let (symbol, face) = match suit {
        "C" => ('♣', Face::White),
        "S" => ('♠', Face::White),
        "D" => ('♦', Face::Red),
        _ => ('♥', Face::Red),
    };
    Tile::new(format!("{symbol}{value}"), if card.is_down() { Face::Back } else { face })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::input::Input;

    #[test]
    fn draws_the_table_and_the_pile_up_to_an_invalid_card() {
        let session = Session::read("1 2 UC2 uh3 L  1 1 UX9  1 1 UC4  0 0").unwrap();
        let rows: Vec<_> = drawings(&session).into_iter().flat_map(|own| own.rows).collect();
        let three = Tile::new("♥3", Face::Red);
        assert_eq!(rows[0], [Tile::new("♣2", Face::White), three.clone()]);
        assert_eq!(rows[1], [three, Tile::new("♣2", Face::Back)]);
        assert_eq!(rows[2..], [[Tile { is_marked: true, ..Tile::new("UX9", Face::Outline) }]]);
    }
}
