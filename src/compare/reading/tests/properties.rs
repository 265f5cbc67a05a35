use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::model::testing::seeded;

/// Up to five words of a prompt, which may name numbers and answers.
fn prompt() -> impl Strategy<Value = String> {
    let words = ["Enter", "3", "numbers", "(1-100)", "yes", "no", "not", "4", "prime", "a", "-"];
    let words = prop::collection::vec(select(words.to_vec()), 0..5);
    (words, select(vec![": ", "? ", " > ", ":\n", "\n"]))
        .prop_map(|(words, end)| format!("Please {}{end}|", words.join(" ")))
}

fn wording() -> impl Strategy<Value = String> {
    let words = [
        "The", "answer", "is", "Result:", "=>", "***", "\n", "thanks!", "a", "\x1b[1m", "...",
        "3rd", "no", "7 ms",
    ];
    prop::collection::vec(select(words.to_vec()), 0..4)
        .prop_map(|words| format!(" {} ", words.join(" ")))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_right_answer_is_lost_without_a_doubt_and_no_wrong_one_earns_anything(
        cases in select(vec![MEDIAN, PRIME, TRICKS, COUNT, RANGE, ANSWERS, LONG_WORDS]),
        prompts in prop::collection::vec(prompt(), 0..3),
        (before, after) in (wording(), wording()),
    ) {
        let wrapped = |answer: &str| format!("{}{before}«{answer}»{after}", prompts.concat());
        let right = read(cases, &wrapped(cases[0].1));
        // "No" before `prime` does make it another answer.
        let is_negated = cases == PRIME && (before.contains("no") || after.contains("no"));
        // A word of the input that is printed again is one more word of the answer.
        let repeats_input = cases == LONG_WORDS && format!("{before}{after}").contains("The");
        prop_assert!(is_negated || repeats_input || !matches!(right, Reading::Wrong(_)), "{right:?}");
        if !format!("{before}{after}").contains(['3', '7', 'o']) && cases != LONG_WORDS {
            prop_assert_eq!(right, Reading::Right);
        }
        if !format!("{before}{after}").contains(['3', '7']) {
            prop_assert_ne!(read(cases, &wrapped(cases[1].1)), Reading::Right);
        }
    }

    #[test]
    fn any_texts_can_be_read(texts in prop::collection::vec("[ab1é:.,'>\\- \n\r\0\u{8}−İ]{0,40}", 5)) {
        let cases = [(&*texts[0], &*texts[1]), (&*texts[2], &*texts[3])];
        if let Reading::Wrong(failure) = read(&cases, &texts[4]) {
            prop_assert!(failure.detail.to_string().lines().count() <= 9 && !failure.summary.contains(['\0', '\n']));
        }
    }
}
