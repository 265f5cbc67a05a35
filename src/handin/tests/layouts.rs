use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use super::*;

#[test]
fn plain_folders_drop_nobody() {
    let class = class_of(&["bin/a.PY", "bob/", "cy.py.txt", "README.md", ".gitkeep", "venv/a.c"]);
    assert_eq!(outline(&class), ["bin: a.py", "bob: ", "cy: cy.py", "venv: a.c"]);
    assert_eq!(note_paths(&class.stray_files), [".gitkeep", "README.md"]);
}

#[test]
fn canvas_takes_a_repeated_name_for_a_later_upload() {
    let class = class_of(&[
        "vale_4417_999_Magic.java",
        "vale_LATE_4417_1000_Magic-1.java",
        "vale_4417_998_flip-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.c",
        "wren_4418_901_q-1.py",
        "wren_4418_902_q-2.py",
        "wren_4418_903_r.py-1.txt",
        "wren_4418_text.html",
        "yew_4419_904_gap.v2.py",
        "yew_4419_905_gap-1.v2.py",
        "rubric.pdf",
    ]);
    assert_eq!(class.system, System::Canvas);
    assert_eq!(
        outline(&class),
        [
            "4417: Magic.java flip.c < Magic.java",
            "4418: q-1.py q-2.py r.py",
            "4419: gap.v2.py < gap.v2.py"
        ]
    );
    let vale = &class.students[0];
    assert!(vale.late && latest(vale).files[0].text().contains("1000"));
    assert_eq!(note_paths(&latest(&class.students[1]).unreadable), ["text.html"]);
    assert!(class.warnings[0].contains("rubric.pdf"));
    assert_eq!(note_paths(&class.stray_files), ["rubric.pdf"]);
}

#[test]
fn canvas_suffixes_do_not_break_imports() {
    let class = class_in_folder(&[
        ("vale_4417_901_flip-1.py", b"from pile import Pile\nflip = 1"),
        ("vale_4417_902_pile-1.py", b""),
        ("vale_4417_903_magic.c", b"#include \"grid.h\""),
        ("vale_4417_904_grid-2.h", b""),
    ]);
    assert_eq!(outline(&class), ["4417: flip-1.py grid.h magic.c pile.py"]);
}

#[test]
fn moodle_in_each_of_its_forms() {
    let class = class_of(&[
        "Orin Vale_70211_assignsubmission_file/src/a.c",
        "Orin Vale_70211_assignsubmission_onlinetext/onlinetext.html",
        "Ida Wren_70212_assignsubmission_file_/b.c",
        "Uma Yew_70213_assignsubmission_file_my_c.c",
    ]);
    assert_eq!((class.system, &*class.students[0].name), (System::Moodle, "Orin Vale"));
    assert_eq!(outline(&class), ["70211: src/a.c", "70212: b.c", "70213: my_c.c"]);
}

#[test]
fn blackboard_keeps_every_attempt() {
    let class = class_in_folder(&[
        ("Mid_term_s_1_attempt_2031-03-09-20-00-00_old.php", b""),
        ("Mid_term_s_1_attempt_2031-03-09-21-04-55_new.php", b""),
        ("Mid_term_s_1_attempt_2031-03-09-22-00-00.txt", b"Name: Orin Vale (s_1)\r\n"),
        ("Mid_term_s_2_attempt_2031-03-09-21-04-55_a.c", b""),
    ]);
    assert_eq!(outline(&class), ["s_1:  < new.php < old.php", "s_2: a.c"]);
    assert_eq!(class.students[0].name, "Orin Vale");

    let no_receipts = class_of(&[
        "Mid_term_o_vale_attempt_2031-03-09-21-04-55_a.c",
        "Mid_term_owen_attempt_2031-03-09-21-04-55_b.c",
    ]);
    assert_eq!(outline(&no_receipts), ["o_vale: a.c", "owen: b.c"]);
}

#[test]
fn brightspace_keeps_namesakes_apart() {
    let class = class_of(&[
        "30412-88107 - Orin Vale - Mar 9, 2031 1104 AM - old.php",
        "30412-88107 - Orin Vale - Mar 9, 2031 904 PM - new - copy.php",
        "30413-88107 - Orin Vale - Mar 9, 2031 904 PM/a.c",
        "index.html",
    ]);
    assert_eq!((class.system, &*class.students[1].name), (System::Brightspace, "Orin Vale"));
    assert_eq!(outline(&class), ["30412: new - copy.php < old.php", "30413: a.c"]);
}

#[test]
fn wrappers_are_passed_through() {
    let wrapped = class_of(&["a b/term/ricardo/x.c", "a b/term/bob/y.c", "__MACOSX/._a b"]);
    assert_eq!(outline(&wrapped), ["bob: y.c", "ricardo: x.c"]);
    assert_eq!(outline(&class_of(&["submissions/alice/card-flip.c"])), ["alice: card-flip.c"]);

    let download = zip(&[("inner/vale_4417_901_a.c", b"")]);
    let beside: Files = &[("midterm.zip", &download), ("gradebook.csv", b"")];
    assert_eq!(outline(&class_in_folder(beside)), ["4417: a.c"]);
    assert_eq!(outline(&class_in_archive(&zip(beside)).unwrap()), ["4417: a.c"]);
}

#[test]
fn a_class_of_one_is_no_wrapper() {
    for names in [
        &["alice/one.py", "alice/two.py"][..],
        &["alice/magic-cards/Main.java", "alice/CardFlip/Main.java"],
        &["alice/work/Q1/a.c", "alice/work/Q2/a.c"],
        &["alice/project/src/a.c", "alice/project/docs/a.txt"],
    ] {
        let class = class_of(names);
        assert_eq!(class.students.len(), 1);
        assert_eq!((&*class.students[0].id, latest(&class.students[0]).files.len()), ("alice", 2));
    }
    let lone_zip = class_in_folder(&[("alice.zip", &zip(&[("a.c", b"")]))]);
    assert_eq!(outline(&lone_zip), ["alice: alice/a.c"]);
}

#[test]
fn names_that_are_not_utf8_stay_distinct() {
    let root = folder(&[]);
    for name in [b"ren\xe9", b"ren\xe8"] {
        std::fs::create_dir(root.path().join(OsStr::from_bytes(name))).unwrap();
    }
    assert_eq!(outline(&class_at(root.path()).unwrap()), ["renè: ", "rené: "]);
}

#[test]
fn one_hand_in_is_a_file_a_folder_or_an_archive() {
    let root = folder(&[("a.PY", b"1"), ("b/a.py", b"1"), ("c.tar", &tar(&[("a.py", b"1")]))]);
    for (name, id) in [("a.PY", "a"), ("b", "b"), ("c.tar", "c")] {
        let student = latest(&read_one(&root.path().join(name)).unwrap());
        assert_eq!((&*student.id, file_paths(&student)), (id, vec!["a.py"]));
    }
    assert!(read_one(&root.path().join("absent")).is_err());
}
