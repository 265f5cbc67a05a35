//! What a problem says about how programs are run. No fit may undo it.

use std::collections::HashMap;

use crate::case::Suite;
use crate::problem::Rules;

pub struct Terms {
    pub rules: Rules,
    /// The files that some case gives or expects, by their names in lower case.
    files: HashMap<String, String>,
    /// A case that lacks a file is then about its absence.
    pub gives_files: bool,
    pub gives_arguments: bool,
    wants_files: bool,
    pub tests_the_status: bool,
}

impl Terms {
    pub fn of(suite: &Suite, rules: Rules) -> Self {
        let given = || suite.cases.iter().flat_map(|case| &case.input.files);
        let wanted = || suite.cases.iter().flat_map(|case| case.expected.written());
        Self {
            rules,
            files: given().chain(wanted()).map(|(path, _)| (name_in(path), path.clone())).collect(),
            gives_files: given().next().is_some(),
            gives_arguments: suite.cases.iter().any(|case| !case.input.args.is_empty()),
            wants_files: wanted().next().is_some(),
            tests_the_status: suite.tests_the_status(),
        }
    }

    /// The file of the cases that a path on its author's machine stands for, if any.
    pub fn file_at(&self, path: &str) -> Option<&String> {
        self.files.get(&name_in(path))
    }

    /// Where the cases are about files or commands, a file is no stand-in for the screen.
    pub fn may_answer_in_a_file(&self) -> bool {
        !self.wants_files && !self.names_the_input()
    }

    /// Whether the cases themselves tell a program which file to read.
    pub fn names_the_input(&self) -> bool {
        self.gives_files || self.gives_arguments
    }
}

fn name_in(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase()
}
