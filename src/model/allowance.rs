use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! allowances {
    ($($variant:ident = $name:literal: $explanation:literal,)*) => {
        /// An accommodation that the judge makes only for a program that does better with it.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "&str")]
        pub enum Allowance { $($variant),* }

        impl Allowance {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// As it is stored and set, which never changes.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),* }
            }

            /// What was done, in words that the student can follow.
            pub fn explanation(self) -> &'static str {
                match self { $(Self::$variant => $explanation),* }
            }
        }
    };
}

allowances! {
    // How the program is run: see `evaluate/fit`.
    InputFile = "input-file": "The program opens a file of its own naming, so the input was put there.",
    OutputFile = "output-file": "The program writes its answer to a file, so that file was judged.",
    FileArgument = "file-argument": "The program takes file names as arguments, so it was given them.",
    FilePrompt = "file-prompt": "The program asks for a file's name, so the name was typed in for it.",
    OwnFiles = "own-files": "The program reads other files of the hand-in, so they were put beside it.",
    Terminal = "terminal": "The program does better when its input is typed a line at a time, as at a terminal, so it was typed.",
    KeyPress = "key-press": "The program waits for Enter before it ends, so Enter was pressed.",
    FinalNewline = "final-newline": "The program takes the input's last line break for another line, so it was left off.",
    ExitStatus = "exit-status": "The program ends with a status other than 0 after its answer; that was ignored.",
    OtherSpelling = "face-down-f": "The statement spells the input in two ways, and the program was given the one that it reads.",

    // How the program is built: see `language/repairs.toml`.
    TextEncoding = "text-encoding": "The source was not saved as plain UTF-8, so a copy was converted.",
    WordProcessor = "word-processor": "A word processor's quotes, dashes or spaces were made plain in a copy.",
    WindowsHeaders = "windows-headers": "Headers that only Windows or DOS compilers have, such as conio.h, were supplied.",
    OldHeaders = "old-headers": "Old or differently spelt header names, such as iostream.h, were supplied.",
    FileNameCase = "file-name-case": "The program names one of its files in other letter case, as Windows allows.",
    OldFunctions = "old-functions": "Functions of other compilers, such as gets, itoa or scanf_s, were supplied.",
    MissingInclude = "missing-include": "Standard headers that another compiler includes for free were added.",
    VoidMain = "void-main": "`void main` was read as `int main`.",
    LenientCompiler = "lenient-compiler": "What other compilers let pass was let pass here too.",
    LanguageVersion = "language-version": "The program was built as another version or dialect of its language.",
    NameClash = "name-clash": "A name that this machine's library also uses was changed in a copy.",
    NoOptimisation = "no-optimisation": "The program is right only without optimisation, so it was built without.",
    ShortTags = "short-tags": "PHP's short tag `<?` was read as `<?php`.",
    Python2 = "python-2": "The program is Python 2, and was run as such.",
}

impl TryFrom<String> for Allowance {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|allowance| allowance.name() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|allowance| allowance.name()).collect();
            format!("unknown allowance `{name}`, expected one of {}", names.join(", "))
        })
    }
}

impl From<Allowance> for &str {
    fn from(allowance: Allowance) -> Self {
        allowance.name()
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

// Results list allowances by name.
impl Ord for Allowance {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name().cmp(other.name())
    }
}

impl PartialOrd for Allowance {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
