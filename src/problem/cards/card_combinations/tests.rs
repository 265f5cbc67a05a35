use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;
use crate::problem::cards::tests::{SEEDS, complaint, dealt, distinct, exam};

#[test]
fn one_two_and_more_moves_reach_four_seven_and_eight_states() {
    let states = |moves| Puzzle::unconstrained(10, moves).solve().split('#').count();
    assert_eq!([1, 2, 3, 4, 9_999, 10_000].map(states), [4, 7, 8, 8, 8, 8]);
}

#[test]
fn takes_spaces_around_a_comma() {
    assert_eq!(Puzzle::read("40 3 16 2 , 25").unwrap().to_string(), "40\n3\n16\n2,25\n");
}

#[test]
fn refuses_what_the_statement_rules_out() {
    let complaint = complaint::<Puzzle>;
    assert_eq!(complaint("9\n1\n-1\n-1"), "line 1: expected N from 10 to 100, found `9`");
    assert_eq!(complaint("10\n0\n-1\n-1"), "line 2: expected C from 1 to 10000, found `0`");
    assert_eq!(complaint("10\n1\n1,2,3\n-1"), "line 3: a list holds at most two cards");
    assert_eq!(complaint("10\n3\n1\n7"), "line 4: no final state fits the known cards");
    assert_eq!(
        complaint("10\n1\n11\n-1"),
        "line 3: expected -1 or a white card from 1 to 10, found `11`"
    );
}

#[test]
fn groups_cover_every_boundary() {
    for seed in SEEDS {
        let all: Vec<Puzzle> = Puzzle::GROUPS.iter().flat_map(|g| dealt(g.name, seed)).collect();
        let open = || all.iter().filter(|puzzle| puzzle.white.len() + puzzle.black.len() == 0);
        assert!([1, 2, 3, 4, MAX_MOVES].iter().all(|&c| open().any(|puzzle| puzzle.moves == c)));
        assert!([MIN_CARDS, MAX_CARDS].iter().all(|&n| open().any(|puzzle| puzzle.cards == n)));
        assert_eq!(distinct(open().map(|puzzle| puzzle.cards % PERIOD)), PERIOD);
        assert_eq!(distinct(all.iter().map(|p| (p.white.len(), p.black.len()))), 9);
        assert!(all.iter().any(|p| p.white == [1]) && all.iter().any(|p| p.white == [p.cards]));
        assert!(all.iter().any(|p| p.black == [1]) && all.iter().any(|p| p.black == [p.cards]));
    }
}

#[test]
fn an_exam_has_known_cards_at_every_edge() {
    for seed in SEEDS {
        let all = exam::<Puzzle>(seed);
        let lists = || all.iter().flat_map(|p| [(p, &p.white[..]), (p, &p.black[..])]);
        for moves in [1, 2, MAX_MOVES] {
            assert!(all.iter().any(|p| p.moves == moves && !p.white.is_empty()));
            assert!(all.iter().any(|p| p.moves == moves && !p.black.is_empty()));
        }
        for cards in [MIN_CARDS, MAX_CARDS] {
            assert!(lists().any(|(p, list)| p.cards == cards && list == [cards]));
        }
        assert!(lists().any(|(p, list)| list == [1, p.cards]));
        assert!(lists().any(|(p, list)| list == [p.cards, 1]));
        assert!(lists().any(|(_, list)| matches!(list, [a, b] if a + PERIOD == *b)));
        assert!(all.iter().any(|puzzle| !puzzle.solve().contains('#')));
    }
}

#[test]
fn a_third_move_would_change_every_answer_for_one_or_two() {
    for seed in SEEDS {
        for puzzle in ["one-move", "two-moves"].map(|group| dealt::<Puzzle>(group, seed)).concat() {
            assert_ne!(puzzle.solve(), Puzzle { moves: 3, ..puzzle }.solve());
        }
    }
}

/// Makes every move in turn on whole rows, with no reasoning about parity.
fn search(Puzzle { cards, moves, white, black }: &Puzzle) -> Vec<String> {
    let bit = |card: usize| 1u128 << (cards - card);
    let turned = [(1, 1), (1, 2), (2, 2), (1, 3)]
        .map(|(first, step)| (first..=*cards).step_by(step).map(bit).sum::<u128>());
    let mut rows = BTreeSet::from([turned[0]]);
    for _ in 0..*moves {
        rows = rows.iter().flat_map(|row| turned.map(|cards| row ^ cards)).collect();
    }
    rows.retain(|row| white.iter().all(|&card| row & bit(card) != 0));
    rows.retain(|row| black.iter().all(|&card| row & bit(card) == 0));
    rows.iter().map(|row| format!("{row:0cards$b}")).collect()
}

fn any_puzzle() -> impl Strategy<Value = Puzzle> {
    (MIN_CARDS..=MAX_CARDS).prop_flat_map(|cards| {
        (prop_oneof![1..=4usize, 5..=60usize], vec(1..=cards, 0..=2), vec(1..=cards, 0..=2))
            .prop_map(move |(moves, white, black)| Puzzle { cards, moves, white, black })
    })
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn agrees_with_a_search_of_whole_rows(puzzle in any_puzzle()) {
        let rows = search(&puzzle);
        let answer = Puzzle::read(&puzzle.to_string()).ok().map(|puzzle| puzzle.solve());
        prop_assert_eq!(answer, (!rows.is_empty()).then(|| rows.join("#") + "\n"));
    }
}
