//! One student's result on one problem, joined with what the exam says about it.

use std::collections::BTreeSet;

use super::wording;
use crate::model::text::count;
use crate::model::{
    Aggregation, Allowance, CaseResult, ExamSummary, Group, GroupScore, ProblemResult,
    ProblemSummary, Student, Verdict,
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

    /// What happened, in a sentence or two.
    pub fn headline(&self) -> String {
        let cases = &self.result.cases;
        if cases.is_empty() || self.result.score.is_none() {
            return wording::status_sentence(self.result.status).to_owned();
        }
        let passed = format!("Passed {} of {}.", self.passed(), count(cases.len(), "case"));
        if cases.iter().all(|case| case.verdict != Verdict::WrongFormat) {
            return passed;
        }
        let credit = wording::percent(self.exam.format_credit(&self.result.problem));
        format!("{passed} A right answer in the wrong format earns {credit} of a case's points.")
    }

    pub fn first_failure(&self) -> Option<&'a CaseResult> {
        self.result.cases.iter().find(|case| !case.passed)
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

    /// Each allowance's name, and in words what was done and what it cost.
    pub fn allowances(&self) -> Vec<(Allowance, String)> {
        let explain = |name| match self.exam.allowances.get(name) {
            None => "An allowance was made.".to_owned(),
            Some(terms) if terms.credit >= 1.0 => format!("{} No points lost.", terms.explanation),
            Some(terms) => {
                let kept = wording::percent(terms.credit);
                format!("{} This keeps {kept} of the score.", terms.explanation)
            }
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

    /// What to do about each kind of failure that the program met.
    pub fn advice(&self) -> Vec<(Verdict, &'static str)> {
        let met: BTreeSet<_> = self.result.cases.iter().map(|case| case.verdict).collect();
        met.into_iter().filter_map(|verdict| Some((verdict, wording::advice(verdict)?))).collect()
    }

    fn problem(&self) -> Option<&'a ProblemSummary> {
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

    #[test]
    fn says_what_a_wrong_format_and_an_allowance_cost() {
        let mut results = fixture::class();
        results.exam.wrong_format_credit = 0.5;
        results.exam.allowances.values_mut().for_each(|terms| terms.credit = 0.9);
        results.students[1].problems[0].cases[2].verdict = Verdict::WrongFormat;
        let view = ProblemView { exam: &results.exam, result: &results.students[1].problems[0] };
        assert!(view.headline().contains("wrong format earns 50%"));
        assert!(view.allowances()[0].1.ends_with("keeps 90% of the score."));
    }
}
