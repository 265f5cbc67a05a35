//! `judge mark`, driven in real browsers by `tests/browser/mark.js`.

use std::path::Path;
use std::process::Command;

use crate::support::{JUDGE, REPOSITORY, Run, have, skip};

fn mark_in(browser: &str) {
    let folder = Path::new(REPOSITORY).join("tests/browser");
    let has_driver =
        || folder.join("node_modules").exists() || skip("run `npm ci` in tests/browser");
    if have(&["node", "python3", browser]) && has_driver() {
        let mut script = Command::new("node");
        script.arg(folder.join("mark.js")).args([JUDGE, browser]);
        Run::of(&mut script).exits(0).says("ok marking");
    }
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_chromium() {
    mark_in("chromium");
}

#[test]
fn a_class_is_marked_from_start_to_finish_in_firefox() {
    mark_in("firefox-esr");
}
