/// An accommodation that the judge makes only for a program that fails without it.
#[derive(Debug)]
pub struct Allowance {
    pub name: &'static str,
    /// What was done, in words that the student can follow.
    pub explanation: &'static str,
}

impl Allowance {
    pub fn named(name: &str) -> Option<&'static Self> {
        ALLOWANCES.iter().find(|allowance| allowance.name == name)
    }
}

macro_rules! allowances {
    ($($name:literal: $explanation:literal,)*) => {
        pub const ALLOWANCES: &[Allowance] = &[$(Allowance { name: $name, explanation: $explanation }),*];
    };
}

allowances! {
    // How the program is run: see `evaluate/fit`.
    "input-file": "The program opens a file of its own naming, so the input was put there.",
    "output-file": "The program writes its answer to a file, so that file was judged.",
    "file-argument": "The program takes file names as arguments, so it was given them.",
    "file-prompt": "The program asks for a file's name, so the name was typed in for it.",
    "own-files": "The program reads other files of the hand-in, so they were put beside it.",
    "terminal": "The program works only when its input is typed a line at a time, so it was typed.",
    "key-press": "The program waits for Enter before it ends, so Enter was pressed.",
    "final-newline": "The program takes the input's last line break for another line, so it was left off.",
    "exit-status": "The program ends with a status other than 0 after its answer; that was ignored.",
    "face-down-f": "The program reads F, not D, as face down, so its cases were written with F.",

    // How the program is built: see `language/repairs.toml`.
    "text-encoding": "The source was not saved as plain UTF-8, so a copy was converted.",
    "word-processor": "A word processor's quotes, dashes or spaces were made plain in a copy.",
    "windows-headers": "Headers that only Windows or DOS compilers have, such as conio.h, were supplied.",
    "old-headers": "Old or differently spelt header names, such as iostream.h, were supplied.",
    "file-name-case": "The program names one of its files in other letter case, as Windows allows.",
    "old-functions": "Functions of other compilers, such as gets, itoa or scanf_s, were supplied.",
    "missing-include": "Standard headers that another compiler includes for free were added.",
    "void-main": "`void main` was read as `int main`.",
    "lenient-compiler": "What other compilers let pass was let pass here too.",
    "language-version": "The program was built as another version or dialect of its language.",
    "name-clash": "A name that this machine's library also uses was changed in a copy.",
    "short-tags": "PHP's short tag `<?` was read as `<?php`.",
    "python-2": "The program is Python 2, and was run as such.",

    // No longer made, as they could hide a bug. Older exams and results still name them.
    "unused-library": "A header or module that is not here, and that the program does not use, was left out.",
    "no-optimisation": "The program is right only without optimisation, so it was built without.",
    "call-main": "The program leaves its main function to be called by hand, so it was called.",
}
