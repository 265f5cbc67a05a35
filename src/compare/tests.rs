use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;

const WORDS: Rule = Rule::Words { exact: false, space_after_colon_optional: true };
const EXACT: Rule = Rule::Words { exact: true, space_after_colon_optional: true };

fn accepts(rule: &Rule, expected: &str, actual: &str) -> bool {
    rule.difference(expected, actual).is_none()
}

fn icpc(flags: &str) -> Result<Rule, String> {
    Flags::parse(&flags.split_whitespace().map(String::from).collect::<Vec<_>>()).map(Rule::Icpc)
}

#[test]
fn spacing_counts_only_under_the_exact_rule() {
    assert!(accepts(&WORDS, "Case #1: 7\n", "Case #1:7 \r\n\r\n"));
    assert!(!accepts(&WORDS, "Case #1: 7\n", "Case #17"));
    assert!(accepts(&EXACT, "Case #1: 7\n", "Case #1:7\n"));
    assert!(!accepts(&EXACT, "Case #1: 7\n", "Case #1: 7 \n"));
}

#[test]
fn points_at_an_invisible_difference() {
    let detail = WORDS.difference("Case #1: 7\n", "Case #1: \u{200b}7\n").unwrap().detail;
    assert_eq!(detail.to_string(), "- Case #1: 7\n+ Case #1: \\u{200b}7\n           ^\n");
}

#[test]
fn follows_the_default_validators_flags() {
    for (flags, expected, actual, accepted) in [
        ("", "Yes 1\n", "YES\x0b1", true),
        ("", "1", "1.0", false),
        ("case_sensitive", "Yes", "YES", false),
        ("space_change_sensitive", "a b\n", "a  b\n", false),
        ("float_absolute_tolerance 0.1", "1 x", "1.05 X", true),
        ("float_absolute_tolerance 0.1", "100", "101", false),
        ("float_relative_tolerance 0.1", "100", "1.01e2", true),
        ("float_tolerance 1e9", "1", "nan", false),
    ] {
        assert_eq!(accepts(&icpc(flags).unwrap(), expected, actual), accepted, "{flags}");
    }
    for flags in ["float_tolerance", "float_tolerance 1 float_relative_tolerance 1", "fuzzy"] {
        assert!(icpc(flags).is_err(), "{flags}");
    }
}

#[test]
fn html_is_the_text_that_a_browser_shows() {
    let page = "<!DOCTYPE html><title>Case #9</title><style>p{}</style><script>if(1<2)x()</script>\
        <p>Case&nbsp;&#35;1: <b>1</b>2<br/><!-- 3 --><div hidden><div>4</div>5</div><td>a<td>b";
    assert_eq!(rendered_text(page), "Case #1: 12\na b\n");
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_texts_are_judged_briefly(a in "[ab1é:\\- \n\r\0]{0,200}", b in "[ab1é:\\- \n\r\0<]{0,200}") {
        for rule in [WORDS, EXACT, icpc("space_change_sensitive").unwrap()] {
            prop_assert!(accepts(&rule, &a, &a));
            if let Some(failure) = rule.difference(&a, &b) {
                prop_assert!(failure.detail.to_string().lines().count() <= 9 && !failure.summary.contains(['\0', '\n']));
            }
        }
        prop_assert!(rendered_text(&b).len() <= 3 * b.len() + 1);
    }

    #[test]
    fn spacing_never_matters_and_a_changed_number_always_does(
        numbers in prop::collection::vec(0..99u8, 1..9),
        gap in "[ \t\r\n]{1,3}",
        changed in any::<prop::sample::Index>(),
    ) {
        let print = |numbers: &[u8], gap: &str| numbers.iter().map(|n| format!("{n}{gap}")).collect::<String>();
        let mut wrong = numbers.clone();
        *changed.get_mut(&mut wrong) += 1;
        prop_assert!(accepts(&WORDS, &print(&numbers, " "), &print(&numbers, &gap)));
        prop_assert!(!accepts(&WORDS, &print(&numbers, " "), &print(&wrong, &gap)));
    }
}
