//! A module imports only from the layers below it, as `docs/architecture.md` lists them.

use std::collections::HashMap;
use std::fs;

use regex::Regex;
use walkdir::WalkDir;

#[test]
fn imports_point_down() {
    let row = Regex::new(r"(?m)^\| (\d )?\| `(\w+)/`").unwrap();
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let (mut layers, mut layer) = (HashMap::new(), 0);
    for row in row.captures_iter(&page) {
        layer = row.get(1).map_or(layer, |number| number.as_str().trim().parse().unwrap());
        layers.insert(row[2].to_owned(), layer);
    }

    let import = Regex::new(r"\bcrate::(\w+|\{)").unwrap();
    for entry in WalkDir::new("src").min_depth(2).into_iter().map(Result::unwrap) {
        if entry.path().extension().is_some_and(|extension| extension == "rs") {
            let own = entry.path().iter().nth(1).unwrap().to_str().unwrap();
            for used in import.captures_iter(&fs::read_to_string(entry.path()).unwrap()) {
                let is_below = layers.get(&used[1]).is_some_and(|&other| other < layers[own]);
                assert!(
                    is_below || used[1] == *own,
                    "{} uses {}",
                    entry.path().display(),
                    &used[0]
                );
            }
        }
    }
}
