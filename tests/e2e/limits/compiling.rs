//! Compilers have limits too.

use super::room;
use crate::isolation::room::Way;
use crate::support::{Run, have, result};

#[track_caller]
fn is_a_short_compile_error(source: &str, reason: &str) {
    if !have(&["prlimit"]) {
        return;
    }
    let room = room(Way::FULL, "");
    room.hand_in("ada", "c", source);
    // The outer bound spares the machine if the judge's own should fail.
    let mut bounded = room.command("prlimit");
    bounded.arg(format!("--data={}", 3u64 << 30)).arg(room.machine.path("judge"));
    Run::of(bounded.args(["grade", "--no-speed-ups"])).exits(0);

    let results = room.exam.results();
    let result = result(&results, "ada", "next");
    let log = result["message"].as_str().unwrap();
    assert_eq!(result["status"], "compile-error");
    assert!(log.contains(reason) && log.len() < 64 << 10, "{log}");
}

#[test]
fn including_an_endless_file_is_a_compile_error() {
    is_a_short_compile_error("#include \"/dev/zero\"\nint main() {}", "of memory");
}

#[test]
fn making_the_compiler_print_megabytes_is_a_compile_error() {
    let source = format!(
        r#"__asm__(".rept 50000\n.error \"{}\"\n.endr"); int main() {{}}"#,
        "x".repeat(100)
    );
    is_a_short_compile_error(&source, "wrote too much");
}
