//! The definition that a node makes: its name, its parameters and their types.

use std::iter::successors;

use tree_sitter::Node;

use super::source::{Defined, Definition, Parameter, Span, written};

/// Whether a node of this kind only adds to the definition inside it.
pub fn is_wrapper(kind: &str) -> bool {
    matches!(kind, "decorated_definition" | "template_declaration" | "export_statement")
}

/// The definition, and the byte at which its name starts. `is_local` says that the node is inside a
/// function, where `vector<int> row(n);` only looks like a prototype.
pub fn read<'s>(
    node: Node,
    wrapper: Option<Node>,
    is_local: bool,
    text: &'s str,
) -> Option<(Definition<'s>, usize)> {
    let field = |names: &[&str]| names.iter().find_map(|name| node.child_by_field_name(name));
    let lists = || declarators(node).filter_map(|part| part.child_by_field_name("parameters"));
    let (what, name, content) = match node.kind() {
        // In C, this is a macro that heads a block, such as `REP(i, n) { … }`.
        "function_definition"
            if is_local && lists().next().is_some() && field(&["name"]).is_none() =>
        {
            return None;
        }
        "function_definition"
        | "function_declaration"
        | "generator_function_declaration"
        | "function_expression"
        | "function_item"
        | "local_function_statement"
        | "method_declaration"
        | "method_definition"
        | "constructor_declaration"
        | "preproc_function_def" => (Defined::Function, declared(node)?, node),
        "declaration" | "field_declaration" if !is_local && lists().next().is_some() => {
            (Defined::Function, declared(node)?, node)
        }
        "class_definition"
        | "class_declaration"
        | "interface_declaration"
        | "enum_declaration"
        | "record_declaration"
        | "struct_declaration"
        | "trait_declaration"
        | "struct_item"
        | "enum_item"
        | "trait_item"
        | "type_spec" => (Defined::Class, field(&["name"])?, node),
        "class_specifier" | "struct_specifier" | "enum_specifier" | "union_specifier" => {
            (Defined::Class, field(&["body"]).and(field(&["name"]))?, node)
        }
        "namespace_definition" | "namespace_declaration" => {
            (Defined::Namespace, field(&["name"])?, node)
        }
        "assignment"
        | "assignment_expression"
        | "variable_declarator"
        | "init_declarator"
        | "pair" => {
            let value = field(&["right", "value"])?;
            let what = match value.kind() {
                "lambda"
                | "lambda_expression"
                | "arrow_function"
                | "function_expression"
                | "generator_function"
                | "anonymous_function" => Defined::Function,
                "class" => Defined::Class,
                _ => return None,
            };
            let target = field(&["left", "name", "declarator", "key"])?;
            (what, target.child_by_field_name("property").unwrap_or(target), value)
        }
        _ => return None,
    };

    let whole_name = name;
    let qualifier = name.child_by_field_name("scope").map(|scope| written(scope, text));
    let name = successors(Some(name), |name| name.child_by_field_name("name")).last()?;
    let list = declarators(content).find_map(|part| {
        part.child_by_field_name("parameters").or(part.child_by_field_name("parameter"))
    });
    let span = Span::of(wrapper.unwrap_or(node));
    let definition = Definition {
        what,
        name: written(name, text),
        qualifier: qualifier.and_then(|scope| scope.split('<').next()),
        body: content.child_by_field_name("body").or(field(&["value"])).map(Span::of),
        heading: text.get(span.bytes.start..whole_name.start_byte())?,
        span,
        parent: None,
        parameters: list.map(|list| parameters(list, text)).unwrap_or_default(),
        returns: returns(node, whole_name, text).filter(|_| what == Defined::Function),
    };
    Some((definition, name.start_byte()))
}

/// The node, and in C the declarators that nest in it down to the name.
fn declarators(node: Node) -> impl Iterator<Item = Node> {
    successors(Some(node), |outer| match outer.kind() {
        "reference_declarator" | "parenthesized_declarator" => outer.named_child(0),
        _ => outer.child_by_field_name("declarator"),
    })
}

fn declared(node: Node) -> Option<Node> {
    node.child_by_field_name("name").or_else(|| declarators(node).skip(1).last())
}

fn returns(node: Node, name: Node, text: &str) -> Option<String> {
    let fields = ["type", "return_type", "returns", "result"];
    let stated = fields.iter().find_map(|field| node.child_by_field_name(field))?;
    if node.child_by_field_name("declarator").is_none() {
        return Some(written(stated, text).to_owned());
    }
    let is_constant =
        text.get(node.start_byte()..stated.start_byte())?.trim_end().ends_with("const");
    let rest = text.get(stated.start_byte()..name.start_byte())?;
    Some(spaced(&[if is_constant { "const " } else { "" }, rest].concat()))
}

fn parameters<'s>(list: Node, text: &'s str) -> Vec<Parameter<'s>> {
    let parameter = |node: Node| {
        let is_name = |node: &Node| matches!(node.kind(), "identifier" | "variable_name");
        let mut cursor = node.walk();
        let inner = node
            .named_children(&mut cursor)
            .filter(|it| it.kind() != "modifiers")
            .collect::<Vec<_>>();
        let name = (declared(node).filter(is_name).or(Some(node).filter(is_name)))
            .or_else(|| inner.iter().find_map(|&it| declared(it).or(Some(it)).filter(is_name)));
        let (whole, cut) = (node.byte_range(), name.map(|name| name.byte_range()));
        let stated = node.child_by_field_name("type");
        let written_type = match (stated, cut) {
            (Some(stated), Some(cut)) if stated.start_byte() > cut.start => {
                Some(written(stated, text).into())
            }
            (None, _) if node.kind() != "spread_parameter" => None,
            (_, cut) => {
                let start = inner.first().map_or(whole.start, Node::start_byte);
                let cut = cut.unwrap_or(whole.end..whole.end);
                let after = text.get(cut.end..whole.end).unwrap_or_default().split('=').next();
                text.get(start..cut.start)
                    .zip(after)
                    .map(|parts| spaced(&[parts.0, parts.1].concat()))
            }
        };
        Parameter { name: name.map_or("", |name| written(name, text)), written_type }
    };
    if list.kind() == "identifier" {
        return vec![parameter(list)];
    }
    let is_parameter = |node: &Node| !node.is_extra() && written(*node, text) != "void";
    list.named_children(&mut list.walk()).filter(is_parameter).map(parameter).collect()
}

fn spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
