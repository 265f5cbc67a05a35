use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;

const WORDS: Rule = Rule::Words { exact: false, space_after_colon_optional: true };
const EXACT: Rule = Rule::Words { exact: true, space_after_colon_optional: true };
const ANSWER: &str = "Case #1: 7\nCase #2: Magic Failed!\nCase #3: Cheater!\n";

fn verdict(rule: &Rule, expected: &str, actual: &str, prompts: &Prompts) -> Verdict {
    rule.judge(expected, actual, prompts)
        .map_or_else(|(verdict, _)| verdict, |()| Verdict::Accepted)
}

fn plain(rule: &Rule, expected: &str, actual: &str) -> Verdict {
    verdict(rule, expected, actual, &Prompts::default())
}

fn icpc(flags: &str) -> Result<Rule, String> {
    Flags::parse(&flags.split_whitespace().map(String::from).collect::<Vec<_>>()).map(Rule::Icpc)
}

#[test]
fn tells_spacing_from_format_from_answer() {
    for (actual, expected) in [
        ("Case #1:7 \r\n\r\n", Verdict::Accepted),
        ("case #1: 7", Verdict::WrongFormat),
        ("\x1b[32mCase #1: 7\x1b[0m", Verdict::WrongFormat),
        ("Case 1 - 7", Verdict::WrongFormat),
        ("Case #1: -7", Verdict::WrongAnswer),
        ("Case #1: 17", Verdict::WrongAnswer),
        ("Case #17", Verdict::WrongAnswer),
        ("Case #1: 7 8", Verdict::WrongAnswer),
        ("Case #2: 7", Verdict::WrongAnswer),
    ] {
        assert_eq!(plain(&WORDS, "Case #1: 7\n", actual), expected, "{actual:?}");
    }
    assert_eq!(plain(&EXACT, "Case #1: 7\n", "Case #1:7\n"), Verdict::Accepted);
    assert_eq!(plain(&EXACT, "Case #1: 7\n", "Case #1: 7 \n"), Verdict::WrongFormat);
}

#[test]
fn points_at_an_invisible_difference() {
    let judged = WORDS.judge("Case #1: 7\n", "Case #1: \u{200b}7\n", &Prompts::default());
    let detail = judged.unwrap_err().1.detail;
    assert_eq!(detail, "- Case #1: 7\n+ Case #1: \\u{200b}7\n           ^\n");
}

#[test]
fn prompts_learnt_on_the_sample_are_format_elsewhere() {
    let chatty = |answers: &str| {
        let line = |(n, line)| format!("Row for case {n}: Grid: Row for case {n}: Grid: {line}\n");
        format!(
            "== Magic solver ==\nT? {}Done.",
            answers.lines().enumerate().map(line).collect::<String>()
        )
    };
    let prompts = Prompts::learn(&[(ANSWER, &chatty(ANSWER))]);
    let hidden = "Case #1: Magic Failed!\nCase #2: 12\n";
    let (verdict_, failure) = WORDS.judge(hidden, &chatty(hidden), &prompts).unwrap_err();
    assert_eq!(verdict_, Verdict::WrongFormat);
    assert!(failure.summary.contains("Magic solver"), "{}", failure.summary);
    for wrong in [chatty(&hidden.replace("12", "11")), chatty(hidden) + "\nInvalid card!"] {
        assert_eq!(verdict(&WORDS, hidden, &wrong, &prompts), Verdict::WrongAnswer);
    }

    let wrong_on_sample = chatty(&ANSWER.replace('7', "8").replace("Case #3: Cheater!\n", ""));
    let prompts = Prompts::learn(&[(ANSWER, &wrong_on_sample)]);
    assert_eq!(verdict(&WORDS, ANSWER, &wrong_on_sample, &prompts), Verdict::WrongAnswer);
    assert_eq!(verdict(&WORDS, hidden, &chatty(hidden), &prompts), Verdict::WrongFormat);
}

#[test]
fn lines_of_working_ahead_of_labelled_answers_are_format() {
    let traced = |answer: &str, numbers: &str| answer.replace("Case", &format!("{numbers}\nCase"));
    let prompts = Prompts::learn(&[(ANSWER, &traced(ANSWER, "[5, 6]\nset([7])"))]);
    let hidden = "Case #1: 12\nCase #2: Cheater!\n";
    let right = traced(hidden, "[1, 2, 12]\nset([])");
    assert_eq!(verdict(&WORDS, hidden, &right, &prompts), Verdict::WrongFormat);
    for wrong in [
        traced(&hidden.replace("12", "11"), "12"),
        traced(hidden, "Cheater!"),
        traced(hidden, "Invalid card"),
        right + "12\n",
    ] {
        assert_eq!(verdict(&WORDS, hidden, &wrong, &prompts), Verdict::WrongAnswer, "{wrong}");
    }
}

#[test]
fn other_answers_are_never_prompts() {
    let options = ["7", "8", "Magic Failed!", "Cheater!"];
    let every = |line: &dyn Fn(usize, &str) -> String| -> String {
        (1..=3).flat_map(|t| options.map(|option| line(t, option))).collect()
    };
    for output in [
        every(&|t, option| format!("Case #{t}: {option}\n")),
        every(&|t, option| format!("Perhaps Case #{t}: {option}\n")),
        every(&|t, option| format!("Case #{t}: {option} or else ")),
        ANSWER.replace('7', "7\nCheater!"),
        ANSWER.replace('7', "7 8"),
    ] {
        let prompts = Prompts::learn(&[(ANSWER, &output)]);
        assert_eq!(verdict(&WORDS, ANSWER, &output, &prompts), Verdict::WrongAnswer, "{output}");
    }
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
        let verdict = plain(&icpc(flags).unwrap(), expected, actual);
        assert_eq!(
            verdict,
            if accepted { Verdict::Accepted } else { Verdict::WrongAnswer },
            "{flags}"
        );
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
        let prompts = Prompts::learn(&[(&a, &format!("aaa: {a} {b}"))]);
        for rule in [WORDS, EXACT, icpc("space_change_sensitive").unwrap()] {
            prop_assert_eq!(verdict(&rule, &a, &a, &prompts), Verdict::Accepted);
            if let Err((_, failure)) = rule.judge(&a, &b, &prompts) {
                prop_assert!(failure.detail.lines().count() <= 9 && !failure.summary.contains(['\0', '\n']));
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
        prop_assert_eq!(plain(&WORDS, &print(&numbers, " "), &print(&numbers, &gap)), Verdict::Accepted);
        prop_assert_eq!(plain(&WORDS, &print(&numbers, " "), &print(&wrong, &gap)), Verdict::WrongAnswer);
    }
}
