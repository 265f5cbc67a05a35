//! Reads a problem package whole.

use std::collections::BTreeMap;
use std::io::BufReader;
use std::path::Path;

use super::format::{self, Member};
use super::{Budget, Container, Content, Error, Flow, Links, distinct, paths, read_up_to};
use crate::model::{File, Size};

const MAX_BYTES: Size = Size::mib(2048);
const MAX_ENTRIES: u64 = 500_000;

/// How many links may lead one to the next, as in Linux.
const MAX_LINK_CHAIN: usize = 40;

/// Every file of a problem package, a folder or an archive, sorted by path.
///
/// Hidden entries are left out and inner archives stay packed. Whatever cannot be read is an
/// error, as a package with a case missing would grade wrongly.
pub fn read_all(path: &Path) -> Result<Vec<File>, Error> {
    read(path).map_err(|error| error.at(path.display()))
}

fn read(path: &Path) -> Result<Vec<File>, Error> {
    let kept = budget();
    let (mut files, mut has_links) = (Vec::new(), false);
    Container::open(path)?.walk(Links::WithinContainer, &budget(), &mut |entry| {
        if is_hidden(&entry.path) {
            return Ok(Flow::Skip);
        }
        let bytes = match entry.content {
            Content::Folder => return Ok(Flow::Enter),
            Content::File(body) => read_up_to(kept.meter(body.reader), MAX_BYTES),
            Content::Link if path.is_file() => {
                has_links = true;
                return Ok(Flow::Skip);
            }
            Content::Link => Err(Error::Io("a link that loops".to_owned())),
            Content::Unreadable(error) => Err(error),
        };
        files.push(File::new(&entry.path, bytes.map_err(|error| error.at(&entry.path))?));
        Ok(Flow::Enter)
    })?;
    let files = distinct(files);
    if has_links { follow(links_in(path)?, files, &kept) } else { Ok(files) }
}

fn budget() -> Budget {
    Budget::new(MAX_BYTES, MAX_ENTRIES)
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

/// Each link's target as the archive states it, by the link's path.
fn links_in(archive: &Path) -> Result<BTreeMap<String, String>, Error> {
    let mut links = BTreeMap::new();
    let open = || Ok(BufReader::new(std::fs::File::open(archive)?));
    format::walk(open, &budget(), &mut |name, member| {
        if let Member::Link { target } = member {
            let path = paths::normalise(name).filter(|path| !is_hidden(path));
            links.extend(path.map(|path| (path, target)));
        }
        Ok(())
    })?;
    Ok(links)
}

/// Puts a copy of each link's file or folder in its place.
fn follow(
    mut links: BTreeMap<String, String>,
    files: Vec<File>,
    kept: &Budget,
) -> Result<Vec<File>, Error> {
    let mut files: BTreeMap<_, _> =
        files.into_iter().map(|file| (file.path.clone(), file)).collect();
    for _ in 0..MAX_LINK_CHAIN {
        for (link, target) in links.clone() {
            // A hard link in a tar is stated from the top, and any other from its own folder.
            let places = [joined(&format!("{link}/../{target}")), joined(&target)];
            let exists = |place: &&String| {
                within(&files, place).next().is_some() || within(&links, place).next().is_some()
            };
            let is_ready = |place: &&String| within(&links, place).next().is_none();
            let Some(place) = places.iter().find(exists).filter(is_ready) else { continue };
            let copies: Vec<_> = within(&files, place)
                .map(|file| file.at(format!("{link}{}", &file.path[place.len()..])))
                .collect();
            for copy in copies {
                kept.spend_entry().and_then(|()| kept.spend_bytes(copy.bytes.len()))?;
                files.insert(copy.path.clone(), copy);
            }
            links.remove(&link);
        }
    }
    match links.keys().next() {
        Some(link) => Err(Error::Io("a link that loops or leads nowhere".to_owned()).at(link)),
        None => Ok(distinct(files.into_values().collect())),
    }
}

/// The values at `place` and under it.
fn within<'m, T>(map: &'m BTreeMap<String, T>, place: &str) -> impl Iterator<Item = &'m T> {
    // `0` is the character after `/`.
    let under = map.range(format!("{place}/")..format!("{place}0"));
    map.get(place).into_iter().chain(under.map(|(_, value)| value))
}

fn joined(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            name => parts.push(name),
        }
    }
    parts.join("/")
}
