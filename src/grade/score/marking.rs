//! What markers add to the tests' score: a corrected copy, points by hand, the rubric, an override
//! in place of all those, and last the adjustments.

use super::tally::{Tally, rounded};
use crate::grade::decisions::{Adjustment, Amount, Answer, Audience, Decision, Decisions};
use crate::model::text::points;
use crate::model::{LineComment, ProblemResult, Status, Student};

/// Takes a student whose results have their tests' scores, and completes every score.
pub fn mark(student: &mut Student, decisions: &Decisions) {
    let Student { id, late, problems, .. } = student;
    let mut tallies: Vec<_> = problems.iter_mut().map(|own| marked(id, own, decisions)).collect();

    // Each share is of the points earned when its turn comes.
    let mut total = Tally::from(0.0);
    let mut on_total = Vec::new();
    for adjustment in decisions.adjustments().filter(|own| covers(own, id, *late)) {
        let Adjustment { reason, amount, .. } = adjustment;
        let Some(problem) = &adjustment.problem else {
            let earned = tallies.iter().flatten().map(Tally::score).sum::<f64>() + total.score();
            total.add(reason, *amount, earned.max(0.0));
            on_total.push((adjustment, earned.max(0.0)));
            continue;
        };
        let Some(at) = problems.iter().position(|own| own.problem == *problem) else { continue };
        if let Some(tally) = &mut tallies[at] {
            problems[at].adjusted_by += tally.add(reason, *amount, tally.score());
            tally.keep_from_below_zero();
        }
    }
    for (result, tally) in problems.iter_mut().zip(tallies) {
        result.score = tally.as_ref().map(Tally::score);
        result.adjustments.extend(tally.into_iter().flat_map(Tally::in_words));
    }

    let mut total = problems.iter().map(|own| own.score).sum::<Option<f64>>().map(Tally::from);
    if let Some(total) = &mut total {
        for (adjustment, earned) in on_total {
            total.add(&adjustment.reason, adjustment.amount, earned);
        }
        total.keep_from_below_zero();
    }
    student.score = total.as_ref().map(Tally::score);
    student.adjusted_by = total.as_ref().map_or(0.0, Tally::added);
    student.adjustments = total.map(Tally::in_words).unwrap_or_default();
}

fn covers(adjustment: &Adjustment, student: &str, is_late: bool) -> bool {
    match &adjustment.students {
        Audience::All => true,
        Audience::Late => is_late,
        Audience::Listed(ids) => ids.iter().any(|id| id == student),
    }
}

/// The score before any adjustment, or `None` while there is no grade.
fn marked(student: &str, result: &mut ProblemResult, decisions: &Decisions) -> Option<Tally> {
    let (problem, fingerprint) = (result.problem.clone(), result.fingerprint.clone());
    let answer = Answer { student, problem: &problem, fingerprint: &fingerprint };
    result.comments = comments(answer, decisions);
    result.adjusted_by = 0.0;
    if let Some(fixed) = decisions.override_of(student, &problem) {
        let (score, reason) = (fixed.points.0, &fixed.reason);
        result.adjustments.push(format!("The instructor set the score to {score}: {reason}"));
        return Some(Tally::from(score));
    }

    let by_hand = decisions.points_by_hand(&problem).min(result.max_score);
    let for_tests = result.max_score - by_hand;
    let needs_reading = by_hand > 0.0 && result.status != Status::Missing;
    if needs_reading && !decisions.is_done(answer) {
        result.adjustments.push("There is no grade until a marker has read this.".into());
        return None;
    }
    let correction = decisions.correction(answer);
    let needs_no_tests = correction.is_some() || needs_reading && for_tests == 0.0;
    let mut tally = Tally::from(result.score.or(needs_no_tests.then_some(0.0))?);
    if let Some(correction) = correction {
        let earned = rounded(correction.share.0 * for_tests);
        let reason = format!("A corrected copy earns {} in the tests", points(earned));
        tally.add(&reason, Amount::Points(earned - tally.score()), 0.0);
        tally.add(&correction.reason, Amount::Points(-correction.deduction.0), 0.0);
    }
    if needs_reading {
        tally.add("Points given by reading the code", Amount::Points(by_hand), 0.0);
    }
    // A share is of the points before any item, so that the items' order does not matter.
    let earned = tally.score().max(0.0);
    for item in decisions.rubric(&problem) {
        if decisions.has_item(answer, item) {
            tally.add(&item.text, item.points, earned);
        }
    }
    tally.keep_from_below_zero();
    tally.keep_at_most(result.max_score);
    Some(tally)
}

/// Comments on other files than today's would point at the wrong lines.
fn comments(answer: Answer, decisions: &Decisions) -> Vec<LineComment> {
    let current = decisions.standing_on(answer).into_iter().filter(|own| !own.is_stale(answer));
    let comment = |decision: &Decision| match decision {
        Decision::Comment(own) if !own.text.is_empty() => {
            Some(LineComment { file: own.file.clone(), line: own.line, text: own.text.clone() })
        }
        _ => None,
    };
    let mut comments: Vec<_> = current.filter_map(comment).collect();
    comments.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    comments
}
