//! The words, marks and numbers that all reports share.

pub use crate::model::text::{percent, points};
use crate::model::{Counterexample, FlagKind, Status, Student, Verdict};

/// "62.5 / 100", or "no grade", which is not a zero.
pub fn score(score: Option<f64>, max: f64) -> String {
    score.map_or("no grade".into(), |score| format!("{} / {}", points(score), points(max)))
}

pub fn total(student: &Student) -> String {
    score(student.score, student.max_score)
}

/// The student's name, or their id where the download gave none.
pub fn name(student: &Student) -> &str {
    if student.name.is_empty() { &student.id } else { &student.name }
}

/// The name, with the id where that adds something.
pub fn name_and_id(student: &Student) -> String {
    with_id(&student.name, &student.id)
}

pub fn with_id(name: &str, id: &str) -> String {
    if name.is_empty() || name == id { id.to_owned() } else { format!("{name} ({id})") }
}

/// One character that tells the verdicts apart without colour.
pub fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "✓",
        Verdict::WrongFormat => "F",
        Verdict::WrongAnswer => "W",
        Verdict::RuntimeError => "R",
        Verdict::OutputLimit => "O",
        Verdict::MemoryLimit => "M",
        Verdict::TimeLimit => "T",
        Verdict::Skipped => "-",
    }
}

/// What a student can do about a verdict.
pub fn advice(verdict: Verdict) -> Option<&'static str> {
    Some(match verdict {
        Verdict::Accepted | Verdict::Skipped => return None,
        Verdict::WrongFormat => {
            "The answer is right but is not written as the statement asks. Print only the \
             answer, with no prompts, and match the sample's spelling and punctuation."
        }
        Verdict::WrongAnswer => {
            "Work a failing input out by hand, then follow your program through it to the first \
             step where the two differ."
        }
        Verdict::RuntimeError => {
            "The program crashed or ended with an error. Check array bounds, the depth of \
             recursion, reading past the end of the input, and the exit status."
        }
        Verdict::OutputLimit => {
            "The program printed far too much. Look for debugging output, or a loop that prints \
             and never ends."
        }
        Verdict::MemoryLimit => {
            "The program used too much memory. Look for a huge array, or a collection that grows \
             without end."
        }
        Verdict::TimeLimit => {
            "The program did not finish in time. Look for a loop that never ends, or for work \
             that grows too fast with the input."
        }
    })
}

pub fn status_sentence(status: Status) -> &'static str {
    match status {
        Status::Accepted => "Every case passed.",
        Status::Failed => "Some cases did not pass.",
        Status::CompileError => "The program did not compile.",
        Status::Missing => "No program was found for this problem.",
        Status::Unresolved => "An instructor must look at this hand-in before it can be graded.",
        Status::JudgeFault => "The judge could not grade this, through no fault of the program.",
    }
}

pub fn flag_title(kind: FlagKind) -> &'static str {
    match kind {
        FlagKind::SamplesOnly => "Passes only the samples",
        FlagKind::Identical => "Identical hand-ins",
        FlagKind::Similar => "Similar programs",
        FlagKind::SuspectCase => "Suspect case",
        FlagKind::MissingLibrary => "Missing library",
    }
}

pub fn counterexample_title(example: &Counterexample) -> String {
    let title = if example.secret { "Failing hidden case" } else { "Smallest failing input" };
    match example.about.as_str() {
        "" => title.to_owned(),
        about => format!("{title} ({about})"),
    }
}

/// The three texts of a counterexample, each with its label.
pub fn counterexample_parts(example: &Counterexample) -> [(&'static str, &str); 3] {
    [("Input", &example.input), ("Expected", &example.expected), ("Actual", &example.actual)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_are_short() {
        assert_eq!([100.0, 62.5, 200.0 / 3.0, -0.0].map(points), ["100", "62.5", "66.67", "0"]);
    }
}
