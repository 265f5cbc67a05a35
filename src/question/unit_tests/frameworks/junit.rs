//! JUnit 4 and 5, both on JUnit 5's launcher.

use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use crate::model::{Fault, File};
use crate::program::{Machine, Recipe};
use crate::question::unit_tests::framework::{Framework, Runtime, installed};
use crate::sandbox::Job;

/// What tests write to call for a library, its Debian package, and its jars.
const LIBRARIES: &[(&str, &str, &[&str])] = &[
    ("", "junit5", &["junit-platform-launcher", "junit-platform-engine", "junit-platform-commons"]),
    ("", "junit5", &["opentest4j", "apiguardian-api"]),
    (r"junit\.jupiter", "junit5", &["junit-jupiter-api", "junit-jupiter-engine"]),
    (r"junit\.jupiter\.params", "junit5", &["junit-jupiter-params", "univocity-parsers"]),
    (JUNIT_4, "junit4", &["junit4", "hamcrest"]),
    (JUNIT_4, "junit5", &["junit-vintage-engine"]),
    (r"org\.hamcrest", "libhamcrest-java", &["hamcrest"]),
    (r"org\.assertj", "libassertj-core-java", &["assertj-core"]),
    (
        r"org\.mockito",
        "libmockito-java",
        &["mockito-core", "byte-buddy", "byte-buddy-agent", "objenesis"],
    ),
];

const JUNIT_4: &str = r"org\.junit\.([A-Z*]|runner|rules)|junit\.framework";

pub struct JUnit;

impl Framework for JUnit {
    fn name(&self) -> &'static str {
        "JUnit"
    }

    fn runtime(&self) -> &'static dyn Runtime {
        &Jvm
    }

    /// A class of one of these names would be found before the one that a test imports with `*`.
    fn is_used_by(&self, file: &File, code: &str) -> bool {
        ["org.junit", "junit.framework", "org.assertj", "org.hamcrest", "org.opentest4j"]
            .iter()
            .any(|package| code.contains(package))
            || ["Assert", "Assertions", "Test"].contains(&file.stem())
    }

    fn equip(&self, recipe: &mut Recipe, tests: &[File], _: &Machine) -> Result<(), Fault> {
        static SIGNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
            LIBRARIES.iter().map(|library| Regex::new(library.0).expect("valid")).collect()
        });
        let (sources, others): (Vec<_>, Vec<_>) =
            tests.iter().cloned().partition(|file| file.extension() == "java");
        let mut class_path = Vec::new();
        for ((_, package, jars), sign) in LIBRARIES.iter().zip(&*SIGNS) {
            let is_used = sign.is_match("") || sources.iter().any(|it| sign.is_match(&it.text()));
            // The harness is built for the installed JUnit. Of other libraries, the tests' own copy counts.
            let is_supplied = |file: &File| {
                !package.starts_with("junit")
                    && file.name().starts_with(jars[0])
                    && jars[0] != "hamcrest"
            };
            if is_used && !others.iter().any(is_supplied) {
                for jar in *jars {
                    class_path.push(installed(&format!("/usr/share/java/{jar}.jar"), package)?);
                }
            }
        }
        let own_jars = others.iter().filter(|file| file.extension() == "jar");
        class_path.extend(own_jars.map(|jar| jar.path.clone()));

        let harness =
            File::new("judge_harness/Harness.java", include_str!("../harness/Harness.java"));
        recipe.sources.insert(0, harness);
        let runs_all = others.iter().any(runs_disabled_tests);
        let sources = sources.iter().map(with_shared_chance);
        recipe.sources.extend(sources.map(|it| if runs_all { without_ignore(&it) } else { it }));
        recipe.supplied.extend(others);
        recipe.flags.extend(["-Xmaxerrs", "1000", "-cp", &class_path.join(":")].map(String::from));
        Ok(())
    }

    /// The libraries come before the student's classes, and `assert` is checked as in any build tool.
    fn start(&self, job: &mut Job, recipe: &Recipe, _: &[&str]) {
        let class_path = recipe.flags.iter().skip_while(|flag| *flag != "-cp").nth(1);
        let class_path = format!("{}:.", class_path.map_or("", String::as_str));
        job.command.pop();
        // Mockito would otherwise attach its agent through a socket, and the sandbox has none.
        let agent = class_path.split(':').find(|jar| jar.contains("byte-buddy-agent"));
        job.command.extend(agent.map(|jar| format!("-javaagent:{jar}")));
        job.command.extend(["-ea", "-cp", &class_path, "judge_harness.Harness"].map(String::from));
    }
}

struct Jvm;

impl Runtime for Jvm {
    fn language(&self) -> &'static str {
        "java"
    }

    fn unbuilt(&self, ending: &str, reason: &str) -> Option<String> {
        Some(format!("throw judge_harness.Harness.unbuilt({ending}, {reason});"))
    }

    /// The student's method may declare an exception that the solution's does not.
    fn despite(&self, error: &str, statements: &str) -> Option<String> {
        let handler =
            "catch (Throwable $error) { throw judge_harness.Harness.<Error>unchecked($error); }";
        (error.starts_with("unreported exception") && !statements.ends_with(handler))
            .then(|| format!("try {{{statements}}} {handler}"))
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        let package = &regex!(r"package ([a-z]\w*\.[\w.]+) does not exist").captures(log)?[1];
        Some(format!("the tests or the solution import `{package}`. Put its jar in tests/"))
    }
}

/// Every student meets the same random numbers.
fn with_shared_chance(file: &File) -> File {
    const CHANCE: &str = "judge_harness.Harness.CHANCE";
    static SOURCES: LazyLock<Regex> = LazyLock::new(|| {
        let made =
            r"(new (?:java\.util\.)?Random)\((?:System\.(?:nanoTime|currentTimeMillis)\(\))?\)";
        let shared = r"(Math\.random\(\))|(?:[a-z.]+\.)?ThreadLocalRandom\.current\(\)\.";
        Regex::new(&format!(r"\b(?:{made}|{shared})")).expect("valid")
    });
    let text = file.text();
    let code = SOURCES.replace_all(&text, |found: &Captures| match (found.get(1), found.get(2)) {
        (Some(made), _) => format!("{}({CHANCE}.nextLong())", made.as_str()),
        (_, Some(_)) => format!("{CHANCE}.nextDouble()"),
        _ => format!("{CHANCE}."),
    });
    if code == text { file.clone() } else { File::new(&file.path, &*code) }
}

/// Whether a file is JUnit 5's settings, and switches `@Disabled` off.
fn runs_disabled_tests(file: &File) -> bool {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        let key = r"junit\.jupiter\.conditions\.deactivate";
        Regex::new(&format!(r"(?m)^\s*{key}\s*[=:](.*Disabled|\s*(org\.junit\.)?\*\s*$)"))
            .expect("valid")
    });
    file.name() == "junit-platform.properties" && SETTING.is_match(&file.text())
}

/// JUnit 4 has no such setting, so a copy loses its `@Ignore`s. Lines keep their numbers.
fn without_ignore(file: &File) -> File {
    static IGNORE: LazyLock<Regex> = LazyLock::new(|| {
        let reason = r#"\s*\(("(\\.|[^"\\])*"|[^")])*\)"#;
        Regex::new(&format!(r"@(org\.junit\.)?Ignore\b({reason})?")).expect("valid")
    });
    let line_ends = |found: &Captures| "\n".repeat(found[0].matches('\n').count());
    File::new(&file.path, &*IGNORE.replace_all(&file.text(), line_ends))
}
