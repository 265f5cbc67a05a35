//! The code that follows a program in C or C++: a function for each task, and a table of them.

use std::collections::BTreeSet;

use super::parameters::{Filling, Type, fillings};
use super::task::{LABEL, Task, hoisted, quoted};
use crate::model::text::count;
use crate::question::function::value::Value;
use crate::syntax::{Defined, Definition, Source};

pub const HEADER: &str = include_str!("drivers/call.h");
const CPP_HEADER: &str = include_str!("drivers/call.hpp");

/// What the instructor's code may count on without saying so.
const USUAL_HEADERS: &str = "#include <stdio.h>
#ifdef __cplusplus
#include <iostream>
#include <string>
#include <vector>
#define JUDGE_NAMES using namespace std;
#else
#include <stdbool.h>
#define JUDGE_NAMES
#endif
";

/// `excuse` gives the reason why a task is left out, if it is.
pub fn epilogue(
    sources: &[Source],
    tasks: &[(usize, Task)],
    excuse: &dyn Fn(usize) -> Option<String>,
) -> String {
    let (mut includes, mut functions, mut table) = (String::new(), String::new(), String::new());
    for &(number, ref task) in tasks {
        let body = excuse(number).map_or_else(|| body(sources, task, &mut includes), Err);
        let body = body.unwrap_or_else(|why| format!("judge_refuse({});", quoted(&why)));
        functions += &format!(
            "#line 1 \"{LABEL}{number}\"\njudge_status {LABEL}{number}(void) {{ JUDGE_TRY {{ {body} }} JUDGE_CATCH return 0; }}\n"
        );
        table += &format!("{{{}, {LABEL}{number}}},\n", quoted(&task.key(number)));
    }
    // The program's macros, such as `#define int long long`, are not meant for the driver.
    let macros: BTreeSet<_> = sources.iter().flat_map(|source| macros(source.text)).collect();
    let each =
        |form: &str| macros.iter().map(|name| form.replace("NAME", name)).collect::<String>();
    let (hide, restore) = (
        each("#pragma push_macro(\"NAME\")\n#undef NAME\n"),
        each("#pragma pop_macro(\"NAME\")\n"),
    );
    format!(
        "\n\n#line 1 \"judge-driver\"\n{hide}{includes}#pragma GCC optimize(\"O0\")\n{HEADER}{CPP_HEADER}\
         typedef int judge_status;\n{restore}{functions}\
         judge_status judge_other(void) {{ judge_refuse(\"No function of the program takes this call.\"); return 0; }}\n\
         const struct judge_case judge_cases[] = {{\n{table}{{0, judge_other}}}};\n"
    )
}

fn macros(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?;
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').find(|word| !word.is_empty())
    })
}

fn body(sources: &[Source], task: &Task, includes: &mut String) -> Result<String, String> {
    let code = match task {
        Task::Call(name, values) => return call(sources, name, values, includes),
        Task::Statements(code) => format!("{{ {code}\n}} JUDGE_FLUSH"),
        Task::Expression(code) => {
            let outermost =
                named(sources, code.split('(').next().unwrap_or_default().trim()).next();
            let returns = outermost.and_then(|(_, function)| function.returns.as_deref());
            reply(code, returns.filter(|_| code.ends_with(')')), None, None)
        }
    };
    let (lines, code) = hoisted(&code, "#include");
    if !includes.contains(USUAL_HEADERS) {
        *includes += USUAL_HEADERS;
    }
    *includes += &lines;
    Ok(format!("JUDGE_NAMES {}judge_start();\n{code}", namespaces(sources, &code)))
}

/// Opens each namespace of the student's that holds something which the code uses and cannot see.
fn namespaces(sources: &[Source], code: &str) -> String {
    let words: BTreeSet<_> = code.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
    let all =
        || sources.iter().flat_map(|source| source.definitions.iter().map(move |it| (source, it)));
    let is_seen =
        |name| all().any(|(source, it)| it.name == name && source.scopes_of(it).is_empty());
    let unseen = all().filter(|(source, it)| {
        it.parent.is_some_and(|at| source.definitions[at].what == Defined::Namespace)
            && it.what != Defined::Namespace
            && it.qualifier.is_none()
            && words.contains(it.name)
            && !is_seen(it.name)
    });
    let paths: BTreeSet<_> = unseen.map(|(source, it)| source.scopes_of(it).join("::")).collect();
    paths
        .iter()
        .filter(|path| !path.is_empty())
        .map(|path| format!("using namespace {path}; "))
        .collect()
}

fn named<'s, 't>(
    sources: &'s [Source<'t>],
    name: &'s str,
) -> impl Iterator<Item = (&'s Source<'t>, &'s Definition<'t>)> {
    let all =
        sources.iter().flat_map(|source| source.definitions.iter().map(move |it| (source, it)));
    all.filter(move |(_, it)| it.what == Defined::Function && it.name == name)
}

fn call(
    sources: &[Source],
    name: &str,
    values: &[Value],
    includes: &mut String,
) -> Result<String, String> {
    let fitting = named(sources, name).filter_map(|(source, function)| {
        let written =
            function.parameters.iter().map(|it| it.written_type.as_deref().unwrap_or("int"));
        let types: Vec<_> = written.map(Type::of).collect();
        let fillings = fillings(&function.parameters, &types, values)?;
        Some((source, function, types, fillings))
    });
    let best = fitting.min_by_key(|(source, function, types, fillings)| {
        let misfits = types.iter().zip(values).filter(|(kind, value)| !kind.is_natural_for(value));
        (
            source.class_of(function).is_some(),
            types.len() - fillings.len(),
            types.len(),
            misfits.count(),
            function.body.is_none(),
        )
    });
    let Some((source, function, types, fillings)) = best else {
        return Err(match named(sources, name).next() {
            Some(_) => {
                format!("The function `{name}` must take {}.", count(values.len(), "argument"))
            }
            None => format!("The function `{name}` is not defined."),
        });
    };

    let (mut arrays, mut lengths, mut arguments) =
        (template_types(function, &types, values, includes), String::new(), Vec::new());
    for (at, (kind, filling)) in types.iter().zip(&fillings).enumerate() {
        let Type { base, depth, passed, .. } = kind;
        let row = match kind.row.as_deref() {
            Some(row) if function.parameters.iter().any(|it| it.name == row) => "-1",
            row => row.unwrap_or("0"),
        };
        let (to, made) = match filling {
            Filling::Literal => {
                (&mut arrays, format!("argument({at}, JUDGE_TYPE({base}), {depth}, {row})"))
            }
            Filling::Output => (&mut arrays, format!("output({at}, JUDGE_TYPE({base}))")),
            Filling::Length(of, axis) => {
                (&mut lengths, format!("length(JUDGE_TYPE({base}), {of}, {axis})"))
            }
        };
        *to += &format!("void *judge_{at} = judge_{made}; ");
        arguments.push(match depth {
            0 => format!("*({base} *)judge_{at}"),
            _ => format!("JUDGE_POINTER(judge_{at}, {passed})"),
        });
    }
    let output = fillings.iter().position(|filling| *filling == Filling::Output);
    let changed = types[..fillings.len()].iter().position(|kind| kind.is_open);
    let call = format!("{}({})", path(source, function), arguments.join(", "));
    let reply = reply(&call, function.returns.as_deref(), output.or(changed), output);
    Ok(format!("{arrays}{lengths}judge_start(); {reply}"))
}

/// A function that returns nothing may leave its answer in the argument at `changed`.
fn reply(
    call: &str,
    returns: Option<&str>,
    changed: Option<usize>,
    output: Option<usize>,
) -> String {
    let Type { base, depth, .. } = Type::of(returns.unwrap_or("auto"));
    if base == "void" && depth == 0 {
        let left = changed.map(|at| format!("judge_left({at});"));
        return format!("{call}; JUDGE_FLUSH {}", left.unwrap_or_default());
    }
    let [length, open] = [output, changed].map(|place| place.map_or(-1, |at| at as isize));
    let stars = "*".repeat(depth);
    format!(
        "JUDGE_AUTO judge_value = {call}; JUDGE_FLUSH \
         judge_returned(JUDGE_TYPE(__typeof__({stars}judge_value)), {depth}, &judge_value, {length}, {open});"
    )
}

/// Its name from outside: through its namespaces, and on a new object if it is a method.
fn path<'s>(source: &Source<'s>, function: &Definition<'s>) -> String {
    let path = source.scopes_of(function);
    let is_method = function.parent.is_some_and(|at| source.definitions[at].what == Defined::Class);
    match &path[..] {
        [] => function.name.into(),
        _ => {
            format!("{}{}{}", path.join("::"), if is_method { "()." } else { "::" }, function.name)
        }
    }
}

/// A template's type stands for that of the call's first plain value, or for a list that it is given.
fn template_types(
    function: &Definition,
    types: &[Type],
    values: &[Value],
    includes: &mut String,
) -> String {
    fn plain(value: &Value) -> Option<&'static str> {
        match value {
            Value::Number(number) if number.0.contains('.') => Some("double"),
            Value::Text(_) => Some("std::string"),
            Value::List(items) => items.iter().find_map(plain),
            _ => Some("long"),
        }
    }
    let words: Vec<_> = function
        .heading
        .split([' ', '<', '>', ',', '\n', '\r'])
        .filter(|it| !it.is_empty())
        .collect();
    let names = words
        .windows(2)
        .filter(|pair| words[0] == "template" && ["typename", "class"].contains(&pair[0]));
    let kind = values.iter().find_map(plain).unwrap_or("long");
    let typedef = |pair: &[&str]| {
        let mut given =
            types.iter().zip(values).filter(|(it, _)| it.base == pair[1] && it.depth == 0);
        let is_list = given.any(|(_, value)| matches!(value, Value::List(_)));
        *includes += "#include <string>\n#include <vector>\n";
        format!(
            "typedef {} {}; ",
            if is_list { format!("std::vector<{kind}>") } else { kind.into() },
            pair[1]
        )
    };
    names.map(typedef).collect()
}
