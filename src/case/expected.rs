//! All that a right program does with an input.

use std::fmt;
use std::sync::Arc;

use super::content::{Content, Files};

/// One expectation for each channel. `None` is not checked, unless the solution fills it in.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Expected {
    pub stdout: Option<Printed>,
    /// The output less its prompts and other mere wording, where it is known to have some.
    pub without_prompts: Option<Arc<str>>,
    pub stderr: Option<Content>,
    /// `None` is success too, but an allowance may forgive another status.
    pub status: Option<ExitStatus>,
    /// Those that it must leave.
    pub files: Option<Files>,
    pub returned: Option<Returned>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Printed {
    Whole(Content),
    /// Texts that the output must hold, in this order.
    Holding(Vec<String>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExitStatus {
    Code(i32),
    /// Any but 0. A crash or an uncaught error is none.
    Failure,
    /// Any, as long as the program stops with no message.
    Quiet,
}

/// How a call ends.
#[derive(Debug, Clone, PartialEq)]
pub enum Returned {
    /// As a literal.
    Value(Arc<str>),
    /// By the name of its type.
    Error(Arc<str>),
}

impl Expected {
    pub fn printing(content: Content) -> Self {
        Self { stdout: Some(Printed::Whole(content)), ..Self::default() }
    }

    /// With whatever it leaves out taken from the solution's run.
    pub fn or(self, solved: Self) -> Self {
        // A call that is stated to return `None` may also change its argument.
        let says_more = matches!(
            (&self.returned, &solved.returned),
            (Some(Returned::Value(stated)), Some(Returned::Value(whole)))
                if whole.starts_with(&format!("{}, and ", stated.trim()))
        );
        Self {
            stdout: self.stdout.or(solved.stdout),
            status: self.status.or(solved.status),
            files: self.files.or(solved.files),
            returned: self.returned.filter(|_| !says_more).or(solved.returned),
            ..self
        }
    }

    /// What an `.ans` file holds: the value, or else the whole output.
    pub fn answer(&self) -> Option<Content> {
        match (&self.returned, &self.stdout) {
            (Some(Returned::Value(value)), _) => Some(Content::Text(value.clone())),
            (None, Some(Printed::Whole(content))) => Some(content.clone()),
            _ => None,
        }
    }

    /// The whole output; empty where none is expected, or it is no text.
    pub fn output(&self) -> &str {
        if let Some(Printed::Whole(content)) = &self.stdout { content.text() } else { "" }
    }

    /// The output without its prompts.
    pub fn results(&self) -> &str {
        self.without_prompts.as_deref().unwrap_or(self.output())
    }

    /// Whether a failing status is all of the answer, whatever is said with it.
    pub fn is_only_a_failure(&self) -> bool {
        self.must_fail() && self.results().trim().is_empty()
    }

    /// Whether it says what is to be printed or returned.
    pub fn has_answer(&self) -> bool {
        self.stdout.is_some() || self.returned.is_some()
    }

    /// The fewest bytes that a right program prints.
    pub fn output_size(&self) -> usize {
        self.answer().map_or(0, |answer| answer.bytes().len())
    }

    pub fn written(&self) -> impl Iterator<Item = (&String, &Content)> {
        self.files.iter().flatten()
    }

    pub fn must_fail(&self) -> bool {
        !matches!(self.status, None | Some(ExitStatus::Code(0) | ExitStatus::Quiet))
    }
}

/// An output or a value is shown as it is, and anything more under headings.
impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = Vec::new();
        match &self.returned {
            Some(Returned::Value(value)) => {
                parts.push(("the value".into(), Content::Text(value.clone())))
            }
            Some(Returned::Error(name)) => {
                parts.push(("it raises".into(), Content::Text(name.clone())))
            }
            None => {}
        }
        match &self.stdout {
            Some(Printed::Whole(content)) if content.is_blank() => {}
            Some(Printed::Whole(content)) => parts.push(("output".into(), content.clone())),
            Some(Printed::Holding(texts)) => {
                parts.push(("output that holds, in this order".into(), (*texts.join("\n")).into()));
            }
            None => {}
        }
        parts.extend(self.stderr.clone().map(|content| ("standard error".to_owned(), content)));
        parts.extend(
            self.written().map(|(path, content)| (format!("the file {path}"), content.clone())),
        );
        parts.extend(
            match self.status {
                Some(ExitStatus::Failure) => Some("any but 0".to_owned()),
                Some(ExitStatus::Code(code)) if code != 0 => Some(code.to_string()),
                _ => None,
            }
            .map(|status| ("exit status".into(), (*status).into())),
        );
        match &parts[..] {
            [(_, only)] if self.answer().as_ref() == Some(only) => only.fmt(f),
            _ => parts.iter().try_for_each(|(heading, content)| content.write_as(heading, f)),
        }
    }
}
