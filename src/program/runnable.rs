//! A built program, and the job that runs it.

use std::sync::{Arc, OnceLock};

use object::LittleEndian;
use object::elf::FileHeader64;
use object::read::elf::{FileHeader, ProgramHeader};

use super::Recipe;
use crate::language::Command;
use crate::model::{Fault, File, Limits, Size};
use crate::sandbox::Job;
use crate::store::Journal;

/// The JVM refuses a larger stack.
const LARGEST_STACK: Size = Size::mib(1024);

#[derive(Clone)]
pub struct Runnable<'a> {
    pub recipe: Recipe<'a>,
    pub build_command: Option<Vec<String>>,
    /// What the compiler wrote, and then what else a run needs.
    pub files: Vec<File>,
    pub(super) entry: String,
    pub(super) main_class: Option<String>,
    /// Where its runs are remembered.
    pub(super) journal: Arc<Journal>,
    /// The files of a copy that watches its memory, once one is needed.
    pub(super) watched: Arc<OnceLock<Result<Vec<File>, Fault>>>,
}

impl Runnable<'_> {
    /// A job within `limits`, and the memory that the language's runtime needs for itself.
    pub fn job(&self, limits: Limits) -> Job {
        let language = self.recipe.language;
        let values = [
            ("{entry}", vec![self.entry.clone()]),
            ("{main_class}", self.main_class.iter().cloned().collect()),
            ("{memory_mib}", vec![limits.memory.in_mib().to_string()]),
            ("{stack_kib}", vec![limits.memory.min(LARGEST_STACK).in_kib().to_string()]),
        ];
        let command = match &self.recipe.commands {
            Some(commands) => commands.run(),
            None => language.run.iter().flat_map(|run| Command::expand(run, &values)).collect(),
        };
        let memory = limits.memory + Size::mib(language.extra_memory.into());
        Job::new(command, self.files.clone(), Limits { memory, ..limits })
    }

    /// The memory that a native program's static data asks for before it even starts.
    pub fn static_size(&self) -> Size {
        let largest_segment = |file: &File| {
            let header = FileHeader64::<LittleEndian>::parse(&*file.bytes).ok()?;
            let segments = header.program_headers(LittleEndian, &*file.bytes).ok()?;
            segments.iter().map(|segment| segment.p_memsz(LittleEndian)).max()
        };
        Size(self.files.iter().filter_map(largest_segment).max().unwrap_or(0))
    }
}
