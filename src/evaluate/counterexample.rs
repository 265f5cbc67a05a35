//! For each of a program's bugs, the smallest input on which it shows.
//!
//! The problem's probes go first, as one bug can hide another in a real case. Then each kind of
//! failed case that no known bug explains is shrunk, and is a new bug if it still differs from them.

mod bug;
mod failed_run;

use bug::{Bug, Features};
pub use failed_run::FailedRun;
use failed_run::Shrinker;

use super::case_runner::CaseRunner;
use super::evaluation::Evaluation;
use super::record::CaseRecord;
use super::symptom::Ending;
use crate::case::{Case, Input};
use crate::model::{Counterexample, Fault, Verdict};
use crate::question::Time;
use crate::question::{JudgedRun, Merit};
use crate::sandbox::Usage;

const MOST_BUGS: usize = 3;

/// How many failed cases are run again to see how they look, and how many of those are shrunk.
const MOST_LOOKS: usize = 8;
const MOST_SHRUNK: usize = MOST_BUGS + 1;

/// The bug that cost the most comes first, but wording never hides a wrong answer.
pub fn find(evaluation: &Evaluation) -> Result<Vec<FailedRun>, Fault> {
    let mut search = Search::new(evaluation);
    search.probe()?;
    for suspect in suspects(evaluation) {
        search.examine(&suspect)?;
    }
    let merit = |bug: &Bug| bug.example.run.judgement.merit();
    search.bugs.sort_by(|a, b| merit(a).cmp(&merit(b)).then(b.cost.total_cmp(&a.cost)));
    Ok(search.bugs.into_iter().take(MOST_BUGS).map(|bug| bug.example).collect())
}

/// The smallest input, and how to show it, for a case that no evaluation holds.
pub fn shrunk(
    runner: &CaseRunner,
    start: &Case,
    run: JudgedRun,
) -> Result<Option<(Input, Counterexample)>, Fault> {
    let start = FailedRun { case: start.clone(), run };
    let smallest = Shrinker::new(runner, Usage::default()).shrunk(start, |_| true)?;
    Ok(smallest.counterexample(runner).map(|shown| (smallest.case.input, shown)))
}

/// The smallest of some failed cases that are taken to look alike.
struct Suspect<'e, 'r> {
    record: &'e CaseRecord<'r>,
    features: Features,
    cost: f64,
}

/// Crashes and limits come before wrong answers, which are of more kinds and could use every look.
fn suspects<'e, 'r>(evaluation: &'e Evaluation<'r, '_>) -> Vec<Suspect<'e, 'r>> {
    let Evaluation { runner, records, .. } = evaluation;
    let samples_pass =
        records.iter().all(|record| !record.case.is_sample() || record.merit() == Merit::Accepted);
    let is_news = |record: &&CaseRecord| match record.verdict() {
        Verdict::Accepted | Verdict::Skipped => false,
        Verdict::WrongFormat => samples_pass,
        _ => true,
    };
    let weight = |record: &CaseRecord| {
        let group = runner.prepared.suite.groups.iter().find(|own| *own.name == *record.case.group);
        let size = records.iter().filter(|other| other.case.group == record.case.group).count();
        group.map_or(0.0, |group| group.weight / size as f64)
    };
    let can_shrink = runner.prepared.problem.reference.can_validate();
    let mut sets: Vec<(_, Suspect)> = Vec::new();
    for record in records.iter().filter(is_news) {
        let by_group = can_shrink && record.verdict() == Verdict::WrongAnswer;
        let features = features(runner, record.case, record.verdict());
        let key = (Ending::of(&record.judgement), by_group.then_some(&record.case.group));
        match sets.iter_mut().find(|(own, set)| *own == key && set.features == features) {
            Some((_, set)) => set.cost += weight(record),
            None => sets.push((key, Suspect { record, features, cost: weight(record) })),
        }
    }
    let mut suspects: Vec<_> = sets.into_iter().map(|(_, suspect)| suspect).collect();
    let skipped = records.iter().filter(|record| record.verdict() == Verdict::Skipped);
    if let Some(slow) = suspects.iter_mut().find(|own| own.record.verdict() == Verdict::TimeLimit) {
        slow.cost += skipped.map(weight).sum::<f64>();
    }
    suspects.sort_by_key(|own| (own.record.merit(), own.record.verdict() == Verdict::WrongAnswer));
    suspects
}

/// Only wrong answers are told apart by their inputs. Other failures have an ending to go by.
fn features(runner: &CaseRunner, case: &Case, verdict: Verdict) -> Features {
    let reference = &runner.prepared.problem.reference;
    if verdict == Verdict::WrongAnswer {
        reference.features(case.input.text())
    } else {
        Features::new()
    }
}

struct Search<'e, 'r, 'a> {
    evaluation: &'e Evaluation<'r, 'a>,
    shrinker: Shrinker<'e, 'r, 'a>,
    /// The features of each case or probe that the program got right.
    passed: Vec<Features>,
    bugs: Vec<Bug>,
    looks: usize,
    shrunk: usize,
}

impl<'e, 'r, 'a> Search<'e, 'r, 'a> {
    fn new(evaluation: &'e Evaluation<'r, 'a>) -> Self {
        let Evaluation { runner, records, .. } = evaluation;
        let ended = records.iter().filter(|record| record.verdict() <= Verdict::RuntimeError);
        let quickest = ended.map(|record| record.usage).min_by_key(|usage| usage.cpu);
        let right = records.iter().filter(|record| record.merit() >= Merit::Right);
        let reference = &runner.prepared.problem.reference;
        Self {
            evaluation,
            shrinker: Shrinker::new(runner, quickest.unwrap_or_default()),
            passed: right.map(|record| reference.features(record.case.input.text())).collect(),
            bugs: Vec::new(),
            looks: 0,
            shrunk: 0,
        }
    }

    fn probe(&mut self) -> Result<(), Fault> {
        let reference = &self.evaluation.runner.prepared.problem.reference;
        let failed = self.failed_probes()?;
        // A case can pass by luck, as where no card that a bug moves is printed.
        self.passed.retain(|own| failed.iter().all(|(features, _)| !features.is_subset(own)));
        for (features, failed) in failed {
            if !explained(&self.bugs, &features) && !self.is_known(&failed, 0.0) {
                // An input with another feature could fail through another bug.
                let is_within =
                    |input: &Input| reference.features(input.text()).is_subset(&features);
                let smallest = self.shrinker.shrunk(failed.clone(), is_within)?;
                self.add(&failed, smallest, 0.0);
            }
        }
        Ok(())
    }

    /// Only a probe whose features mostly go with a wrong answer is worth a run.
    fn failed_probes(&mut self) -> Result<Vec<(Features, FailedRun)>, Fault> {
        let Evaluation { runner, records, .. } = self.evaluation;
        let problem = &runner.prepared.problem;
        let wrong: Vec<_> =
            records.iter().map(|record| features(runner, record.case, record.verdict())).collect();
        let mut failed: Vec<(Features, _)> = Vec::new();
        for input in problem.reference.probes() {
            let features = problem.reference.features(&input);
            let count =
                |cases: &[Features]| cases.iter().filter(|own| features.is_subset(own)).count();
            let is_foreseen = failed.iter().any(|(own, _)| own.is_subset(&features));
            if is_foreseen || count(&wrong) <= count(&self.passed) {
                continue;
            }
            let Ok(case) = problem.case_of(&input) else { continue };
            let run = self.shrinker.glance(&case)?;
            match run.judgement.verdict() {
                Verdict::WrongAnswer => failed.push((features, FailedRun { case, run })),
                verdict if verdict.is_right() => self.passed.push(features),
                _ => {}
            }
        }
        Ok(failed)
    }

    fn examine(&mut self, &Suspect { record, ref features, cost }: &Suspect) -> Result<(), Fault> {
        if explained(&self.bugs, features) {
            let causes = self.bugs.iter_mut().filter(|bug| bug.explains(features));
            causes.for_each(|bug| bug.cost += cost);
            return Ok(());
        }
        if self.looks == MOST_LOOKS || self.shrunk == MOST_SHRUNK {
            let ends_alike =
                |bug: &&mut Bug| bug.example.run.judgement.verdict() == record.verdict();
            self.bugs.iter_mut().filter(ends_alike).take(1).for_each(|bug| bug.cost += cost);
            return Ok(());
        }
        self.looks += 1;
        let run = match (&record.time_out, record.verdict()) {
            // A limit that it is known to pass need not be reached again.
            (Some(run), _) => JudgedRun::clone(run),
            (None, Verdict::OutputLimit) => self.shrinker.start_of_flood(record.case)?,
            _ => self.evaluation.runner.run(record.case, Time::Full)?,
        };
        let failed = FailedRun { case: record.case.clone(), run };
        if failed.run.judgement.merit() < Merit::Accepted && !self.is_known(&failed, cost) {
            self.shrunk += 1;
            let smallest = self.shrinker.shrunk(failed.clone(), |_| true)?;
            self.add(&failed, smallest, cost);
        }
        Ok(())
    }

    /// Whether a bug takes on this failure before it is shrunk.
    fn is_known(&mut self, failed: &FailedRun, cost: f64) -> bool {
        let runner = &self.evaluation.runner;
        let look = failed.symptom(runner);
        let features = features(runner, &failed.case, failed.run.judgement.verdict());
        let mut alike =
            self.bugs.iter_mut().filter(|bug| bug.symptom == look || bug.looks.contains(&look));
        alike.any(|bug| bug.absorbs(&features, cost, &self.passed))
    }

    fn add(&mut self, start: &FailedRun, example: FailedRun, cost: f64) {
        let runner = &self.evaluation.runner;
        let (look, symptom) = (start.symptom(runner), example.symptom(runner));
        let needs = features(runner, &example.case, example.run.judgement.verdict());
        for bug in self.bugs.iter_mut().filter(|bug| bug.symptom == symptom) {
            if bug.absorbs(&needs, cost, &self.passed) {
                return bug.looks.push(look);
            }
        }
        self.bugs.push(Bug { example, symptom, looks: vec![look], needs, cost });
    }
}

fn explained(bugs: &[Bug], features: &Features) -> bool {
    bugs.iter().any(|bug| bug.explains(features))
}
