//! Function questions: a case's input is a call, and its answer is the value.
//!
//! A `driver` in the program's language loads it, makes the call and sends a `reply`. Values are
//! compared here, outside the sandbox, so no program ever sees an answer.

mod answer;
mod check;
mod compiled;
mod driver;
mod errors;
mod literal;
mod procedure;
mod reply;
#[cfg(test)]
mod tests;
mod value;

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use answer::Answer;
use check::Checker;
use compiled::Compiled;
use driver::{Driver, Task};
use literal::called_in;
use procedure::Procedure;
use reply::Reply;
use value::{Closeness, Dialect, Value};

use super::outline::Outline;
use super::renaming::Rename;
use super::{
    Bench, BuildFailure, Built, ChangedCopy, Context, Counts, Effects, Entrant, MendedCopy,
    Question, SharedQuestion, aside,
};
use crate::case::{Call, Case, Expected, Input, Printed, Returned, Suite};
use crate::config::InputKind;
use crate::language::Language;
use crate::model::{Failure, Fault, File, text};
use crate::program::{self, Builder, Permits, ProgramFiles, Role, Runnable};
use crate::sandbox::{Job, Outcome};

struct Functions<'a> {
    context: Context<'a>,
    /// Those that the fixtures call, less the language's own where a solution shows which those are.
    called: BTreeSet<String>,
    /// Those whose answer may be left in an argument.
    in_place: OnceLock<BTreeSet<&'a str>>,
    closeness: OnceLock<Closeness>,
    compiled: Compiled<'a>,
}

pub fn recognise(context: Context<'_>) -> Option<SharedQuestion<'_>> {
    let inputs = || context.package.fixtures.iter().map(|fixture| &fixture.case.input);
    if context.entry.input != InputKind::Call && inputs().all(|input| input.call.is_none()) {
        return None;
    }
    let called = tested(inputs().flat_map(|input| called_in(input.text())).collect(), context);
    let cases = context.package.fixtures.iter().map(|fixture| &fixture.case);
    let inputs_of = |is_sample| {
        let cases = cases.clone().filter(|case| case.is_sample() == is_sample);
        cases.map(|case| as_call(case.input.clone())).collect()
    };
    let hidden = if context.entry.is_in_kit { Vec::new() } else { inputs_of(false) };
    let compiled = Compiled::new(context, inputs_of(true), hidden);
    Some(Arc::new(Functions {
        context,
        called,
        in_place: OnceLock::new(),
        closeness: OnceLock::new(),
        compiled,
    }))
}

/// Of the names that the cases call, those that the solution defines. All, if it defines none.
fn tested(called: BTreeSet<&str>, context: Context) -> BTreeSet<String> {
    let mut defined = BTreeSet::new();
    for (file, language) in solution_files(context) {
        let text = file.text();
        let outline = Outline::of(&text, language);
        defined.extend(called.iter().filter(|name| outline.defines(name)));
    }
    if defined.is_empty() { called } else { defined }.into_iter().map(str::to_owned).collect()
}

fn solution_files(
    Context { package, machine, .. }: Context<'_>,
) -> impl Iterator<Item = (&File, &Language)> {
    let solutions = package.examples.iter().filter(|example| example.folder == "accepted");
    let files = solutions.flat_map(|example| &example.program.files);
    files.filter_map(|file| Some((file, machine.languages.of_code(file)?)))
}

impl<'a> Question<'a> for Functions<'a> {
    fn context(&self) -> Context<'a> {
        self.context
    }

    /// An `.in` file holds the call, and an `.ans` file its value.
    fn adopt(&self, mut case: Case) -> Result<Case, String> {
        let package = self.context.package;
        if !package.checkers.is_empty() || package.is_built_in() {
            return Err("the problem judges whole programs, so it can have no calls".into());
        }
        if case.input.call.is_none() {
            case.input = as_call(case.input);
            if let Some(Printed::Whole(value)) = case.expected.stdout.take() {
                case.expected.returned = Some(Returned::Value(value.text().into()));
            }
        }
        match &case.expected.returned {
            _ if !is_code(&case.input) && !case.input.text().contains('(') => {
                Err("it must hold a call, such as `area(2, 3)`".into())
            }
            Some(Returned::Value(value)) if value.trim().is_empty() => {
                Err("its answer is empty. Write the value, such as `None` or `''`".into())
            }
            _ => Ok(case),
        }
    }

    /// What a call prints counts where its case says so, or it has nothing else to show.
    fn expected_from(&self, input: &Input, solution: Effects) -> Expected {
        let all = solution.all();
        let has_printed = !all.output().trim().is_empty();
        let procedure = || Procedure::called_by(input, self.context);
        let returned = match all.returned.clone() {
            Some(Returned::Error(kinds)) => Some(Returned::Error(errors::type_of(&kinds).into())),
            Some(Returned::Value(value)) if !is_code(input) => {
                let value =
                    answer::expected(input, &value, || !has_printed && procedure().is_some());
                Some(Returned::Value(value.into()))
            }
            _ => None,
        };
        // Such a function must be silent where the solution is.
        let only_prints = returned.as_ref().is_some_and(|it| self.is_nothing(it))
            && procedure().is_some_and(|it| has_printed || it.can_print);
        let stdout = all.stdout.clone().filter(|_| is_code(input) || only_prints);
        Expected { returned, stdout, ..all }
    }

    fn is_nothing(&self, returned: &Returned) -> bool {
        matches!(returned, Returned::Value(value) if literal::read(value.trim()) == Value::Null)
    }

    fn describe(&self) -> Option<String> {
        Some("By the values that the calls return, as it asks for functions".into())
    }

    fn functions(&self) -> Vec<&str> {
        self.called.iter().map(String::as_str).collect()
    }

    fn is_defined_by(&self, source: &ProgramFiles) -> bool {
        // A compiled program may start in a file that only includes the one with the function.
        let most = if compiled::serves(source.language) { source.files.len() } else { 1 };
        let defines = |file: &File| {
            let text = file.text();
            let outline = Outline::of(&text, source.language);
            self.called.iter().any(|name| outline.defines(name))
        };
        can_call(source.language) && source.files.iter().take(most).any(defines)
    }

    /// A class or a template may be all in a header, which is then the program.
    fn programs_in(&self, files: &[File]) -> Vec<ProgramFiles<'a>> {
        let languages = self.context.machine.languages;
        let headers = files.iter().filter(|file| languages.of(file).is_none());
        let solution =
            solution_files(self.context).map(|(_, language)| language).find(|it| it.is_c_or_cpp());
        let program = |file: &File| {
            let own = languages.of_code(file)?;
            let language =
                solution.filter(|it| it.is_header(file) && it.id == "cpp").unwrap_or(own);
            let source = ProgramFiles {
                language,
                role: Role::Fragment,
                files: vec![file.clone()],
                spare: vec![],
                data: vec![],
            };
            (language.is_c_or_cpp() && self.is_defined_by(&source)).then_some(source)
        };
        let found: Vec<_> = headers.filter_map(program).collect();
        let has_source = || {
            program::find(files, languages)
                .is_ok_and(|all| all.iter().any(|it| self.is_defined_by(it)))
        };
        if found.is_empty() || has_source() { Vec::new() } else { found }
    }

    fn possible_renames(&self, source: &ProgramFiles) -> Vec<Rename> {
        if !can_call(source.language) {
            return Vec::new();
        }
        let included = self.context.package.included(source.language);
        let texts: Vec<_> = source.files.iter().chain(&included).map(File::text).collect();
        let outlines: Vec<_> =
            texts.iter().map(|text| Outline::of(text, source.language)).collect();
        let is_defined = |name: &&String| outlines.iter().any(|outline| outline.defines(name));
        let called = self.called.iter().filter(is_defined).cloned();
        let defined = outlines[0].functions().map(str::to_owned).chain(called).collect();
        Rename::all(&defined, &self.called)
    }

    fn refusal(&self, language: &Language, _: &ProgramFiles) -> Option<String> {
        let Context { package, machine, .. } = self.context;
        let solutions = package.examples.iter().filter(|example| example.folder == "accepted");
        let files = solutions.flat_map(|example| &example.program.files);
        let languages: Vec<_> = files.filter_map(|file| machine.languages.of(file)).collect();
        let why = if !can_call(language) {
            "only functions in Python 3, JavaScript, PHP, C, C++ and Java are called".to_owned()
        } else if (package.fixtures.iter().any(|fixture| is_code(&fixture.case.input))
            || compiled::serves(language) && self.compiled.needs_source_code())
            && languages.iter().all(|known| known.id != language.id)
        {
            format!("the cases hold code in {}", languages.first()?.name)
        } else {
            return None;
        };
        Some(format!("It is in {}, and {why}.", language.name))
    }

    fn compile(
        &self,
        source: &ProgramFiles<'a>,
        permits: Permits,
    ) -> Result<program::Built<'a>, Fault> {
        match compiled::serves(source.language) {
            true => self.compiled.compile(source, permits),
            false => {
                Builder::new(self.context.machine).build(&self.context.recipe(source), permits)
            }
        }
    }

    /// One file may answer several questions, and a syntax error in another answer is not this one's.
    fn build(&self, source: &ProgramFiles<'a>, permits: Permits) -> Result<Built<'_, 'a>, Fault> {
        let log = match self.compile(source, permits)? {
            Ok(program) => return Ok(Ok(self.entrant(program))),
            Err(error) => error.log,
        };
        let build = |text: &str| self.compile(&source.with_entry(text), &|_| false);
        let builds = |text: &str| Ok(build(text)?.is_ok());
        let text = source.entry().text();
        let rest = match compiled::serves(source.language) {
            true => compiled::without_broken(source, &self.functions(), &log),
            false => aside::to_build(&text, source.language, &self.functions(), &builds)?,
        };
        let program = rest.as_deref().map(build).transpose()?.and_then(Result::ok);
        Ok(program.map(|it| self.entrant(it)).ok_or(BuildFailure { log, doubt: None }))
    }

    fn mended(&self, source: &ProgramFiles<'a>, _: &str) -> Result<Vec<MendedCopy<'a>>, Fault> {
        aside::without_unfinished(source, &self.functions(), &|copy| {
            Ok(self.compile(copy, &|_| false)?.is_ok())
        })
    }

    fn entrant(&self, program: Runnable<'a>) -> Entrant<'_, 'a> {
        let original = program.clone();
        let copier = Arc::new(move |bench: Bench| self.copies(&original, bench));
        Entrant { copier: Some(copier), ..Entrant::new(program) }
    }

    fn give(&self, job: &mut Job, program: &Runnable, input: &Input) {
        job.stdin = input.stdin.file("stdin");
        let Some(driver) = Driver::of(program.recipe.language) else {
            let in_place = self.in_place.get_or_init(|| procedure::may_work_in_place(self.context));
            let may_work_in_place = called_in(input.text()).any(|name| in_place.contains(name));
            return self.compiled.give(job, input, may_work_in_place);
        };
        let call = literal::translate(input.text(), driver.dialect);
        let task = match &call {
            _ if is_code(input) => Task::Code(input.text()),
            Some(call) => Task::Call(call),
            None => Task::Expression(input.text().trim().trim_end_matches(';')),
        };
        driver.order(job, program, &self.to_load(program), task);
    }

    fn effects<'o>(&self, run: &'o Outcome) -> Effects<'o> {
        let Reply { has_started, printed, returned } = Reply::read(&run.stdout);
        let (stdout, stderr) = (printed.into(), run.stderr[..].into());
        Effects { stdout, stderr, written: &run.written, returned, has_started }
    }

    fn check_call(
        &self,
        input: &Input,
        wanted: &Returned,
        did: &Effects,
        language: &Language,
        suite: &Suite,
    ) -> Result<(), Failure> {
        let dialect = Driver::of(language).map_or(Dialect::JavaScript, |driver| driver.dialect);
        let closeness = *self.closeness.get_or_init(|| {
            let answers = suite.cases.iter().filter_map(|case| match &case.expected.returned {
                Some(Returned::Value(value)) => Some(literal::read(Answer::read(value).value)),
                _ => None,
            });
            Closeness::of(answers, self.context.entry.tolerance.map(|tolerance| tolerance.0))
        });
        // A function that works in place may have nothing to change, and its value is still free.
        if let Some(Returned::Value(reply)) = &did.returned
            && self.is_nothing(wanted)
            && procedure::works_in_place(input, suite)
        {
            return check::unchanged(Answer::read(reply).in_place(), input);
        }
        let printed = text::decode(&did.stdout);
        Checker { language, dialect, closeness }.check(wanted, did.returned.as_ref(), &printed)
    }
}

impl<'a> Functions<'a> {
    /// The problem's included sources come first, so that the program and the call can use them.
    fn to_load<'p>(&self, Runnable { recipe, .. }: &'p Runnable) -> Vec<&'p str> {
        let included = self.context.package.included(recipe.language);
        let (entry, others) = recipe.sources.split_first().expect("a program has a source");
        let before = others.iter().filter(|file| included.iter().any(|it| it.path == file.path));
        before.chain([entry]).map(|file| &*file.path).collect()
    }

    /// The program without what keeps it from loading; and then without its test calls too, which
    /// may have used up the time, or taken a name that the function needs.
    fn copies(
        &self,
        program: &Runnable<'a>,
        bench: Bench,
    ) -> Result<Vec<ChangedCopy<'_, 'a>>, Fault> {
        let mut programs = vec![program.clone()];
        for keeps_trials in [true, false] {
            let copy = self.loadable(program, keeps_trials, bench)?;
            if programs.iter().all(|tried| tried.recipe.sources != copy.recipe.sources) {
                programs.push(copy);
            }
        }
        let copy = |program| ChangedCopy { entrant: Entrant::new(program), counts: Counts::Freely };
        Ok(programs.into_iter().skip(1).map(copy).collect())
    }

    fn loadable(
        &self,
        program: &Runnable<'a>,
        keeps_trials: bool,
        bench: Bench,
    ) -> Result<Runnable<'a>, Fault> {
        let (mut copy, language) = (program.clone(), program.recipe.language);
        let Some(driver) = Driver::of(language) else { return Ok(copy) };
        let loaded = self.to_load(program);
        // The files that it imports come first, since its own loading depends on theirs.
        for (at, file) in program.recipe.sources.iter().enumerate().rev() {
            let (paths, task) = match loaded.contains(&&*file.path) {
                true if at > 0 => continue,
                true => (loaded.clone(), Task::Load),
                false => (vec![&*file.path], Task::Import),
            };
            let written = file.text();
            let outline = Outline::of(&written, language);
            // A call may also use the language's own functions, which are not under test.
            let mut tested = self.functions();
            tested.retain(|name| !keeps_trials && outline.defines(name));
            let text = aside::without(&written, language, &outline.trials(&tested));
            let loads = |text: &str| {
                let (bench, file) =
                    (Bench { program: &copy, ..bench }, File::new(&*file.path, text));
                aside::loads(bench, file, |job| driver.order(job, program, &paths, task))
            };
            let failing = aside::to_load(&text, language, &loads)?.unwrap_or_default();
            let text = aside::without(&text, language, &failing);
            if text != written {
                let changed = File::new(&*file.path, text);
                copy = copy.with_file(changed.clone());
                copy.recipe.sources[at] = changed;
            }
        }
        Ok(copy)
    }
}

/// An input with no call has it in the place of standard input.
fn as_call(mut input: Input) -> Input {
    if input.call.is_none() {
        input.call = Some(Call::Function(std::mem::take(&mut input.stdin).text().into()));
        input.was_unended = false;
    }
    input
}

fn can_call(language: &Language) -> bool {
    Driver::of(language).is_some() || compiled::serves(language)
}

fn is_code(input: &Input) -> bool {
    matches!(input.call, Some(Call::Code(_)))
}
