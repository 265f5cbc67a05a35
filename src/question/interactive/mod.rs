//! A program that talks to the problem's interactor, which alone sees the case's input.

use std::sync::Arc;

use super::{
    Bench, Context, Entrant, JudgedRun, Judgement, Question, Referee, SharedQuestion, Time,
};
use crate::case::Case;
use crate::model::Fault;
use crate::package::Checker;
use crate::program::Runnable;

struct Interactive<'a> {
    context: Context<'a>,
    interactor: Arc<Interactor<'a>>,
}

struct Interactor<'a>(Checker<'a>);

pub fn recognise(context: Context<'_>) -> Option<SharedQuestion<'_>> {
    let Context { entry, package, machine } = context;
    let checker =
        Checker::of(package, entry.testlib, machine).filter(|_| package.is_interactive)?;
    Some(Arc::new(Interactive { context, interactor: Arc::new(Interactor(checker)) }))
}

impl<'a> Question<'a> for Interactive<'a> {
    fn context(&self) -> Context<'a> {
        self.context
    }

    fn adopt(&self, case: Case) -> Result<Case, String> {
        match self.context.entry.memory_errors {
            true => Err("an interactive problem takes no `memory_errors`".into()),
            false => Ok(case),
        }
    }

    fn has_answers(&self) -> bool {
        false
    }

    fn describe(&self) -> Option<String> {
        Some("By its interactor, as it is interactive".into())
    }

    fn entrant(&self, program: Runnable<'a>) -> Entrant<'_, 'a> {
        Entrant { referee: Some(self.interactor.clone()), ..Entrant::new(program) }
    }
}

impl Referee for Interactor<'_> {
    /// Whichever side ends first has the say, as the other only suffers from its leaving.
    fn run(&self, bench: Bench, case: &Case, time: Time) -> Result<JudgedRun, Fault> {
        let ours = bench.job(&case.input, time);
        let (other, mut theirs) = self.0.interactor(case)?;
        // Waiting for the program is not the interactor's fault.
        theirs.limits.wall += ours.limits.wall * 2;
        let [outcome, heard] = bench.runner.converse([(bench.program, ours), (other, theirs)])?;

        let ruling = || self.0.interactor_ruling(case, &heard).map(Judgement::from);
        let judgement = match bench.judge_ending(&outcome, false) {
            None => ruling()?,
            Some(failed) if heard.usage.ended < outcome.usage.ended => match ruling()? {
                Judgement::Accepted(_) => failed,
                rejected => rejected,
            },
            Some(failed) => failed,
        };
        Ok(JudgedRun::new(judgement, outcome))
    }
}
