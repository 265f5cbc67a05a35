use std::cell::Cell;
use std::io::{self, Read};

use tar::{Archive, EntryType};

use super::{Member, MemberVisitor};
use crate::archive::budget::Watched;
use crate::archive::{Error, paths};

/// The library holds an entry's long name and attributes in memory, however long they claim to be.
const MAX_HEADER_BYTES: usize = 4 << 20;

pub fn walk(reader: impl Read, visit: &mut MemberVisitor) -> Result<(), Error> {
    let room = Cell::new(MAX_HEADER_BYTES);
    let watch = |count| {
        let left = room.get().checked_sub(count);
        left.map(|left| room.set(left)).ok_or_else(|| Error::Damaged("an endless header".into()))
    };
    let mut archive = Archive::new(Watched { reader, watch });
    for entry in archive.entries()? {
        let mut entry = entry?;
        room.set(usize::MAX);
        let name = paths::decode(&entry.path_bytes()).into_owned();
        let target = paths::decode(&entry.link_name_bytes().unwrap_or_default()).into_owned();
        match entry.header().entry_type() {
            EntryType::Directory => visit(&name, Member::Folder)?,
            EntryType::Symlink | EntryType::Link => visit(&name, Member::Link { target })?,
            EntryType::Regular | EntryType::Continuous => {
                visit(&name, Member::File(&mut entry))?;
                io::copy(&mut entry, &mut io::sink())?;
            }
            EntryType::XGlobalHeader => {}
            _ => visit(&name, Member::Unreadable(Error::Io("a special file".into())))?,
        }
        room.set(MAX_HEADER_BYTES);
    }
    // gzip's checksum comes after the last entry.
    io::copy(&mut archive.into_inner().reader, &mut io::sink())?;
    Ok(())
}
