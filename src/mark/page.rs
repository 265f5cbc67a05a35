//! The marking page. Its size does not grow with the class.

use std::ops::Range;

use askama::Template;

use super::desk::Desk;
use super::evidence::Evidence;
use super::pairs::Pair;
use super::queue::{Position, Reason, title_of};
use super::trial::with_plain_line_ends;
use crate::exam::{Decided, Exam};
use crate::grade::cause::Cause;
use crate::grade::decisions::{Conflict, Decision, Decisions, Item, Subject};
use crate::grade::review::{Member, Topic};
use crate::model::text::{percent, points};
use crate::model::{Detail, ExamSummary, Failure, Fix, ProblemResult, Status, Student};
use crate::report::html::highlight;
use crate::report::numbered::{NumberedFile, Speaker};
use crate::report::outcome::Outcome;
use crate::report::similarity;
use crate::store::digest;

/// How many groups, and members of the open one, the outline lists on each side of the marker.
const NEARBY_GROUPS: usize = 20;
const NEARBY_MEMBERS: usize = 5;

/// How many similar programs, and rare things shared with each, stand above the source.
const MOST_PAIRS: usize = 3;
const MOST_RARITIES: usize = 3;

#[derive(Template)]
#[template(path = "mark/page.html")]
struct Page<'d> {
    exam: &'d ExamSummary,
    marker: &'d str,
    left: usize,
    total: usize,
    outline: Vec<GroupLink>,
    /// `None` when nothing is left.
    open: Option<OpenAnswer<'d>>,
}

struct GroupLink {
    /// Only for the first group of a section.
    section: Option<&'static str>,
    title: String,
    address: String,
    left: usize,
    size: usize,
    /// Only for the open group.
    members: Vec<MemberLink>,
}

struct MemberLink {
    name: String,
    alias: String,
    /// Only in a group that may span several.
    problem: Option<String>,
    address: String,
    score: String,
    is_done: bool,
    is_open: bool,
}

struct OpenAnswer<'d> {
    address: String,
    student: &'d Student,
    alias: String,
    result: &'d ProblemResult,
    group_title: String,
    group_size: usize,
    /// The group is there for a decision, which marking it as done would not make.
    needs_decision: bool,
    number: usize,
    previous: Option<String>,
    next: Option<String>,
    is_done: bool,
    files: Vec<NumberedFile<'d>>,
    /// Those files again, to be corrected.
    texts: Vec<String>,
    /// What there is to read where no program could be chosen.
    candidates: Vec<NumberedFile<'d>>,
    evidence: Evidence<'d>,
    matters: Vec<OpenMatter<'d>>,
    conflicts: Vec<Conflict<'d>>,
    pairs: Vec<Pair<'d>>,
    rubric: Vec<RubricRow<'d>>,
    by_hand: f64,
    standing: Vec<&'d Decision>,
    decisions: &'d Decisions,
}

struct OpenMatter<'d> {
    topic: Topic,
    title: String,
    detail: String,
    /// The first case that is in doubt.
    example: Option<&'d Failure>,
    /// The open group is made of those with this matter.
    is_shared: bool,
}

struct RubricRow<'d> {
    item: &'d Item,
    is_given: bool,
}

pub fn render(exam: &Exam, desk: &Desk, position: Option<Position>) -> askama::Result<String> {
    let work = || desk.queue.groups.iter().filter(|group| group.reason.is_work());
    let page = Page {
        exam: &desk.decided().results.exam,
        marker: &exam.marker,
        left: work().map(|group| group.left).sum(),
        total: work().map(|group| group.answers.len()).sum(),
        outline: outline(desk, position),
        open: position.map(|position| OpenAnswer::new(exam, desk, position)),
    };
    page.render()
}

fn outline(desk: &Desk, open: Option<Position>) -> Vec<GroupLink> {
    let (queue, decided) = (&desk.queue, desk.decided());
    let member_link = |position: Position| {
        let Member { student, result, .. } = queue.answer(position).of(decided);
        let is_mixed = queue.groups[position.group].reason.needs_decision()
            && decided.results.exam.problems.len() > 1;
        MemberLink {
            problem: is_mixed.then(|| result.problem.clone()),
            name: student.name.clone(),
            alias: alias(student, decided),
            address: queue.address(position, decided),
            score: score_text(result.score),
            is_done: queue.groups[position.group].is_done[position.member],
            is_open: Some(position) == open,
        }
    };
    let mut last_section = None;
    let link = |at: usize| {
        let (group, here) = (&queue.groups[at], open.filter(|open| open.group == at));
        let section = group.reason.section();
        let members =
            here.map_or(0..0, |here| around(here.member, NEARBY_MEMBERS, group.answers.len()));
        GroupLink {
            section: (last_section.replace(section) != Some(section)).then_some(section),
            title: group.reason.title(decided),
            address: queue.address(queue.first_left_in(at), decided),
            left: if group.reason.is_work() { group.left } else { 0 },
            size: group.answers.len(),
            members: members.map(|member| member_link(Position { group: at, member })).collect(),
        }
    };
    around(open.map_or(0, |open| open.group), NEARBY_GROUPS, queue.groups.len()).map(link).collect()
}

fn around(centre: usize, reach: usize, length: usize) -> Range<usize> {
    let start = centre.saturating_sub(reach);
    start..length.min(start + 2 * reach + 1)
}

/// "62.5", or a dash where there is no grade.
fn score_text(score: Option<f64>) -> String {
    score.map_or("–".into(), points)
}

/// What a student is called while names are hidden. It differs from exam to exam.
fn alias(student: &Student, decided: &Decided) -> String {
    format!("Student {}", &digest(&(&student.id, decided.results.exam.seed)).to_hex()[..5])
}

impl<'d> OpenAnswer<'d> {
    fn new(exam: &Exam, desk: &'d Desk, position: Position) -> Self {
        let (queue, decided) = (&desk.queue, desk.decided());
        let (group, at) = (&queue.groups[position.group], queue.answer(position));
        let (member, decisions) = (at.of(decided), &decided.decisions);
        let (answer, Member { student, result, .. }) = (member.answer(), member);
        let files = result.program.as_ref().map_or(&[][..], |program| &program.files);
        let numbered = |file| NumberedFile::new(file, result, &exam.config.languages);
        let matter = |topic: Topic| OpenMatter {
            title: title_of(&topic),
            detail: detail(&topic, member, &decided.results.exam),
            example: match topic {
                Topic::Open(Cause::Doubt(cause), _) => {
                    let case = result.cases.iter().find(|case| case.doubt == Some(cause));
                    case.and_then(|case| case.failure.as_deref())
                }
                _ => None,
            },
            is_shared: group.answers.len() > 1 && group.reason == Reason::of(topic.clone()),
            topic,
        };
        let subject = Subject::new(Some(answer.student), answer.problem);
        let row = |item| RubricRow { item, is_given: decisions.has_item(answer, item) };
        Self {
            address: queue.address(position, decided),
            student,
            alias: alias(student, decided),
            result,
            group_title: group.reason.title(decided),
            group_size: group.answers.len(),
            needs_decision: group.reason.needs_decision(),
            number: position.member + 1,
            previous: queue.before(position).map(|own| queue.address(own, decided)),
            next: queue.after(position).map(|own| queue.address(own, decided)),
            is_done: decisions.is_done(answer),
            files: files.iter().map(numbered).collect(),
            texts: files.iter().map(|file| with_plain_line_ends(&file.text)).collect(),
            candidates: result.candidate_files.iter().map(numbered).collect(),
            evidence: Evidence::new(&decided.results.exam, result),
            matters: queue.topics(at, decided).into_iter().map(matter).collect(),
            conflicts: at.conflicts(decided),
            pairs: queue.pairs.on(&subject, &decided.results).take(MOST_PAIRS).collect(),
            rubric: decisions.rubric(answer.problem).into_iter().map(row).collect(),
            by_hand: decisions.points_by_hand(answer.problem),
            standing: decisions.standing_on(answer),
            decisions,
        }
    }

    /// The search covers programs that read or are called, but not those under unit tests.
    fn may_have_fix(&self) -> bool {
        matches!(self.result.status, Status::Failed | Status::CompileError)
            && self.texts.iter().any(|text| !text.is_empty())
            && !self.result.cases.iter().any(|case| case.is_unit_test())
    }

    fn fix_at(&self, file: &NumberedFile, line: usize) -> Option<&Fix> {
        self.result.fix.as_ref().filter(|fix| fix.file == file.path && fix.line == line)
    }

    /// How many other entries are undone with this one.
    fn companions(&self, decision: &Decision) -> usize {
        let action = decision.signature().action.as_deref().unwrap_or_default();
        self.decisions.size_of_action(action).saturating_sub(1)
    }
}

fn detail(topic: &Topic, member: Member, exam: &ExamSummary) -> String {
    let detail = match topic {
        Topic::Fault(_) => Some("Mend this, then grade again.".into()),
        Topic::Unresolved(_) if member.result.choices.is_empty() => Some(
            "Ask the student for the files and grade again, or press s to set the score.".into(),
        ),
        Topic::Unresolved(_) => Some("Choose a file, or press s to set the score.".into()),
        Topic::Changed(_) => {
            Some("The decisions below still count. Keep them, or undo them.".into())
        }
        Topic::Unread(_) => Some("Done gives the points by hand, with the rubric's items.".into()),
        Topic::Open(Cause::Doubt(cause), _) => member.doubt(*cause).map(|doubt| doubt.describe()),
        Topic::Open(Cause::WrongFormat, _) => {
            member.result.first_format_failure().map(|own| own.summary.clone())
        }
        Topic::Open(Cause::Allowance(name), _) => {
            let terms = exam.allowances.get(name);
            terms.map(|terms| format!("{} It keeps {}.", terms.explanation, percent(terms.credit)))
        }
        Topic::Open(Cause::Flag(_), summary) => Some(format!("{summary}. Nothing was deducted.")),
    };
    detail.unwrap_or_default()
}
