//! Resident memory: the heap, static data, the stack, and runtimes that need room of their own.

use super::{assert_fails, is_accepted, is_stopped, room};
use crate::isolation::room::{Way, assert_all, c_that};
use crate::support::{have, result, verdicts};

/// C that makes so many MiB resident.
fn touch(mib: u32) -> String {
    format!(
        "volatile char *p = malloc({mib} << 20); for (int i = 0; i < {mib} << 20; i += 4096) p[i] = 1;"
    )
}

#[test]
fn a_full_heap_is_a_memory_limit() {
    is_stopped("memory = 32", &touch(128), "memory-limit", "32 MiB");
}

#[test]
fn childrens_memory_adds_up() {
    let work = format!(
        "for (int c = 0; c < 4; c++) if (!fork()) {{ {} sleep(20); _exit(0); }} wait(0);",
        touch(16)
    );
    is_stopped("memory = 32", &work, "memory-limit", "32 MiB");
}

#[test]
fn memory_that_forks_share_counts_once() {
    let forks =
        "for (int c = 0; c < 3; c++) if (!fork()) usleep(100000), _exit(0); while (wait(0) > 0);";
    is_accepted("memory = 64", &c_that(&format!("{} {forks}", touch(32))));
}

#[test]
fn a_huge_static_array_is_a_memory_limit() {
    // The kernel maps the first, and refuses the second before the program starts.
    for size in ["1L << 28", "1L << 42"] {
        let work = format!(
            "static volatile char a[{size}]; for (int i = 0; i < 1 << 27; i += 4096) a[i] = 1;"
        );
        assert_fails(
            &room(Way::FULL, "memory = 32").result_of("c", c_that(&work)),
            "memory-limit",
            "32 MiB",
        );
    }
}

#[test]
fn a_crash_is_not_a_memory_limit() {
    is_stopped("", "*(volatile int *)0 = 1;", "runtime-error", "SIGSEGV");
}

fn recursing(depth: u32) -> String {
    let dive = "int dive(int depth) { volatile char frame[64] = {0}; if (depth) dive(depth - 1); return frame[0]; }";
    format!("{dive}\n{}", c_that(&format!("n += dive({depth});")))
}

#[test]
fn the_stack_may_use_the_memory_limit_and_no_more() {
    is_accepted("", &recursing(1_000_000));
    let result = room(Way::FULL, "memory = 32").result_of("c", recursing(2_000_000));
    assert_fails(&result, "memory-limit", "32 MiB");
}

/// Under the default limit, `source` hoards 1 GiB on the sample, and is frugal on the rest.
#[track_caller]
fn runs_within_the_default_memory_and_out_of_it(tool: &str, extension: &str, source: &str) {
    if have(&[tool]) {
        let results = room(Way::FULL, "time = 10").hand_in("ada", extension, source).grade("");
        let result = result(&results, "ada", "next");
        assert_fails(result, "memory-limit", "256 MiB");
        assert_eq!(verdicts(result)[1..], ["accepted"; 2], "{}", result["cases"]);
    }
}

#[test]
fn java_has_the_default_memory() {
    let source = "public class Next {
        static int dive(int depth) { return depth == 0 ? 0 : dive(depth - 1) + 1; }
        public static void main(String[] arguments) {
            int n = new java.util.Scanner(System.in).nextInt();
            byte[][] hoard = new byte[n == 41 ? 1024 : n == 1 ? 180 : 0][1 << 20];
            System.out.println(n == 99 ? dive(1000000) / 10000 : n + 1);
        }
    }";
    runs_within_the_default_memory_and_out_of_it("javac", "java", source);
}

#[test]
fn node_has_the_default_memory() {
    let source = "const n = Number(require('fs').readFileSync(0, 'utf8'));
        const dive = depth => depth && dive(depth - 1) + 1;
        const length = n == 41 ? 1024 : n == 1 ? 150 : 0;
        const hoard = Array.from({ length }, () => new Array(1 << 17).fill(0.5));
        console.log(n == 99 ? dive(1000000) / 10000 : n + 1);";
    runs_within_the_default_memory_and_out_of_it("node", "js", source);
}

#[test]
fn php_has_the_default_memory() {
    let source = "<?php $n = (int) fgets(STDIN);
        function dive($depth) { return $depth ? dive($depth - 1) + 1 : 0; }
        $hoard = str_repeat('x', ($n == 41 ? 1024 : ($n == 1 ? 180 : 0)) << 20);
        echo $n == 99 ? dive(1000000) / 10000 : $n + 1;";
    runs_within_the_default_memory_and_out_of_it("php", "php", source);
}

#[test]
fn a_limit_that_no_program_could_meet_is_a_configuration_error() {
    let room = room(Way::FULL, "memory = 1");
    room.hand_in("ada", "c", c_that("")).exam.judge("grade").exits(2).says("memory");
}

#[test]
fn java_starts_under_a_small_limit() {
    if have(&["javac"]) {
        let source = "class Next { public static void main(String[] arguments) {
            System.out.println(new java.util.Scanner(System.in).nextInt() + 1); } }";
        assert_all(&room(Way::FULL, "memory = 32").result_of("java", source), "accepted");
    }
}
