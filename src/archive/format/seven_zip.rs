use std::io::{self, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};

use sevenz_rust2::{Archive, ArchiveEntry, ArchiveReader, Password};

use super::{Member, MemberVisitor, link};
use crate::archive::{Budget, Error};
use crate::model::Size;

/// The index is unpacked whole, and takes several times its size once it is read. This also
/// bounds the dictionary that it is packed with, which some tools set to 16 MiB.
const MAX_INDEX: Size = Size::mib(18);
/// The most that 7-Zip's own presets ask for, and some room.
const MAX_DICTIONARY: Size = Size::mib(272);

pub fn walk(
    mut reader: impl Read + Seek,
    budget: &Budget,
    visit: &mut MemberVisitor,
) -> Result<(), Error> {
    check_index_is_present(&mut reader)?;
    // The library indexes by numbers that it reads from the archive.
    catch_unwind(AssertUnwindSafe(|| unpack(reader, budget, visit)))
        .unwrap_or_else(|_| Err(Error::Damaged("its index is inconsistent".into())))
}

fn unpack(
    mut reader: impl Read + Seek,
    budget: &Budget,
    visit: &mut MemberVisitor,
) -> Result<(), Error> {
    let kib = |size: Size| (size.0 >> 10) as usize;
    let listed = Archive::read_with_memory_limit(&mut reader, &Password::empty(), kib(MAX_INDEX));
    budget.foresee_entries(listed?.files.len())?;
    let mut archive =
        ArchiveReader::new_with_memory_limit(reader, Password::empty(), kib(MAX_DICTIONARY))?;
    // Several threads would unpack ahead of the budget.
    archive.set_thread_count(1);
    let mut unseen = archive.archive().files.len();
    archive.for_each_entries(|entry, body| {
        let mut body = budget.meter(body);
        let member = match entry {
            _ if entry.is_directory => Member::Folder,
            _ if is_link(entry) => link(&mut body),
            _ => Member::File(&mut body),
        };
        visit(&entry.name, member).map_err(io::Error::other)?;
        // Files share one stream, so the next starts where this one ends.
        io::copy(&mut body, &mut io::sink())?;
        unseen = unseen.saturating_sub(1);
        Ok(true)
    })?;
    if unseen == 0 { Ok(()) } else { Err(Error::Damaged("files are missing from it".into())) }
}

/// The library sets aside as much memory as the index claims to need, before it looks for it.
fn check_index_is_present(reader: &mut (impl Read + Seek)) -> Result<(), Error> {
    let (mut offset, mut length) = ([0; 8], [0; 8]);
    reader.seek(SeekFrom::Start(12))?;
    reader.read_exact(&mut offset)?;
    reader.read_exact(&mut length)?;
    let end = u64::from_le_bytes(offset).saturating_add(u64::from_le_bytes(length));
    if end == 0 || end > reader.seek(SeekFrom::End(0))? {
        return Err(Error::Damaged("it is empty or cut short".into()));
    }
    Ok(())
}

/// The upper half of the attributes is a Unix mode.
fn is_link(entry: &ArchiveEntry) -> bool {
    (entry.windows_attributes >> 16) & libc::S_IFMT == libc::S_IFLNK
}

impl From<sevenz_rust2::Error> for Error {
    fn from(error: sevenz_rust2::Error) -> Self {
        use sevenz_rust2::Error::{
            Io, MaxMemLimited, PasswordRequired, UnsupportedCompressionMethod,
        };
        match error {
            Io(error, _) => error.into(),
            MaxMemLimited { max_kb, .. } => Self::TooLarge(Size::kib(max_kb as u64)),
            PasswordRequired => Self::Encrypted,
            UnsupportedCompressionMethod(method) if method.contains("AES") => Self::Encrypted,
            UnsupportedCompressionMethod(method) => {
                Self::Unsupported(format!("{method} compression"))
            }
            other => Self::Damaged(other.to_string()),
        }
    }
}
