//! Which files under `data/` are a case's input and answer, by the names that people give them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::File;

pub struct Pair<'f> {
    pub input: &'f File,
    pub answer: Option<&'f File>,
}

/// The cases by name, and the files that are named like half of a case but belong to none.
pub struct Paired<'f> {
    pub cases: BTreeMap<String, Pair<'f>>,
    pub unused: Vec<&'f File>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    /// `X.in`
    Input,
    /// `X.ans`
    Answer,
    /// `X.out` or `X.expected`. Beside an `X.ans`, the format shows it to readers and no more.
    Output,
    /// `inputX.txt`
    WordedInput,
    /// `outputX.txt`
    WordedAnswer,
}

pub fn pair<'f>(files: impl Iterator<Item = &'f File>) -> Result<Paired<'f>, String> {
    let mut named: BTreeMap<String, BTreeMap<Role, &File>> = BTreeMap::new();
    let mut unused = Vec::new();
    for file in files {
        match by_extension(file).or_else(|| by_word(file)) {
            Some((name, role)) => {
                if let Some(twin) = named.entry(name).or_default().insert(role, file) {
                    return Err(same_case(twin, file));
                }
            }
            None if file.extension().eq_ignore_ascii_case("txt") => unused.push(file),
            None => {}
        }
    }

    let mut cases = BTreeMap::new();
    for (name, mut roles) in named {
        let is_worded =
            [Role::WordedInput, Role::WordedAnswer].map(|role| roles.contains_key(&role));
        match (roles.remove(&Role::Input), is_worded) {
            (Some(input), [true, true]) => return Err(same_case(input, roles[&Role::WordedInput])),
            (Some(input), _) => {
                let answer = roles.remove(&Role::Answer).or(roles.remove(&Role::Output));
                cases.insert(name, Pair { input, answer });
            }
            (None, _) if roles.contains_key(&Role::Answer) => {
                let answer = &roles[&Role::Answer].path;
                return Err(format!("data/{answer} has no data/{name}.in beside it"));
            }
            (None, [true, true]) => {
                let answer = roles.remove(&Role::WordedAnswer);
                let input = roles.remove(&Role::WordedInput);
                cases.extend(input.map(|input| (name, Pair { input, answer })));
            }
            (None, _) => {}
        }
        unused.extend(roles.into_values());
    }
    Ok(Paired { cases, unused })
}

fn same_case(first: &File, second: &File) -> String {
    format!("data/{} and data/{} are the same case: remove one", first.path, second.path)
}

/// In any letter case, and despite the `.txt` that Notepad adds.
fn by_extension(file: &File) -> Option<(String, Role)> {
    let lower = file.path.to_ascii_lowercase();
    let (name, extension) = lower.strip_suffix(".txt").unwrap_or(&lower).rsplit_once('.')?;
    let role = match extension {
        "in" => Role::Input,
        "ans" => Role::Answer,
        "out" | "expected" => Role::Output,
        _ => return None,
    };
    Some((file.path[..name.len()].to_owned(), role))
}

/// `input1.txt`, `input/input1.txt`, `1_input.txt` and `1/input.txt` are all the case `1`.
fn by_word(file: &File) -> Option<(String, Role)> {
    static NAMES: LazyLock<[Regex; 2]> = LazyLock::new(|| {
        let word = "(?:(?<input>input|in)|expected[-_ ]?output|expected|output|out|answer)";
        [
            format!(r"(?i)^(?<folder>.+?)(?:/(?:in|out)puts?)?/{word}[-_ .]?(?<id>\b[^/]+|\d[^/]*|_[^/]+)\.txt$"),
            format!(r"(?i)^(?<folder>.+?)/(?<id>[^/]+?)[-_ ./]{word}\.txt$"),
        ]
        .map(|pattern| Regex::new(&pattern).expect("valid"))
    });
    let parts = NAMES.iter().rev().find_map(|name| name.captures(&file.path))?;
    let role = if parts.name("input").is_some() { Role::WordedInput } else { Role::WordedAnswer };
    Some((format!("{}/{}", &parts["folder"], parts["id"].trim_start_matches('_')), role))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each case as "name: input answer", then each unused file.
    fn read(paths: &[&str]) -> Result<Vec<String>, String> {
        let files: Vec<_> =
            paths.iter().map(|path| File::new(format!("secret/{path}"), "")).collect();
        let Paired { cases, unused } = pair(files.iter())?;
        let cases = cases.iter().map(|(name, Pair { input, answer })| {
            format!("{name}: {} {}", input.path, answer.map_or("-", |file| &file.path))
        });
        let lines = cases.chain(unused.iter().map(|file| file.path.clone()));
        Ok(lines.map(|line| line.replace("secret/", "")).collect())
    }

    #[test]
    fn the_usual_spellings_are_one_case() {
        for (name, input, answer) in [
            ("1", "1.in", "1.out"),
            ("1", "1.IN.txt", "1.Expected"),
            ("1", "input1.txt", "output1.txt"),
            ("01", "Input_01.TXT", "expected_output_01.txt"),
            ("big", "in-big.txt", "out-big.txt"),
            ("big", "input_big.txt", "expected_output_big.txt"),
            ("00", "input/input00.txt", "output/output00.txt"),
            ("test1", "test1_input.txt", "test1_expected_output.txt"),
            ("a", "a/input.txt", "a/expected_output.txt"),
            ("easy/2", "easy/input2.txt", "easy/answer2.txt"),
        ] {
            assert_eq!(read(&[input, answer]).unwrap(), [format!("{name}: {input} {answer}")]);
        }
    }

    #[test]
    fn nothing_is_paired_by_guessing() {
        assert_eq!(read(&["1.in", "1.ans", "1.out"]).unwrap(), ["1: 1.in 1.ans"]);
        for strays in
            [["input1.txt", "output2.txt"], ["index.txt", "outdex.txt"], ["1.out", "2.out"]]
        {
            assert_eq!(read(&strays).unwrap(), strays);
        }
        assert!(read(&["1.in", "1.out", "1.expected"]).is_err());
        assert!(read(&["1.in", "input1.txt", "output1.txt"]).is_err());
        assert!(read(&["1.ans"]).is_err());
    }
}
