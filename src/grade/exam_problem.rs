use super::naming::Naming;
use super::place::{Placement, Placer};
use crate::config::ProblemEntry;
use crate::decide::FileDecision;
use crate::evaluate::PreparedProblem;
use crate::handin::HandIn;
use crate::language::Languages;
use crate::model::{Fault, File};
use crate::program::ProgramFiles;

/// One problem of the exam. The machine may have failed to make its cases.
pub struct ExamProblem<'a> {
    pub entry: &'a ProblemEntry,
    pub prepared: Result<PreparedProblem<'a>, Fault>,
}

pub enum Found<'a> {
    Program(ProgramFiles<'a>),
    Nothing { why: String },
}

impl<'a> ExamProblem<'a> {
    pub fn is_defined_by(&self, source: &ProgramFiles) -> bool {
        self.prepared.as_ref().is_ok_and(|prepared| prepared.problem.question.is_defined_by(source))
    }

    pub fn tested_in(&self, files: &[File]) -> Result<Vec<ProgramFiles<'a>>, Fault> {
        Ok(self.prepared.as_ref().map_err(Fault::clone)?.problem.question.programs_in(files))
    }

    /// The program in a hand-in that is meant for this problem alone, or why there is none.
    pub fn program_in(
        &self,
        hand_in: &HandIn,
        languages: &'a Languages,
    ) -> Result<Found<'a>, Fault> {
        let prepared = self.prepared.as_ref().map_err(Fault::clone)?;
        let (naming, passes_samples) =
            (&Naming::new(&[&self.entry.id]), &|_, source: &_| prepared.passes_samples(source));
        let defines = &|_, source: &ProgramFiles| self.is_defined_by(source);
        let tested_in = &|_, files: &[File]| self.tested_in(files);
        match (Placer { naming, languages, problems: 1, passes_samples, defines, tested_in })
            .place(hand_in, &[FileDecision::Open])
            .0
            .remove(0)
        {
            Placement::Chosen(source, _) => Ok(Found::Program(source)),
            Placement::Missing => Ok(Found::Nothing { why: "no program found".into() }),
            Placement::Unresolved(why, _) => Ok(Found::Nothing { why }),
            Placement::Fault(fault) => Err(fault),
        }
    }
}
