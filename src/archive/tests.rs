use std::os::unix::fs::symlink;

use super::testing::{PACKERS, folder, patched, tar_gz, zip};
use super::*;
use crate::model::{File, Size};

fn unpack(archive: &[u8]) -> Result<Vec<File>, Error> {
    read_all(&folder(&[("package.kpp", archive)]).path().join("package.kpp"))
}

fn paths(files: &[File]) -> Vec<&str> {
    files.iter().map(|file| file.path.as_str()).collect()
}

#[test]
fn every_format_gives_the_same_safe_paths() {
    for pack in PACKERS {
        let archive = pack(&[
            (".git/HEAD", b"0"),
            ("../../up", b"1"),
            ("/etc/root", b"2"),
            (r"C:\win\é", b"3"),
            ("inner.zip", b"4"),
        ]);
        let expected = [("etc/root", "2"), ("inner.zip", "4"), ("up", "1"), ("win/é", "3")];
        assert_eq!(unpack(&archive).unwrap(), expected.map(|(path, text)| File::new(path, text)));
    }
}

#[test]
fn duplicate_names_lose_nothing() {
    let archive = zip(&[("one.py", b"1"), ("two.py", b"2"), ("d", b"3"), ("d/e", b"4")]);
    let files = unpack(&patched(archive, b"two.py", b"one.py")).unwrap();
    assert_eq!(paths(&files), ["d/e", "duplicate-1/one.py", "duplicate-2/d", "one.py"]);
}

#[test]
fn a_bomb_is_stopped_by_the_bytes_read() {
    for pack in PACKERS {
        let root = folder(&[("bomb", &pack(&[("zeros", &vec![0; 1 << 18])]))]);
        let budget = Budget::new(Size::kib(64), 10);
        let source = Container::open(&root.path().join("bomb")).unwrap();
        let walked = source.walk(Links::WithinContainer, &budget, &mut |entry| {
            if let Content::File(body) = entry.content {
                read_up_to(body.reader, Size::mib(1))?;
            }
            Ok(Flow::Enter)
        });
        assert_eq!(walked, Err(Error::TooLarge(Size::kib(64))));
    }
}

#[test]
fn a_tar_name_cannot_fill_memory() {
    let error = unpack(&tar_gz(&[(&"n".repeat(5 << 20), b"")])).unwrap_err();
    assert!(error.to_string().contains("endless header"), "{error}");
}

#[test]
fn a_cut_archive_is_an_error() {
    for pack in PACKERS {
        let archive = pack(&[("a", &[7; 4000])]);
        let error = unpack(&archive[..archive.len() / 2]).unwrap_err();
        assert!(error.to_string().contains("package.kpp: damaged"), "{error}");
    }
}

#[test]
fn a_package_follows_links_only_inside_itself() {
    let root = folder(&[("package/data/1.in", b"1"), ("outside", b"2")]);
    let package = root.path().join("package");
    symlink("data", package.join("more")).unwrap();
    symlink("1.in", package.join("data/2.in")).unwrap();
    let files = read_all(&package).unwrap();
    assert_eq!(paths(&files), ["data/1.in", "data/2.in", "more/1.in", "more/2.in"]);

    symlink("../outside", package.join("leak")).unwrap();
    assert_eq!(read_all(&package), Err(Error::LinkOut.at("leak").at(package.display())));
}

#[test]
fn a_7z_index_cannot_claim_all_memory() {
    let checksum = |bytes: &[u8]| {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        crc.sum().to_le_bytes()
    };
    // It announces 2^44 files.
    let index = b"\x01\x05\xff\0\0\0\0\0\x10\0\0\0\0";
    let start = [&[0; 8][..], &(index.len() as u64).to_le_bytes(), &checksum(index)].concat();
    let archive = [&b"7z\xbc\xaf\x27\x1c\0\x04"[..], &checksum(&start), &start, index].concat();
    let error = unpack(&archive).unwrap_err();
    assert!(error.to_string().contains("damaged"), "{error}");
}
