//! The words, marks and numbers that all reports share.

pub use crate::model::text::{percent, points};
use crate::model::{Counterexample, Fix, Status, Student, Verdict};

/// The heading over the failures of a program that a person gave every point.
pub const EXCUSED: &str = "What the tests saw, which costs no points";

/// A test that is code also ends in an error when something that it calls is not there.
pub const TEST_ERROR: &str = "A test ended in an error before it could check the result. First make \
    sure that no class, method or function that the problem asks for is missing, misspelt or given \
    other parameters. Then look for an error that your code raises, as on an empty list.";

pub const CORRECTION: &str = "The lines that were changed in the corrected copy";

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
        Verdict::WrongFormat => "≈",
        Verdict::WrongAnswer => "W",
        Verdict::RuntimeError => "R",
        Verdict::OutputLimit => "O",
        Verdict::MemoryLimit => "M",
        Verdict::TimeLimit => "T",
        Verdict::Skipped => "-",
    }
}

/// For a reader who knows no contest's terms.
pub fn verdict_in_words(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "passed",
        Verdict::WrongFormat => "right answer, wrong format",
        Verdict::WrongAnswer => "wrong answer",
        Verdict::RuntimeError => "run-time error",
        Verdict::OutputLimit => "output limit",
        Verdict::MemoryLimit => "memory limit",
        Verdict::TimeLimit => "time limit",
        Verdict::Skipped => "stopped early",
    }
}

pub const SQL_ERROR: &str = "The database refused a statement. Look for a name that is not there, \
    or a row that breaks one of its table's rules.";

/// What a verdict means, and what a student can do about it.
pub fn advice(verdict: Verdict) -> Option<&'static str> {
    Some(match verdict {
        Verdict::Accepted => return None,
        Verdict::WrongFormat => {
            "The answer is right, but is not written as the problem asks. Compare the output \
             with the sample's: the words, spelling and punctuation should match, with nothing extra."
        }
        Verdict::WrongAnswer => {
            "Work out the answer to a small input by hand. Then follow your code on the same \
             input, line by line, until it does something that you did not."
        }
        Verdict::RuntimeError => {
            "The program crashed, or ended by reporting an error. Look for an index past the end \
             of an array, a division by zero, recursion that never stops, or reading more input \
             than there is."
        }
        Verdict::OutputLimit => {
            "The program printed far too much. Look for debugging output, or a loop that prints \
             and never ends."
        }
        Verdict::MemoryLimit => {
            "The program used too much memory. Look for a huge array, or a list that grows \
             without end."
        }
        Verdict::TimeLimit => {
            "The program did not finish in time. Look for a loop that never ends, or for work \
             that grows too fast with the input, such as a loop inside a loop."
        }
        Verdict::Skipped => {
            "The program had not ended by itself on other cases, so these got a shorter time \
             limit, and it did not finish them either. They count as failed."
        }
    })
}

pub fn fix(fix: &Fix) -> String {
    let Fix { file, line, score, .. } = fix;
    format!(
        "With this change to line {line} of `{file}`, the tests would give {} points.",
        points(*score)
    )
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
