//! What a file's name says about it, and undoing what editors and uploads do to names.

use crate::archive;

/// Only a hint at what is worth keeping whole: small files of any other kind are kept too.
const SOURCE_EXTENSIONS: &[&str] = &[
    "c", "c++", "cc", "cjs", "cpp", "cs", "cxx", "dpr", "go", "h", "hh", "hpp", "hs", "java", "js",
    "kt", "lua", "mjs", "pas", "php", "pl", "pp", "py", "py2", "py3", "pyw", "rb", "rs", "scala",
    "sh", "swift", "ts", "cp", "hxx", "inc", "lpr", "phtml", "tpp", "ipynb", "sql",
];

/// Lower-cases the extension, and drops a `.txt` or a repeat that an editor added after it.
pub fn clean(path: &str) -> String {
    let (stem, extension) = split(path);
    let extension = extension.trim_end().to_ascii_lowercase();
    let inner = split(stem).1.to_ascii_lowercase();
    let is_whole = is_source(stem) || archive::strip_extension(stem).is_some();
    if is_whole && (extension == ".txt" || extension == inner) {
        format!("{}{inner}", split(stem).0)
    } else {
        format!("{stem}{extension}")
    }
}

/// A file's name less its extension, which may be a double one.
pub fn stem(name: &str) -> String {
    let name = clean(name);
    archive::strip_extension(&name).unwrap_or(split(&name).0).to_owned()
}

pub fn is_source(path: &str) -> bool {
    let extension = split(path).1.trim_start_matches('.');
    SOURCE_EXTENSIONS.iter().any(|known| known.eq_ignore_ascii_case(extension))
}

/// Splits before the dot of the extension. A name that is dots up to there has none.
pub fn split(path: &str) -> (&str, &str) {
    let name = path.rsplit('/').next().unwrap_or(path).trim_start_matches('.');
    path.split_at(path.len() - name.rfind('.').map_or(0, |dot| name.len() - dot))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cleans_only_what_was_added_to_a_name() {
        for (name, cleaned) in [
            ("a/Magic.PY.txt", "a/Magic.py"),
            ("Main.java.java", "Main.java"),
            ("FLIP.CPP ", "FLIP.cpp"),
            ("work.zip.TXT", "work.zip"),
            ("input.in.txt", "input.in.txt"),
            ("V1.X/Makefile", "V1.X/Makefile"),
        ] {
            assert_eq!(clean(name), cleaned);
        }
        assert_eq!(stem("o.vale.TAR.GZ"), "o.vale");
    }
}
