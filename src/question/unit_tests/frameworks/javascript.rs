//! What Jest and `node:test` share.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use crate::language::Language;
use crate::model::File;
use crate::program::Recipe;
use crate::question::unit_tests::framework::{FOLDER, Framework, Runtime};
use crate::sandbox::Job;

pub const MAIN: &str = "judge_harness/main.cjs";

/// A string that holds a path from its own file, such as `'../calc.js'`.
static RELATIVE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"(["'])(\.\.?/(?:[\w.-]+/)*([\w.-]+))["']"#).expect("valid"));

pub fn equip(recipe: &mut Recipe, tests: &[File], harness: &str) {
    let language = recipe.language;
    let program = recipe.sources.clone();
    recipe.supplied.retain(|file| file.name() != "package.json");
    for file in tests {
        let is_code = language.extensions.iter().any(|known| known == file.extension());
        recipe.supplied.push(if is_code {
            pointed_at(file, &program, tests)
        } else {
            file.clone()
        });
    }
    recipe.supplied.push(package("", &program, language));
    if tests.iter().all(|file| file.path != "tests/package.json") {
        recipe.supplied.push(package(FOLDER, tests, language));
    }
    recipe.supplied.extend([
        File::new(MAIN, harness),
        File::new("judge_harness/report.cjs", include_str!("../harness/report.cjs")),
    ]);
}

/// The harness takes the files of tests.
pub fn start(framework: &dyn Framework, job: &mut Job, recipe: &Recipe) {
    let test_pattern = regex!(r"(?m)^\s*(await )?x?(describe|suite|test|it)[.(]");
    job.command.pop();
    // With Node's own stack, endless recursion throws at once, as it does under the usual runner.
    job.command.retain(|word| !word.starts_with("--stack-size"));
    job.command.push(MAIN.into());
    let code = recipe
        .supplied
        .iter()
        .filter(|file| file.path.starts_with(FOLDER) && file.extension().ends_with("js"));
    let is_imported =
        |file: &File| code.clone().any(|it| imports(&it.text()).any(|name| names(name, file)));
    let is_test = |file: &&File| {
        let code = file.text();
        (test_pattern.is_match(&code)
            || file.stem().contains(".test") && framework.is_used_by(file, &code))
            && !is_imported(file)
    };
    job.command.extend(code.clone().filter(is_test).map(|file| file.path.clone()));
}

/// The last part of each path that the code holds.
pub fn imports(code: &str) -> impl Iterator<Item = &str> {
    RELATIVE.captures_iter(code).filter_map(|found| Some(found.get(3)?.as_str()))
}

pub fn names(imported: &str, file: &File) -> bool {
    imported == file.name() || imported == file.stem()
}

/// Tests may expect the program beside them, above them or in a `src/`.
fn pointed_at(test: &File, program: &[File], tests: &[File]) -> File {
    let text = test.text();
    let pointed = RELATIVE.replace_all(&text, |found: &Captures| {
        let is_named = |file: &&File| names(&found[3], file);
        match program.iter().find(is_named).filter(|_| !tests.iter().any(|it| is_named(&it))) {
            Some(file) => {
                format!(
                    "{0}{1}{2}{0}",
                    &found[1],
                    "../".repeat(test.path.matches('/').count()),
                    file.path
                )
            }
            None => found[0].to_owned(),
        }
    });
    File::new(&test.path, &*pointed)
}

/// Older versions of Node must be told that `.js` files are modules.
fn package(folder: &str, files: &[File], language: &Language) -> File {
    let mut scripts =
        files.iter().filter(|it| it.extension() == "js" && it.stem() != "jest.config");
    let are_modules = scripts.all(|file| {
        regex!(r"(?m)^\s*(import[\s{*]|export[\s{])")
            .is_match(&language.without_comments(&file.text()))
    });
    File::new(
        format!("{folder}package.json"),
        if are_modules { r#"{"type": "module"}"# } else { "{}" },
    )
}

pub struct Node;

impl Runtime for Node {
    fn language(&self) -> &'static str {
        "javascript"
    }

    fn probe(&self, path: &str) -> Option<Vec<String>> {
        let code = "import(process.argv[1]).then(() => process.exit(42))";
        Some(vec!["-e".into(), code.into(), format!("./{path}")])
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        let missing = regex!(r"Cannot find (?:module|package) '([^'./][^']*)'");
        let package = &missing.captures(log)?[1];
        Some(format!("the tests need the package `{package}`, which is not installed"))
    }
}
