//! What needs a person, grouped so that one ruling settles many students.

use std::collections::{BTreeMap, HashMap};

use super::cause::Cause;
use super::decisions::{Decisions, Entries, FileChoice, Override, Ruling};
use crate::config::Credit;
use crate::model::{Doubt, DoubtCause, ProblemResult, Results, Status, Student};

/// The most pressing first.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Topic {
    /// A fault, by its message. Only the machine can be mended.
    Fault(String),
    /// By the student's place in the class: each is a matter of its own.
    Unresolved(usize),
    /// The files have changed since an override or a choice of file.
    Changed(usize),
    /// With a flag's own words.
    Open(Cause, String),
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

pub fn matters<'r>(results: &'r Results, decisions: &Decisions) -> Vec<Matter<'r>> {
    let mut flags: HashMap<_, Vec<_>> = HashMap::new();
    for flag in &results.insights.flags {
        for student in &flag.students {
            flags
                .entry((student, &flag.problem))
                .or_default()
                .push((Cause::Flag(flag.kind), flag.summary.clone()));
        }
    }
    let mut matters: BTreeMap<Topic, Vec<Member>> = BTreeMap::new();
    for (place, student) in results.students.iter().enumerate() {
        for result in &student.problems {
            let mut add = |topic, has_changed| {
                matters.entry(topic).or_default().push(Member { student, result, has_changed })
            };
            let is_stale = |fingerprint: &Option<String>| {
                fingerprint.as_ref().is_some_and(|then| *then != result.fingerprint)
            };
            let standing = decisions.standing(&student.id, &result.problem);
            let fixed = standing.and_then(|standing| standing.fixed.as_ref());
            let file = standing.and_then(|standing| standing.file.as_ref());
            match (fixed, result.status) {
                (Some(fixed), _) if is_stale(&fixed.fingerprint) => {
                    add(Topic::Changed(place), true)
                }
                (Some(_), _) => continue,
                (_, Status::JudgeFault) => {
                    add(Topic::Fault(result.message.clone().unwrap_or_default()), false)
                }
                (_, Status::Unresolved) => add(Topic::Unresolved(place), false),
                _ if file.is_some_and(|file| is_stale(&file.fingerprint)) => {
                    add(Topic::Changed(place), true)
                }
                _ => {}
            }
            for doubt in &result.doubts {
                add(Topic::Open(Cause::Doubt(doubt.cause), String::new()), false);
            }
            let format = result.first_format_failure().map(|_| Cause::WrongFormat);
            let causes = result.allowances.iter().copied().map(Cause::Allowance).chain(format);
            let flagged = flags.remove(&(&student.id, &result.problem)).unwrap_or_default();
            for (cause, words) in causes.map(|cause| (cause, String::new())).chain(flagged) {
                let ruling = decisions.ruling(&student.id, &result.problem, &cause);
                if ruling.is_none_or(|ruling| is_stale(&ruling.fingerprint)) {
                    add(Topic::Open(cause, words), ruling.is_some());
                }
            }
        }
    }
    matters.into_iter().map(|(topic, members)| Matter { topic, members }).collect()
}

/// Entries that name nobody in the results, or give more than the problem has.
pub fn oddities(results: &Results, decisions: &Decisions) -> Vec<String> {
    let students: HashMap<_, _> =
        results.students.iter().map(|student| (&student.id, student)).collect();
    let oddity =
        |((student, problem), standing): (&(String, String), &super::decisions::Standing)| {
            let result = students
                .get(student)
                .and_then(|own| own.problems.iter().find(|result| result.problem == *problem));
            let what = match (result, &standing.fixed) {
                (None, _) => "is not in this grading",
                (Some(result), Some(fixed)) if fixed.points.0 > result.max_score => {
                    "is set above the problem's points"
                }
                _ => return None,
            };
            Some(format!("decisions.toml: {problem} of {student} {what}"))
        };
    let mut oddities: Vec<_> = decisions.subjects().filter_map(oddity).collect();
    oddities.sort();
    oddities
}

impl Member<'_> {
    fn subject(&self) -> (String, String, Option<String>) {
        (
            self.student.id.clone(),
            self.result.problem.clone(),
            Some(self.result.fingerprint.clone()),
        )
    }

    pub fn ruling(&self, cause: &Cause, credit: Option<Credit>) -> Ruling {
        let (student, problem, fingerprint) = self.subject();
        Ruling { student, problem, cause: cause.clone(), credit, fingerprint }
    }

    pub fn doubt(&self, cause: DoubtCause) -> Option<&Doubt> {
        self.result.doubts.iter().find(|doubt| doubt.cause == cause)
    }

    /// Grants this share of the points in doubt. All of them go with the better file, if there is one.
    pub fn settle(&self, cause: DoubtCause, credit: Credit, entries: &mut Entries) {
        match self.doubt(cause).and_then(|doubt| doubt.better_file.as_ref()) {
            Some(file) if credit.0 == 1.0 => {
                entries.files.push(self.choice(Some(file.path.clone())))
            }
            _ => entries.rulings.push(self.ruling(&Cause::Doubt(cause), Some(credit))),
        }
    }

    pub fn choice(&self, path: Option<String>) -> FileChoice {
        let (student, problem, fingerprint) = self.subject();
        FileChoice { student, problem, path, fingerprint }
    }

    /// Adds the standing override and choice of file again, for today's files.
    pub fn renew(&self, decisions: &Decisions, entries: &mut Entries) {
        let (student, problem, fingerprint) = self.subject();
        let fixed = decisions
            .override_of(&student, &problem)
            .map(|old| Override { fingerprint, ..old.clone() });
        let file = decisions
            .standing(&student, &problem)
            .and_then(|standing| standing.file.as_ref())
            .map(|old| self.choice(old.path.clone()));
        entries.overrides.extend(fixed);
        entries.files.extend(file);
    }
}
