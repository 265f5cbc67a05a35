use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::compare::Flags;
use crate::model::testing::seeded;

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
fn letter_case_counts_where_it_is_the_answer() {
    let shout: Cases = &[("mixed Up", "MIXED UP"), ("tea", "TEA")];
    let greet: Cases = &[("McKay", "Hello, McKay"), ("bo", "Hello, bo")];
    let cipher: Cases = &[("Abc", "Bcd"), ("xy", "yz")];
    let parity: Cases = &[("3", "Odd"), ("2", "Even"), ("8", "Even")];
    let hex: Cases = &[("255", "FF"), ("171", "AB")];
    assert_forms(&[
        (shout, "«mixed Up»", '-'),
        (shout, "Result: «mixed up»", '-'),
        (shout, "Result: «MIXED UP»", '+'),
        (greet, "hello, «McKay»", '+'),
        (greet, "Hello, «Mckay»", '-'),
        (cipher, "«bcd»", '-'),
        (
            &[("a\nb", "First: Second: A B"), ("c\nd", "First: Second: C D")],
            "first: second: «a b»",
            '-',
        ),
        (cipher, "Cipher: «Xyz»", '-'),
        (parity, "odd", '+'),
        (parity, "«odd»", '+'),
        (&[("4", "Not prime"), ("5", "Prime")], "not Prime", '+'),
        (&[("abba", "true"), ("ab", "false")], "«True»", '+'),
        (hex, "«ff»", '?'),
        (&[SYMBOL[2], SYMBOL[0], SYMBOL[1]], "Sum is «q»", '-'),
    ]);
}

#[test]
fn layout_counts_where_the_words_do_not_explain_it() {
    let pyramid: Cases = &[("3", "  *\n ***\n*****"), ("2", " *\n***")];
    let squeeze: Cases = &[("one   two  three", "one two three"), ("x  y", "x y")];
    let split: Cases = &[("one two", "one\ntwo"), ("x y z", "x\ny\nz")];
    let snake: Cases = &[("firstName", "first_name"), ("age", "age")];
    let triangle: Cases = &[("3", "1\n1 2\n1 2 3"), ("2", "1\n1 2")];
    let padded: Cases = &[("2", "  5  10\n 10 100"), ("1", "  5  10\n  1   2")];
    let sorted: Cases = &[("3 1 2", "3\n1 2 3"), ("5 4", "2\n4 5")];
    assert_forms(&[
        (pyramid, "«  * \n *** \n*****»\n\n", '+'),
        (pyramid, "Height: «  *\n ***\n*****»", '+'),
        (pyramid, "Height: |«  *\n ***\n*****»\nDone", '+'),
        (pyramid, "«*\n***\n*****»", '-'),
        (pyramid, "Height: «*\n***\n*****»", '-'),
        (pyramid, "«   *\n  ***\n *****»", '-'),
        (pyramid, "«  *\n\n ***\n\n*****»", '-'),
        (pyramid, "«* *** *****»", '-'),
        (STARS, "« *\n**»", '-'),
        (squeeze, "«one   two  three»", '-'),
        (squeeze, "Out: «one two three»", '+'),
        (split, "«one two»", '-'),
        (snake, "«first»_ «name»", '-'),
        (snake, "Snake: «first»_«name»", '+'),
        (&[("hi, :sun:", "Out: hi, ☀"), (":x:", "Out: ✗")], "«hi, ☀»", '+'),
        (triangle, "«1 1 2 1 2 3»", '-'),
        (triangle, "«1\t\n1\t2\n1\t2\t3»", '+'),
        (padded, "«5 10\n10 100»", '?'),
        (sorted, "«3 1 2 3»", '?'),
        (COUNT, "«1  2  3»", '?'),
        (COUNT, "« 1 \n\n 2\n3»", '+'),
        (&[("3", "1 2 3"), ("2", "1 2")], "«1\t2  3»", '+'),
        (COUNT, "«1»/n«2»/n«3»/n", '-'),
        (RANGE, "min: «1.00»,\n  max:   «3.00»", '+'),
        (TRICKS, "Case #«1»: «7» Case #«2»: Cheater!", '+'),
    ]);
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
fn an_output_need_not_repeat_the_input_as_the_answers_do() {
    let sum: Cases = &[("3 4", "The sum of 3 and 4 is 7"), ("9 1", "The sum of 9 and 1 is 10")];
    let signs: Cases = &[("3 4", "3 + 4 = 7"), ("9 1", "9 + 1 = 10")];
    let last: Cases = &[("3 4", "7 is the sum of 3 and 4"), ("9 1", "10 is the sum of 9 and 1")];
    let parity: Cases = &[("3", "3 is odd"), ("8", "8 is even")];
    let mirror: Cases = &[("abba", "abba is a palindrome"), ("ab", "ab is not a palindrome")];
    let greeting: Cases = &[("Al\n9", "Hi Al, you will be 10"), ("Bo\n4", "Hi Bo, you will be 5")];
    let counted: Cases = &[("2 4 5", "Count: 2\nSum: 9"), ("1 7", "Count: 1\nSum: 7")];
    let countdown: Cases = &[("3", "3 2 1"), ("2", "2 1")];
    assert_forms(&[
        (sum, "Sum: «7»", '+'),
        (sum, "Sum: «3»", '-'),
        (sum, "The sum of «3» and «3» is «7»", '-'),
        (signs, "«7»", '+'),
        (last, "«7»", '+'),
        (parity, "It is odd", '+'),
        (parity, "It is even", '-'),
        (mirror, "Palindrome", '+'),
        (mirror, "Not a palindrome", '-'),
        (greeting, "Hi, you will be «10»", '?'),
        (counted, "Sum: «9»", '?'),
        (countdown, "«2 1»", '-'),
    ]);
}

#[test]
fn numbering_units_rules_and_plurals_are_no_results() {
    let area: Cases = &[("3\n4", "A 3 x 4 plot has 12 m2"), ("5\n2", "A 5 x 2 plot has 10 m2")];
    let listed: Cases =
        &[("9 3 5", "-----\n1. Least: 3\n2. Most: 9"), ("2 8 7", "-----\n1. Least: 2\n2. Most: 8")];
    let vowels: Cases = &[("cat", "cat has 1 vowel."), ("a tree", "a tree has 3 vowels.")];
    let factors: Cases = &[
        ("6", "The factors of 6 are: 1, 2, 3, 6"),
        ("4", "The factors of 4 are: 1, 2, 4"),
        ("7", "The factors of 7 are: 1, 7"),
    ];
    let found: Cases = &[("7\n5 7", "Found 7 at place 2"), ("4\n4 9", "Found 4 at place 1")];
    let leap: Cases = &[("8", "Yes, 8 is a leap year"), ("9", "No, 9 is not a leap year")];
    let height: Cases = &[("180", "5 ft 11 in"), ("190", "6 ft 3 in")];
    let ends: Cases = &[("9 3 5", "Minimum: 3, maximum: 9"), ("2 8 7", "Minimum: 2, maximum: 8")];
    assert_forms(&[
        (&[("2 4", "Evens: [2, 4]"), ("1", "Evens: []"), ("6", "Evens: [6]")], "«2 4»", '+'),
        (area, "Area = «12»", '+'),
        (area, "Area = «14»", '-'),
        (listed, "Least «3», most «9»", '+'),
        (listed, "Least «9», most «3»", '-'),
        (vowels, "Number of vowels: «1»", '+'),
        (vowels, "Number of vowels: «2»", '-'),
        (factors, "«1 2 3 6»", '+'),
        (factors, "Factors of «6»: «1 2 3»", '-'),
        (factors, "«1 2 3» are the factors of «6»", '?'),
        (found, "Place «2» holds «7»", '?'),
        (found, "Found «2» at place «7»", '-'),
        (leap, "«8» is a leap year", '?'),
        (leap, "«8» is not a leap year", '-'),
        (height, "«5» in «11» ft", '-'),
        (ends, "Largest «3», smallest «9»", '-'),
    ]);
}

#[test]
fn a_denial_is_one_in_any_spelling() {
    let denied: Cases = &[("9", "9 is not prime"), ("7", "7 is prime")];
    let affirmed: Cases = &[denied[1], denied[0]];
    for (output, if_denied, if_affirmed) in [
        ("«N» isn't prime", '+', '-'),
        ("«N» is non-prime", '+', '-'),
        ("No, «N» is not prime", '+', '-'),
        ("Is «N» prime? No", '?', '?'),
        ("Is «N» prime? Yes", '-', '+'),
        ("No, «N» is prime", '?', '?'),
    ] {
        assert_forms(&[
            (denied, &output.replace("«N", "«9"), if_denied),
            (affirmed, &output.replace("«N", "«7"), if_affirmed),
        ]);
    }
    assert_forms(&[
        (denied, "«8» isn't prime", '-'),
        (&[("it is not so", "so not is it"), ("a b", "b a")], "«so non is it»", '-'),
    ]);
}

#[test]
fn a_choice_may_be_put_in_other_words_beside_a_copy_of_the_input() {
    let denied: Cases = &[("ab", "ab is not a palindrome"), ("abba", "abba is a palindrome")];
    let affirmed: Cases = &[denied[1], denied[0]];
    let parity: Cases = &[("3", "odd"), ("4", "even")];
    assert_forms(&[
        (denied, "«ab» isn't a palindrome", '+'),
        (denied, "No, it isn't a palindrome", '+'),
        (denied, "No", '?'),
        (denied, "«False»", '?'),
        (denied, "Palindrome: no", '?'),
        (denied, "That's a palindrome", '-'),
        (denied, "\\\"«ab»\\\" isn\\'t a palindrome", '+'),
        (denied, "Backwards: «ba»\nNot a palindrome", '?'),
        (denied, "«ba» is not a palindrome", '-'),
        (denied, "«ba»", '-'),
        (denied, "«ab»", '-'),
        (affirmed, "«abba» isn't a palindrome", '-'),
        (affirmed, "«True»", '?'),
        (parity, "It is not even", '?'),
        (parity, "It is even", '-'),
        (parity, "Even: «False»", '?'),
        (parity, "Even: «True»", '-'),
        (parity, "Odd: «True»", '+'),
        (parity, "Odd: «False»", '?'),
    ]);
}

#[test]
fn results_may_be_numbered_or_printed_as_a_list_and_operands_may_swap() {
    let terms: Cases = &[("3", "5 8 13"), ("2", "5 8"), ("1", "5")];
    let product: Cases = &[("3 4", "3 x 4 = 12"), ("9 2", "9 x 2 = 18")];
    let unbracketed: Cases = &[("[a] b", "a b"), ("(c d)", "c d")];
    assert_forms(&[
        (terms, "Term «1»: «5»\nTerm «2»: «8»\nTerm «3»: «13»", '+'),
        (terms, "t(«0») = «5», t(«1») = «8», t(«2») = «13»", '+'),
        (terms, "«1». «5»\n«2». «8»\n«3». «12»", '-'),
        (terms, "«1 5\n2 8\n3 13»", '-'),
        (COUNT, "Term «1»: «2»\nTerm «2»: «4»", '-'),
        (LONG_WORDS, "«['quick', 'jumps']»", '+'),
        (LONG_WORDS, "«['quick', 'fox', 'jumps']»", '-'),
        (LONG_WORDS, "«quick jumps]»", '-'),
        (unbracketed, "«[a b]»", '?'),
        (product, "«4» x «3» = «12»", '?'),
        (product, "«4» x «3» = «13»", '-'),
        (product, "«12» x «3» = «4»", '-'),
    ]);
}

#[test]
fn a_time_may_be_padded_and_the_words_of_a_choice_may_move() {
    let span: Cases = &[("3725", "1 h 2 min 5 s"), ("59", "0 h 0 min 59 s")];
    let mass: Cases = &[("70 1.75", "BMI: 22.9\nNormal"), ("110 1.7", "BMI: 38.1\nObese")];
    let shapes: Cases =
        &[("1", "Scalene triangle"), ("2", "Isosceles triangle"), ("3", "Not a triangle")];
    let duel: Cases = &[("1", "Red beats blue"), ("2", "Blue beats red"), ("3", "Draw")];
    let fizz: Cases = &[("3", "1\n2\nFizz"), ("2", "1\n2"), ("4", "1\n2\nFizz\n4")];
    assert_forms(&[
        (span, "«1»:«02»:«05»", '+'),
        (span, "«1»:«05»:«02»", '-'),
        (MEDIAN, "«00»:«00»:«04»", '-'),
        (span, "«1» h «02» min «05» s", '-'),
        (mass, "You are Normal, at «22.9»", '?'),
        (shapes, "The triangle is scalene", '?'),
        (shapes, "The triangle is isosceles", '-'),
        (duel, "Blue beats red", '-'),
        (mass, "You are Obese, at «22.9»", '-'),
        (mass, "You are Normal, at «23.9»", '-'),
        (fizz, "Fizz\n«1\n2»", '-'),
        (&[("Al 30", "30 Al"), ("Bo 4", "4 Bo")], "«Al 30»", '-'),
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
