//! A copy of a C or C++ program that reports its leaks and its invalid accesses.

use regex::regex;

use super::{Builder, ProgramFiles, Recipe, Role, Runnable};
use crate::model::{Fault, File, Size, text};
use crate::sandbox::{Job, Outcome};

/// Without optimisation, so that no faulty line is left out of the build.
const FLAGS: &[&str] = &[
    "-O0",
    "-g1",
    "-Wno-error",
    "-U_FORTIFY_SOURCE",
    "-fsanitize=address",
    "-fno-omit-frame-pointer",
];

const LEAK_FINDER: &str = "judge-leaks.so";
/// What the leak finder prints as it starts, if the program has the sanitizer.
const GREETING: &str = "Memory is being watched.";

const OPTIONS: &str = "ASAN_OPTIONS=detect_leaks=0:verify_asan_link_order=0:print_legend=0:\
    allocator_may_return_null=1:detect_stack_use_after_return=0:quarantine_size_mb=64";

/// The sanitizer's own needs.
const SLOWER: u32 = 20;
const MORE_MEMORY: Size = Size::mib(512);

impl<'a> Builder<'a> {
    /// The copy, whose jobs need [`prepare_watched`].
    pub fn watched(&self, program: &Runnable<'a>) -> Result<Runnable<'a>, Fault> {
        let files = program.watched.get_or_init(|| self.watched_files(&program.recipe));
        Ok(files.clone()?.into_iter().fold(program.clone(), |copy, file| copy.with_file(file)))
    }

    fn watched_files(&self, recipe: &Recipe<'a>) -> Result<Vec<File>, Fault> {
        let built = |recipe, flags| {
            self.with_flags(recipe, flags)?.0.map_err(|error| {
                let log = text::head(&error.log, 4, 400);
                Fault::Machine(format!("`memory_errors` needs the address sanitizer, from the package build-essential:\n{log}"))
            })
        };
        let mut recipe = recipe.clone();
        for file in recipe.sources.iter_mut().chain(&mut recipe.supplied) {
            *file = plainly_built(file);
        }
        let mut files = built(&recipe, FLAGS)?.files;
        let language = self.machine.languages.get("c").unwrap_or(recipe.language);
        let sources = vec![File::new("leaks.c", include_str!("leaks.c"))];
        let finder = ProgramFiles {
            language,
            role: Role::Main,
            files: sources,
            spare: vec![],
            data: vec![],
        };
        files.push(
            built(
                &Recipe::new(&finder),
                &["-shared", "-fPIC", "-pthread", "-Wl,--no-as-needed", "-ldl"],
            )?
            .files[0]
                .at(LEAK_FINDER),
        );
        Ok(files)
    }
}

/// The flags reach only a compiler that is called by its plain name, and the sanitizer must be
/// linked dynamically.
fn plainly_built(file: &File) -> File {
    let is_build_file = regex!(r"(?i)^(?:(?:gnu)?makefile|cmakelists\.txt|.*\.(?:mk|cmake|sh))$");
    let special = regex::bytes::regex!(
        r"(?-u)(?:/usr(?:/local)?)?/bin/(gcc|g\+\+|cc|c\+\+)(?:-\d+)?|\b(gcc|g\+\+)-\d+|-static([\s\x22)]|$)"
    );
    match is_build_file.is_match(file.name()) {
        true => File::new(&file.path, special.replace_all(&file.bytes, b"$1$2$3")),
        false => file.clone(),
    }
}

pub fn prepare_watched(job: &mut Job) {
    job.environment.extend([OPTIONS.into(), format!("LD_PRELOAD=./{LEAK_FINDER}")]);
    job.limits = job.limits.with_time(job.limits.cpu * SLOWER);
    job.limits.memory = job.limits.memory + job.limits.memory + MORE_MEMORY;
    job.limits.output = job.limits.output + Size::mib(1);
}

/// Fails unless the run shows that a program without a report has no memory error.
pub fn check_was_watched(run: &Outcome) -> Result<(), Fault> {
    let stderr = text::decode(&run.stderr);
    let why = match run.stop {
        Some(stop) => format!("the watched copy passed its {stop} limit"),
        None if !stderr.contains(GREETING) => format!(
            "the sanitizer did not start. The build must call the compiler by its plain name, and link dynamically\n{}",
            text::head(&stderr, 3, 300)
        ),
        None => return Ok(()),
    };
    Err(Fault::Machine(format!("its memory could not be checked: {}", why.trim_end())))
}
