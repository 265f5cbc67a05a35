//! Which parts of the machine a program may read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const SYSTEM: &[&str] = &["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];

/// The beginnings of the names in `/etc` that runtimes need. The rest of it can hold secrets.
const ETC: &[&str] = &[
    "alternatives",
    "crypto-policies",
    "fpc",
    "java",
    "ld.so.",
    "localtime",
    "mono",
    "perl",
    "php",
    "python",
];

pub struct View {
    shown: BTreeSet<PathBuf>,
    hidden: Vec<PathBuf>,
}

impl View {
    /// The system's programs and libraries, less `hidden`, wherever those folders are.
    pub fn new(hidden: &[PathBuf]) -> Self {
        let hidden = hidden.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let mut view = Self { shown: BTreeSet::new(), hidden };
        let etc = children(Path::new("/etc")).filter(|path| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            ETC.iter().any(|start| name.starts_with(start))
        });
        for path in SYSTEM.iter().map(PathBuf::from).chain(etc) {
            view.show(&path);
        }
        view
    }

    /// Shows `path`, except for the hidden folders inside it. Says whether the view grew.
    pub fn show(&mut self, path: &Path) -> bool {
        let covered = path.ancestors().any(|above| self.shown.contains(above));
        if covered || self.hidden.iter().any(|hidden| hidden == path) {
            false
        } else if self.hidden.iter().any(|hidden| hidden.starts_with(path)) {
            children(path).filter(|child| self.show(child)).count() > 0
        } else if path.symlink_metadata().is_ok() {
            self.shown.retain(|shown| !shown.starts_with(path));
            self.shown.insert(path.to_owned())
        } else {
            false
        }
    }

    pub fn paths(&self) -> Vec<PathBuf> {
        self.shown.iter().cloned().collect()
    }
}

fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exam_inside_a_toolchain_stays_hidden() {
        let temp = tempfile::tempdir().unwrap();
        let prefix = temp.path().canonicalize().unwrap();
        for folder in ["bin", "src/exam", "src/library"] {
            std::fs::create_dir_all(prefix.join(folder)).unwrap();
        }
        let mut view = View::new(&[prefix.join("src/exam")]);
        assert!(view.show(&prefix));
        assert!(!view.show(&prefix));
        let shown: Vec<_> = view.paths().into_iter().filter(|p| p.starts_with(&prefix)).collect();
        assert_eq!(shown, [prefix.join("bin"), prefix.join("src/library")]);
    }
}
