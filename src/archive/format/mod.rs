//! The archive formats. A name says that a file is an archive; its first bytes say of which kind.

mod seven_zip;
mod tar;
mod zip;

use std::io::{BufRead, Read, Seek};

use flate2::bufread::GzDecoder;

use super::{Budget, Error};

const EXTENSIONS: &[&str] = &[
    ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".zip", ".tar", ".tgz", ".7z", ".gz", ".rar",
    ".zipx", ".bz2", ".tbz2", ".xz", ".txz", ".zst",
];

/// The offset and bytes that mark each format. A zip is known by its end, so it is the default.
const SIGNATURES: &[(usize, &[u8], Format)] = &[
    (0, b"PK\x03\x04", Format::Zip),
    (257, b"ustar", Format::Tar),
    (0, b"\x1f\x8b", Format::TarGz),
    (0, b"7z\xbc\xaf\x27\x1c", Format::SevenZip),
    (0, b"Rar!", Format::Unsupported("RAR")),
    (0, b"BZh", Format::Unsupported("bzip2")),
    (0, b"\xfd7zXZ", Format::Unsupported("xz")),
    (0, b"\x28\xb5\x2f\xfd", Format::Unsupported("Zstandard")),
];

#[derive(Clone, Copy)]
enum Format {
    Zip,
    Tar,
    TarGz,
    SevenZip,
    Unsupported(&'static str),
}

/// An entry as its archive states it, under a name that is not yet safe.
pub enum Member<'a> {
    Folder,
    File(&'a mut dyn Read),
    Link { target: String },
    Unreadable(Error),
}

pub type MemberVisitor<'v> = dyn FnMut(&str, Member) -> Result<(), Error> + 'v;

/// The name less its extension, if that is an archive's.
pub fn strip_extension(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    let stem = EXTENSIONS.iter().find_map(|extension| lower.strip_suffix(extension))?;
    Some(&name[..stem.len()])
}

/// Visits each member of the archive that `open` gives, charging `budget` for what is unpacked.
pub fn walk<R: BufRead + Seek>(
    open: impl Fn() -> Result<R, Error>,
    budget: &Budget,
    visit: &mut MemberVisitor,
) -> Result<(), Error> {
    let mut start = Vec::new();
    open()?.take(512).read_to_end(&mut start)?;
    let signed = SIGNATURES
        .iter()
        .find(|(offset, mark, _)| start.get(*offset..).is_some_and(|rest| rest.starts_with(mark)));
    let walked = match signed.map_or(Format::Zip, |&(_, _, format)| format) {
        Format::Zip => zip::walk(open()?, open()?, budget, visit),
        Format::Tar => tar::walk(budget.meter(open()?), visit),
        Format::TarGz => tar::walk(budget.meter(GzDecoder::new(open()?)), visit),
        Format::SevenZip => seven_zip::walk(open()?, budget, visit),
        Format::Unsupported(name) => Err(Error::Unsupported(format!("the {name} format"))),
    };
    // A library may have reworded a spent budget as damage.
    budget.check().and(walked)
}

/// A link as zip and 7z store it: a file that holds its target.
fn link<'a>(body: impl Read) -> Member<'a> {
    let mut target = Vec::new();
    match body.take(4096).read_to_end(&mut target) {
        Ok(_) => Member::Link { target: String::from_utf8_lossy(&target).into_owned() },
        Err(error) => Member::Unreadable(error.into()),
    }
}
