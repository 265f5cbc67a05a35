//! A correction's edit: a diff without context, whose files are named where there are several.

use regex::regex;
use similar::TextDiff;

use crate::model::SourceText;
use crate::model::text::lines;

/// The text with LF at the end of every line.
pub fn with_plain_line_ends(text: &str) -> String {
    lines(text).flat_map(|line| [line, "\n"]).collect()
}

/// The edit that gives each of the files its text in `texts`.
pub fn between(files: &[SourceText], texts: &[String]) -> String {
    let diff = |(file, text): (&SourceText, &String)| {
        let (old, new) = (with_plain_line_ends(&file.text), with_plain_line_ends(text));
        let diff = TextDiff::from_lines(&old, &new).unified_diff().context_radius(0).to_string();
        let is_named = files.len() > 1 && !diff.is_empty();
        if is_named { format!("=== {}\n{diff}", file.path.escape_debug()) } else { diff }
    };
    files.iter().zip(texts).map(diff).collect()
}

/// The files with the edit made, or `None` if it does not fit them.
///
/// A hunk goes to the first file that has its old lines at their place, from the named file on. So
/// an edit outlives the renaming of a file.
pub fn apply(changes: &str, files: &[SourceText]) -> Option<Vec<SourceText>> {
    let hunk = regex!(r"^@@ -([0-9]+)(,[0-9]+)? \+([0-9]+)(,[0-9]+)? @@");
    let mut texts: Vec<Vec<&str>> = files.iter().map(|file| lines(&file.text).collect()).collect();
    let (mut file, mut rest) = (0, changes.lines().peekable());
    // How many lines the earlier hunks have added to that file.
    let mut grown = 0;
    while let Some(head) = rest.next() {
        if let Some(name) = head.strip_prefix("=== ") {
            let named = files.iter().position(|file| file.path.escape_debug().to_string() == name);
            (file, grown) = (named.unwrap_or(file), 0);
            continue;
        }
        let head = hunk.captures(head)?;
        let mut side = |sign| -> Vec<_> {
            std::iter::from_fn(|| Some(&rest.next_if(|line| line.starts_with(sign))?[1..]))
                .collect()
        };
        let (old, new) = (side('-'), side('+'));
        // A range with no lines is stated by the line before it.
        let start = |at: usize, side: &[&str]| {
            Some(head[at].parse::<i32>().ok()? as isize - isize::from(!side.is_empty()))
        };
        let (from, to) = (start(1, &old)?, start(3, &new)?);
        let place = usize::try_from(to).ok().map(|to| to..to + old.len())?;
        while from + grown != to || texts.get(file)?.get(place.clone()) != Some(&old) {
            (file, grown) = (Some(file + 1).filter(|&next| next < texts.len())?, 0);
        }
        grown += new.len() as isize - old.len() as isize;
        texts[file].splice(place, new);
    }
    let edited = |(file, lines): (&SourceText, Vec<&str>)| SourceText {
        path: file.path.clone(),
        text: lines.into_iter().flat_map(|line| [line, "\n"]).collect(),
    };
    Some(files.iter().zip(texts).map(edited).collect())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    fn files(texts: &[String]) -> Vec<SourceText> {
        let file =
            |(at, text): (usize, &String)| SourceText { path: at.to_string(), text: text.clone() };
        texts.iter().enumerate().map(file).collect()
    }

    #[test]
    fn an_edit_without_names_finds_its_file_and_fits_no_other_text() {
        let program = files(&["a\nb\n".into(), "a\r\nc\r\n".into()]);
        let edited = apply("@@ -2 +2 @@\n-c\n+d\n", &program).unwrap();
        assert_eq!([&edited[0].text, &edited[1].text], ["a\nb\n", "a\nd\n"]);
        for unfit in
            ["@@ -2 +2 @@\n-e\n+d\n", "@@ -9,0 +10 @@\n+d\n", "@@ -0 +0 @@\n-a\n+d\n", "mend it"]
        {
            assert_eq!(apply(unfit, &program), None, "{unfit}");
        }
    }

    proptest! {
        #![proptest_config(seeded(256))]

        #[test]
        fn an_edit_makes_what_was_typed(pairs in prop::collection::vec(["((a|b|-|\\+|=== 1|@@|)\n){0,6}"; 2], 1..4)) {
            let (old, new): (Vec<_>, Vec<_>) = pairs.into_iter().map(|[old, new]| (old, new)).unzip();
            prop_assert_eq!(apply(&between(&files(&old), &new), &files(&old)), Some(files(&new)));
        }
    }
}
