use std::path::Path;

use super::{Budget, Content, Error, Flow, Links, Source, distinct, read_up_to};
use crate::model::{File, Size};

const MAX_BYTES: Size = Size::mib(2048);
const MAX_ENTRIES: u64 = 500_000;

/// Every file of a problem package, a folder or an archive, sorted by path.
///
/// Hidden entries are left out and inner archives stay packed. Whatever cannot be read is an
/// error, as a package with a case missing would grade wrongly.
pub fn read_all(path: &Path) -> Result<Vec<File>, Error> {
    read(path).map_err(|error| error.at(path.display()))
}

fn read(path: &Path) -> Result<Vec<File>, Error> {
    let unpacked = Budget::new(MAX_BYTES, MAX_ENTRIES);
    let kept = Budget::new(MAX_BYTES, MAX_ENTRIES);
    let mut files = Vec::new();
    Source::open(path)?.walk(Links::WithinSource, &unpacked, &mut |entry| {
        if entry.path.split('/').any(|part| part.starts_with('.')) {
            return Ok(Flow::Skip);
        }
        let bytes = match entry.content {
            Content::Folder => return Ok(Flow::Enter),
            Content::File(body) => read_up_to(kept.meter(body.reader), MAX_BYTES),
            Content::Link => Err(Error::Io("a link in an archive, or one that loops".to_owned())),
            Content::Unreadable(error) => Err(error),
        };
        files.push(File::new(&entry.path, bytes.map_err(|error| error.at(&entry.path))?));
        Ok(Flow::Enter)
    })?;
    Ok(distinct(files))
}
