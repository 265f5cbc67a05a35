//! What a testlib checker or interactor means by the way that it ends.

use crate::model::text;
use crate::sandbox::{Exit, Outcome};

pub enum Ending {
    Right,
    Wrong,
    /// `quitp`, with the points as it printed them.
    Points(String),
    /// `_pc(n)` above 0, for which each contest system has its own scale.
    Partial(u32),
    Broken,
}

/// How testlib's last words begin. Debugging lines may come before them.
const OPENINGS: &[&str] =
    &["ok", "wrong answer", "wrong output format", "unexpected eof", "FAIL", POINTS, PARTIAL];
const POINTS: &str = "points ";
const PARTIAL: &str = "partially correct (";

pub fn ending(outcome: &Outcome) -> Ending {
    let stderr = text::decode(&outcome.stderr);
    let (None, Exit::Code(code)) = (outcome.stop, outcome.exit) else { return Ending::Broken };
    // `_pc(n)` exits with n, or 50 + n, so only its words tell it from the other endings.
    let partial = after(&stderr, PARTIAL).and_then(|rest| rest.split(')').next()?.parse().ok());
    let partial = partial
        .filter(|&n: &u32| [0, 50].iter().any(|base| n.wrapping_add(*base) % 256 == code as u32));
    match (partial, code) {
        (Some(0), _) | (None, 1 | 2 | 4 | 8) => Ending::Wrong,
        (Some(n), _) => Ending::Partial(n),
        (None, 0) => Ending::Right,
        (None, 7) => {
            let points = after(&stderr, POINTS).and_then(|rest| rest.split_whitespace().next());
            points.map_or(Ending::Broken, |points| Ending::Points(points.to_owned()))
        }
        (None, _) => Ending::Broken,
    }
}

/// The line that gives the verdict, or else all that was said.
pub fn comment(stderr: &str) -> &str {
    let opens = |line: &&str| OPENINGS.iter().any(|opening| line.starts_with(opening));
    stderr.lines().rfind(opens).unwrap_or(stderr).trim()
}

fn after<'t>(stderr: &'t str, opening: &str) -> Option<&'t str> {
    stderr.lines().rev().find_map(|line| line.strip_prefix(opening))
}
