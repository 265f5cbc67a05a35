//! What the solution's own runs tell of an exam before anybody is graded on it: whether its answers
//! repeat, and which parts of them are prompts.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::Problem;
use crate::case::{Case, Expected};
use crate::compare::{Prompts, Transcript};
use crate::model::text;
use crate::package::{Error, Fixture};

/// How many cases show whether the answers repeat, and whether the solution prompts at all.
const REPEATED: usize = 12;
const WATCHED_FIRST: usize = 3;

/// What was learnt of the prompts.
#[derive(Default)]
pub struct Prompting {
    pub prompts: Prompts,
    /// The solution was seen to prompt, so any further case must be watched too.
    is_watched: bool,
    /// Nothing else tells the answers apart, so the prompts stay in them.
    are_answers: bool,
}

impl Problem<'_> {
    /// A solution whose answers change from run to run would make luck the grade.
    pub(super) fn refuse_unsteady_answers(&self, cases: &[Case]) -> Result<(), Error> {
        let solution = self.reference.solution();
        let Some(solution) = solution.filter(|_| self.checker.is_none()) else { return Ok(()) };
        let stated = self.stated();
        let is_solved = |case: &&Case| {
            let stated = stated(case);
            !stated.has_answer()
                || stated.files.is_none() && case.expected.written().next().is_some()
        };
        let solved: Vec<_> = cases.iter().filter(is_solved).collect();
        let difference = |case: &&&Case| -> Result<_, Error> {
            let again = stated(case).or(solution.expected(&case.input, &case.settings, 1)?);
            let is_same_output =
                self.rule(case).difference(case.expected.output(), again.output()).is_none();
            let stdout =
                if is_same_output && !again.output().is_empty() { &case.expected } else { &again };
            let again = Expected { stdout: stdout.stdout.clone(), ..again };
            Ok((again != case.expected).then(|| {
                [&case.expected, &again].map(|it| text::head(it.to_string().trim(), 2, 60))
            }))
        };
        let repeated = spread(&solved, REPEATED).collect::<Vec<_>>();
        let differences: Vec<_> = repeated.par_iter().map(difference).collect();
        for (case, difference) in repeated.iter().zip(differences) {
            if let Some([first, second]) = difference.map_err(|error| error.about(&case.name))? {
                return Err(Error::Exam(format!(
                    "the solution's answers change from run to run, so no program could match them. \
                     On {} it gave `{first}`, then `{second}`. Take the chance or the clock out of \
                     it, or state what to check in cases.toml",
                    case.name
                )));
            }
        }
        Ok(())
    }

    /// What the instructor stated of each case.
    fn stated(&self) -> impl Fn(&Case) -> Expected + Sync + use<> {
        let adopted = |fixture: &Fixture| self.question.adopt(fixture.case.clone()).ok();
        let fixtures = self.package.fixtures.iter().filter_map(adopted);
        let stated: HashMap<_, _> = fixtures.map(|case| (case.name, case.expected)).collect();
        move |case| stated.get(&case.name).cloned().unwrap_or_default()
    }

    /// Where the solution says one thing whenever it fails, the status is the answer and the
    /// message only wording.
    pub(super) fn set_message_aside(&self, cases: &mut [Case]) {
        let stated = self.stated();
        let is_message = |case: &&mut Case| case.expected.must_fail() && !stated(case).has_answer();
        let failing: Vec<_> = cases.iter_mut().filter(is_message).collect();
        let said: HashSet<_> = failing.iter().map(|case| case.expected.results().trim()).collect();
        let is_wording =
            |text: &&str| !text.is_empty() && !text.contains(|c: char| c.is_ascii_digit());
        if self.forgives_wording() && said.len() == 1 && said.iter().all(is_wording) {
            failing.into_iter().for_each(|case| case.expected.without_prompts = Some("".into()));
        }
    }

    /// Gives each case its output without the prompts.
    pub(super) fn learn_prompts(&self, cases: &mut [Case]) -> Prompting {
        if !self.forgives_wording() || self.rule.is_some() {
            return Prompting::default();
        }
        let mut printing: Vec<_> =
            cases.iter_mut().filter(|case| !case.expected.output().is_empty()).collect();
        let prompts_in = |case: &&mut Case| {
            self.watched(case).is_some_and(|run| run.may_prompt(case.expected.output()))
        };
        let is_watched = spread(&printing, WATCHED_FIRST).any(prompts_in);
        let runs: Vec<_> = printing
            .par_iter()
            .map(|case| is_watched.then(|| self.watched(case)).flatten())
            .collect();
        let answers: Vec<_> = printing.iter().map(|case| case.expected.output()).collect();
        let prompts = Prompts::of(&answers, &runs.iter().flatten().collect::<Vec<_>>());
        let left: Vec<_> = printing
            .iter()
            .zip(&runs)
            .map(|(case, run)| without(&prompts, case, run.as_ref()))
            .collect();

        // Where only the prompts tell the answers apart, they are the answers.
        let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let varies = |texts: HashSet<String>| texts.len() > 1;
        let whole = printing
            .iter()
            .zip(&left)
            .map(|(case, left)| words(left.as_deref().unwrap_or(case.expected.output())));
        if !varies(whole.collect()) && varies(answers.iter().map(|answer| words(answer)).collect())
        {
            return Prompting { are_answers: true, ..Prompting::default() };
        }
        for (case, left) in printing.iter_mut().zip(left) {
            case.expected.without_prompts = left.map(Into::into);
        }
        Prompting { prompts, is_watched, are_answers: false }
    }

    /// Whether any of the case's output is a prompt.
    pub fn has_prompts(&self, case: &Case) -> bool {
        case.expected.output() != case.expected.results()
            || self.prompting.get().is_some_and(|learnt| learnt.are_answers)
    }

    /// The same for a case that was made later.
    pub(super) fn with_prompts_known(&self, mut case: Case) -> Case {
        if let Some(Prompting { prompts, is_watched, .. }) = self.prompting.get() {
            let run = is_watched.then(|| self.watched(&case)).flatten();
            case.expected.without_prompts = without(prompts, &case, run.as_ref()).map(Into::into);
        }
        case
    }

    fn watched(&self, case: &Case) -> Option<Transcript> {
        self.reference.solution().filter(|_| self.question.can_be_fitted())?.transcript(case)
    }
}

/// `None` if there are no prompts to take out.
fn without(
    prompts: &Prompts,
    Case { expected, .. }: &Case,
    run: Option<&Transcript>,
) -> Option<String> {
    let left = match (run, &expected.without_prompts) {
        (_, Some(stated)) => stated.to_string(),
        (Some(run), _) => prompts.removed_at_waits(run),
        (None, _) => prompts.removed(expected.output()),
    };
    left.split_whitespace().ne(expected.output().split_whitespace()).then_some(left)
}

/// About `count` of the items, evenly apart.
fn spread<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(count).max(1))
}
