//! Each habit is written once, with `STEP` for what it adds to the number. With 1 it must pass by
//! exactly its allowances; with a step that is right only on the sample it must earn nothing.

use serde_json::Value;

use crate::support::{Exam, result, verdicts};

/// The allowances that it needs, a file name, and the source.
pub type Habit = (&'static str, &'static str, &'static str);

fn source(&(_, name, text): &Habit, is_right: bool) -> String {
    let prelude = if name.ends_with(".c") || name.ends_with(".cpp") {
        "#include <stdio.h>\n#include <stdlib.h>\n"
    } else {
        ""
    };
    let text = text
        .replace("STEP", if is_right { "1" } else { "(n == 41)" })
        .replace("RIGHT", if is_right { "1" } else { "0" });
    format!("{prelude}{text}\n")
}

pub fn allowances(result: &Value) -> String {
    let names: Vec<_> = result["allowances"]
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect();
    names.join(" ")
}

pub fn assert_forgiven(habits: &[Habit]) {
    let exam = Exam::next("[limits]\ntime = 1\n[judging]\ncounterexamples = false");
    for (number, habit) in habits.iter().enumerate() {
        exam.write(&format!("submissions/right-{number}/{}", habit.1), source(habit, true));
        exam.write(&format!("submissions/wrong-{number}/{}", habit.1), source(habit, false));
    }
    let (lenient, strict) = (exam.grade(""), exam.grade("--strict"));
    for (number, &(needs, _, text)) in habits.iter().enumerate() {
        let (right, wrong) = (format!("right-{number}"), format!("wrong-{number}"));
        let forgiven = result(&lenient, &right, "next");
        assert_eq!(
            (&forgiven["score"], allowances(forgiven)),
            (&100.0.into(), needs.into()),
            "{text}\n{forgiven}"
        );
        assert_eq!(
            verdicts(result(&lenient, &wrong, "next")),
            ["accepted", "wrong-answer", "wrong-answer"],
            "{text}"
        );
        assert_eq!(result(&strict, &right, "next")["score"] == 100.0, needs.is_empty(), "{text}");
    }
}
