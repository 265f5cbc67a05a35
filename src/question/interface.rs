//! What a kind of question must say. Each default is what a whole program needs.

use std::borrow::Cow;
use std::sync::Arc;

use super::entrant::{BuildFailure, Built, Entrant, MendedCopy};
use super::judgement::Judgement;
use super::renaming::{Rename, Renamed};
use crate::case::{Case, Content, Expected, Input, Returned, Suite};
use crate::config::ProblemEntry;
use crate::language::Language;
use crate::model::{Failure, Fault, File};
use crate::package::{Error, Example, Package};
use crate::program::{self, Builder, Machine, Permits, ProgramFiles, Recipe, Runnable};
use crate::sandbox::{Job, Outcome};

pub type SharedQuestion<'a> = Arc<dyn Question<'a> + 'a>;

/// The problem that a question belongs to, and the machine that it is judged on.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub entry: &'a ProblemEntry,
    pub package: &'a Package,
    pub machine: &'a Machine<'a>,
}

/// What a run did, channel by channel, apart from how it ended.
pub struct Effects<'o> {
    pub stdout: Cow<'o, [u8]>,
    pub stderr: Cow<'o, [u8]>,
    pub written: &'o [File],
    pub returned: Option<Returned>,
    /// The case itself ran, and not just the loading of the program.
    pub has_started: bool,
}

pub trait Question<'a>: Send + Sync {
    fn context(&self) -> Context<'a>;

    // Setting it.

    /// Its cases, where they are not the package's. Only those for which `counts` holds are sound.
    fn suite(&self, _seed: u64, _counts: &dyn Fn(&Case) -> bool) -> Result<Option<Suite>, Error> {
        Ok(None)
    }

    /// Whether the problem's `build` and `run` take the place of the language's own commands.
    fn takes_commands(&self) -> bool {
        false
    }

    /// A case as it was stated or generated, in this kind's terms; or why it cannot be one.
    fn adopt(&self, case: Case) -> Result<Case, String> {
        Ok(case)
    }

    /// Whether a solution's run says what is expected of an input. Only then can inputs be made up,
    /// shrunk and shown.
    fn has_answers(&self) -> bool {
        true
    }

    /// What the solution's run makes expected of every program, apart from its status.
    fn expected_from(&self, _input: &Input, solution: Effects) -> Expected {
        solution.all()
    }

    /// Whether a program that does nothing returns this.
    fn is_nothing(&self, _returned: &Returned) -> bool {
        false
    }

    /// How it is judged, in a line, unless that is by comparing outputs.
    fn describe(&self) -> Option<String> {
        None
    }

    /// What a kit needs to run the public ones of `cases`, where that is not the samples.
    fn kit_files(&self, _cases: &[Case]) -> Result<Option<Vec<File>>, Error> {
        Ok(None)
    }

    /// The problem's files that students need, beyond the usual ones.
    fn public_files(&self) -> Vec<File> {
        Vec::new()
    }

    /// What must be installed beyond a language's tools, and is not.
    fn missing_packages(&self) -> Vec<String> {
        Vec::new()
    }

    // Finding the answer to it in a hand-in.

    /// The functions that the cases call. If there are any, the answer is only what they reach.
    fn functions(&self) -> Vec<&str> {
        Vec::new()
    }

    /// Whether a program holds what the cases use by name.
    fn is_defined_by(&self, _source: &ProgramFiles) -> bool {
        false
    }

    /// The programs among `files` that it knows for its own, though they may have no `main`.
    fn programs_in(&self, _files: &[File]) -> Vec<ProgramFiles<'a>> {
        Vec::new()
    }

    fn example(&self, example: &Example) -> Option<ProgramFiles<'a>> {
        example.program.source(self.context().machine.languages, example.entry.as_deref())
    }

    /// The program's names, each in place of one that the cases use and it lacks.
    fn possible_renames(&self, _source: &ProgramFiles) -> Vec<Rename> {
        Vec::new()
    }

    /// Copies in which the cases can reach what the program has under the right name.
    fn joined_up(&self, _source: &ProgramFiles<'a>) -> Vec<Renamed<'a>> {
        Vec::new()
    }

    /// Why a program in this language cannot be judged, if it cannot.
    fn refusal(&self, _language: &Language, _source: &ProgramFiles) -> Option<String> {
        None
    }

    // Running it.

    fn compile(
        &self,
        source: &ProgramFiles<'a>,
        permits: Permits,
    ) -> Result<program::Built<'a>, Fault> {
        let context = self.context();
        Builder::new(context.machine).build(&context.recipe(source), permits)
    }

    fn compile_solution(&self, source: &ProgramFiles<'a>) -> Result<program::Built<'a>, Fault> {
        self.compile(source, &|_| false)
    }

    fn build(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'_, 'a>, Fault> {
        Ok(match self.compile(source, permits)? {
            Ok(program) => Ok(self.entrant(program)),
            Err(error) => Err(BuildFailure { log: error.log, doubt: None }),
        })
    }

    /// What to try for a program whose build failed with this log, the smallest change first.
    fn mended(&self, _source: &ProgramFiles<'a>, _log: &str) -> Result<Vec<MendedCopy<'a>>, Fault> {
        Ok(Vec::new())
    }

    /// A program that was built in the usual way, ready for the cases.
    fn entrant(&self, program: Runnable<'a>) -> Entrant<'_, 'a> {
        Entrant::new(program)
    }

    /// Whether a failing program is built again with other flags.
    fn can_be_rebuilt(&self) -> bool {
        true
    }

    /// Whether giving a program its input in another way could help it.
    fn can_be_fitted(&self) -> bool {
        false
    }

    /// Gives the job its call or its standard input. It has its arguments and files.
    fn give(&self, job: &mut Job, _program: &Runnable, input: &Input) {
        job.stdin = input.stdin.file("stdin");
    }

    fn effects<'o>(&self, run: &'o Outcome) -> Effects<'o> {
        let (stdout, stderr) = (run.stdout[..].into(), run.stderr[..].into());
        Effects { stdout, stderr, written: &run.written, returned: None, has_started: true }
    }

    /// Its own ruling on an output, in place of the problem's rule of comparison.
    fn judge_output(&self, _case: &Case, _output: &str) -> Option<Judgement> {
        None
    }

    /// What a case expects, as people are shown it.
    fn shown_answer(&self, case: &Case) -> String {
        case.expected.to_string()
    }

    /// A small input on which a program may fail as it does on `input`. It is tried before it is shown.
    fn simpler_input(&self, _program: &Runnable, _input: &Input) -> Result<Option<Input>, Fault> {
        Ok(None)
    }

    /// Why a call did not end as `wanted`, if it did not. The suite's answers give the scale.
    fn check_call(
        &self,
        _: &Input,
        _wanted: &Returned,
        _: &Effects,
        _: &Language,
        _: &Suite,
    ) -> Result<(), Failure> {
        Err(Failure::new("nothing was called", ""))
    }
}

impl<'a> Context<'a> {
    /// The program with the files that the problem adds to it.
    pub fn recipe(self, source: &ProgramFiles<'a>) -> Recipe<'a> {
        let mut recipe = Recipe::new(source);
        recipe.include(&self.package.included(source.language), self.machine.languages);
        recipe
    }
}

impl Effects<'_> {
    /// All that a program must do to do the same. Standard error counts only where it is stated.
    pub fn all(self) -> Expected {
        let is_runtimes = |file: &&File| {
            file.path.split('/').any(|part| part.starts_with('.') || part == "__pycache__")
        };
        let written = self.written.iter().filter(|file| !is_runtimes(file));
        Expected {
            files: Some(
                written.map(|file| (file.path.clone(), Content::of(&file.bytes))).collect(),
            ),
            returned: self.returned,
            ..Expected::printing(Content::of(&self.stdout))
        }
    }
}
