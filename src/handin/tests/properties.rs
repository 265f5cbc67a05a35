use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::model::testing::seeded;

const NAME: &str =
    r"(\.\.?|/|\\|-1|_|C:|\.zip|\.py|\.TXT|\.class|venv|duplicate-1| |\x00|\PC){1,8}";

/// Where `name` goes in each system's download, for the students 111 and 222.
const LAYOUTS: [[&str; 2]; 5] = [
    ["111/", "222/a.c"],
    ["a_111_901_x", "b_222_902_a.c"],
    ["A_111_assignsubmission_file_", "B_222_assignsubmission_file_a.c"],
    ["T_111_attempt_2031-03-09-21-04-55_x", "T_222_attempt_2031-03-09-21-04-55_a.c"],
    ["111-9 - A - Mar 9, 2031 904 PM - x", "222-9 - B - Mar 9, 2031 904 PM - a.c"],
];

fn has_safe_paths(student: &Submitter) -> bool {
    let is_safe = |part: &str| !matches!(part, "" | "." | "..") && !part.contains('\0');
    student.read().unwrap().iter().map(|upload| &upload.hand_in.files).all(|files| {
        files.iter().all(|file| file.path.split('/').all(is_safe))
            && files.is_sorted_by(|a, b| a.path < b.path)
    })
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn no_file_name_drops_a_student(
        [prefix, other] in select(&LAYOUTS),
        names in prop::collection::vec(NAME, 1..4),
    ) {
        let names: Vec<_> = names.iter().map(|name| format!("{prefix}{name}")).collect();
        let mut files: Vec<_> = names.iter().map(|name| (&**name, name.as_bytes())).collect();
        files.push((other, b""));
        let class = class_in_archive(&tar(&files)).unwrap();
        prop_assert_eq!(class.students.len(), 2);
        prop_assert_eq!(&class.students[0].id, "111");
        prop_assert_eq!(&outline(&class)[1], "222: a.c");
        prop_assert!(has_safe_paths(&class.students[0]), "{class:?}");
    }

    #[test]
    fn any_names_make_safe_paths(names in prop::collection::vec(NAME, 1..6)) {
        let mut files: Vec<_> = names.iter().map(|name| (&**name, name.as_bytes())).collect();
        files.push(("bob/a.c", b""));
        let class = class_in_archive(&tar(&files)).unwrap();
        prop_assert!(class.students.iter().all(has_safe_paths), "{class:?}");
    }

    #[test]
    fn no_damage_to_an_archive_drops_a_student(
        pack in select(&PACKERS),
        changes in prop::collection::vec(any::<(Index, u8)>(), 0..6),
        cut in prop::option::weighted(0.2, any::<Index>()),
    ) {
        let mut archive = pack(&[("src/a.c", b"int main() {}"), ("b.py", b"print(1)")]);
        for (place, byte) in changes {
            *place.get_mut(&mut archive) = byte;
        }
        archive.truncate(cut.map_or(usize::MAX, |cut| cut.index(archive.len())));
        let download = zip(&[("a_111_901_work.zip", &archive), ("b_222_902_a.c", b"")]);
        let class = class_in_archive(&download).unwrap();
        let student = latest(&class.students[0]);
        prop_assert!(!student.files.is_empty() || !student.unreadable.is_empty(), "{student:?}");
        prop_assert_eq!(&outline(&class)[1], "222: a.c");
    }
}
