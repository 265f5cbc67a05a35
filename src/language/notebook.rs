//! A Jupyter notebook as the Python script that its code cells make. Its outputs are never read.

use std::sync::LazyLock;

use regex::regex;
use serde::Deserialize;

use crate::model::File;
use crate::syntax::{Syntax, TokenKind};

/// It starts each cell of the script. Editors know such a line as the start of a cell.
const MARK: &str = "# %% Cell ";

/// Magics that run the code which follows them.
const WRAPPERS: &[&str] = &["time", "capture", "prun"];

static PYTHON: LazyLock<Syntax> = LazyLock::new(|| Syntax::new("python", None));

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: serde_json::Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Option<Text>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// The script, if the file is a notebook of Python under the name of one or of a script.
pub fn script(path: &str, bytes: &[u8]) -> Option<String> {
    stem(path)?;
    let Notebook { cells, metadata } =
        serde_json::from_str(&crate::model::text::decode(bytes)).ok()?;
    let language = metadata.pointer("/kernelspec/language").and_then(|name| name.as_str());
    if language.is_some_and(|name| !name.to_lowercase().starts_with("python")) {
        return None;
    }
    let code = (1..).zip(cells).filter(|(_, cell)| cell.cell_type == "code");
    let code: Vec<_> = code
        .filter_map(|(number, cell)| match cell.source? {
            Text::Whole(text) => Some((number, plain(&text))),
            Text::Lines(lines) => Some((number, plain(&lines.concat()))),
        })
        .filter(|(_, text)| !text.trim().is_empty())
        .collect();

    // In a notebook, a cell of scribbles stops no other. One with a definition is the work itself.
    let defines =
        |text: &str| text.lines().any(|it| it.starts_with("def ") || it.starts_with("class "));
    let has_definitions = code.iter().any(|(_, text)| defines(text));
    let cell = |(number, text): &(usize, String)| match has_definitions
        && !defines(text)
        && !PYTHON.read(text).errors.is_empty()
    {
        true => format!("{MARK}{number} is left out, as it is not Python\n{}", commented(text)),
        false => format!("{MARK}{number}\n{text}"),
    };
    let script = code.iter().map(cell).collect::<Vec<_>>().join("\n");
    let stand_in = "display = lambda *_, **__: None  # Only a notebook can display.\n";
    Some(if script.contains("display(") { [stand_in, &script].concat() } else { script })
}

/// Where the script of the notebook at `path` goes: under its name, so that it can be imported.
pub fn script_path(path: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let usual = format!("{}.py", stem(path).unwrap_or(path));
    if usual != path && is_taken(&usual) { format!("{path}.py") } else { usual }
}

/// The files, with each notebook as its script.
pub fn as_scripts(files: &[File]) -> Vec<File> {
    let is_taken = |path: &str| files.iter().any(|file| file.path == path);
    let opened = |file: &File| {
        let script = script(&file.path, &file.bytes)?;
        Some(File::new(script_path(&file.path, is_taken), script))
    };
    files.iter().map(|file| opened(file).unwrap_or_else(|| file.clone())).collect()
}

/// A line of a source as its author knows it: "line 12", or "cell 3, line 2" in a notebook's script.
pub fn line_name(text: &str, line: usize) -> String {
    let marks =
        (1..line).zip(text.lines()).filter_map(|(at, it)| Some((at, it.strip_prefix(MARK)?)));
    match marks.last().and_then(|(at, rest)| Some((at, rest.parse::<usize>().ok()?))) {
        Some((at, cell)) => format!("cell {cell}, line {}", line - at),
        None => format!("line {line}"),
    }
}

fn stem(path: &str) -> Option<&str> {
    [".ipynb", ".ipynb.json", ".ipynb.py", ".py"].iter().find_map(|end| path.strip_suffix(end))
}

/// A cell with its magics and shell commands made harmless, line for line.
fn plain(cell: &str) -> String {
    let magic =
        regex!(r"^(?:[%!?]|[\w, ]+= *[%!]|[\w.]+\?+$|(?:pip3?|conda) +install\b|get_ipython\(\))");
    let first = cell.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
    let cell_magic = first.trim_start().strip_prefix("%%").and_then(|it| it.split(' ').next());
    let is_script = cell_magic == Some("writefile") && first.trim_end().ends_with(".py");
    if cell_magic.is_some_and(|name| !WRAPPERS.contains(&name)) && !is_script {
        return commented(cell);
    }
    // A notebook lets a whole cell be indented.
    let margin = &first[..first.len() - first.trim_start().len()];
    let margin = if first.trim_start().starts_with('#') { "" } else { margin };
    let (mut done, mut statement) = (String::new(), 0);
    for line in cell.lines().map(|line| line.strip_prefix(margin).unwrap_or(line)) {
        let (indent, code) = line.split_at(line.len() - line.trim_start().len());
        if magic.is_match(code.trim_end()) && is_finished(&done[statement..]) {
            statement = done.len();
            let wrapped = code.strip_prefix('%').and_then(|it| it.split_once(' '));
            done += &match wrapped.filter(|(name, _)| WRAPPERS.contains(name)) {
                Some((_, code)) => format!("{indent}{}\n", code.trim_start()),
                None if indent.is_empty() => format!("# {code}\n"),
                None => format!("{indent}pass  # {code}\n"),
            };
        } else {
            done += &format!("{line}\n");
        }
    }
    done
}

/// Whether the next line starts a statement, and is not within brackets or a string.
fn is_finished(code: &str) -> bool {
    let tokens = PYTHON.tokens(code.as_bytes());
    let marks =
        tokens.iter().filter(|token| !matches!(token.kind, TokenKind::String | TokenKind::Comment));
    let depth = marks.fold(0, |depth, token| match &code[token.range.clone()] {
        "(" | "[" | "{" => depth + 1,
        ")" | "]" | "}" => depth - 1,
        _ => depth,
    });
    depth <= 0
        && !code.ends_with("\\\n")
        && tokens.last().is_none_or(|it| it.kind != TokenKind::String)
}

fn commented(text: &str) -> String {
    text.lines().map(|line| format!("# {line}\n")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script_of(cells: &[&str]) -> String {
        let cell =
            |source| serde_json::json!({"cell_type": "code", "source": source, "outputs": ["7"]});
        let mut all = vec![serde_json::json!({"cell_type": "markdown", "source": ["# Title"]})];
        all.extend(cells.iter().map(cell));
        script("a.ipynb", serde_json::json!({"cells": all}).to_string().as_bytes()).unwrap()
    }

    #[test]
    fn magics_go_and_operators_stay() {
        let cell = "%matplotlib inline\nif x:\n  !echo it's (\n%time y = (x\n  % 2\n  != 1)\nlen?";
        let expected =
            "# %matplotlib inline\nif x:\n  pass  # !echo it's (\ny = (x\n  % 2\n  != 1)\n# len?\n";
        assert_eq!(plain(cell), expected);
        assert_eq!(plain("s = '''\n!a\n'''"), "s = '''\n!a\n'''\n");
        assert_eq!(plain("%%bash\nls"), "# %%bash\n# ls\n");
        assert_eq!(plain("%%writefile a.py\nx = 1"), "# %%writefile a.py\nx = 1\n");
        assert_eq!(plain("%%writefile a.txt\nx"), "# %%writefile a.txt\n# x\n");
        assert_eq!(plain("%%time\nx = 1"), "# %%time\nx = 1\n");
    }

    #[test]
    fn a_line_is_named_by_its_cell() {
        let script = script_of(&["a = 1", "b = 2\nc = 3"]);
        assert_eq!(script, "# %% Cell 2\na = 1\n\n# %% Cell 3\nb = 2\nc = 3\n");
        assert_eq!(line_name(&script, 6), "cell 3, line 2");
        assert_eq!(line_name("a\nb\n", 2), "line 2");
    }

    #[test]
    fn only_a_broken_cell_beside_the_work_is_left_out() {
        assert!(script_of(&["def f(): pass", "try this ("]).ends_with("\n# try this (\n"));
        assert!(script_of(&["def f(): pass", "def g(:"]).ends_with("\ndef g(:\n"));
        assert!(script_of(&["x = 1", "print(x"]).ends_with("\nprint(x\n"));
    }

    #[test]
    fn a_script_of_the_same_name_is_kept() {
        let notebook = r#"{"cells": []}"#;
        let files =
            [File::new("a.ipynb", notebook), File::new("a.py", ""), File::new("b.py", notebook)];
        let paths: Vec<_> = as_scripts(&files).into_iter().map(|file| file.path).collect();
        assert_eq!(paths, ["a.ipynb.py", "a.py", "b.py"]);
    }
}
