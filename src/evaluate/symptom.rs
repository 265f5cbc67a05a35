//! How a failure looks. Two that look alike are taken to come from one bug.

use std::cmp::Ordering;

use crate::model::Verdict;
use crate::question::Judgement;
use crate::trace::{Place, traceback};

/// What shrinking must keep of a failure.
#[derive(Debug, PartialEq)]
pub struct Ending {
    verdict: Verdict,
    crash: Option<Crash>,
}

#[derive(Debug, PartialEq)]
enum Crash {
    Traced {
        cause: &'static str,
        place: Option<Place>,
    },
    /// With its signal or exit status, in words.
    Untraced(String),
}

impl Ending {
    pub fn of(judgement: &Judgement) -> Self {
        let verdict = judgement.verdict();
        let failure = judgement.failure().filter(|_| verdict == Verdict::RuntimeError);
        let crash = failure.map(|failure| {
            let traced = traceback::read(failure.detail.text());
            traced.map_or_else(
                || Crash::Untraced(failure.summary.clone()),
                |found| Crash::Traced {
                    cause: found.cause,
                    place: found.places.into_iter().next(),
                },
            )
        });
        Self { verdict, crash }
    }
}

#[derive(Debug, PartialEq)]
pub struct Symptom {
    ending: Ending,
    difference: Option<Difference>,
}

/// How a wrong answer differs from the right one.
#[derive(Debug, PartialEq)]
enum Difference {
    /// It goes on where it should have stopped.
    GoesOn,
    /// Its first wrong line has the right words in another order.
    Order,
    /// That line's label, such as `Case #2:`, is wrong.
    Label,
    Values,
}

impl Symptom {
    pub fn of(judgement: &Judgement, expected: &str, actual: &str) -> Self {
        let is_wrong = judgement.verdict() == Verdict::WrongAnswer;
        Self {
            ending: Ending::of(judgement),
            difference: is_wrong.then(|| difference(expected, actual)),
        }
    }
}

fn difference(expected: &str, actual: &str) -> Difference {
    let lines = |text| {
        let words = str::lines(text).map(|line| line.split_whitespace().collect::<Vec<_>>());
        words.filter(|words| !words.is_empty()).collect::<Vec<_>>()
    };
    let (expected, actual) = (lines(expected), lines(actual));
    let length = actual.len().cmp(&expected.len());
    let Some((mut wanted, mut given)) = expected.into_iter().zip(actual).find(|(a, b)| a != b)
    else {
        return if length == Ordering::Greater { Difference::GoesOn } else { Difference::Values };
    };
    let label = |words: &[&str]| Some(words.concat().split_once(':')?.0.to_owned());
    if label(&wanted).zip(label(&given)).is_some_and(|(wanted, given)| wanted != given) {
        return Difference::Label;
    }
    wanted.sort_unstable();
    given.sort_unstable();
    if wanted == given { Difference::Order } else { Difference::Values }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_wrong_line_says_how_an_answer_differs() {
        let of = |actual| difference("Test 1: a b\nTest 2: c\n", actual);
        assert_eq!(of("Test 1: b a\nTest 2: d\n"), Difference::Order);
        assert_eq!(of("Test 1: a b\nTest 1: c\n"), Difference::Label);
        assert_eq!(of("Test 1: a  b\n\nTest 2: c\nTest 3:\n"), Difference::GoesOn);
        for actual in ["", "Test 1: a\n", "Test 1: a b\n", "Test 1: a b c\n"] {
            assert_eq!(of(actual), Difference::Values);
        }
    }
}
