//! `cases.toml`, which states cases whole.

#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;
use values::{Arguments, Data, InsidePath, Literal, StatedStatus, Texts};

use super::{Call, Case, Expected, Files, Input, Printed, Returned, Settings};
use crate::config::{Document, Error, Weight};
use crate::model::{File, SAMPLE_GROUP};

pub const FILE: &str = "cases.toml";

/// The group of the hidden cases that name none.
pub const HIDDEN_GROUP: &str = "secret";

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Listing<T> {
    #[serde(default = "Vec::new")]
    case: Vec<T>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
struct Entry {
    name: Option<Spanned<String>>,
    group: Option<String>,
    sample: bool,
    points: Option<Weight>,
    hint: Option<String>,
    call: Option<String>,
    code: Option<String>,
    args: Option<Arguments>,
    stdin: Option<Data>,
    stdout: Option<Data>,
    without_prompts: Option<String>,
    contains: Option<Texts>,
    stderr: Option<Data>,
    status: Option<StatedStatus>,
    returns: Option<Literal>,
    raises: Option<String>,
    files: Option<BTreeMap<InsidePath, Data>>,
    writes: Option<BTreeMap<InsidePath, Data>>,
}

/// Each case, with its line. `taken` are the names of the problem's other cases.
pub fn read<'n>(
    file: &File,
    taken: impl Iterator<Item = &'n str>,
    settings: &Arc<Settings>,
) -> Result<Vec<(usize, Case)>, Error> {
    // A string of several lines must not take on the line ends of the instructor's system.
    let document = Document::new(Path::new(&file.path), file.text().replace("\r\n", "\n"));
    let line_ends: Vec<_> = document.text.match_indices('\n').map(|(at, _)| at).collect();
    let mut names: HashSet<_> = taken.map(str::to_owned).collect();
    let entries = document.parse::<Listing<Spanned<Entry>>>()?.case;
    let case = |(number, entry): (usize, Spanned<Entry>)| {
        let (table, mut entry) = (entry.span(), entry.into_inner());
        let name = entry.name.take().unwrap_or(Spanned::new(table.clone(), number.to_string()));
        if name.get_ref().trim().is_empty() || !names.insert(name.get_ref().clone()) {
            let message = format!("each case needs a name of its own, and `{name}` is none");
            return Err(document.error_at(name.span(), message));
        }
        let line = 1 + line_ends.partition_point(|&end| end < table.start);
        let case = entry.case(name.get_ref(), settings);
        Ok((line, case.map_err(|why| document.error_at(table, why))?))
    };
    (1..).zip(entries).map(case).collect()
}

/// The file that [`read`] reads these cases from.
pub fn write<'c>(cases: impl Iterator<Item = &'c Case>) -> File {
    let listing = Listing { case: cases.map(Entry::of).collect() };
    File::new(FILE, toml::to_string(&listing).expect("cases are plain data"))
}

impl Entry {
    fn case(self, name: &str, settings: &Arc<Settings>) -> Result<Case, String> {
        let call = either(
            ("call", self.call.map(|call| Call::Function(call.into()))),
            ("code", self.code.map(|code| Call::Code(code.into()))),
        )?;
        let returned = either(
            ("returns", self.returns.map(|value| Returned::Value(value.0.into()))),
            ("raises", self.raises.map(|name| Returned::Error(name.trim().into()))),
        )?;
        if returned.is_some() && call.is_none() {
            return Err("`returns` and `raises` need a `call`".into());
        }
        let expected = Expected {
            stdout: either(
                ("stdout", self.stdout.map(|data| Printed::Whole(data.0))),
                ("contains", self.contains.map(|texts| Printed::Holding(texts.0))),
            )?,
            without_prompts: self.without_prompts.map(Arc::from),
            stderr: self.stderr.map(|data| data.0),
            status: self.status.map(|status| status.0),
            files: self.writes.map(files).transpose()?,
            returned,
        };
        let input = Input {
            call,
            args: self.args.map(|args| args.0).unwrap_or_default(),
            files: files(self.files.unwrap_or_default())?,
            ..Input::typed(self.stdin.map(|data| data.0).unwrap_or_default())
        };
        let group = self.group.as_deref().map(str::trim).filter(|group| !group.is_empty());
        let group = if self.sample { SAMPLE_GROUP } else { group.unwrap_or(HIDDEN_GROUP) };
        Ok(Case {
            points: self.points.map_or(1.0, |points| points.0),
            hint: self.hint.map(|hint| hint.trim().into()),
            expected,
            ..Case::new(input, settings).named(name, group)
        })
    }

    fn of(case: &Case) -> Self {
        let (input, expected) = (&case.input, &case.expected);
        let table = |files: &Files| {
            files.iter().map(|(path, it)| (InsidePath(path.clone()), Data(it.clone()))).collect()
        };
        let stdin = input.as_saved().map_or(input.stdin.clone(), |saved| saved.stdin);
        let mut entry = Self {
            name: Some(Spanned::new(0..0, case.name.to_string())),
            group: (!case.is_sample()).then(|| case.group.to_string()),
            sample: case.is_sample(),
            points: (case.points != 1.0).then_some(Weight(case.points)),
            hint: case.hint.as_deref().map(String::from),
            args: (!input.args.is_empty()).then(|| Arguments(input.args.clone())),
            stdin: (!stdin.bytes().is_empty()).then_some(Data(stdin)),
            files: (!input.files.is_empty()).then(|| table(&input.files)),
            without_prompts: expected.without_prompts.as_deref().map(String::from),
            stderr: expected.stderr.clone().map(Data),
            status: expected.status.map(StatedStatus),
            writes: expected.files.as_ref().map(table),
            ..Self::default()
        };
        match &input.call {
            Some(Call::Function(call)) => entry.call = Some(call.to_string()),
            Some(Call::Code(code)) => entry.code = Some(code.to_string()),
            _ => {}
        }
        match expected.stdout.clone() {
            Some(Printed::Whole(content)) => entry.stdout = Some(Data(content)),
            Some(Printed::Holding(texts)) => entry.contains = Some(Texts(texts)),
            None => {}
        }
        match &expected.returned {
            Some(Returned::Value(value)) => entry.returns = Some(Literal(value.to_string())),
            Some(Returned::Error(name)) => entry.raises = Some(name.to_string()),
            None => {}
        }
        entry
    }
}

fn either<T>(first: (&str, Option<T>), second: (&str, Option<T>)) -> Result<Option<T>, String> {
    match (first, second) {
        ((one, Some(_)), (other, Some(_))) => {
            Err(format!("a case has `{one}` or `{other}`, not both"))
        }
        ((_, first), (_, second)) => Ok(first.or(second)),
    }
}

fn files(stated: BTreeMap<InsidePath, Data>) -> Result<Files, String> {
    let files: Files = stated.into_iter().map(|(path, data)| (path.0, data.0)).collect();
    let mut folders =
        files.keys().flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end]));
    match folders.find(|folder| files.contains_key(*folder)) {
        Some(both) => Err(format!("`{both}` is both a file and a folder")),
        None => Ok(files),
    }
}
