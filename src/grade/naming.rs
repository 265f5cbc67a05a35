//! Which problem a file's name speaks of.

use crate::model::File;
use crate::model::name::{squash, words};

/// How plainly a path names a problem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clarity {
    Unnamed,
    /// By a word that only this problem's id has, as `MagicTrick.java` names `magic-cards`.
    Hinted,
    /// By a folder that has the whole id.
    InFolder,
    /// The file's own name has the whole id.
    Holds,
    Exact,
}

pub struct Naming {
    as_written: Vec<String>,
    ids: Vec<String>,
    hints: Vec<Vec<String>>,
}

impl Naming {
    pub fn new(ids: &[&str]) -> Self {
        let stems = |id: &str| -> Vec<String> {
            let long = words(id).into_iter().filter(|word| word.len() > 3);
            // Cut short, so that `Combos` and `Flipper` still hint.
            long.map(|word| word.chars().take(4).collect()).collect()
        };
        let squashed: Vec<_> = ids.iter().map(|id| squash(id)).collect();
        let is_own = |word: &String| squashed.iter().filter(|id| id.contains(word)).count() == 1;
        let hints = ids.iter().map(|id| stems(id).into_iter().filter(is_own).collect()).collect();
        Self { as_written: ids.iter().map(|&id| id.into()).collect(), ids: squashed, hints }
    }

    pub fn position_of(&self, id: &str) -> Option<usize> {
        self.as_written.iter().position(|known| known == id)
    }

    /// The problem, by its place in the exam, that the file or the nearest folder above it names.
    pub fn of(&self, file: &File) -> Option<(usize, Clarity)> {
        let names: Vec<_> = [file.stem()].into_iter().chain(file.folder().rsplit('/')).collect();
        let parts: Vec<_> = names.iter().copied().map(squash).collect();
        let by_id = parts.iter().enumerate().find_map(|(depth, part)| {
            let exact = self.ids.iter().position(|id| id == part);
            // A short id, such as `q1`, may be in any word by chance, so it must be one itself.
            let is_a_word =
                |at: usize| self.ids[at].len() > 1 && words(names[depth]).contains(&self.ids[at]);
            let is_held = |at: usize| self.ids[at].len() > 3 && part.contains(&self.ids[at]);
            let problem = exact.or_else(|| self.only(is_held)).or_else(|| self.only(is_a_word))?;
            let clarity = if exact.is_some() { Clarity::Exact } else { Clarity::Holds };
            Some((depth, problem, if depth == 0 { clarity } else { Clarity::InFolder }))
        });
        let by_hint = parts.iter().enumerate().find_map(|(depth, part)| {
            Some((
                depth,
                self.only(|at| self.hints[at].iter().any(|hint| part.contains(hint)))?,
                Clarity::Hinted,
            ))
        });
        // A nearer hint at another problem outranks a folder, which may be named after the first.
        let nearer = by_hint.filter(|hint| by_id.is_none_or(|id| hint.0 < id.0 && hint.1 != id.1));
        nearer.or(by_id).map(|(_, problem, clarity)| (problem, clarity))
    }

    fn only(&self, fits: impl Fn(usize) -> bool) -> Option<usize> {
        let mut fitting = (0..self.ids.len()).filter(|&at| fits(at));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_id_counts_only_as_a_word_of_its_own() {
        let naming = Naming::new(&["sum", "q1"]);
        let named = |path| naming.of(&File::new(path, "")).map(|(problem, _)| problem);
        let paths = ["sum (1).py", "ada_Q1_final.c", "summary.py", "q10.py", "q1 sum.py"];
        assert_eq!(paths.map(named), [Some(0), Some(1), None, None, None]);
    }

    #[test]
    fn an_accent_may_be_a_character_of_its_own_or_missing() {
        let naming = Naming::new(&["sum", "übung"]);
        for path in ["übung.py", "u\u{308}bung.py", "Ubung.py"] {
            assert_eq!(naming.of(&File::new(path, "")), Some((1, Clarity::Exact)), "{path}");
        }
    }

    #[test]
    fn reads_names_as_students_write_them() {
        let naming = Naming::new(&["magic-cards", "card-flip", "card-combinations"]);
        for (path, expected) in [
            ("Card_Flip.PY", Some((1, Clarity::Exact))),
            ("my magic cards v2.c", Some((0, Clarity::Holds))),
            ("card-flip/src/Main.java", Some((1, Clarity::InFolder))),
            ("magic-cards/Combos.java", Some((2, Clarity::Hinted))),
            ("cards.py", None),
            ("magic_flip.py", None),
        ] {
            assert_eq!(naming.of(&File::new(path, "")), expected, "{path}");
        }
    }
}
