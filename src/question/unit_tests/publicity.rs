//! Which files of tests the instructor has made public, and which others those need.

use regex::regex;

use super::framework::FOLDER;
use super::layout::Layout;
use super::names;
use super::unit_test::UnitTest;
use crate::model::{File, Visibility};
use crate::package::Error;
use crate::syntax::{Defined, Purpose};

/// Tests in a folder of one of these names, or in a file that is named only so, are public.
const PUBLIC: &[&str] = &["public", "sample", "samples"];

/// In a comment, this makes its file public.
pub const MARK: &str = "judge: public";

/// What a framework reads without any test naming it.
const SETTINGS: &[&str] = &[
    "__init__.py",
    "compile_flags.txt",
    "conftest.py",
    "jest.config.cjs",
    "jest.config.js",
    "jest.config.json",
    "junit-platform.properties",
    "package.json",
    "pyproject.toml",
    "pytest.ini",
    "setup.cfg",
    "tox.ini",
];

pub fn is_public(file: &File, layout: &Layout) -> bool {
    let stem =
        file.stem().to_lowercase().replace("tests", "").replace("test", "").replace("spec", "");
    let mut parts = file.folder().split('/').chain([stem.trim_matches(['_', '-', '.'])]);
    // `test_sample.py` is the usual name for the tests of a `sample.py`.
    let is_the_programs = |part: &str| {
        let mut words = layout.asked.iter().flat_map(|asked| asked.path.split(['/', '.']));
        words.any(|word| word.eq_ignore_ascii_case(part))
    };
    parts.any(|part| PUBLIC.contains(&part) && !is_the_programs(part)) || file.text().contains(MARK)
}

pub fn is_setting(file: &File) -> bool {
    SETTINGS.contains(&file.name())
        || file.extension() == "jar"
        || ["/META-INF/", "/mockito-extensions/"].iter().any(|it| file.path.contains(it))
}

/// The visibility of a test that states none. Gradescope shows such a test, unless the script that
/// runs the tests says otherwise.
pub fn usual_visibility(files: &[File]) -> Result<Visibility, Error> {
    let setting = regex!(r#"(?s)JSONTestRunner\(.*?\bvisibility\s*=\s*["']?(\w+)"#);
    let scripts =
        files.iter().filter(|it| it.extension() == "py" && !it.path.starts_with("submissions/"));
    let mut usual = None;
    for (file, code) in scripts.map(|file| (file, file.text())) {
        if code.contains("JSONTestRunner(") && code.contains("post_processor=") {
            let why = "has a post_processor, which is not run here. Take it out";
            return Err(Error::Exam(format!("{} {why}", file.path)));
        }
        let stated = setting.captures(&code).map(|found| found[1].to_owned());
        let stated =
            stated.map(|it| serde_json::from_value(it.into()).unwrap_or(Visibility::Hidden));
        let is_gradescopes = file.path.starts_with(FOLDER) && code.contains("gradescope_utils");
        usual = usual.max(stated).max(is_gradescopes.then_some(Visibility::Visible));
    }
    Ok(usual.unwrap_or(Visibility::Hidden))
}

/// The files of the `shown` tests, the settings above them, and whatever those name.
pub fn needed_by(shown: &[&UnitTest], all: &[File], layout: &Layout) -> Vec<File> {
    let is_needed = |file: &&File| {
        let applies =
            |test: &&UnitTest| test.file.starts_with(file.folder()) || file.extension() != "py";
        shown.iter().any(|test| test.file == file.path)
            || is_setting(file) && shown.iter().any(applies)
    };
    let (mut files, mut rest): (Vec<_>, Vec<_>) = all.iter().partition(is_needed);
    let (mut needed, mut next) = (Vec::<File>::new(), 0);
    // A shared `conftest.py` is cut down to what the others use, so it is read after them.
    loop {
        files[next..].sort_by_key(|file| file.name() == "conftest.py");
        let Some(&user) = files.get(next) else { return needed };
        let user = match user.name() {
            "conftest.py" => {
                used_fixtures(user, needed.iter().chain(files[next + 1..].iter().copied()), layout)
            }
            _ => user.clone(),
        };
        let (text, imported) = (user.text(), names::imported(layout.language, &user));
        files.extend(rest.extract_if(.., |file| match layout.is_code(file) {
            _ if user.extension() == "jar" => false,
            true if imported.contains(&file.stem().to_lowercase()) => true,
            _ => text.contains(file.name()) || file.stem() == user.name(),
        }));
        drop(text);
        needed.push(user);
        next += 1;
    }
}

/// The file less the fixtures and values that only other tests than the `users` can reach.
fn used_fixtures<'f>(file: &File, users: impl Iterator<Item = &'f File>, layout: &Layout) -> File {
    let text = file.text();
    let source = layout.language.read(&text);
    let mut used: Vec<_> = users.flat_map(|user| names::words(&user.text())).collect();
    let mut kept = vec![false; source.top_level().count()];
    let mut has_grown = true;
    while std::mem::take(&mut has_grown) {
        for (statement, is_kept) in source.top_level().zip(&mut kept).filter(|(_, kept)| !**kept) {
            let code = &text[statement.span.bytes.clone()];
            let is_used =
                |name: &str| name.starts_with("pytest") || used.iter().any(|it| it == name);
            let set = source.names_in(&statement.span).iter().filter(|name| name.is_set);
            *is_kept = match statement.purpose {
                Purpose::Nothing => false,
                Purpose::Defines(at) => {
                    let definition = &source.definitions[at];
                    is_used(definition.name)
                        || ["autouse", "name="].iter().any(|it| definition.heading.contains(it))
                }
                _ => set.clone().next().is_none() || set.map(|name| name.text).any(is_used),
            };
            if *is_kept {
                used.extend(names::words(code));
                has_grown = true;
            }
        }
    }
    let statements = source.top_level().zip(kept).filter(|(_, is_kept)| *is_kept);
    let code: Vec<_> =
        statements.map(|(statement, _)| &text[statement.span.bytes.clone()]).collect();
    File::new(&file.path, code.join("\n\n") + "\n")
}

/// The file with nothing left of the `hidden` tests that it holds beside `shown` ones.
pub fn without_tests(file: &File, [shown, hidden]: [&[&UnitTest]; 2], layout: &Layout) -> File {
    let holds = |tests: &[&UnitTest], function: &str| {
        let mut inside = tests.iter().filter(|test| test.file == file.path);
        inside.any(|test| test.name.split(['/', '.', '[', '#']).any(|part| part == function))
    };
    if hidden.iter().all(|test| test.file != file.path) {
        return file.clone();
    }
    let text = file.text();
    let (source, mut code) = (layout.language.read(&text), text.to_string());
    for test in source.definitions.iter().rev().filter(|it| it.what == Defined::Function) {
        if let Some(body) =
            test.body.as_ref().filter(|_| holds(hidden, test.name) && !holds(shown, test.name))
        {
            let (span, blank) =
                if file.extension() == "py" { (&test.span, "pass") } else { (body, "{}") };
            let line_ends = "\n".repeat(span.last_line - span.line);
            code.replace_range(span.bytes.clone(), &format!("{blank}{line_ends}"));
        }
    }
    File::new(&file.path, code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;

    #[test]
    fn a_test_is_public_only_where_its_path_says_nothing_else() {
        let languages = Languages::with(Default::default()).unwrap();
        let tests = [File::new("tests/t.py", "import samples")];
        let layout =
            Layout::of(languages.get("python").unwrap(), &[File::new("samples.py", "")], &tests);
        let is_public = |path: &str| is_public(&File::new(format!("tests/{path}"), ""), &layout);
        let public = ["public/a.py", "test_public.py", "SampleTests.java", "public.spec.js"];
        assert!(public.into_iter().all(is_public));
        let hidden = ["test_public_methods.py", "not_public/a.py", "a.py", "test_samples.py"];
        assert!(!hidden.into_iter().any(is_public));
    }

    #[test]
    fn shared_fixtures_are_cut_down_to_those_in_use() {
        let languages = Languages::with(Default::default()).unwrap();
        let layout = Layout::empty(languages.get("python").unwrap());
        let used = "import pytest\n\nN = int(1)\n\n@pytest.fixture\ndef inner(): return N\n\n\
                    @pytest.fixture(autouse=True)\ndef always(): pass\n\n@pytest.fixture\ndef open(inner): pass\n";
        let file = File::new(
            "conftest.py",
            format!("{used}# 2\nM = int(2)\n@pytest.fixture\ndef shut(): return M"),
        );
        let users = [File::new("t.py", "def test(open): pass")];
        assert_eq!(used_fixtures(&file, users.iter(), &layout).text(), used);
    }
}
