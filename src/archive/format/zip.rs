use std::io::{Read, Seek};

use zip::ZipReadOptions;
use zip::read::Config;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::{Member, MemberVisitor, link};
use crate::archive::{Budget, Error, paths};

/// Reads the directory entry by entry, since an index by name would lose duplicates.
pub fn walk<R: Read + Seek>(
    directory: R,
    mut bodies: R,
    budget: &Budget,
    visit: &mut MemberVisitor,
) -> Result<(), Error> {
    for entry in ZipIterable::try_new(directory, Config::default())?.files()? {
        let entry = entry?;
        // macOS writes UTF-8 without setting the flag that says so.
        let name = match (str::from_utf8(entry.name_raw()), entry.name()) {
            (Err(_), Ok(name)) => name.into_owned(),
            _ => paths::decode(entry.name_raw()).into_owned(),
        };
        let is_link = entry.is_symlink();
        if entry.is_dir() {
            visit(&name, Member::Folder)?;
        } else if entry.encrypted() {
            visit(&name, Member::Unreadable(Error::Encrypted))?;
        } else {
            match entry.with_reader(&mut bodies, ZipReadOptions::new()) {
                Ok(body) if is_link => visit(&name, link(body)),
                Ok(body) => visit(&name, Member::File(&mut budget.meter(body))),
                Err(error) => visit(&name, Member::Unreadable(error.into())),
            }?;
        }
    }
    Ok(())
}

impl From<ZipError> for Error {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::CompressionMethodNotSupported(method) => {
                Self::Unsupported(format!("compression method {method}"))
            }
            ZipError::InvalidArchive(_) => Self::Damaged("its index is missing or broken".into()),
            other => Self::Damaged(other.to_string()),
        }
    }
}
