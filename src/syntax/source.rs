//! What a source holds, in terms that all the languages share. Every list is in the text's order.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct Source<'s> {
    pub text: &'s str,
    pub definitions: Vec<Definition<'s>>,
    /// The names of the definitions, as they stand in them.
    pub defined: Vec<Name<'s>>,
    /// Every other identifier, but for those in imports.
    pub names: Vec<Name<'s>>,
    pub imports: Vec<Import<'s>>,
    /// Comprehensions too.
    pub loops: Vec<Span>,
    /// At every depth, each before those inside it.
    pub statements: Vec<Statement<'s>>,
    /// Code in another's wrapping: what a string interpolates, and the body of a macro.
    pub embedded: Vec<Span>,
    /// What the grammar could not read. A compiler may accept it all the same, as with macros.
    pub errors: Vec<Span>,
}

#[derive(Debug, Default, Clone, PartialEq, Eq)]
pub struct Span {
    pub bytes: Range<usize>,
    /// From 1.
    pub line: usize,
    pub last_line: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Defined {
    /// Also a method, a constructor, a macro, and a lambda that is given a name.
    Function,
    /// Also a struct, an interface, an enum or a record.
    Class,
    Namespace,
}

#[derive(Debug, Clone)]
pub struct Definition<'s> {
    pub what: Defined,
    pub name: &'s str,
    /// The `A` of `int A::f()`.
    pub qualifier: Option<&'s str>,
    /// With its decorators, annotations and modifiers.
    pub span: Span,
    /// With its braces. A prototype has none.
    pub body: Option<Span>,
    /// The text before its name, such as `@Test public static void `.
    pub heading: &'s str,
    /// The place of the innermost definition around it.
    pub parent: Option<usize>,
    pub parameters: Vec<Parameter<'s>>,
    /// As written, such as `const char *`.
    pub returns: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter<'s> {
    /// Empty where a prototype gives none.
    pub name: &'s str,
    /// As written, less the name: `const int []`.
    pub written_type: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Name<'s> {
    /// A variable of PHP has its `$`.
    pub text: &'s str,
    pub span: Span,
    /// What stands before its `.`, `->` or `::`.
    pub receiver: Option<&'s str>,
    /// How many arguments it is called with, if it is called.
    pub arguments: Option<usize>,
    /// Whether it is called, and the call is a statement that drops the value.
    pub is_dropped: bool,
    /// Whether it is declared or given a value here.
    pub is_set: bool,
    /// The place of the innermost definition around it.
    pub parent: Option<usize>,
}

/// `from math import sqrt as root` has the module `math`, the member `sqrt` and the alias `root`.
#[derive(Debug, Clone)]
pub struct Import<'s> {
    /// Without quotes or angle brackets.
    pub module: &'s str,
    /// `*` for all of them.
    pub member: Option<&'s str>,
    pub alias: Option<&'s str>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Statement<'s> {
    pub span: Span,
    pub is_top_level: bool,
    pub purpose: Purpose<'s>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose<'s> {
    /// Also a `package` or `using` line.
    Import,
    /// A string that serves as a comment, or a block whose condition is the constant false.
    Nothing,
    /// It only makes the definition at this place.
    Defines(usize),
    /// It calls nothing, and only declares or sets a variable or an alias of this name.
    Sets(&'s str),
    Other,
}

impl<'s> Source<'s> {
    /// A text that has no grammar, or is past the parser's limits, is one error.
    pub(super) fn unread(text: &'s str) -> Self {
        let all = Span { bytes: 0..text.len(), line: 1, last_line: text.lines().count().max(1) };
        Self { text, errors: vec![all], ..Self::default() }
    }

    pub fn is_unread(&self) -> bool {
        self.statements.is_empty() && !self.errors.is_empty()
    }

    pub fn top_level(&self) -> impl Iterator<Item = &Statement<'s>> {
        self.statements.iter().filter(|statement| statement.is_top_level)
    }

    pub fn names_in(&self, span: &Span) -> &[Name<'s>] {
        let place = |byte| self.names.partition_point(|name| name.span.bytes.start < byte);
        &self.names[place(span.bytes.start)..place(span.bytes.end)]
    }

    /// The names of the classes and namespaces around a definition, the outermost first.
    pub fn scopes_of(&self, definition: &Definition<'s>) -> Vec<&'s str> {
        let outer = std::iter::successors(definition.parent, |&at| self.definitions[at].parent);
        let scopes =
            outer.map(|at| &self.definitions[at]).filter(|it| it.what != Defined::Function);
        let mut names: Vec<_> =
            definition.qualifier.into_iter().chain(scopes.map(|it| it.name)).collect();
        names.reverse();
        names
    }

    /// The class that a definition is a member of.
    pub fn class_of(&self, definition: &Definition<'s>) -> Option<&'s str> {
        let parent = definition.parent.map(|parent| &self.definitions[parent]);
        let class = parent.filter(|parent| parent.what == Defined::Class);
        definition.qualifier.or(class.map(|class| class.name))
    }
}

impl Definition<'_> {
    /// Whether this word, such as `static`, stands before its name.
    pub fn is_marked(&self, word: &str) -> bool {
        self.heading.split(|c: char| !c.is_alphanumeric() && c != '_').any(|other| other == word)
    }
}

impl<'s> Import<'s> {
    /// The name by which the program knows what it brings in.
    pub fn known_as(&self) -> &'s str {
        self.alias.or(self.member).unwrap_or(self.module.split('.').next().unwrap_or_default())
    }
}

impl Span {
    pub(super) fn of(node: tree_sitter::Node) -> Self {
        let (line, last_line) = (node.start_position().row + 1, node.end_position().row + 1);
        Self { bytes: node.byte_range(), line, last_line }
    }
}

/// The text of a node.
pub(super) fn written<'s>(node: tree_sitter::Node, text: &'s str) -> &'s str {
    text.get(node.byte_range()).unwrap_or_default()
}
