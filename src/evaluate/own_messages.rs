//! Tells a program that words a message its own way, which a person must read, from one that leaves
//! the message out. Only its other cases show which of its words are meant for this one.

use super::case_runner::CaseRunner;
use crate::case::Case;
use crate::compare::{self, Messages, Transcript, Unclear, words_in};
use crate::model::{Failure, Fault, Verdict};
use crate::question::{Judgement, Merit, Time};

/// How many ordinary cases show what a program says anyway.
const MOST_ORDINARY: usize = 6;

/// A longer output is no matter of a message or two.
const LONGEST: usize = 16 << 10;

impl CaseRunner<'_, '_> {
    /// `typed` gives the output as at a terminal.
    pub(super) fn with_messages_read(
        &self,
        (case, output): (&Case, &str),
        judgement: Judgement,
        typed: impl FnOnce() -> Result<Option<Transcript>, Fault>,
    ) -> Result<Judgement, Fault> {
        let (problem, cases) = (&self.prepared.problem, &self.prepared.suite.cases);
        let is_reworded = matches!(judgement, Judgement::Unclear(Unclear::OtherWords { .. }, _));
        let answer = case.expected.results();
        if !is_reworded && judgement.merit() > Merit::Wrong
            || !(problem.is_calibrated() && problem.forgives_wording())
            || output.len().max(answer.len()) > LONGEST
        {
            return Ok(judgement);
        }
        let Some(solution) = problem.reference.solution().and_then(|it| it.wording()) else {
            return Ok(judgement);
        };
        let lacks = |other: &Case, line: &str| !other.expected.results().contains(line);
        let is_message =
            |line: &str| solution.explains(line, "") && cases.iter().any(|it| lacks(it, line));
        let input = case.input.all_text();
        let mut messages = Messages::of((&input, answer, output), is_message, &self.wording);
        let unsaid = messages.unsaid.clone();
        if unsaid.is_empty() {
            let due = answer.lines().map(str::trim).filter(|line| is_message(line));
            return self.with_messages_in_prompts(
                (case, output),
                &due.collect::<Vec<_>>(),
                judgement,
            );
        }
        let ordinary = cases.iter().filter(|other| unsaid.iter().all(|line| lacks(other, line)));
        let ordinary: Vec<_> = ordinary.take(MOST_ORDINARY).collect();
        if ordinary.is_empty() {
            return Ok(judgement);
        }
        for other in ordinary {
            if !is_reworded && messages.news(output).next().is_none() {
                return Ok(judgement);
            }
            let run = self.execute(self.job(other, Time::Full))?;
            if run.stop.is_some() {
                return Ok(judgement);
            }
            messages.learn_usual(&self.output(&run));
        }

        let news: Vec<_> = messages.news(output).map(str::trim).collect();
        if news.is_empty() {
            let left_out =
                Failure::new(format!("it does not say `{}`", compare::quote(unsaid[0])), "");
            return Ok(match judgement {
                Judgement::Unclear(_, failure) if messages.are_left_out(output) => {
                    Judgement::Rejected(
                        Verdict::WrongAnswer,
                        Failure { detail: failure.detail, ..left_out },
                    )
                }
                other => other,
            });
        }
        let (wanted, given) = (unsaid.join("\n"), news.join(" "));
        let given_words = words_in(&given);
        let is_another = |line: &str| {
            let words = words_in(line);
            !words.is_empty() && words.is_subset(&given_words) && solution.explains(line, "")
        };
        if cases.iter().flat_map(|other| other.expected.results().lines()).any(is_another) {
            return Ok(judgement);
        }
        let reworded = messages.put_in(output, &mut unsaid.iter().copied());
        let retyped = || {
            let mut left = unsaid.iter().copied();
            Ok(typed()?.map(|run| run.map(|text| messages.put_in(text, &mut left))))
        };
        if self.answer_judge().judge(case, &reworded, retyped)?.merit() < Merit::Right {
            return Ok(judgement);
        }
        let failure = compare::describe(&wanted, &given, (0, 0));
        let summary = format!(
            "expected `{}`, but it says `{}`",
            compare::quote(unsaid[0]),
            compare::quote(&given)
        );
        let [wanted, given] = [words_in(&wanted), given_words].map(|words| {
            let mut words = Vec::from_iter(words);
            words.sort();
            words
        });
        Ok(Judgement::Unclear(
            Unclear::OtherWords { wanted, given },
            Failure { summary, ..failure },
        ))
    }

    /// A message may open the next prompt. It is no mere prompt if it comes only where it is `due`.
    fn with_messages_in_prompts(
        &self,
        (case, output): (&Case, &str),
        due: &[&str],
        judgement: Judgement,
    ) -> Result<Judgement, Fault> {
        let lacks_all =
            |other: &&Case| due.iter().all(|line| !other.expected.results().contains(line));
        let ordinary = self.prepared.suite.cases.iter().find(lacks_all);
        let Some(ordinary) = ordinary.filter(|_| !due.is_empty()) else { return Ok(judgement) };
        let with_prompts = self.answer_judge().judge(case, output, || Ok(None))?;
        if with_prompts.merit() <= judgement.merit() {
            return Ok(judgement);
        }
        let usual = words_in(&self.output(&self.execute(self.job(ordinary, Time::Full))?));
        let is_said_anyway = due.iter().any(|line| words_in(line).is_subset(&usual));
        Ok(if is_said_anyway { judgement } else { with_prompts })
    }
}
