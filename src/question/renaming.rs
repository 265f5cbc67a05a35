//! Copies of a program in which its own functions and classes have the names that the tests use.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::language::Language;
use crate::model::{File, text};
use crate::program::ProgramFiles;
use crate::syntax::TokenKind;

/// A name that the program defines, and one that it lacks, which it may stand for.
#[derive(Clone, PartialEq)]
pub struct Rename {
    pub own: String,
    pub wanted: String,
}

pub struct Renamed<'a> {
    /// Such as "`Count` renamed to `count`".
    pub change: String,
    pub edits: usize,
    pub source: ProgramFiles<'a>,
}

impl Rename {
    /// Each of the `defined` names that is not `wanted`, with each wanted one that is not defined.
    pub fn all(defined: &BTreeSet<String>, wanted: &BTreeSet<String>) -> Vec<Self> {
        let spare =
            defined.difference(wanted).filter(|own| *own != "main" && !own.starts_with("__"));
        let pairs = spare.flat_map(|own| wanted.difference(defined).map(move |it| (own, it)));
        pairs.map(|(own, wanted)| Self { own: own.clone(), wanted: wanted.clone() }).collect()
    }

    /// The share of their pairs of letters that the two names have in common, in hundredths.
    fn likeness(&self) -> usize {
        let pairs = |name: &str| -> BTreeSet<_> {
            let letters: Vec<_> =
                format!(" {} ", name.to_lowercase().replace('_', "")).into_bytes();
            letters.windows(2).map(|pair| (pair[0], pair[1])).collect()
        };
        let (own, wanted) = (pairs(&self.own), pairs(&self.wanted));
        200 * own.intersection(&wanted).count() / (own.len() + wanted.len())
    }
}

/// The likeliest copy first: every missing name filled at once, then one name at a time.
pub fn copies<'a>(
    source: &ProgramFiles<'a>,
    mut possible: Vec<Rename>,
) -> impl Iterator<Item = Renamed<'a>> {
    possible.sort_by_cached_key(|rename| Reverse(rename.likeness()));
    let mut together: Vec<Rename> = Vec::new();
    for rename in &possible {
        if together.iter().all(|it| it.own != rename.own && it.wanted != rename.wanted) {
            together.push(rename.clone());
        }
    }
    let alone = possible.into_iter().map(|rename| vec![rename]);
    (together.len() > 1).then_some(together).into_iter().chain(alone).flat_map(move |renames| {
        // After a dot, the same word may be a library's method, as in `items.sort()`.
        let [all, bare] = [true, false].map(|members| {
            let rename = |files: &[File]| -> Vec<_> {
                files.iter().map(|file| renamed(file, source.language, &renames, members)).collect()
            };
            ProgramFiles {
                files: rename(&source.files),
                spare: rename(&source.spare),
                ..source.clone()
            }
        });
        let bare = (bare.files != all.files).then_some(bare);
        let one =
            |it: &Rename| format!("`{}` renamed to `{}`", text::head(&it.own, 1, 60), it.wanted);
        let (change, edits) =
            (Vec::from_iter(renames.iter().map(one)).join(" and "), renames.len());
        [all].into_iter().chain(bare).map(move |source| Renamed {
            change: change.clone(),
            edits,
            source,
        })
    })
}

/// Lines keep their numbers. Without `members`, a name stays where it is another object's.
fn renamed(file: &File, language: &Language, renames: &[Rename], members: bool) -> File {
    let mut code = Vec::new();
    for token in language.tokens(&file.bytes) {
        let ends_in = |mark: &str| code.ends_with(mark.as_bytes());
        let is_member = [".", "->"].into_iter().any(ends_in)
            && !["self.", "this.", "this->"].into_iter().any(ends_in);
        let word = &file.bytes[token.range];
        let rename = (renames.iter().find(|rename| rename.own.as_bytes() == word))
            .filter(|_| token.kind == TokenKind::Name && (members || !is_member));
        code.extend_from_slice(rename.map_or(word, |rename| rename.wanted.as_bytes()));
    }
    File::new(&file.path, code)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;
    use crate::program::Role;

    #[test]
    fn the_likeliest_names_are_tried_first_and_strings_stay() {
        let languages = Languages::with(Default::default()).unwrap();
        let files = vec![File::new("a.py", "add(isEmpty, x.add, self.add, 'add', aid)")];
        let language = languages.get("python").unwrap();
        let source =
            ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
        let names = |names: &str| names.split(' ').map(str::to_owned).collect();
        let possible = Rename::all(&names("add aid isEmpty pop"), &names("add_one is_empty pop"));
        let copies = copies(&source, possible).map(|copy| copy.source.entry().text().into_owned());
        assert_eq!(
            copies.take(3).collect::<Vec<_>>(),
            [
                "add_one(is_empty, x.add_one, self.add_one, 'add', aid)",
                "add_one(is_empty, x.add, self.add_one, 'add', aid)",
                "add(is_empty, x.add, self.add, 'add', aid)",
            ]
        );
    }
}
