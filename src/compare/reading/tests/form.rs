//! Where letter case, spacing and line breaks count.

use super::*;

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
