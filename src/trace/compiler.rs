//! A compiler's first error, and those of GCC's warnings that show a bug.

use super::finding::{Finding, Place, UNSET, pattern};
use super::traceback;

const DOES_NOT_COMPILE: &str = "does not compile";

/// A variable that may be read before it is set. Only a run can tell whether it is.
#[derive(Debug, PartialEq)]
pub struct MaybeUnset {
    pub name: String,
    pub declared: Place,
    pub finding: Finding,
}

pub fn first_error(log: &str) -> Option<Finding> {
    let error = pattern!(
        r"(?m)^(?<path>[^:\n]+):(?<line>[0-9]+):(?:[0-9]+:)? (?:fatal )?error: (?<what>.+)"
    );
    if let Some(groups) = error.captures(log) {
        return Some(
            Finding::new(vec![Place::of(&groups)?], DOES_NOT_COMPILE).quoting(&groups["what"]),
        );
    }
    let found = traceback::read(log)?;
    let detail = found.detail.replacen(found.cause, DOES_NOT_COMPILE, 1);
    Some(Finding { cause: DOES_NOT_COMPILE, detail, ..found })
}

pub fn maybe_unset(log: &str) -> Vec<MaybeUnset> {
    let warning = pattern!(
        r"(?m)^(?<path>[^:\n]+):(?<line>[0-9]+):[0-9]+: warning: ['‘](?<name>[A-Za-z_0-9]+)['’] (?:is|may be) used uninitialized.*\n(?<note>.*)"
    );
    let note = pattern!(r"^(?<path>[^:\n]+):(?<line>[0-9]+):[0-9]+: note: .* declared here");
    let unset = |groups: regex::Captures| {
        let name = groups["name"].to_owned();
        let detail = format!("reads `{name}` before it is set");
        let finding = Finding { detail, ..Finding::new(vec![Place::of(&groups)?], UNSET) };
        Some(MaybeUnset { name, declared: Place::of(&note.captures(&groups["note"])?)?, finding })
    };
    warning.captures_iter(log).filter_map(unset).collect()
}

/// A format for whole numbers with a fraction, the reverse, or an address in place of a value.
/// One that only has the wrong size often works, and is no finding.
pub fn wrong_format(log: &str) -> Option<Finding> {
    let warning = pattern!(
        r"(?m)^(?<path>[^:\n]+):(?<line>[0-9]+):[0-9]+: warning: format ['‘](?<format>[^'’]+)['’] expects argument of type ['‘](?<wanted>[^'’]+)['’].* has type ['‘](?<given>[^'’]+)['’]"
    );
    let sort = |name: &str| (name.contains("float"), name.contains("double"), name.contains('*'));
    let found = warning
        .captures_iter(log)
        .find(|groups| sort(&groups["wanted"]) != sort(&groups["given"]))?;
    let (format, wanted, given) = (&found["format"], &found["wanted"], &found["given"]);
    let detail = format!("gives `{format}` a value of type `{given}`, but it needs `{wanted}`");
    let cause = "gives a format a value of the wrong type";
    Some(Finding { detail, ..Finding::new(vec![Place::of(&found)?], cause) })
}
