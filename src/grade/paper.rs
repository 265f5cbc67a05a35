use super::naming::Naming;
use super::place::{Placement, Placer};
use crate::config::ProblemEntry;
use crate::evaluate::Examiner;
use crate::handin::HandIn;
use crate::language::Languages;
use crate::model::Fault;
use crate::program::Source;

/// One problem of the exam. The machine may have failed to make its cases.
pub struct Paper<'a> {
    pub entry: &'a ProblemEntry,
    pub examiner: Result<Examiner<'a>, Fault>,
}

impl<'a> Paper<'a> {
    /// The program in a hand-in that is meant for this problem alone, or why there is none.
    pub fn program_in(
        &self,
        hand_in: &HandIn,
        languages: &'a Languages,
    ) -> Result<Result<Source<'a>, String>, Fault> {
        let examiner = self.examiner.as_ref().map_err(Fault::clone)?;
        let (naming, passes_samples) =
            (&Naming::new(&[&self.entry.id]), &|_, source: &_| examiner.passes_samples(source));
        match (Placer { naming, languages, problems: 1, passes_samples })
            .place(hand_in, &[None])
            .0
            .remove(0)
        {
            Placement::Chosen(source, _) => Ok(Ok(source)),
            Placement::Missing => Ok(Err("no program found".into())),
            Placement::Unresolved(why, _) => Ok(Err(why)),
            Placement::Fault(fault) => Err(fault),
        }
    }
}
