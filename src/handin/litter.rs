//! What systems, editors and build tools leave beside a student's work.
//!
//! Folders such as `bin`, `build`, `out` and `Debug` are not listed: they may hold sources or the
//! one executable, so their files are judged one by one.

use std::sync::LazyLock;

use regex::Regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Litter {
    pub note: &'static str,
    /// It was made from a program, so it shows that there was one.
    pub is_trace_of_work: bool,
}

/// No part of the student's own work, but kept aside for the programs that import from it.
pub const PACKAGES: Litter = clutter("packages, given to the programs that import them");

/// Each pattern matches whole parts of a path, in any letter case; `*` stays within one part.
const RULES: &[(Litter, &str)] = &[
    (
        clutter("left by the operating system"),
        r"__MACOSX|Thumbs\.db|desktop\.ini|*:Zone\.Identifier",
    ),
    (clutter("a hidden file or folder"), r"\.*"),
    (PACKAGES, "node_modules"),
    (
        clutter("installed libraries"),
        r"venv|site-packages|pyvenv\.cfg|conda-meta
          |(bin|Scripts)/((de)?activate(\.*|_this\.py)?|(pythonw?|pip)[0-9.]*(\.exe)?)",
    ),
    (
        clutter("an editor's project files"),
        r"nbproject|nbbuild|ipch|*\.(xcodeproj|xcworkspace|code-workspace)
          |*\.(iml|sln|suo|sdf|ncb|user|filters|vcx?proj|csproj|cbp|layout|depend|ctxt|bluej|lpi|lps)",
    ),
    (
        clutter("left by a build"),
        r"CMakeFiles|CMakeCache\.txt|cmake_install\.cmake|*\.(tlog|dSYM|pdb|ilk|idb|pch|gch|rlib|rmeta)
          |obj/(Debug|Release)|target/(debug|release)/(build|deps|incremental)|gradlew(\.bat)?",
    ),
    (trace("compiled code"), r"__pycache__|*\.(class|jar|exe|dll|o|obj|so|dylib|pyc|pyo|ppu)"),
    (trace("an editor's backup"), r"*~|\#*\#|*\.(bak|orig|swp)"),
];

static PATTERNS: LazyLock<Vec<(Litter, Regex)>> = LazyLock::new(|| {
    let compile = |pattern: &str| {
        let whole_parts = format!("(?ix)(?:^|/)({})(?:/|$)", pattern.replace('*', "[^/]*"));
        Regex::new(&whole_parts).expect("the litter patterns are valid")
    };
    RULES.iter().map(|&(litter, pattern)| (litter, compile(pattern))).collect()
});

/// The shortest start of `path` that is litter, and of which kind.
pub fn find(path: &str) -> Option<(&str, Litter)> {
    PATTERNS
        .iter()
        .filter_map(|(litter, pattern)| Some((pattern.find(path)?.end(), *litter)))
        .min_by_key(|&(end, _)| end)
        .map(|(end, litter)| (path[..end].trim_end_matches('/'), litter))
}

const fn clutter(note: &'static str) -> Litter {
    Litter { note, is_trace_of_work: false }
}

const fn trace(note: &'static str) -> Litter {
    Litter { note, is_trace_of_work: true }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_the_outermost_litter() {
        for (path, litter) in [
            ("__MACOSX/a/._b.py", "__MACOSX"),
            ("web/node_modules/x/.npmrc", "web/node_modules"),
            ("build/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c", "build/CMakeFiles"),
            ("env/bin/python3.12", "env/bin/python3.12"),
            ("bin/Main.CLASS", "bin/Main.CLASS"),
            ("flip.c~", "flip.c~"),
        ] {
            assert_eq!(find(path).map(|(start, _)| start), Some(litter));
        }
    }

    #[test]
    fn spares_work_in_build_folders() {
        for path in ["src/bin/flip.rs", "build/flip.c", "Debug/flip", "a.out", "target/debug/flip"]
        {
            assert_eq!(find(path), None, "{path}");
        }
    }
}
