//! Finds the words and marks inside answers that are labels: where they stand, nothing else could.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::piece::{Piece, lines};

/// With more, they are the answers' data.
const MOST_COUNTED_NOUNS: usize = 12;

/// `cores` are the answers without their frame, and not all alike.
pub fn labels<'p>(cores: &[&'p [Piece]]) -> HashSet<&'p str> {
    let mut found = in_every_answer(cores);
    found.extend(on_every_line(cores));
    found.extend(around_one_choice(cores));
    found.extend(in_either_number(cores));
    // Marks on a line of their own are a drawing, unless they are an empty list.
    let is_drawn = |line: &&[Piece]| {
        line.iter().all(Piece::is_mark) && !matches!(line, [a, b] if [a.text, b.text] == ["[", "]"])
    };
    for line in cores.iter().flat_map(|core| lines(core)).filter(is_drawn) {
        for mark in line {
            found.remove(&*mark.key);
        }
    }
    found
}

fn counts<'p>(pieces: &'p [Piece]) -> HashMap<&'p str, usize> {
    let mut counts = HashMap::new();
    for piece in pieces.iter().filter(|piece| !piece.is_number()) {
        *counts.entry(&*piece.key).or_default() += 1;
    }
    counts
}

/// What each of `texts` holds equally often and in the same order.
fn steady<'p, 't: 'p>(texts: impl Iterator<Item = &'p [Piece<'t>]> + Clone) -> HashSet<&'p str> {
    let shared = texts.clone().map(counts).reduce(|mut shared, own| {
        shared.retain(|key, count| own.get(key) == Some(count));
        shared
    });
    let shared: HashSet<_> = shared.unwrap_or_default().into_keys().collect();
    let order = |text: &'p [Piece]| -> Vec<_> {
        text.iter().map(|piece| &*piece.key).filter(|key| shared.contains(key)).collect()
    };
    if texts.map(order).collect::<HashSet<_>>().len() == 1 { shared } else { HashSet::new() }
}

/// As `max` in "min: 1, max: 3".
fn in_every_answer<'p>(cores: &[&'p [Piece]]) -> HashSet<&'p str> {
    steady(cores.iter().copied())
}

/// As `Case` in "Case #1: 7". A line that is always the same labels nothing: the answer is whether
/// it is said, or how often.
fn on_every_line<'p>(cores: &[&'p [Piece]]) -> HashSet<&'p str> {
    let found = steady(cores.iter().flat_map(|core| lines(core)));
    let is_all = cores.iter().copied().flatten().all(|piece| found.contains(&*piece.key));
    if is_all { HashSet::new() } else { found }
}

/// As `vowel` and `vowels`, of which every answer or every line has as many.
fn in_either_number<'p>(cores: &[&'p [Piece]]) -> Vec<&'p str> {
    let pairs = cores.iter().flat_map(|core| core.windows(2));
    let counted = pairs.filter(|pair| pair[0].is_number() && pair[1].is_word());
    let nouns: HashSet<_> = counted.map(|pair| &*pair[1].key).collect();
    let plural = |one: &&'p str| {
        let mut forms = ["s", "es", "e", "en", "n"].into_iter().map(|end| format!("{one}{end}"));
        forms.find_map(|many| Some([*one, *nouns.get(&*many)?]))
    };
    let is_steady = |forms: &[&str; 2]| {
        let count = |text: &[Piece]| text.iter().filter(|it| it.is_any(forms)).count();
        let by_line = cores.iter().flat_map(|core| lines(core)).map(count);
        let by_answer = cores.iter().map(|core| count(core));
        by_line.clone().min() == by_line.max() || by_answer.clone().min() == by_answer.max()
    };
    let pairs: Vec<_> = nouns.iter().filter_map(plural).collect();
    let few = pairs.iter().filter(|_| pairs.len() <= MOST_COUNTED_NOUNS);
    few.copied().filter(is_steady).flatten().collect()
}

/// As `grade`, among "an A grade", "an B grade" and "failed the course": one word chooses among
/// answers that are otherwise the same, and no other answer has that word.
pub fn around_one_choice<'p>(cores: &[&'p [Piece]]) -> HashSet<&'p str> {
    let words = |core: &&'p [Piece]| -> Vec<_> {
        core.iter().filter(|piece| piece.is_word()).map(|piece| &*piece.key).collect()
    };
    let phrases: BTreeSet<_> = cores.iter().map(words).collect();
    let mut uses: HashMap<&str, usize> = HashMap::new();
    phrases.iter().flatten().for_each(|word| *uses.entry(word).or_default() += 1);
    let is_shared = |word: &&str| uses[word] > 1;
    let patterns: HashSet<Vec<_>> = phrases
        .iter()
        .filter(|phrase| phrase.iter().any(is_shared))
        .map(|phrase| phrase.iter().map(|word| Some(*word).filter(is_shared)).collect())
        .collect();
    match &Vec::from_iter(patterns)[..] {
        [pattern] if pattern.iter().filter(|word| word.is_none()).count() == 1 => {
            pattern.iter().flatten().copied().collect()
        }
        _ => HashSet::new(),
    }
}
