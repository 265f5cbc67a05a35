//! Tells apart the lines of a failure's detail, so that a report can highlight them.

use crate::model::{Failure, Verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    Expected,
    Actual,
    /// Points at the first difference.
    Pointer,
    Plain,
}

/// After any other verdict the detail is the program's own text, whatever it looks like.
pub fn is_diff(verdict: Verdict) -> bool {
    matches!(verdict, Verdict::WrongAnswer | Verdict::WrongFormat)
}

pub fn lines(failure: &Failure, verdict: Verdict) -> Vec<(Line, &str)> {
    let kind = |line: &str| match line {
        _ if !is_diff(verdict) => Line::Plain,
        _ if line.starts_with("- ") => Line::Expected,
        _ if line.starts_with("+ ") => Line::Actual,
        _ if line.contains('^') && line.chars().all(|c| c == ' ' || c == '^') => Line::Pointer,
        _ => Line::Plain,
    };
    failure.detail.split_terminator('\n').map(|line| (kind(line), line)).collect()
}

#[cfg(test)]
mod tests {
    use super::{Line::*, *};

    #[test]
    fn only_a_diff_is_highlighted() {
        let failure = Failure::new("", "  a\n- b\n+ c\n  ^\n");
        let kinds = |verdict| lines(&failure, verdict).iter().map(|l| l.0).collect::<Vec<_>>();
        assert_eq!(kinds(Verdict::WrongAnswer), [Plain, Expected, Actual, Pointer]);
        assert_eq!(kinds(Verdict::RuntimeError), [Plain; 4]);
    }
}
