use std::sync::LazyLock;

use proptest::prelude::*;

use super::value::Number;
use super::*;
use crate::language::Languages;
use crate::model::testing::seeded;
use Dialect::{JavaScript, Php, Python};

static LANGUAGES: LazyLock<Languages> =
    LazyLock::new(|| Languages::with(Default::default()).unwrap());

/// In a problem whose other answers are the `usual` ones.
fn is_right(answer: &str, returned: &str, dialect: Dialect, usual: &str, tolerance: f64) -> bool {
    let closeness = Closeness::of([literal::read(usual)].into_iter(), Some(tolerance));
    let checker = Checker { language: LANGUAGES.get("python").unwrap(), dialect, closeness };
    let [answer, returned] = [answer, returned].map(|text| Returned::Value(text.into()));
    checker.check(&answer, Some(&returned), "").is_ok()
}

#[test]
fn a_void_function_that_prints_its_answer_is_told_to_return_it() {
    let closeness = Closeness::of(std::iter::empty(), None);
    let checker = Checker { language: LANGUAGES.get("c").unwrap(), dialect: Python, closeness };
    let [answer, left] = ["2", "None, and left [1, 1]"].map(|text| Returned::Value(text.into()));
    let failure = checker.check(&answer, Some(&left), "2\n").unwrap_err();
    assert!(failure.summary.contains("printed the answer and returned nothing"));
}

#[test]
fn values_are_compared_as_values() {
    for (answer, returned, dialect, is_met) in [
        ("{1, 2, 10}", "{10, 2, 1}", Python, true),
        ("[1, 2]", "[2, 1]", Python, false),
        ("{'a': [1], 'b': None}", r#"{"b": null, "a": [1.0]}"#, Python, true),
        ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}", Python, false),
        ("0.3", "0.30000000000000004", Python, true),
        ("0.3", "0.3001", Python, false),
        ("1000000000000000001", "1e+18", Python, false),
        ("1000000000000000001", "1000000000000000002", Python, false),
        ("5", "'5'", Python, false),
        ("1", "True", Python, false),
        ("'a b'", "'A  b'", Python, false),
        ("hello there", "'hello there'", Python, true),
        (r"'\xe9\U0001f600'", r#""é\ud83d\ude00""#, JavaScript, true),
        ("[Point(x=1)]", "[Point(x=2)]", Python, false),
        ("(1, 2)", "[1, 2]", Python, false),
        ("(1, 2)", "[1, 2]", JavaScript, true),
        ("{1: True}", r#"{"1": true}"#, JavaScript, true),
        ("{1: True}", "{'1': True}", Python, false),
        ("None", "undefined", JavaScript, true),
        ("inf", "Infinity", JavaScript, true),
        ("{2, 1}", "[1, 2]", Php, true),
        ("{2, 1}", "[1, 2, 2]", Php, false),
        ("{}", "[]", Php, true),
        ("{}", "[]", JavaScript, false),
        ("[5, 7]", "[0 => 5, 2 => 7]", Php, false),
        ("[5, 7]", "[1 => 5, 0 => 7]", Php, false),
        ("float('-inf')", "-INF", Php, true),
        ("-math.inf", "inf", Python, false),
        ("{b'a': 1, b\"b\": 2}", "{b'b': 2, b'a': 1}", Python, true),
        ("{b'a': 1}", "{'a': 1}", Python, false),
        ("{<Suit.A: 1>, <Suit.B: 2>}", "{<Suit.B: 2>, <Suit.A: 1>}", Python, true),
    ] {
        assert_eq!(is_right(answer, returned, dialect, "", 0.0), is_met, "{answer} {returned}");
    }
    assert!(!is_right("[]", &"[".repeat(100_000), Python, "", 0.0));
}

#[test]
fn noise_is_forgiven_and_a_count_must_be_exact() {
    for (answer, returned, usual, tolerance, is_met) in [
        ("1.9e-34", "0.0", "[1.0, 4.0]", 0.0, true),
        ("0", "5e-17", "[1.0, 4.0]", 0.0, true),
        ("0", "1e-9", "[1.0, 4.0]", 0.0, false),
        ("1.3e-33", "0.0", "[6.6e-34, 1.3e-33]", 0.0, false),
        ("0.0", "6.6e-34", "[6.6e-34, 1.3e-33]", 0.0, false),
        ("3", "3.0000000000000004", "", 0.0, true),
        ("7999998000000.0", "7999998000000", "", 0.0, true),
        ("7999998000000.0", "7999998000001", "", 0.0, false),
        ("7999998000000", "7999998000000.5", "", 0.0, false),
        ("1e+22", "10000000000000000000001", "", 0.0, true),
        ("50001", "50002", "", 0.001, false),
        ("50001", "50002.0", "", 0.001, false),
        ("2", "2.0001", "", 0.001, true),
        ("{'a': [0.33]}", "{'a': [0.3333]}", "", 0.01, true),
        ("{'a': [0.33]}", "{'a': [0.35]}", "", 0.01, false),
    ] {
        assert_eq!(
            is_right(answer, returned, Python, usual, tolerance),
            is_met,
            "{answer} {returned}"
        );
    }
}

#[test]
fn an_error_is_met_by_a_subclass_or_by_another_languages_like() {
    for (wanted, raised, language, is_met) in [
        ("ValueError", "Negative (ValueError, Exception)", "python", true),
        ("ValueError", "Exception (BaseException)", "python", false),
        ("ValueError", "KeyError (LookupError, Exception)", "python", false),
        ("bank.Overdrawn", "Overdrawn (Exception)", "python", true),
        ("ValueError", "RangeError (Error)", "javascript", true),
        ("ValueError", "Error", "javascript", true),
        ("ValueError", "TypeError (Error)", "javascript", false),
        ("Overdrawn", "Error", "javascript", false),
        ("ValueError", "InvalidArgumentException (LogicException, Exception)", "php", true),
        ("ValueError", "DivisionByZeroError (ArithmeticError, Error)", "php", false),
    ] {
        let language = LANGUAGES.get(language).unwrap();
        assert_eq!(errors::is_met(wanted, raised, language), is_met, "{wanted} {raised}");
    }
}

#[test]
fn a_call_of_literals_is_written_in_each_language() {
    let call = "f((1,), {'$a': None}, True);\n";
    let written =
        [Python, JavaScript, Php].map(|dialect| literal::translate(call, dialect).unwrap());
    let expected = [
        r#"f((1,), {"$a": None}, True)"#,
        r#"f([1], {["$a"]: null}, true)"#,
        "f([1], ['$a' => null], true)",
    ];
    assert_eq!(written, expected);
    for own in ["f(x=1)", "f(range(3))", "f(1) + 1", "f(0x10)", "f(b'a')", "f('a' 'b')"] {
        assert_eq!(literal::translate(own, Python), None, "{own}");
    }
}

#[test]
fn a_call_names_the_functions_in_it() {
    let called: Vec<_> = called_in(r#"sorted(Deck("a(\"b(", 'c(').deal (top()))"#).collect();
    assert_eq!(called, ["sorted", "Deck", "top"]);
}

#[test]
fn a_trial_is_a_top_level_statement_that_comes_to_call_the_function() {
    let source = "def f(n): return f(n)\ndef main(): f(1)\nf.memo = {}\ng = cache(f)\nx = f(2)\nmain()\n\
                  if __name__ == '__main__': main()";
    let python = LANGUAGES.get("python").unwrap();
    let trials = Outline::of(source, python).trials(&["f"]);
    assert_eq!(Vec::from_iter(trials.into_iter().map(|it| &source[it])), ["x = f(2)", "main()"]);
    assert!(!Outline::of("from mine import f\nprint(f(1))  # def f(", python).defines("f"));
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        "-?[1-9][0-9]{0,30}(\\.5)?".prop_map(|digits| Value::Number(Number(digits))),
        any::<String>().prop_map(Value::Text),
    ];
    leaf.prop_recursive(3, 12, 3, |inner| {
        let items = || prop::collection::vec(inner.clone(), 0..3);
        prop_oneof![
            items().prop_map(Value::List),
            items().prop_map(Value::Tuple),
            items().prop_map(Value::Set),
            prop::collection::vec((inner.clone(), inner.clone()), 0..3).prop_map(Value::Map),
        ]
    })
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_value_is_read_as_it_was_written(value in values()) {
        prop_assert_eq!(literal::read(&literal::write(&value, Python).unwrap()), value);
    }

    #[test]
    fn any_text_can_be_compared(text in "[-\\[\\](){},:=<>'\"\\\\bux0é@; \n]{0,20}") {
        prop_assert!(!is_right("'right'", &text, Python, &text, 0.0));
    }
}
