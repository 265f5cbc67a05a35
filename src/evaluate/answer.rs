//! Judges what a program printed: by the problem's checker, or by its rule and then by reading.

use super::judgement::Judgement;
use crate::compare::{self, AnswerKey, Question, Reading, Transcript, Wording};
use crate::model::{Failure, Fault, Verdict};
use crate::problem::{Case, Problem};

pub struct AnswerJudge<'j, 'a> {
    pub problem: &'j Problem<'a>,
    pub key: &'j AnswerKey,
    pub wording: &'j Wording,
    /// The share of a case's points that a wrong format earns. At 1 it is no fault at all.
    pub format_credit: f64,
}

impl AnswerJudge<'_, '_> {
    /// `typed` runs the program again at a terminal, to show which parts of `output` are prompts.
    pub fn judge(
        &self,
        case: &Case,
        output: &str,
        typed: impl FnOnce() -> Result<Option<Transcript>, Fault>,
    ) -> Result<Judgement, Fault> {
        if let Some(checker) = &self.problem.checker {
            return Ok(checker.check(case, output.as_bytes())?.into());
        }
        let (question, forgives) = (self.problem.question(case), self.problem.forgives_wording());
        let output = if forgives { compare::rubbed_out(output) } else { output.into() };
        let Some(difference) = question.rule.difference(&case.answer, &output) else {
            return Ok(Judgement::Accepted(1.0));
        };
        if !forgives || question.rule.is_crooked(&case.answer, &output, self.wording) {
            return Ok(Judgement::Rejected(Verdict::WrongAnswer, difference));
        }
        Ok(match self.read(question, &output, typed)? {
            Reading::Right if self.format_credit == 1.0 => Judgement::Accepted(1.0),
            Reading::Right => {
                let how = compare::format_difference(&case.answer, &output);
                let summary = format!("right answer, but {how} ({})", difference.summary);
                Judgement::Rejected(Verdict::WrongFormat, Failure { summary, ..difference })
            }
            Reading::Unclear(why, failure) => Judgement::Unclear(why, failure),
            Reading::Wrong(failure) => Judgement::Rejected(Verdict::WrongAnswer, failure),
        })
    }

    /// Whether the output holds something that could be an answer, right or wrong.
    pub fn is_offered(&self, case: &Case, output: &str) -> bool {
        self.key.is_offered(self.problem.question(case), output, self.wording)
    }

    fn read(
        &self,
        question: Question,
        output: &str,
        typed: impl FnOnce() -> Result<Option<Transcript>, Fault>,
    ) -> Result<Reading, Fault> {
        let plain = Transcript::of(output);
        let reading = self.key.read(question, &plain, self.wording);
        let prompts_may_matter = matches!(reading, Reading::Unclear(..))
            || self.key.prompts_could_mislead(question, output, self.wording);
        let typed = if prompts_may_matter { typed()? } else { None };
        Ok(match typed.filter(|typed| typed.is_part_of(&plain)) {
            Some(typed) => self.key.read(question, &typed, self.wording),
            None => reading,
        })
    }
}
