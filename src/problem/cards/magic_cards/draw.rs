//! Both layouts of each trick, with the named row marked and the cards that both rows hold in red.

use super::{SIDE, Show};
use crate::model::{Drawing, Face, Tile};

pub fn drawings(show: &Show) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    for (trick, number) in show.0.iter().zip(1..) {
        let shared = trick.shared();
        for (layout, which) in trick.0.iter().zip(["first", "second"]) {
            let tile = |card: &usize| Tile {
                is_marked: layout.named().contains(card),
                ..Tile::new(card, if shared.contains(card) { Face::Red } else { Face::White })
            };
            let key = if shared.is_empty() { "" } else { " (red: in both rows)" };
            drawings.push(Drawing {
                caption: format!("Trick {number}, {which} layout: row {}{key}", layout.row + 1),
                rows: layout.cards.chunks(SIDE).map(|row| row.iter().map(tile).collect()).collect(),
            });
        }
    }
    drawings
}

#[cfg(test)]
mod tests {
    use super::super::{Layout, Trick};
    use super::*;

    #[test]
    fn marks_the_named_row_and_the_shared_card() {
        let mut second = Layout::sorted(1);
        second.put(3, 4);
        let first = &drawings(&Show(vec![Trick([Layout::sorted(0), second])]))[0];
        let texts = |is_wanted: fn(&&Tile) -> bool| -> Vec<_> {
            first.rows.iter().flatten().filter(is_wanted).map(|tile| &*tile.text).collect()
        };
        assert_eq!(texts(|tile| tile.is_marked), ["1", "2", "3", "4"]);
        assert_eq!(texts(|tile| tile.face == Face::Red), ["3"]);
    }
}
