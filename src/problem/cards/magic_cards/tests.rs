use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;
use crate::problem::cards::tests::{SEEDS, complaint, dealt, distinct, exam};

fn tricks(group: &str, seed: u64) -> Vec<Trick> {
    dealt::<Show>(group, seed).into_iter().flat_map(|show| show.0).collect()
}

/// For each trick with one shared card: the card, and its place in each grid.
fn finds(group: &str, seed: u64) -> Vec<(usize, [usize; 2])> {
    let find = |trick: Trick| {
        let [card] = trick.shared()[..] else { return None };
        Some((card, trick.0.map(|grid| grid.cards.iter().position(|&c| c == card).unwrap())))
    };
    tricks(group, seed).into_iter().filter_map(find).collect()
}

#[test]
fn small_groups_cover_what_they_claim() {
    for seed in SEEDS {
        let overlaps = |group| tricks(group, seed).into_iter().map(|trick| trick.shared().len());
        assert_eq!(distinct(overlaps("one-trick").map(|shared| shared.min(2))), 3);
        assert_eq!(distinct(overlaps("several-cards").filter(|&shared| shared > 1)), 3);
        assert_eq!(overlaps("no-card").max(), Some(0));
        assert_eq!(distinct(finds("one-card", seed).iter().map(|find| find.0)), CARDS);
        assert_eq!(distinct(finds("rows", seed).iter().map(|f| f.1.map(|p| p / SIDE))), 16);
        assert_eq!(distinct(finds("columns", seed).iter().map(|f| f.1.map(|p| p % SIDE))), 16);
    }
}

#[test]
fn the_large_group_covers_every_place_card_and_overlap() {
    for seed in SEEDS {
        let finds = finds("large", seed);
        assert_eq!(distinct(finds.iter().map(|(_, places)| places)), CARDS * CARDS);
        for turn in 0..2 {
            assert_eq!(distinct(finds.iter().map(|(card, at)| (card, at[turn]))), CARDS * CARDS);
        }
        let kind = |trick: &Trick| (trick.0.map(|layout| layout.row), trick.shared().len());
        assert_eq!(distinct(tricks("large", seed).iter().map(kind)), SIDE * SIDE * 5);
        let shows = dealt::<Show>("large", seed);
        let hundredths = shows.iter().filter_map(|show| show.0.get(MAX_TRICKS - 1));
        assert_eq!(distinct(hundredths.map(|trick| trick.shared().len())), 3);
    }
}

#[test]
fn an_exam_has_every_edge() {
    for seed in SEEDS {
        let shows = exam::<Show>(seed);
        assert!([1, MAX_TRICKS].iter().all(|&size| shows.iter().any(|show| show.0.len() == size)));
        for card in [1, CARDS] {
            let chooses = |trick: &Trick, turn: usize, place: usize| {
                trick.shared() == [card] && trick.0[turn].cards[place] == card
            };
            assert!(shows.iter().any(|show| chooses(&show.0[0], 0, 0)));
            assert!(shows.iter().any(|show| chooses(show.0.last().unwrap(), 1, CARDS - 1)));
        }
    }
}

#[test]
fn refuses_what_the_statement_rules_out() {
    let complaint = complaint::<Show>;
    assert_eq!(complaint("101"), "line 1: expected a number of tricks from 1 to 100, found `101`");
    assert_eq!(complaint("1\n0"), "line 2: expected a row from 1 to 4, found `0`");
    assert_eq!(complaint("1\n1\n1 2 3 4\n5 2"), "line 4: card 2 is in this grid twice");
    assert_eq!(complaint("1\n1\n1 2\n"), "line 3: expected a card, found the end of the input");
}

fn any_layout() -> impl Strategy<Value = Layout> {
    let cards = Just(Layout::sorted(0).cards).prop_shuffle();
    (0..SIDE, cards).prop_map(|(row, cards)| Layout { row, cards })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_intersecting_bit_sets(layouts in [any_layout(), any_layout()]) {
        let [first, second] = layouts.map(|Layout { row, cards }| {
            (0..CARDS).filter(|place| place / SIDE == row).map(|p| 1 << cards[p]).sum::<u32>()
        });
        let expected = match first & second {
            0 => "Cheater!".into(),
            both if both.is_power_of_two() => both.ilog2().to_string(),
            _ => "Magic Failed!".into(),
        };
        prop_assert_eq!(Show(vec![Trick(layouts)]).solve(), format!("Case #1: {expected}\n"));
    }
}
