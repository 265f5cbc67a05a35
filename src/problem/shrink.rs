//! Finding the smallest input on which a program still fails.

use std::collections::HashSet;
use std::hash::Hash;

/// Moves to one of `smaller`'s offers that still fails, until none does.
///
/// No input is tried twice, and `still_fails` is called at most `budget` times. When the budget
/// ends, the result is the smallest failing input found so far.
pub fn shrink<T: Clone + Eq + Hash, I: IntoIterator<Item = T>, E>(
    start: T,
    budget: usize,
    smaller: impl Fn(&T) -> I,
    mut still_fails: impl FnMut(&T) -> Result<bool, E>,
) -> Result<T, E> {
    let mut tried = HashSet::from([start.clone()]);
    let mut runs_left = budget;
    let mut smallest = start;
    let mut resume_at = 0;
    'shrunk: loop {
        // The kinds of offer that just passed would mostly pass again, so they wait their turn.
        let offers = || smaller(&smallest).into_iter().enumerate();
        let in_turn = offers().skip(resume_at).chain(offers().take(resume_at));
        let untried = in_turn.filter(|(_, offer)| tried.insert(offer.clone()));
        for (place, offer) in untried.take(runs_left) {
            runs_left -= 1;
            if still_fails(&offer)? {
                (smallest, resume_at) = (offer, place);
                continue 'shrunk;
            }
        }
        return Ok(smallest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::cards::{self, CardProblem};

    fn one_letter_less(word: &str) -> Vec<String> {
        (0..word.len()).map(|i| [&word[..i], &word[i + 1..]].concat()).collect()
    }

    /// The result, and every input tried, for a program that fails on words with two `x`s.
    fn shrink_word(start: &str, budget: usize) -> (String, Vec<String>) {
        let mut tried = Vec::new();
        let smallest = shrink(
            start.to_owned(),
            budget,
            |word| one_letter_less(word),
            |word| {
                tried.push(word.to_owned());
                Ok::<_, ()>(word.matches('x').count() >= 2)
            },
        );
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
        assert_eq!(
            shrink("ab".to_owned(), 9, |word| one_letter_less(word), |_| Err("no disk")),
            Err("no disk")
        );
    }

    /// A mistake, as what it does to the input before a right program sees it, or to the answer.
    enum Slip {
        Misreads(fn(&str) -> String),
        Miswrites(fn(&str) -> String),
    }
    use Slip::{Misreads, Miswrites};

    impl Slip {
        fn shows(&self, problem: &dyn CardProblem, input: &str) -> bool {
            let answer = problem.solve(input).unwrap();
            match self {
                Misreads(misread) => problem.solve(&misread(input)) != Ok(answer),
                Miswrites(miswrite) => miswrite(&answer) != answer,
            }
        }
    }

    /// Shrinks an exam's shortest failing case, as grading does.
    fn counterexample(id: &str, slip: Slip, most_runs: usize) -> String {
        let problem = cards::find(id).unwrap();
        let inputs = problem.cases(1).into_iter().map(|case| case.input);
        let start = inputs.filter(|input| slip.shows(problem, input)).min_by_key(String::len);
        let mut runs = 0;
        let still_fails = |input: &String| {
            runs += 1;
            Ok::<_, ()>(slip.shows(problem, input))
        };
        let smallest = shrink(start.unwrap(), 400, |input| problem.smaller(input), still_fails);
        assert!(runs <= most_runs, "{runs} runs to reach {smallest:?}");
        smallest.unwrap()
    }

    #[test]
    fn a_slip_in_one_trick_keeps_one_trick() {
        let slip = Miswrites(|answer| answer.replace(": 16", ": Cheater!"));
        assert_eq!(counterexample("magic-cards", slip, 30).lines().next(), Some("1"));
    }

    #[test]
    fn a_slip_in_the_hundredth_trick_keeps_a_hundred_plain_tricks() {
        let slip = Miswrites(|answer| answer.replace("#100", "#00"));
        let plain = "1\n1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n";
        assert_eq!(counterexample("magic-cards", slip, 30), format!("100\n{}", plain.repeat(200)));
    }

    #[test]
    fn slips_in_small_grids_keep_the_fewest_cards() {
        let smallest = |slip| counterexample("card-flip", slip, 30);
        assert_eq!(smallest(Misreads(|i| i.replace('R', "L"))), "1 2\nUC2 UC3\nR\n0 0\n");
        assert_eq!(smallest(Miswrites(|a| a.replace("HT", "H10"))), "1 1\nDHT\n\n0 0\n");
        assert_eq!(
            smallest(Miswrites(|answer| answer.replace("Test 2", "Test 1"))),
            "1 1\nUC2\n\n1 1\nUC2\n\n0 0\n"
        );
    }

    #[test]
    fn a_slip_in_the_twentieth_column_keeps_one_plain_row() {
        let slip = Misreads(|input| input.replace(" 20\n", " 19\n"));
        let row = "UC2 UC3 UC4 UC5 UC6 UC7 UC8 UC9 UCT UCJ UCQ UCK UCA UD2 UD3 UD4 UD5 UD6 UD7 UD8";
        let expected = format!("1 20\n{row}\n{}\n0 0\n", "L".repeat(19));
        assert_eq!(counterexample("card-flip", slip, 80), expected);
    }

    #[test]
    fn slips_about_combinations_keep_only_the_number_that_matters() {
        let smallest = |misread| counterexample("card-combinations", Misreads(misread), 30);
        assert_eq!(smallest(|i| i.replacen("\n2\n", "\n3\n", 1)), "10\n2\n-1\n-1\n");
        assert_eq!(smallest(|i| i.replace("\n10000\n", "\n1\n")), "10\n10000\n-1\n-1\n");
        assert_eq!(smallest(|i| i.replacen("100\n", "99\n", 1)), "100\n1\n-1\n-1\n");
    }
}
