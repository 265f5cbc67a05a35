//! A whole program that the problem's own commands build and run, such as a make or CMake project.
//!
//! The answer is a folder, with the problem's included files laid over it.

mod build_file;

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::{Context, MendedCopy, Question, SharedQuestion};
use crate::case::clean_text;
use crate::language::{EXECUTABLE, Language, Utility};
use crate::model::{Fault, File};
use crate::package::{Example, is_build_file};
use crate::program::{Builder, Built, Commands, Permits, ProgramFiles, Recipe, Role};

/// How programs and libraries start, on Linux and on macOS.
const COMPILED: &[&[u8]] = &[b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"!<arch>\n"];

struct Project<'a> {
    context: Context<'a>,
    build: Option<&'a str>,
    run: &'a str,
    /// Where the instructor's own files have a project's files, from its top folder.
    usual_paths: HashSet<String>,
    /// The problem brings the build file, so a student's own says nothing of where the top is.
    has_build_file: bool,
}

pub fn recognise(context: Context<'_>) -> Option<SharedQuestion<'_>> {
    let Context { entry, package, machine } = context;
    let run = entry.run.as_deref()?;
    let solutions = package.examples.iter().flat_map(|example| &example.program.files);
    let starter = package.files.iter().filter_map(|file| file.path.strip_prefix("starter/"));
    let mut usual_paths: HashSet<_> =
        solutions.map(|file| &*file.path).chain(starter).map(str::to_owned).collect();
    let included = machine.languages.iter().flat_map(|language| package.included(language));
    let build_files: Vec<_> = included.filter(is_build_file).collect();
    for file in &build_files {
        let text = file.text();
        let words = text.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c));
        usual_paths.extend(words.map(str::to_owned));
    }
    Some(Arc::new(Project {
        context,
        build: entry.build.as_deref(),
        run,
        usual_paths,
        has_build_file: !build_files.is_empty(),
    }))
}

impl<'a> Question<'a> for Project<'a> {
    fn context(&self) -> Context<'a> {
        self.context
    }

    fn takes_commands(&self) -> bool {
        true
    }

    fn missing_packages(&self) -> Vec<String> {
        let package = self.context.package;
        let files = package.files.iter().filter(|file| is_build_file(file));
        let texts: String = files.map(|file| file.text()).collect();
        let all = format!("{} {} {texts}", self.build.unwrap_or_default(), self.run);
        let missing = Utility::named_in(&all).filter(|utility| utility.find().is_err());
        missing.map(|utility| utility.package.into()).collect()
    }

    fn programs_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        self.tops(files).iter().filter_map(|top| self.program_at(top, files)).collect()
    }

    fn example(&self, example: &Example) -> Option<ProgramFiles<'a>> {
        self.program_at("", &example.program.files)
    }

    fn compile(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'a>, Fault> {
        let Context { package, machine, .. } = self.context;
        let all: Vec<_> = source.all_files().cloned().collect();
        let mut recipe = match self.tops(&all).first() {
            Some(top) => {
                let files = source.files.iter().filter_map(|file| inside(top, file)).collect();
                let data = source.data.iter().filter_map(|file| inside(top, file)).collect();
                let mut recipe = Recipe::in_place(ProgramFiles { files, ..source.clone() });
                (recipe.supplied, recipe.data) = (Vec::new(), data);
                recipe
            }
            None => Recipe::new(source),
        };
        let is_other = |file: &mut File| !self.is_source(file, source.language);
        recipe.supplied.extend(recipe.sources.extract_if(.., is_other));

        let included = package.included(source.language);
        let has_rules = included.iter().any(|file| is_makefile(&file.path));
        let is_kept = |file: &File| {
            included.iter().all(|other| other.path != file.path)
                && !(has_rules && is_makefile(&file.path))
        };
        recipe.data.retain(is_kept);
        recipe.supplied.retain(is_kept);
        recipe.include(&included, machine.languages);
        recipe.supplied.iter_mut().filter(|file| is_build_file(file)).for_each(tidy);

        let build_files: Vec<_> =
            recipe.supplied.iter().filter(|it| is_build_file(it)).cloned().collect();
        let commands = Commands::new(self.build, self.run, &build_files, machine.sandbox()?)?;
        // Whatever it is, a file in the program's place would keep `make` from building it.
        let built = commands.started_file().filter(|_| self.build.is_some());
        recipe.data.retain(|file| Some(&file.path) != built.as_ref());
        recipe
            .supplied
            .retain(|file| Some(&file.path) != built.as_ref() || included.contains(file));
        recipe.commands = Some(commands.into());
        Builder::new(machine).build(&recipe, permits)
    }

    fn mended(&self, source: &ProgramFiles<'a>, log: &str) -> Result<Vec<MendedCopy<'a>>, Fault> {
        let all: Vec<_> = source.all_files().cloned().collect();
        let top = self.tops(&all).into_iter().next().unwrap_or_default();
        let solution = self.context.package.examples.iter().find(|it| it.folder == "accepted");
        let copies = [
            build_file::with_tabs(source, log),
            build_file::with_program_renamed(source, log),
            solution
                .filter(|_| !self.has_build_file)
                .and_then(|it| build_file::with_those_of(&it.program.files, source, &top)),
        ];
        Ok(copies.into_iter().flatten().collect())
    }

    fn can_be_rebuilt(&self) -> bool {
        self.build.is_none()
    }

    fn can_be_fitted(&self) -> bool {
        true
    }
}

impl<'a> Project<'a> {
    /// The folders that look most like the top of the project, each with its last `/`.
    fn tops(&self, files: &[File]) -> Vec<String> {
        let with_build_file: BTreeSet<_> = (files.iter().filter(|file| is_build_file(file)))
            .map(|file| &file.path[..file.path.len() - file.name().len()])
            .collect();
        let mut counts = std::collections::BTreeMap::<_, usize>::new();
        for File { path, .. } in files.iter().filter(|file| !is_build_file(file)) {
            let starts = [0].into_iter().chain(path.match_indices('/').map(|(at, _)| at + 1));
            for start in starts.filter(|&start| self.usual_paths.contains(&path[start..])) {
                *counts.entry(&path[..start]).or_default() += 1;
            }
        }
        let most = counts.values().max().copied();
        let likeliest = counts.into_iter().filter(|(_, count)| Some(*count) == most);
        let tops: BTreeSet<_> = match self.has_build_file || with_build_file.is_empty() {
            true => likeliest.map(|(top, _)| top).collect(),
            false => with_build_file,
        };
        let is_outermost =
            |top: &&&str| !tops.iter().any(|other| other != *top && top.starts_with(other));
        tops.iter().filter(is_outermost).map(|&top| top.to_owned()).collect()
    }

    /// Its language is that of most of its code, the solution's if it has any in that.
    fn program_at(&self, top: &str, files: &[File]) -> Option<ProgramFiles<'a>> {
        let languages = self.context.machine.languages;
        let is_compiled = |file: &File| COMPILED.iter().any(|start| file.bytes.starts_with(start));
        let files: Vec<_> =
            files.iter().filter(|file| file.path.starts_with(top) && !is_compiled(file)).collect();
        let files = self.without_strangers(files);
        let rank = |language: &&Language| {
            let has = |file: &File| languages.of(file).is_some_and(|it| it.id == language.id);
            let is_usual = self.usual_paths.iter().any(|path| has(&File::new(path, "")));
            let size: usize = files.iter().filter(|it| has(it)).map(|it| it.bytes.len()).sum();
            (language.id != EXECUTABLE, is_usual, size)
        };
        let used: Vec<_> = files.iter().filter_map(|file| languages.of(file)).collect();
        let present = languages.iter().filter(|it| used.iter().any(|used| used.id == it.id));
        let language = present.max_by_key(rank)?;

        let is_shown = |file: &File| {
            self.is_source(file, language) || is_build_file(file) || file.bytes.starts_with(b"#!")
        };
        let (mut files, data): (Vec<_>, Vec<_>) = files.into_iter().cloned().partition(is_shown);
        files.sort_by_cached_key(|file| {
            let is_code = self.is_source(file, language) && !language.is_header(file);
            let is_usual = self.usual_paths.contains(&file.path[top.len()..]);
            (!is_code, language.has_main(&file.text()) == Some(false), !is_usual)
        });
        Some(ProgramFiles { language, role: Role::Main, files, spare: Vec::new(), data })
    }

    /// Without the code that nothing names, which in a shared folder answers other problems.
    fn without_strangers<'f>(&self, mut files: Vec<&'f File>) -> Vec<&'f File> {
        let Context { package, machine, .. } = self.context;
        let included = machine.languages.iter().flat_map(|language| package.included(language));
        let commands = format!("{} {}", self.build.unwrap_or_default(), self.run);
        let mut rules: Vec<_> = included.filter(is_build_file).collect();
        rules.extend(files.iter().filter(|file| is_build_file(file)).map(|&file| file.clone()));
        rules.push(File::new("", commands));
        let takes_all = |file: &File| {
            ["*.", "/*", "aux_source", "find "].iter().any(|it| file.text().contains(it))
        };
        if rules.iter().any(takes_all) {
            return files;
        }
        let is_code = |file: &File| machine.languages.of(file).is_some();
        let mut words = HashSet::new();
        let mut reading = rules;
        let mut unnamed: Vec<_> =
            files.iter().copied().filter(|file| !is_build_file(file)).collect();
        while let Some(file) = reading.pop() {
            let text = file.text();
            let named = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '-');
            words.extend(named.map(str::to_lowercase));
            let is_named = |file: &mut &File| {
                let start = file.stem().split(['.', ' ']).next().unwrap_or_default();
                words.contains(&start.to_lowercase())
            };
            reading.extend(unnamed.extract_if(.., is_named).cloned());
        }
        unnamed.retain(|file| is_code(file));
        if files.iter().filter(|file| is_code(file)).count() > unnamed.len() {
            files.retain(|file| unnamed.iter().all(|other| other.path != file.path));
        }
        files
    }

    fn is_source(&self, file: &File, language: &Language) -> bool {
        let languages = self.context.machine.languages;
        language.is_header(file) || languages.of(file).is_some_and(|it| it.id == language.id)
    }
}

fn inside(top: &str, file: &File) -> Option<File> {
    Some(file.at(file.path.strip_prefix(top)?))
}

fn is_makefile(path: &str) -> bool {
    matches!(path.to_lowercase().trim_end_matches(".txt"), "makefile" | "gnumakefile")
}

/// Undoes what editors on other systems do to a build file's name and line ends.
fn tidy(file: &mut File) {
    let path = match &*file.path {
        path if is_makefile(path) => "Makefile",
        path if path.eq_ignore_ascii_case("CMakeLists.txt") => "CMakeLists.txt",
        path => path,
    };
    *file = File::new(path, clean_text(&file.bytes));
}
