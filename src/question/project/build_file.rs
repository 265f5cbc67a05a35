//! Copies of a project with its Makefile or `CMakeLists.txt` mended.

use regex::{Captures, regex};

use crate::model::{Diagnosis, DoubtCause, File};
use crate::package::is_build_file;
use crate::program::{ProgramFiles, misnamed_program};
use crate::question::MendedCopy;

const NO_TAB: &str = "starts with spaces, but each command in a Makefile must start with a tab";

pub fn with_tabs<'a>(source: &ProgramFiles<'a>, log: &str) -> Option<MendedCopy<'a>> {
    let line = log.split_once(": *** missing separator")?.0.rsplit(':').next()?.parse().ok()?;
    let (mut source, mut blamed) = (source.clone(), None);
    let is_makefile = |file: &&mut File| is_build_file(file) && !file.name().starts_with("CMake");
    for file in source.files.iter_mut().filter(is_makefile) {
        let (text, changed) = tabbed(&file.text());
        if changed.contains(&line) {
            blamed.get_or_insert(file.path.clone());
        }
        *file = File::new(&*file.path, text);
    }
    let summary = format!("line {line} {NO_TAB}");
    let diagnosis = Diagnosis { file: blamed?, line, summary, cause: NO_TAB.into(), secret: false };
    let change = "With tabs before the commands in its Makefile".into();
    Some(MendedCopy { source, cause: DoubtCause::BuildFile, change, diagnosis: Some(diagnosis) })
}

/// For a build that makes its program under another name than the one that is run.
pub fn with_program_renamed<'a>(source: &ProgramFiles<'a>, log: &str) -> Option<MendedCopy<'a>> {
    let (made, wanted) = misnamed_program(log)?;
    let words = regex!(r"[\w.+-]+");
    let mut source = source.clone();
    for file in source.files.iter_mut().filter(|file| is_build_file(file)) {
        let renamed = |word: &Captures| if word[0] == *made { wanted } else { &word[0] }.to_owned();
        *file = File::new(&*file.path, words.replace_all(&file.text(), renamed).into_owned());
    }
    let change = format!("With its program named `{wanted}` in place of `{made}`");
    Some(MendedCopy { source, cause: DoubtCause::BuildFile, change, diagnosis: None })
}

/// `top` is the folder of the student's project.
pub fn with_those_of<'a>(
    solution: &[File],
    source: &ProgramFiles<'a>,
    top: &str,
) -> Option<MendedCopy<'a>> {
    let theirs: Vec<_> = solution.iter().filter(|file| is_build_file(file)).collect();
    let change = format!("With the solution's {}", theirs.first()?.name());
    let mut source = source.clone();
    source.files.retain(|file| !is_build_file(file));
    source.files.extend(theirs.iter().map(|file| file.at([top, &file.path].concat())));
    Some(MendedCopy { source, cause: DoubtCause::BuildFile, change, diagnosis: None })
}

/// The text with a tab before each indented line of a rule, and the numbers of those lines.
fn tabbed(text: &str) -> (String, Vec<usize>) {
    let (mut mended, mut changed) = (String::new(), Vec::new());
    let (mut is_in_rule, mut goes_on) = (false, false);
    for (line, number) in text.lines().zip(1..) {
        let code = line.trim_start();
        let mut words = code.split_whitespace();
        let is_makes_own = words.next().is_none_or(|first| {
            first.starts_with('#')
                || ["ifeq", "ifneq", "ifdef", "ifndef", "else", "endif"].contains(&first)
        });
        let sets_variable = words.next().is_some_and(|it| ["=", ":=", "+=", "?="].contains(&it));
        let is_kept = goes_on || is_makes_own || line.starts_with('\t');
        if !is_kept && (code == line || sets_variable) {
            is_in_rule = code.split('=').next().is_some_and(|start| start.contains(':'))
                && !code.contains(":=");
        }
        if !is_kept && is_in_rule && code != line {
            changed.push(number);
            mended.extend(["\t", code, "\n"]);
        } else {
            mended.extend([line, "\n"]);
        }
        goes_on = line.ends_with('\\');
    }
    (mended, changed)
}

#[cfg(test)]
mod tests {
    /// `@` marks the spaces that should be a tab.
    #[test]
    fn only_the_commands_of_a_rule_get_a_tab() {
        let marked = "  CC = gcc\nall: a \\\n  b\n\n# build\n@cc -std=c11 a.c\n  ifdef X\n@echo a: b\n  endif\n\
                      \ttrue\n  FLAGS += -g\nA := 1\n  stray\nclean:\n@rm a\n";
        let (mended, changed) = super::tabbed(&marked.replace('@', "    "));
        assert_eq!((mended, changed), (marked.replace('@', "\t"), vec![6, 8, 15]));
    }
}
