//! What a node brings in from other files and libraries.

use tree_sitter::Node;

use super::source::{Import, Span, written};

const LOADERS: &[&str] = &["require", "import", "__import__", "importlib.import_module"];

/// Adds the node's imports. Returns whether the node is nothing but an import or its like.
pub fn read<'s>(node: Node, text: &'s str, imports: &mut Vec<Import<'s>>) -> bool {
    let field = |node: Node, name| node.child_by_field_name(name).map(|it| written(it, text));
    let mut add = |module: &'s str, member, alias| {
        let module = module.trim_matches(['"', '\'', '`', '<', '>', '(', ')', ' ']);
        imports.push(Import { module, member, alias, span: Span::of(node) });
    };
    match node.kind() {
        "preproc_include" => add(field(node, "path").unwrap_or_default(), Some("*"), None),
        "import_statement" | "import_from_statement" => {
            let from = field(node, "module_name").or(field(node, "source"));
            let items = imported_items(node);
            for &item in &items {
                let name = field(item, "name").unwrap_or(written(item, text));
                match (from, item.kind()) {
                    (None, _) => add(name, None, field(item, "alias")),
                    (Some(from), "identifier") => add(from, None, Some(name)),
                    (Some(from), _) => add(from, Some(name), field(item, "alias")),
                }
            }
            from.filter(|_| items.is_empty()).into_iter().for_each(|from| add(from, None, None));
        }
        // Go lists its imports inside one declaration.
        "import_declaration" if written(node, text).contains('"') => {
            written(node, text)
                .split('"')
                .skip(1)
                .step_by(2)
                .for_each(|path| add(path, Some("*"), None));
        }
        "import_declaration"
        | "use_declaration"
        | "using_declaration"
        | "namespace_use_declaration" => {
            let line = written(node, text).trim_end_matches([';', ' ']);
            let path = line.split_once('{').map_or(line, |(path, _)| path);
            let path = path.rsplit(' ').next().unwrap_or_default();
            match path.rsplit_once(['.', ':', '\\']).filter(|_| !line.contains("namespace ")) {
                Some((module, "")) => add(module.trim_end_matches(':'), Some("*"), None),
                Some((module, member)) => add(module.trim_end_matches(':'), Some(member), None),
                None => add(path, Some("*"), None),
            }
        }
        "using_directive" => {
            let path = written(node, text).trim_end_matches(';').rsplit(' ').next();
            add(path.unwrap_or_default(), Some("*"), None);
        }
        "package_declaration" | "package_clause" | "preproc_call" | "future_import_statement" => {}
        "include_expression"
        | "include_once_expression"
        | "require_expression"
        | "require_once_expression" => {
            add(
                written(node, text).rsplit(['"', '\'']).nth(1).unwrap_or_default(),
                Some("*"),
                None,
            );
        }
        "call" | "call_expression"
            if field(node, "function").is_some_and(|it| LOADERS.contains(&it)) =>
        {
            add(field(node, "arguments").unwrap_or_default(), None, None);
            return false;
        }
        _ => return false,
    }
    true
}

/// Each thing that a statement of Python or JavaScript lists.
fn imported_items(statement: Node) -> Vec<Node> {
    let from =
        statement.child_by_field_name("module_name").or(statement.child_by_field_name("source"));
    let (mut items, mut waiting) = (Vec::new(), vec![statement]);
    while let Some(list) = waiting.pop() {
        for item in
            list.named_children(&mut list.walk()).filter(|it| Some(*it) != from && !it.is_extra())
        {
            match item.kind() {
                "import_clause" | "named_imports" | "namespace_import" => waiting.push(item),
                _ => items.push(item),
            }
        }
    }
    items
}
