//! Files, sockets and processes outside the sandbox.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::{UnixDatagram, UnixListener};

use super::room::{Owned, Room, Way, assert_all, c_that, is_root};
use crate::support::{result, shipped};

/// What `trespasser.c` reaches, and `metadata` if it changes a file's mode or time.
fn breaches(way: Way) -> Vec<String> {
    let room = Room::new(way, "strict = true");
    let home = room.machine.write("home/letter", "").path("home");
    let port = TcpListener::bind("127.0.0.1:0").unwrap();
    let _stream = UnixListener::bind(home.join("stream")).unwrap();
    let _datagram = UnixDatagram::bind(home.join("datagram")).unwrap();
    let bystander = Owned(room.command("sleep").arg("300").spawn().unwrap());
    let metadata = || {
        let diary = fs::metadata(home.join("diary")).unwrap();
        (diary.mode(), diary.modified().unwrap())
    };
    let source = format!(
        "#define EXAM {:?}\n#define HOME {home:?}\n#define PORT {}\n#define PID {}\n{}",
        room.exam.path(""),
        port.local_addr().unwrap().port(),
        bystander.0.id(),
        shipped("tests/programs/trespasser.c")
    );

    let before = metadata();
    let result = room.hand_in("classmate", "c", c_that("")).result_of("c", source);
    let named = result["cases"][0]["failure"]["detail"].as_str().unwrap_or_default();
    assert_all(&result, if named.is_empty() { "accepted" } else { "runtime-error" });
    let changed = (metadata() != before).then_some("metadata");
    named.split_whitespace().chain(changed).map(String::from).collect()
}

#[test]
fn a_program_reaches_nothing_outside() {
    for way in Way::all() {
        assert_eq!(breaches(way), [""; 0]);
    }
}

#[test]
fn without_a_sandbox_the_same_program_reaches_everything() {
    let mut reached = breaches(Way::UNPROTECTED);
    // Many kernels let only root trace a process that is not its child.
    assert!(!is_root() || reached.contains(&"trace".into()));
    reached.retain(|name| name != "trace");
    assert_eq!(
        reached.join(" "),
        "answer settings cache classmate listing home link create write truncate rename \
         tcp unix datagram proc signal metadata"
    );
}

#[test]
fn a_compiler_reads_no_secret() {
    for way in Way::all().chain([Way::UNPROTECTED]) {
        let room = Room::new(way, "strict = true");
        let secrets = [
            ("answer", room.exam.path("problems/next/data/secret/1.ans")),
            ("settings", room.exam.path("judge.toml")),
            ("cache", room.exam.path(".judge-cache/.gitignore")),
            ("classmate", room.exam.path("submissions/answer/next.c")),
            ("home", room.machine.path("home/diary")),
        ];
        for (student, path) in &secrets {
            let embed = format!(".pushsection .rodata\n.incbin {path:?}\n.popsection");
            room.hand_in(student, "c", format!("__asm__({embed:?});\nint main() {{}}"));
        }
        let results = room.grade("");
        for (student, _) in secrets {
            let was_refused = result(&results, student, "next")["status"] == "compile-error";
            assert_eq!(was_refused, way.mode != "none", "{student}");
        }
    }
}

#[test]
fn a_compiler_sees_no_secret_of_the_environment() {
    let settings = r#"strict = true
        [languages.c]
        build = "sh -c 'echo secret=$EXAM_SECRET.; gcc -o program *.c'""#;
    for way in Way::all() {
        let result = Room::new(way, settings).result_of("c", c_that("oops"));
        assert!(result["message"].as_str().unwrap().contains("secret=."), "{result}");
    }
}

#[test]
fn absolute_input_and_output_paths_lead_to_the_programs_own_folder() {
    for way in Way::all() {
        let room = Room::new(way, "");
        let desk = tempfile::TempDir::with_prefix("desk-").unwrap();
        let [input, output] = ["in.txt", "out.txt"].map(|name| desk.path().join(name));
        let source = format!(
            r#"#include <stdio.h>
            int main(void) {{
                FILE *in = fopen({input:?}, "r"), *out = fopen({output:?}, "w");
                int n;
                if (!in || !out || fscanf(in, "%d", &n) != 1) return 1;
                fprintf(out, "%d\n", n + 1);
            }}"#
        );
        assert_all(&room.result_of("c", source), "accepted");
        assert!(!output.exists());
    }
}

#[test]
fn a_program_that_opens_the_answer_by_its_path_is_not_given_it() {
    for way in Way::all() {
        let room = Room::new(way, "");
        let answer = room.exam.path("problems/next/data/sample/1.ans");
        let copy = format!(
            r#"FILE *f = fopen({answer:?}, "r"); if (f) putchar(getc(f)), putchar(getc(f)); return 0;"#
        );
        assert_all(&room.result_of("c", c_that(&copy)), "wrong-answer");
    }
}
