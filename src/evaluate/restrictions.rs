//! A problem's `languages`, `forbid` and `require`. Only a person can say what breaking one costs.

use crate::config::ProblemEntry;
use crate::model::{Doubt, DoubtCause, File};
use crate::program::ProgramFiles;
use crate::syntax::{Construct, Name, Reach};

/// `called` are the names that the problem's own code uses, such as the functions under test.
pub fn doubts(entry: &ProblemEntry, program: &ProgramFiles, called: &[&str]) -> Vec<Doubt> {
    let language = (!entry.allows(program.language)).then(|| {
        let (used, wanted) = (&program.language.name, entry.languages.join(" or "));
        Doubt::new(DoubtCause::OtherLanguage, format!("It is in {used}, and must be in {wanted}."))
    });
    language
        .into_iter()
        .chain(broken_rules(&entry.forbid, &entry.require, program, called))
        .collect()
}

fn broken_rules(
    forbid: &[String],
    require: &[String],
    program: &ProgramFiles,
    called: &[&str],
) -> Vec<Doubt> {
    if forbid.is_empty() && require.is_empty() {
        return Vec::new();
    }
    let (syntax, files) = (program.language.syntax(), &program.files);
    let texts: Vec<_> = files.iter().map(File::text).collect();
    let sources: Vec<_> = texts.iter().map(|text| syntax.read(text)).collect();
    let (reached, all) = (Reach::new(&sources, called), Reach::everything(&sources));
    let is_called = called.iter().any(|name| reached.defines(name));

    let unseen = |rule: &String| {
        let is_binary = program.entry().bytes.starts_with(b"\x7fELF");
        let is_unread = Construct::new(rule) == Construct::Recursion && sources[0].is_unread();
        (is_binary || is_unread)
            .then(|| format!("The judge cannot see whether {} uses `{rule}`.", files[0].path))
    };
    let forbidden = |rule| {
        // A whole program has no other question's code in it, and may call in ways that no name shows.
        let reach = if is_called { &reached } else { &all };
        files.iter().enumerate().find_map(|(at, File { path, .. })| {
            let is_borrowed = |name: &Name| !reach.is_declared(at, name);
            let line = syntax.find(Construct::new(rule), reach, at, is_borrowed)?;
            Some(format!("{path}, line {line}, uses `{rule}`, which is forbidden."))
        })
    };
    let missing = |rule| {
        // A function with another name than the one that is called is a doubt of its own.
        let reach = if is_called || called.is_empty() { &reached } else { &all };
        let mut uses = (0..files.len())
            .filter_map(|at| syntax.find(Construct::new(rule), reach, at, |_| true));
        uses.next().is_none().then(|| format!("It does not use `{rule}`, which is required."))
    };
    let forbidden = forbid.iter().find_map(|rule| unseen(rule).or_else(|| forbidden(rule)));
    let missing = require.iter().find_map(|rule| unseen(rule).or_else(|| missing(rule)));
    let doubts = [(DoubtCause::ForbiddenName, forbidden), (DoubtCause::RequiredName, missing)];
    doubts.into_iter().filter_map(|(cause, summary)| Some(Doubt::new(cause, summary?))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Languages;
    use crate::program::Role;

    /// Whether the source breaks the rule if it is forbidden, and if it is required.
    fn breaks(
        languages: &Languages,
        language: &str,
        rule: &str,
        source: &str,
        called: &[&str],
    ) -> [bool; 2] {
        let (language, files) = (languages.get(language).unwrap(), vec![File::new("a", source)]);
        let program =
            ProgramFiles { language, role: Role::Main, files, spare: vec![], data: vec![] };
        let rule = [rule.to_owned()];
        [(&rule[..], &[][..]), (&[], &rule)]
            .map(|(forbid, require)| !broken_rules(forbid, require, &program, called).is_empty())
    }

    #[test]
    fn a_rule_is_about_code_however_that_is_spelt() {
        let languages = Languages::with(Default::default()).unwrap();
        for (language, rule, source, is_used) in [
            ("python", "sorted()", "print(sorted(x))", true),
            ("python", "sorted", "print(f'{len({1})} {sorted(x)}')", true),
            ("python", "sorted", "is_sorted = 'sorted'  # sorted", false),
            ("python", "sorted", "print(f'sorted {{sorted}} {x}', '{sorted}')", false),
            ("python", "itertools", "from itertools import product as p", true),
            ("python", "while", "while x: pass", true),
            ("python", "**", "print(2 ** 3)", true),
            ("python", "list.sort", "x.sort()", true),
            ("python", "math.sqrt", "from math import sqrt as root\nroot(2)", true),
            ("python", "math.sqrt", "import math as m\nm.sqrt(2)", true),
            ("python", "math.sqrt", "from math import *\nsqrt(2)", true),
            ("python", "math.sqrt", "from math import *\nfloor(cmath.sqrt(2))", false),
            ("python", "loop", "print([n for n in x])", true),
            ("python", "loop", "loop = 'for'", false),
            ("javascript", "sort", "console.log(`${x.sort()}`)", true),
            ("javascript", "lodash", "const _ = require('lodash')", true),
            ("java", "Arrays.sort", "Arrays\n  .sort(x);", true),
            ("java", "Arrays.sort", "Arrays.fill(x, 0); sort(x);", false),
            ("java", "Math.max", "import static java.lang.Math.*; max(1, 2);", true),
            ("c", "string.h", "#include <string.h>\n", true),
            ("cpp", "string.h", "#include <cstring>\n", true),
            ("cpp", "string.h", "#include <string>\n", false),
            ("cpp", "cmath", "#include <math.h>\n", true),
            ("c", "loop", "#define REP(n) while (n--)\nint main() { REP(n); }", true),
            ("c", "recursion", "int f() { f(); } int main() { f(); }", true),
            ("c", "recursion", "int f() {} int main() { f(); f(); }", false),
            ("cpp", "std::sort", "using namespace std; int main() { sort(a, b); }", true),
            ("php", "sort", "<?php SORT($x);", true),
            ("php", "sort", "sort <?php $sort = 1;", false),
            ("pascal", "loop", "BEGIN REPEAT a UNTIL b END.", true),
        ] {
            assert_eq!(
                breaks(&languages, language, rule, source, &[]),
                [is_used, !is_used],
                "{source}"
            );
        }
    }

    #[test]
    fn the_students_own_names_are_not_forbidden() {
        let languages = Languages::with(Default::default()).unwrap();
        for (source, is_forbidden) in [
            ("sum = 0\nprint(sum)", false),
            ("def sum(x): pass\nsum(y)", false),
            ("sum = sum(x)", true),
            ("def sum(x): return builtins.sum(x)", true),
            ("class A:\n def sum(self): return sum(self.x)", true),
            ("print(list(map(sum, rows)))", true),
        ] {
            assert_eq!(
                breaks(&languages, "python", "sum", source, &[])[0],
                is_forbidden,
                "{source}"
            );
        }
    }

    #[test]
    fn only_what_the_answer_reaches_counts() {
        let languages = Languages::with(Default::default()).unwrap();
        for (rule, source, is_used) in [
            ("sorted", "def f(x): g(x)\ndef g(x): sorted(x)", true),
            ("sorted", "def f(x): pass\ndef g(x): sorted(x)\nprint(sorted(f(1)))", false),
            ("math", "import math\ndef f(x): pass\ndef g(x): math.e", false),
            ("functools", "from functools import cache\n@cache\ndef f(x): pass", true),
            ("recursion", "def f(x): pass\ndef g(x): g(x)", false),
            ("recursion", "def misnamed(x): misnamed(x)", true),
        ] {
            assert_eq!(
                breaks(&languages, "python", rule, source, &["f"]),
                [is_used, !is_used],
                "{source}"
            );
        }
        assert!(breaks(&languages, "python", "recursion", "def f(): f()\nprint(1)", &[])[1]);
    }
}
