//! The messages are those of GCC 12, Python 3.11, OpenJDK 17, PHP 8.2 and Node 20, cut short.
//! `tests/e2e/diagnosis.rs` reads those of the installed tools.

use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;

/// The innermost place outside the system's folders, and the detail.
fn said(finding: Option<Finding>) -> String {
    let Finding { places, detail, .. } = finding.unwrap();
    let place = places.iter().find(|place| place.file_name().is_some()).unwrap();
    format!("{}:{} {detail}", place.file_name().unwrap(), place.line)
}

#[test]
fn a_traceback_gives_the_innermost_line_outside_libraries() {
    let python = r#"Traceback (most recent call last):
  File "/work/./a.py", line 4, in <module>
    f()
  File "/work/./a.py", line 3, in f
    random.choice([])
  File "/usr/lib/python3.11/random.py", line 373, in choice
    raise IndexError('Cannot choose from an empty sequence')
IndexError: Cannot choose from an empty sequence
"#;
    assert!(
        said(traceback::read(python))
            .starts_with("a.py:3 uses an index that is out of range (IndexError: ")
    );
    let java = "Exception in thread \"main\" java.util.NoSuchElementException: No line found
\tat java.base/java.util.Scanner.nextLine(Scanner.java:1651)
\tat Main.main(Main.java:5)\n";
    assert!(said(traceback::read(java)).starts_with("Main.java:5 reads past the end of the input"));
    let php = "Fatal error: Uncaught DivisionByZeroError: Division by zero in /work/a.php:1
Stack trace:\n#0 /work/a.php(1): intdiv()\n#1 /work/a.php(2): f()\n#2 {main}
  thrown in /work/a.php on line 1\n";
    assert_eq!(
        said(traceback::read(php)),
        "a.php:1 divides by zero (DivisionByZeroError: Division by zero)"
    );
    let node =
        "/work/a.js:2\na.x\n  ^\n\nTypeError: Cannot read properties of undefined (reading 'x')
    at Object.<anonymous> (/work/a.js:2:3)
    at Module._compile (node:internal/modules/cjs/loader:1521:14)\n";
    assert!(said(traceback::read(node)).starts_with("a.js:2 uses a value that is not there"));
    assert_eq!(traceback::read("Error: line 3 of the input is empty\n"), None);
}

#[test]
fn a_worker_threads_error_is_read() {
    let java = "Exception in thread \"\" java.lang.ArithmeticException: / by zero
\tat Main.lambda$main$0(Main.java:4)\n\tat java.base/java.lang.Thread.run(Thread.java:840)\n";
    assert!(
        traceback::ended_a_thread(java) && !traceback::ended_a_thread("Exception in thread 1\n")
    );
    assert!(said(traceback::read(java)).starts_with("Main.java:4 divides by zero"));
}

#[test]
fn a_log_is_a_list_of_messages() {
    use compiler::Severity::{Error, Note};
    let log = "./T.java:3: error: cannot find symbol\n  a.f();\n   ^\n  symbol:   method f()
./t.cpp:9:5:   required from here\n";
    let read: Vec<_> =
        compiler::messages(log).map(|it| (it.place.line, it.severity, it.symbol)).collect();
    assert_eq!(read, [(3, Error, Some("method f()")), (9, Note, None)]);
}

#[test]
fn an_index_is_shown_with_its_array() {
    let read = |report: &str, line: &str| said(sanitizer::read(report, |_| Some(line.into())));
    assert_eq!(
        read(
            "a.c:7:11: runtime error: index 8 out of bounds for type 'int [8]'",
            "if(k==8) a[k]=1;"
        ),
        "a.c:7 writes `a[8]`, but `a` has 8 elements"
    );
    assert_eq!(
        read(
            "a.c:1:11: runtime error: index -1 out of bounds for type 'int [*]'",
            "b[0]==g[i][j];"
        ),
        "a.c:1 reads `g[i][-1]`, which is outside `g[i]`"
    );
}

#[test]
fn the_fault_that_ends_a_run_outranks_an_overflow_before_it() {
    let overflow = "a.c:2:23: runtime error: signed integer overflow: 5 * 1000000000 cannot be represented in type 'int'\n";
    let heap = "==25990==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x603000000064
READ of size 4 at 0x603000000064 thread T0
    #0 0x55b955e8ebc3 in main a.c:8
    #1 0x7f059cc45249 in __libc_start_call_main ../sysdeps/nptl/libc_start_call_main.h:58

0x603000000064 is located 4 bytes to the right of 32-byte region [0x603000000040,0x603000000060)
allocated by thread T0 here:
    #1 0x55b955e8e823 in main a.c:5\n";
    let read = |report: &str| said(sanitizer::read(report, |_| None));
    assert_eq!(read(overflow), "a.c:2 computes 5 * 1000000000, which does not fit in `int`");
    assert_eq!(read(&[overflow, heap].concat()), "a.c:8 reads outside a block of 32 bytes");
}

#[test]
fn only_warnings_that_show_a_bug_are_read() {
    let harmless = "./a.c:3:9: warning: format ‘%d’ expects argument of type ‘int’, but argument 2 has type ‘long int’ [-Wformat=]\n";
    let log = harmless.to_owned() + "./a.c:13:37: warning: format ‘%d’ expects argument of type ‘int’, but argument 2 has type ‘double’ [-Wformat=]
./a.c:6:25: warning: ‘sum’ may be used uninitialized [-Wmaybe-uninitialized]
./a.c:4:18: note: ‘sum’ was declared here\n";
    assert_eq!(compiler::wrong_format(harmless), None);
    assert_eq!(
        said(compiler::wrong_format(&log)),
        "a.c:13 gives `%d` a value of type `double`, but it needs `int`"
    );
    let unset = compiler::maybe_unset(&log).remove(0);
    assert_eq!(
        (unset.declared.line, &*said(Some(unset.finding))),
        (4, "a.c:6 reads `sum` before it is set")
    );
}

#[test]
fn a_compile_error_gives_its_line() {
    let read = |log| said(compiler::first_error(log));
    assert_eq!(
        read("./A.java:3: error: ';' expected\n"),
        "A.java:3 does not compile (';' expected)"
    );
    assert_eq!(
        read("  File \"./a.py\", line 1\n    if x\n        ^\nSyntaxError: expected ':'\n"),
        "a.py:1 does not compile (SyntaxError: expected ':')"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_place_in_any_line_is_read(line in r"[a&=é\[\] ]{0,12}", column in 0..16usize) {
        let report = format!("a.c:1:{column}: runtime error: index 8 out of bounds for type 'int [8]'");
        let found = sanitizer::read(&report, |_| Some(line.clone())).unwrap();
        prop_assert!(found.detail.contains('8'));
    }
}
