//! A source's top-level statements: what they define, and which only try the program out.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::language::{Kind, Language};

const DEFINING: &[&str] = &["def", "function", "class"];
/// These may come before the name that a statement defines or assigns.
const MODIFIERS: &[&str] =
    &["export", "default", "async", "const", "let", "var", "final", "abstract", "*", "&"];
const IMPORTING: &[&str] = &["import", "from", "use", "namespace", "declare", "export"];
/// These carry on the statement before them.
const CONTINUING: &[&str] = &[
    "else",
    "elif",
    "elseif",
    "except",
    "catch",
    "finally",
    "endif",
    "endfor",
    "endforeach",
    "endwhile",
];
/// These wait for a person.
const READING: &[&str] = &["input", "stdin", "STDIN", "readline", "prompt", "fileinput"];
const ENDING: &[&str] = &["exit", "quit", "die"];

pub struct Outline<'s> {
    source: &'s str,
    statements: Vec<Statement<'s>>,
}

struct Statement<'s> {
    words: Vec<Word<'s>>,
}

/// A token that is neither spacing nor a comment.
struct Word<'s> {
    text: &'s str,
    kind: Kind,
    range: Range<usize>,
    /// Where it is the first on its line.
    indent: Option<usize>,
}

impl<'s> Outline<'s> {
    pub fn of(source: &'s str, language: &Language) -> Self {
        let has_braces = language.id != "python";
        let (mut statements, mut depth) = (Vec::<Statement>::new(), 0_usize);
        for word in words(source, language) {
            let is_new = |last: &Statement| depth == 0 && last.ends_before(&word, has_braces);
            if statements.last().is_none_or(is_new) {
                statements.push(Statement { words: Vec::new() });
            }
            match word.text {
                "(" | "[" | "{" | "#[" => depth += 1,
                ")" | "]" | "}" => depth = depth.saturating_sub(1),
                _ => {}
            }
            statements.last_mut().expect("one was pushed").words.push(word);
        }
        Self { source, statements }
    }

    pub fn defines(&self, name: &str) -> bool {
        self.statements.iter().any(|statement| statement.defines(name))
    }

    /// The names of its functions and classes.
    pub fn functions(&self) -> impl Iterator<Item = &'s str> {
        self.statements.iter().filter(|own| own.is_function()).filter_map(Statement::name)
    }

    /// The source with blanks in place of the statements that ask for input, end the program, or
    /// call one of the `tested` functions and set up nothing, and of those that use what
    /// they assign. Every line keeps its number.
    pub fn without_trials(&self, tested: &[&'s str]) -> String {
        let functions: Vec<_> = self.statements.iter().filter(|own| own.is_function()).collect();
        let reading = reaching(&functions, READING.iter().copied());
        let mut trying = reaching(&functions, tested.iter().chain(ENDING).copied());
        let needed: HashSet<_> = functions.iter().flat_map(|own| own.outside_names()).collect();
        let variables = self.statements.iter().filter(|own| !own.is_function());
        let shared: HashSet<_> =
            variables.filter_map(Statement::name).filter(|name| needed.contains(name)).collect();

        let is_trial = |own: &&Statement<'s>| {
            // A guard on `__name__` already keeps its block from running.
            let is_declaration = own.is_function()
                || IMPORTING.contains(&own.words[0].text)
                || own.words.get(1).is_some_and(|word| word.text == "__name__")
                || tested.iter().any(|name| own.defines(name));
            let is_trial = !is_declaration
                && (own.mentions(&reading) || own.mentions(&trying) && !own.mentions(&shared));
            if is_trial {
                trying.extend(own.assigned());
            }
            is_trial
        };
        let (mut kept, mut at) = (String::new(), 0);
        for Statement { words } in self.statements.iter().filter(is_trial) {
            let (start, end) = (words[0].range.start, words[words.len() - 1].range.end);
            kept += &self.source[at..start];
            kept.extend(self.source[start..end].matches(['\r', '\n']));
            at = end;
        }
        kept + &self.source[at..]
    }
}

/// `names`, and the functions that come to use one of them.
fn reaching<'s>(
    functions: &[&Statement<'s>],
    names: impl Iterator<Item = &'s str>,
) -> HashSet<&'s str> {
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for function in functions {
        let own = function.name();
        function.outside_names().for_each(|name| users.entry(name).or_default().extend(own));
    }
    let (mut reached, mut waiting) = (HashSet::new(), names.collect::<Vec<_>>());
    while let Some(name) = waiting.pop() {
        reached.insert(name);
        waiting.extend(users.remove(name).unwrap_or_default());
    }
    reached
}

impl<'s> Statement<'s> {
    fn ends_before(&self, next: &Word, has_braces: bool) -> bool {
        let (first, last) = (&self.words[0], &self.words[self.words.len() - 1]);
        let is_tag = |word: &Word| word.text.starts_with("<?") || word.text == "?>";
        if is_tag(last) || is_tag(next) {
            return true;
        }
        let can_start = next.kind != Kind::Operator || !has_braces || next.text == "#[";
        if !can_start || CONTINUING.contains(&next.text) || first.text == "do" && last.text == "}" {
            return false;
        }
        match next.indent {
            Some(indent) if has_braces => {
                let is_whole = last.kind != Kind::Operator || ")]};++--".contains(last.text);
                is_whole && (indent <= first.indent.unwrap_or(0) || last.text == "}")
            }
            Some(indent) => indent == 0 && last.text != "\\" && !self.is_only_decorators(),
            None => has_braces && [";", "}"].contains(&last.text) && next.text != "from",
        }
    }

    fn is_only_decorators(&self) -> bool {
        let last_line = self.words.iter().rfind(|word| word.indent == Some(0));
        last_line.is_some_and(|word| word.text == "@")
    }

    /// Its words from the keyword or the name that says what it is.
    fn head(&self) -> &[Word<'s>] {
        let is_start = |word: &Word| match self.words[0].text {
            "@" | "#[" => DEFINING.contains(&word.text),
            _ => !MODIFIERS.contains(&word.text),
        };
        &self.words[self.words.iter().position(is_start).unwrap_or(0)..]
    }

    /// What it defines or assigns.
    fn name(&self) -> Option<&'s str> {
        match self.head() {
            [first, rest @ ..] if DEFINING.contains(&first.text) => {
                rest.iter().find(|word| !MODIFIERS.contains(&word.text)).map(|word| word.text)
            }
            [name, mark, ..] if name.kind == Kind::Name && ["=", ":", ","].contains(&mark.text) => {
                Some(name.text)
            }
            _ => None,
        }
    }

    /// The variables that it gives a value, at any depth.
    fn assigned(&self) -> impl Iterator<Item = &'s str> {
        let lines = self.words.chunk_by(|_, next| next.indent.is_none());
        let targets = lines.filter_map(|line| {
            let before = &line[..line.iter().position(|word| word.text == "=")?];
            before.iter().all(|word| !["(", "[", "."].contains(&word.text)).then_some(before)
        });
        targets.flatten().filter(|word| word.kind == Kind::Name).map(|word| word.text)
    }

    /// Whether it only makes a function or a class, and runs nothing.
    fn is_function(&self) -> bool {
        let head = self.head();
        let assigns_one = || match head.get(2).map(|word| word.text) {
            Some("lambda" | "function" | "fn" | "async" | "class") => true,
            Some("(") => head.iter().any(|word| word.text == "=>"),
            _ => head.get(3).is_some_and(|word| word.text == "=>"),
        };
        DEFINING.contains(&head[0].text) || self.name().is_some() && assigns_one()
    }

    /// Also inside a condition, or as one of a module's exports.
    fn defines(&self, name: &str) -> bool {
        let is_import = self.words.iter().any(|word| ["require", "import"].contains(&word.text));
        let is_definition = |run: &[Word]| {
            DEFINING.contains(&run[0].text) && run[1].text == name
                || run[0].text == "." && run[1].text == name && run[2].text == "="
        };
        self.name() == Some(name) && (self.is_function() || !is_import)
            || self.words.windows(3).any(is_definition)
    }

    fn mentions(&self, names: &HashSet<&str>) -> bool {
        self.words.iter().any(|word| names.contains(word.text))
    }

    /// The names that a function uses before it has given them a value itself.
    fn outside_names(&self) -> impl Iterator<Item = &'s str> {
        let head = self.head();
        let is_class = head[0].text == "class";
        let body = head.iter().position(|word| word.text == ")").filter(|_| !is_class).unwrap_or(0);
        let mut seen = HashSet::new();
        (1..head.len()).filter_map(move |at| {
            let is_own = at < body && ["(", ","].contains(&head[at - 1].text)
                || ["for", "let", "const", "var"].contains(&head[at - 1].text)
                || head.get(at + 1).is_some_and(|next| next.text == "=");
            (head[at].kind == Kind::Name && seen.insert(head[at].text) && !is_own)
                .then_some(head[at].text)
        })
    }
}

fn words<'s>(source: &'s str, language: &Language) -> Vec<Word<'s>> {
    let (mut words, mut indent) = (Vec::new(), Some(0));
    for token in language.tokens(source.as_bytes()) {
        let text = &source[token.range.clone()];
        match (token.kind, text.rfind(['\n', '\r'])) {
            (Kind::Space, Some(line_end)) => indent = Some(text.len() - line_end - 1),
            (Kind::Space | Kind::Comment, _) => {}
            (kind, _) => words.push(Word { text, kind, range: token.range, indent: indent.take() }),
        }
    }
    words
}
