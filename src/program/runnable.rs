//! A built program, and the job that runs it.

use std::sync::Arc;

use super::Recipe;
use crate::language::Command;
use crate::model::{File, Limits, Size};
use crate::sandbox::Job;
use crate::store::Journal;

/// The JVM refuses a larger stack.
const LARGEST_STACK: Size = Size::mib(1024);

#[derive(Clone)]
pub struct Runnable<'a> {
    pub recipe: Recipe<'a>,
    pub build_command: Option<Vec<String>>,
    pub(super) files: Vec<File>,
    pub(super) entry: String,
    pub(super) main_class: Option<String>,
    /// Where its runs are remembered.
    pub(super) journal: Arc<Journal>,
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
        let command = language.run.iter().flat_map(|run| Command::expand(run, &values)).collect();
        let memory = limits.memory + Size::mib(language.extra_memory.into());
        Job::new(command, self.files.clone(), Limits { memory, ..limits })
    }

    /// The memory that a native program's static data asks for before it even starts.
    pub fn static_size(&self) -> Size {
        let segments = |elf: &[u8]| {
            let number = |at: usize| Some(u64::from_le_bytes(*elf.get(at..)?.first_chunk()?));
            let (table, count) = (number(32)? as usize, number(56)? as u16);
            (0..usize::from(count)).filter_map(|n| number(table.checked_add(56 * n + 40)?)).max()
        };
        let programs = self.files.iter().filter(|file| file.bytes.starts_with(b"\x7fELF\x02"));
        Size(programs.filter_map(|file| segments(&file.bytes)).max().unwrap_or(0))
    }
}
