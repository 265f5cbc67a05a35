//! Builds archives and folders for tests.

use std::fs;
use std::io::{Cursor, Write};

use flate2::write::GzEncoder;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;

/// Names with their contents. A name that ends in `/` is a folder.
pub type Files<'a> = &'a [(&'a str, &'a [u8])];

pub const PACKERS: [fn(Files) -> Vec<u8>; 4] = [zip, tar, tar_gz, seven_zip];

pub fn zip(files: Files) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Writes each name as a long name, which the library does not check.
pub fn tar(files: Files) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let kind = if name.ends_with('/') { b'5' } else { b'0' };
        for (kind, bytes) in [(b'L', name.as_bytes()), (kind, bytes)] {
            let mut header = tar::Header::new_gnu();
            header.set_entry_type(tar::EntryType::new(kind));
            header.set_size(bytes.len() as u64);
            header.set_cksum();
            archive.append(&header, bytes).unwrap();
        }
    }
    archive.into_inner().unwrap()
}

pub fn tar_gz(files: Files) -> Vec<u8> {
    let mut packed = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&tar(files)).unwrap();
    packed.finish().unwrap()
}

pub fn seven_zip(files: Files) -> Vec<u8> {
    let mut archive = sevenz_rust2::ArchiveWriter::new(Cursor::new(Vec::new())).unwrap();
    archive.set_content_methods(vec![
        sevenz_rust2::encoder_options::Lzma2Options::from_level(0).into(),
    ]);
    let entries = files.iter().map(|(name, _)| sevenz_rust2::ArchiveEntry::new_file(name));
    let bodies = files.iter().map(|&(_, bytes)| bytes.into());
    archive.push_archive_entries(entries.collect(), bodies.collect()).unwrap();
    archive.finish().unwrap().into_inner()
}

pub fn folder(files: Files) -> TempDir {
    let root = TempDir::new().unwrap();
    for (name, bytes) in files {
        let (parent, file) = name.rsplit_once('/').unwrap_or(("", name));
        fs::create_dir_all(root.path().join(parent)).unwrap();
        if !file.is_empty() {
            fs::write(root.path().join(name), bytes).unwrap();
        }
    }
    root
}

/// Overwrites each `from` with a `to` of the same length, to make what no library will write.
pub fn patched(mut bytes: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(from) {
            bytes[start..start + to.len()].copy_from_slice(to);
        }
    }
    bytes
}
