//! A made-up class for the reports' tests, with one student for each status.

use std::sync::LazyLock;

use crate::language::Languages;
use crate::model::Allowance;
use crate::model::*;

/// Marks every text that a student must not see.
pub const SECRET: &str = "classified";
/// Marks what a student must not see even once the hidden cases are revealed.
pub const CHECKER: &str = "the jury knows";
pub const SEED: u64 = 987_654_321;

pub static LANGUAGES: LazyLock<Languages> =
    LazyLock::new(|| Languages::with(Default::default()).unwrap());

const HOSTILE: &str =
    "=1+1</script><!--<img src=x>\"'&]]>\0\u{1b}[2J\u{9b}\r\u{202e}\u{fffd}\u{ffff}";

pub fn class() -> Results {
    class_writing("")
}

/// The same class, with markup, a formula and control characters in all that students wrote.
pub fn hostile_class() -> Results {
    class_writing(HOSTILE)
}

pub fn assert_visible(report: &str) {
    assert_eq!(text::visible(report), report);
}

fn class_writing(prefix: &str) -> Results {
    let text = |text: &str| format!("{prefix}{text}");
    let student = |name: &str, result: ProblemResult| Student {
        id: text(&name.to_lowercase()),
        name: text(&format!("{name} Sample")),
        score: result.score,
        max_score: 100.0,
        late: false,
        adjustments: vec![Step::Note(text("Late: -5."))],
        problems: vec![result],
        other_files: vec![FileNote { path: text("notes.txt"), note: text("not a program") }],
        ..Student::default()
    };
    let unrun = |status, score, message: &str| ProblemResult {
        score,
        max_score: 100.0,
        message: Some(text(message)),
        ..ProblemResult::new("card-flip", status)
    };
    let choices = vec![text("one.c"), text("two.c")];
    let candidate_files = vec![SourceText { path: text("one.c"), text: text("int first;") }];
    let (problem, students) = ("card-flip".to_owned(), vec![text("al"), text("bo")]);
    Results {
        format: RESULTS_FORMAT,
        revision: RESULTS_REVISION,
        exam: exam(),
        students: vec![
            student("Al", ran(Verdict::Accepted, &text)),
            student("Bo", ran(Verdict::WrongAnswer, &text)),
            student("Cy", unrun(Status::CompileError, Some(0.0), "flip.c:3: expected `;`")),
            student("Di", unrun(Status::Missing, Some(0.0), SECRET)),
            student(
                "Ed",
                ProblemResult {
                    choices,
                    candidate_files,
                    ..unrun(Status::Unresolved, None, SECRET)
                },
            ),
            student("Flo", unrun(Status::JudgeFault, None, &format!("no javac in /{SECRET}"))),
        ],
        insights: Insights {
            similarity: Default::default(),
            mistakes: vec![Mistake {
                problem: problem.clone(),
                verdict: Verdict::WrongAnswer,
                summary: text("wrong on a 1×2 grid"),
                students: students.clone(),
                counterexample: Some(counterexample(&text)),
            }],
            flags: vec![Flag {
                kind: FlagKind::Identical,
                problem,
                summary: text("same"),
                students,
            }],
        },
        stray_files: vec![FileNote { path: text("stray.c"), note: text("names no student") }],
    }
}

fn exam() -> ExamSummary {
    let group = |name: &str, weight| Group { name: name.into(), weight, ..Group::default() };
    let quoted = |name: &str, text: &str| {
        let (input, answer) = (format!("{text} input").into(), format!("{text} answer").into());
        (name.to_owned(), QuotedCase { input, answer, input_lines: 41, input_chars: 900 })
    };
    let terms = AllowanceTerms { explanation: "The input was put in a file.".into(), credit: 1.0 };
    ExamSummary {
        title: "Midterm".into(),
        seed: SEED,
        hand_ins: vec![format!("{SECRET} hand-ins")],
        problems: vec![ProblemSummary {
            id: "card-flip".into(),
            title: "Card Flip".into(),
            bonus: false,
            all_or_nothing: false,
            points: 100.0,
            wrong_format_credit: None,
            groups: vec![group(SAMPLE_GROUP, 0.0), group("small", 1.0)],
            comparison: String::new(),
            lacks_validator: false,
            quoted_cases: [quoted("sample/01", "public"), quoted("small/02", SECRET)].into(),
        }],
        allowances: [(Allowance::InputFile, terms)].into(),
        ..ExamSummary::default()
    }
}

/// A program that gets `verdict` on the sample and on one of the two hidden cases.
fn ran(verdict: Verdict, text: &impl Fn(&str) -> String) -> ProblemResult {
    let case = |group: &str, number: u8, verdict: Verdict, quoted: &str| CaseResult {
        name: format!("{group}/{number:02}").into(),
        group: group.into(),
        passed: verdict.is_right(),
        verdict,
        cpu_ms: 3,
        wall_ms: 4,
        memory_kib: 2048,
        credit: None,
        weight: None,
        visibility: None,
        allowances: Vec::new(),
        doubt: None,
        hint: (!verdict.is_right()).then(|| text("Try one row").into()),
        failure: (!verdict.is_right()).then(|| Box::new(failure(&text(quoted)))),
    };
    let (status, score) =
        if verdict.is_right() { (Status::Accepted, 100.0) } else { (Status::Failed, 50.0) };
    ProblemResult {
        score: Some(score),
        max_score: 100.0,
        language: Some("c".into()),
        allowances: vec![Allowance::InputFile],
        program: Some(ProgramRecord {
            files: vec![SourceText { path: text("flip.c"), text: text("int main() {}\n") }],
            chosen_by: "its name".into(),
            build_command: Some(text(&format!("/{SECRET}/cc flip.c"))),
            ..ProgramRecord::default()
        }),
        cases: vec![
            case(SAMPLE_GROUP, 1, verdict, "Test 1: D3"),
            case("small", 1, Verdict::Accepted, ""),
            case("small", 2, verdict, SECRET),
        ],
        groups: vec![GroupScore { group: "small".into(), score, max_score: 100.0 }],
        counterexample: (!verdict.is_right()).then(|| counterexample(text)),
        other_counterexamples: Vec::from_iter(
            (!verdict.is_right())
                .then(|| Counterexample { input: text("1 1 second bug"), ..counterexample(text) }),
        ),
        diagnosis: (!verdict.is_right()).then(|| Diagnosis {
            file: text("flip.c"),
            line: 1,
            summary: text(&format!("line 1 reads `a[{SECRET}]`")),
            cause: text("uses an index that is out of range"),
            secret: true,
        }),
        fix: (!verdict.is_right()).then(|| Fix {
            secret: false,
            file: text("flip.c"),
            line: 1,
            before: text("int main() {}"),
            after: text("int main() { mended(); }"),
            cause: text("a missing call"),
            score: 100.0,
        }),
        comments: vec![LineComment { file: text("flip.c"), line: 1, text: text("A clear name") }],
        adjustments: vec![Step::Note(text("The instructor kept this score."))],
        ..ProblemResult::new("card-flip", status)
    }
}

fn failure(quoted: &str) -> Failure {
    let lines = vec![DiffLine::Expected("Test 1: C2".into()), DiffLine::Actual(quoted.into())];
    Failure {
        summary: format!("got `{quoted}`"),
        detail: Detail::Diff(lines),
        for_instructor: format!("{CHECKER} is {SECRET}"),
    }
}

fn counterexample(text: &impl Fn(&str) -> String) -> Counterexample {
    Counterexample {
        input: "1 2\nUC2 UC3\nL\n0 0\n".into(),
        expected: "Test 1: C2\n".into(),
        actual: text("Test 1:\n"),
        verdict: Verdict::WrongAnswer,
        failure: failure(&text("Test 1:")),
        about: "a 1×2 grid".into(),
        drawings: vec![Drawing {
            caption: "The table".into(),
            rows: vec![vec![Tile::new("♣2", Face::Back)]],
        }],
        secret: false,
    }
}
