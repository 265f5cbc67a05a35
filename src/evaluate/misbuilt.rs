//! A wrong build file or one unfinished function builds nowhere, so no repair excuses it. A mended
//! copy shows what the program would earn, and a person decides what the slip should cost.

use super::prepared::PreparedProblem;
use crate::model::{Doubt, Fault, ProblemResult, Status};
use crate::program::ProgramFiles;
use crate::question::MendedCopy;

impl<'a> PreparedProblem<'a> {
    /// `evaluate` gives a copy's result, as it gave the program's.
    pub(super) fn doubt_build(
        &self,
        source: &ProgramFiles<'a>,
        result: &mut ProblemResult,
        evaluate: impl Fn(&ProgramFiles<'a>) -> Result<ProblemResult, Fault>,
    ) -> Result<(), Fault> {
        let log = result.message.as_deref().filter(|_| result.status == Status::CompileError);
        let Some(log) = log else { return Ok(()) };
        for MendedCopy { source, cause, change, diagnosis } in
            self.problem.question.mended(source, log)?
        {
            if diagnosis.is_some() && self.policy.counterexamples {
                result.diagnosis = diagnosis;
            }
            let cases = evaluate(&source)?.cases;
            if cases.iter().any(|case| case.verdict.is_right()) {
                result.doubts.push(Doubt::measured(cause, &change, cases));
                break;
            }
        }
        Ok(())
    }
}
