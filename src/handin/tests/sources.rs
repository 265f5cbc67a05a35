use super::*;

fn class_from(sources: &[&[&str]]) -> Class {
    let files =
        |names: &[&str]| folder(&names.iter().map(|name| (*name, &b"x"[..])).collect::<Vec<_>>());
    let folders: Vec<_> = sources.iter().map(|names| files(names)).collect();
    read_class(&folders.iter().map(|folder| folder.path().into()).collect::<Vec<_>>(), PROBLEMS)
        .unwrap()
}

#[test]
fn a_folder_joins_the_student_with_its_id_in_no_known_order() {
    let class = class_from(&[&["4417/b.c", "wren/c.c"], &["vale_4417_901_a.c"]]);
    assert_eq!(outline(&class), ["4417: a.c ? b.c", "wren: c.c"]);
    assert_eq!((class.system, &*class.students[0].name), (System::Canvas, "vale"));
    assert!(class.warnings[0].ends_with("4417"));
}

#[test]
fn one_id_with_two_names_or_systems_is_two_students() {
    let class = class_from(&[
        &["Team A_11_assignsubmission_file/a.c", "Al Vale_11_assignsubmission_file/b.c"],
        &["alvale_11_901_c.c"],
    ]);
    assert_eq!(outline(&class), ["11-alvale: b.c", "11-alvale-2: c.c", "11-teama: a.c"]);
    assert!(class.students.iter().all(|student| student.origin.id == "11"));
}

#[test]
fn dates_that_cannot_be_read_leave_the_order_open() {
    let class = class_of(&[
        "1-9 - Al - 30 september 2031 2350/old.c",
        "1-9 - Al - 1 oktober 2031 0010/new.c",
        "2-9 - Bo - 2031-10-01 0010 - new.c",
        "2-9 - Bo - 2031-09-30 2350 - old.c",
        "3-9 - Cy - 01-10-2031 0010 - a.c",
        "3-9 - Cy - 30-09-2031 2350 - b.c",
    ]);
    assert_eq!(outline(&class), ["1: new.c < old.c", "2: new.c < old.c", "3: b.c ? a.c"]);
}

#[test]
fn gradescope_gives_each_member_the_submission() {
    let metadata = "---\nsubmission_1:\n  :submitters:\n  - :name: Al Example\n    :sid: 0044\n    \
        :email: al@example.org\n  - :name: Bea Example\n    :sid: \n    :email: bea@example.org\n  \
        :created_at: 2031-03-09 21:04:55.000000000 Z\n  :history:\n  - :output: !binary |-\n      /w==\n\
        submission_3:\n  :submitters:\n  - :name: Cy Example\n";
    let export = |metadata: &str| {
        class_in_archive(&zip(&[
            ("assignment_9_export/submission_1/a.c", b""),
            ("assignment_9_export/submission_2/b.c", b""),
            ("assignment_9_export/submission_metadata.yml", metadata.as_bytes()),
        ]))
    };
    for metadata in [metadata.to_owned(), format!("\u{feff}{}", metadata.replace('\n', "\r\n"))] {
        let class = export(&metadata).unwrap();
        assert_eq!(outline(&class), ["0044: a.c", "bea@example.org: a.c", "submission_2: b.c"]);
        assert!(
            class.warnings[0].contains("submission_2") && class.warnings[1].contains("Cy Example")
        );
        assert_eq!(class.stray_files, []);
    }
    assert!(format!("{:#}", export("[").unwrap_err()).contains("submission_metadata.yml"));
}

#[test]
fn classroom_clones_and_autolab_files_are_named_by_login() {
    let clones = class_of(&["hw-1-submissions/hw-1-al-v/a.c", "hw-1-submissions/hw-1-bea/b.c"]);
    assert_eq!(outline(&clones), ["al-v: a.c", "bea: b.c"]);
    let autolab = class_of(&["a_l@example.org_9_old.c", "a_l@example.org_10_new.c"]);
    assert_eq!(outline(&autolab), ["a_l@example.org: new.c < old.c"]);
}

#[test]
fn names_in_no_known_layout_get_a_warning() {
    for names in [["Al Vale - q1.c", "Al Vale - q2.c"], ["card-flip.c", "magic-cards.c"]] {
        assert!(class_of(&names).warnings[0].contains("2 files named in no known layout"));
    }
    assert!(class_of(&["alice.c", "o.vale.zip", "s-1/a.c"]).warnings.is_empty());
}

#[test]
fn typed_text_goes_to_a_person_and_an_empty_box_does_not() {
    let receipt = |typed| {
        format!("Name: Al (al)\r\n\r\nSubmission Field:\r\n{typed}\r\n\r\nComments:\r\nHi\r\n")
    };
    let blackboard = "T_al_attempt_2031-03-09-21-04-55.txt";
    let moodle = "Al_1_assignsubmission_onlinetext/onlinetext.html";
    for (name, text, is_typed) in [
        (blackboard, receipt("<p>print(1 &lt; 2)</p>"), true),
        (blackboard, "Naam: Al (al)\n\nInzendveld:\nprint(1 &lt; 2)".into(), true),
        (
            blackboard,
            receipt("There is no student submission text data for this assignment."),
            false,
        ),
        (moodle, "<html><body><pre>print(1 &lt; 2)</pre>".into(), true),
        (moodle, "<html><body><p></p>".into(), false),
    ] {
        let student = latest(&class_in_folder(&[(name, text.as_bytes())]).students[0]);
        let quoted: Vec<_> =
            student.unreadable.iter().map(|note| note.note.ends_with("print(1 < 2)")).collect();
        assert_eq!(quoted, if is_typed { vec![true] } else { vec![] }, "{text}");
    }
}
