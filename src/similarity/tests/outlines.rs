//! Which code is left out as playing no part, and which must stay.

use std::collections::HashSet;

use super::*;
use crate::similarity::fingerprint::Prepared;
use crate::similarity::sections::Keep;

/// Names that start with `dead` must be left out, and those that start with `live` compared.
#[track_caller]
fn check(path: &str, text: &str) {
    let program = program("ann", &[File::new(path, text)]);
    let given = HashSet::from(["live_given".to_owned()]);
    let prepared = Prepared::new(program.language, &program.source.files, Keep::Names(&given));
    for (lexeme, is_used) in prepared.lexemes.code.iter().zip(prepared.is_used) {
        let wrong = if is_used { "dead" } else { "live" };
        assert!(!lexeme.text.contains(wrong), "{} at byte {}", lexeme.text, lexeme.start);
    }
}

#[test]
fn in_c_and_cpp() {
    check(
        "a.cpp",
        "#include <dead.h>
        #define dead1(x) \\
            for (dead2;;) {
        #define live1 3
        using namespace dead3;
        typedef long long dead4;
        template <class T> struct dead5 { T dead6; };
        int dead7(int n) { return n ? dead7(n - 1) : 0; }
        int dead8() { return dead7(1); }
        int live_given() { return live2; }
        int live3() { return live1; }
        int main() {
            int dead9 = 4; dead9 = dead9 * 2; int dead10[3] = {1, 2, 3};
            int live4 = live3(); int live5; std::cin >> live5; int live6, live7;
            int live8 = 2; cout << 3 * live8;
            if (0) { dead11(); } else { live9(); }
            if (0 < n) { live10(); }
        }",
    );
}

#[test]
fn in_java() {
    check(
        "A.java",
        "import dead1.*;
        public class live1 {
            static class dead2 { public void run() { dead3(); } }
            public void run() { live2(); }
            @Override public int live3() { return 1; }
            private static int[] dead4(int n) throws Exception { return null; }
            public static void main(String[] live4) {
                outer: for (int live5 = 0; ; ) { live6(); }
                sort(list, (a, b) -> { return live7; });
            }
        }",
    );
}

#[test]
fn in_python() {
    check(
        "a.py",
        "from dead1 import *
class dead2:
    def __init__(self): dead3()
class live1:
    '''dead4'''
    def __init__(self):
        live2()
    def dead5(self):
        return (
1 + dead6)
dead7 = [1, 2]
if False: dead8()
live3 = live1()
",
    );
}

#[test]
fn without_semicolons() {
    check("a.go", "package dead1\nvar dead2 = 3\nfunc live1() {}\nfunc main() {\nlive1()\n}\n");
    check("a.js", "const dead1 = (a) => {\n  dead2(a)\n}\nfunction live1() {}\nlive1()\n");
}

#[test]
fn functions_that_only_tests_call_are_compared() {
    check("a.py", "dead = 3\ndef live1(x, seq):\n    return live2(x) + len(seq)\n");
    check("A.java", "class live1 { int live2(int a) { int dead = 1; return a; } }");
}
