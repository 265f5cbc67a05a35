//! Whether a call raised the error that its case expects, in whichever language.

use crate::language::Language;

/// The languages of the columns of [`FAMILIES`].
const COLUMNS: [&str; 5] = ["python", "javascript", "php", "java", "cpp"];

/// What each language calls one kind of error. The first row is for errors of no particular kind.
const FAMILIES: &[[&str; 5]] = &[
    ["Exception", "Error", "Exception", "Exception RuntimeException", "exception runtime_error"],
    [
        "ValueError",
        "RangeError",
        "InvalidArgumentException DomainException RangeException",
        "IllegalArgumentException",
        "invalid_argument domain_error",
    ],
    ["TypeError", "TypeError", "TypeError", "ClassCastException", "bad_cast"],
    [
        "IndexError",
        "RangeError",
        "OutOfRangeException OutOfBoundsException UnderflowException",
        "IndexOutOfBoundsException NoSuchElementException",
        "out_of_range",
    ],
    ["KeyError", "RangeError", "OutOfBoundsException", "NoSuchElementException", "out_of_range"],
    [
        "ZeroDivisionError",
        "RangeError",
        "DivisionByZeroError",
        "ArithmeticException",
        "domain_error",
    ],
    ["OverflowError", "RangeError", "OverflowException", "ArithmeticException", "overflow_error"],
    ["RuntimeError", "Error", "RuntimeException", "IllegalStateException", "runtime_error"],
];

/// The type of an error that is written with its bases, as `Empty (ValueError, Exception)`.
pub fn type_of(raised: &str) -> &str {
    names(raised).next().unwrap_or_default()
}

/// A subclass will do. For a name that only another language has, so will this one's like, or its
/// plainest error.
pub fn is_met(wanted: &str, raised: &str, language: &Language) -> bool {
    let wanted = type_of(wanted);
    if names(raised).any(|name| name == wanted) {
        return true;
    }
    let Some(column) = COLUMNS.iter().position(|&id| id == language.id) else { return false };
    let holds = |cell: &str, name: &str| cell.split(' ').any(|other| other == name);
    let is_native = FAMILIES.iter().any(|family| holds(family[column], wanted));
    let mut families = FAMILIES.iter().filter(|row| row.iter().any(|cell| holds(cell, wanted)));
    !is_native
        && families.any(|family| {
            holds(FAMILIES[0][column], type_of(raised))
                || names(raised).any(|name| holds(family[column], name))
        })
}

/// Each without its module or package.
fn names(raised: &str) -> impl Iterator<Item = &str> {
    let names = raised.split([' ', '(', ',', ')', '\n']).filter(|name| !name.is_empty());
    names.filter_map(|name| name.rsplit(['.', ':', '\\']).next())
}
