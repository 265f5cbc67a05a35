//! The system calls that the kernel pauses until the helper has answered them, in any language.
//!
//! They show which files a program wants (`names`), and let the fallback behave as the full mode
//! does (`imitation`). A call that is let through still meets the sandbox.

mod imitation;
mod names;
mod paused;
mod table;

use std::io;
use std::os::fd::BorrowedFd;

use names::Names;
pub use paused::hand_over_quickly;
use paused::{Answer, Paused};
use table::Call;

use super::Helper;
use super::filter::Rule;
use super::tree::Tree;
use crate::sandbox::wire::Care;
use crate::sandbox::{Job, Mode, PathAttempt};

/// The calls to pause in this job.
pub fn rules(helper: &Helper, job: &Job, care: Care, pid: i32) -> Vec<Rule> {
    let mut rules = Vec::new();
    if job.observe || !job.aliases.is_empty() || care != Care::Usual {
        rules.extend(table::looks());
    }
    if helper.mode == Mode::Fallback && helper.can_listen {
        rules.extend(table::changes(pid));
    }
    match care {
        Care::Usual => {}
        Care::Close => rules.extend(table::details()),
        Care::Resident => rules.extend(table::meddling()),
    }
    rules
}

pub struct Calls<'a> {
    helper: &'a Helper<'a>,
    job: &'a Job,
    care: Care,
    names: Names<'a>,
}

impl<'a> Calls<'a> {
    pub fn new(helper: &'a Helper, job: &'a Job, care: Care) -> io::Result<Self> {
        Ok(Self { helper, job, care, names: Names::new(helper, job)? })
    }

    pub fn into_attempts(self) -> Vec<PathAttempt> {
        self.names.into_attempts()
    }

    /// Answers one paused call. Returns false if the job must start again with other care.
    pub fn answer(&mut self, listener: BorrowedFd, tree: &mut Tree) -> io::Result<bool> {
        // A call whose process has gone needs no answer.
        let Some(paused) = Paused::receive(listener) else { return Ok(true) };
        match self.decide(&paused, &table::decode(&paused), tree) {
            Answer::Proceed => paused.reply(None),
            Answer::Return(result) => paused.reply(Some(result)),
            Answer::StartAgain => return Ok(false),
            Answer::Impossible(what) => return Err(io::Error::other(cannot_imitate(what))),
        }
        Ok(true)
    }

    fn decide(&mut self, paused: &Paused, call: &Call, tree: &mut Tree) -> Answer {
        if self.care == Care::Resident && call.could_reach_other_jobs() {
            return Answer::StartAgain;
        }
        if let Call::File(name, operation) = call
            && let Some(result) = self.names.intercept(paused, name, operation)
        {
            return Answer::Return(result);
        }
        match self.helper.mode {
            Mode::Fallback => {
                imitation::answer(self.helper, self.care, paused, call, tree, self.job)
            }
            _ => Answer::Proceed,
        }
    }
}

pub fn cannot_imitate(what: &str) -> String {
    format!(
        "the program {what}, which the fallback sandbox cannot allow as the full one does; \
         grade it where `--sandbox full` works"
    )
}
