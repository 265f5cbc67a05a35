use proptest::prelude::*;

use super::value::Number;
use super::*;
use crate::language::Languages;
use crate::model::testing::seeded;
use Dialect::{JavaScript, Php, Python};

fn compare(answer: &str, returned: &str, dialect: Dialect) -> Result<(), Failure> {
    Calls::new([].into_iter(), None).compare(answer, returned, "", dialect)
}

#[test]
fn values_are_compared_as_values() {
    for (answer, returned, dialect, is_right) in [
        ("{1, 2, 10}", "{10, 2, 1}", Python, true),
        ("[1, 2]", "[2, 1]", Python, false),
        ("{'a': [1], 'b': None}", r#"{"b": null, "a": [1.0]}"#, Python, true),
        ("{'a': 1, 'b': 2}", "{'a': 2, 'b': 1}", Python, false),
        ("0.3", "0.30000000000000004", Python, true),
        ("0.3", "0.3001", Python, false),
        ("1e-20", "2e-20", Python, false),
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
        ("", "", Python, false),
    ] {
        assert_eq!(compare(answer, returned, dialect).is_ok(), is_right, "{answer} {returned}");
    }
    let tolerant = Calls::new([].into_iter(), Some(0.01));
    assert!(tolerant.compare("{'a': [0.33]}", "{'a': [0.3333]}", "", Python).is_ok());
    assert!(tolerant.compare("{'a': [0.33]}", "{'a': [0.35]}", "", Python).is_err());
    assert!(compare("[]", &"[".repeat(100_000), Python).is_err());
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

/// In each source, the lines that end in `OUT` are those that only try `f` out.
#[test]
fn trials_are_left_out_and_setting_up_is_not() {
    let python = "import sys
sys.setrecursionlimit(9999)
@cache
def f(n, input=0):
    result = n
    return result + len(TABLE)
def main():
    print(f(int(input())))
TABLE = []
for i in range(3):
    TABLE.append(f(i))
result = f(100)  # OUT
while True:  # OUT
    try: main()  # OUT
    except: pass  # OUT
print(f(  # OUT
1))  # OUT
if f(1):  # OUT
    exit()  # OUT
else: pass  # OUT
first, second = input().split()  # OUT
print(second)  # OUT
if __name__ == '__main__': main()";
    let javascript = "const prompt = require('prompt-sync')()  // OUT
console.log(f(1))  // OUT
const f = (n) => {
  return n + LIMIT
}
const LIMIT = [1]
  .length
if (require.main === module)  // OUT
  f(2);  // OUT
else process.exit()  // OUT
module.exports.f = f";
    let php = "<?php
function f($n)
{ return $n; }
$n = fgets(STDIN);  // OUT
if ($n):  // OUT
    echo f($n);  // OUT
endif;  // OUT
?>";
    let languages = Languages::with(Default::default()).unwrap();
    for (id, source) in [("python", python), ("javascript", javascript), ("php", php)] {
        let language = languages.get(id).unwrap();
        let outline = Outline::of(source, language);
        let lines = |text: &str| {
            language.without_comments(text).split('\n').map(|it| it.trim().to_owned()).collect()
        };
        let expected = source.lines().map(|line| if line.ends_with("OUT") { "" } else { line });
        let kept: Vec<_> = lines(&outline.without_trials(&["f"]));
        assert_eq!(kept, lines(&expected.collect::<Vec<_>>().join("\n")));
        assert!(outline.defines("f") && !outline.defines("g"));
    }
    let python = languages.get("python").unwrap();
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
    fn any_text_is_itself_and_keeps_its_lines(text in "f[-\\[\\](){},:=>'\"\\\\ux0é@; \n]{0,20}") {
        let trimmed = text.trim();
        prop_assert!(compare(trimmed, trimmed, Python).is_ok());
        static LANGUAGES: std::sync::LazyLock<Languages> =
            std::sync::LazyLock::new(|| Languages::with(Default::default()).unwrap());
        for driver in DRIVERS {
            let outline = Outline::of(&text, LANGUAGES.get(driver.language).unwrap());
            let kept = outline.without_trials(&["f"]);
            prop_assert_eq!(kept.matches('\n').count(), text.matches('\n').count());
        }
    }
}
