//! For answers whose lines may come in any order.

use std::collections::{HashMap, VecDeque};

/// The output with the answer's lines in the answer's order, for the problem's rule to judge. Any
/// other line keeps its place, and so does a prompt before the first of them.
pub fn arranged(answer: &str, output: &str) -> String {
    let mut places: HashMap<_, VecDeque<_>> = HashMap::new();
    for (place, line) in answer.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        places.entry(gist(line)).or_default().push_back(place);
    }
    let mut place_of = |line: &str| places.get_mut(&gist(line))?.pop_front();
    let mut lines: Vec<_> = output.lines().map(|line| ("", line, place_of(line))).collect();

    let first = lines.iter().take_while(|(.., place)| place.is_none()).count();
    if let Some((prompt, line, place)) = lines[..first].last_mut() {
        let starts = line.match_indices([' ', ':', '?']).map(|(at, _)| at + 1);
        let mut starts = starts.filter(|&at| !line[at..].starts_with(' ')).take(MOST_PROMPT_WORDS);
        if let Some((at, found)) = starts.find_map(|at| Some((at, place_of(&line[at..])?))) {
            (*prompt, *line, *place) = (&line[..at], &line[at..], Some(found));
        }
    }
    // A line that is only nearly right, as a rounded number is, takes the place that it sorts into.
    let mut free: Vec<_> =
        places.iter().flat_map(|(gist, all)| all.iter().map(move |&at| (gist, at))).collect();
    let mut odd: Vec<_> = lines
        .iter_mut()
        .filter(|(_, line, place)| place.is_none() && !line.trim().is_empty())
        .collect();
    if free.len() == odd.len() {
        free.sort();
        odd.sort_by_cached_key(|(_, line, _)| gist(line));
        odd.into_iter().zip(free).for_each(|(line, (_, at))| line.2 = Some(at));
    }

    let mut rows: Vec<_> =
        lines.iter().filter_map(|&(_, line, place)| Some((place?, line))).collect();
    rows.sort_unstable();
    let mut rows = rows.into_iter().map(|(_, line)| line);
    let line = |(prompt, line, place): (&str, &str, Option<usize>)| {
        format!("{prompt}{}\n", place.and_then(|_| rows.next()).unwrap_or(line))
    };
    lines.into_iter().map(line).collect()
}

const MOST_PROMPT_WORDS: usize = 200;

fn gist(line: &str) -> String {
    line.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn moves_only_the_rows() {
        assert_eq!(arranged("a 1\nb 2\n", "Hi\nHow many? B  2\na 1"), "Hi\nHow many? a 1\nB  2\n");
        assert_eq!(arranged("a 0.5\nb 1\nc 2\n", "c 2.0\nb 1\na 0.50\n"), "a 0.50\nb 1\nc 2.0\n");
        assert_eq!(arranged("a\nb\n", "b\nb\na\n"), "a\nb\nb\n");
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn gives_the_answer_just_for_its_own_lines(a in "([abc]\n){0,5}", b in "([abc]\n){0,5}") {
            let sorted = |text: &str| { let mut all: Vec<_> = text.chars().collect(); all.sort(); all };
            prop_assert_eq!(arranged(&a, &b) == a, sorted(&a) == sorted(&b));
        }
    }
}
