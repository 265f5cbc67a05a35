//! Three markers decide at random on their own copies, while files and cases change under them.

use std::fs;

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use crate::config::Points;
use crate::decide::*;
use crate::grade::score;
use crate::model::testing::seeded;
use crate::model::*;

const MARKERS: [&str; 3] = ["Kim", "Sam", "Kim"];
const EDIT: &str = "@@ -1 +1 @@\n-slip\n+mended\n";

/// What a regrade can change.
#[derive(Debug, Default, Clone, Copy)]
struct Facts {
    uploads: [u8; 2],
    is_case_mended: bool,
    is_halved: bool,
}

struct Copy {
    folder: TempDir,
    marker: &'static str,
    facts: Facts,
    decisions: Decisions,
}

/// Ada fails a case, and Ben has one in doubt. Each has a copy that passes.
fn graded(facts: Facts, decisions: &Decisions) -> Results {
    let ran = |verdicts: [Verdict; 2]| ProblemResult {
        cases: verdicts
            .map(|verdict| CaseResult::new(&"case".into(), &"secret".into(), verdict))
            .into(),
        ..ProblemResult::new("sum", Status::Failed)
    };
    let first = if facts.is_case_mended { Verdict::Accepted } else { Verdict::WrongAnswer };
    let student = |(id, upload): (&str, u8)| {
        let files = vec![SourceText { path: "sum.py".into(), text: format!("slip\n# {upload}\n") }];
        let mut result = ProblemResult {
            fingerprint: upload.to_string(),
            program: Some(ProgramRecord { files, ..Default::default() }),
            ..ran([first, Verdict::WrongAnswer])
        };
        if id == "ben" {
            result.cases[1].doubt = Some(DoubtCause::ExtraOutput);
            result.doubts.push(Doubt::new(DoubtCause::ExtraOutput, ""));
        }
        let copy = ran([first, Verdict::Accepted]);
        result.count_copy(Some(CorrectedCopy {
            changes: EDIT.into(),
            secret: false,
            result: copy,
        }));
        Student { id: id.into(), problems: vec![result], ..Default::default() }
    };
    let (points, groups) =
        (if facts.is_halved { 10.0 } else { 20.0 }, vec![Group::plain("secret", "")]);
    let problems = vec![ProblemSummary { id: "sum".into(), points, groups, ..Default::default() }];
    let mut results = Results {
        format: RESULTS_FORMAT,
        revision: RESULTS_REVISION,
        exam: ExamSummary { problems, wrong_format_credit: 0.8, ..Default::default() },
        students: ["ada", "ben"].into_iter().zip(facts.uploads).map(student).collect(),
        insights: Default::default(),
        stray_files: Vec::new(),
    };
    score(&mut results, decisions);
    results
}

impl Copy {
    fn new(marker: &'static str) -> Self {
        let folder = tempdir().unwrap();
        Self {
            decisions: Decisions::load(folder.path()).unwrap(),
            folder,
            marker,
            facts: Facts::default(),
        }
    }

    fn load(&self) -> Decisions {
        Decisions::load(self.folder.path()).unwrap()
    }

    fn merge(&mut self, other: Decisions) -> usize {
        self.decisions.merge(other, &Signer { marker: self.marker, exam: "exam".into() }).unwrap()
    }

    fn edit(&mut self, change: impl FnOnce(String) -> String) {
        let path = self.folder.path().join("decisions.toml");
        fs::write(&path, change(fs::read_to_string(&path).unwrap_or_default())).unwrap();
        self.decisions = self.load();
    }

    fn act(&mut self, what: u8, n: usize) {
        let results = graded(self.facts, &self.decisions);
        let (student, decisions) = (&results.students[n % 2], &self.decisions);
        let answer = Answer { student, result: &student.problems[0] };
        let (points, words) = ((n / 2 % 3) as f64 + 1.0, ["Late", "Untidy"][n / 6 % 2].to_owned());
        let (problem, out_of, signature) =
            ("sum".to_owned(), Some(answer.result.max_score), Signature::default());
        let amount =
            if n.is_multiple_of(5) { Amount::Percent(-10.0) } else { Amount::Points(-points) };
        let undoing = |name: Option<&str>| {
            name.map(|name| decisions.undoing(name).unwrap()).unwrap_or_default()
        };
        let new = match what {
            0 => vec![Override::on(answer, Points(points), words)],
            1 => vec![Correction::on(answer, EDIT.into(), Points(points), words, None, false)],
            2 => vec![Done::on(answer), Comment::on(answer, "sum.py".into(), 1, words)],
            3 => vec![Decision::ByHand(ByHand {
                problem,
                points: Points(points),
                out_of,
                signature,
            })],
            4 => {
                let item = Item {
                    problem,
                    id: new_id(),
                    text: words,
                    points: amount,
                    removed: false,
                    out_of,
                    signature,
                };
                vec![Mark::on(answer, item.id.clone(), false), Decision::Item(item)]
            }
            5 => {
                let (rubric, standing) =
                    (decisions.rubric("sum"), decisions.standing(&student.id, answer.result));
                let item = rubric.items.iter().cycle().nth(n);
                item.map(|item| item.marks(answer, &standing, !item.is_given(&standing)))
                    .unwrap_or_default()
            }
            6 => {
                let students = if n % 7 < 2 {
                    Audience::All
                } else {
                    Audience::Listed(vec![student.id.clone()])
                };
                let (problem, instead_of) = (Some(problem).filter(|_| n % 11 < 3), Vec::new());
                vec![Decision::Adjustment(Adjustment {
                    students,
                    problem,
                    amount,
                    reason: words,
                    instead_of,
                    signature,
                })]
            }
            7 => undoing(decisions.last_action(self.marker)),
            8 => undoing(decisions.last_undo(self.marker)),
            9 | 10 => {
                let matters = Matter::all(&results, decisions);
                let replies = matters.iter().flat_map(|matter| {
                    matter.choices().into_iter().map(|choice| matter.reply(&choice.key))
                });
                let replies: Vec<_> = replies.flatten().collect();
                replies.iter().cycle().nth(n).cloned().unwrap_or_default()
            }
            11 => {
                let (id, table) = (["ada", "ben", "nobody"][n % 3], n % 4 < 2);
                let typed = match table {
                    true => format!(
                        "[[override]]\nstudent = '{id}'\nproblem = 'sum'\npoints = {points}"
                    ),
                    false => format!("[[adjustment]]\nstudents = ['{id}']\namount = -{points}"),
                };
                return self.edit(|text| format!("{text}\n{typed}\nreason = '{words}'\n"));
            }
            12 => {
                let (old, new) = [
                    ("s = 1.0", "s = 4.0"),
                    ("= -2.0", "= -1.0"),
                    ("Late", "Slow"),
                    ("= 2.0", "= 1.0"),
                ][n % 4];
                return self.edit(|text| text.replacen(old, new, 1 + n % 3));
            }
            _ => {
                match n % 4 {
                    0 => self.facts.is_case_mended ^= true,
                    1 => self.facts.is_halved ^= true,
                    _ => self.facts.uploads[n % 2] ^= 1,
                }
                return;
            }
        };
        self.decisions.record(new, &Signer { marker: self.marker, exam: "exam".into() }).unwrap();
    }
}

/// Every grade with how it came about, and every open matter.
fn outcome(facts: Facts, decisions: &Decisions) -> (Vec<Student>, Vec<String>) {
    let results = graded(facts, decisions);
    let matters = Matter::all(&results, decisions);
    let matters = matters.iter().map(|matter| matter.headline() + &matter.key()).collect();
    (results.students, matters)
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn copies_end_alike_whatever_the_order_of_merges(
        steps in prop::collection::vec((0..3usize, 0..18u8, 0..420usize), 0..40),
        merges in Just(vec![(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)]).prop_shuffle(),
    ) {
        let mut copies = MARKERS.map(Copy::new);
        for (who, what, n) in steps {
            if what < 14 {
                copies[who].act(what, n);
            } else {
                let other = copies[n % 3].load();
                copies[who].merge(other);
            }
            let Copy { facts, decisions, .. } = &copies[who];
            prop_assert_eq!(outcome(*facts, decisions), outcome(*facts, &copies[who].load()));
        }
        for &(to, from) in &merges {
            let other = copies[from].load();
            copies[to].merge(other);
        }
        let facts = copies[0].facts;
        let first = outcome(facts, &copies[0].load());
        for (to, from) in merges {
            let other = copies[from].load();
            prop_assert_eq!(copies[to].merge(other), 0);
            prop_assert_eq!(&outcome(facts, &copies[to].load()), &first);
        }
    }
}
