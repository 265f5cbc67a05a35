use proptest::prelude::*;

use super::*;
use crate::case::{Content, ExitStatus};
use crate::model::testing::seeded;

const CASES: &str = r#"[[case]]
name = "no-such-file"
group = "errors"
args = ["absent.txt", 2]
stderr = "cannot open\n"
status = "failure"
hint = "What if it is not there?"

[[case]]
sample = true
points = 2
stdin = """
a
b"""
files = { "./in.txt" = "b\r\n", "raw/x" = [255, 0] }
contains = ["a", "b"]
writes = {}

[[case]]
call = "f(1)"
returns = [1, "a"]
"#;

fn parsed(text: impl AsRef<[u8]>) -> Result<Vec<Case>, String> {
    let cases = read(&File::new(FILE, text), ["secret/1"].into_iter(), &Arc::default());
    Ok(cases.map_err(|error| error.to_string())?.into_iter().map(|(_, case)| case).collect())
}

fn facts(cases: &[Case]) -> String {
    format!("{cases:#?}")
}

#[test]
fn a_case_is_read_whole() {
    let [first, second, third] = &parsed(CASES).unwrap()[..] else { panic!() };
    assert_eq!((&*first.group, first.expected.status), ("errors", Some(ExitStatus::Failure)));
    assert_eq!(first.input.to_string(), "[arguments]\nabsent.txt 2\n");
    assert_eq!((&*second.name, second.is_sample(), second.points), ("2", true, 2.0));
    assert_eq!((second.input.text(), second.input.was_unended), ("a\nb\n", true));
    assert_eq!(second.input.files["in.txt"], "b\r\n".into());
    assert_eq!(second.input.files["raw/x"], Content::Bytes([255, 0].into()));
    assert_eq!((&*third.group, third.expected.to_string()), (HIDDEN_GROUP, r#"[1,"a"]"#.into()));
}

#[test]
fn it_is_the_same_when_written_again_or_saved_on_windows() {
    let cases = parsed(CASES).unwrap();
    assert_eq!(facts(&parsed(write(cases.iter()).bytes).unwrap()), facts(&cases));
    let windows = format!("\u{feff}{}", CASES.replace('\n', "\r\n"));
    assert_eq!(facts(&parsed(windows).unwrap()), facts(&cases));
}

#[test]
fn a_mistake_names_its_line() {
    for (right, wrong, line, says) in [
        ("stderr =", "sterr =", 5, "unknown field `sterr`"),
        ("\"failure\"", "256", 6, "from 0 to 255"),
        ("\"failure\"", "\"fail\"", 6, "\"failure\""),
        ("points = 2", "name = 'no-such-file'", 11, "a name of its own"),
        ("points = 2", "name = 'secret/1'", 11, "a name of its own"),
        ("points = 2", "points = -2", 11, "weight"),
        ("points = 2", "stdout = ''", 9, "not both"),
        ("points = 2", "raises = 'E'", 9, "need a `call`"),
        ("./in.txt", "../in.txt", 15, "program's folder"),
        ("./in.txt", "/etc/passwd", 15, "program's folder"),
        ("./in.txt", "raw", 9, "a file and a folder"),
        ("\"./in.txt\"", "in.txt", 15, "needs quotes"),
        ("writes = {}", "writes = { 'a\\..\\..\\b' = '' }", 17, "program's folder"),
        ("[\"a\", \"b\"]", "[]", 16, "at least one"),
    ] {
        let error = parsed(CASES.replacen(right, wrong, 1)).unwrap_err();
        assert!(error.contains(&format!("line {line}:")) && error.contains(says), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn any_edit_is_read_or_refused_by_name(at in 0..CASES.len(), typed in "[-0-9a-z=\\[\\]\"\n./é]{1,4}") {
        match parsed(format!("{}{typed}{}", &CASES[..at], &CASES[at..])) {
            Err(error) => prop_assert!(error.starts_with(FILE), "{}", error),
            Ok(cases) => prop_assert_eq!(facts(&parsed(write(cases.iter()).bytes).unwrap()), facts(&cases)),
        }
    }
}
