//! JUnit 4 and 5, both on JUnit 5's launcher.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::{Fault, File};
use crate::problem::unit_tests::framework::{Framework, installed};
use crate::program::{Machine, Recipe};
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
];

const JUNIT_4: &str = r"org\.junit\.([A-Z*]|runner|rules)|junit\.framework";

pub struct JUnit;

impl Framework for JUnit {
    fn name(&self) -> &'static str {
        "JUnit"
    }

    fn language(&self) -> &'static str {
        "java"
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
            if sources.iter().any(|file| sign.is_match(&file.text())) {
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
        recipe.sources.extend(
            sources.into_iter().map(|file| if runs_all { without_ignore(&file) } else { file }),
        );
        recipe.supplied.extend(others);
        recipe.flags.extend(["-Xmaxerrs", "1000", "-cp", &class_path.join(":")].map(String::from));
        Ok(())
    }

    /// The libraries come before the student's classes, and `assert` is checked as in any build tool.
    fn start(&self, job: &mut Job, recipe: &Recipe, _: &[&str]) {
        let class_path = recipe.flags.iter().skip_while(|flag| *flag != "-cp").nth(1);
        let class_path = format!("{}:.", class_path.map_or("", String::as_str));
        job.command.pop();
        job.command.extend(["-ea", "-cp", &class_path, "judge_harness.Harness"].map(String::from));
    }

    fn unbuilt(&self, reason: &str) -> Option<String> {
        Some(format!("throw judge_harness.Harness.unbuilt({reason});"))
    }

    fn missing_library(&self, log: &str) -> Option<String> {
        static PACKAGE: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"package ([a-z]\w*\.[\w.]+) does not exist").expect("valid")
        });
        let package = &PACKAGE.captures(log)?[1];
        Some(format!("the tests or the solution import `{package}`. Put its jar in tests/"))
    }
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
