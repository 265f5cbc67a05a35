//! Half of a short C program's build is the linker reading the thousands of names in the C library.
//!
//! So it is shown libraries that declare only the usual functions, in the versions that the real ones
//! have. The program comes out the same, and runs with the real ones. If it needs any other name the
//! link fails, and is done again in the usual way.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{fs, io};

use regex::{Regex, regex};

use super::prebuilt::{Prebuilt, run_tool};
use crate::language::Toolchain;
use crate::model::{File, text};

/// They touch none of the library's variables, which a program's own of the same name would replace.
const FUNCTIONS: &str = "libc_start_main|cxa_finalize|stack_chk_fail|assert_fail|ctype_\\w+_loc|\
    (?:s|sn)?printf|s?scanf|puts|putchar|getchar|(?:m|c|re)alloc|free|exit|abort|l{0,2}abs|qsort|\
    ato[fil]|strto[dl]|mem(?:cpy|move|set|cmp)|st[rp]n?cpy|strn?(?:cat|cmp)|strr?chr|strlen|strstr|\
    strc?spn|strtok|is(?:alnum|alpha|digit|lower|punct|space|upper)|to(?:low|upp)er|\
    (?:sqrt|pow|floor|ceil|round|fabs|fmod|exp|log|log10|sin|cos|sincos|tan)f?";

/// Making them costs as much as this many links save.
const LEAST_PROGRAMS: usize = 8;

#[derive(Default)]
pub struct ShortLibraries {
    expected: AtomicUsize,
}

impl ShortLibraries {
    pub fn expect(&self) {
        self.expected.fetch_add(1, Ordering::Relaxed);
    }

    /// `compiler` is the command up to the place of these flags.
    pub fn flags(
        &self,
        prebuilt: &Prebuilt,
        toolchain: &Toolchain,
        compiler: &[String],
        source: &File,
    ) -> Vec<String> {
        let is_plain = regex!(r"^-(?:std=|O|w$|pipe|fpermissive|fmax-errors|ftrivial-auto)");
        let needs_more =
            regex::bytes::regex!(r"(?-u)std(?:in|out|err)|FILE|environ|program_invocation");
        if !compiler[1..].iter().all(|flag| is_plain.is_match(flag))
            || needs_more.is_match(&source.bytes)
        {
            return vec![];
        }
        let key = ("short libraries", &toolchain.identity);
        let folder = match self.expected.load(Ordering::Relaxed) >= LEAST_PROGRAMS {
            true => prebuilt.make(&key, |folder| make(folder, &compiler[0])),
            false => prebuilt.get(&key),
        };
        folder.map_or(vec![], |it| {
            vec![format!("-L{}", it.display()), "-fno-use-linker-plugin".into()]
        })
    }
}

fn make(folder: &Path, compiler: &str) -> io::Result<()> {
    fs::write(folder.join("libgcc_s.so"), "/* C needs it only to unwind. */")?;
    for library in ["libc", "libm"] {
        let real = run_tool(
            folder,
            Command::new(compiler).arg(format!("-print-file-name={library}.so.6")),
        )?;
        let symbols =
            run_tool(folder, Command::new("nm").args(["-D", text::decode(&real).trim()]))?;
        let (code, versions) = declarations(&text::decode(&symbols));
        fs::write(folder.join("code.s"), code)?;
        fs::write(folder.join("versions"), versions)?;
        let linking =
            format!("-Wl,-soname,{library}.so.6,--version-script,versions,-z,noexecstack");
        let words = ["-shared", "-nostdlib", "code.s", &linking, "-o", &format!("{library}.so")];
        run_tool(folder, Command::new(compiler).args(words))?;
    }
    Ok(())
}

/// The assembly and the version script for the usual functions among those that `nm` lists.
fn declarations(symbols: &str) -> (String, String) {
    static USUAL: LazyLock<Regex> = LazyLock::new(|| {
        let name = format!(r"(?:__(?:isoc\d+_)?)?(?:{FUNCTIONS})(?:_chk)?");
        Regex::new(&format!(r"(?m-u) [TWi] ({name})@@([\w.]+)$")).expect("valid")
    });
    let (mut code, mut versions) = (String::new(), BTreeMap::<_, String>::new());
    for (_, [name, version]) in USUAL.captures_iter(symbols).map(|found| found.extract()) {
        code += &format!(".globl {name}\n.type {name}, %function\n{name}: nop\n");
        *versions.entry(version).or_default() += &format!("{name}; ");
    }
    (code, versions.iter().map(|(version, names)| format!("{version} {{ {names}}};\n")).collect())
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_usual_functions_are_declared_each_in_its_newest_version() {
        let symbols = "01 T memcpy@GLIBC_2.2.5\n02 i memcpy@@GLIBC_2.14\n03 T __printf_chk@@GLIBC_2.3\n\
                       04 T fopen@@GLIBC_2.3\n05 D stdin@@GLIBC_2.3\n06 W puts@@GLIBC_2.3\n";
        let versions = "GLIBC_2.14 { memcpy; };\nGLIBC_2.3 { __printf_chk; puts; };\n";
        assert_eq!(super::declarations(symbols).1, versions);
    }
}
