//! An exam from the roster to an answered regrade request, driven by `tests/browser/serve.js`.

use std::path::Path;
use std::process::Command;

use crate::support::{JUDGE, REPOSITORY, Run, have, skip};

fn sit_exam(screen: &str, scheme: &str) {
    let folder = Path::new(REPOSITORY).join("tests/browser");
    let has_driver =
        || folder.join("node_modules").exists() || skip("run `npm ci` in tests/browser");
    if have(&["node", "python3", "chromium", "openssl"]) && has_driver() {
        let mut script = Command::new("node");
        script.arg(folder.join("serve.js")).args([JUDGE, screen, scheme]);
        Run::of(&mut script).exits(0).says("ok exam room");
    }
}

#[test]
fn on_a_laptop_over_tls() {
    sit_exam("laptop", "https");
}

#[test]
fn on_a_phone() {
    sit_exam("phone", "http");
}
