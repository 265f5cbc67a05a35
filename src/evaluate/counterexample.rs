//! The smallest input on which a program fails in the same way as it failed a case.

use super::entrant::{Entrant, Judged};
use super::shrink::shrink;
use crate::model::{CaseResult, Counterexample, Fault, Verdict, text};
use crate::problem::Case;

/// The most inputs tried for one program.
const BUDGET: usize = 400;

/// After this many inputs on which the program runs out of time, the search keeps what it has.
const MOST_TIMEOUTS: usize = 2;

/// Nobody learns from a longer one, and cutting it would make it invalid.
const LONGEST_INPUT: usize = 64 << 10;

impl Entrant<'_, '_> {
    pub fn counterexample(&self, results: &[CaseResult]) -> Result<Option<Counterexample>, Fault> {
        let is_news = |verdict| match verdict {
            Verdict::WrongAnswer | Verdict::RuntimeError => true,
            // One that the samples do not already show.
            Verdict::WrongFormat => {
                self.samples.iter().all(|sample| sample.verdict() == Verdict::Accepted)
            }
            _ => false,
        };
        let failed = self
            .examiner
            .suite
            .cases
            .iter()
            .zip(results)
            .filter(|(_, result)| is_news(result.verdict));
        match failed.min_by_key(|(case, result)| (result.verdict.is_right(), case.input.len())) {
            Some((case, _)) if !self.examiner.problem.package.is_interactive => {
                self.shrunk(case, self.attempt(case)?)
            }
            _ => Ok(None),
        }
    }

    pub fn shrunk(&self, start: &Case, judged: Judged) -> Result<Option<Counterexample>, Fault> {
        let problem = &self.examiner.problem;
        let way = |judged: &Judged| {
            (
                judged.verdict(),
                (judged.verdict() == Verdict::RuntimeError).then_some(judged.outcome.exit),
            )
        };
        let wanted = way(&judged);
        let (mut smallest, mut timeouts) = ((start.clone(), judged), 0);
        if wanted.0 != Verdict::Accepted {
            let still_fails = |input: &str| {
                let Some(case) = (timeouts < MOST_TIMEOUTS)
                    .then(|| problem.try_case(input, &start.settings))
                    .transpose()?
                    .flatten()
                else {
                    return Ok::<_, Fault>(false);
                };
                let judged = self.attempt(&case)?;
                timeouts += usize::from(judged.verdict() == Verdict::TimeLimit);
                let fails = way(&judged) == wanted;
                if fails {
                    smallest = (case, judged);
                }
                Ok(fails)
            };
            shrink(
                start.input.to_string(),
                BUDGET,
                |input| problem.author.smaller(input),
                still_fails,
            )?;
        }

        let (case, Judged { ruling, outcome }) = smallest;
        let Some((verdict, failure)) = ruling.err().filter(|_| case.input.len() <= LONGEST_INPUT)
        else {
            return Ok(None);
        };
        // A card problem's minimal inputs owe nothing to the seed, even where one is also a case.
        let is_hidden = |hidden: &Case| !hidden.is_sample() && hidden.input == case.input;
        Ok(Some(Counterexample {
            input: self.input(&case).into_owned(),
            expected: text::head(&case.answer, usize::MAX, LONGEST_INPUT),
            actual: text::head(
                &self.reading.answer(&outcome),
                200,
                4000 + case.answer.len().min(LONGEST_INPUT),
            ),
            verdict,
            failure,
            about: problem.package.card.map(|card| card.describe(&case.input)).unwrap_or_default(),
            secret: problem.package.card.is_none()
                && self.examiner.suite.cases.iter().any(is_hidden),
        }))
    }
}
