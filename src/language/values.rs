//! Values of the language table that are checked as they are read, so that errors name their line.

use regex::Regex;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Pattern(Regex);

impl Pattern {
    pub fn new(pattern: &str) -> Result<Self, regex::Error> {
        Regex::new(pattern).map(Self)
    }

    /// What the first group that took part captured, or nothing much if none did.
    pub fn capture<'a>(&self, text: &'a str) -> Option<&'a str> {
        let groups = self.0.captures(text)?;
        Some(groups.iter().skip(1).flatten().next().map_or("", |group| group.as_str()))
    }
}

impl TryFrom<String> for Pattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        Self::new(&pattern)
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        &self.0
    }
}

/// A pattern for sources, which need not be UTF-8.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct SourcePattern(regex::bytes::Regex);

impl TryFrom<String> for SourcePattern {
    type Error = regex::Error;

    fn try_from(pattern: String) -> Result<Self, Self::Error> {
        regex::bytes::Regex::new(&pattern).map(Self)
    }
}

impl std::ops::Deref for SourcePattern {
    type Target = regex::bytes::Regex;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

/// A tool's messages as patterns expect them. How it quotes a name depends on its build and locale.
pub fn with_plain_quotes(messages: &str) -> String {
    messages.replace(['‘', '’', '`'], "'")
}

/// A command line, split as a shell would split it but never given to one.
#[derive(Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Command(Vec<String>);

impl Command {
    /// The program that it starts, unless that is one of the student's files.
    pub fn tool(&self) -> Option<&str> {
        Some(self.0[0].as_str()).filter(|first| !first.starts_with(['.', '{']))
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    pub fn uses(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }

    /// Fills in placeholders: one word for each value. What is filled in is not read again.
    pub fn expand(&self, values: &[(&str, Vec<String>)]) -> Vec<String> {
        let expand_word = |word: &String| match values.iter().find(|(name, _)| word.contains(name))
        {
            Some((name, values)) => values.iter().map(|value| word.replace(name, value)).collect(),
            None => vec![word.clone()],
        };
        self.0.iter().flat_map(expand_word).collect()
    }
}

impl TryFrom<String> for Command {
    type Error = &'static str;

    fn try_from(line: String) -> Result<Self, Self::Error> {
        let words = shlex::split(&line).filter(|words| !words.is_empty());
        words.map(Self).ok_or("expected a command, with every quote closed")
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Factor(pub f64);

impl TryFrom<f64> for Factor {
    type Error = &'static str;

    fn try_from(factor: f64) -> Result<Self, Self::Error> {
        (0.1..=100.0)
            .contains(&factor)
            .then_some(Self(factor))
            .ok_or("expected a factor from 0.1 to 100")
    }
}
