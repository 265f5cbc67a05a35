//! Finds the matters of single answers.

use std::collections::{BTreeMap, HashMap};

use super::topic::{Matter, Topic};
use crate::decide::standing::commented_file;
use crate::decide::{Answer, Cause, Decision, Decisions, Entry, Subject};
use crate::model::text::{percent, points};
use crate::model::{ExamSummary, ProblemResult, Results, Status};

/// A share that differs by less is the same.
const NOISE: f64 = 1e-3;

const FORFEIT: &str = "Every answer is right, but `all_or_nothing` leaves 0 unless you give more.";

/// The flags on each answer, with their words.
pub struct Flags(HashMap<Subject, Vec<(Cause, String)>>);

impl Flags {
    pub fn of(results: &Results) -> Self {
        let mut flags: HashMap<_, Vec<_>> = HashMap::new();
        for flag in &results.insights.flags {
            for student in &flag.students {
                let raised = flags.entry(Subject::new(Some(student), &flag.problem)).or_default();
                raised.push((Cause::Flag(flag.kind), flag.summary.clone()));
            }
        }
        Self(flags)
    }
}

impl<'a> Matter<'a> {
    /// Every open matter, the most pressing first. Answers with one cause are one matter.
    pub fn all(results: &'a Results, decisions: &'a Decisions) -> Vec<Self> {
        let flags = Flags::of(results);
        let mut matters = Self::of_class(results, decisions);
        let mut shared = BTreeMap::<_, Self>::new();
        for student in &results.students {
            for answer in student.problems.iter().map(|result| Answer { student, result }) {
                for matter in Self::of_answer(answer, &results.exam, &flags, decisions) {
                    if matches!(
                        matter.topic,
                        Topic::Conflict | Topic::Unresolved | Topic::Changed | Topic::Request
                    ) {
                        matters.push(matter);
                    } else {
                        // One student's late answers came together, and nobody else's with them.
                        let owner = (matter.topic == Topic::Undated).then_some(&student.id);
                        // Like words on two problems are two flags, on other students.
                        let is_flag = matches!(matter.topic, Topic::Open(Cause::Flag(_), _));
                        let problem = is_flag.then_some(&answer.result.problem);
                        let known = shared.entry((matter.topic.clone(), owner, problem));
                        known.and_modify(|known| known.answers.push(answer)).or_insert(matter);
                    }
                }
            }
        }
        matters.extend(shared.into_values());
        matters.sort_by(|a, b| a.topic.cmp(&b.topic));
        matters
    }

    pub fn of_answer(
        answer: Answer<'a>,
        exam: &'a ExamSummary,
        flags: &Flags,
        decisions: &'a Decisions,
    ) -> Vec<Self> {
        let (Answer { student, result }, counted) = (answer, answer.result.counted());
        let standing = decisions.standing(&student.id, result);
        let is_set = standing.set_score().is_some();
        let conflicts = standing.0.values().filter_map(|sides| sides.conflict());
        let mut found: Vec<_> = conflicts.map(|sides| (Topic::Conflict, sides)).collect();

        let mut outdated: Vec<_> = standing.entries().into_iter().map(|(entry, _)| entry).collect();
        outdated.retain(|entry| match &entry.decision {
            Decision::Mark(mark)
                if is_set || decisions.rubric(&mark.problem).find(&mark.item).is_none() =>
            {
                false
            }
            _ => what_changed(entry, result).is_some(),
        });
        found.extend((!outdated.is_empty()).then_some((Topic::Changed, outdated)));

        let unanswered =
            standing.exchanges().into_iter().filter(|exchange| exchange.reply.is_none());
        found.extend(unanswered.map(|exchange| (Topic::Request, vec![exchange.entry])));

        let mut topics = Vec::from_iter(result.score.is_none().then(|| match counted.status {
            Status::JudgeFault => Topic::Fault(counted.message.clone().unwrap_or_default()),
            Status::Unresolved => Topic::Unresolved,
            _ => Topic::Unread(result.problem.clone()),
        }));
        topics.extend(result.timing.needs_date.then_some(Topic::Undated));
        let doubts = result.doubts.iter().map(|doubt| Cause::Doubt(doubt.cause));
        topics.extend(doubts.map(|cause| Topic::Open(cause, String::new())));
        let format = counted.first_format_failure().map(|_| Cause::WrongFormat);
        let why = if exam.format_forfeits_all(counted) { FORFEIT } else { "" };
        let format = format.map(|cause| (cause, why.into()));
        let causes = counted.allowances.iter().map(|&name| (Cause::Allowance(name), String::new()));
        let flagged = flags.0.get(&Subject::new(Some(&student.id), &result.problem)).cloned();
        let causes = causes.chain(format).chain(flagged.unwrap_or_default());
        let is_open =
            |(cause, _): &_| !is_set && standing.ruling(cause).is_none_or(|(_, is_stale)| is_stale);
        topics.extend(causes.filter(is_open).map(|(cause, words)| Topic::Open(cause, words)));

        found.extend(topics.into_iter().map(|topic| (topic, Vec::new())));
        let matter = |(topic, entries)| Self {
            answers: vec![answer],
            entries,
            ..Self::new(topic, exam, decisions)
        };
        found.into_iter().map(matter).collect()
    }
}

/// Why a decision may no longer be what its marker meant. A ruling or a done mark needs no such
/// word, since what it settled simply comes up again.
pub fn what_changed(entry: &Entry, result: &ProblemResult) -> Option<String> {
    let seen = entry.seen()?;
    let has_other_files = seen.has_other_files_than(result);
    let other_tests = seen
        .tests
        .or(result.tests_when_set)
        .filter(|then| (then - result.tests_share).abs() > NOISE);
    let (most, tests) = (points(result.max_score), percent(result.tests_share));
    let change = match result.other_versions.iter().any(|it| !seen.has_other_files_than(it)) {
        true => "Another upload counts now",
        false => "The files have changed since",
    };
    Some(match &entry.decision {
        Decision::Comment(comment) if comment.text.is_empty() => return None,
        Decision::Mark(mark) if mark.removed => return None,
        Decision::Ruling(_) | Decision::Done(_) | Decision::Arrived(_) => return None,
        Decision::Comment(_) | Decision::Correction(_) if has_other_files => {
            format!("{change}, so this does not count for now.")
        }
        _ if has_other_files => format!("{change}. This still counts."),
        Decision::Comment(comment) if commented_file(comment, result).is_none() => {
            format!("The program has no file {}, so it is not shown.", comment.file)
        }
        Decision::Override(set) => match (seen.out_of, other_tests) {
            (Some(then), _) if then != result.max_score => {
                format!(
                    "The problem had {} points then, and has {most}. It still counts.",
                    points(then)
                )
            }
            (None, _) if set.points.0 > result.max_score => {
                format!("That is above the problem's {most} points. It still counts.")
            }
            (_, Some(then)) => {
                format!("The tests gave {} then, and give {tests}. It still counts.", percent(then))
            }
            _ => return None,
        },
        Decision::Correction(correction) => {
            let Some(copy) = &result.corrected else {
                return Some("Its edit does not fit the files, so it does not count.".into());
            };
            let earns = copy.result.tests_share;
            let net = earns - correction.deduction.0 / result.max_score;
            match correction.share {
                _ if !copy.result.status.is_judged() => return None,
                Some(then) if earns < then.0 - NOISE => {
                    format!(
                        "The copy earned {} then, and earns {}.",
                        percent(then.0),
                        percent(earns)
                    )
                }
                _ if result.tests_share > net + NOISE
                    && (seen.tests.is_none() || other_tests.is_some()) =>
                {
                    format!("The program earns more without it: {tests} of the tests' points.")
                }
                _ if seen.out_of.is_some_and(|then| then != result.max_score) => {
                    format!("The problem's points have changed to {most}. It still counts.")
                }
                _ => return None,
            }
        }
        _ => return None,
    })
}
