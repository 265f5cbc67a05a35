//! Runs a program on its cases: as written first, then changed or fitted on those that it failed.
//!
//! A case keeps its best run. So an allowance never lowers a score, and it is recorded only for the
//! cases that needed it. Names and groups play no part.

use std::collections::{BTreeSet, HashSet};

use rayon::prelude::*;

use super::case_runner::CaseRunner;
use super::endless::{self, Ends};
use super::fit::Fit;
use super::prepared::PreparedProblem;
use super::record::{CaseRecord, is_constant};
use super::schedule::{self, Scheduled, Timed};
use super::search;
use crate::case::Case;
use crate::model::{Allowance, CaseResult, Doubt, DoubtCause, Failure, Fault, Verdict};
use crate::question::Time;
use crate::question::{ChangedCopy, Counts, Entrant, Judgement, Merit};

/// How often a better fit is looked for, and on how many failed cases each time.
const MOST_SEARCHES: usize = 2;
const CASES_PER_SEARCH: usize = 3;

/// So few cases that were cut short all get the full limit, which spares a person the doubt.
const FEW_CASES: usize = 8;

pub struct Evaluation<'r, 'a> {
    /// The last fit that helped.
    pub runner: CaseRunner<'r, 'a>,
    /// The smallest input first.
    pub records: Vec<CaseRecord<'r>>,
    /// The allowances that the program needed to build at all.
    pub to_build: BTreeSet<Allowance>,
    /// Those that further runs gave rise to.
    pub doubts: Vec<Doubt>,
    /// Whether the program was found to end on no case.
    is_endless: bool,
}

impl<'r, 'a> Evaluation<'r, 'a> {
    pub fn of<'q: 'r>(
        prepared: &'r PreparedProblem<'a>,
        entrant: &Entrant<'q, 'a>,
        cases: &'r [Case],
    ) -> Result<Self, Fault> {
        let mut cases: Vec<_> = cases.iter().collect();
        // Cases that are code have no size, and may count on their order.
        cases.sort_by_key(|case| case.has_input().then(|| (case.input.size(), &case.input)));
        let runner = CaseRunner::plain(prepared, entrant);
        let (records, is_endless) = run_all(&runner, &cases, true)?;
        let to_build = entrant.program.recipe.allowances.clone();
        let mut evaluation = Self { runner, records, to_build, doubts: Vec::new(), is_endless };
        if evaluation.records.iter().any(|record| record.merit() < Merit::Accepted) {
            let copies = entrant.copies(evaluation.runner.bench())?;
            copies.iter().try_for_each(|copy| evaluation.try_copy(copy))?;
        }
        for _ in 0..MOST_SEARCHES {
            let Some(fit) = evaluation.better_fit()? else { break };
            if !evaluation.retry(evaluation.runner.with(fit))? {
                break;
            }
        }
        if !evaluation.is_endless {
            evaluation.revisit_cut_cases()?;
        }
        evaluation.take_back_useless_status()?;
        Ok(evaluation)
    }

    /// The results of `records`, in the order of their cases, as `amend` leaves each by its place.
    pub fn in_order(
        &self,
        records: &[CaseRecord],
        amend: impl Fn(usize, CaseResult) -> CaseResult,
    ) -> Vec<CaseResult> {
        let mut places: Vec<_> = (0..records.len()).collect();
        places.sort_by_key(|&at| std::ptr::from_ref(records[at].case));
        places.into_iter().map(|at| amend(at, records[at].result())).collect()
    }

    fn try_copy<'q: 'r>(&mut self, copy: &ChangedCopy<'q, 'a>) -> Result<(), Fault> {
        let (change, is_free): (_, fn(&CaseRecord) -> bool) = match copy.counts {
            Counts::Freely => ("", |_| true),
            Counts::WhereNothingRan(change) => (change, |old| !old.has_started),
            Counts::ByRuling(change) => (change, |_| false),
        };
        // A time-out is too dear to repeat for the sake of a doubt.
        let is_worth_it = |old: &CaseRecord| is_free(old) || !old.timed_out() || !old.has_started;
        let places = self.places(|old| old.merit() < Merit::Accepted && is_worth_it(old));
        let cases: Vec<_> = places.iter().map(|&at| self.records[at].case).collect();
        let runner = CaseRunner::plain(self.runner.prepared, &copy.entrant);
        let (again, is_endless) = run_all(&runner, &cases, cases.len() == self.records.len())?;
        let (mut best, mut has_helped) = (self.records.clone(), false);
        for (at, new) in places.into_iter().zip(again) {
            let old = &mut self.records[at];
            // A run that gets as far as the case says more, even if it then fails.
            let gets_further = !old.has_started && new.has_started && old.merit() == Merit::Wrong
                || old.timed_out() && !new.timed_out();
            if new.merit() > old.merit() || gets_further {
                best[at] = new.clone();
                if is_free(old) {
                    (*old, has_helped) = (new, true);
                }
            }
        }
        let could_gain = best.iter().zip(&self.records).any(|(new, old)| new.merit() > old.merit());
        // Two such doubts would pay twice for the same cases.
        if could_gain && self.doubts.iter().all(|it| it.cause != DoubtCause::TestsCannotRun) {
            let cases = self.in_order(&best, |_, result| result);
            self.doubts.push(Doubt::measured(DoubtCause::TestsCannotRun, change, cases));
        }
        if has_helped {
            (self.runner, self.is_endless) = (runner, is_endless);
        }
        Ok(())
    }

    pub fn places(&self, is_wanted: impl Fn(&CaseRecord) -> bool) -> Vec<usize> {
        (0..self.records.len()).filter(|&at| is_wanted(&self.records[at])).collect()
    }

    fn better_fit(&self) -> Result<Option<Fit<'a>>, Fault> {
        let PreparedProblem { problem, terms, .. } = self.runner.prepared;
        // Where the statement offers a file, a wrong format on the screen may be a mere copy of it.
        let enough =
            if terms.rules.answer_in_file_or_html { Merit::Accepted } else { Merit::Right };
        let failed: Vec<_> = self.records.iter().filter(|record| record.merit() < enough).collect();
        if failed.is_empty() || !problem.question.can_be_fitted() {
            return Ok(None);
        }
        if failed.len() == self.records.len() && self.talks_through_windows(failed[0]) {
            return Ok(None);
        }
        // One case for each verdict, then some of middling size. A crash says the most, so it leads.
        let mut seen = HashSet::new();
        let mut chosen: Vec<_> = (0..failed.len())
            .filter(|&at| !failed[at].timed_out() && seen.insert(failed[at].verdict()))
            .collect();
        chosen.sort_by_key(|&at| failed[at].verdict() != Verdict::RuntimeError);
        for at in [0, failed.len() / 3, failed.len() * 2 / 3] {
            if !chosen.contains(&at) {
                chosen.push(at);
            }
        }
        chosen.truncate(CASES_PER_SEARCH);
        let cases: Vec<_> = chosen.iter().map(|&at| failed[at].case).collect();
        // In other languages, an import can take much longer than the runtime's start.
        let starts_at_once = self.runner.fit.program.recipe.language.is_c_or_cpp();
        let time = match chosen.iter().any(|&at| failed[at].timed_out()) {
            true if self.is_endless && starts_at_once => Time::Brief,
            true => Time::Short,
            false => Time::Full,
        };
        let is_after_flood = chosen.iter().any(|&at| failed[at].verdict() == Verdict::OutputLimit);
        search::better_fit(&CaseRunner { is_after_flood, ..self.runner.clone() }, &cases, time)
    }

    /// No fit lets such a program run, and each try would be slow.
    fn talks_through_windows(&self, failed: &CaseRecord) -> bool {
        let (languages, recipe) = (self.runner.prepared.languages, &self.runner.fit.program.recipe);
        let doubt =
            failed.crash().and_then(|it| languages.doubt(recipe.language, &recipe.sources, &it));
        doubt.is_some_and(|doubt| doubt.cause == DoubtCause::DialogBox)
    }

    /// Runs the cases that may gain in another fit, and says whether that fit is kept.
    pub fn retry(&mut self, runner: CaseRunner<'r, 'a>) -> Result<bool, Fault> {
        // With an allowance, a case that is already right could only lose.
        let enough = if self.needs(&runner).is_empty() { Merit::Accepted } else { Merit::Right };
        let places = self.places(|record| record.merit() < enough);
        let cases: Vec<_> = places.iter().map(|&at| self.records[at].case).collect();
        let (again, is_endless) = run_all(&runner, &cases, cases.len() == self.records.len())?;
        let has_helped =
            places.iter().zip(&again).any(|(&at, new)| new.merit() > self.records[at].merit());
        if !has_helped && !runner.fit.uses_files() {
            return Ok(false);
        }
        (self.runner, self.is_endless) = (runner, is_endless);
        self.keep(places, again);
        Ok(true)
    }

    fn revisit_cut_cases(&mut self) -> Result<(), Fault> {
        let places = self.places(|record| record.verdict() == Verdict::Skipped);
        let cases: Vec<_> = places.iter().map(|&at| self.records[at].case).collect();
        let has_finished_any = self.records.iter().any(|record| !record.timed_out());
        let again = schedule::revisit(
            cases.len(),
            cases.iter().position(|case| case.is_sample()),
            has_finished_any,
            |at, time| run(&self.runner, cases[at], time),
        )?;
        self.keep(places, records(&self.runner, &cases, again));

        let places = self.places(|record| record.verdict() == Verdict::Skipped);
        if places.len() <= FEW_CASES
            && self.records.iter().any(|record| record.merit() >= Merit::Right)
        {
            let again =
                places.par_iter().map(|&at| run(&self.runner, self.records[at].case, Time::Full));
            let again = again.collect::<Result<_, _>>()?;
            self.keep(places, again);
        }
        Ok(())
    }

    /// Text that owes nothing to the input is no answer in other words, though it may happen to
    /// hold one. Nor is text that is right only where there was nothing to say.
    pub fn take_back_credit_for_junk(&mut self) {
        let mut right = self.records.iter().filter(|record| record.merit() >= Merit::Right);
        let is_junk = (is_constant(&self.records)
            || right.all(|it| it.case.expected.to_string().trim().is_empty()))
            && self.records.iter().any(|record| record.merit() < Merit::Right);
        for record in self.records.iter_mut().filter(|_| is_junk) {
            if let Judgement::Rejected(Verdict::WrongFormat, failure) = &record.judgement {
                let summary = "it prints text that does not answer the input".into();
                record.judgement = Err(Failure { summary, ..failure.clone() }).into();
            }
        }
    }

    /// Whether the run that counts for this case was made as the present runner makes them.
    pub fn is_of_last_fit(&self, at: usize) -> bool {
        self.records[at].allowances == self.needs(&self.runner)
    }

    /// A failing exit status stays a runtime error unless it ever followed a right answer.
    fn take_back_useless_status(&mut self) -> Result<(), Fault> {
        let places = self.places(|record| record.status_was_forgiven);
        if !places.is_empty() && places.iter().all(|&at| self.records[at].merit() == Merit::Wrong) {
            self.runner.fit.any_status = false;
            for at in places {
                self.records[at] = run(&self.runner, self.records[at].case, Time::Full)?;
            }
        }
        Ok(())
    }

    /// Takes the runs that the present fit made, wherever they are no worse.
    fn keep(&mut self, places: Vec<usize>, again: Vec<CaseRecord<'r>>) {
        let allowances = self.needs(&self.runner);
        for (at, new) in places.into_iter().zip(again) {
            let old = self.records[at].merit();
            if new.merit() > old || old == Merit::Wrong {
                self.records[at] = CaseRecord { allowances: allowances.clone(), ..new };
            }
        }
    }

    fn needs(&self, runner: &CaseRunner<'r, 'a>) -> Vec<Allowance> {
        let all = runner.fit.allowances(runner.prepared.terms.rules);
        all.difference(&self.to_build).copied().collect()
    }
}

fn run<'c>(runner: &CaseRunner, case: &'c Case, time: Time) -> Result<CaseRecord<'c>, Fault> {
    Ok(CaseRecord::of(case, runner.run(case, time)?))
}

/// The records, and whether the program ends on no case. Only every case can show that.
fn run_all<'c>(
    runner: &CaseRunner,
    cases: &[&'c Case],
    is_every_case: bool,
) -> Result<(Vec<CaseRecord<'c>>, bool), Fault> {
    let Some((smallest, others)) = cases.split_first() else { return Ok((Vec::new(), false)) };
    if let Some(referee) = &runner.referee
        && let Some(runs) = referee.run_together(runner.bench(), cases)?
    {
        let records = cases.iter().zip(runs).map(|(case, run)| CaseRecord::of(case, run));
        return Ok((records.collect(), false));
    }
    let short = runner.prepared.policy.skip_after_timeouts.then(|| runner.limits(Time::Short).cpu);
    let mut short = short.filter(|&short| short < runner.limits(Time::Full).cpu);
    let first = run(runner, smallest, Time::Full)?;

    // A flood that is stopped at once is cheap on every case.
    let is_dear = |short| first.timed_out() || first.was_stopped() && first.cpu() > short;
    if is_every_case && short.is_some_and(is_dear) {
        let sample = others.iter().position(|case| case.is_sample());
        let run = |at: usize, time| run(runner, others[at], time);
        match endless::runs(others.len(), sample, runner.limits(Time::Full).cpu, run)? {
            Ends::Never(mut runs) => {
                runs.insert(0, Scheduled::Ran(first));
                return Ok((records(runner, cases, runs), true));
            }
            Ends::Slowly => short = None,
            Ends::Quickly => {}
        }
    }
    let runs =
        schedule::run_all(first, cases.len(), short, |at, time| run(runner, cases[at], time))?;
    Ok((records(runner, cases, runs), false))
}

fn records<'c>(
    runner: &CaseRunner,
    cases: &[&'c Case],
    runs: Vec<Scheduled<CaseRecord<'c>>>,
) -> Vec<CaseRecord<'c>> {
    let record = |(case, run): (&&'c Case, _)| match run {
        Scheduled::Ran(record) => record,
        Scheduled::CutShort(time) => CaseRecord::cut_short(case, runner.limits(time).cpu),
    };
    cases.iter().zip(runs).map(record).collect()
}
