//! Finds the class that starts a JVM program, from what the compiler wrote.

use crate::model::File;

/// The dotted name of the class with a `main` method; that of `entry` if there are several.
pub fn main_class(compiled: &[File], entry: &File) -> Option<String> {
    let classes =
        compiled.iter().filter(|file| file.extension() == "class" && has_constant(file, "main"));
    let best = classes.max_by_key(|class| {
        let takes_arguments = has_constant(class, "([Ljava/lang/String;)V");
        let is_outer = !class.stem().contains('$');
        (has_constant(class, entry.name()), takes_arguments, class.stem() == entry.stem(), is_outer)
    })?;
    Some(best.path.strip_suffix(".class")?.replace('/', "."))
}

/// Whether the class file's pool holds this string: tag 1, a length, and the text.
fn has_constant(class: &File, text: &str) -> bool {
    let constant = [&[1][..], &(text.len() as u16).to_be_bytes(), text.as_bytes()].concat();
    class.bytes.windows(constant.len()).any(|window| window == constant)
}
