use super::*;
use crate::archive::testing::seven_zip;

/// Alice's right program, `count` empty files named by `name`, and Bob.
fn class_with(count: usize, name: fn(usize) -> String) -> Class {
    let names: Vec<_> = (0..count).map(name).collect();
    let mut files = vec![("alice/a.c", &b"x"[..])];
    files.extend(names.iter().map(|name| (name.as_str(), &b""[..])));
    files.push(("bob/a.c", b""));
    class_in_archive(&tar(&files)).unwrap()
}

#[test]
fn too_many_files_refuse_their_student_whole_and_nobody_else() {
    let class = class_with(20_001, |n| format!("alice/{n}"));
    assert_eq!(outline(&class), ["alice: ", "bob: a.c"]);
    assert_eq!(latest(&class.students[0]).unreadable[0].note, "over the limit of 20000 files");
}

#[test]
fn litter_counts_as_entries_outside_an_archive_too() {
    let mut intake = Intake::new(&Arc::new(Spool::new().unwrap()));
    intake.keep("a.c", &mut &b"x"[..]);
    for _ in 0..500_001 {
        intake.take(".x", archive::Content::Folder);
    }
    let refused = intake.finish(0, "alice".into());
    assert!(refused.files.is_empty());
    assert_eq!(refused.upload.hand_in.unreadable[0].note, "over the limit of 500000 files");
}

#[test]
fn too_many_packages_cost_only_the_packages() {
    let alice = latest(&class_with(5_001, |n| format!("alice/node_modules/p/{n}.js")).students[0]);
    assert_eq!((file_paths(&alice), alice.libraries.len()), (vec!["a.c"], 0));
    assert!(alice.ignored[0].note.contains("over the limit of 5000 files"));
}

#[test]
fn data_past_its_limit_is_emptied_and_remembered() {
    let student = hand_in(&[("data/big.txt", &vec![b'1'; 17 << 20])]);
    assert_eq!((student.files[0].bytes.len(), student.emptied), (0, vec!["big.txt".to_owned()]));
}

#[test]
fn a_large_archive_inside_another_is_read_from_disk() {
    let mut noise = vec![0; 3 << 20];
    blake3::Hasher::new().finalize_xof().fill(&mut noise);
    let inner = zip(&[("film.mp4", &noise), ("a.c", b"x")]);
    let student = hand_in(&[("all.tar", &tar(&[("in.zip", &inner)]))]);
    assert_eq!(student.files[0], File::new("all/in/a.c", "x"));
}

#[test]
fn a_7z_index_is_counted_before_any_file_is_read() {
    let root = folder(&[("a.7z", &seven_zip(&[("a", b"1"), ("b", b"2"), ("c", b"3")]))]);
    let budget = archive::Budget::new(crate::model::Size::mib(1), 2);
    let source = Container::open(&root.path().join("a.7z")).unwrap();
    let mut seen = 0;
    let walked = source.walk(Links::WithinContainer, &budget, &mut |_| {
        seen += 1;
        Ok(archive::Flow::Enter)
    });
    assert_eq!((walked, seen), (Err(archive::Error::TooMany(2)), 0));
}
