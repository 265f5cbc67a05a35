//! SQL questions, on SQLite. Each case starts from a new copy of the problem's database, which its
//! standard input may fill.
//!
//! A driver runs the file and prints its results as tables. They are compared here, outside the
//! sandbox, as rows and not as text.

mod comparison;
mod table;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use comparison::{Comparison, Order};

use super::{Context, Judgement, Question, SharedQuestion};
use crate::case::{Case, Input, clean_text};
use crate::config;
use crate::language::{Language, SQL};
use crate::model::{Fault, File, text};
use crate::package::tool_limits;
use crate::program::{
    Builder, Built, CompileError, Permits, ProgramFiles, Recipe, Runnable, Runner,
};
use crate::sandbox::Outcome;

// The scripts and the language's table know these names too.
const DRIVER: (&str, &str) = ("judge_sql.py", include_str!("scripts/judge_sql.py"));
const PREPARER: (&str, &str) = ("judge_prepare.py", include_str!("scripts/judge_prepare.py"));
const SHRINKER: (&str, &str) = ("judge_shrink.py", include_str!("scripts/judge_shrink.py"));
const DATABASE: &str = "judge-database.db";
const IS_SOLUTION: &str = "judge-solution";

const TIME_TO_SHRINK: Duration = Duration::from_secs(10);

struct Sql<'a> {
    context: Context<'a>,
    /// `database.sql` or `database.db`.
    stated: &'a File,
    /// The ready database, and what goes with it.
    made: OnceLock<Result<Vec<File>, Fault>>,
    solution: Option<File>,
}

pub fn recognise(context: Context<'_>) -> Option<SharedQuestion<'_>> {
    let Context { package, machine, .. } = context;
    let named = |name| package.files.iter().find(|file| file.path.eq_ignore_ascii_case(name));
    let stated = ["database.db", "database.sql", "database.sql.txt"].into_iter().find_map(named)?;
    let accepted = package.examples.iter().filter(|example| example.folder == "accepted");
    let solutions: Vec<_> =
        accepted.filter_map(|it| it.program.source(machine.languages, None)).collect();
    let solution = solutions.iter().find(|it| it.language.id == SQL).map(|it| tidied(it.entry()));
    if solution.is_none() && !solutions.is_empty() {
        return None;
    }
    Some(Arc::new(Sql { context, stated, made: OnceLock::new(), solution }))
}

impl<'a> Question<'a> for Sql<'a> {
    fn context(&self) -> Context<'a> {
        self.context
    }

    fn describe(&self) -> Option<String> {
        let order = match self.comparison().order {
            Order::AsRanked { in_bare_rows: true } | Order::Always => "in the solution's order",
            _ => "in any order",
        };
        Some(format!("By the rows that it gives or changes, {order}, as it is SQL"))
    }

    fn public_files(&self) -> Vec<File> {
        vec![self.stated.clone()]
    }

    fn refusal(&self, language: &Language, _: &ProgramFiles) -> Option<String> {
        let why = || format!("It is in {}, and the question asks for a .sql file.", language.name);
        (language.id != SQL).then(why)
    }

    fn compile(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'a>, Fault> {
        let mut recipe = Recipe::new(source);
        recipe.sources = vec![tidied(&recipe.sources[0])];
        recipe.supplied.push(File::new(DRIVER.0, DRIVER.1));
        Builder::new(self.context.machine).build_by(
            &|recipe| self.checked(recipe),
            &recipe,
            permits,
        )
    }

    fn compile_solution(&self, source: &ProgramFiles<'a>) -> Result<Built<'a>, Fault> {
        let mut built = self.compile(source, &|_| false)?;
        if self.comparison().order != Order::Never {
            built = built.map(|program| program.with_file(File::new(IS_SOLUTION, "")));
        }
        Ok(built)
    }

    fn judge_output(&self, case: &Case, output: &str) -> Option<Judgement> {
        Some(self.comparison().judge(case.expected.output(), output))
    }

    fn shown_answer(&self, case: &Case) -> String {
        table::without_ranks(&case.expected.to_string())
    }

    fn simpler_input(&self, program: &Runnable, input: &Input) -> Result<Option<Input>, Fault> {
        let Some(solution) = &self.solution else { return Ok(None) };
        let solution = solution.at("judge-solution.sql");
        let files = [&*solution.path, &program.recipe.sources[0].path];
        let arguments: Vec<_> =
            files.into_iter().chain(input.args.iter().map(|it| &**it)).collect();
        let run =
            self.run_script(&program.with_file(solution.clone()), SHRINKER, &arguments, input)?;
        let has_found = run.succeeded() && !run.stdout.is_empty();
        Ok(has_found.then(|| input.with_text(&text::decode(&run.stdout))))
    }
}

impl<'a> Sql<'a> {
    /// A mistake that shows with no row in sight is an error of the build, which the student may read.
    fn checked(&self, recipe: &Recipe<'a>) -> Result<Built<'a>, Fault> {
        let mut program = match Builder::new(self.context.machine).compile(recipe)? {
            Ok(program) => program,
            failed => return Ok(failed),
        };
        program.files.extend(self.database(&program)?);

        let fixtures = &self.context.package.fixtures;
        let adds_names = fixtures.iter().any(|it| has_word(it.case.input.text(), "create"));
        let arguments = [if adds_names { "syntax" } else { "all" }, &recipe.sources[0].path];
        let checked = self.run_script(&program, PREPARER, &arguments, &Input::default())?;
        Ok(match text::decode(&checked.stdout).trim() {
            "" => Ok(program),
            error => Err(CompileError::new(error)),
        })
    }

    fn comparison(&self) -> Comparison {
        let entry = self.context.entry;
        let order = match entry.compare {
            Some(config::Comparison::Rows) => Order::Never,
            Some(config::Comparison::Lines | config::Comparison::Exact) => Order::Always,
            _ => {
                let sql = self.context.machine.languages.get(SQL).zip(self.solution.as_ref());
                let code = sql.map(|(sql, solution)| sql.without_comments(&solution.text()));
                Order::AsRanked { in_bare_rows: code.is_some_and(|code| has_word(&code, "order")) }
            }
        };
        Comparison { order, tolerance: entry.tolerance.map(|tolerance| tolerance.0) }
    }

    /// Made once, so that its statements cost no case any time.
    fn database(&self, program: &Runnable) -> Result<Vec<File>, Fault> {
        let place = self.context.package.place_of(&self.stated.path);
        let make = || {
            if self.stated.bytes.starts_with(b"SQLite format 3\0") {
                return Ok(vec![self.stated.at(DATABASE)]);
            }
            // Only the driver, so that every student's job is the same one.
            let mut maker = program.clone();
            maker.files = vec![File::new(DRIVER.0, DRIVER.1), tidied(self.stated).at("tables.sql")];
            let run =
                self.run_script(&maker, PREPARER, &["make", "tables.sql"], &Input::default())?;
            match run.succeeded() {
                true => Ok(run.written),
                false => Err(Fault::Machine(format!(
                    "{place}: {}",
                    text::tail(text::decode(&run.stderr).trim(), 3, 300)
                ))),
            }
        };
        self.made.get_or_init(make).clone()
    }

    /// Runs another script in the place of the driver.
    fn run_script(
        &self,
        program: &Runnable,
        (name, text): (&str, &str),
        arguments: &[&str],
        input: &Input,
    ) -> Result<Outcome, Fault> {
        let limits = tool_limits(self.context.package);
        let mut job =
            program.job(if name == SHRINKER.0 { limits.with_time(TIME_TO_SHRINK) } else { limits });
        job.command.truncate(job.command.iter().take_while(|word| *word != DRIVER.0).count());
        job.command.extend([name].iter().chain(arguments).map(|&word| word.to_owned()));
        job.files.push(File::new(name, text));
        job.stdin = input.stdin.file("stdin");
        self.context.machine.run(program, job)
    }
}

fn tidied(file: &File) -> File {
    File::new(&*file.path, clean_text(&file.bytes))
}

fn has_word(text: &str, word: &str) -> bool {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').any(|it| it.eq_ignore_ascii_case(word))
}
