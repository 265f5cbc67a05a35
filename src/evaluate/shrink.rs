//! Finding the smallest input on which a program still fails.

use std::collections::HashSet;

/// Moves to the first of `smaller`'s offers that still fails, until none does.
///
/// No input is tried twice, and `still_fails` is called at most `budget` times. When the budget
/// ends, the result is the smallest failing input found so far.
pub fn shrink<I: IntoIterator<Item = String>, E>(
    start: String,
    budget: usize,
    smaller: impl Fn(&str) -> I,
    mut still_fails: impl FnMut(&str) -> Result<bool, E>,
) -> Result<String, E> {
    let mut tried = HashSet::from([start.clone()]);
    let mut runs_left = budget;
    let mut smallest = start;
    'shrunk: loop {
        let untried = smaller(&smallest).into_iter().filter(|offer| tried.insert(offer.clone()));
        for offer in untried.take(runs_left) {
            runs_left -= 1;
            if still_fails(&offer)? {
                smallest = offer;
                continue 'shrunk;
            }
        }
        return Ok(smallest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_letter_less(word: &str) -> Vec<String> {
        (0..word.len()).map(|i| [&word[..i], &word[i + 1..]].concat()).collect()
    }

    /// The result, and every input tried, for a program that fails on words with two `x`s.
    fn shrink_word(start: &str, budget: usize) -> (String, Vec<String>) {
        let mut tried = Vec::new();
        let smallest = shrink(start.into(), budget, one_letter_less, |word| {
            tried.push(word.to_owned());
            Ok::<_, ()>(word.matches('x').count() >= 2)
        });
        (smallest.unwrap(), tried)
    }

    #[test]
    fn reaches_a_minimum_without_trying_anything_twice() {
        let (smallest, tried) = shrink_word("axxbxaa", 100);
        assert_eq!(smallest, "xx");
        assert_eq!(tried.iter().collect::<HashSet<_>>().len(), tried.len());
    }

    #[test]
    fn keeps_the_best_so_far_when_the_budget_ends() {
        assert_eq!(shrink_word("abcxx", 0), ("abcxx".into(), vec![]));
        assert_eq!(shrink_word("abcxx", 2), ("cxx".into(), vec!["bcxx".into(), "cxx".into()]));
    }

    #[test]
    fn passes_a_fault_on() {
        assert_eq!(shrink("ab".into(), 9, one_letter_less, |_| Err("no disk")), Err("no disk"));
    }
}
