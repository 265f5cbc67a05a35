//! The order in which a marker meets the answers. It stays as it is while they are marked.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::pairs::Pairs;
use crate::cluster::Shard;
use crate::decide::{Answer, Flags, Matter, Topic};
use crate::exam::{Decided, Session};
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
    /// With the problem's place in the exam, as a rubric item can go to a whole group.
    Matter(Topic, usize),
    /// By its place among the class's mistakes.
    Mistake(usize),
    /// These and the rest go by the problem's place in the exam.
    DoesNotBuild(usize),
    LoneMistake(usize),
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
    /// How many matters belong to no one answer.
    pub class_matters: usize,
    /// The ids of each student's items on each problem, to count them without asking the whole log.
    pub marks: Vec<Vec<Vec<String>>>,
    by_key: HashMap<String, AnswerAt>,
    positions: HashMap<AnswerAt, Vec<Position>>,
}

impl AnswerAt {
    pub fn of(self, decided: &Decided) -> Answer<'_> {
        let student = &decided.results.students[self.student];
        Answer { student, result: &student.problems[self.problem] }
    }

    /// Names the answer in addresses, without naming the student.
    pub fn key(self, decided: &Decided) -> String {
        let Answer { student, result } = self.of(decided);
        digest(&(&student.id, &result.problem)).to_hex()[..16].into()
    }
}

impl Group {
    /// The answers that are still to be done.
    pub fn left(&self) -> impl Iterator<Item = AnswerAt> {
        self.answers.iter().zip(&self.is_done).filter(|(_, is_done)| !**is_done).map(|(&at, _)| at)
    }
}

impl Reason {
    /// Flags of one kind share a group, which keeps the outline short.
    pub fn of(matter: &Matter, at: AnswerAt) -> Self {
        let topic = match matter.topic.clone() {
            Topic::Open(cause, _) => Topic::Open(cause, String::new()),
            other => other,
        };
        Self::Matter(topic, at.problem)
    }

    pub fn needs_decision(&self) -> bool {
        matches!(self, Self::Matter(..))
    }

    /// Whether a marker is expected to go through it.
    pub fn is_work(&self) -> bool {
        !matches!(self, Self::Accepted(_) | Self::Missing(_))
    }

    pub fn section(&self) -> &'static str {
        match self {
            Self::Matter(..) => "Needs a person",
            Self::Mistake(_) | Self::DoesNotBuild(_) | Self::LoneMistake(_) => "Lost points",
            Self::Unread(_) => "To read",
            Self::Accepted(_) | Self::Missing(_) => "Nothing to do",
        }
    }

    pub fn title(&self, decided: &Decided) -> String {
        let results = &decided.results;
        let of = |at: &usize, what: &str| format!("{}: {what}", results.exam.problems[*at].id);
        match self {
            Self::Matter(topic, at) if results.exam.problems.len() > 1 => of(at, &topic.title()),
            Self::Matter(topic, _) => topic.title(),
            Self::Mistake(at) => {
                let Mistake { problem, summary, .. } = &results.insights.mistakes[*at];
                format!("{problem}: {summary}")
            }
            Self::DoesNotBuild(at) => of(at, "does not build"),
            Self::LoneMistake(at) => of(at, "mistakes that nobody shares"),
            Self::Unread(at) | Self::Accepted(at) => of(at, "passes every case"),
            Self::Missing(at) => of(at, "no program"),
        }
    }
}

fn marks(student: usize, Decided { results, decisions }: &Decided) -> Vec<Vec<String>> {
    let student = &results.students[student];
    student.problems.iter().map(|result| decisions.standing(&student.id, result).marks()).collect()
}

impl Queue {
    pub fn new(session: &Session, assignment: &Assignment) -> Self {
        let decided = &session.decided;
        let (pairs, flags) = (Pairs::of(&decided.results), Flags::of(&decided.results));
        let class_matters = Matter::of_class(&decided.results, &decided.decisions).len();
        let marks = (0..decided.results.students.len()).map(|at| marks(at, decided)).collect();
        let (groups, by_key, positions) = Default::default();
        let mut queue = Self { groups, pairs, flags, class_matters, marks, by_key, positions };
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
            let key = digest(&identity).to_hex()[..16].into();
            queue.groups.push(Group { key, reason, answers, is_done });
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
        for (problem, summary) in results.exam.problems.iter().enumerate() {
            if !assignment.problems.is_empty() && !assignment.problems.contains(&summary.id) {
                continue;
            }
            let by_hand = decisions.rubric(&summary.id).by_hand;
            for &student in &students {
                let at = AnswerAt { student, problem };
                let (answer, mut add) =
                    (at.of(decided), |reason| groups.entry(reason).or_default().push(at));
                self.reasons(at, decided).into_iter().for_each(&mut add);
                add(
                    match (mistakes.get(&(&*answer.student.id, &*summary.id)), answer.result.status)
                    {
                        (Some(&mistake), _) => Reason::Mistake(mistake),
                        (_, Status::CompileError) => Reason::DoesNotBuild(problem),
                        (_, Status::Failed) => Reason::LoneMistake(problem),
                        (_, Status::Accepted) if by_hand > 0.0 => Reason::Unread(problem),
                        (_, Status::Accepted) => Reason::Accepted(problem),
                        _ => Reason::Missing(problem),
                    },
                );
            }
        }
        groups
    }

    pub fn matters<'d>(&self, at: AnswerAt, decided: &'d Decided) -> Vec<Matter<'d>> {
        Matter::of_answer(at.of(decided), &decided.results.exam, &self.flags, &decided.decisions)
    }

    /// An unread answer needs no group for that: it is read in the group of its mistake.
    fn reasons(&self, at: AnswerAt, decided: &Decided) -> BTreeSet<Reason> {
        let matters = self.matters(at, decided);
        let matters = matters.iter().filter(|matter| !matches!(matter.topic, Topic::Unread(_)));
        matters.map(|matter| Reason::of(matter, at)).collect()
    }

    fn is_done(&self, reason: &Reason, at: AnswerAt, decided: &Decided) -> bool {
        if reason.needs_decision() {
            return !self.reasons(at, decided).contains(reason);
        }
        let Answer { student, result } = at.of(decided);
        let standing = decided.decisions.standing(&student.id, result);
        standing.is_done() || standing.set_score().is_some()
    }

    /// Notes which of one student's answers are now done. False if one now needs a person for a
    /// reason that it is not queued for, so that the queue must be made anew.
    pub fn update(&mut self, student: usize, decided: &Decided) -> bool {
        self.marks[student] = marks(student, decided);
        for problem in 0..decided.results.exam.problems.len() {
            let at = AnswerAt { student, problem };
            let Some(positions) = self.positions.get(&at).cloned() else { continue };
            let is_queued = |reason: &Reason| {
                positions.iter().any(|known| self.groups[known.group].reason == *reason)
            };
            if !self.reasons(at, decided).iter().all(is_queued) {
                return false;
            }
            for Position { group, member } in positions {
                self.groups[group].is_done[member] =
                    self.is_done(&self.groups[group].reason, at, decided);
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
            .find(|known| self.groups[known.group].key == group)
            .or(positions.first())
            .copied()
    }

    /// Where the answer still has work, or else among those with its mistake.
    pub fn position_of(&self, at: AnswerAt) -> Option<Position> {
        let positions = self.positions.get(&at)?;
        let is_left = |known: &&Position| !self.groups[known.group].is_done[known.member];
        positions.iter().find(is_left).or(positions.last()).copied()
    }

    pub fn first_left_in(&self, group: usize) -> Position {
        let member = self.groups[group].is_done.iter().position(|is_done| !is_done);
        Position { group, member: member.unwrap_or(0) }
    }

    /// The next answer that is still to be done, going round at the end.
    pub fn next_left(&self, after: Option<Position>) -> Option<Position> {
        let mut start = 0;
        if let Some(Position { group, member }) = after {
            let later =
                self.groups[group].is_done[member + 1..].iter().position(|is_done| !is_done);
            if let Some(steps) = later {
                return Some(Position { group, member: member + 1 + steps });
            }
            start = group + 1;
        }
        let has_work = |&at: &usize| {
            self.groups[at].reason.is_work() && self.groups[at].is_done.contains(&false)
        };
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
