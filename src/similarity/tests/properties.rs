use proptest::prelude::*;

use super::made_up::{C, DIALECTS};
use super::*;
use crate::model::testing::seeded;

/// Pieces of code in any order, so that brackets, strings and comments are left open.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = [
        "{",
        "}",
        "(",
        ")",
        "[",
        "]",
        ";",
        "\n",
        "\n  ",
        "\r",
        "\\",
        "#define ",
        "def ",
        "class ",
        "int ",
        "if ",
        "0",
        "a",
        "é ",
        "main",
        "=",
        ":",
        ",",
        "\"",
        "// ",
        "/*",
        "*/",
        "@",
        "<?php ",
        "f(a, b + 1, c[2]);",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..80).prop_map(|all| all.concat())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_gives_scores_in_range_and_spans_that_never_overlap(
        dialect in 0..DIALECTS.len(),
        texts in prop::collection::vec(jumble(), 3),
    ) {
        let written = |id, own: &str| {
            let file = DIALECTS[dialect].file;
            program(id, &[File::new(file, own), File::new(file, &texts[2])])
        };
        let comparison = compared(&[written("a", &texts[0]), written("b", &texts[1])], &[]);
        for pair in &comparison.pairs {
            prop_assert!((0.0..=1.0).contains(&pair.score) && (0.0..=1.0).contains(&pair.overlap));
            for side in 0..2 {
                let mut spans: Vec<_> = pair.passages.iter().flat_map(|p| &p.spans[side]).collect();
                spans.sort_by_key(|span| (span.file, span.bytes.start));
                let files = &comparison.programs[side].files;
                prop_assert!(spans.iter().all(|s| files[s.file].text.get(s.bytes.clone()).is_some()));
                prop_assert!(spans.is_sorted_by(|a, b| (a.file, a.bytes.end) <= (b.file, b.bytes.start)));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_disguise_changes_no_structure_and_the_order_of_the_class_changes_nothing(seed: u64) {
        let mut class: Vec<_> = (0..6).map(|at| in_c(&format!("s{at}"), &C.program(seed ^ at))).collect();
        class.push(in_c("copy", &C.disguised(seed)));
        let comparison = compared(&class, &[]);
        prop_assert_eq!(&comparison.groups, &[["copy", "s0"]]);
        prop_assert_eq!(comparison.pairs[0].overlap, 1.0);
        class.reverse();
        prop_assert_eq!(compared(&class, &[]), comparison);
    }
}
