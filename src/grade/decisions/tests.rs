use std::fs;

use proptest::prelude::*;
use tempfile::{TempDir, tempdir};

use super::*;
use crate::config::Points;

const ANSWER: Answer = Answer { student: "ada", problem: "sum", fingerprint: "f" };

/// One copy of an exam.
struct Copy(TempDir);

impl Copy {
    fn new() -> Self {
        Self(tempdir().unwrap())
    }

    fn load(&self) -> Decisions {
        Decisions::load(self.0.path()).unwrap()
    }

    fn set(&self, points: f64, marker: &str) {
        self.load()
            .record(vec![Override::on(ANSWER, Points(points), "Why".into())], marker)
            .unwrap();
    }

    fn merge(&self, other: &Self) -> usize {
        self.load().merge(other.load(), "other").unwrap()
    }

    fn conflicts(&self) -> usize {
        self.load().conflicts().len()
    }

    fn score(&self) -> Option<f64> {
        self.load().override_of("ada", "sum").map(|fixed| fixed.points.0)
    }
}

#[test]
fn only_another_markers_other_score_conflicts() {
    let exam = Copy::new();
    for (points, marker, conflicts) in [(1.0, "A", 0), (2.0, "A", 0), (2.0, "B", 0), (3.0, "B", 1)]
    {
        exam.set(points, marker);
        assert_eq!(exam.conflicts(), conflicts, "{points} by {marker}");
    }
    let mut decisions = exam.load();
    let first = Conflict::settled_for(decisions.conflicts()[0].sides[0]);
    decisions.record(vec![first], "C").unwrap();
    assert_eq!((exam.conflicts(), exam.score()), (0, Some(2.0)));
}

#[test]
fn copies_conflict_even_under_one_name_and_merge_once() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(1.0, "A");
    theirs.merge(&ours);
    theirs.set(2.0, "A");
    assert_eq!((ours.merge(&theirs), ours.merge(&theirs), ours.conflicts()), (1, 0, 0));
    ours.set(3.0, "A");
    theirs.set(4.0, "A");
    assert_eq!((ours.merge(&theirs), ours.conflicts()), (1, 1));
}

#[test]
fn an_undo_restores_what_stood_and_outlasts_a_merge() {
    let (ours, theirs) = (Copy::new(), Copy::new());
    ours.set(1.0, "A");
    ours.set(2.0, "B");
    theirs.merge(&ours);
    let mut decisions = ours.load();
    let of = decisions.undoable().next().unwrap().signature().action.clone().unwrap();
    let undo = Decision::Undo(Undo { of, signature: Signature::default() });
    decisions.record(vec![undo], "B").unwrap();
    ours.merge(&theirs);
    assert_eq!((ours.score(), ours.conflicts()), (Some(1.0), 0));
}

#[test]
fn a_mistyped_key_is_refused() {
    let exam = Copy::new();
    let entry = "[[ruling]]\nstudent = 1\nproblem = 'sum'\ncause = 'wrong-format'\ncredt = 1\n";
    fs::write(exam.0.path().join("decisions.toml"), entry).unwrap();
    assert!(Decisions::load(exam.0.path()).is_err_and(|error| error.to_string().contains("credt")));
}

#[test]
fn a_file_with_inline_tables_is_never_made_unreadable() {
    let exam = Copy::new();
    fs::write(exam.0.path().join("decisions.toml"), "override = []\n").unwrap();
    let mut decisions = exam.load();
    decisions.record(vec![Done::on(ANSWER)], "A").unwrap();
    assert!(decisions.record(vec![Override::on(ANSWER, Points(1.0), "Why".into())], "A").is_err());
    assert!(exam.load().is_done(ANSWER));
}

#[test]
fn amounts_are_points_or_shares() {
    assert_eq!("+5".parse(), Ok(Amount::Points(5.0)));
    assert_eq!(" −10 % ".parse(), Ok(Amount::Percent(-10.0)));
    for bad in ["", "%", "nan", "inf", "-101%", "1e9", "5%%", "1,5"] {
        assert!(bad.parse::<Amount>().is_err(), "{bad}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_back_as_it_was_added(texts in prop::collection::vec("(?s).{0,20}|'''\"\"\"\r\n\\[\\[undo]]", 1..4)) {
        let exam = Copy::new();
        let mut decisions = exam.load();
        for (line, text) in texts.iter().enumerate() {
            decisions.record(vec![Comment::on(ANSWER, text.clone(), line, text.clone())], text).unwrap();
        }
        let loaded = exam.load();
        prop_assert_eq!(loaded.standing_on(ANSWER), decisions.standing_on(ANSWER));
    }
}
