use include_dir::Dir;

use crate::model::File;

/// Every file of a folder that was built into the judge, sorted by path.
pub fn embedded(folder: &Dir) -> Vec<File> {
    let own = folder.files().map(|file| File::new(file.path().to_string_lossy(), file.contents()));
    let mut files: Vec<_> = own.chain(folder.dirs().flat_map(embedded)).collect();
    files.sort_by(|a, b| a.path.cmp(&b.path));
    files
}
