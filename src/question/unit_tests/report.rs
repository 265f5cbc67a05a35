//! What the judge and a harness say to each other.
//!
//! The order goes to standard input, a line each: a secret, the milliseconds of CPU for one test, a
//! seed, and the ids of the tests to run, or none for all. The harness reads it before any code of
//! the student's runs. It answers on standard output, an [`Event`] to a line: the secret, a space
//! and JSON. A line without the secret counts for nothing.

use std::time::Duration;

use serde::Deserialize;

use crate::model::{Failure, Fault, Visibility, text};
use crate::package::Error;

pub struct Order<'o> {
    pub secret: &'o str,
    pub time: Duration,
    pub seed: u64,
    pub tests: &'o [&'o str],
}

/// What one run told of its tests.
#[derive(Debug, Default)]
pub struct Report {
    pub ended: Vec<Ended>,
    /// The test that had started when the run ended.
    pub running: Option<String>,
    /// The first failure outside any test, as in loading a file or setting up a class.
    pub broken: Option<Broken>,
    /// The first thing in the tests that the harness cannot honour.
    pub refusal: Option<Error>,
    /// The framework ran all the tests that it found.
    pub is_done: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Ended {
    pub id: String,
    pub name: String,
    /// The path of the test's file or, in Java, the name of its class.
    pub file: String,
    pub ending: Ending,
    #[serde(flatten)]
    said: Said,
    pub cpu_ms: u64,
    pub weight: Option<f64>,
    /// The part of `weight` that the test itself awarded.
    pub score: Option<f64>,
    pub visibility: Option<Visibility>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Passed,
    /// A check did not hold.
    Failed,
    /// Something was thrown.
    Error,
    /// It used up its time.
    Late,
    /// It needs something that the program lacks.
    Unbuilt,
    /// Code that it shares with other tests does not build, and it might have done without that.
    Untried,
    #[default]
    Skipped,
}

#[derive(Debug, Deserialize)]
pub struct Broken {
    #[serde(flatten)]
    said: Said,
    pub cause: Option<Obstacle>,
}

/// Why tests that might pass could not start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Obstacle {
    /// The program asks for input as it is loaded.
    Prompt,
    /// It lacks a name that a file or a class of tests needs.
    Name,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Said {
    message: String,
    detail: String,
}

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
enum Event {
    Start {
        id: String,
    },
    End(Ended),
    Broken(Broken),
    /// A failure in tidying up after the tests whose ids start with `scope`.
    Untidy {
        scope: String,
        #[serde(flatten)]
        said: Said,
    },
    /// The tests ask for something that cannot be done.
    Refused {
        message: String,
    },
    /// They ask for something that this machine lacks.
    Lacks {
        message: String,
    },
    Done,
}

impl Order<'_> {
    pub fn text(&self) -> String {
        let tests: String = self.tests.iter().map(|id| format!("{id}\n")).collect();
        format!("{}\n{}\n{}\n{tests}", self.secret, self.time.as_millis(), self.seed)
    }
}

impl Report {
    /// As in pytest, a failure in tidying up is the last test's: the last that `counts`.
    pub fn read(output: &[u8], secret: &str, counts: &dyn Fn(&str) -> bool) -> Self {
        let output = String::from_utf8_lossy(output);
        let events = output.lines().filter_map(|line| line.strip_prefix(secret));
        let mut report = Self::default();
        for event in events.flat_map(serde_json::from_str) {
            match event {
                Event::Start { id } => report.running = Some(id),
                Event::End(ended) => {
                    report.running = None;
                    report.ended.push(ended);
                }
                Event::Broken(broken) => _ = report.broken.get_or_insert(broken),
                Event::Untidy { scope, said } => {
                    let ran = report.ended.iter_mut().filter(|it| it.ending != Ending::Skipped);
                    let last = ran.filter(|it| it.id.starts_with(&scope) && counts(&it.id)).last();
                    if let Some(last) = last.filter(|it| it.ending == Ending::Passed) {
                        let message = format!("after the tests, {}", said.message);
                        (last.ending, last.score) = (Ending::Failed, None);
                        last.said = Said { message, ..said };
                    }
                }
                Event::Refused { message } => {
                    _ = report.refusal.get_or_insert(Error::Exam(message))
                }
                Event::Lacks { message } => {
                    _ = report.refusal.get_or_insert(Fault::Problem(message).into())
                }
                Event::Done => report.is_done = true,
            }
        }
        report
    }
}

impl Ended {
    pub fn failure(&self) -> Failure {
        self.said.failure()
    }
}

impl Broken {
    pub fn failure(&self) -> Failure {
        self.said.failure()
    }
}

impl Said {
    /// A short message goes on one line. A long one is given whole in the detail.
    fn failure(&self) -> Failure {
        let Self { message, detail } = self;
        let line = message.split_whitespace().collect::<Vec<_>>().join(" ");
        let summary = text::head(if line.is_empty() { "a check failed" } else { &line }, 1, 160);
        let whole = if summary.ends_with('…') { message.trim() } else { "" };
        Failure::new(summary, text::head(format!("{whole}\n{detail}").trim_matches('\n'), 24, 2000))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const RUN: &str = "\nS3 {\"event\":\"start\",\"id\":\"a\"}\n\
        \nS3 {\"event\":\"end\",\"id\":\"a\",\"ending\":\"failed\",\"message\":\"1 !=\\n 2\"}\n\
        \nS3 {\"event\":\"start\",\"id\":\"b\"}\n";

    #[test]
    fn an_event_without_the_secret_counts_for_nothing() {
        let forged = "S4 {\"event\":\"end\",\"id\":\"b\",\"ending\":\"passed\"}\n";
        let report = Report::read(format!("{RUN}{forged}").as_bytes(), "S3", &|_| true);
        let failures: Vec<_> = report.ended.iter().map(|test| test.failure().summary).collect();
        assert_eq!((failures, report.running), (vec!["1 != 2".into()], Some("b".into())));
    }

    proptest! {
        #![proptest_config(crate::model::testing::seeded(200))]

        #[test]
        fn no_cut_or_noise_passes_a_test(cut in 0..RUN.len(), noise: Vec<u8>) {
            let report = Report::read(&[&RUN.as_bytes()[..cut], &noise].concat(), "S3", &|_| true);
            prop_assert!(report.ended.iter().all(|test| test.ending == Ending::Failed));
        }
    }
}
