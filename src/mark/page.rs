//! The marking page. Its size does not grow with the class.

use std::ops::Range;

use askama::Template;

use super::desk::Desk;
use super::evidence::{Evidence, flagged_pairs, pair_key, score_text};
use super::listing::Listing;
use super::queue::{Position, Reason, title_of};
use crate::exam::{Decided, Exam};
use crate::grade::cause::Cause;
use crate::grade::decisions::{Conflict, Decision, Decisions, Item};
use crate::grade::review::{Member, Topic};
use crate::model::text::{percent, points};
use crate::model::{ExamSummary, ProblemResult, Student};
use crate::store::digest;

/// How many groups, and members of the open one, the outline lists on each side of the marker.
const NEARBY_GROUPS: usize = 20;
const NEARBY_MEMBERS: usize = 5;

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
    listings: Vec<Listing<'d>>,
    evidence: Evidence<'d>,
    matters: Vec<OpenMatter>,
    conflicts: Vec<Conflict<'d>>,
    pairs: Vec<PairLink<'d>>,
    rubric: Vec<RubricRow<'d>>,
    by_hand: f64,
    standing: Vec<&'d Decision>,
    decisions: &'d Decisions,
}

struct OpenMatter {
    topic: Topic,
    title: String,
    detail: String,
    /// The open group is made of those with this matter.
    is_shared: bool,
}

struct PairLink<'d> {
    other: &'d str,
    overlap: f64,
    key: String,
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
        let files = result.program.iter().flat_map(|program| &program.files);
        let matter = |topic: Topic| OpenMatter {
            title: title_of(&topic),
            detail: detail(&topic, member, &decided.results.exam),
            is_shared: group.answers.len() > 1 && group.reason == Reason::of(topic.clone()),
            topic,
        };
        let pairs = flagged_pairs(&decided.results).filter_map(|(comparison, pair)| {
            let own = pair.students.iter().position(|id| *id == student.id)?;
            let (other, overlap) = (&*pair.students[1 - own], pair.overlap);
            (comparison.problem == result.problem).then(|| PairLink {
                other,
                overlap,
                key: pair_key(comparison, pair),
            })
        });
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
            listings: files
                .map(|file| Listing::new(file, result, &exam.config.languages))
                .collect(),
            evidence: Evidence::new(result),
            matters: queue.topics(at, decided).into_iter().map(matter).collect(),
            conflicts: at.conflicts(decided),
            pairs: pairs.take(NEARBY_MEMBERS).collect(),
            rubric: decisions.rubric(answer.problem).into_iter().map(row).collect(),
            by_hand: decisions.points_by_hand(answer.problem),
            standing: decisions.standing_on(answer),
            decisions,
        }
    }

    /// How many other entries are undone with this one.
    fn companions(&self, decision: &Decision) -> usize {
        let action = decision.signature().action.as_deref().unwrap_or_default();
        self.decisions.action(action).len().saturating_sub(1)
    }
}

fn detail(topic: &Topic, member: Member, exam: &ExamSummary) -> String {
    let detail = match topic {
        Topic::Fault(_) => Some("Mend this, then grade again.".into()),
        Topic::Unresolved(_) => Some("Choose a file, or set the score.".into()),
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
