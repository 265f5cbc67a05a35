//! One walk over a tree that fills a [`Source`]. The grammars name their nodes much alike, so one
//! list of kinds serves them all.

use tree_sitter::{Node, Tree};

use super::source::{Defined, Name, Purpose, Source, Span, Statement, written};
use super::{imports, signature};

/// A node on the way from the root to the one being read.
#[derive(Clone, Copy)]
struct Step<'t> {
    node: Node<'t>,
    kind: &'t str,
    field: &'t str,
    /// Whether the names here get a value.
    sets: bool,
    definition: Option<usize>,
    /// The innermost statement around it.
    statement: Option<usize>,
}

pub fn read<'s>(tree: &Tree, text: &'s str) -> Source<'s> {
    let mut reader = Reader { source: Source { text, ..Source::default() }, named: Vec::new() };
    // A source may nest deeper than the stack could.
    let (mut cursor, mut path) = (tree.walk(), Vec::new());
    loop {
        let goes_in = reader.enter(&mut path, cursor.node(), cursor.field_name().unwrap_or(""));
        if goes_in && cursor.goto_first_child() {
            continue;
        }
        loop {
            reader.leave(&mut path);
            if cursor.goto_next_sibling() {
                break;
            }
            if !cursor.goto_parent() {
                return reader.source;
            }
        }
    }
}

struct Reader<'s> {
    source: Source<'s>,
    /// Where the names of definitions start that the walk has yet to pass.
    named: Vec<usize>,
}

impl<'s> Reader<'s> {
    /// Returns whether the node's children are to be read.
    fn enter<'t>(&mut self, path: &mut Vec<Step<'t>>, node: Node<'t>, field: &'t str) -> bool {
        let (source, kind, above) = (&mut self.source, node.kind(), path.last().copied());
        let mut step = Step {
            node,
            kind,
            field,
            sets: above.is_some_and(|above| sets(above, field)),
            definition: above.and_then(|above| above.definition),
            statement: above.and_then(|above| above.statement),
        };
        if node.is_error() || node.is_missing() {
            source.errors.push(Span::of(node));
        }
        if !node.is_named() || kind.ends_with("comment") {
            path.push(step);
            return false;
        }
        let is_dead =
            field == "consequence" && above.is_some_and(|it| is_never(it.node, source.text));
        if is_dead || above.is_some_and(|above| is_block(above.kind)) && !is_framing(kind, field) {
            let is_idle = is_dead || does_nothing(node, source.text);
            let purpose = if is_idle { Purpose::Nothing } else { Purpose::Other };
            let is_top_level = step.statement.replace(source.statements.len()).is_none();
            source.statements.push(Statement { span: Span::of(node), is_top_level, purpose });
        }
        let is_import = imports::read(node, source.text, &mut source.imports);
        let is_local =
            step.definition.is_some_and(|at| source.definitions[at].what == Defined::Function);
        let wrapper =
            above.filter(|above| signature::is_wrapper(above.kind)).map(|above| above.node);
        let mut purpose = is_import.then_some(Purpose::Import);
        if let Some((mut definition, name)) = signature::read(node, wrapper, is_local, source.text)
        {
            definition.parent = step.definition.replace(source.definitions.len());
            purpose = step.definition.map(Purpose::Defines);
            // Its decorators were read before it.
            let first = source
                .names
                .partition_point(|it| it.span.bytes.start < definition.span.bytes.start);
            source.names[first..].iter_mut().for_each(|name| name.parent = step.definition);
            source.definitions.push(definition);
            self.named.push(name);
        }
        if let Some((statement, purpose)) = step.statement.zip(purpose) {
            let statement = &mut source.statements[statement];
            let (whole, part) = (&statement.span.bytes, node.byte_range());
            let rest = source.text.get(part.end..whole.end).unwrap_or_default();
            let before = source.text.get(whole.start..part.start).unwrap_or_default();
            let is_all = rest.len() < 3
                && rest.trim_matches([';', ' ', '\r', '\n']).is_empty()
                && (wrapper.is_some_and(|it| it.start_byte() == whole.start)
                    || before.len() < 20 && before.chars().all(|c| c.is_alphabetic() || c == ' '));
            if is_all && statement.purpose == Purpose::Other {
                statement.purpose = purpose;
            }
        }
        if is_loop(kind) {
            source.loops.push(Span::of(node));
        }
        path.push(step);
        let is_name = kind.ends_with("identifier") && node.child_count() == 0
            || matches!(kind, "name" | "variable_name" | "shorthand_property_identifier_pattern");
        if is_name && self.named.pop_if(|start| *start == node.start_byte()).is_some() {
            source.defined.push(Name { is_set: true, ..name(path, source.text) });
        } else if is_name {
            source.names.push(name(path, source.text));
        }
        if matches!(kind, "interpolation" | "template_substitution" | "preproc_arg") {
            source.embedded.push(Span::of(node));
        }
        if kind == "preproc_arg" {
            source.names.extend(names_in_macro(step, source.text));
        }
        !is_name && !is_import
    }

    fn leave(&mut self, path: &mut Vec<Step>) {
        let step = path.pop().expect("it was entered");
        let Some(at) = step.statement.filter(|_| is_plain(step.kind)) else { return };
        let statement = &self.source.statements[at];
        if statement.purpose == Purpose::Other && statement.span.bytes == step.node.byte_range() {
            let names = self.source.names_in(&statement.span);
            let mut acting = names.iter().filter(|name| name.is_set || name.arguments.is_some());
            if let (Some(name), None) = (acting.next().filter(|name| name.is_set), acting.next()) {
                self.source.statements[at].purpose = Purpose::Sets(name.text);
            }
        }
    }
}

/// The identifier at the end of the path.
fn name<'s>(path: &[Step], text: &'s str) -> Name<'s> {
    let leaf = path[path.len() - 1];
    let (mut receiver, mut arguments, mut inner) = (None, None, leaf);
    let mut outwards = path.iter().rev().skip(1).take(5);
    for outer in &mut outwards {
        let child =
            |fields: &[&str]| fields.iter().find_map(|it| outer.node.child_by_field_name(it));
        if matches!(inner.field, "attribute" | "property" | "field" | "name") {
            let before = ["object", "argument", "scope", "operand", "path", "expression"];
            let before = child(&before).or(child(&["value"]).filter(|_| inner.field == "field"));
            receiver = receiver.or(before.map(|before| written(before, text)));
        } else if !matches!(inner.field, "function" | "constructor" | "type" | "macro") {
            break;
        }
        if let Some(list) = child(&["arguments"]).filter(|_| !outer.kind.starts_with("template")) {
            let is_list = list.kind() != "generator_expression";
            arguments = Some(if is_list { list.named_child_count() } else { 1 });
            break;
        }
        inner = *outer;
    }
    let is_dropped =
        arguments.and(outwards.next()).is_some_and(|it| it.kind == "expression_statement");
    let (text, span, parent) = (written(leaf.node, text), Span::of(leaf.node), leaf.definition);
    Name { text, span, receiver, arguments, is_dropped, is_set: leaf.sets, parent }
}

/// The grammar leaves a macro's body as text.
fn names_in_macro<'s>(step: Step, text: &'s str) -> impl Iterator<Item = Name<'s>> {
    let (whole, mut start) = (Span::of(step.node), step.node.start_byte());
    let is_mark = |c: char| !c.is_alphanumeric() && c != '_';
    written(step.node, text).split_inclusive(is_mark).filter_map(move |piece| {
        let text = piece.trim_end_matches(is_mark);
        let span = Span { bytes: start..start + text.len(), ..whole };
        start += piece.len();
        let name = Name {
            text,
            span,
            receiver: None,
            arguments: None,
            is_dropped: false,
            is_set: false,
            parent: step.definition,
        };
        text.starts_with(|c: char| !c.is_numeric()).then_some(name)
    })
}

/// Whether the child in this field gets a value.
fn sets(above: Step, field: &str) -> bool {
    let kind = above.kind;
    match field {
        "declarator" | "pattern" | "alias" | "parameter" => true,
        "left" => {
            ["assignment", "for", "short_var", "range_clause"].iter().any(|it| kind.contains(it))
        }
        "name" => {
            kind.ends_with("parameter")
                || matches!(
                    kind,
                    "variable_declarator"
                        | "enhanced_for_statement"
                        | "named_expression"
                        | "keyword_argument"
                        | "parameter_declaration"
                        | "var_spec"
                        | "const_spec"
                        | "alias_declaration"
                        | "preproc_def"
                        | "const_item"
                        | "static_item"
                )
        }
        "" | "argument" if kind == "update_expression" => true,
        "" if kind.ends_with("parameters") || kind == "typed_parameter" => true,
        "" => {
            above.sets
                && ["pattern", "declarator", "expression_list"].iter().any(|it| kind.contains(it))
        }
        _ => false,
    }
}

fn does_nothing(statement: Node, text: &str) -> bool {
    match statement.kind() {
        "expression_statement" => statement.child(0).is_some_and(|it| {
            it.kind() == "string"
                && statement.named_child_count() == 1
                && !written(it, text).starts_with(['f', 'F'])
        }),
        "if_statement" | "while_statement" => {
            is_never(statement, text) && statement.child_by_field_name("alternative").is_none()
        }
        _ => false,
    }
}

fn is_never(branch: Node, text: &str) -> bool {
    let condition = branch.child_by_field_name("condition").map_or("", |it| written(it, text));
    matches!(condition.trim_matches(['(', ')', ' ']), "0" | "false" | "False")
}

/// Whether its children are statements.
fn is_block(kind: &str) -> bool {
    matches!(
        kind,
        "translation_unit"
            | "module"
            | "program"
            | "source_file"
            | "compilation_unit"
            | "block"
            | "compound_statement"
            | "statement_block"
            | "statement_list"
            | "constructor_body"
            | "class_body"
            | "interface_body"
            | "declaration_list"
            | "field_declaration_list"
            | "preproc_ifdef"
            | "preproc_if"
            | "preproc_else"
    )
}

/// Whether a child of a block is no statement itself.
fn is_framing(kind: &str, field: &str) -> bool {
    matches!(field, "name" | "condition")
        || matches!(
            kind,
            "php_tag"
                | "text"
                | "text_interpolation"
                | "hash_bang_line"
                | "statement_list"
                | "preproc_ifdef"
                | "preproc_if"
                | "preproc_else"
        )
}

/// Whether a statement of this kind may do no more than set a variable.
fn is_plain(kind: &str) -> bool {
    kind.ends_with("declaration")
        || matches!(
            kind,
            "expression_statement"
                | "assignment_statement"
                | "local_declaration_statement"
                | "type_definition"
                | "preproc_def"
                | "const_item"
                | "static_item"
        )
}

fn is_loop(kind: &str) -> bool {
    matches!(
        kind,
        "for_statement"
            | "for_in_statement"
            | "enhanced_for_statement"
            | "for_range_loop"
            | "foreach_statement"
            | "while_statement"
            | "do_statement"
            | "for_in_clause"
            | "for_expression"
            | "while_expression"
            | "loop_expression"
    )
}
