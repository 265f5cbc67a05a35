mod merging;

use super::*;
use crate::config::Credit;
use crate::decide::{Answer, Cause, Ruling, Signer};
use crate::model::*;

/// One student on one problem of 100 points, with a case for each verdict.
fn results(verdicts: &[Verdict]) -> Results {
    let case = |&verdict| CaseResult::new(&"case".into(), &"secret".into(), verdict);
    let result = ProblemResult {
        cases: verdicts.iter().map(case).collect(),
        ..ProblemResult::new("sum", Status::Failed)
    };
    let groups = vec![Group::plain("secret", "")];
    let problem =
        ProblemSummary { id: "sum".into(), points: 100.0, groups, ..ProblemSummary::default() };
    let terms = AllowanceTerms { explanation: String::new(), credit: 0.5 };
    let allowances = [(Allowance::ExitStatus, terms)].into();
    Results {
        format: 1,
        revision: 1,
        exam: ExamSummary {
            problems: vec![problem],
            wrong_format_credit: 0.8,
            allowances,
            ..ExamSummary::default()
        },
        students: vec![Student { id: "a".into(), problems: vec![result], ..Student::default() }],
        insights: Default::default(),
        stray_files: Vec::new(),
    }
}

fn scored(results: &mut Results, decisions: &Decisions) -> (f64, Vec<f64>) {
    score(results, decisions);
    let result = &results.students[0].problems[0];
    (result.score.unwrap(), result.doubts.iter().map(|doubt| doubt.at_stake).collect())
}

#[test]
fn an_allowance_is_priced_only_on_the_cases_that_needed_it() {
    let mut results = results(&[Verdict::Accepted; 4]);
    results.students[0].problems[0].allowances.push(Allowance::ExitStatus);
    assert_eq!(scored(&mut results, &Decisions::default()).0, 50.0);
    results.students[0].problems[0].cases[0].allowances.push(Allowance::ExitStatus);
    assert_eq!(scored(&mut results, &Decisions::default()).0, 87.5);
}

#[test]
fn a_doubt_keeps_the_lower_score_until_a_ruling_and_returns_without_it() {
    let mut results = results(&[Verdict::Accepted, Verdict::WrongAnswer]);
    let result = &mut results.students[0].problems[0];
    result.cases[1].doubt = Some(DoubtCause::ExtraOutput);
    result.doubts.push(Doubt::new(DoubtCause::ExtraOutput, ""));
    assert_eq!(scored(&mut results, &Decisions::default()), (50.0, vec![40.0]));

    let folder = tempfile::tempdir().unwrap();
    let mut decisions = Decisions::load(folder.path()).unwrap();
    let student = &results.students[0];
    let answer = Answer { student, result: &student.problems[0] };
    let ruling = Ruling::on(answer, Cause::Doubt(DoubtCause::ExtraOutput), Some(Credit(0.5)));
    decisions.record(vec![ruling], &Signer { marker: "A", exam: String::new() }).unwrap();
    assert_eq!(scored(&mut results, &decisions), (70.0, vec![]));
    assert_eq!(scored(&mut results, &Decisions::default()), (50.0, vec![40.0]));
}
