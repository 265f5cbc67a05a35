//! What is kept of a case's run, once its output is let go.

use std::time::Duration;

use super::judgement::{JudgedRun, Judgement, Merit};
use super::schedule::Timed;
use crate::model::{Allowance, CaseResult, Failure, Verdict};
use crate::problem::Case;
use crate::sandbox::Usage;

pub struct CaseRecord<'c> {
    pub case: &'c Case,
    pub judgement: Judgement,
    pub usage: Usage,
    /// A digest of all that the program printed and wrote.
    pub output: Option<blake3::Hash>,
    pub status_was_forgiven: bool,
    /// What the case needed beyond the allowances that built the program.
    pub allowances: Vec<Allowance>,
}

impl<'c> CaseRecord<'c> {
    pub fn of(case: &'c Case, run: JudgedRun) -> Self {
        let JudgedRun { judgement, outcome, status_was_forgiven } = run;
        let mut output = blake3::Hasher::new();
        output.update(&outcome.stdout);
        outcome.written.iter().for_each(|file| _ = output.update(&file.bytes));
        Self {
            case,
            judgement,
            usage: outcome.usage,
            output: Some(output.finalize()),
            status_was_forgiven,
            allowances: Vec::new(),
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
            allowances: Vec::new(),
        }
    }

    pub fn merit(&self) -> Merit {
        self.judgement.merit()
    }

    pub fn verdict(&self) -> Verdict {
        self.judgement.verdict()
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

/// Whether the program printed the same whatever its input.
pub fn is_constant(records: &[CaseRecord]) -> bool {
    records.len() > 1 && records.iter().all(|record| record.output == records[0].output)
}
