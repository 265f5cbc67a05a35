use std::collections::BTreeMap;
use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::language::Languages;
use crate::model::testing::seeded;
use crate::syntax::TokenKind;

fn code<'t>(language: &str, text: &'t str) -> Code<'t> {
    static LANGUAGES: LazyLock<Languages> =
        LazyLock::new(|| Languages::with(BTreeMap::new()).unwrap());
    Code::new(text, LANGUAGES.get(language).unwrap())
}

fn slips(code: &Code) -> Vec<Edit> {
    [common_slips(code), other_slips(code)].concat()
}

#[track_caller]
fn cause(edits: Vec<Edit>, after: &str) -> String {
    let edit = edits.into_iter().find(|edit| edit.after == after);
    edit.unwrap_or_else(|| panic!("no edit gives `{after}`")).cause
}

#[test]
fn common_slips_are_undone_and_named() {
    for (before, after, expected) in [
        (
            "for (i = 0; i < n; i++) f();",
            "for (i = 0; i <= n; i++) f();",
            "`<` for `<=` in a loop's heading",
        ),
        ("if (a = b) f();", "if (a == b) f();", "`=` for `==` in a condition"),
        ("if (a); f();", "if (a) f();", "a `;` straight after a heading"),
        ("{ int i, sum; }", "{ int i, sum = 0; }", "a variable with no first value"),
        ("{ int seen[9][9]; }", "{ int seen[9][9] = {0}; }", "a variable with no first value"),
        ("scanf(\"%d\", n);", "scanf(\"%d\", &n);", "a missing `&` in `scanf`"),
        ("printf(\"%f\", x);", "printf(\"%.2f\", x);", "`%f` for `%.2f`"),
        ("a[i] = b[j];", "a[i] = b[i];", "`j` for `i`"),
        ("x = a < b << c < d;", "x = a <= b << c <= d;", "`<` for `<=` throughout"),
        ("if (a && b && c) f();", "if (a || b || c) f();", "`&&` for `||` throughout"),
        ("f(); printf(\"%d\", i);", "f(); ", "output that was not asked for"),
        ("int f() { f(); }", "int f() { return f(); }", "a missing `return`"),
        (
            "s = 1; while (m) { while (n) s *= n; }",
            "s = 1; while (m) { s = 1; while (n) s *= n; }",
            "a variable that is not reset for each turn of a loop",
        ),
        ("if (n == 0) f();", "if (n <= 1) f();", "a condition that misses a smallest case"),
        ("if (a) f(); g();", "if (a) f(); else g();", "a missing `else`"),
        ("f(&m, &n);", "f(&n, &m);", "two values in the wrong order"),
        ("d = a - b;", "d = fabs(a - b);", "a value that may be negative"),
        ("x = a[n];", "x = a[n - 1];", "a value that is off by one"),
    ] {
        assert_eq!(cause(slips(&code("c", before)), after), expected);
    }
    let python = code("python", "for x in a:\n    s += x\n    print(s)\n");
    assert_eq!(cause(slips(&python), "print(s)"), "a line in the wrong block");
}

#[test]
fn only_variables_of_one_role_are_confused() {
    let source = code("c", "for (i = 0; n; ) for (j = 0; m; )\nf(i, 7);");
    let edits = slips(&source).into_iter().filter(|edit| edit.cause.starts_with("`i` for"));
    let on_the_call: Vec<_> = edits.filter(|edit| edit.line == 2).map(|edit| edit.after).collect();
    assert_eq!(on_the_call, ["f(j, 7);"]);
}

#[test]
fn a_larger_array_is_the_last_resort() {
    let source = code("c", "int a[9][n];");
    assert_eq!(common_slips(&source), []);
    assert_eq!(other_slips(&source).pop().unwrap().after, "int a[9][n + 1];");
}

#[test]
fn a_risk_is_seen_where_it_is_and_nowhere_else() {
    type Risk = fn(&Code) -> bool;
    let table: [(Risk, &[&str], &[&str]); 4] = [
        (risks::has_addresses, &["a[i]", "int *p;", "x = *p;", "s.top()"], &["a * (b) * 2 * p.x"]),
        (risks::has_running_product, &["p *= i", "p = i * p", "n * f(n - 1)"], &["p = a * b;"]),
        (
            risks::may_mix_formats,
            &["printf(\"%f\", 1)", "scanf(\"%d\", n)", "printf(\"%d\", &n)"],
            &["scanf(\"%d\", &n); printf(\"%d\", n)", "double x; cout << x;"],
        ),
        (
            risks::may_read_unset,
            &[
                "{ int s; s = s + 1; }",
                "{ int s; if (a) s = 1; f(s); }",
                "{ int s; { s = 1; } f(s); }",
            ],
            &["{ int i, n; g(&n); for (i = 0; i < n; i++) { f(i); } }", "{ int s = 0; s++; }"],
        ),
    ];
    for (has_risk, with, without) in table {
        with.iter().for_each(|text| assert!(has_risk(&code("c", text)), "{text}"));
        without.iter().for_each(|text| assert!(!has_risk(&code("c", text)), "{text}"));
    }
}

#[test]
fn comments_and_strings_hold_no_operators() {
    assert_eq!(mutations(&code("c", "#include <a.h>\n/* 1 < 2 */ f(\"a + b\"); // x++")), []);
}

#[test]
fn the_string_that_printed_the_wrong_words_gets_the_right_ones() {
    let source = code("c", "printf(\"Enter:\");\nprintf(\"%d is not pime\\n\", n);");
    let edits = |actual| rewordings(&source, "8 is not prime\n", actual);
    cause(edits("8 is not pime\n"), "printf(\"%d is not prime\\n\", n);");
    cause(edits("Enter:8 is not prime\n"), "printf(\"\");");
    assert!(edits("9 is not prime\n").iter().all(|edit| !edit.after.contains('8')));
    let bare = code("c", "printf(\"%f %d\\n\", x, n);");
    let edits = rewordings(&bare, "Mean: 1.50 (of 2).\n", "1.500000 2\n");
    cause(edits, "printf(\"Mean: %.2f (of %d).\\n\", x, n);");
}

#[test]
fn most_words_that_are_taken_out_of_a_real_program_are_put_back() {
    for (language, text) in [
        ("c", include_str!("../../problems/magic-cards/submissions/accepted/loops.c")),
        ("java", include_str!("../../problems/magic-cards/submissions/accepted/Retain.java")),
    ] {
        let whole = code(language, text);
        let texts = |text: &str| {
            Vec::from_iter(code(language, text).words.iter().map(|word| word.text.to_owned()))
        };
        let original = texts(text);
        let words: Vec<_> = whole.words.iter().step_by(whole.words.len() / 4).collect();
        let is_put_back = |word: &&&super::code::Word| {
            let gap = if word.kind == TokenKind::Operator { " " } else { "" };
            let broken = [&text[..word.range.start], gap, &text[word.range.end..]].concat();
            let hint = Hint { line: Some(word.line), message: "" };
            let edits = insertions(&code(language, &broken), hint, 150);
            edits.iter().any(|edit| texts(&edit.apply(&broken).unwrap()) == original)
        };
        let put_back = words.iter().filter(is_put_back).count();
        assert!(put_back * 2 > words.len(), "{language}: {put_back} of {}", words.len());
    }
}

#[test]
fn a_misspelt_name_gets_the_nearest_or_the_suggested_one() {
    let edits = |language, text, message| {
        corrections(&code(language, text), Hint { line: Some(1), message })
    };
    cause(edits("java", "system.out.println(1);", ""), "System.out.println(1);");
    cause(edits("c", "f(tot, tot);", "'tot' undeclared; did you mean 'total'?"), "f(total, tot);");
}

#[test]
fn an_edit_needs_its_line_unchanged_and_keeps_line_ends() {
    let edit = Edit { line: 2, before: "b".into(), after: "x".into(), cause: String::new() };
    assert_eq!(edit.apply("a\r\nb\r\nb").unwrap(), "a\r\nx\r\nb");
    assert_eq!([edit.apply("a\nbc\n"), edit.apply("b")], [None, None]);
}

#[test]
fn copies_in_a_batch_share_only_the_names_of_libraries() {
    let source = code("c", "int n; int f(int i) { return abs(i); } int main() { f(n); }");
    let joined = batch::join(&[(7, source.text.into())], source.language);
    let expected = "int n#; int f#(int i) { return abs(i); } int main#() { f#(n#); return 0; }";
    assert!(joined.contains(&expected.replace('#', "_judge_copy7")), "{joined}");
    assert_eq!(batch::blamed("_judge_copy7:1:9: error: x\n_judge_copy2:1:1: note: y"), [7].into());
}

#[test]
fn the_stuck_loop_is_the_outermost_that_still_turns() {
    let marks = |lines: &[usize], times| {
        lines.iter().map(|line| format!("\njudge-loop {line}\n")).collect::<String>().repeat(times)
    };
    assert_eq!(loops::stuck(&(marks(&[2], 900) + &marks(&[5, 6, 6, 6], 99))), Some(5));
    assert_eq!(loops::stuck(&(marks(&[5], 1) + &marks(&[6], 900))), Some(6));
    assert_eq!(loops::stuck(&marks(&[2], 10)), None);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_edit_of_any_text_changes_one_line(
        text in r#"(if|for|while|do|int|in|main|scanf|a|é|1|"%d é"|'|[-+<=;:,&#(){}\[\]]| |\t|\n|\r|::|//){0,24}"#,
        language in prop::sample::select(&["c", "java", "python", "php"][..]),
    ) {
        let (code, hint) = (code(language, &text), Hint { line: Some(1), message: "did you mean 'a'" });
        loops::marked(&code);
        let _ = [risks::has_addresses, risks::has_running_product, risks::may_mix_formats, risks::may_read_unset].map(|has| has(&code));
        batch::join(&[(0, text.clone())], code.language);
        let edits = [slips(&code), insertions(&code, hint, 5), corrections(&code, hint), rewordings(&code, "1 è", "1 é")];
        for edit in edits.concat() {
            prop_assert!(edit.apply(&text).is_some_and(|edited| edited != text), "{edit:?}");
            prop_assert!(!edit.after.contains(['\n', '\r']));
        }
    }
}
