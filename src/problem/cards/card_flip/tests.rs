use proptest::prelude::*;

use super::card::DECK;
use super::*;
use crate::model::testing::seeded;
use crate::problem::cards::tests::{SEEDS, complaint, dealt, distinct, exam};

fn grids(group: &str, seed: u64) -> Vec<Grid> {
    dealt::<Session>(group, seed).into_iter().flat_map(|session| session.0).collect()
}

#[test]
fn reads_either_spelling_and_keeps_letter_case() {
    let session = Session::read("1 2 fDt FcA L 1 1 DX2 0 0").unwrap();
    assert_eq!(session.to_string(), "1 2\ndDt DcA\nL\n1 1\nDX2\n\n0 0\n");
    assert_eq!(session.respell().unwrap(), "1 2\nfDt FcA\nL\n1 1\nDX2\n\n0 0\n");
    assert_eq!(session.solve(), "Test 1: CA\n");
}

#[test]
fn stops_at_the_first_invalid_card() {
    for card in ["XC2", "UX2", "UC1", "UC10", "U2C", "UC", "Ué"] {
        let session = Session::read(&format!("1 1 DC2 1 1 {card} 1 1 DC3 0 0")).unwrap();
        assert!(session.stops_early());
        assert_eq!(session.solve(), "Test 1: C2\n");
    }
}

#[test]
fn refuses_what_the_statement_rules_out() {
    let complaint = complaint::<Session>;
    assert_eq!(complaint("21 1"), "line 1: expected a number of rows from 1 to 20, found `21`");
    assert_eq!(complaint("0 3"), "line 1: expected the second 0 of `0 0`, found `3`");
    for flips in ["T", "l", "LL", "X"] {
        assert_eq!(
            complaint(&format!("1 2\nUC2 UC3\n{flips}\n0 0")),
            format!("line 3: expected flips, 0 of T or B and 1 of L or R, found `{flips}`")
        );
    }
}

#[test]
fn invalid_cards_are_spoilt_in_every_way_between_valid_tests() {
    for seed in SEEDS {
        let ways = dealt::<Session>("invalid-card", seed).into_iter().map(|Session(grids)| {
            assert!(grids[0].is_valid() && grids[grids.len() - 1].is_valid());
            let cards = &grids.iter().find(|grid| !grid.is_valid()).unwrap().cards;
            let place = cards.iter().position(|card| !card.is_valid()).unwrap();
            let word = cards[place].to_string().to_uppercase();
            assert_eq!(word.len(), 3);
            let mut characters = word.chars().zip(["UDF", "CDHS", "23456789TJQKA"]);
            let spoilt = characters.position(|(c, allowed)| !allowed.contains(c)).unwrap();
            (spoilt, place == 0, place == cards.len() - 1)
        });
        assert_eq!(distinct(ways), 3 * 3 + 1);
    }
}

#[test]
fn every_kind_of_invalid_card_is_the_first_in_some_case() {
    let (side, suit, value) = ("[UDF]", "[CDHS]", "[2-9TJQKA]");
    let sides = ["C", "H", "S", "[TJQKA]", "E", "[V-Z]", "[v-z]", "[0-9]", r"\W"];
    let suits = ["U", "F", "[TJQKA]", "B", "E", "[V-Z]", "[v-z]", "[0-9]", r"\W"];
    let values = ["0", "1", "10", suit, "B", "U", "[V-Z]", "[v-z]", r"\W", ""];
    let kinds = (sides.map(|side| [side, suit, value].concat()).into_iter())
        .chain(suits.map(|suit| [side, suit, value].concat()))
        .chain(values.map(|value| [side, suit, value].concat()))
        .chain([[side, suit, value, "."].concat(), [suit, value].concat()])
        .chain([[suit, side, value].concat(), [side, value, suit].concat()]);
    let kinds = regex::RegexSet::new(kinds.map(|kind| format!("^{kind}$"))).unwrap();
    for seed in SEEDS {
        let first_invalid = |Session(grids)| {
            grids.into_iter().flat_map(|grid| grid.cards).find(|card| !card.is_valid())
        };
        let cards = exam(seed).into_iter().filter_map(first_invalid);
        assert_eq!(distinct(cards.flat_map(|card| kinds.matches(&card.to_string()))), kinds.len());
    }
}

#[test]
fn groups_cover_what_they_claim() {
    for seed in SEEDS {
        let small = grids("small", seed);
        assert_eq!(distinct(small.iter().flat_map(|grid| grid.flips.windows(2))), 16);

        let lower = grids("lower-case", seed);
        let printed = lower.iter().flat_map(Grid::pile).filter(Card::is_down);
        let words = printed.map(|card| card.to_string());
        assert_eq!(distinct(words.filter(|word| *word == word.to_lowercase())), DECK);

        let sizes: Vec<_> = grids("large", seed).iter().map(|g| (g.rows(), g.columns())).collect();
        assert!([(1, 20), (20, 1), (20, 20)].iter().all(|size| sizes.contains(size)));
    }
}

#[test]
fn runs_print_many_cards_but_stay_small_enough_for_slow_programs() {
    for seed in SEEDS {
        let runs = ["many-tests", "large"].map(|group| dealt::<Session>(group, seed)).concat();
        let most = |measure: fn(&Session) -> usize| runs.iter().map(measure).max().unwrap();
        assert_eq!(most(|run| run.0.len()), 12);
        assert_eq!(most(|run| run.0.iter().map(|grid| grid.cards.len()).sum()), 1200);
        assert!(most(|run| run.0.iter().flat_map(Grid::pile).filter(Card::is_down).count()) > 1024);
    }
}

/// Builds no piles: it follows one card's height and side through the flips.
fn follow(grid: &Grid, place: usize) -> (usize, bool) {
    let size = [grid.rows(), grid.columns()];
    let mut at = [place / size[1], place % size[1]];
    // How many original rows or columns each remaining one holds.
    let mut thickness = size.map(|length| vec![1; length]);
    let (mut height, mut down) = (0, grid.cards[place].is_down());
    for flip in &grid.flips {
        let axis = usize::from("LR".contains(*flip));
        let last = thickness[axis].len() - 1;
        let (from, onto) = if "TL".contains(*flip) { (0, 1) } else { (last, last - 1) };
        thickness[axis][onto] += thickness[axis][from];
        if at[axis] == from {
            height = thickness[axis][onto] * thickness[1 - axis][at[1 - axis]] - 1 - height;
            (at[axis], down) = (onto, !down);
        }
        thickness[axis].remove(from);
        at[axis] -= usize::from(from == 0);
    }
    (height, down)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn agrees_with_following_each_card(flips in "[TBLR]{0,19}", sides: u128) {
        let card = |place| Card::plain(place).facing(sides >> place & 1 == 1);
        let grid = Grid::new(flips.chars(), card);
        let mut pile: Vec<_> = (0..grid.cards.len()).map(|p| (follow(&grid, p), p)).collect();
        pile.sort_unstable();
        let down = pile.iter().filter(|((_, down), _)| *down);
        let names: String = down.map(|&(_, p)| format!(" {}", grid.cards[p].name())).collect();
        prop_assert_eq!(Session(vec![grid]).solve(), format!("Test 1:{names}\n"));
    }
}
