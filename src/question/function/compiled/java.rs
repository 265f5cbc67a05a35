//! The classes that hold a problem's Java code. Calls with literals need none: the driver finds
//! their methods by reflection.

use super::task::{LABEL, Task, hoisted, quoted};
use crate::language::Language;
use crate::model::File;
use crate::syntax::{Defined, Definition, Name, Source};

/// `excuse` gives the reason why a task is left out, if it is.
pub fn classes(
    language: &Language,
    sources: &[Source],
    tasks: &[(usize, Task)],
    excuse: &dyn Fn(usize) -> Option<String>,
) -> Vec<File> {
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
            "{imports} import java.util.*; class {name} {{ \
             static {returns} {name}() throws Throwable {{ {code}}} }}\n"
        );
        Some(File::new(format!("{name}.java"), placed(&language.read(&text), sources)))
    };
    tasks.iter().filter_map(class).collect()
}

/// The code, in the package of the first thing of the student's that it uses, and with the way to
/// each from there. The instructor cannot know what is around their classes and static methods.
fn placed(code: &Source, sources: &[Source]) -> String {
    let meant = |name: &Name| {
        let all =
            sources.iter().flat_map(|source| source.definitions.iter().map(move |it| (source, it)));
        let is_meant = |it: &Definition| match it.what {
            Defined::Function => name.arguments.is_some() && it.is_marked("static"),
            _ => !name.is_set,
        };
        let namesakes = all.filter(|(_, it)| it.name == name.text && is_meant(it));
        namesakes.min_by_key(|(source, it)| (source.scopes_of(it).len(), it.is_marked("private")))
    };
    let bare = code.names.iter().filter(|name| name.receiver.is_none());
    let used: Vec<_> = bare.filter_map(|name| Some((name, meant(name)?))).collect();
    let home = package(used.first().map_or(&sources[0], |(_, (source, _))| source));
    let mut text = code.text.to_owned();
    for (name, (source, definition)) in used.into_iter().rev() {
        let way = package(source)
            .filter(|&own| Some(own) != home)
            .into_iter()
            .chain(source.scopes_of(definition));
        text.insert_str(
            name.span.bytes.start,
            &way.map(|step| format!("{step}.")).collect::<String>(),
        );
    }
    home.map(|name| format!("package {name}; ")).unwrap_or_default() + &text
}

fn package<'s>(source: &Source<'s>) -> Option<&'s str> {
    let mut statements = source.top_level().map(|it| &source.text[it.span.bytes.clone()]);
    Some(statements.find_map(|text| text.strip_prefix("package "))?.trim_end_matches(';').trim())
}
