use super::{Layout, SIDE, Show, Trick};
use crate::problem::cards::cuts::{distance, halves, slivers, towards, without};

/// Beyond this many unusual tricks, tidying them one by one is not worth the runs.
const TIDIED_TRICKS: usize = 3;

pub fn complexity(Show(tricks): &Show) -> Vec<usize> {
    let layouts = || tricks.iter().flat_map(|trick| &trick.0);
    let sorted = Layout::sorted(0).cards;
    vec![
        tricks.len(),
        layouts().map(|layout| distance(&layout.cards, &sorted)).sum(),
        layouts().map(|layout| layout.row).sum(),
    ]
}

pub fn simplifications(Show(tricks): &Show) -> Vec<Show> {
    let cut = |span| without(tricks, span);
    let mut offers: Vec<_> = [4, 0, 1, 2].map(|shared| vec![plain(shared)]).into();
    offers.extend(halves(tricks.len()).into_iter().map(cut));
    offers.extend(towards(tricks, &vec![plain(SIDE); tricks.len()]));
    offers.extend(slivers(tricks.len()).into_iter().map(cut));
    let unusual = tricks.iter().enumerate().filter(|(_, trick)| **trick != plain(SIDE));
    for (i, trick) in unusual.take(TIDIED_TRICKS) {
        let in_place = |tidy| [&tricks[..i], &[tidy], &tricks[i + 1..]].concat();
        offers.extend(tidier(trick).into_iter().map(in_place));
    }
    offers.into_iter().map(Show).collect()
}

/// The trick nearest to two sorted grids in which the rows share so many cards.
fn plain(shared: usize) -> Trick {
    let mut second = Layout::sorted(usize::from(shared < 2));
    match shared {
        1 | 3 => second.cards.swap(0, SIDE),
        2 => (0..2).for_each(|column| second.cards.swap(column, SIDE + column)),
        _ => {}
    }
    Trick([Layout::sorted(0), second])
}

fn tidier(trick: &Trick) -> Vec<Trick> {
    let shared = trick.shared();
    let mut offers = vec![plain(shared.len()), relabelled(trick)];
    offers.push(Trick(trick.0.map(|layout| keeping(&layout, layout.named()))));
    for (turn, layout) in trick.0.iter().enumerate() {
        let mut layouts = vec![Layout::sorted(layout.row), on_top(layout)];
        layouts.extend([keeping(layout, &shared), keeping(layout, layout.named())]);
        for dropped in 0..SIDE {
            layouts.push(keeping(layout, &without(layout.named(), dropped..dropped + 1)));
        }
        offers.extend(layouts.into_iter().map(|layout| {
            let mut offer = *trick;
            offer.0[turn] = layout;
            offer
        }));
    }
    offers
}

/// The same shuffle, with the cards renamed so that the first grid is sorted.
fn relabelled(trick: &Trick) -> Trick {
    let first = trick.0[0].cards;
    let name = |card| 1 + first.iter().take_while(|&&other| other != card).count();
    Trick(trick.0.map(|layout| Layout { cards: layout.cards.map(name), ..layout }))
}

/// A sorted grid, but for `cards`, which stay where they are.
fn keeping(layout: &Layout, cards: &[usize]) -> Layout {
    let mut tidy = Layout::sorted(layout.row);
    for (place, card) in layout.cards.iter().enumerate().filter(|(_, card)| cards.contains(card)) {
        tidy.put(*card, place);
    }
    tidy
}

/// The named cards in the first row of an otherwise sorted grid.
fn on_top(layout: &Layout) -> Layout {
    let mut tidy = Layout::sorted(0);
    layout.named().iter().enumerate().for_each(|(column, &card)| tidy.put(card, column));
    tidy
}
