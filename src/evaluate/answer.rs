//! Judges what a program printed: by the problem's checker, or by its rule and then by reading.

use std::borrow::Cow;

use super::answer_keys::AnswerKeys;
use crate::case::{Case, Content};
use crate::compare::{self, AnswerKey, Reading, Target, Transcript, Unclear, Wording};
use crate::config::Comparison;
use crate::model::{Failure, Fault, Verdict, text};
use crate::problem::Problem;
use crate::question::Judgement;

pub struct AnswerJudge<'j, 'a> {
    pub problem: &'j Problem<'a>,
    pub keys: AnswerKeys<'j, 'a>,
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
        if let Some(judgement) = self.problem.question.judge_output(case, output) {
            return Ok(judgement);
        }
        let (input, answer) = (case.input.all_text(), case.expected.output());
        let output = &*self.arranged(answer, output);
        let (target, forgives) =
            (self.problem.target(case, &input), self.problem.forgives_wording());
        let output = if forgives { compare::rubbed_out(output) } else { output.into() };
        let Some(difference) = target.rule.difference(answer, &output) else {
            if let Some(untidy) =
                self.keys.tidying().and_then(|rule| rule.difference(answer, &output))
            {
                return Ok(Err(untidy).into());
            }
            return Ok(
                self.judge_form(Target { answer, ..target }, &output, || self.keys.printed())
            );
        };
        if !forgives {
            return Ok(Err(difference).into());
        }
        if case.expected.is_only_a_failure() && self.wording.explains(&output, &input) {
            let summary = format!("right answer, but in other words ({})", difference.summary);
            return Ok(self.wrong_format(Failure { summary, ..difference }));
        }
        if let Some(crooked) = target.rule.crookedness(target.answer, &output, self.wording) {
            return Ok(Err(crooked).into());
        }
        Ok(match self.read(target, &output, typed)? {
            Reading::Right
                if self.problem.has_prompts(case)
                    && target.rule.differs_only_after_prompts(answer, &output) =>
            {
                Judgement::Accepted(1.0)
            }
            Reading::Right
                if self.format_credit == 1.0 && !self.keys.printed().has_shared_lines(&output) =>
            {
                let summary =
                    format!("a line that every answer has is not there ({})", difference.summary);
                Judgement::Unclear(Unclear::OtherSense, Failure { summary, ..difference })
            }
            Reading::Right => {
                let how = compare::format_difference(answer, &output);
                let summary = format!("right answer, but {how} ({})", difference.summary);
                self.wrong_format(Failure { summary, ..difference })
            }
            other => judgement(other),
        })
    }

    /// A written file may be meant for another program, so only a person can excuse its wording.
    pub fn judge_file(&self, case: &Case, wanted: &Content, actual: &[u8]) -> Judgement {
        let arranged = self.arranged(wanted.text(), str::from_utf8(actual).unwrap_or_default());
        let actual = if let Cow::Owned(text) = &arranged { text.as_bytes() } else { actual };
        let by_rule = self.judge_stream(case, wanted, actual);
        let Content::Text(answer) = wanted else { return by_rule };
        let (input, written) = (case.input.all_text(), text::decode(actual));
        let target = Target { answer, ..self.problem.target(case, &input) };
        let has_the_values = || {
            self.problem.forgives_wording()
                // Where the form is the task, a mere copy has the values too.
                && !input.contains(written.trim())
                && target.rule.crookedness(answer, &written, self.wording).is_none()
                && self.keys.written().read(target, &Transcript::of(&written), self.wording)
                    == Reading::Right
        };
        let is_appended_to =
            |old: &Content| old.text().ends_with('\n') && answer.starts_with(old.text());
        let is_left_open = self.problem.is_calibrated()
            && case.input.files.values().any(is_appended_to)
            && answer.ends_with('\n')
            && !written.ends_with('\n');
        match by_rule {
            Judgement::Accepted(_) => {
                match self.judge_form(target, &written, || self.keys.written()) {
                    Judgement::Accepted(_) if is_left_open => {
                        let summary = "right answer, but the last line is not ended, so the next would join it";
                        self.wrong_format(Failure::new(summary, ""))
                    }
                    by_form => by_form,
                }
            }
            Judgement::Rejected(_, failure) if has_the_values() => {
                Judgement::Unclear(Unclear::Notation, failure)
            }
            other => other,
        }
    }

    /// A message may have more to it than was stated, such as the `./` before the program's name.
    pub fn judge_errors(&self, case: &Case, wanted: &Content, actual: &[u8]) -> Judgement {
        match self.judge_stream(case, wanted, actual) {
            Judgement::Rejected(_, failure)
                if self.problem.forgives_wording()
                    && compare::says_with_more(wanted.text(), &text::decode(actual)) =>
            {
                let summary = format!("right answer, but in more words ({})", failure.summary);
                self.wrong_format(Failure { summary, ..failure })
            }
            by_rule => by_rule,
        }
    }

    /// By the rule alone.
    fn judge_stream(&self, case: &Case, wanted: &Content, actual: &[u8]) -> Judgement {
        let difference = match wanted {
            Content::Bytes(bytes) => compare::byte_difference(bytes, actual),
            Content::Text(wanted) => {
                self.problem.rule(case).difference(wanted, &text::decode(actual))
            }
        };
        difference.map_or(Ok(1.0), Err).into()
    }

    pub fn judge_held(&self, case: &Case, texts: &[String], output: &str) -> Judgement {
        let is_free = || {
            self.problem.is_calibrated()
                && compare::holds_loosely(texts, output, &case.input.all_text(), self.wording)
        };
        compare::missing_text(texts, output).filter(|_| !is_free()).map_or(Ok(1.0), Err).into()
    }

    pub fn wrong_format(&self, failure: Failure) -> Judgement {
        match self.format_credit == 1.0 {
            true => Judgement::Accepted(1.0),
            false => Judgement::Rejected(Verdict::WrongFormat, failure),
        }
    }

    /// Whether the output holds something that could be an answer, right or wrong.
    pub fn is_offered(&self, case: &Case, output: &str) -> bool {
        let input = case.input.all_text();
        self.keys.printed().is_offered(self.problem.target(case, &input), output, self.wording)
    }

    /// With its lines in the answer's order, where they may come in any.
    fn arranged<'o>(&self, answer: &str, output: &'o str) -> Cow<'o, str> {
        let is_free = self.problem.entry.compare == Some(Comparison::Rows);
        match is_free && !answer.is_empty() && !output.is_empty() {
            true => compare::arranged(answer, output).into(),
            false => output.into(),
        }
    }

    /// For an output that has the answer's words. Most are the answer itself, and need no key.
    fn judge_form<'k>(
        &self,
        target: Target,
        output: &str,
        key: impl FnOnce() -> &'k AnswerKey,
    ) -> Judgement {
        let lines = |text| str::trim_end(text).lines().map(str::trim_end);
        if !self.problem.is_calibrated() || lines(target.answer).eq(lines(output)) {
            return Judgement::Accepted(1.0);
        }
        judgement(key().read_form(target, output, self.wording))
    }

    fn read(
        &self,
        target: Target,
        output: &str,
        typed: impl FnOnce() -> Result<Option<Transcript>, Fault>,
    ) -> Result<Reading, Fault> {
        let (key, plain) = (self.keys.printed(), Transcript::of(output));
        let reading = key.read(target, &plain, self.wording);
        let prompts_may_matter = matches!(reading, Reading::Unclear(..))
            || reading != Reading::Right && key.has_other_wording(target, output, self.wording)
            || key.prompts_could_mislead(target, output, self.wording);
        let typed = if prompts_may_matter { typed()? } else { None };
        Ok(match typed.filter(|typed| typed.is_part_of(&plain)) {
            Some(typed) => key.read(target, &typed, self.wording),
            None => reading,
        })
    }
}

fn judgement(reading: Reading) -> Judgement {
    match reading {
        Reading::Right => Judgement::Accepted(1.0),
        Reading::Unclear(why, failure) => Judgement::Unclear(why, failure),
        Reading::Wrong(failure) => Judgement::Rejected(Verdict::WrongAnswer, failure),
    }
}
