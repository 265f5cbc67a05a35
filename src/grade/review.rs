//! What needs a person, grouped so that one ruling settles many students.

use std::collections::{BTreeMap, HashMap};

use super::cause::Cause;
use super::decisions::{Answer, Audience, Decision, Decisions, FileChoice, Ruling, Subject};
use crate::config::Credit;
use crate::model::text::count;
use crate::model::{Doubt, DoubtCause, ProblemResult, Results, Status, Student};

/// The most pressing first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A fault, by its message. Only the machine can be mended.
    Fault(String),
    /// By the student's place in the class: each is a matter of its own.
    Unresolved(usize),
    /// The files have changed since an override, a choice of file or a rubric item.
    Changed(usize),
    /// With a flag's own words.
    Open(Cause, String),
    /// This problem has points by hand, and nobody has read the answer.
    Unread(String),
}

pub struct Matter<'r> {
    pub topic: Topic,
    pub members: Vec<Member<'r>>,
}

#[derive(Clone, Copy)]
pub struct Member<'r> {
    pub student: &'r Student,
    pub result: &'r ProblemResult,
    /// It was ruled on, but for other files than today's.
    pub has_changed: bool,
}

/// The flags on each answer, with their words.
pub struct Flags(HashMap<Subject, Vec<(Cause, String)>>);

impl Flags {
    pub fn of(results: &Results) -> Self {
        let mut flags: HashMap<_, Vec<_>> = HashMap::new();
        for flag in &results.insights.flags {
            for student in &flag.students {
                let own = flags.entry(Subject::new(Some(student), &flag.problem)).or_default();
                own.push((Cause::Flag(flag.kind), flag.summary.clone()));
            }
        }
        Self(flags)
    }
}

pub fn matters<'r>(results: &'r Results, decisions: &Decisions) -> Vec<Matter<'r>> {
    let flags = Flags::of(results);
    let mut matters: BTreeMap<Topic, Vec<Member>> = BTreeMap::new();
    for (place, student) in results.students.iter().enumerate() {
        for result in &student.problems {
            for (topic, member) in Member::new(student, result).topics(place, &flags, decisions) {
                matters.entry(topic).or_default().push(member);
            }
        }
    }
    matters.into_iter().map(|(topic, members)| Matter { topic, members }).collect()
}

/// Conflicts, and entries that name nobody in the results or give more than the problem has.
pub fn oddities(results: &Results, decisions: &Decisions) -> Vec<String> {
    let students: HashMap<_, _> =
        results.students.iter().map(|student| (&student.id, student)).collect();
    let oddity = |subject: &Subject| {
        let (student, problem) = (subject.student.as_ref()?, &subject.problem);
        let result = students
            .get(student)
            .and_then(|own| own.problems.iter().find(|result| result.problem == *problem));
        let what = match (result, decisions.override_of(student, problem)) {
            (None, _) if !decisions.standing(subject).is_empty() => "is not in this grading",
            (Some(result), Some(fixed)) if fixed.points.0 > result.max_score => {
                "is set above the problem's points"
            }
            _ => return None,
        };
        Some(format!("decisions.toml: {problem} of {student} {what}"))
    };
    let mut oddities: Vec<_> = decisions.subjects().filter_map(oddity).collect();
    for adjustment in decisions.adjustments() {
        let listed = if let Audience::Listed(ids) = &adjustment.students { &ids[..] } else { &[] };
        let is_known = |id: &&String| results.exam.problems.iter().any(|own| own.id == **id);
        let problem = adjustment.problem.iter().filter(|id| !is_known(id));
        for name in listed.iter().filter(|id| !students.contains_key(id)).chain(problem) {
            oddities.push(format!("decisions.toml: {name} is adjusted, but not in this grading"));
        }
    }
    oddities.sort();
    if let conflicts @ 1.. = decisions.conflicts().len() {
        oddities.push(format!(
            "markers disagree on {}. The later decision counts until you choose in `judge review`",
            count(conflicts, "question")
        ));
    }
    oddities
}

impl<'r> Member<'r> {
    pub fn new(student: &'r Student, result: &'r ProblemResult) -> Self {
        Self { student, result, has_changed: false }
    }

    pub fn answer(&self) -> Answer<'r> {
        let ProblemResult { problem, fingerprint, .. } = self.result;
        Answer { student: &self.student.id, problem, fingerprint }
    }

    /// Why this answer needs a person. `place` is the student's in the class.
    pub fn topics(self, place: usize, flags: &Flags, decisions: &Decisions) -> Vec<(Topic, Self)> {
        let (Answer { student, problem, fingerprint }, result) = (self.answer(), self.result);
        let mut topics = Vec::new();
        let mut add = |topic, has_changed| topics.push((topic, Self { has_changed, ..self }));
        let has_changed = !self.outdated(decisions).is_empty();
        let is_fixed = decisions.override_of(student, problem).is_some();
        match (result.score, result.status) {
            _ if is_fixed && !has_changed => return Vec::new(),
            (None, Status::JudgeFault) => {
                add(Topic::Fault(result.message.clone().unwrap_or_default()), false)
            }
            (None, Status::Unresolved) => add(Topic::Unresolved(place), false),
            _ if has_changed => add(Topic::Changed(place), true),
            (None, _) => add(Topic::Unread(problem.into()), false),
            _ => {}
        }
        for doubt in &result.doubts {
            add(Topic::Open(Cause::Doubt(doubt.cause), String::new()), false);
        }
        let format = result.first_format_failure().map(|_| Cause::WrongFormat);
        let causes = result.allowances.iter().copied().map(Cause::Allowance).chain(format);
        let flagged = flags.0.get(&Subject::new(Some(student), problem)).cloned();
        let causes = causes.map(|cause| (cause, String::new())).chain(flagged.unwrap_or_default());
        for (cause, words) in causes {
            let ruling = decisions.ruling(student, problem, &cause);
            let is_stale =
                |own: &Ruling| own.fingerprint.as_ref().is_some_and(|then| then != fingerprint);
            if ruling.is_none_or(is_stale) {
                add(Topic::Open(cause, words), ruling.is_some());
            }
        }
        topics
    }

    /// Accepts a cause. Without a `credit`, the answer keeps the one that it has.
    pub fn ruling(&self, cause: &Cause, credit: Option<Credit>, decisions: &Decisions) -> Decision {
        let earlier = decisions.ruling(&self.student.id, &self.result.problem, cause);
        Ruling::on(self.answer(), cause.clone(), credit.or(earlier.and_then(|own| own.credit)))
    }

    pub fn doubt(&self, cause: DoubtCause) -> Option<&'r Doubt> {
        self.result.doubts.iter().find(|doubt| doubt.cause == cause)
    }

    /// Grants this share of the points in doubt. All of them go with the better file, if there is one.
    pub fn settle(&self, cause: DoubtCause, credit: Credit) -> Decision {
        match self.doubt(cause).and_then(|doubt| doubt.better_file.as_ref()) {
            Some(file) if credit.0 == 1.0 => FileChoice::on(self.answer(), Some(file.path.clone())),
            _ => Ruling::on(self.answer(), Cause::Doubt(cause), Some(credit)),
        }
    }

    /// The outdated decisions again, for today's files.
    pub fn renew(&self, decisions: &Decisions) -> Vec<Decision> {
        let renewed = |old: &Decision| {
            let mut new = old.renewed(self.answer());
            new.signature_mut().settles = true;
            new
        };
        self.outdated(decisions).into_iter().map(renewed).collect()
    }

    /// The decisions that were made for other files, and still count.
    fn outdated<'d>(&self, decisions: &'d Decisions) -> Vec<&'d Decision> {
        let is_fixed = decisions.override_of(&self.student.id, &self.result.problem).is_some();
        let mut standing = decisions.standing_on(self.answer());
        standing.retain(|decision| match decision {
            Decision::Override(_) | Decision::FileChoice(_) => true,
            Decision::Mark(mark) => !mark.removed && !is_fixed,
            _ => false,
        });
        standing.retain(|decision| decision.is_stale(self.answer()));
        standing
    }
}
