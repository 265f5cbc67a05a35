//! Whether a path leads into one of some files and folders, through any link or spelling.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

/// How many links may lead one to the next, as in Linux.
const MAX_LINK_CHAIN: usize = 40;

/// A file's device and inode, which all its names share.
type Identity = (u64, u64);

/// Files and folders, which need not exist yet, each with a label.
pub struct Places<T> {
    roots: Vec<(PathBuf, T)>,
    /// For all that is in a root, that root's index.
    contents: HashMap<Identity, usize>,
}

impl<T> Default for Places<T> {
    fn default() -> Self {
        Self { roots: Vec::new(), contents: HashMap::new() }
    }
}

impl<T: Copy> Places<T> {
    pub fn add(&mut self, root: &Path, label: T) {
        let root = resolved(root);
        if self.roots.iter().any(|(known, _)| *known == root) {
            return;
        }
        // A student's folder may be a link. A deeper link to a folder could lead to the whole disk.
        let children = root.read_dir().into_iter().flatten().flatten().map(|child| child.path());
        let tops = children.filter(|child| !root.starts_with(resolved(child)));
        let entries = tops.flat_map(WalkDir::new).flatten();
        let inside = entries
            .filter(|entry| {
                entry.depth() == 0 || !(entry.path_is_symlink() && entry.path().is_dir())
            })
            .map(walkdir::DirEntry::into_path);
        for identity in inside.chain([root.clone()]).filter_map(|path| identity(&path)) {
            self.contents.entry(identity).or_insert(self.roots.len());
        }
        self.roots.push((root, label));
    }

    /// The places that `path` is, or lies in.
    pub fn holding(&self, path: &Path) -> impl Iterator<Item = &(PathBuf, T)> {
        let path = resolved(path);
        let same: Vec<_> =
            path.ancestors().filter_map(|own| self.contents.get(&identity(own)?)).collect();
        let named = self.roots.iter().filter(move |(root, _)| path.starts_with(root));
        named.chain(same.into_iter().map(|&at| &self.roots[at]))
    }
}

/// `None` for a device such as `/dev/null`, which writing cannot harm.
fn identity(path: &Path) -> Option<Identity> {
    let metadata = path.metadata().ok().filter(|own| own.is_file() || own.is_dir())?;
    Some((metadata.dev(), metadata.ino()))
}

/// Like [`Path::canonicalize`], for a path whose last parts may not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    follow(&Path::new(".").join(path), &mut { MAX_LINK_CHAIN })
}

fn follow(path: &Path, links_left: &mut usize) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            real.pop();
            continue;
        }
        real.push(part);
        if let (Ok(target), 1..) = (real.read_link(), *links_left) {
            *links_left -= 1;
            real.pop();
            real = follow(&real.join(target), links_left);
        }
    }
    real
}
