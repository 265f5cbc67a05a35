//! The one edit with which a wrong program passes every case.

use std::collections::{BTreeSet, HashSet};

use super::own_file::{OwnFile, OwnFiles};
use super::sieve::{BATCH, Sieve};
use crate::case::Case;
use crate::edit::{self, Code, Edit, Hint};
use crate::evaluate::PreparedProblem;
use crate::evaluate::counterexample::FailedRun;
use crate::evaluate::evaluation::Evaluation;
use crate::model::{Diagnosis, Fault, File, Fix, Verdict};
use crate::program::{ProgramFiles, Recipe};
use crate::question::Time;
use crate::question::{Entrant, Judgement, Merit};

/// A longer file has too many edits for the right one to be among those tried.
pub const LONGEST_SOURCE: usize = 32 << 10;

/// How many edits are judged in full before the search gives up.
const MOST_JUDGED: usize = 12;

/// How many generated inputs, beyond the exam's, an edited program must pass.
const FRESH_CASES: u64 = 20;

/// In a program that builds, this share of the tries goes to missing words.
const MISSING_WORD_SHARE: usize = 8;

pub fn of_runs<'a>(
    source: &ProgramFiles<'a>,
    evaluation: &Evaluation<'_, 'a>,
    failures: &[FailedRun],
    diagnosis: Option<&Diagnosis>,
) -> Result<Option<Fix>, Fault> {
    let runner = &evaluation.runner;
    let (prepared, recipe) = (runner.prepared, &runner.fit.program.recipe);
    let files = OwnFiles::of(prepared, source, recipe);
    let file = files.suspect(diagnosis).filter(|file| file.built.bytes.len() <= LONGEST_SOURCE);
    let Some(file) = file else {
        return Ok(None);
    };
    let first =
        failures.iter().map(|failed| failed.case.clone()).filter(|case| case.name.is_empty());
    let mut sieve = Sieve::new(evaluation, &file.built, first)?;
    let edits = edits(evaluation, file, diagnosis, sieve.most_tries())?;

    let mut judged = 0;
    for batch in edits.chunks(BATCH) {
        for edit in sieve.passing(batch)?.into_iter().take(MOST_JUDGED - judged) {
            judged += 1;
            let Some(edited) = edited(source, file, edit) else { continue };
            let Ok(program) = prepared.build(&edited)? else { continue };
            if let Some(fix) = verified(prepared, program, file, edit)? {
                let quotes_hidden = miswritten(evaluation).is_some_and(|case| !case.is_sample());
                return Ok(Some(Fix { secret: quotes_hidden && edit::is_rewording(edit), ..fix }));
            }
        }
        if judged == MOST_JUDGED || sieve.is_spent() {
            break;
        }
    }
    Ok(None)
}

/// The edits that people most often need come first, and among them those on the diagnosed line.
fn edits(
    evaluation: &Evaluation,
    file: &OwnFile,
    diagnosis: Option<&Diagnosis>,
    most: usize,
) -> Result<Vec<Edit>, Fault> {
    let runner = &evaluation.runner;
    let text = file.built.text();
    let code = Code::new(&text, runner.fit.program.recipe.language);
    let line = diagnosis.map(|diagnosis| diagnosis.line);
    let hint = Hint { line, message: diagnosis.map_or("", |diagnosis| &diagnosis.summary) };
    let share = most / MISSING_WORD_SHARE;

    let mut edits = Vec::new();
    if let Some(case) = miswritten(evaluation) {
        let outcome = runner.run(case, Time::Full)?.outcome;
        edits = edit::rewordings(&code, &case.expected.to_string(), &runner.shown(case, &outcome));
        edits.truncate(share);
    }
    let on_line_first = |mut edits: Vec<Edit>| {
        edits.sort_by_key(|edit| Some(edit.line) != line);
        edits
    };
    edits.extend(on_line_first(edit::common_slips(&code)));
    if can_rule_out_luck(evaluation) {
        let missing = edit::insertions(&code, hint, share);
        edits.extend(on_line_first(edit::other_slips(&code)));
        edits.truncate(most - missing.len());
        edits.extend(missing);
    }
    edits.truncate(most);
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert((edit.line, edit.after.clone())));
    Ok(edits)
}

/// The case to take the right words from: a sample if possible, as students may see that.
fn miswritten<'r>(evaluation: &Evaluation<'r, '_>) -> Option<&'r Case> {
    let is_miswritten = |verdict| matches!(verdict, Verdict::WrongFormat | Verdict::WrongAnswer);
    let records = evaluation.records.iter().filter(|record| is_miswritten(record.verdict()));
    records.map(|record| record.case).min_by_key(|case| !case.is_sample())
}

/// Among hundreds of edits, one often mends a single case by luck. It seldom mends two with unlike
/// answers, or passes fresh inputs as well.
fn can_rule_out_luck(Evaluation { runner, records, .. }: &Evaluation) -> bool {
    let failed = records.iter().filter(|record| record.merit() < Merit::Accepted);
    let answers: HashSet<_> = failed.map(|record| record.case.expected.to_string()).collect();
    answers.len() > 1 || !runner.prepared.problem.reference.groups().is_empty()
}

pub fn of_build<'a>(
    prepared: &PreparedProblem<'a>,
    source: &ProgramFiles<'a>,
    log: &str,
    diagnosis: Option<&Diagnosis>,
) -> Result<Option<Fix>, Fault> {
    let files = OwnFiles::of(prepared, source, &Recipe::new(source));
    let file = files.suspect(diagnosis).filter(|file| file.built.bytes.len() <= LONGEST_SOURCE);
    let Some(file) = file else { return Ok(None) };
    let text = file.built.text();
    let code = Code::new(&text, source.language);
    let message = diagnosis.map_or(log, |diagnosis| &diagnosis.summary);
    let hint = Hint { line: diagnosis.map(|diagnosis| diagnosis.line), message };
    let most = if source.language.runs_source() || source.language.id == "c" { 150 } else { 40 };
    let edits = [edit::corrections(&code, hint), edit::insertions(&code, hint, most)].concat();

    // Looking for repairs takes several builds, so it is done only if one got this far.
    let question = &prepared.problem.question;
    let needs_repairs = question.build(source, &|_| false)?.is_err_and(|error| error.log != log);
    let mut judged = 0;
    for edit in &edits {
        let Some(edited) = edited(source, file, edit) else { continue };
        let built =
            question.build(&edited, &|allowance| needs_repairs && prepared.permits(allowance))?;
        let Ok(program) = built else { continue };
        let fix = verified(prepared, program, file, edit)?;
        judged += 1;
        if fix.is_some() || judged == 2 * MOST_JUDGED {
            return Ok(fix);
        }
    }
    Ok(None)
}

/// The hand-in with the edit; `None` if a repair had changed its line.
pub fn edited<'a>(
    source: &ProgramFiles<'a>,
    file: &OwnFile,
    edit: &Edit,
) -> Option<ProgramFiles<'a>> {
    let text = edit.apply(&file.handed_in.text())?;
    let mut edited = source.clone();
    let own = edited.files.iter_mut().find(|own| own.path == file.handed_in.path)?;
    *own = File::new(&*own.path, text);
    Some(edited)
}

/// The fix, if the edited program is accepted on every case and on fresh ones.
fn verified<'a>(
    prepared: &PreparedProblem<'a>,
    entrant: Entrant<'_, 'a>,
    file: &OwnFile,
    edit: &Edit,
) -> Result<Option<Fix>, Fault> {
    let cases = &prepared.suite.cases;
    let fresh = prepared.fresh_cases(FRESH_CASES);
    let mut allowances = BTreeSet::new();
    // Most wrong edits fail the first case, and one that never ends is then stopped only once.
    for cases in [&cases[..cases.len().min(1)], cases, &fresh] {
        let Evaluation { records, to_build, .. } = Evaluation::of(prepared, &entrant, cases)?;
        if records.iter().any(|record| record.judgement != Judgement::Accepted(1.0)) {
            return Ok(None);
        }
        allowances.extend(records.iter().flat_map(|record| record.result().allowances));
        allowances.extend(to_build);
    }
    let kept: f64 =
        allowances.into_iter().filter_map(|name| prepared.policy.credit(name)).product();
    let Edit { line, before, after, cause } = edit.clone();
    let score = (prepared.problem.entry.points.0 * kept * 100.0).round() / 100.0;
    Ok(Some(Fix {
        file: file.handed_in.path.clone(),
        line,
        before,
        after,
        cause,
        score,
        secret: false,
    }))
}

impl PreparedProblem<'_> {
    /// Generated cases that are the same on every run; none without a generator.
    pub(super) fn fresh_cases(&self, count: u64) -> Vec<Case> {
        let problem = &self.problem;
        let count = if problem.reference.groups().is_empty() { 0 } else { count };
        let case = |seed| problem.case_of(&problem.reference.random(None, seed)?);
        (0..count).flat_map(case).collect()
    }
}
