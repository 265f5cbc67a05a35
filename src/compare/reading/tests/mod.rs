mod form;
mod properties;
mod rewording;

use super::*;
use crate::compare::Flags;

type Cases<'c> = &'c [(&'c str, &'c str)];

const MEDIAN: Cases = &[("8 2 4", "4"), ("3 9 1", "3"), ("-7 -1 -9", "-7")];
const PROMPTED: Cases =
    &[("8 2 4", "Type 3 numbers > 4 is the median"), ("3 9 1", "Type 3 numbers > 3 is the median")];
const PRIME: Cases = &[("7", "prime"), ("9", "not prime")];
const GRADES: Cases = &[
    ("75", "Limits for A, B, C?\nScore > Student has an B grade"),
    ("95", "Limits for A, B, C?\nScore > Student has an A grade"),
    ("5", "Limits for A, B, C?\nScore > Student has failed the course"),
];
const TRICKS: Cases = &[
    ("x", "Case #1: 7\nCase #2: Cheater!"),
    ("y", "Case #1: Magic Failed!\nCase #2: 12\nCase #3: 7"),
];
const COUNT: Cases = &[("3", "1\n2\n3"), ("2", "1\n2"), ("1", "1")];
const RANGE: Cases = &[("2 1 3", "min: 1.00, max: 3.00"), ("2 5 8", "min: 5.00, max: 8.00")];
const LONG_WORDS: Cases = &[("the quick fox jumps", "quick jumps"), ("is this it", "this")];
const SYMBOL: Cases =
    &[("ab", "Sum is ]"), ("c", "Sum is 7"), ("de", "Sum is Q"), ("f", "Sum is .")];
const STARS: Cases = &[("2", "*\n**"), ("3", "*\n**\n***")];
const ANSWERS: Cases = &[("1 2 3", "YES\nNO\nNO"), ("4 5 6", "NO\nYES\nYES")];

/// Reads an output for the first case. In it `|` stands for a wait for input, and `«…»` for what
/// was worked out. The rest is the program's own text.
fn read(cases: Cases, output: &str) -> Reading {
    let rule = Rule::Icpc(Flags::default());
    let targets = cases.iter().map(|&(input, answer)| Target { input, answer, rule: &rule });
    let key = AnswerKey::of(targets.clone(), true);
    let wording = Wording::of(output.split(['«', '»']).step_by(2));
    let printed = output.replace(['«', '»', '\\'], "");
    let transcript = Transcript::marked(&printed);
    key.read(targets.clone().next().unwrap(), &transcript, &wording)
}

#[track_caller]
fn assert_read(is_wanted: fn(&Reading) -> bool, table: &[(Cases, &[&str])]) {
    let all = table
        .iter()
        .flat_map(|(cases, outputs)| outputs.iter().map(|output| (output, read(cases, output))));
    let others: Vec<_> = all.filter(|(_, reading)| !is_wanted(reading)).collect();
    assert!(others.is_empty(), "{others:#?}");
}

#[test]
fn wording_around_the_answer_is_only_format() {
    assert_read(
        |reading| *reading == Reading::Right,
        &[
            (
                MEDIAN,
                &[
                    "Enter 3 numbers (1-100): |The median is «4».",
                    "=== Median ===\nNumber 1:\n|Number 2:\n|Number 3:\n|Median -> «4»\nThanks, bye :)",
                    "Give number 1\n|Give number 2\n|«4.0»",
                    "\x1b[32m«4»\x1b[0m",
                    "The median of «8», «2» and «4» is «4»",
                    "The median of the 3 numbers is «4»",
                    "«[8, 2, 4]»\nMedian - «4»",
                    "No. in the middle: «4»\nNo. in the middle: «4»",
                ],
            ),
            (
                PROMPTED,
                &["«4»", "Tipe 3 numbers > |«4» is the median", "low «2»\n«4» is the median"],
            ),
            (PRIME, &["Is it prime or not? |«7» is a prime number!"]),
            (&[PRIME[1], PRIME[0]], &["That is not a prime.", "NOT PRIME"]),
            (GRADES, &["A to C: |Score: |The student has a «B» grade", "«75» is «B»"]),
            (TRICKS, &["«[5, 7]»\ncase «1» - «7»\n«[]»\ncase «2» - cheater"]),
            (COUNT, &["Counting: «1», «2», «3»"]),
            (RANGE, &["Smallest «1», largest «3.0»"]),
            (LONG_WORDS, &["The long words: «quick», «jumps»"]),
            (SYMBOL, &["Checksum: «]»"]),
            (STARS, &["Size? |«*\n**»\nDone."]),
            (&[("60", "00:01:00"), ("3661", "01:01:01")], &["«0»:«1»:«0»"]),
        ],
    );
}

#[test]
fn a_wrong_answer_is_wrong_in_any_wording() {
    assert_read(
        |reading| matches!(reading, Reading::Wrong(_)),
        &[
            (
                MEDIAN,
                &["The median is «8»", "«-4»", "«4.5»", "«04»", "«44»", "Enter 4 numbers: |", ""],
            ),
            (PROMPTED, &["debug «4»\n«8» is the median", "«4» is the median\n«8» is the median"]),
            (
                &[PROMPTED[1], PROMPTED[0]],
                &["Type 3 numbers > ", "Tipe 3 numbers > |«9» is the median"],
            ),
            (PRIME, &["not prime", "«7» is not prime", ""]),
            (&[PRIME[1], PRIME[0]], &["«9» is prime"]),
            (GRADES, &["Student has an «A» grade", "Student has an F grade"]),
            (&[GRADES[1], GRADES[0], GRADES[2]], &["Student has a «B» grade"]),
            (
                &[GRADES[2], GRADES[0], GRADES[1]],
                &["Student has failed the course\nStudent has an «B» grade"],
            ),
            (TRICKS, &["Case #«1»: «7»", "Case #«2»: «7»\nCase #«2»: Cheater!"]),
            (COUNT, &["«2\n3»", "«3 2 1»", "«0\n1\n2\n3»"]),
            (RANGE, &["max: «1.00», min: «3.00»", "max: «3.00»"]),
            (LONG_WORDS, &["«jumps quick»", "«quick»", "«quick fox jumps»"]),
            (SYMBOL, &["Sum is «~»", "Sum is «7»."]),
            (STARS, &["«***»", "«*\n* *»"]),
            (&[("40", "12157665459056928801"), ("1", "3")], &["«1.2157665459056929e+19»"]),
            (&[("so, it is", "so it is"), ("a b!", "a b")], &["«so, it is»"]),
            (ANSWERS, &["YES\nYES\nNO"]),
        ],
    );
}

#[test]
fn what_could_change_the_meaning_is_never_dropped() {
    assert_read(
        |reading| matches!(reading, Reading::Unclear(..)),
        &[
            (
                MEDIAN,
                &[
                    "Maybe «2» or «4» or else «8»",
                    "debug: «4»\nThe median is «8»",
                    "The median is not «4»",
                    "It isn't «4»",
                    "minus «4»",
                    "Median: - «4»",
                    "Median-«4»",
                    "The median is -$«4»",
                    "The median is 0 or «4»",
                ],
            ),
            (
                &[("41", "42"), ("1", "2")],
                &["«41», «42»", "«41» or «42»", "It is «41»\nIt is «42»"],
            ),
            (&[("4", "even"), ("5", "odd")], &["not even", "even or odd"]),
            (&[("7", "7 is prime"), ("9", "9 is not prime")], &["«7» is composite"]),
            (&[("1", "triangle"), ("2", "right triangle")], &["square"]),
            (PRIME, &["prime: false", "prime: «0»"]),
            (GRADES, &["Your mark: «B»+"]),
            (&[("2 1", "yes"), ("2 3", "no")], &["true"]),
            (&[("7 3", "2.33"), ("1 2", "0.50")], &["«2.333333»", "«2,33»"]),
            (RANGE, &["max: «3.00», min: «1.00»"]),
            (COUNT, &["«3\n1\n2\n3»", "«1 2 3» in all «6»"]),
        ],
    );
}

/// Whether an output with the first answer's words is right (`+`), in doubt (`?`) or wrong (`-`).
fn form(cases: Cases, output: &str) -> char {
    let rule = Rule::Icpc(Flags::default());
    let targets = cases.iter().map(|&(input, answer)| Target { input, answer, rule: &rule });
    let (key, wording) =
        (AnswerKey::of(targets.clone(), true), Wording::of(output.split(['«', '»']).step_by(2)));
    let (target, printed) = (targets.clone().next().unwrap(), output.replace(['«', '»'], ""));
    let reading = match rule.difference(target.answer, &printed) {
        None => key.read_form(target, &printed, &wording),
        Some(_) => read(cases, output),
    };
    match reading {
        Reading::Right => '+',
        Reading::Unclear(..) => '?',
        Reading::Wrong(_) => '-',
    }
}

#[track_caller]
fn assert_forms(table: &[(Cases, &str, char)]) {
    let others: Vec<_> = table
        .iter()
        .map(|row| (form(row.0, row.1), row))
        .filter(|(got, row)| *got != row.2)
        .collect();
    assert!(others.is_empty(), "{others:?}");
}

#[test]
fn wording_that_says_the_opposite_is_never_sure() {
    let launch: Cases = &[("2", "2\n1\nYou win!"), ("1", "1\nYou win!")];
    let largest: Cases = &[("1 9", "The largest is 9"), ("5 2", "The largest is 5")];
    assert_forms(&[
        (launch, "«2\n1»\nYou lose!", '?'),
        (launch, "«2\n1»\nYou don't win!", '?'),
        (launch, "«2\n1»\nYou have won", '+'),
        (largest, "The smallest is «9»", '?'),
        (largest, "Maximum: «9»", '+'),
        (&[("1", "1 is valid"), ("2", "2 is valid")], "«1» is invalid", '?'),
    ]);
}

#[test]
fn slips_of_real_programs_cost_no_more_than_their_format() {
    let last: Cases = &[("abc def", "def comes last"), ("x y", "y comes last")];
    let noise: Cases = &[("1.34", "0.3400000000000001"), ("1.5", "0.5")];
    let advice: Cases = &[
        ("5", "Take a coat\nBring an umbrella"),
        ("6", "Take a coat"),
        ("9", "Bring an umbrella"),
    ];
    assert_forms(&[
        (last, "«def»comes last", '+'),
        (last, "«abc»comes last", '-'),
        (noise, "«0.34»", '+'),
        (noise, "«0.3400001»", '-'),
        (&[("100.01", "0.010000000000005116"), ("1.5", "0.5")], "«0.01»", '+'),
        (&[("25", "5.0"), ("4", "2.0")], "«5.000000025123456»", '?'),
        (&[("2", "1.4142135623730951"), ("4", "2.0")], "«1.41421356237»", '-'),
        (&[("1", "3.141592653589793238"), ("2", "1")], "«3.141592653589793»", '-'),
        (advice, "Bring an umbrella\nTake a coat", '?'),
    ]);
}

#[test]
fn a_menu_is_a_prompt_each_time_that_it_is_shown() {
    let till: Cases = &[("1 7 1 8 0", "Total 7\nTotal 15\nBye"), ("1 9 0", "Total 9\nBye")];
    let menu = "1 - add, 0 - quit\nPick: |";
    let run = |last| format!("{menu}Sum? |Now «7»\n{menu}Sum? |Now «{last}»\n{menu}Bye");
    assert_forms(&[(till, &run(15), '+'), (till, &run(16), '-')]);
}

#[test]
fn a_result_that_comes_again_is_no_menu_and_a_missing_one_no_rewording() {
    let guesses: Cases = &[
        ("1 2 5", "Too low\nToo low\nGot it"),
        ("9 1 5", "Way over\nToo low\nGot it"),
        ("9 5", "Way over\nGot it"),
    ];
    let mixed: Cases = &[guesses[1], guesses[0], guesses[2]];
    assert_forms(&[
        (guesses, "Try: |Too low\nTry: |Too low\nTry: |Got it", '+'),
        (guesses, "Try: |Too low\nAgain\nTry: |Too low\nAgain\nTry: |Got it", '+'),
        (guesses, "Try: |Too low\nWay over\nTry: |Too low\nWay over\nTry: |Got it", '-'),
        (guesses, "|Too low\nWay over\n|Too low\nWay over\n|Got it", '-'),
        (mixed, "Try: |Too low\nTry: |Too low\nTry: |Got it", '-'),
        (mixed, "Try: |Way over\nTry: |Try: |Got it", '-'),
        (mixed, "Try: |Way over\nTry: |Higher\nTry: |Got it", '?'),
    ]);
}

#[test]
fn a_line_that_is_said_only_sometimes_or_several_times_is_the_answer() {
    let warned: Cases = &[("20", "Too big!\nBye"), ("1", "Bye"), ("30", "Too big!\nBye")];
    let spared: Cases = &[warned[1], warned[0]];
    let lucky: Cases = &[("7", "Jackpot"), ("1", "")];
    let cheers: Cases =
        &[("2", "Hooray!\nHooray!"), ("1", "Hooray!"), ("3", "Hooray!\nHooray!\nHooray!")];
    assert_forms(&[
        (warned, "Size: |Too big\nBye", '+'),
        (warned, "Size: |Bye", '-'),
        (spared, "Size: |Bye", '+'),
        (lucky, "Pick: |Jackpot!", '+'),
        (lucky, "Pick: |", '-'),
        (cheers, "How many? |hooray\nhooray", '+'),
        (cheers, "Hooray!", '-'),
        (cheers, "Hooray!\nHooray!\nHooray!", '-'),
        (spared, "Size: |Too big!\nBye", '-'),
        (&[lucky[1], lucky[0]], "Pick: |Jackpot", '-'),
    ]);
}

#[test]
fn numbers_in_one_sentence_are_no_list_of_candidates() {
    let reading = read(&[("2 9 5", "7"), ("1 1 1", "0")], "The gap between «2» and «9» is «7»");
    assert!(matches!(reading, Reading::Unclear(Unclear::AmongOtherLines, _)), "{reading:?}");
}

#[test]
fn an_answer_may_have_any_number_of_decimals() {
    let long = format!("0.{}", "3".repeat(70_000));
    assert!(matches!(read(&[("1", &long), ("2", "0.5")], "«0.5»"), Reading::Wrong(_)));
}

#[test]
fn prompts_that_a_solution_prints_in_a_loop_are_no_part_of_its_answers() {
    let cases = [
        ("2 4 6", "How many? Enter score 1: Enter score 2: Mean: 5\nBest: 6"),
        ("1 9", "How many? Enter score 1: Mean: 9\nBest: 9"),
    ];
    for right in ["«5 6»", "How many? Enter score «1»: Enter score «2»: mean «5», best «6»"]
    {
        assert_eq!(read(&cases, right), Reading::Right, "{right}");
    }
    let wrong = read(&cases, "How many? Enter score «1»: Enter score «2»: Mean: «4»\nBest: «6»");
    assert!(matches!(wrong, Reading::Wrong(_)), "{wrong:?}");
}

#[test]
fn a_failure_points_at_the_answer_and_not_at_a_prompt() {
    let Reading::Wrong(failure) = read(MEDIAN, "Enter 3 numbers:\n|The median is «8»") else {
        panic!()
    };
    assert_eq!(failure.summary, "line 2: expected `4`, got `8`");
}
