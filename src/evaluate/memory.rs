//! With `memory_errors`, a run that is otherwise right is repeated by a copy that watches its memory.
//!
//! Answers and limits are judged on the usual build, so the watching costs a program nothing else.

use super::case_runner::CaseRunner;
use super::fit::Fit;
use crate::case::Case;
use crate::model::{Failure, Fault, Verdict, text};
use crate::program::{check_was_watched, prepare_watched};
use crate::question::{JudgedRun, Judgement, Merit, Time};
use crate::trace::{Place, sanitizer};

impl CaseRunner<'_, '_> {
    pub fn with_memory_checked(&self, case: &Case, mut run: JudgedRun) -> Result<JudgedRun, Fault> {
        let program = &self.fit.program;
        let is_asked = self.prepared.problem.entry.memory_errors;
        if !is_asked
            || !program.recipe.language.is_c_or_cpp()
            || run.judgement.merit() == Merit::Wrong
        {
            return Ok(run);
        }
        let copy = Fit { program: self.prepared.builder.watched(program)?, ..self.fit.clone() };
        let mut job = self.with(copy).job(case, Time::Full);
        prepare_watched(&mut job);
        let watched = self.execute(job)?;
        let Some(found) = sanitizer::read(&text::decode(&watched.stderr), |_| None) else {
            return check_was_watched(&watched).map(|()| run);
        };
        let is_source = |place: &&Place| {
            program.recipe.sources.iter().any(|file| Some(file.name()) == place.file_name())
        };
        let place = match found.places.iter().find(is_source) {
            Some(place) => {
                format!("line {} of {}", place.line, place.file_name().unwrap_or_default())
            }
            None => "the program".into(),
        };
        let summary = format!("{place} {}", found.cause);
        let detail = if found.detail == found.cause {
            String::new()
        } else {
            format!("It {}.", found.detail)
        };
        run.judgement = Judgement::Rejected(Verdict::RuntimeError, Failure::new(summary, detail));
        run.outcome.stderr = watched.stderr;
        Ok(run)
    }
}
