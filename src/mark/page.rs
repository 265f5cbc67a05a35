//! The marking page. Its size does not grow with the class.

use std::ops::Range;

use askama::Template;

use super::desk::Desk;
use super::evidence::Evidence;
use super::pairs::Pair;
use super::queue::{Group, Position, Reason};
use crate::decide::patch::{self, with_plain_line_ends};
use crate::decide::{Answer, Cause, Decision, Decisions, Entry, Item, Matter, Subject, Topic};
use crate::exam::{Decided, Exam};
use crate::model::text::{count, points};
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

/// The replies to a matter that have a key. The digits belong to the rubric.
const MATTER_KEYS: [&str; 4] = ["a", "y", "x", "m"];

#[derive(Template)]
#[template(path = "mark/page.html")]
struct Page<'d> {
    exam: &'d ExamSummary,
    marker: &'d str,
    left: usize,
    total: usize,
    /// How many programs pass every case and are unread, and the address of the first.
    unread: Option<(usize, String)>,
    undo: TakeBack<'d>,
    redo: TakeBack<'d>,
    outline: Vec<GroupLink>,
    /// The open answer's, and then the class's.
    matters: Vec<MatterCard<'d>>,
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
    group_left: usize,
    class_size: usize,
    /// The group is there for a decision, which marking it as done would not make.
    needs_decision: bool,
    number: usize,
    previous: Option<String>,
    next: Option<String>,
    is_done: bool,
    files: Vec<NumberedFile<'d>>,
    /// Those files again, with any correction that counts, to be corrected.
    texts: Vec<String>,
    /// What there is to read where no program could be chosen.
    candidates: Vec<NumberedFile<'d>>,
    evidence: Evidence<'d>,
    pairs: Vec<Pair<'d>>,
    rubric: Vec<RubricRow<'d>>,
    by_hand: f64,
    /// A score was set, so the rubric moves nothing.
    is_set: bool,
    /// Each with whether it was made for other files.
    standing: Vec<(&'d Entry, bool)>,
    /// As JSON, for the page to hide.
    file_names: String,
    decisions: &'d Decisions,
}

struct MatterCard<'d> {
    matter: Matter<'d>,
    lines: Vec<String>,
    example: Option<&'d Failure>,
    /// How many of the open group still have this matter, if one reply can serve them all.
    sharers: usize,
    has_keys: bool,
}

/// What the button for undo or redo would take back.
#[derive(Default)]
struct TakeBack<'d> {
    action: &'d str,
    reach: Option<String>,
}

struct RubricRow<'d> {
    item: &'d Item,
    is_given: bool,
    /// How many of the open group lack it, and how many of the class have it.
    lacking: usize,
    holders: usize,
}

pub fn render(exam: &Exam, desk: &Desk, position: Option<Position>) -> askama::Result<String> {
    let (queue, decided) = (&desk.queue, desk.decided());
    let work = || queue.groups.iter().filter(|group| group.reason.is_work());
    let is_unread = |(_, group): &(_, &Group)| {
        matches!(group.reason, Reason::Accepted(_)) && group.left().next().is_some()
    };
    let unread = || queue.groups.iter().enumerate().filter(is_unread);
    let first_unread =
        unread().next().map(|(at, _)| queue.address(queue.first_left_in(at), decided));
    let take_back = |action| TakeBack { action, reach: decided.decisions.reach(action) };
    let page = Page {
        exam: &decided.results.exam,
        marker: &exam.marker,
        left: queue.class_matters + work().flat_map(Group::left).count(),
        total: queue.class_matters + work().map(|group| group.answers.len()).sum::<usize>(),
        unread: first_unread
            .map(|first| (unread().flat_map(|(_, group)| group.left()).count(), first)),
        undo: decided.decisions.last_action(&exam.marker).map(take_back).unwrap_or_default(),
        redo: decided.decisions.last_undo(&exam.marker).map(take_back).unwrap_or_default(),
        outline: outline(desk, position),
        matters: cards(desk, position),
        open: position.map(|position| OpenAnswer::new(exam, desk, position)),
    };
    page.render()
}

/// The matter that the open group is there for comes first, and has the keys.
fn cards(desk: &Desk, position: Option<Position>) -> Vec<MatterCard<'_>> {
    let (queue, decided) = (&desk.queue, desk.decided());
    let open = position.map(|position| (queue.answer(position), &queue.groups[position.group]));
    let group_of = |matter: &Matter| {
        open.filter(|&(at, group)| {
            !matter.answers.is_empty() && Reason::of(matter, at) == group.reason
        })
    };
    let mut matters = open.map(|(at, _)| queue.matters(at, decided)).unwrap_or_default();
    matters.sort_by_key(|matter| {
        (group_of(matter).is_none(), matches!(matter.topic, Topic::Unread(_)))
    });
    if queue.class_matters > 0 {
        matters.extend(Matter::of_class(&decided.results, &decided.decisions));
    }
    let mut cards = Vec::new();
    for matter in matters {
        let answer = matter.answers.first().copied();
        let group = group_of(&matter).filter(|_| matches!(matter.topic, Topic::Open(..)));
        cards.push(MatterCard {
            lines: answer
                .and_then(|answer| matter.detail(answer))
                .into_iter()
                .chain(matter.decided())
                .collect(),
            example: answer.and_then(|answer| matter.example(answer)),
            sharers: group.map_or(0, |(_, group)| group.left().count()),
            // A key that is meant for an answer must never reach the whole class.
            has_keys: cards.is_empty() && answer.is_some() == open.is_some(),
            matter,
        });
    }
    cards
}

fn outline(desk: &Desk, open: Option<Position>) -> Vec<GroupLink> {
    let (queue, decided) = (&desk.queue, desk.decided());
    let member_link = |position: Position| {
        let Answer { student, result } = queue.answer(position).of(decided);
        MemberLink {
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
            left: if group.reason.is_work() { group.left().count() } else { 0 },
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
        let (Answer { student, result }, decisions) = (at.of(decided), &decided.decisions);
        let files = result.program.as_ref().map_or(&[][..], |program| &program.files);
        let numbered = |file| NumberedFile::new(file, result, &exam.config.languages);
        let corrected =
            result.corrected.as_ref().and_then(|copy| patch::apply(&copy.changes, files));
        let subject = Subject::new(Some(&student.id), &result.problem);
        let (standing, rubric) =
            (decisions.standing(&student.id, result), decisions.rubric(&result.problem));
        let rows = rubric.items.iter().map(|known| RubricRow {
            item: known.item(),
            is_given: known.is_given(&standing),
            lacking: group
                .answers
                .iter()
                .filter(|at| !known.is_among(&queue.marks[at.student][at.problem]))
                .count(),
            holders: queue.marks.iter().filter(|marks| known.is_among(&marks[at.problem])).count(),
        });
        let paths = files.iter().chain(&result.candidate_files).map(|file| &file.path);
        let paths =
            paths.chain(&result.choices).chain(student.other_files.iter().map(|file| &file.path));
        Self {
            address: queue.address(position, decided),
            student,
            alias: alias(student, decided),
            result,
            group_title: group.reason.title(decided),
            group_size: group.answers.len(),
            group_left: group.left().count(),
            class_size: decided.results.students.len(),
            needs_decision: group.reason.needs_decision(),
            number: position.member + 1,
            previous: queue.before(position).map(|other| queue.address(other, decided)),
            next: queue.after(position).map(|other| queue.address(other, decided)),
            is_done: standing.is_done() && result.doubts.is_empty(),
            files: files.iter().map(numbered).collect(),
            texts: corrected
                .as_deref()
                .unwrap_or(files)
                .iter()
                .map(|file| with_plain_line_ends(&file.text))
                .collect(),
            candidates: result.candidate_files.iter().map(numbered).collect(),
            evidence: Evidence::new(&decided.results.exam, result),
            pairs: queue.pairs.on(&subject, &decided.results).take(MOST_PAIRS).collect(),
            rubric: rows.collect(),
            by_hand: rubric.by_hand,
            is_set: standing.set_score().is_some(),
            standing: standing.entries(),
            file_names: serde_json::json!(Vec::from_iter(paths)).to_string(),
            decisions,
        }
    }

    /// The search covers programs that read or are called, but not those under unit tests.
    fn may_have_fix(&self) -> bool {
        matches!(self.result.status, Status::Failed | Status::CompileError)
            && self.texts.iter().any(|text| !text.is_empty())
            && self.result.cases.iter().all(|case| case.has_input())
    }

    fn fix_at(&self, file: &NumberedFile, line: usize) -> Option<&Fix> {
        self.result.fix.as_ref().filter(|fix| fix.file == file.path && fix.line == line)
    }

    /// Whether it has stopped counting, since it was made for other files.
    fn has_lapsed(entry: &Entry, is_stale: &bool) -> bool {
        let outlasts = match &entry.decision {
            Decision::Ruling(ruling) => !matches!(ruling.cause, Cause::Doubt(_)),
            other => {
                matches!(other, Decision::Override(_) | Decision::FileChoice(_) | Decision::Mark(_))
            }
        };
        *is_stale && !outlasts
    }
}
