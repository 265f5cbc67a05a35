//! The pieces that several terminal reports show in the same way.

use anstyle::Style;

use super::page::{Align, BAD, BOLD, DIM, GOOD, PLAIN, Page, Text, WARN, plain, styled};
use crate::model::text::head;
use crate::model::{
    CaseResult, Counterexample, Detail, DiffLine, Failure, FileNote, Flag, Status, Step, Student,
    Verdict,
};
use crate::report::problem_view::ProblemView;
use crate::report::wording;

/// How much of a long text a report quotes, unless it is there to show that text.
pub const EXCERPT_LINES: usize = 12;
const CHARS_PER_LINE: usize = 200;

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongFormat => WARN,
        Verdict::Skipped => DIM,
        _ => BAD,
    }
}

pub fn status_style(status: Status) -> Style {
    match status {
        Status::Accepted => GOOD,
        Status::Failed | Status::CompileError => BAD,
        Status::Missing => DIM,
        Status::Unresolved | Status::JudgeFault => WARN,
    }
}

pub fn verdict(verdict: Verdict) -> Text {
    styled(verdict_style(verdict), verdict.to_string())
}

pub fn status(status: Status) -> Text {
    styled(status_style(status), status.to_string())
}

pub fn student(student: &Student) -> Text {
    styled(BOLD, wording::name_and_id(student))
        + plain(format!("  {}", wording::total(student)))
        + styled(WARN, if student.late { "  late" } else { "" })
}

pub fn flag(flag: &Flag) -> Text {
    styled(WARN, flag.kind.title()) + plain(format!(", {}: {}", flag.problem, flag.summary))
}

/// "card-flip  failed  62.5 / 100  java"
pub fn heading(view: ProblemView) -> Text {
    let result = view.result;
    let language = result.language.as_ref().map(|language| format!("  {language}"));
    styled(BOLD, &result.problem)
        + plain("  ")
        + styled(status_style(view.outcome().tone()), view.outcome().to_string())
        + plain(format!("  {}", view.score()))
        + styled(DIM, language.unwrap_or_default())
}

pub fn excerpt(page: &mut Page, text: &str, lines: usize) {
    for line in start(text, lines).lines() {
        page.quote(PLAIN, line);
    }
}

/// The compiler's or the judge's message, and the files to choose among.
pub fn message(page: &mut Page, view: ProblemView, lines: usize) {
    excerpt(page, view.result.message.as_deref().unwrap_or_default(), lines);
    if view.result.score.is_none() && !view.result.choices.is_empty() {
        page.line(plain(format!("Files to choose from: {}", view.result.choices.join(", "))));
    }
}

pub fn allowances_and_adjustments(page: &mut Page, view: ProblemView) {
    for (name, explanation) in view.allowances() {
        page.line(styled(WARN, format!("Allowance {name}: ")) + plain(explanation));
    }
    for doubt in &view.result.doubts {
        page.line(styled(WARN, "In doubt: ") + plain(doubt.describe()));
    }
    adjustments(page, &view.result.adjustments);
    if let Some(changes) = view.correction() {
        page.under(styled(WARN, wording::CORRECTION), |page| excerpt(page, changes, usize::MAX));
    }
}

pub fn adjustments(page: &mut Page, steps: &[Step]) {
    if !steps.is_empty() {
        page.under(styled(WARN, "Adjustments"), |page| {
            steps.iter().for_each(|step| page.line(plain(step.to_string())));
        });
    }
}

/// What the judge found out about each bug: an input that shows it, its place, and a fix.
pub fn bugs(page: &mut Page, view: ProblemView, lines: usize) {
    view.counterexamples().for_each(|example| counterexample(page, example, lines));
    view.hints().iter().for_each(|hint| page.line(styled(BOLD, "Hint: ") + plain(*hint)));
    if let Some(diagnosis) = &view.result.diagnosis {
        page.line(styled(BOLD, format!("In {}, ", diagnosis.file)) + plain(&diagnosis.summary));
    }
    if let Some(fix) = &view.result.fix {
        page.under(styled(BOLD, "Fix: ") + plain(wording::fix(fix)), |page| {
            page.quote(BAD, &format!("now     {}", fix.before.trim()));
            page.quote(GOOD, &format!("mended  {}", fix.after.trim()));
        });
    }
}

pub fn points_by_group(page: &mut Page, view: ProblemView) {
    let groups = view.groups();
    let rows = groups.iter().map(|group| {
        let style = if group.passed() == group.cases.len() { GOOD } else { BAD };
        vec![
            plain(group.name),
            styled(style, format!("{}/{} passed", group.passed(), group.cases.len())),
            plain(if view.tests_count() { group.score() } else { String::new() }),
            styled(DIM, group.description()),
        ]
    });
    page.table(&[Align::Left, Align::Right, Align::Right, Align::Left], rows.collect());
}

pub fn detail(page: &mut Page, failure: &Failure) {
    match &failure.detail {
        Detail::Text(text) => text.split_terminator('\n').for_each(|line| page.quote(PLAIN, line)),
        Detail::Diff(lines) => {
            for line in lines {
                let style = match line {
                    DiffLine::Expected(_) => GOOD,
                    DiffLine::Actual(_) => BAD,
                    DiffLine::Pointer(_) => BOLD,
                    DiffLine::Same(_) => PLAIN,
                };
                page.quote(style, &line.to_string());
            }
        }
    }
    excerpt(page, &failure.for_instructor, EXCERPT_LINES);
}

pub fn first_failure(page: &mut Page, case: &CaseResult) {
    let heading = plain(format!("First failure, {}: ", case.name)) + verdict(case.verdict);
    match &case.failure {
        None => page.line(heading),
        Some(failure) => {
            page.under(heading + summary(failure), |page| detail(page, failure));
        }
    }
}

pub fn counterexample(page: &mut Page, example: &Counterexample, lines: usize) {
    page.under(styled(BOLD, wording::counterexample_title(example)), |page| {
        for (label, text) in wording::counterexample_parts(example) {
            page.line(plain(label) + styled(DIM, if text.is_empty() { ": nothing" } else { "" }));
            excerpt(page, text, lines);
        }
        page.line(verdict(example.verdict) + summary(&example.failure));
        // A diff would only repeat the outputs above, unless they were cut.
        let is_cut = |text: &str| text.ends_with('…') || start(text, lines) != text;
        if !example.failure.detail.is_diff() || is_cut(&example.expected) || is_cut(&example.actual)
        {
            detail(page, &example.failure);
        }
    });
}

pub fn file_note(page: &mut Page, file: &FileNote) {
    page.line(plain(&file.path) + styled(DIM, format!(": {}", file.note)));
}

fn summary(failure: &Failure) -> Text {
    if failure.summary.is_empty() {
        Text::default()
    } else {
        plain(format!(", {}", failure.summary))
    }
}

fn start(text: &str, lines: usize) -> String {
    head(text, lines, lines.saturating_mul(CHARS_PER_LINE))
}
