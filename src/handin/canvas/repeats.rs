//! Canvas adds `-1`, `-2`, … or a UUID to a file name that the student has used before.
//!
//! `q-1.py` and `q-2.py` may as well be two programs, so a number goes only on evidence.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::archive;
use crate::handin::label::{Label, Moment};
use crate::handin::names;
use crate::handin::upload::HandIn;
use crate::model::File;
use crate::model::name::squash;

static SUFFIX: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?s)^(.+?)-(?:[0-9]{1,2}|([0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}))$";
    Regex::new(pattern).expect("the pattern is valid")
});

/// A file name in quotes, or the word after a keyword that loads a module.
static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"["'<](?:\./)?([\w.-]+)["'>]|\b(?:import|from|mod|uses)[ \t]+\.?(\w+)"#;
    Regex::new(pattern).expect("the pattern is valid")
});

/// Gives the repeats of one file one name, and makes all but the last of them earlier uploads.
pub fn order_repeats(labels: &mut [Label], problems: &[&str]) {
    for label in &mut *labels {
        label.file = match unsuffixed(&label.file) {
            Some(Unsuffixed { name, is_certain: true }) => name,
            _ => names::clean(&label.file),
        };
    }
    let present: HashSet<_> = labels.iter().map(|label| label.file.clone()).collect();
    let is_problem =
        |file: &str| problems.iter().any(|id| squash(id) == squash(&names::stem(file)));
    let mut latest_first: Vec<_> = labels.iter_mut().collect();
    latest_first.sort_by_key(|label| Reverse(label.attachment));
    let mut repeats = HashMap::new();
    for label in latest_first {
        let twin = unsuffixed(&label.file).filter(|twin| present.contains(&twin.name));
        if let Some(twin) = twin.filter(|_| !is_problem(&label.file)) {
            label.file = twin.name;
        }
        let later = *repeats.entry(label.file.clone()).and_modify(|n| *n += 1).or_insert(0);
        label.moment = Moment::At(vec![u64::MAX - later]);
    }
}

/// Drops the suffix of a file that another imports by its original name.
pub fn restore_imported_names(hand_in: &mut HandIn) {
    let original =
        |file: &File| Some(unsuffixed(&file.path).filter(|_| file.folder().is_empty())?.name);
    let originals: Vec<_> = hand_in.files.iter().map(original).collect();
    if originals.iter().all(Option::is_none) {
        return;
    }
    let mut wanted = HashSet::new();
    for (file, original) in hand_in.files.iter().zip(&originals) {
        let is_own = |name: &str| original.as_ref().is_some_and(|own| is_called(own, name));
        let text = file.text();
        let references = REFERENCE.captures_iter(&text).map(|found| found.extract::<1>().1[0]);
        wanted.extend(references.filter(|name| !is_own(name)).map(str::to_owned));
    }
    // Backwards, so that of several versions the one with the highest number takes the name.
    let mut restored = HashSet::new();
    for (file, original) in hand_in.files.iter_mut().zip(originals).rev() {
        let Some(original) = original else { continue };
        let is_wanted = wanted.contains(&original) || wanted.contains(names::split(&original).0);
        if is_wanted && restored.insert(original.clone()) {
            file.path = original;
        }
    }
    hand_in.files = archive::distinct(std::mem::take(&mut hand_in.files));
}

fn is_called(file_name: &str, name: &str) -> bool {
    file_name == name || names::split(file_name).0 == name
}

struct Unsuffixed {
    name: String,
    /// No student would have written it: a UUID, or a number inside `.tar-1.gz` or `.py-1.txt`.
    is_certain: bool,
}

fn unsuffixed(name: &str) -> Option<Unsuffixed> {
    // The suffix comes before the last dot, or before the first.
    let splits = [Some(names::split(name)), name.find('.').map(|dot| name.split_at(dot))];
    let (found, extension) = splits
        .into_iter()
        .flatten()
        .find_map(|(stem, rest)| Some((SUFFIX.captures(stem)?, rest)))?;
    let stem = found.get(1)?.as_str();
    let follows_extension = names::is_source(stem) || archive::strip_extension(stem).is_some();
    stem.contains(|c| c != '.').then(|| Unsuffixed {
        name: names::clean(&format!("{stem}{extension}")),
        is_certain: found.get(2).is_some() || follows_extension,
    })
}
