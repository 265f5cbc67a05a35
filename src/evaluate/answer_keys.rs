//! What a problem's answers say about how to read an output, learnt when it is first needed.

use std::sync::OnceLock;

use crate::case::{Case, Content, Printed};
use crate::compare::{self, AnswerKey, Rule, Target};
use crate::config::Comparison;
use crate::problem::Problem;

#[derive(Default)]
pub struct Learnt {
    printed: OnceLock<AnswerKey>,
    written: OnceLock<AnswerKey>,
    tidying: OnceLock<Option<Rule>>,
}

#[derive(Clone, Copy)]
pub struct AnswerKeys<'k, 'a> {
    pub problem: &'k Problem<'a>,
    pub cases: &'k [Case],
    pub learnt: &'k Learnt,
}

impl<'k> AnswerKeys<'k, '_> {
    pub fn printed(self) -> &'k AnswerKey {
        self.learnt.printed.get_or_init(|| {
            let key = self.key(|case| match &case.expected.stdout {
                _ if case.expected.is_only_a_failure() => vec![],
                Some(Printed::Whole(Content::Text(_))) => vec![case.expected.results()],
                _ => vec![],
            });
            key.with_prompts(self.problem.prompts())
        })
    }

    pub fn written(self) -> &'k AnswerKey {
        let files = |case: &'k Case| case.expected.written().map(|(_, file)| file.text()).collect();
        self.learnt.written.get_or_init(|| self.key(files))
    }

    /// The rule for a problem that asks only to tidy its input.
    pub fn tidying(self) -> Option<&'k Rule> {
        let pairs = self.cases.iter().map(|case| (case.input.text(), case.expected.output()));
        let rule = || compare::tidying_rule(pairs).filter(|_| self.problem.is_calibrated());
        self.learnt.tidying.get_or_init(rule).as_ref()
    }

    fn key(self, answers: impl Fn(&'k Case) -> Vec<&'k str>) -> AnswerKey {
        let inputs: Vec<_> = self.cases.iter().map(|case| case.input.all_text()).collect();
        let targets = self.cases.iter().zip(&inputs).flat_map(|(case, input)| {
            let target = self.problem.target(case, input);
            answers(case).into_iter().map(move |answer| Target { answer, ..target })
        });
        AnswerKey::of(targets, self.problem.is_calibrated())
    }

    /// How the problem is compared and why, in one line.
    pub fn describe(self) -> String {
        let Problem { question, checker, package, entry, .. } = self.problem;
        let any = |test: fn(&Case) -> bool| self.cases.iter().any(test);
        let has_output = any(|case| !case.expected.results().trim().is_empty());
        let has_files = any(|case| case.expected.written().next().is_some());
        let how = match (question.describe(), entry.compare) {
            (Some(line), _) => return line,
            _ if checker.is_some() => "By its checker".into(),
            (_, Some(way)) => format!("By {}, as `compare` says", way_in_words(way)),
            _ if package.is_built_in() => "By the rules of its statement".into(),
            _ if package.has_manifest => "By its package's rules, as problem.yaml sets them".into(),
            _ if self.tidying().is_some() => {
                "By lines and their spacing, as the answers differ from the inputs in nothing else"
                    .into()
            }
            _ if has_output => format!("By words: {}", self.printed().describe()),
            _ if has_files => format!("By words: {}", self.written().describe()),
            _ => "By what its cases state".into(),
        };
        let also = [
            (any(|case| case.expected.without_prompts.is_some()), ". Prompts are only wording"),
            (has_files, ". The files that it writes count"),
            (any(|case| case.expected.must_fail()), ". The exit status counts"),
        ];
        also.into_iter().filter(|(holds, _)| *holds).fold(how, |line, (_, more)| line + more)
    }
}

fn way_in_words(way: Comparison) -> String {
    format!("{way:?}").to_lowercase().replace("exact", "exact text")
}
