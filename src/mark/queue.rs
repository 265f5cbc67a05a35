//! The order in which a marker meets the answers. It stays as it is while they are marked.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::pairs::Pairs;
use crate::cluster::Shard;
use crate::exam::{Decided, Session};
use crate::grade::cause::Cause;
use crate::grade::decisions::{Conflict, Subject};
use crate::grade::review::{Flags, Member, Topic};
use crate::model::text::head;
use crate::model::{Mistake, Status};
use crate::store::digest;

/// One marker's part of the work.
pub struct Assignment {
    /// Empty for all of them.
    pub problems: Vec<String>,
    pub share: Option<Shard>,
}

/// Where an answer is in the results.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct AnswerAt {
    pub student: usize,
    pub problem: usize,
}

/// What the answers of a group have in common. The most pressing comes first.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Conflict,
    Matter(Topic),
    /// By its place among the class's mistakes.
    Mistake(usize),
    /// These and the rest go by the problem's place in the exam.
    DoesNotBuild(usize),
    OwnMistake(usize),
    Unread(usize),
    Accepted(usize),
    Missing(usize),
}

pub struct Group {
    /// Names the group in addresses, and changes when its members or their files do.
    pub key: String,
    pub reason: Reason,
    pub answers: Vec<AnswerAt>,
    pub is_done: Vec<bool>,
    pub left: usize,
}

/// An answer, as a member of one group. It may be in several.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub group: usize,
    pub member: usize,
}

pub struct Queue {
    pub groups: Vec<Group>,
    pub pairs: Pairs,
    flags: Flags,
    by_key: HashMap<String, AnswerAt>,
    positions: HashMap<AnswerAt, Vec<Position>>,
}

impl AnswerAt {
    pub fn of(self, decided: &Decided) -> Member<'_> {
        let student = &decided.results.students[self.student];
        Member::new(student, &student.problems[self.problem])
    }

    /// Names the answer in addresses, without naming the student.
    pub fn key(self, decided: &Decided) -> String {
        let answer = self.of(decided).answer();
        digest(&(answer.student, answer.problem)).to_hex()[..16].into()
    }

    /// Those on the answer itself, and then those on its problem's rubric.
    pub fn conflicts(self, decided: &Decided) -> Vec<Conflict<'_>> {
        let answer = self.of(decided).answer();
        let subjects = [Some(answer.student), None].map(|own| Subject::new(own, answer.problem));
        subjects.iter().flat_map(|subject| decided.decisions.conflicts_on(subject)).collect()
    }
}

impl Reason {
    /// Matters of one kind share a group, which keeps the outline short.
    pub fn of(topic: Topic) -> Self {
        Self::Matter(match topic {
            Topic::Unresolved(_) => Topic::Unresolved(0),
            Topic::Changed(_) => Topic::Changed(0),
            Topic::Open(cause, _) => Topic::Open(cause, String::new()),
            other => other,
        })
    }

    pub fn needs_decision(&self) -> bool {
        matches!(self, Self::Conflict | Self::Matter(_))
    }

    /// Whether a marker is expected to go through it.
    pub fn is_work(&self) -> bool {
        !matches!(self, Self::Accepted(_) | Self::Missing(_))
    }

    pub fn section(&self) -> &'static str {
        match self {
            Self::Conflict | Self::Matter(_) => "Needs a person",
            Self::Mistake(_) | Self::DoesNotBuild(_) | Self::OwnMistake(_) => "Lost points",
            Self::Unread(_) => "To read",
            Self::Accepted(_) | Self::Missing(_) => "Nothing to do",
        }
    }

    pub fn title(&self, decided: &Decided) -> String {
        let results = &decided.results;
        let of = |at: &usize, what: &str| format!("{}: {what}", results.exam.problems[*at].id);
        match self {
            Self::Conflict => "Markers disagree".into(),
            Self::Matter(topic) => title_of(topic),
            Self::Mistake(at) => {
                let Mistake { problem, summary, counterexample, .. } =
                    &results.insights.mistakes[*at];
                // Several mistakes may be "on the same input", so each says which.
                let input = counterexample.input.split_whitespace().take(20).collect::<Vec<_>>();
                let input = head(&input.join(" "), 1, 20);
                format!("{problem}: {}", summary.replace("the same input", &format!("`{input}`")))
            }
            Self::DoesNotBuild(at) => of(at, "does not build"),
            Self::OwnMistake(at) => of(at, "mistakes that nobody shares"),
            Self::Unread(at) | Self::Accepted(at) => of(at, "passes every case"),
            Self::Missing(at) => of(at, "no program"),
        }
    }
}

pub fn title_of(topic: &Topic) -> String {
    match topic {
        Topic::Fault(_) => "The judge or the machine failed".into(),
        Topic::Unresolved(_) => "The judge could not grade it".into(),
        Topic::Changed(_) => "The files changed after a decision".into(),
        Topic::Unread(_) => "No grade until it is read".into(),
        Topic::Open(Cause::Doubt(cause), _) => cause.title().into(),
        Topic::Open(Cause::WrongFormat, _) => "Right answers, wrongly written".into(),
        Topic::Open(Cause::Allowance(name), _) => format!("Needed the allowance {name}"),
        Topic::Open(Cause::Flag(kind), _) => kind.title().into(),
    }
}

impl Queue {
    pub fn new(session: &Session, assignment: &Assignment) -> Self {
        let decided = &session.decided;
        let (pairs, flags) = (Pairs::of(&decided.results), Flags::of(&decided.results));
        let (groups, by_key, positions) = Default::default();
        let mut queue = Self { groups, pairs, flags, by_key, positions };
        for (reason, answers) in queue.grouped(decided, assignment) {
            let mut identity = vec![reason.title(decided)];
            for (member, &at) in answers.iter().enumerate() {
                identity.extend([at.key(decided), at.of(decided).result.fingerprint.clone()]);
                queue.by_key.insert(at.key(decided), at);
                let position = Position { group: queue.groups.len(), member };
                queue.positions.entry(at).or_default().push(position);
            }
            let is_done: Vec<_> =
                answers.iter().map(|&at| queue.is_done(&reason, at, decided)).collect();
            let left = is_done.iter().filter(|is_done| !**is_done).count();
            let key = digest(&identity).to_hex()[..16].into();
            queue.groups.push(Group { key, reason, answers, is_done, left });
        }
        queue
    }

    fn grouped(
        &self,
        decided: &Decided,
        assignment: &Assignment,
    ) -> BTreeMap<Reason, Vec<AnswerAt>> {
        let Decided { results, decisions } = decided;
        let mut mistakes = HashMap::new();
        for (place, mistake) in results.insights.mistakes.iter().enumerate() {
            for student in &mistake.students {
                mistakes.entry((&**student, &*mistake.problem)).or_insert(place);
            }
        }
        let mut students: Vec<_> = (0..results.students.len()).collect();
        if let Some(share) = assignment.share {
            students = share.of(students);
        }
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        let mut disputed = HashSet::new();
        for (problem, summary) in results.exam.problems.iter().enumerate() {
            if !assignment.problems.is_empty() && !assignment.problems.contains(&summary.id) {
                continue;
            }
            for &student in &students {
                let at = AnswerAt { student, problem };
                let (member, mut add) =
                    (at.of(decided), |own| groups.entry(own).or_default().push(at));
                // A conflict over the rubric comes up once, and not with every answer.
                let questions =
                    at.conflicts(decided).into_iter().map(|own| own.sides[0].question());
                if questions.filter(|question| disputed.insert(question.clone())).count() > 0 {
                    add(Reason::Conflict);
                }
                self.matters(at, decided).for_each(&mut add);
                add(
                    match (mistakes.get(&(&*member.student.id, &*summary.id)), member.result.status)
                    {
                        (Some(&mistake), _) => Reason::Mistake(mistake),
                        (_, Status::CompileError) => Reason::DoesNotBuild(problem),
                        (_, Status::Failed) => Reason::OwnMistake(problem),
                        (_, Status::Accepted) if decisions.points_by_hand(&summary.id) > 0.0 => {
                            Reason::Unread(problem)
                        }
                        (_, Status::Accepted) => Reason::Accepted(problem),
                        _ => Reason::Missing(problem),
                    },
                );
            }
        }
        groups
    }

    pub fn topics(&self, at: AnswerAt, decided: &Decided) -> Vec<Topic> {
        let topics = at.of(decided).topics(at.student, &self.flags, &decided.decisions);
        topics.into_iter().map(|(topic, _)| topic).collect()
    }

    /// An unread answer is no matter of its own: it is read in the group of its mistake.
    fn matters(&self, at: AnswerAt, decided: &Decided) -> impl Iterator<Item = Reason> + use<> {
        let topics = self.topics(at, decided).into_iter();
        let reasons = topics.filter(|own| !matches!(own, Topic::Unread(_))).map(Reason::of);
        // Two flags of one kind are one reason, and an answer stands in a group only once.
        reasons.collect::<BTreeSet<_>>().into_iter()
    }

    fn is_done(&self, reason: &Reason, at: AnswerAt, decided: &Decided) -> bool {
        let (answer, decisions) = (at.of(decided).answer(), &decided.decisions);
        match reason {
            Reason::Conflict => at.conflicts(decided).is_empty(),
            Reason::Matter(_) => {
                self.topics(at, decided).into_iter().all(|own| Reason::of(own) != *reason)
            }
            _ => {
                decisions.is_done(answer)
                    || decisions.override_of(answer.student, answer.problem).is_some()
            }
        }
    }

    /// Notes which of one student's answers are now done. False if one now needs a person for a
    /// reason that it is not queued for, so that the queue must be made anew.
    pub fn update(&mut self, student: usize, decided: &Decided) -> bool {
        for problem in 0..decided.results.exam.problems.len() {
            let at = AnswerAt { student, problem };
            let Some(positions) = self.positions.get(&at).cloned() else { continue };
            let answer = at.of(decided).answer();
            let conflicts =
                decided.decisions.conflicts_on(&Subject::new(Some(answer.student), answer.problem));
            let mut reasons =
                self.matters(at, decided).chain(conflicts.first().map(|_| Reason::Conflict));
            if !reasons
                .all(|reason| positions.iter().any(|own| self.groups[own.group].reason == reason))
            {
                return false;
            }
            for Position { group, member } in positions {
                let is_done = self.is_done(&self.groups[group].reason, at, decided);
                let group = &mut self.groups[group];
                group.left = group.left + usize::from(group.is_done[member]) - usize::from(is_done);
                group.is_done[member] = is_done;
            }
        }
        true
    }

    pub fn answer(&self, position: Position) -> AnswerAt {
        self.groups[position.group].answers[position.member]
    }

    /// The last part of the position's address.
    pub fn address(&self, position: Position, decided: &Decided) -> String {
        format!("{}-{}", self.groups[position.group].key, self.answer(position).key(decided))
    }

    /// An answer whose group is gone is found in another.
    pub fn find(&self, address: &str) -> Option<Position> {
        let (group, answer) = address.split_once('-')?;
        let positions = self.positions.get(self.by_key.get(answer)?)?;
        positions
            .iter()
            .find(|own| self.groups[own.group].key == group)
            .or(positions.first())
            .copied()
    }

    pub fn position_of(&self, at: AnswerAt) -> Option<Position> {
        self.positions.get(&at)?.first().copied()
    }

    pub fn first_left_in(&self, group: usize) -> Position {
        let member = self.groups[group].is_done.iter().position(|is_done| !is_done);
        Position { group, member: member.unwrap_or(0) }
    }

    /// The next answer that is still to be done, going round at the end.
    pub fn next_left(&self, after: Option<Position>) -> Option<Position> {
        let mut start = 0;
        if let Some(Position { group, member }) = after {
            let later = self.groups[group].is_done[member + 1..].iter().position(|own| !own);
            if let Some(steps) = later {
                return Some(Position { group, member: member + 1 + steps });
            }
            start = group + 1;
        }
        let has_work = |&at: &usize| self.groups[at].reason.is_work() && self.groups[at].left > 0;
        let group = (start..self.groups.len()).chain(0..start).find(has_work)?;
        Some(self.first_left_in(group))
    }

    pub fn after(&self, Position { group, member }: Position) -> Option<Position> {
        if member + 1 < self.groups[group].answers.len() {
            return Some(Position { group, member: member + 1 });
        }
        self.groups.get(group + 1).map(|_| Position { group: group + 1, member: 0 })
    }

    pub fn before(&self, Position { group, member }: Position) -> Option<Position> {
        if member > 0 {
            return Some(Position { group, member: member - 1 });
        }
        let group = group.checked_sub(1)?;
        Some(Position { group, member: self.groups[group].answers.len() - 1 })
    }
}
