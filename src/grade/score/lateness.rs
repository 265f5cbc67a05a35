//! What lateness costs one student, and which of their versions of an answer counts.

use std::collections::HashSet;
use std::mem::take;

use super::tally::{Tally, tidy};
use crate::decide::{Amount, Decisions};
use crate::model::text::count;
use crate::model::{Arrival, Course, FileNote, ProblemResult, Step, Time, clock};

pub struct Lateness<'l> {
    course: Course,
    /// The student's own.
    deadline: Time,
    student: &'l str,
    decisions: &'l Decisions,
}

impl<'l> Lateness<'l> {
    pub fn of(student: &'l str, course: Course, decisions: &'l Decisions) -> Option<Self> {
        let deadline = decisions.deadline(student, course)?;
        Some(Self { course, deadline, student, decisions })
    }

    /// Of the last versions before the deadline and on each day after it, puts in `result` the one
    /// that may earn the most. `at_best` scores one as if each open question went its way, so a
    /// person is asked about the version that could win, and a refusal brings the other back.
    pub fn choose(
        &self,
        result: &mut ProblemResult,
        other_files: &mut Vec<FileNote>,
        at_best: impl Fn(&mut ProblemResult) -> f64,
    ) {
        let mut versions = take(&mut result.other_versions);
        if versions.is_empty() {
            return;
        }
        let counted_before = paths(result);
        versions.push(result.clone());
        versions.sort_by_key(|version| std::cmp::Reverse(version.timing.latest_from));

        let (mut days_seen, mut best) = (HashSet::new(), (0, f64::MIN));
        for (at, version) in versions.iter_mut().enumerate() {
            if days_seen.insert(self.days(version.timing.latest_from, version)) {
                let days = self.days(version.timing.arrived, version).unwrap_or(0);
                let earns = tidy(at_best(version) * (1.0 - self.course.penalty(days)));
                best = if earns > best.1 { (at, earns) } else { best };
            }
        }
        *result = versions.remove(best.0);
        result.other_versions = versions;

        let note = "from an upload that does not count for its problem";
        other_files
            .extend(counted_before.into_iter().map(|path| FileNote { path, note: note.into() }));
        let counted = paths(result);
        other_files.retain(|file| !counted.contains(&file.path));
    }

    /// Takes the penalty from an answer's score. An unknown time costs nothing until it is given.
    pub fn charge(&self, result: &mut ProblemResult, tally: Option<&mut Tally>) {
        let timing = result.timing;
        if result.other_versions.iter().any(|other| other.timing.latest_from > timing.latest_from) {
            let earns = if result.doubts.is_empty() { "earns" } else { "may earn" };
            let note = format!(
                "An earlier upload counts, since it {earns} more than the last one would after its penalty."
            );
            result.adjustments.insert(0, Step::Note(note));
        }
        let days = self.days(timing.arrived, result);
        let has_points = tally.as_ref().is_none_or(|tally| tally.score() > 0.0);
        result.timing.needs_date = days.is_none() && self.course.late.is_some() && has_points;
        if result.timing.needs_date {
            let note = "The instructor has yet to say how late this came.";
            result.adjustments.push(Step::Note(note.into()));
        }
        let Some(days) = days else { return };
        result.late = days > 0;
        let penalty = self.course.penalty(days);
        for doubt in &mut result.doubts {
            doubt.at_stake = tidy(doubt.at_stake * (1.0 - penalty));
        }
        if let Some(tally) = tally.filter(|_| penalty > 0.0) {
            let when = match timing.arrived {
                Some(Arrival::At(time)) => format!(" at {},", clock(time)),
                _ => String::new(),
            };
            let (days, due) = (count(days as usize, "day"), clock(self.deadline));
            let reason = format!("Handed in{when} {days} late for the deadline of {due}");
            tally.add(&reason, Amount::Percent(tidy(-100.0 * penalty)), tally.score());
        }
    }

    /// `None` while nobody has said when.
    fn days(&self, arrival: Option<Arrival>, of: &ProblemResult) -> Option<u32> {
        let time = match arrival {
            None => return Some(0),
            Some(Arrival::At(time)) => time,
            Some(Arrival::Undated) => self.decisions.standing(self.student, of).arrival()?,
        };
        Some(self.course.days_late(self.deadline, time))
    }
}

fn paths(result: &ProblemResult) -> Vec<String> {
    let files = result.program.iter().flat_map(|program| &program.files);
    files.map(|file| file.path.clone()).collect()
}
