//! One student's result on one problem, joined with what the exam says about it.

use std::collections::BTreeSet;

use super::outcome::{self, Outcome};
use super::wording;
use crate::model::text::count;
use crate::model::{
    Aggregation, Allowance, CaseResult, ExamSummary, Group, GroupScore, ProblemResult,
    ProblemSummary, Status, Student, Verdict,
};

#[derive(Clone, Copy)]
pub struct ProblemView<'a> {
    pub exam: &'a ExamSummary,
    pub result: &'a ProblemResult,
}

/// How a program did on the cases of one group.
pub struct GroupOutcome<'a> {
    pub name: &'a str,
    pub cases: Vec<&'a CaseResult>,
    terms: Option<&'a Group>,
    earned: Option<&'a GroupScore>,
}

pub fn problem_views<'a>(
    exam: &'a ExamSummary,
    student: &'a Student,
) -> impl Iterator<Item = ProblemView<'a>> {
    student.problems.iter().map(move |result| ProblemView { exam, result })
}

/// The verdicts that these students met, which is all that a legend needs to explain.
pub fn verdicts_of<'a>(students: impl IntoIterator<Item = &'a Student>) -> BTreeSet<Verdict> {
    let results = students.into_iter().flat_map(|student| &student.problems);
    results.flat_map(|result| &result.cases).map(|case| case.verdict).collect()
}

impl<'a> ProblemView<'a> {
    pub fn title(&self) -> &'a str {
        self.problem().map_or(&self.result.problem, title)
    }

    pub fn score(&self) -> String {
        wording::score(self.result.score, self.result.max_score)
    }

    pub fn passed(&self) -> usize {
        self.result.cases.iter().filter(|case| case.passed).count()
    }

    pub fn outcome(&self) -> Outcome {
        Outcome::of(self.result)
    }

    pub fn has_full_marks(&self) -> bool {
        self.result.score > Some(self.result.max_score - 0.005)
    }

    pub fn is_excused(&self) -> bool {
        outcome::is_excused(self.result)
    }

    /// False where a set score or a corrected copy stands in their place.
    pub fn tests_count(&self) -> bool {
        !outcome::is_set(self.result) && self.result.corrected.is_none()
    }

    /// The edit that counts, as a diff.
    pub fn correction(&self) -> Option<&'a str> {
        Some(&*self.result.corrected.as_ref()?.changes).filter(|changes| !changes.is_empty())
    }

    /// A wrong format is no fault where it costs nothing.
    pub fn is_fault(&self, case: &CaseResult) -> bool {
        !case.passed && (case.verdict != Verdict::WrongFormat || self.format_credit() < 1.0)
    }

    pub fn has_faults(&self) -> bool {
        self.result.cases.iter().any(|case| self.is_fault(case))
    }

    /// What happened, in a sentence or two.
    pub fn headline(&self) -> String {
        match self.outcome() {
            Outcome::SetByHand if !self.result.status.is_judged() => {
                "The judge could not grade this, so the instructor did.".into()
            }
            Outcome::SetByHand => {
                "The instructor set this score, so the tests' points no longer count.".into()
            }
            Outcome::FullMarks if self.is_excused() => "Full marks, for the reason below.".into(),
            Outcome::FullMarks if self.result.adjusted_by > 0.0 => {
                self.tests_in_words() + " The points added below make up for the rest."
            }
            Outcome::ToBeMarked => self.tests_in_words() + " A person has still to mark the code.",
            Outcome::Judged(status @ (Status::Unresolved | Status::JudgeFault)) => {
                wording::status_sentence(status).into()
            }
            _ => self.tests_in_words(),
        }
    }

    fn tests_in_words(&self) -> String {
        let cases = &self.result.cases;
        let misformatted = cases.iter().filter(|case| case.verdict == Verdict::WrongFormat).count();
        let (right, all) = (self.passed() + misformatted, count(cases.len(), "case"));
        if cases.is_empty() {
            return wording::status_sentence(self.result.status).into();
        }
        if misformatted == 0 || self.format_credit() >= 1.0 {
            return format!("Passed {right} of {all}.");
        }
        format!(
            "The answer is right in {right} of {all}. In {misformatted} of those it is in the \
             wrong format, which earns {} of a case's points.",
            wording::percent(self.format_credit())
        )
    }

    fn format_credit(&self) -> f64 {
        self.result.ruled_format_credit.unwrap_or(self.exam.format_credit(&self.result.problem))
    }

    /// A wrong format comes only if nothing is worse, so that a prompt never hides a bug.
    pub fn first_failure(&self) -> Option<&'a CaseResult> {
        let failures = self.result.cases.iter().filter(|case| !case.passed);
        failures.min_by_key(|case| case.verdict.is_right())
    }

    /// In the order of the cases.
    pub fn groups(&self) -> Vec<GroupOutcome<'a>> {
        let terms = self.problem().map_or(&[][..], |problem| &problem.groups);
        let mut groups: Vec<GroupOutcome> = Vec::new();
        for case in &self.result.cases {
            match groups.iter_mut().rfind(|group| *group.name == *case.group) {
                Some(group) => group.cases.push(case),
                None => groups.push(GroupOutcome {
                    name: &case.group,
                    cases: vec![case],
                    terms: terms.iter().find(|group| *group.name == *case.group),
                    earned: self.result.groups.iter().find(|earned| *earned.group == *case.group),
                }),
            }
        }
        groups
    }

    /// Each allowance's name, and in words what was done. Any cost is among the adjustments.
    pub fn allowances(&self) -> Vec<(Allowance, String)> {
        let explain = |name: &Allowance| {
            let terms = self.exam.allowances.get(name);
            let mut words = terms.map_or(name.explanation(), |terms| &terms.explanation).to_owned();
            let cases = &self.result.cases;
            let needing = cases.iter().filter(|case| case.allowances.contains(name)).count();
            if (1..cases.len()).contains(&needing) {
                words += &format!(" {needing} of the {} cases needed this.", cases.len());
            }
            if self.result.adjustments.is_empty() {
                words += " No points lost.";
            }
            words
        };
        self.result.allowances.iter().map(|name| (*name, explain(name))).collect()
    }

    /// Which files were graded and how, as labelled facts.
    pub fn handling(&self) -> Vec<(&'static str, String)> {
        let Some(program) = &self.result.program else { return Vec::new() };
        let paths: Vec<_> = program.files.iter().map(|file| file.path.as_str()).collect();
        let facts = [
            ("Graded", Some(paths.join(", "))),
            ("Chosen by", Some(program.chosen_by.clone())),
            ("Language", self.result.language.clone()),
            ("Built with", program.build_command.clone()),
            ("Run with", program.run_command.clone()),
            ("Reads", program.reads.clone()),
            ("Writes", program.writes.clone()),
        ];
        let known = facts.into_iter().filter_map(|(label, fact)| Some((label, fact?)));
        known.filter(|(_, fact)| !fact.is_empty()).collect()
    }

    pub fn problem(&self) -> Option<&'a ProblemSummary> {
        self.exam.problems.iter().find(|problem| problem.id == self.result.problem)
    }
}

/// The problem's title, or its id where it has none.
pub fn title(problem: &ProblemSummary) -> &str {
    if problem.title.is_empty() { &problem.id } else { &problem.title }
}

impl<'a> GroupOutcome<'a> {
    pub fn failures(&self) -> Vec<&'a CaseResult> {
        self.cases.iter().copied().filter(|case| !case.passed).collect()
    }

    pub fn passed(&self) -> usize {
        self.cases.iter().filter(|case| case.passed).count()
    }

    /// Neighbouring cases with the same verdict, each run with its marks.
    pub fn marks(&self) -> Vec<(Verdict, String)> {
        let runs = self.cases.chunk_by(|a, b| a.verdict == b.verdict);
        runs.filter_map(|run| Some((run.first()?.verdict, run.len())))
            .map(|(verdict, length)| (verdict, wording::mark(verdict).repeat(length)))
            .collect()
    }

    /// "12.5 / 25", or "no points" for a group that carries none, such as the samples.
    pub fn score(&self) -> String {
        match self.earned {
            Some(earned) if earned.max_score > 0.0 => {
                wording::score(Some(earned.score), earned.max_score)
            }
            _ => "no points".to_owned(),
        }
    }

    /// What the group tests, and any rule that makes its points differ from the share passed.
    pub fn description(&self) -> String {
        let Some(terms) = self.terms else { return String::new() };
        let mut parts = vec![terms.about.clone()];
        match terms.aggregation {
            Aggregation::UntilFailure => parts.push("(scored up to its first failure)".into()),
            Aggregation::Mean => {}
            Aggregation::Min => parts.push("(scored by its worst case)".into()),
            Aggregation::Max => parts.push("(scored by its best case)".into()),
        }
        if !terms.requires.is_empty() {
            parts.push(format!("(counts only after passing {})", terms.requires.join(", ")));
        }
        parts.join(" ").trim().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    /// The headline and the allowance of the student who fails, after a `change`.
    fn told(change: impl Fn(&mut ProblemResult)) -> String {
        let mut results = fixture::class();
        results.exam.wrong_format_credit = 0.5;
        change(&mut results.students[1].problems[0]);
        let view = ProblemView { exam: &results.exam, result: &results.students[1].problems[0] };
        format!("{}: {} {}", view.outcome(), view.headline(), view.allowances()[0].1)
    }

    #[test]
    fn a_wrong_format_costs_what_was_ruled() {
        let ruled = |credit| {
            told(|result| {
                result.cases[2].verdict = Verdict::WrongFormat;
                result.ruled_format_credit = credit;
            })
        };
        assert!(ruled(None).contains("right in 2 of 3 cases") && ruled(None).contains("earns 50%"));
        assert!(ruled(Some(0.8)).contains("earns 80%"));
        assert!(ruled(Some(1.0)).contains("Passed 2 of 3") && !ruled(Some(1.0)).contains("format"));
    }

    #[test]
    fn the_words_agree_with_a_decision() {
        assert!(told(|own| own.score = Some(100.0)).starts_with("full marks: Full marks, for"));
        let curved = told(|own| (own.score, own.adjusted_by) = (Some(100.0), 50.0));
        assert!(curved.starts_with("full marks: Passed 1 of 3 cases. The points added below"));
        assert!(told(|own| own.status = Status::Unresolved).starts_with("set by hand: The judge"));
        assert!(told(|own| own.score = None).starts_with("to be marked: Passed 1 of 3"));
        assert!(!told(|_| ()).contains("No points lost"));
        assert!(told(|own| own.adjustments.clear()).ends_with("No points lost."));
    }
}
