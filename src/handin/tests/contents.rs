use std::io::Cursor;
use std::os::unix::fs::symlink;

use super::*;

#[test]
fn nested_workspaces_are_unpacked_without_their_litter() {
    for pack in PACKERS {
        let inner = pack(&[
            ("src/Main.java", b"class Main {}"),
            ("bin/Main.class", b"x"),
            ("__MACOSX/src/._Main.java", b"x"),
            ("node_modules/a/a.js", b"x"),
            ("node_modules/b/broken.zip", b"x"),
        ]);
        let student = hand_in(&[("all.ZIP", &zip(&[("flip.tar.gz", &inner)]))]);
        assert_eq!(student.files, [File::new("all/flip/src/Main.java", "class Main {}")]);
        let litter = ["all/flip/__MACOSX", "all/flip/bin/Main.class", "all/flip/node_modules"];
        assert_eq!(note_paths(&student.ignored), litter);
        assert_eq!(student.unreadable, []);
    }
}

#[test]
fn each_unreadable_archive_says_why() {
    let plain = zip(&[("a.c", b"x")]);
    let flags = plain.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap() + 8;
    let mut encrypted = plain.clone();
    encrypted[flags] |= 1;
    let deep = (0..9).fold(plain.clone(), |inner, _| zip(&[("z.zip", &inner)]));
    for (name, bytes, cause) in [
        ("a.zip", &plain[..20], "damaged"),
        ("a.zip", &encrypted, "password"),
        ("a.rar", b"Rar!\x1a\x07", "RAR"),
        ("a.zip", &deep, "deeper"),
        ("a.zip", &zip(&[(&"n".repeat(300), b"")]), "too long"),
    ] {
        let student = hand_in(&[(name, bytes)]);
        assert!(student.unreadable[0].note.contains(cause), "{student:?}");
    }
}

#[test]
fn damage_in_the_download_stays_with_its_student() {
    let mut download = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = ::zip::write::SimpleFileOptions::default()
        .compression_method(::zip::CompressionMethod::Stored);
    for (name, text) in [("alice/a.c", b"first"), ("bob/a.c", b"other")] {
        download.start_file(name, stored).unwrap();
        std::io::Write::write_all(&mut download, text).unwrap();
    }
    let download = patched(download.finish().unwrap().into_inner(), b"first", b"worst");
    let class = class_in_archive(&download).unwrap();
    assert_eq!(outline(&class), ["alice: ", "bob: a.c"]);
    assert_eq!(note_paths(&latest(&class.students[0]).unreadable), ["a.c"]);
}

#[test]
fn compiled_code_alone_needs_a_person() {
    let student = hand_in(&[("Flip.class", b"x"), ("input.txt", b"1"), (".DS_Store", b"x")]);
    assert_eq!(note_paths(&student.unreadable), ["Flip.class"]);
}

#[test]
fn all_but_documents_are_kept() {
    let big = |start: &[u8]| [start, &[b' '; 100_000]].concat();
    let student = hand_in(&[
        ("Debug/flip", &big(b"\x7fELF")),
        ("a.c", &big(b"")),
        ("log.txt", &big(b"")),
        ("shot.PNG", b"x"),
        ("small", b"x"),
    ]);
    let sizes: Vec<_> = student.files.iter().map(|file| file.bytes.len()).collect();
    assert_eq!(sizes, [100_004, 100_000, 100_000, 0, 1]);
}

#[test]
fn links_on_disk_are_followed_without_leaking_or_looping() {
    let root = folder(&[("away/alice/v2.c", b"a"), ("away/b.c", b"b"), ("class/cy/", b"")]);
    for (link, target) in [
        ("class/alice", "../away/alice"),
        ("away/alice/flip.c", "v2.c"),
        ("away/alice/again", "."),
        ("class/bob.c", "../away/b.c"),
        ("class/cy/flip.c", "../alice/v2.c"),
        ("class/dee", "dee"),
    ] {
        symlink(target, root.path().join(link)).unwrap();
    }
    let class = class_at(&root.path().join("class")).unwrap();
    assert_eq!(outline(&class), ["alice: flip.c v2.c", "bob: bob.c", "cy: ", "dee: "]);
    let unreadable: Vec<_> = class.students.iter().map(|s| latest(s).unreadable.len()).collect();
    assert_eq!(unreadable, [0, 0, 1, 1]);
}

#[test]
fn links_in_archives_are_not_followed() {
    let mut archive = ::zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (link, target) in [("in.c", "a/../b.c"), ("root.c", "/b.c"), ("up.c", "../b.c")] {
        archive.add_symlink(link, target, ::zip::write::SimpleFileOptions::default()).unwrap();
    }
    let student = hand_in(&[("a.zip", archive.finish().unwrap().get_ref())]);
    assert_eq!(note_paths(&student.ignored), ["a/in.c"]);
    assert_eq!(note_paths(&student.unreadable), ["a/root.c", "a/up.c"]);
}

#[test]
fn a_program_gets_the_packages_that_it_imports_and_no_others() {
    let student = hand_in(&[
        ("app/src/flip.js", b"const pile = require('pile/top'); // not 'unused'"),
        ("app/node_modules/pile/top.js", b"import card from \"@deck/card\""),
        ("app/node_modules/pile/README.md", b"x"),
        ("app/node_modules/unused/index.js", b"x"),
        ("node_modules/@deck/card/package.json", b"{}"),
        ("node_modules/pile/top.js", b"a farther one"),
    ]);
    assert_eq!(file_paths(&student), ["app/src/flip.js"]);
    let imported = libraries::imported_by(&student.files, &student.libraries);
    assert_eq!(
        imported.iter().map(|file| &file.path).collect::<Vec<_>>(),
        ["app/src/node_modules/pile/top.js", "app/src/node_modules/@deck/card/package.json"]
    );
}
