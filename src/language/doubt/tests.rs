//! Each program goes to the real tools, so that the patterns meet the messages of today.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::language::{Language, Languages, Toolchain};
use crate::model::DoubtCause::{self, AbsentLibrary, DialogBox, NewerSyntax, RichText};
use crate::model::File;

/// What the first command to fail printed; `None` if the program builds and runs.
fn errors(language: &Language, toolchain: &Toolchain, file: &File) -> Option<String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(&file.path), &file.bytes).unwrap();
    let one = |value: &str| vec![value.to_owned()];
    let values = [
        ("{entry}", one(&file.path)),
        ("{sources}", one(&file.path)),
        ("{main_class}", one("A")),
        ("{memory_mib}", one("256")),
        ("{stack_kib}", one("1024")),
        ("{flags}", vec![]),
        ("{speed}", vec![]),
        ("{includes}", vec![]),
    ];
    language.build.iter().chain(&language.run).find_map(|command| {
        let mut words = command.expand(&values);
        toolchain.resolve(&mut words);
        let mut process = Command::new(&words[0]);
        process.args(&words[1..]).current_dir(&folder).stdin(Stdio::null()).env_remove("DISPLAY");
        let output = process.output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into();
        (!output.status.success()).then_some(printed)
    })
}

/// Where the tools are newer or the library is installed, a program may simply work.
fn assert_doubts(name: &str, programs: &[(Option<DoubtCause>, &str)]) {
    let languages = Languages::with(Default::default()).unwrap();
    let language = languages.of(&File::new(name, "")).unwrap();
    let toolchain = match Toolchain::find(language) {
        Ok(toolchain) => toolchain,
        Err(missing) => {
            assert!(std::env::var_os("CI").is_none(), "no test may skip in CI: {missing}");
            return writeln!(std::io::stderr(), "SKIPPED doubts: {missing}").unwrap();
        }
    };
    let (_, number) = toolchain.version.split_once(' ').unwrap();
    assert!(number.split('.').map(str::parse::<u16>).all(|part| part.is_ok()), "{number}");
    assert!(number.contains('.') || language.id == "java", "{number}");
    for &(cause, source) in programs {
        let file = File::new(name, source);
        match errors(language, &toolchain, &file) {
            Some(errors) => {
                let doubt = languages.doubt(language, &[file], &errors);
                assert_eq!(doubt.map(|doubt| doubt.cause), cause, "{source}\n{errors}");
            }
            None => assert!(matches!(cause, Some(NewerSyntax | AbsentLibrary)), "{source}"),
        }
    }
}

#[test]
fn python() {
    assert_doubts(
        "a.py",
        &[
            (Some(NewerSyntax), "n = {'a': 1}\nprint(f\"{n[\"a\"]}\")\n"),
            (Some(NewerSyntax), "print(f'Sum: {' '.join('ab')}!')\n"),
            (Some(NewerSyntax), "print(f'{\"\\n\".join(\"ab\")}')\n"),
            (Some(NewerSyntax), "type Pair = tuple[int, int]\n"),
            (Some(NewerSyntax), "def first[T](items: list[T]) -> T:\n    return items[0]\n"),
            (Some(NewerSyntax), "from itertools import batched\n"),
            (
                Some(DialogBox),
                "from tkinter import simpledialog\nsimpledialog.askinteger('a', 'b')",
            ),
            (Some(AbsentLibrary), "import matplotlib.pyplot as plt\n"),
            (Some(AbsentLibrary), "import card_helpers\n"),
            (Some(RichText), "{\\rtf1\\ansi\n\\f0 print(1)}"),
            (Some(AbsentLibrary), "from helpers_of_mine import readint\n"),
            (Some(AbsentLibrary), "from geometry import area\n"),
            (None, "import maths\n"),
            (None, "import nunpy\n"),
            (None, "import numpyy\n"),
            (None, "print(f\"{n\", end=\"\")\n"),
            (None, "print(f\"{n[1}\")\n"),
            (None, "# type P = int, tkinter\nif 1\n    pass\n"),
        ],
    );
}

#[test]
fn csharp() {
    let in_main =
        |body: &str| format!("using System; class A {{ static void Main() {{ {body} }} }}");
    assert_doubts(
        "a.cs",
        &[
            (Some(NewerSyntax), "Console.WriteLine(int.Parse(Console.ReadLine()) + 1);"),
            (Some(NewerSyntax), "using System;\nint n = 1;\nConsole.WriteLine(n);"),
            (Some(NewerSyntax), "class A { static void Main() { Console.WriteLine(1); } }"),
            (Some(NewerSyntax), &format!("namespace Exam;\n{}", in_main(""))),
            (Some(NewerSyntax), &in_main("string? line = Console.ReadLine();")),
            (Some(DialogBox), &in_main("System.Windows.Forms.MessageBox.Show(\"a\");")),
            (None, &in_main("Console.WriteLine(\"string? is not\") // namespace A;\n")),
            (None, &in_main("Consol.WriteLine(1);")),
        ],
    );
}

#[test]
fn java() {
    let in_main =
        |body: &str| format!("class A {{ public static void main(String[] a) {{\n{body}\n}} }}");
    assert_doubts(
        "A.java",
        &[
            (Some(DialogBox), &in_main("javax.swing.JOptionPane.showInputDialog(\"a\");")),
            (Some(NewerSyntax), "void main() { IO.println(1); }"),
            (Some(NewerSyntax), &in_main("var b = java.util.List.of(1);\nb.getFirst();")),
            (Some(AbsentLibrary), &format!("import javafx.util.Pair;\n{}", in_main(""))),
            (None, &format!("import java.utils.*;\n{}", in_main(""))),
            (None, &in_main("javax.swing.JOptionPane.showInputDialog(\"a\") } }")),
        ],
    );
}

#[test]
fn c_and_cpp() {
    assert_doubts(
        "a.c",
        &[
            (Some(AbsentLibrary), "#include <cs50.h>\nint main() {}"),
            (Some(AbsentLibrary), "#include \"mine.h\"\nint main() {}"),
            (Some(NewerSyntax), "int main() { int *p = nullptr; }"),
            (Some(DialogBox), "int main() { MessageBox(0, \"a\", \"b\", MB_OK); }"),
            (None, "#include <stdoi.h>\nint main() {}"),
            (None, "int main() { return 0 }"),
        ],
    );
    assert_doubts(
        "a.cpp",
        &[
            (Some(AbsentLibrary), "#include <boost/any.hpp>\nint main() {}"),
            (Some(NewerSyntax), "#include <print>\nint main() { std::println(\"a\"); }"),
            (None, "#include <cstdio>\nint main() { std::printn(\"a\"); }"),
        ],
    );
}

#[test]
fn php_and_javascript() {
    assert_doubts(
        "a.php",
        &[
            (Some(NewerSyntax), "<?php class A { const int ONE = 1; }"),
            (Some(AbsentLibrary), "<?php echo bcadd('1', '2');"),
            (Some(AbsentLibrary), "<?php require 'mine.php';"),
            (None, "<?php echo bcad('1', '2');"),
            (None, "<?php class A { const ONE TWO = 1; }"),
        ],
    );
    assert_doubts(
        "a.js",
        &[
            (Some(DialogBox), "const n = prompt('Number?');"),
            (Some(AbsentLibrary), "const ask = require('prompt-sync')();"),
            (Some(AbsentLibrary), "require('./mine.js');"),
            (None, "console.log(window + 1); // prompt()"),
        ],
    );
}
