//! The classes that hold a problem's Java code. Calls with literals need none: the driver finds
//! their methods by reflection.

use super::task::{LABEL, Task, hoisted, quoted};
use crate::language::Language;
use crate::model::File;
use crate::syntax::{Defined, Source};

/// `excuse` gives the reason why a task is left out, if it is.
pub fn classes(
    language: &Language,
    sources: &[Source],
    tasks: &[(usize, Task)],
    excuse: &dyn Fn(usize) -> Option<String>,
) -> Vec<File> {
    let statements = sources[0].top_level().map(|it| &sources[0].text[it.span.bytes.clone()]);
    let package = { statements }.find(|text| text.starts_with("package ")).unwrap_or_default();
    let class = |&(number, ref task): &(usize, Task)| {
        let (returns, code) = match (excuse(number), task) {
            (_, Task::Call(..)) => return None,
            (Some(why), _) => {
                ("void", format!("System.err.println({}); System.exit(1);", quoted(&why)))
            }
            (_, Task::Statements(code)) => ("void", (*code).to_owned()),
            (_, Task::Expression(code)) => ("Object", format!("return {code};")),
        };
        let (imports, code) = hoisted(&code, "import ");
        let (name, imports) = (format!("{LABEL}{number}"), imports.replace('\n', " "));
        let text = format!(
            "{package} {imports} import java.util.*; class {name} {{ \
             static {returns} {name}() throws Throwable {{ {code}}} }}\n"
        );
        Some(File::new(format!("{name}.java"), qualified(&language.read(&text), sources)))
    };
    tasks.iter().filter_map(class).collect()
}

/// The code with its class before each bare call of a student's static method, since the
/// instructor cannot know what that class is called.
fn qualified(code: &Source, sources: &[Source]) -> String {
    let class_with = |name: &str| {
        sources.iter().find_map(|source| {
            let mut methods = source.definitions.iter().filter(|it| it.what == Defined::Function);
            source.class_of(methods.find(|it| it.name == name && it.is_marked("static"))?)
        })
    };
    let mut text = code.text.to_owned();
    for name in code.names.iter().rev().filter(|it| it.arguments.is_some() && it.receiver.is_none())
    {
        if let Some(class) = class_with(name.text) {
            text.insert_str(name.span.bytes.start, &format!("{class}."));
        }
    }
    text
}
