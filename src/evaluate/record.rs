//! What is kept of a case's run, once its output is let go.

use std::sync::Arc;
use std::time::Duration;

use super::schedule::Timed;
use crate::case::Case;
use crate::model::{Allowance, CaseResult, Failure, Verdict};
use crate::question::{JudgedRun, Judgement, Merit};
use crate::sandbox::Usage;

#[derive(Clone)]
pub struct CaseRecord<'c> {
    pub case: &'c Case,
    pub judgement: Judgement,
    pub usage: Usage,
    /// A digest of all that the program printed and wrote, and of its status.
    pub output: Option<blake3::Hash>,
    pub status_was_forgiven: bool,
    pub has_started: bool,
    /// What the case needed beyond the allowances that built the program.
    pub allowances: Vec<Allowance>,
    /// A run that used up its time is too dear to repeat, and a shorter one may show less.
    pub time_out: Option<Arc<JudgedRun>>,
}

impl<'c> CaseRecord<'c> {
    pub fn of(case: &'c Case, run: JudgedRun) -> Self {
        let time_out = (run.judgement.verdict() == Verdict::TimeLimit).then(|| run.clone().into());
        let JudgedRun { judgement, outcome, status_was_forgiven, has_started } = run;
        let mut output = blake3::Hasher::new();
        output.update(&outcome.stdout).update(outcome.exit.to_string().as_bytes());
        outcome.written.iter().for_each(|file| _ = output.update(&file.bytes));
        Self {
            case,
            judgement,
            usage: outcome.usage,
            output: Some(output.finalize()),
            status_was_forgiven,
            has_started,
            allowances: Vec::new(),
            time_out,
        }
    }

    /// For a case that was given up at this limit.
    pub fn cut_short(case: &'c Case, limit: Duration) -> Self {
        let summary = format!(
            "stopped after {} ms, as the program had not ended on other cases",
            limit.as_millis()
        );
        Self {
            case,
            judgement: Judgement::Rejected(Verdict::Skipped, Failure::new(summary, "")),
            usage: Usage::default(),
            output: None,
            status_was_forgiven: false,
            has_started: true,
            allowances: Vec::new(),
            time_out: None,
        }
    }

    pub fn merit(&self) -> Merit {
        self.judgement.merit()
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict()
    }

    /// What it said as it crashed, if it did.
    pub fn crash(&self) -> Option<String> {
        let failure =
            self.judgement.failure().filter(|_| self.verdict() == Verdict::RuntimeError)?;
        Some(format!("{}\n{}", failure.detail.text(), failure.summary))
    }

    pub fn result(&self) -> CaseResult {
        let mut allowances = self.allowances.clone();
        allowances.extend(self.status_was_forgiven.then_some(Allowance::ExitStatus));
        allowances.retain(|_| self.merit() > Merit::Wrong);
        CaseResult {
            cpu_ms: self.usage.cpu.as_millis() as u64,
            wall_ms: self.usage.wall.as_millis() as u64,
            memory_kib: self.usage.memory.in_kib(),
            allowances,
            ..self.judgement.result(self.case)
        }
    }
}

impl Timed for CaseRecord<'_> {
    fn timed_out(&self) -> bool {
        matches!(self.verdict(), Verdict::TimeLimit | Verdict::Skipped)
    }

    fn cpu(&self) -> Duration {
        self.usage.cpu
    }

    fn was_stopped(&self) -> bool {
        self.timed_out() || matches!(self.verdict(), Verdict::OutputLimit | Verdict::MemoryLimit)
    }
}

/// Whether the program did the same on cases that expect different things.
pub fn is_constant(records: &[CaseRecord]) -> bool {
    records.iter().all(|record| record.output == records[0].output)
        && records.iter().any(|record| record.case.expected != records[0].case.expected)
}
