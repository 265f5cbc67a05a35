use std::fs;

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::config::Points;
use crate::model::testing::seeded;
use crate::model::{ExamSummary, ProblemResult, ProblemSummary, Results, Status, Student};

/// One copy of an exam, in which Ada has answered `sum`.
struct Copy(TempDir, Results);

fn signer(marker: &str) -> Signer<'_> {
    Signer { marker, exam: "exam".into() }
}

impl Copy {
    fn new() -> Self {
        let result = ProblemResult {
            score: Some(0.0),
            max_score: 20.0,
            ..ProblemResult::new("sum", Status::Failed)
        };
        let problem = ProblemSummary { id: "sum".into(), points: 20.0, ..Default::default() };
        let results = Results {
            format: 1,
            revision: 1,
            exam: ExamSummary { problems: vec![problem], ..Default::default() },
            students: vec![Student {
                id: "ada".into(),
                problems: vec![result],
                ..Default::default()
            }],
            insights: Default::default(),
            stray_files: Vec::new(),
        };
        Self(tempdir().unwrap(), results)
    }

    fn answer(&self) -> Answer<'_> {
        Answer { student: &self.1.students[0], result: &self.1.students[0].problems[0] }
    }

    fn load(&self) -> Decisions {
        Decisions::load(self.0.path()).unwrap()
    }

    fn text(&self) -> String {
        fs::read_to_string(self.0.path().join("decisions.toml")).unwrap_or_default()
    }

    fn write(&self, text: String) {
        fs::write(self.0.path().join("decisions.toml"), text).unwrap();
    }

    fn record(&self, new: Vec<Decision>, marker: &str) {
        self.load().record(new, &signer(marker)).unwrap();
    }

    fn set(&self, points: f64, marker: &str) {
        self.record(vec![Override::on(self.answer(), Points(points), "Why".into())], marker);
    }

    fn adjust(&self, points: f64, reason: &str, marker: &str) {
        let (problem, instead_of, signature) = Default::default();
        let (students, amount) = (Audience::Listed(vec!["ada".into()]), Amount::Points(points));
        let adjustment =
            Adjustment { students, problem, amount, reason: reason.into(), instead_of, signature };
        self.record(vec![Decision::Adjustment(adjustment)], marker);
    }

    fn undo(&self, marker: &str, name: for<'d> fn(&'d Decisions, &str) -> Option<&'d str>) {
        let decisions = self.load();
        self.record(decisions.undoing(name(&decisions, marker).unwrap()).unwrap(), marker);
    }

    fn reply(&self, typed: &str, marker: &str) {
        self.record(Matter::all(&self.1, &self.load())[0].reply(typed).unwrap(), marker);
    }

    fn merge(&self, other: &Self) -> usize {
        self.load().merge(other.load(), &signer("A")).unwrap()
    }

    fn matters(&self) -> usize {
        Matter::all(&self.1, &self.load()).len()
    }

    fn score(&self) -> Option<f64> {
        self.load().standing("ada", self.answer().result).set_score().map(|set| set.points.0)
    }

    fn adjusted(&self) -> f64 {
        self.load().adjustments_for(self.answer().student).map(|made| made.amount.of(0.0)).sum()
    }
}

fn typed(points: u8) -> String {
    format!(
        "\n# On appeal\n[[override]]\nstudent = 'ada'\nproblem = 'sum'\npoints = {points} # Agreed\nreason = 'Why'\n"
    )
}

#[test]
fn only_another_markers_other_score_conflicts() {
    let exam = Copy::new();
    for (points, marker, conflicts) in [(1.0, "A", 0), (2.0, "A", 0), (2.0, "B", 0), (3.0, "B", 1)]
    {
        exam.set(points, marker);
        assert_eq!(exam.matters(), conflicts, "{points} by {marker}");
    }
    exam.reply("1", "C");
    assert_eq!((exam.matters(), exam.score()), (0, Some(2.0)));
}

#[test]
fn copies_conflict_even_under_one_name_and_merge_once() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(1.0, "A");
    theirs.merge(&ours);
    theirs.set(2.0, "A");
    assert_eq!((ours.merge(&theirs), ours.merge(&theirs), ours.matters()), (1, 0, 0));
    ours.set(3.0, "A");
    theirs.set(4.0, "A");
    assert_eq!((ours.merge(&theirs), ours.matters()), (1, 1));
}

#[test]
fn an_undo_restores_what_stood_and_a_redo_outlasts_two_undos() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(1.0, "A");
    ours.set(2.0, "A");
    theirs.merge(&ours);
    [&ours, &theirs].into_iter().for_each(|copy| copy.undo("A", Decisions::last_action));
    ours.merge(&theirs);
    assert_eq!((ours.score(), ours.matters()), (Some(1.0), 0));
    ours.undo("A", Decisions::last_undo);
    theirs.merge(&ours);
    assert_eq!((theirs.score(), theirs.matters()), (Some(2.0), 0));
    assert_eq!(theirs.load().last_undo("A"), None);
}

#[test]
fn edited_and_typed_entries_travel_and_keep_their_comments() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(10.0, "A");
    theirs.merge(&ours);
    theirs.write(theirs.text().replace("points = 10.0", "points = 15"));
    assert_eq!((ours.merge(&theirs), ours.score(), ours.matters()), (1, Some(15.0), 0));

    ours.write(ours.text() + &typed(7));
    assert_eq!((theirs.merge(&ours), theirs.score(), theirs.matters()), (2, Some(7.0), 0));
    ours.adjust(1.0, "Bonus", "A");
    assert!(ours.text().contains(&typed(7)), "{}", ours.text());
    ours.write(ours.text().replace("points = 7", "points = 8"));
    assert_eq!((theirs.merge(&ours), theirs.score(), theirs.matters()), (2, Some(8.0), 0));
}

#[test]
fn an_edit_conflicts_with_what_another_copy_put_in_its_place() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(10.0, "A");
    theirs.merge(&ours);
    theirs.write(theirs.text().replace("points = 10.0", "points = 15"));
    ours.set(12.0, "A");
    theirs.merge(&ours);
    assert_eq!(theirs.matters(), 1);
}

#[test]
fn a_pasted_entry_leaves_its_original_and_a_renaming_wakes_nothing() {
    let exam = Copy::new();
    exam.adjust(-1.0, "Late", "A");
    let pasted = exam.text().split_once("[[").unwrap().1.replace("Late", "Untidy");
    exam.write(format!("{}\n[[{pasted}", exam.text()));
    assert_eq!(exam.adjusted(), -2.0);

    [1.0, 2.0].into_iter().for_each(|points| exam.set(points, "A"));
    exam.write(exam.text().replace("Why", "Because"));
    assert_eq!((exam.score(), exam.matters()), (Some(2.0), 0));
}

#[test]
fn a_penalty_counts_once_for_two_markers_and_twice_for_one() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.adjust(-2.0, "A day late", "A");
    theirs.adjust(-2.0, "a day late.", "A");
    theirs.adjust(-2.0, "Untidy", "B");
    ours.merge(&theirs);
    ours.adjust(-2.0, "A day late", "B");
    assert_eq!((ours.adjusted(), ours.matters()), (-4.0, 0));
    theirs.adjust(-2.0, "A day late", "A");
    assert_eq!((theirs.adjusted(), theirs.matters()), (-6.0, 0));
}

#[test]
fn a_classs_adjustments_of_one_size_for_two_reasons_are_asked_about() {
    for (reply, expected) in [("1", 3.0), ("b", 6.0)] {
        let (ours, theirs) = (Copy::new(), Copy::new());
        let for_all =
            |reason| format!("[[adjustment]]\nstudents = 'all'\namount = 3\nreason = '{reason}'\n");
        ours.write(for_all("Fire alarm"));
        theirs.write(for_all("A typo"));
        ours.merge(&theirs);
        theirs.merge(&ours);
        assert_eq!((ours.adjusted(), ours.matters()), (3.0, 1));
        ours.reply(reply, "A");
        theirs.reply(reply, "B");
        ours.merge(&theirs);
        assert_eq!((ours.adjusted(), ours.matters()), (expected, 0));
    }
}

#[test]
fn a_conflict_that_is_settled_in_two_ways_comes_up_again() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.adjust(-2.0, "Late", "A");
    theirs.adjust(-3.0, "Late", "B");
    assert_eq!((ours.merge(&theirs), theirs.merge(&ours), ours.matters()), (1, 1, 1));
    ours.reply("1", "A");
    theirs.reply("2", "B");
    assert_eq!((ours.adjusted(), ours.matters()), (-2.0, 0));
    ours.merge(&theirs);
    assert_eq!((ours.adjusted(), ours.matters()), (-3.0, 1));
}

#[test]
fn a_stray_entry_comes_up_and_can_be_dropped() {
    let exam = Copy::new();
    let adjustment = "[[adjustment]]\nstudents = ['ada', 'adda']\namount = 3\nreason = 'Bonus'\n";
    exam.write((typed(1) + &typed(2)).replace("'ada'", "'adda'") + adjustment);
    assert_eq!(exam.matters(), 1);
    exam.reply("x", "A");
    assert_eq!((exam.matters(), exam.adjusted()), (0, 3.0));
}

#[test]
fn a_checksum_is_the_same_in_every_release() {
    let exam = Copy::new();
    exam.write(typed(7));
    exam.set(1.0, "A");
    assert!(exam.text().contains("checksum = \"fd8ddcf61c2c\""), "{}", exam.text());
}

#[test]
fn a_mistyped_key_is_refused() {
    let exam = Copy::new();
    exam.write(
        "[[ruling]]\nstudent = 1\nproblem = 'sum'\ncause = 'wrong-format'\ncredt = 1\n".into(),
    );
    assert!(Decisions::load(exam.0.path()).is_err_and(|error| error.to_string().contains("credt")));
}

#[test]
fn a_file_takes_decisions_however_it_was_saved() {
    let inline =
        "done = []\noverride = [{ student = 'ada', problem = 'sum', points = 7, reason = 'Why' }]";
    let windows = format!("\u{feff}{}", typed(7).replace('\n', "\r\n"));
    let wide: Vec<_> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [inline.as_bytes(), windows.as_bytes(), &wide, typed(7).trim().as_bytes()] {
        let exam = Copy::new();
        fs::write(exam.0.path().join("decisions.toml"), saved).unwrap();
        exam.record(vec![Done::on(exam.answer())], "A");
        assert_eq!((exam.score(), exam.text().matches("checksum").count()), (Some(7.0), 2));
        exam.set(8.0, "A");
        assert_eq!((exam.score(), exam.matters()), (Some(8.0), 0));
    }
}

#[test]
fn amounts_are_points_or_shares() {
    assert_eq!("-2,5".parse(), Ok(Amount::Points(-2.5)));
    assert_eq!("+5".parse(), Ok(Amount::Points(5.0)));
    assert_eq!(" −10 % ".parse(), Ok(Amount::Percent(-10.0)));
    for bad in ["", "%", "nan", "inf", "-101%", "1e9", "5%%", "1,500"] {
        assert!(bad.parse::<Amount>().is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_text_is_read_back_as_it_was_added(texts in prop::collection::vec("(?s).{0,20}|'''\"\"\"\r\n\\[\\[undo]]", 1..4)) {
        let exam = Copy::new();
        let mut decisions = exam.load();
        for (line, text) in texts.iter().enumerate() {
            decisions.record(vec![Comment::on(exam.answer(), text.clone(), line, text.clone())], &signer(text)).unwrap();
        }
        let loaded = exam.load();
        prop_assert_eq!(loaded.all(), decisions.all());
    }
}
