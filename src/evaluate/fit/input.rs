//! How a program is started: its input, its arguments, and the paths that are made to work for it.

use super::terms::Terms;
use crate::case::Input;
use crate::model::{Allowance, File};
use crate::problem::Rules;
use crate::sandbox::{Alias, Intent, Job, PathAttempt, can_be_typed};

const INPUT: &str = "input.in";
const OUTPUT: &str = "output.out";

/// Runtimes look for files like these, named after the program or what it imports.
const NOT_DATA: &[&str] = &[
    "cfg",
    "ini",
    "json",
    "config",
    "so",
    "dll",
    "exe",
    "py",
    "pyc",
    "_pth",
    "class",
    "jar",
    "js",
    "rb",
    "mdb",
    "pdb",
    "php",
    "properties",
    "zip",
];

const MOST_PATHS: usize = 4;

#[derive(Debug, Default, Clone, PartialEq, Eq, Hash)]
pub struct InputMethod {
    /// Paths at which the program finds the input.
    inputs: Vec<String>,
    /// Paths that it writes to, which could not be opened as they are.
    outputs: Vec<String>,
    /// Folders of its author's machine that it moves into.
    folders: Vec<String>,
    /// How many file names it takes as arguments: the input's, then the output's.
    arguments: usize,
    typed_names: bool,
    pub at_terminal: bool,
    key_press: bool,
    no_final_newline: bool,
    own_files: bool,
    pub respelled: bool,
}

/// What is known of a program's failures and of the inputs that it failed on.
pub struct Symptoms {
    /// It crashed, passed a limit or ended with a failing status.
    pub ends_badly: bool,
    pub gives_no_answer: bool,
    pub has_own_files: bool,
    pub has_several_lines: bool,
    pub can_be_typed: bool,
    pub can_be_respelled: bool,
}

impl InputMethod {
    /// Changes a job that has been given `input` in the plain way.
    pub fn arrange(&self, job: &mut Job, input: &Input, terms: &Terms, own_files: &[File]) {
        let mut file = job.stdin.at(terms.rules.input_file.unwrap_or(INPUT));
        if let Some(unended) = file.bytes.strip_suffix(b"\n").filter(|_| self.no_final_newline) {
            file.bytes = unended.into();
        }
        // A file that the case names or lacks must stay absent.
        let is_tested = |path: &str| {
            let mut words = input.args.iter().map(String::as_str).chain(input.text().lines());
            terms.file_at(path).is_some() || words.any(|word| word.trim() == path)
        };
        if self.own_files {
            job.files.extend(own_files.iter().filter(|file| !is_tested(&file.path)).cloned());
        }
        for path in &self.inputs {
            match terms.file_at(path) {
                Some(meant) => job.aliases.extend(alias(path, meant)),
                None if is_tested(path) || terms.names_the_input() && file.bytes.is_empty() => {}
                None if is_plain(path) => job.files.push(file.at(path)),
                None => job.aliases.extend(alias(path, &file.path)),
            }
        }
        for (n, path) in self.outputs.iter().enumerate() {
            job.aliases.extend(alias(path, terms.file_at(path).unwrap_or(&stand_in(n))));
        }
        job.aliases
            .extend(self.folders.iter().map(|path| Alias { path: path.clone(), file: ".".into() }));
        job.command.extend([&file.path, OUTPUT].into_iter().take(self.arguments).map(String::from));

        job.stdin = match (self.typed_names, self.key_press) {
            (true, _) => File::new("stdin", format!("{}\n{OUTPUT}\n\n\n", file.path)),
            (_, true) => File::new("stdin", [&file.bytes[..], b"\n\n\n"].concat()),
            _ => file.at("stdin"),
        };
        job.at_terminal = self.at_terminal && can_be_typed(input.text());
        if terms.rules.input_file.is_some()
            || self.arguments > 0
            || self.typed_names
            || !job.aliases.is_empty()
        {
            job.files.push(file);
        }
    }

    /// Methods that supply what the program was seen to reach for, the likeliest first.
    pub fn called_for(&self, attempts: &[PathAttempt], input: &str, terms: &Terms) -> Vec<Self> {
        // A program that asks for a file's name takes the input's first word for one.
        let first_word = input.split_whitespace().next().unwrap_or_default();
        let was_typed = |attempt: &&PathAttempt| {
            !self.typed_names
                && !terms.names_the_input()
                && File::new(&*attempt.path, "").stem().trim().rsplit('\\').next()
                    == Some(first_word)
        };
        let mut wanted: Vec<_> = attempts.iter().rev().filter(|a| could_be_data(&a.path)).collect();
        wanted.sort_by_key(|attempt| attempt.intent);

        let mut methods = Vec::new();
        methods.extend(
            wanted
                .iter()
                .copied()
                .find(was_typed)
                .map(|_| Self { typed_names: true, ..self.clone() }),
        );
        let paths = |intents: &[Intent]| -> Vec<String> {
            let wanted = wanted.iter().filter(|attempt| intents.contains(&attempt.intent));
            wanted.take(MOST_PATHS).map(|attempt| attempt.path.clone()).collect()
        };
        let with = |known: &[String], more: Vec<String>| [known.to_vec(), more].concat();
        let mut inputs = paths(&[Intent::Read, Intent::Inspect, Intent::Update]);
        inputs.retain(|path| terms.file_at(path).map_or(!terms.gives_files, |meant| meant != path));
        for path in inputs {
            methods.push(Self { inputs: with(&self.inputs, vec![path]), ..self.clone() });
        }
        let updated = paths(&[Intent::Update]).into_iter().map(|path| vec![path]);
        for paths in updated.chain([paths(&[Intent::Write])]) {
            methods.push(Self { outputs: with(&self.outputs, paths), ..self.clone() });
        }
        methods
            .push(Self { folders: with(&self.folders, paths(&[Intent::Enter])), ..self.clone() });
        methods.retain(|method| method != self);
        methods
    }

    /// Methods that the symptoms suggest. A program that simply gives a wrong answer gets only
    /// those that leave its input as it is, so that none of them can mend a bug.
    pub fn suggested_by(&self, symptoms: &Symptoms, terms: &Terms) -> Vec<Self> {
        let Symptoms { ends_badly, gives_no_answer, .. } = *symptoms;
        let reads_keyboard = !self.typed_names && self.arguments == 0 && !self.supplies_files();
        let may_read_ahead = ends_badly || gives_no_answer || symptoms.has_several_lines;
        let may_take_names = gives_no_answer && !self.at_terminal && !terms.names_the_input();
        let table = [
            (symptoms.can_be_respelled, Self { respelled: true, ..self.clone() }),
            (ends_badly && !self.typed_names, Self { key_press: true, ..self.clone() }),
            (
                reads_keyboard && may_read_ahead && symptoms.can_be_typed,
                Self { at_terminal: true, ..self.clone() },
            ),
            (may_take_names, Self { arguments: self.arguments.max(1), ..self.clone() }),
            (may_take_names, Self { arguments: 2, ..self.clone() }),
            (ends_badly && !self.at_terminal, Self { no_final_newline: true, ..self.clone() }),
            (symptoms.has_own_files, Self { own_files: true, ..self.clone() }),
        ];
        table
            .into_iter()
            .filter_map(|(suits, method)| (suits && method != *self).then_some(method))
            .collect()
    }

    pub fn allowances(&self) -> impl Iterator<Item = Allowance> + use<> {
        let table = [
            (self.supplies_files() || !self.folders.is_empty(), Allowance::InputFile),
            (self.arguments > 0, Allowance::FileArgument),
            (self.typed_names, Allowance::FilePrompt),
            (self.at_terminal, Allowance::Terminal),
            (self.key_press, Allowance::KeyPress),
            (self.no_final_newline, Allowance::FinalNewline),
            (self.own_files, Allowance::OwnFiles),
            (self.respelled, Allowance::OtherSpelling),
        ];
        table.into_iter().filter_map(|(is_used, name)| is_used.then_some(name))
    }

    /// The input file that it names as an argument, if it does.
    pub fn argument(&self, rules: Rules) -> Option<&'static str> {
        (self.arguments > 0).then(|| rules.input_file.unwrap_or(INPUT))
    }

    pub fn without_key_press(&self) -> Option<Self> {
        self.key_press.then(|| Self { key_press: false, ..self.clone() })
    }

    /// The paths that it makes work.
    pub fn paths(&self) -> impl Iterator<Item = &String> {
        self.inputs.iter().chain(&self.outputs).chain(&self.folders)
    }

    pub fn supplies_files(&self) -> bool {
        !self.inputs.is_empty()
    }

    pub fn describe(&self, rules: Rules) -> String {
        match (self.inputs.last(), rules.input_file) {
            (Some(path), _) => format!("the file {path}"),
            _ if self.arguments > 0 => "a file named by its first argument".into(),
            _ if self.typed_names => "a file whose name it asks for".into(),
            _ if self.at_terminal => "a terminal, a line at a time".into(),
            (None, Some(name)) => format!("standard input or {name}"),
            (None, None) => "standard input".into(),
        }
    }

    /// The program's own name for a file that was found in its folder.
    pub fn name_of<'s>(&'s self, written: &'s str) -> &'s str {
        (0..self.outputs.len())
            .find(|&n| stand_in(n) == written)
            .map_or(written, |n| &self.outputs[n])
    }
}

fn alias(path: &str, file: &str) -> Option<Alias> {
    (path != file && is_plain(file)).then(|| Alias { path: path.into(), file: file.into() })
}

fn stand_in(n: usize) -> String {
    format!("elsewhere-{n}.out")
}

/// Whether a file of this name can simply be put in the program's folder.
fn is_plain(path: &str) -> bool {
    path.len() < 256 && !path.contains(['/', char::REPLACEMENT_CHARACTER])
}

pub fn could_be_data(path: &str) -> bool {
    let is_hidden =
        path.split('/').any(|part| part.starts_with('.') && part != ".." && !part.contains('\\'));
    let is_systems = ["/var/", "/run/", "/usr/"].iter().any(|folder| path.starts_with(folder));
    !is_hidden && !is_systems && !NOT_DATA.contains(&File::new(path, "").extension())
}
