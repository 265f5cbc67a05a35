//! Finds the class that starts a JVM program, from what the compiler wrote.

use regex::regex;

use crate::model::File;

/// The version of Java 25's class files. From then on, a `main` needs no arguments.
const JAVA_25: u8 = 69;

/// The dotted name of the class with a `main` method; that of `entry` if there are several.
pub fn main_class(compiled: &[File], entry: &File) -> Option<String> {
    let has_bare_main = regex!(r"\bvoid\s+main\s*\(\s*\)").is_match(&entry.text());
    let classes =
        compiled.iter().filter(|file| file.extension() == "class" && has_constant(file, "main"));
    let best = classes.max_by_key(|class| {
        let can_start = has_constant(class, "([Ljava/lang/String;)V")
            || has_bare_main && class.bytes.get(7) >= Some(&JAVA_25);
        let is_outer = !class.stem().contains('$');
        (has_constant(class, entry.name()), can_start, class.stem() == entry.stem(), is_outer)
    })?;
    Some(best.path.strip_suffix(".class")?.replace('/', "."))
}

/// Whether the class file's pool holds this string: tag 1, a length, and the text.
fn has_constant(class: &File, text: &str) -> bool {
    let constant = [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    class.bytes.windows(constant.len()).any(|window| window == constant)
}
