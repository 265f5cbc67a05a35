//! The instructor's unit tests in `tests/`, each of which is a case.
//!
//! A `Framework` joins them to a program and to a harness, which runs the tests that it is told to
//! and reports on each (`report`). A run of the accepted solution fixes their `list`, and each
//! `circle` of them is then run apart from those that are more secret.

mod circle;
mod framework;
mod frameworks;
mod joining;
mod kit;
mod layout;
mod list;
mod names;
mod program;
mod publicity;
mod referee;
mod report;
mod running;
mod unbuilt;
mod unit_test;

use std::sync::{Arc, OnceLock};

use circle::Circle;
use framework::FOLDER;
use frameworks::doctest;
use kit::KitList;
use layout::{Layout, StudentsNames};
use list::List;
use program::Harness;
use referee::{Manner, TestReferee};
use unit_test::UnitTest;

use super::renaming::{Rename, Renamed};
use super::{BuildFailure, Built, Context, MendedCopy, Question, SharedQuestion, aside};
use crate::case::{Case, Suite};
use crate::language::{Language, notebook};
use crate::model::{Failure, Fault, File, Group, text};
use crate::package::{Error, Example, Package};
use crate::program::{Permits, ProgramFiles};

struct UnitTests<'a> {
    context: Context<'a>,
    /// With all the tests.
    harness: Harness<'a>,
    solution: Vec<File>,
    /// In a kit.
    stored: Option<KitList>,
    plan: OnceLock<Plan<'a>>,
}

/// What is known once the accepted solution has run.
struct Plan<'a> {
    circles: Vec<Circle<'a>>,
    skipped: Vec<String>,
}

pub fn recognise(context: Context<'_>) -> Option<SharedQuestion<'_>> {
    Some(Arc::new(UnitTests::of(context)?))
}

impl<'a> UnitTests<'a> {
    /// `None` where `tests/` holds no tests of a known framework, or the problem has hidden cases
    /// of its own: a published package may keep anything in a folder of that name.
    fn of(context: Context<'a>) -> Option<Self> {
        let Context { package, machine, .. } = context;
        let has_hidden_cases = package.fixtures.iter().any(|fixture| !fixture.case.is_sample());
        if has_hidden_cases || package.is_built_in() || package.generator.is_some() {
            return None;
        }
        let (lists, mut tests): (Vec<_>, Vec<_>) = (package.files.iter())
            .filter(|file| file.path.starts_with(FOLDER) && !is_left_over(file))
            .cloned()
            .partition(|file| file.path == kit::LIST);
        let starter = inside(&package.files, "starter/");
        let framework = match frameworks::called_for(&tests, machine.languages).first() {
            Some(&(framework, _)) => framework,
            None => {
                if package.fixtures.is_empty() && lists.is_empty() {
                    tests.extend(doctest::of_starter(&starter));
                }
                doctest::files(&tests).next().map(|_| frameworks::DOCTEST)?
            }
        };
        let language = machine.languages.get(framework.runtime().language())?;

        let solution = solution(package, &Layout::empty(language), &tests);
        let stored = lists.first().filter(|_| solution.is_empty());
        let stored: Option<KitList> =
            stored.and_then(|file| serde_json::from_slice(&file.bytes).ok());
        let mut layout = Layout::of(language, &solution, &tests);
        if let Some(list) = &stored {
            layout.asked = list.asked.clone();
        }
        let tests: Vec<_> =
            tests.into_iter().filter(|file| !is_copy(file, &layout, &solution)).collect();
        let is_usable = |file: &File| {
            tests.iter().all(|test| test.name() != file.name()) && !layout.is_for_testing(file)
        };
        let is_needed = |file: &File| {
            solution.iter().chain(&tests).any(|user| user.text().contains(file.stem()))
        };
        let (mut given, on_request): (Vec<_>, _) =
            starter.into_iter().filter(is_usable).partition(is_needed);
        given.extend(package.included(language));
        let harness = Harness { framework, layout, tests, given, on_request, machine };
        Some(Self { context, harness, solution, stored, plan: OnceLock::new() })
    }

    /// The tests that are cases, and how to run them.
    fn planned(
        &self,
        seed: u64,
        counts: &dyn Fn(&Case) -> bool,
    ) -> Result<(Vec<UnitTest>, Plan<'a>), Error> {
        let (harness, Context { package, machine, .. }) = (&self.harness, self.context);
        if let Some(KitList { tests, dropped, .. }) = &self.stored {
            let circles = vec![Circle::in_kit(harness.clone(), tests.clone())];
            let counted = tests.iter().filter(|test| !dropped.contains(&test.id));
            return Ok((counted.cloned().collect(), Plan { circles, skipped: vec![] }));
        }
        frameworks::check_are_of_one(&harness.tests, machine.languages)?;
        let solution = self.programs_in(&self.solution).into_iter().next().ok_or_else(|| {
            Error::Exam(format!(
                "the tests need a solution in {}, in submissions/accepted/: it fixes their list. \
                 To test a whole program in another language, write cases.toml",
                harness.layout.language.name
            ))
        })?;
        let usual = publicity::usual_visibility(&package.files)?;
        let List { tests, skipped } = list::of_solution(harness, &solution, usual, seed)?;
        let counts = |test: &UnitTest| counts(&test.case());
        let counted: Vec<_> = tests.iter().filter(|test| counts(test)).collect();
        if let Some(objection) = counted.iter().find_map(|test| test.objection.as_ref()) {
            let advice = "Correct that, or list the test under `drop`";
            return Err(Error::Exam(format!("{objection}. {advice}")));
        }
        if !counted.is_empty() {
            list::try_nothing(harness, &solution, &counted, seed)?;
        }
        let circles = circle::all(harness, &solution, &tests, &counts, seed)?;
        Ok((tests, Plan { circles, skipped }))
    }

    fn circles(&self) -> &[Circle<'a>] {
        self.plan.get().map_or(&[], |plan| &plan.circles)
    }

    /// The error is what a compiler says of the program alone, so it quotes no test.
    fn referee(
        &self,
        source: &ProgramFiles<'a>,
        permits: Permits,
    ) -> Result<Result<TestReferee<'_, 'a>, String>, Fault> {
        let (layout, mut builds) = (&self.harness.layout, Vec::new());
        let (names, mut program) = (StudentsNames::of(layout, source), None);
        for circle in self.circles() {
            let built = circle.harness.build(source, permits)?;
            let runnable = match (&program, &built) {
                (Some(_), _) => program,
                (None, Ok(built)) => Some(built.runnable.clone()),
                (None, Err(_)) => match self.harness.bare().build(source, permits)? {
                    Ok(bare) => Some(bare.runnable),
                    Err(log) => return Ok(Err(names.restore(&program::of_the_student(&log)))),
                },
            };
            let mismatch = |log: String| {
                Failure::new("the tests do not build with the program", text::head(&log, 12, 1000))
            };
            builds.push((circle, built.map_err(mismatch)));
            program = runnable;
        }
        let program = program.ok_or(Fault::Problem("no test counts".into()))?;
        let is_attempt = layout.is_attempted_by(source);
        Ok(Ok(TestReferee { builds, program, names, is_attempt, manner: Manner::Together }))
    }
}

impl<'a> Question<'a> for UnitTests<'a> {
    fn context(&self) -> Context<'a> {
        self.context
    }

    /// One group for each file, worth what those of its tests that count are worth together.
    fn suite(&self, seed: u64, counts: &dyn Fn(&Case) -> bool) -> Result<Option<Suite>, Error> {
        if self.context.entry.memory_errors {
            return Err(Error::Exam("`memory_errors` needs cases, and not unit tests".into()));
        }
        let (tests, plan) = self.planned(seed, counts)?;
        self.plan.get_or_init(|| plan);
        let mut cases: Vec<_> = tests.iter().map(UnitTest::case).collect();
        cases.sort_by(|a, b| a.group.cmp(&b.group));
        let group = |cases: &[Case]| Group {
            weight: cases.iter().filter(|case| counts(case)).map(|case| case.points).sum(),
            ..Group::plain(&cases[0].group, "")
        };
        let groups = cases.chunk_by(|a, b| a.group == b.group).map(group).collect();
        Ok(Some(Suite { groups, cases }))
    }

    fn has_answers(&self) -> bool {
        false
    }

    fn describe(&self) -> Option<String> {
        let name = self.harness.framework.name();
        Some(match self.plan.get().map(|plan| &plan.skipped[..]) {
            Some(skipped @ [first, ..]) => {
                let count = text::count(skipped.len(), "test");
                format!(
                    "By its tests in {name}. Disabled or skipped, and so left out: {count}, such as {first}"
                )
            }
            _ => format!("By its tests in {name}"),
        })
    }

    /// Their files, and a list in place of the solution.
    fn kit_files(&self, cases: &[Case]) -> Result<Option<Vec<File>>, Error> {
        let Some(public) = self.circles().iter().find(|circle| circle.is_in_kit) else {
            return Ok(Some(vec![]));
        };
        let Harness { layout, given, tests, .. } = &self.harness;
        // The solution holds these as they are given, so they are no part of the answer.
        let is_given = |file: &&File| {
            let is_asked = layout.asked.iter().any(|asked| asked.path == file.path);
            given.contains(file)
                && (!is_asked || layout.language.is_header(file) && self.solution.len() > 1)
        };
        let starter = inside(&self.context.package.files, "starter/");
        let given = starter.iter().filter(is_given).filter(|file| self.solution.contains(file));
        let mut files = kit::files(public, tests, cases)?;
        files.extend(given.map(|file| file.at(format!("starter/{}", file.path))));
        Ok(Some(files))
    }

    fn functions(&self) -> Vec<&str> {
        self.harness.layout.tested_names().map(String::as_str).collect()
    }

    fn is_defined_by(&self, source: &ProgramFiles) -> bool {
        !self.programs_in(&source.files[..1]).is_empty()
    }

    /// There are several where it is unclear which is meant.
    fn programs_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        self.harness.layout.programs_in(files)
    }

    /// A lone file of the solution stands for all of it.
    fn example(&self, example: &Example) -> Option<ProgramFiles<'a>> {
        let files = &example.program.files;
        let is_part = files.iter().all(|file| self.solution.contains(file));
        let files = if is_part { &self.solution } else { files };
        let by_position = || Some(self.harness.layout.program_at(files.first()?, files));
        self.programs_in(files).into_iter().next().or_else(by_position)
    }

    fn possible_renames(&self, source: &ProgramFiles) -> Vec<Rename> {
        let Harness { layout, given, .. } = &self.harness;
        match layout.is_code(source.entry()) {
            true => layout.possible_renames(source, given),
            false => Vec::new(),
        }
    }

    fn joined_up(&self, source: &ProgramFiles<'a>) -> Vec<Renamed<'a>> {
        joining::copies(&self.harness.layout, source)
    }

    fn refusal(&self, language: &Language, source: &ProgramFiles) -> Option<String> {
        let why = || format!("It is in {}, and the tests are not.", language.name);
        (!self.harness.layout.is_code(source.entry())).then(why)
    }

    /// One file may answer several questions, and a syntax error in another answer is not this one's.
    fn build(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'_, 'a>, Fault> {
        let log = match self.referee(source, permits)? {
            Ok(referee) => return Ok(Ok(referee.entrant())),
            Err(log) => log,
        };
        let build = |text: &str| self.referee(&source.with_entry(text), &|_| false);
        let builds = |text: &str| Ok(build(text)?.is_ok());
        let rest = match source.language.runs_source() {
            true => aside::to_build(
                &source.entry().text(),
                source.language,
                &self.functions(),
                &builds,
            )?,
            false => None,
        };
        let referee = rest.as_deref().map(build).transpose()?.and_then(Result::ok);
        Ok(referee.map(TestReferee::entrant).ok_or(BuildFailure { log, doubt: None }))
    }

    fn mended(&self, source: &ProgramFiles<'a>, _: &str) -> Result<Vec<MendedCopy<'a>>, Fault> {
        aside::without_unfinished(source, &self.functions(), &|copy| {
            Ok(self.referee(copy, &|_| false)?.is_ok())
        })
    }

    fn can_be_rebuilt(&self) -> bool {
        false
    }
}

/// The files in `submissions/accepted/`, or its first folder if no code lies directly in it.
fn solution(package: &Package, layout: &Layout, tests: &[File]) -> Vec<File> {
    let all = inside(&package.files, "submissions/accepted/");
    let code = || all.iter().filter(|file| layout.is_code(file));
    // A folder that the tests name is part of the solution's paths.
    let is_named = |folder: &str| {
        let imports =
            |test| names::imported(layout.language, test).contains(&folder.to_lowercase());
        // A test may also load a module by a string, such as "src.calc".
        let holds_path = |test: &File| {
            code().any(|file| test.text().contains(&format!("{folder}.{}", file.stem())))
        };
        tests.iter().any(|test| imports(test) || holds_path(test))
            && code().all(|file| file.stem() != folder)
    };
    match code().find_map(|file| file.path.split_once('/')) {
        Some((folder, _)) if code().all(|file| !file.folder().is_empty()) && !is_named(folder) => {
            inside(&all, &format!("{folder}/"))
        }
        _ => all,
    }
}

/// A copy of the solution that lies among the tests must not be tested in the student's place.
fn is_copy(file: &File, layout: &Layout, solution: &[File]) -> bool {
    let is_solution = solution.iter().any(|own| own.bytes == file.bytes);
    layout.asked.iter().any(|asked| {
        file.path[FOLDER.len()..] == asked.path || is_solution && asked.path.ends_with(file.name())
    })
}

fn inside(files: &[File], folder: &str) -> Vec<File> {
    let own = files.iter().filter(|file| !is_left_over(file));
    let own = own.filter_map(|file| Some(file.at(file.path.strip_prefix(folder)?)));
    notebook::as_scripts(&Vec::from_iter(own))
}

/// What running the tests by hand leaves behind.
fn is_left_over(file: &File) -> bool {
    matches!(file.extension(), "pyc" | "class" | "o")
}
