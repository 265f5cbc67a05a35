//! The shell command that runs one case of one student again.

use crate::model::text::visible_line;
use crate::model::{CaseResult, ExamSummary, Student};

pub fn command(exam: &ExamSummary, student: &Student, problem: &str, case: &CaseResult) -> String {
    let hand_ins: Vec<_> = exam.hand_ins.iter().map(|path| quote(path)).collect();
    let (problem, hand_ins) = (quote(problem), hand_ins.join(" "));
    let (student, case) = (option("student", &student.id), option("case", &case.name));
    // A strict exam may still list allowances and credits, which the flag would take away.
    let forgave_nothing =
        exam.strict && exam.allowances.is_empty() && exam.wrong_format_credit == 0.0;
    let strict = if forgave_nothing { " --strict" } else { "" };
    format!("judge test {problem} {hand_ins} {student} --seed {} {case}{strict}", exam.seed)
}

fn option(name: &str, value: &str) -> String {
    // A separate value that starts with a dash would be read as another option.
    let separator = if value.starts_with('-') { '=' } else { ' ' };
    format!("--{name}{separator}{}", quote(value))
}

fn quote(word: &str) -> String {
    match shlex::try_quote(word) {
        Ok(quoted) if visible_line(word) == word => quoted.into_owned(),
        // Invisible characters are never printed, so the shell has to make them from escapes.
        _ => format!("$'{}'", word.as_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odd_values_stay_one_word() {
        assert_eq!(option("student", "a b; c"), "--student 'a b; c'");
        assert_eq!(option("student", "-x"), "--student=-x");
        assert_eq!(quote("it's\n\u{1b}"), r"$'it\'s\n\x1b'");
    }
}
