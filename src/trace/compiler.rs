//! The only code that reads compilers' logs: their messages, and the warnings that show a bug.

use regex::regex;

use super::finding::{Finding, Place, UNSET};
use super::traceback;

const DOES_NOT_COMPILE: &str = "does not compile";

/// What a compiler says of one line, in the form that GCC and `javac` share.
#[derive(Debug, PartialEq)]
pub struct Message<'l> {
    pub place: Place,
    pub severity: Severity,
    pub text: &'l str,
    /// What `javac` could not find, such as `method pop()`.
    pub symbol: Option<&'l str>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
    /// Also the line that a template was `required from`.
    Note,
}

/// A variable that may be read before it is set. Only a run can tell whether it is.
#[derive(Debug, PartialEq)]
pub struct MaybeUnset {
    pub name: String,
    pub declared: Place,
    pub finding: Finding,
}

pub fn messages(log: &str) -> impl Iterator<Item = Message<'_>> {
    let message = regex!(
        r"(?m)^(?<path>[^:\n]+):(?<line>[0-9]+):(?:[0-9]+:)? +(?:(?:fatal )?(?<severity>error|warning|note): )?(?<text>.+)(?:\n.*\n *\^\n +symbol: +(?<symbol>.*))?"
    );
    message.captures_iter(log).filter_map(|groups| {
        let part = |name| groups.name(name).map(|found| found.as_str());
        let severity = match part("severity") {
            Some("error") => Severity::Error,
            Some("warning") => Severity::Warning,
            _ => Severity::Note,
        };
        Some(Message {
            place: Place::of(&groups)?,
            severity,
            text: part("text")?,
            symbol: part("symbol"),
        })
    })
}

pub fn first_error(log: &str) -> Option<Finding> {
    if let Some(error) = messages(log).find(|message| message.severity == Severity::Error) {
        return Some(Finding::new(vec![error.place], DOES_NOT_COMPILE).quoting(error.text));
    }
    let found = traceback::read(log)?;
    let detail = found.detail.replacen(found.cause, DOES_NOT_COMPILE, 1);
    Some(Finding { cause: DOES_NOT_COMPILE, detail, ..found })
}

/// Any tool's log up to the end of its first error: later ones often just follow from it.
pub fn through_first_error(log: &str) -> &str {
    regex!(r"(?:rror[: ]|Fatal:).*").find(log).map_or(log, |error| &log[..error.end()])
}

/// What the first error says, apart from line numbers, temporary names and suggestions.
pub fn gist(log: &str) -> Vec<&str> {
    let messages = through_first_error(log).lines().filter_map(|line| {
        let start = line.find("rror").or(line.find("reference"))?;
        line[start..].split("; did you mean").next()
    });
    messages.collect()
}

/// A tool's own word that the machine, not the source, failed it. Lines about a source start with
/// its path or with spacing.
pub fn machine_trouble(log: &str) -> Option<&str> {
    let sign = regex!(
        "Killed signal terminated|No space left on device|Cannot allocate memory|Resource temporarily unavailable"
    );
    let is_the_tools = |line: &&str| {
        !line.starts_with(['.', ' ', '\t']) || line.contains("fatal error: error writing")
    };
    log.lines().filter(is_the_tools).find(|line| sign.is_match(line))
}

pub fn maybe_unset(log: &str) -> Vec<MaybeUnset> {
    let warning = regex!(r"^['‘]([A-Za-z_0-9]+)['’] (?:is|may be) used uninitialized");
    let unset = |pair: &[Message]| {
        let name = warning.captures(pair[0].text)?[1].to_owned();
        let detail = format!("reads `{name}` before it is set");
        let finding = Finding { detail, ..Finding::new(vec![pair[0].place.clone()], UNSET) };
        let declared = pair[1].text.ends_with(" declared here").then(|| pair[1].place.clone())?;
        Some(MaybeUnset { name, declared, finding })
    };
    Vec::from_iter(messages(log)).windows(2).filter_map(unset).collect()
}

/// A format for whole numbers with a fraction, the reverse, or an address in place of a value.
/// One that only has the wrong size often works, and is no finding.
pub fn wrong_format(log: &str) -> Option<Finding> {
    let warning = regex!(
        r"^format ['‘]([^'’]+)['’] expects argument of type ['‘]([^'’]+)['’].* has type ['‘]([^'’]+)['’]"
    );
    let sort = |name: &str| (name.contains("float"), name.contains("double"), name.contains('*'));
    messages(log).find_map(|message| {
        let (_, [format, wanted, given]) = warning.captures(message.text)?.extract();
        let detail = format!("gives `{format}` a value of type `{given}`, but it needs `{wanted}`");
        let cause = "gives a format a value of the wrong type";
        (sort(wanted) != sort(given))
            .then(|| Finding { detail, ..Finding::new(vec![message.place], cause) })
    })
}
