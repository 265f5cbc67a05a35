//! Learns, from the public samples alone, how a program takes its input and gives its answer.
//!
//! The search starts from the plain way and adds one allowance at a time: first those that the
//! program was seen to need, then guesses. It builds only on a step that changed what the program
//! did. What it settles on holds for every hidden case, whose answers it never sees.

mod reading;
mod setup;

use std::collections::{BTreeSet, HashSet, VecDeque};
use std::time::Duration;

pub use reading::Reading;
pub use setup::Setup;

use super::Examiner;
use super::entrant::Entrant;
use crate::compare::{Prompts, likeness, without_escapes};
use crate::language::Stage;
use crate::model::{CaseResult, Fault, Limits, Verdict, text};
use crate::problem::Case;
use crate::program::{Recipe, Runnable};
use crate::sandbox::{Job, Outcome, Stop};
use crate::store::digest;

const MOST_SAMPLES: usize = 4;
const MOST_TRIALS: usize = 48;

/// After this many time-outs every trial is hurried.
const MOST_TIMEOUTS: usize = 3;

/// A step to try.
struct Step<'a> {
    program: Runnable<'a>,
    /// To build in place of `program`.
    variant: Option<Recipe<'a>>,
    setup: Setup,
    /// What the program did before this step.
    before: Option<blake3::Hash>,
    /// A guess about a program that timed out gets a tenth of the time, so loops stay cheap.
    hurried: bool,
}

/// How well a trial went. Each field outranks those below it.
#[derive(Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    accepted: usize,
    right: usize,
    /// These two count even if it then crashes: its bug may spare most hidden cases.
    reads_the_input: bool,
    begins_right: bool,
    /// Samples on which it ended well and printed something.
    answered: usize,
}

pub fn fit<'e, 'a>(
    examiner: &'e Examiner<'a>,
    program: Runnable<'a>,
) -> Result<Entrant<'e, 'a>, Fault> {
    let mut best = (None, Entrant::plain(examiner, program.clone()));
    let samples = examiner.suite.samples();
    let samples = &samples[..samples.len().min(MOST_SAMPLES)];
    if samples.is_empty() || examiner.problem.package.is_interactive {
        return Ok(best.1);
    }

    let mut steps = VecDeque::from([Step {
        program,
        variant: None,
        setup: Setup::default(),
        before: None,
        hurried: false,
    }]);
    let (mut tried, mut timeouts) = (HashSet::new(), 0);
    while let Some(step) = steps.pop_front().filter(|_| tried.len() < MOST_TRIALS) {
        let recipe = step.variant.as_ref().unwrap_or(&step.program.recipe);
        if !tried.insert((recipe.identity(), step.setup.clone())) {
            continue;
        }
        let program = match &step.variant {
            None => step.program,
            Some(recipe) => {
                match examiner.workshop.build(recipe, &|name| examiner.permits(name))? {
                    Ok(program) => program,
                    Err(_) => continue,
                }
            }
        };
        let entrant = Entrant { setup: step.setup, ..Entrant::plain(examiner, program) };
        let hurried = step.hurried || timeouts >= MOST_TIMEOUTS;
        let runs = run_samples(&entrant, samples, hurried)?;
        let has_timed_out = runs.last().is_some_and(timed_out);
        timeouts += usize::from(has_timed_out && !hurried);

        let (rank, entrant) = best_reading(entrant, samples, &runs)?;
        if rank.right == samples.len() {
            return Ok(entrant);
        }
        let behaviour = behaviour(&runs, &entrant.setup);
        // Two time-outs look alike even when the second got further.
        let has_changed = step.before != Some(behaviour);
        if has_changed || has_timed_out && !hurried {
            queue_next(&mut steps, &entrant, &samples[0], &runs, behaviour);
        }
        // A crash after a library was left out shows that it was in use after all.
        let misses_library =
            rank.answered == 0 && entrant.program.recipe.allowances.contains("unused-library");
        if has_changed && !misses_library && Some(rank) > best.0 && !(has_timed_out && hurried) {
            best = (Some(rank), entrant);
        }
    }
    Ok(best.1)
}

/// The entrant with its exit status ignored, if that was 0 on the samples but cost it a right answer
/// later, as a `void main` can. The output that is judged stays the same.
pub fn to_late_status<'e, 'a>(
    entrant: &Entrant<'e, 'a>,
    results: &[CaseResult],
) -> Result<Option<Entrant<'e, 'a>>, Fault> {
    let examiner = entrant.examiner;
    if entrant.reading.any_status || !entrant.passes_samples() || !examiner.permits("exit-status") {
        return Ok(None);
    }
    let mut forgiven = entrant.clone();
    forgiven.reading.any_status = true;
    for (case, result) in examiner.suite.cases.iter().zip(results) {
        let ended_silently = result.verdict == Verdict::RuntimeError
            && result.failure.as_ref().is_some_and(|failure| failure.detail.is_empty());
        if ended_silently && forgiven.attempt(case)?.verdict().is_right() {
            return Ok(Some(forgiven));
        }
    }
    Ok(None)
}

/// Stops at the first time-out.
fn run_samples(entrant: &Entrant, samples: &[Case], hurried: bool) -> Result<Vec<Outcome>, Fault> {
    let limits = entrant.limits();
    let least = Duration::from_millis(250).min(limits.cpu);
    let short =
        Limits { cpu: (limits.cpu / 10).max(least), wall: (limits.wall / 10).max(least), ..limits };
    let mut runs: Vec<Outcome> = Vec::new();
    for case in samples {
        let job = Job {
            observe: runs.is_empty(),
            ..entrant.job(case, if hurried { short } else { limits })
        };
        runs.push(entrant.examiner.workshop.run(&entrant.program, job)?);
        if runs.last().is_some_and(timed_out) {
            break;
        }
    }
    Ok(runs)
}

fn timed_out(run: &Outcome) -> bool {
    matches!(run.stop, Some(Stop::Cpu | Stop::Wall))
}

/// What the program did, which stays the same if it is given a file that it has no use for.
fn behaviour(runs: &[Outcome], setup: &Setup) -> blake3::Hash {
    // How far a stopped program got is a matter of chance.
    let ending = |run: &'_ Outcome| {
        run.stop
            .is_none()
            .then(|| digest(&(run.exit, &run.stdout, &run.stderr, &run.written)).to_string())
    };
    let paths: BTreeSet<_> =
        runs[0].attempts.iter().map(|attempt| &attempt.path).chain(setup.paths()).collect();
    digest(&(paths, runs.iter().map(|run| (run.stop, ending(run))).collect::<Vec<_>>()))
}

fn best_reading<'e, 'a>(
    entrant: Entrant<'e, 'a>,
    samples: &[Case],
    runs: &[Outcome],
) -> Result<(Rank, Entrant<'e, 'a>), Fault> {
    let examiner = entrant.examiner;
    let rules = examiner.problem.rules;
    let mut best = (None, entrant.clone());
    for mut reading in Reading::options(runs, rules) {
        let answers: Vec<_> =
            runs.iter().map(|run| without_escapes(&reading.answer(run)).into_owned()).collect();
        let pairs: Vec<_> =
            samples.iter().zip(&answers).map(|(case, answer)| (&*case.answer, &**answer)).collect();
        if examiner.problem.forgives_prompts() {
            reading.prompts = Prompts::learn(&pairs);
        }
        let alike: usize = pairs
            .iter()
            .map(|(expected, actual)| likeness(expected, &reading.prompts.remove(actual).0))
            .sum();
        if !reading.allowances(rules).all(|name| examiner.permits(name)) {
            continue;
        }

        let mut read = Entrant { reading, ..entrant.clone() };
        read.samples = samples
            .iter()
            .zip(runs)
            .map(|(case, run)| read.judge(case, run.clone()))
            .collect::<Result<_, _>>()?;
        let verdicts = || read.samples.iter().map(|sample| sample.verdict());
        let ended_well = verdicts().zip(&answers).filter(|(verdict, answer)| {
            *verdict <= Verdict::WrongAnswer && !answer.trim().is_empty()
        });
        let answered = ended_well.count();
        let rank = Rank {
            accepted: verdicts().filter(|&verdict| verdict == Verdict::Accepted).count(),
            right: verdicts().filter(|verdict| verdict.is_right()).count(),
            answered,
            begins_right: alike > 0,
            reads_the_input: read.setup.supplies_files(),
        };
        // A failing status after nothing like an answer is just a failure.
        let is_plausible = !read.reading.any_status || alike > 0 || rank.right > 0;
        let merit = Some((rank, alike));
        if is_plausible && merit > best.0 {
            best = (merit, read);
        }
    }
    Ok((best.0.unwrap_or_default().0, best.1))
}

/// Steps that the evidence calls for go to the front of the queue, and guesses to its back.
fn queue_next<'a>(
    steps: &mut VecDeque<Step<'a>>,
    entrant: &Entrant<'_, 'a>,
    sample: &Case,
    runs: &[Outcome],
    behaviour: blake3::Hash,
) {
    let Entrant { examiner, program, setup, .. } = entrant;
    let permits = |name: &str| examiner.permits(name);
    let step = |variant, setup, is_guess: bool| {
        let hurried = is_guess && runs.iter().any(timed_out);
        (
            is_guess,
            Step { program: program.clone(), variant, setup, before: Some(behaviour), hurried },
        )
    };
    let errors: String =
        runs.iter().map(|run| format!("{}\n{}\n", text::decode(&run.stderr), run.exit)).collect();
    let can_respell =
        examiner.problem.package.card.is_some_and(|card| card.respell(&sample.input).is_some());

    let mut attempts = runs[0].attempts.clone();
    attempts.retain(|attempt| {
        !examiner.workshop.runtime_paths(program.recipe.language).contains(&attempt.path)
    });
    let called_for =
        setup.called_for(&attempts, &sample.input).into_iter().map(|next| step(None, next, false));
    let guesses = setup
        .guesses(!program.recipe.data.is_empty(), can_respell)
        .into_iter()
        .map(|next| step(None, next, true));
    let variants =
        examiner.workshop.variants(&program.recipe, Stage::Sample, &errors, &permits).into_iter();
    let variants = variants.map(|variant| step(Some(variant.recipe), setup.clone(), variant.guess));
    let all = called_for
        .chain(guesses)
        .chain(variants)
        .filter(|(_, step)| step.setup.allowances().all(permits));
    let (guesses, evident): (Vec<_>, Vec<_>) = all.partition(|(is_guess, _)| *is_guess);
    evident.into_iter().rev().for_each(|(_, step)| steps.push_front(step));
    steps.extend(guesses.into_iter().map(|(_, step)| step));
}
