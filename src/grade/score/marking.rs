//! What markers make of the tests' score: a corrected copy, points by hand and the rubric, or a
//! score in place of all those.

use super::tally::Tally;
use crate::decide::{Amount, Rubric, Standing};
use crate::model::{ProblemResult, Status, Step};

/// The score before any adjustment, or `None` while there is no grade.
pub fn marked(result: &mut ProblemResult, standing: &Standing, rubric: &Rubric) -> Option<Tally> {
    result.comments = standing.comments(result);
    result.adjusted_by = 0.0;
    let lacks_tests = standing.set_score().is_some_and(|set| set.seen.is_partial());
    result.tests_when_set =
        lacks_tests.then(|| result.tests_when_set.unwrap_or(result.tests_share));
    if let Some(set) = standing.set_score() {
        let (points, reason) = (set.points.0, set.reason.clone());
        result.adjustments = vec![Step::Set { points, reason }];
        let is_in_question = points > result.max_score && set.seen.out_of != Some(result.max_score);
        result.adjustments.extend(is_in_question.then_some(Step::AboveMaximum));
        return Some(Tally::from(points));
    }

    let by_hand = rubric.by_hand.min(result.max_score);
    let needs_reading = by_hand > 0.0 && result.status != Status::Missing;
    if needs_reading && !standing.is_done() {
        result.adjustments.push(Step::Unread);
        return None;
    }
    let needs_no_tests = needs_reading && by_hand == result.max_score;
    let tested = result.corrected.as_ref().map_or(result.score, |copy| copy.result.score);
    let mut tally = Tally::from(tested.or(needs_no_tests.then_some(0.0))?);
    if let (Some(copy), Some(correction)) = (&result.corrected, standing.correction(result)) {
        result.adjustments.clone_from(&copy.result.adjustments);
        result
            .adjustments
            .push(Step::Corrected { earned: tally.score(), instead_of: result.score });
        tally.add(&correction.reason, Amount::Points(-correction.deduction.0), 0.0);
    }
    if needs_reading {
        tally.add("Points given by reading the code", Amount::Points(by_hand), 0.0);
    }
    // A share is of the points before any item, so that the items' order does not matter.
    let earned = tally.score().max(0.0);
    for given in rubric.items.iter().filter(|item| item.is_given(standing)) {
        tally.add(&given.item().text, given.item().points, earned);
    }
    tally.keep_from_below_zero();
    tally.keep_at_most(result.max_score);
    Some(tally)
}
