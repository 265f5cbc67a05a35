//! Looks for a better way to run a program, on a few of the cases that it failed.
//!
//! It adds one allowance at a time: first those that the program was seen to need, then those that
//! its symptoms suggest. It builds only on a step that changed what the program did.

use std::collections::{BTreeSet, HashSet, VecDeque};

use super::case_runner::CaseRunner;
use super::fit::{Fit, InputMethod, OutputPlace, Symptoms, could_be_data};
use crate::case::Case;
use crate::language::Stage;
use crate::model::{Allowance, Fault, Verdict, text};
use crate::program::Recipe;
use crate::question::Merit;
use crate::question::Time;
use crate::sandbox::{Job, Outcome, Stop, can_be_typed};
use crate::store::digest;

const MOST_FITS: usize = 32;

/// More absent files than this are a library's search, and no sign of where the input is wanted.
const MOST_SOUGHT: usize = 32;

/// After this many time-outs at the full limit, every trial gets the short one.
const MOST_TIME_OUTS: usize = 2;

/// A way to run the program that is still to be tried.
struct Step<'a> {
    fit: Fit<'a>,
    /// To build in place of the fit's program.
    variant: Option<Recipe<'a>>,
    /// What the program did before this step.
    before: Option<blake3::Hash>,
    /// Another spelling may leave the first case as it was, and still mend the others.
    respells: bool,
    time: Time,
}

/// How well a trial went. Each field outranks those below it.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    right: usize,
    accepted: usize,
    unclear: usize,
    /// This counts even if the program then crashes, as its bug may spare other cases.
    reads_the_input: bool,
    /// Cases on which it ended well, with something like an answer.
    answered: usize,
}

/// A fit that does better than the runner's own on `cases`, if there is one. `time` is less than
/// full if the program has run out of time on them.
pub fn better_fit<'a>(
    start: &CaseRunner<'_, 'a>,
    cases: &[&Case],
    time: Time,
) -> Result<Option<Fit<'a>>, Fault> {
    let after_time_out = time.min(Time::Short);
    // The first run shows which files the program opens, which it may do after a slow start.
    let time = time.max(Time::Short);
    let plain = Step { fit: start.fit.clone(), variant: None, before: None, respells: false, time };
    let mut steps = VecDeque::from([plain]);
    let (mut tried, mut time_outs) = (HashSet::new(), 0);
    let (mut best_rank, mut best) = (None, None);
    while let Some(step) = steps.pop_front().filter(|_| tried.len() < MOST_FITS) {
        let recipe = step.variant.as_ref().unwrap_or(&step.fit.program.recipe);
        if !tried.insert((recipe.identity(), step.fit.input.clone())) {
            continue;
        }
        let Some(runner) = built(start, step.fit, step.variant)? else { continue };
        let time = if time_outs < MOST_TIME_OUTS { step.time } else { after_time_out };
        if !opens_its_argument(&runner, cases[0], time)? {
            continue;
        }
        let first = observed(&runner, cases[0], time)?;
        time_outs += usize::from(first.timed_out() && time == Time::Full);
        let behaviour = behaviour(&first, &runner.fit.input);
        // Two time-outs look alike even when the second got further.
        let is_unchanged =
            step.before == Some(behaviour) && !(first.timed_out() && time == Time::Full);
        if is_unchanged && !step.respells {
            continue;
        }

        let runs = with_other_runs(&runner, first, cases, time, after_time_out)?;
        if best_rank.is_none() {
            best_rank = Some(rank(&runner, cases, &runs)?);
        }
        let (rank, runner) = best_output(&runner, cases, &runs)?;
        if Some(rank) > best_rank {
            (best_rank, best) = (Some(rank), Some(runner.fit.clone()));
        } else if is_unchanged {
            continue;
        }
        if rank.right == cases.len() {
            break;
        }
        let time = if runs.iter().any(Outcome::timed_out) { after_time_out } else { Time::Full };
        queue_next(&mut steps, &runner, cases, &runs, rank, behaviour, time);
    }
    Ok(best)
}

/// `None` if the variant does not build.
fn built<'r, 'a>(
    start: &CaseRunner<'r, 'a>,
    fit: Fit<'a>,
    variant: Option<Recipe<'a>>,
) -> Result<Option<CaseRunner<'r, 'a>>, Fault> {
    let Some(recipe) = variant else { return Ok(Some(start.with(fit))) };
    let prepared = start.prepared;
    let built = prepared.builder.build(&recipe, &|name| prepared.permits(name))?;
    Ok(built.ok().map(|program| start.with(Fit { program, ..fit })))
}

/// A run with the paths that the program tried, apart from those that its runtime always tries.
fn observed(runner: &CaseRunner, case: &Case, time: Time) -> Result<Outcome, Fault> {
    let mut run = runner.execute(Job { observe: true, ..runner.job(case, time) })?;
    let language = runner.fit.program.recipe.language;
    run.attempts.retain(|own| !runner.prepared.runner.runtime_paths(language).contains(&own.path));
    Ok(run)
}

/// An argument can change what a program finds in unset memory. It must be seen to use the file.
fn opens_its_argument(runner: &CaseRunner, case: &Case, time: Time) -> Result<bool, Fault> {
    let Some(name) = runner.fit.input.argument(runner.prepared.terms.rules) else {
        return Ok(true);
    };
    let mut job = Job { observe: true, ..runner.job(case, time) };
    job.files.retain(|file| file.path != name);
    let opens = |run: Outcome| run.attempts.iter().any(|attempt| attempt.path == name);
    Ok(!runner.prepared.runner.can_observe()? || opens(runner.execute(job)?))
}

/// A run of each case.
fn with_other_runs(
    runner: &CaseRunner,
    first: Outcome,
    cases: &[&Case],
    time: Time,
    after_time_out: Time,
) -> Result<Vec<Outcome>, Fault> {
    let mut runs = vec![first];
    for case in &cases[1..] {
        let time = if runs.iter().any(Outcome::timed_out) { after_time_out } else { time };
        runs.push(runner.execute(runner.job(case, time))?);
    }
    Ok(runs)
}

/// What the program did, which stays the same if it is given a file that it has no use for.
fn behaviour(run: &Outcome, input: &InputMethod) -> blake3::Hash {
    // How far a stopped program got is a matter of chance.
    let ending = run.stop.is_none().then_some((run.exit, &run.stdout, &run.stderr, &run.written));
    // A runtime's own files may have another name in each run, as Java's have.
    let tried = run.attempts.iter().map(|attempt| &attempt.path).filter(|path| could_be_data(path));
    let paths: BTreeSet<_> = tried.chain(input.paths()).collect();
    // The sandbox cuts a long list short, so each file that is supplied would bring up another.
    let paths = Some(paths).filter(|paths| paths.len() <= MOST_SOUGHT);
    // A busy program may meet either time limit first, by chance.
    let was_busy = run.usage.cpu > run.usage.wall / 4;
    let stop = if run.timed_out() && was_busy { Some(Stop::Cpu) } else { run.stop };
    digest(&(paths, stop, ending))
}

fn best_output<'r, 'a>(
    runner: &CaseRunner<'r, 'a>,
    cases: &[&Case],
    runs: &[Outcome],
) -> Result<(Rank, CaseRunner<'r, 'a>), Fault> {
    let prepared = runner.prepared;
    let mut best = (rank(runner, cases, runs)?, runner.clone());
    let wrote = runs.iter().find(|run| !run.written.is_empty()).unwrap_or(&runs[0]);
    for output in
        OutputPlace::all_of(wrote).into_iter().filter(|output| *output != runner.fit.output)
    {
        if !output.needs_allowance(prepared.terms.rules)
            || prepared.permits(Allowance::OutputFile) && prepared.terms.may_answer_in_a_file()
        {
            let other = runner.with(Fit { output, ..runner.fit.clone() });
            let rank = rank(&other, cases, runs)?;
            if rank > best.0 {
                best = (rank, other);
            }
        }
    }
    Ok(best)
}

fn rank(runner: &CaseRunner, cases: &[&Case], runs: &[Outcome]) -> Result<Rank, Fault> {
    let mut rank = Rank { reads_the_input: runner.fit.input.supplies_files(), ..Rank::default() };
    for (case, run) in cases.iter().zip(runs) {
        let judgement = runner.judge(case, run.clone())?.judgement;
        rank.right += usize::from(judgement.merit() >= Merit::Right);
        rank.accepted += usize::from(judgement.merit() == Merit::Accepted);
        rank.unclear += usize::from(judgement.merit() == Merit::Unclear);
        let has_answered = judgement.verdict() <= Verdict::WrongAnswer
            && runner.answer_judge().is_offered(case, &runner.output(run));
        rank.answered += usize::from(has_answered);
    }
    Ok(rank)
}

/// Steps that the evidence calls for go to the front of the queue, and the others to its back.
fn queue_next<'a>(
    steps: &mut VecDeque<Step<'a>>,
    runner: &CaseRunner<'_, 'a>,
    cases: &[&Case],
    runs: &[Outcome],
    rank: Rank,
    behaviour: blake3::Hash,
    time: Time,
) {
    let CaseRunner { prepared, fit, .. } = runner;
    let recipe = &fit.program.recipe;
    let permits = |name| prepared.permits(name);
    let step = |variant, input: InputMethod, time| Step {
        respells: input.respelled && !fit.input.respelled,
        fit: Fit { input, ..fit.clone() },
        variant,
        before: Some(behaviour),
        time,
    };

    let symptoms = Symptoms {
        ends_badly: runs.iter().any(|run| !run.succeeded()),
        // A message on how to use the program may hold words of an answer, but is always the same.
        gives_no_answer: rank.answered < cases.len()
            || runs.iter().all(|run| run.stdout == runs[0].stdout),
        has_own_files: !recipe.data.is_empty(),
        has_several_lines: cases[0].input.text().lines().nth(1).is_some(),
        can_be_typed: cases.iter().all(|case| can_be_typed(case.input.text())),
        can_be_respelled: cases
            .iter()
            .any(|case| prepared.problem.reference.respell(case.input.text()).is_some()),
    };
    let errors: String =
        runs.iter().map(|run| format!("{}\n{}\n", text::decode(&run.stderr), run.exit)).collect();
    let is_permitted = |input: &InputMethod| input.allowances().all(permits);

    let repaired = |errors: &str| {
        let variants = prepared.builder.variants(recipe, Stage::Run, errors, &permits);
        variants.into_iter().map(|variant| variant.recipe)
    };
    // A repair that the error names goes first, as a program can call for files without end.
    let always: Vec<_> = repaired("").map(|recipe| recipe.identity()).collect();
    let (unnamed, named): (Vec<_>, Vec<_>) =
        repaired(&errors).partition(|recipe| always.contains(&recipe.identity()));
    let repair = |recipe| step(Some(recipe), fit.input.clone(), time);
    let called_for = fit
        .input
        .called_for(&runs[0].attempts, cases[0].input.text(), &prepared.terms)
        .into_iter()
        .filter(is_permitted);
    let evident: Vec<_> = (named.into_iter().map(repair))
        .chain(called_for.map(|input| step(None, input, Time::Full)))
        .chain(unnamed.into_iter().map(repair))
        .collect();
    evident.into_iter().rev().for_each(|step| steps.push_front(step));
    let suggested =
        fit.input.suggested_by(&symptoms, &prepared.terms).into_iter().filter(is_permitted);
    steps.extend(suggested.map(|input| step(None, input, time)));
}
