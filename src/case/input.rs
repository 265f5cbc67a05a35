//! All that a program is given.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use serde::Serialize;

use super::content::{Content, Files};
use crate::model::File;

#[derive(Debug, Default, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Input {
    pub call: Option<Call>,
    pub stdin: Content,
    pub args: Vec<String>,
    /// No other file is there.
    pub files: Files,
    /// `stdin` was saved without the line break that it now ends with.
    pub was_unended: bool,
}

/// What is run in place of the program's own start.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub enum Call {
    /// An expression, such as `gcd(12, 18)`.
    Function(Arc<str>),
    /// Statements in the student's language.
    Code(Arc<str>),
    /// One of the instructor's tests: what its framework calls it, and its file.
    Test { id: String, file: String },
}

impl Input {
    /// Text gets a last line break, as typed text has one.
    pub fn typed(stdin: Content) -> Self {
        match stdin.text().ends_with(|last| last != '\n') {
            true => {
                Self { stdin: (*format!("{stdin}\n")).into(), was_unended: true, ..Self::default() }
            }
            false => Self { stdin, ..Self::default() },
        }
    }

    /// The same with standard input just as the instructor saved it, if that differs.
    pub fn as_saved(&self) -> Option<Self> {
        let saved = self.stdin.text().strip_suffix('\n').filter(|_| self.was_unended)?;
        Some(Self { stdin: saved.into(), was_unended: false, ..self.clone() })
    }

    /// The part that generators print, validators read and an `.in` file holds.
    pub fn main_part(&self) -> Content {
        match &self.call {
            Some(Call::Function(text) | Call::Code(text)) => Content::Text(text.clone()),
            _ => self.stdin.clone(),
        }
    }

    /// The main part, if it is text.
    pub fn text(&self) -> &str {
        match &self.call {
            Some(Call::Function(text) | Call::Code(text)) => text,
            _ => self.stdin.text(),
        }
    }

    /// The same with another main part.
    pub fn with_text(&self, text: &str) -> Self {
        match self.call {
            Some(Call::Code(_)) => Self { call: Some(Call::Code(text.into())), ..self.clone() },
            Some(_) => Self { call: Some(Call::Function(text.into())), ..self.clone() },
            None => Self { stdin: text.into(), was_unended: false, ..self.clone() },
        }
    }

    /// All of its text, for what an answer may take from it.
    pub fn all_text(&self) -> Cow<'_, str> {
        if self.args.is_empty() && self.files.is_empty() {
            return self.text().into();
        }
        let texts = self.files.values().map(Content::text).chain([self.text()]);
        self.args.iter().map(String::as_str).chain(texts).collect::<Vec<_>>().join("\n").into()
    }

    /// Each part by itself, as it is shown.
    pub fn parts(&self) -> Vec<String> {
        let call = self.call.as_ref().map(|_| self.text().to_owned());
        let contents = [&self.stdin].into_iter().chain(self.files.values());
        call.into_iter()
            .chain([self.args.join(" ")])
            .chain(contents.map(Content::to_string))
            .collect()
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        let call = self.call.as_ref().map_or(0, |_| self.text().len());
        let contents = [&self.stdin].into_iter().chain(self.files.values());
        call + contents.map(|content| content.bytes().len()).sum::<usize>()
            + self.args.iter().map(|word| word.len() + 1).sum::<usize>()
    }

    pub fn placed_files(&self) -> impl Iterator<Item = File> {
        self.files.iter().map(|(path, content)| content.file(path))
    }

    /// The input as files under `data/`, with paths that start with `stem`.
    pub fn data_files(&self, stem: &str) -> Vec<File> {
        let saved = self.as_saved().unwrap_or_else(|| self.clone());
        let mut files = vec![saved.main_part().file(format!("{stem}.in"))];
        if !self.args.is_empty() {
            let args = serde_json::Value::from(&self.args[..]);
            files.push(File::new(format!("{stem}.yaml"), format!("args: {args}\n")));
        }
        files
            .extend(self.placed_files().map(|file| file.at(format!("{stem}.files/{}", file.path))));
        files
    }
}

/// Standard input or a call is shown as it is, and anything more under headings.
impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let has_both = self.call.is_some() && !self.stdin.bytes().is_empty();
        if self.args.is_empty() && self.files.is_empty() && !has_both {
            return self.main_part().fmt(f);
        }
        if self.call.is_some() {
            self.main_part().write_as("the call", f)?;
        }
        if !self.args.is_empty() {
            let line = shlex::try_join(self.args.iter().map(String::as_str)).unwrap_or_default();
            Content::from(&*line).write_as("arguments", f)?;
        }
        for (path, content) in &self.files {
            content.write_as(&format!("the file {path}"), f)?;
        }
        if !self.stdin.bytes().is_empty() {
            self.stdin.write_as("standard input", f)?;
        }
        Ok(())
    }
}
