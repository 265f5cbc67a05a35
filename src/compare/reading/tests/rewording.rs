//! The other ways in which a right answer is put, each beside a wrong one.

use super::*;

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
