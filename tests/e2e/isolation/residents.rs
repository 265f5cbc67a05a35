//! A compiler or a runtime that stays up changes no verdict, and does not outlive the judge.

use std::fs;
use std::process::Stdio;

use serde_json::Value;

use super::room::{Owned, Room, Way, eventually};
use crate::support::{have, result, verdicts};

const SETTINGS: &str = "strict = true\n[limits]\ntime = 0.5\nmemory = 64
    [judging]\ncounterexamples = false\nskip_after_timeouts = false";

/// A student, the verdict on every case, and the statements between reading `n` and printing `n + 1`.
type Trial = (&'static str, &'static str, &'static str);

const JAVA: &[Trial] = &[
    ("static-state", "accepted", "n += count++;"),
    (
        "exit",
        "accepted",
        "try { System.out.println(n + 1); System.exit(0); } finally { System.out.println(7); }",
    ),
    ("exit-status", "runtime-error", "System.exit(3);"),
    (
        "closed-streams",
        "accepted",
        "System.in.close(); System.out.println(n + 1); System.out.close();",
    ),
    (
        "lost-output",
        "wrong-answer",
        "new PrintWriter(System.out).println(n + 1); if (n > 0) return;",
    ),
    (
        "files",
        "accepted",
        "if (!new File(\"a\").createNewFile() || !new File(\"../b\").mkdir()) n = 0;",
    ),
    (
        "crash",
        "runtime-error",
        "try { n /= count; } catch (Exception e) { throw new IllegalStateException(e); }",
    ),
    ("printed-trace", "wrong-answer", "new Exception().printStackTrace(System.out); n = 0;"),
    (
        "late-thread",
        "accepted",
        "int m = n; new Thread(() -> { deep(9999); System.out.println(m + 1); }).start(); if (n > 0) return;",
    ),
    ("property", "accepted", "if (System.setProperty(\"seen\", \"yes\") != null) n = 0;"),
    (
        "locale",
        "accepted",
        "if (Locale.getDefault() == Locale.GERMANY) n = 0; Locale.setDefault(Locale.GERMANY);",
    ),
    (
        "hash-order",
        "wrong-answer",
        "System.out.println(new HashSet<>(Arrays.asList(E.values()))); n = 0;",
    ),
    ("hash-code", "wrong-answer", "n = new Object().hashCode();"),
    ("deep", "accepted", "n += deep(200_000) - 200_000;"),
    ("bottomless", "memory-limit", "deep(-1);"),
    ("near-memory", "accepted", "n += new byte[80][600_000].length - 80;"),
    ("over-memory", "memory-limit", "n += new byte[120][600_000].length - 120;"),
    ("near-time", "accepted", "Thread.sleep(n == 41 ? 2000 : 0);"),
];

const PYTHON: &[Trial] = &[
    (
        "built-ins",
        "accepted",
        "import builtins, math\nn += hasattr(math, 'seen') + len([]); math.seen = builtins.len = 1",
    ),
    (
        "late-thread",
        "accepted",
        "import threading\nthreading.Timer(0.01, print, [n + 1]).start(); sys.exit()",
    ),
    ("at-exit", "accepted", "import atexit\natexit.register(print, n + 1); exit()"),
    (
        "unclosed-file",
        "accepted",
        "def f(): pass\nout = open('/dev/stdout', 'w'); out.write(str(n + 1)); quit()",
    ),
    ("lost-output", "wrong-answer", "print(n + 1); os._exit(0)"),
    ("last-words", "wrong-answer", "import atexit\natexit.register(print, 0, end='')"),
    ("late-status", "runtime-error", "print(n + 1); sys.exit(3)"),
    ("late-crash", "runtime-error", "print(n + 1); 1 // 0"),
    ("parting-object", "wrong-answer", "class A:\n    def __del__(self): print(0)\na = A()"),
    ("files", "accepted", "open('a', 'x'); open('../b', 'x')"),
    ("orphan", "accepted", "import time\nif not os.fork(): time.sleep(20); os._exit(0)"),
    ("crash", "runtime-error", "def f(): return 1 // 0\nf()"),
    ("signal", "runtime-error", "os.abort()"),
    (
        "surroundings",
        "wrong-answer",
        "print(sys.argv, __name__, len(sys.path), sorted(os.environ), dir(), os.listdir()); n = 0",
    ),
    ("string-order", "wrong-answer", "print({'a', 'b', 'c', 'd', 'e'}); n = 0"),
    (
        "object-order",
        "wrong-answer",
        "class A: pass\nall = [A() for _ in range(9)]; print([all.index(a) for a in set(all)]); n = 0",
    ),
    (
        "depth",
        "wrong-answer",
        "def f(d):\n    try: return f(d + 1)\n    except RecursionError: return d\nn = f(0)",
    ),
    ("near-memory", "accepted", "held = b'x' * (55 << 20)"),
    ("over-memory", "memory-limit", "held = b'x' * (90 << 20)"),
    ("near-time", "accepted", "import time\nwhile n == 41 and time.process_time() < 0.6: pass"),
    ("over-time", "time-limit", "import time\nwhile time.process_time() < 1.2: pass"),
];

fn java(statements: &str) -> String {
    format!(
        "import java.io.*; import java.nio.file.*; import java.util.*;
        class Next {{ static int count; enum E {{ A, B, C, D, E, F, G, H }}
            static int deep(int n) {{ return n == 0 ? 0 : deep(n - 1) + 1; }}
            public static void main(String[] arguments) throws Exception {{
                int n = new Scanner(System.in).nextInt(); {statements} System.out.println(n + 1); }} }}"
    )
}

fn python(statements: &str) -> String {
    format!("import os, sys\nn = int(input())\n{statements}\nprint(n + 1)\n")
}

/// Each student has the promised verdict and the same feedback, warm in either mode and cold.
fn alike(extension: &str, trials: &[Trial], source: fn(&str) -> String, is_warm: &str) {
    let grade = |way, flags| {
        let room = Room::new(way, SETTINGS);
        for (student, _, statements) in trials {
            room.hand_in(student, extension, source(statements));
        }
        room.hand_in("control", extension, source(is_warm)).hand_in(
            "unbuilt",
            extension,
            source("("),
        );
        room.grade_warm(flags)
    };
    let feedback = |results: &Value, student| {
        let result = result(results, student, "next");
        let cases = result["cases"].as_array().unwrap().iter().map(|case| case["failure"].clone());
        Value::from_iter(cases.chain([result["message"].clone()])).to_string()
    };
    let cold = grade(Way::FULL, "--no-speed-ups");
    assert!(!verdicts(result(&cold, "control", "next")).contains(&"accepted"));
    for way in Way::MODES {
        let warm = grade(way, "");
        assert!(verdicts(result(&warm, "control", "next")).contains(&"accepted"));
        assert_eq!(feedback(&warm, "unbuilt"), feedback(&cold, "unbuilt"));
        for &(student, verdict, _) in trials {
            for results in [&warm, &cold] {
                assert_eq!(
                    verdicts(result(results, student, "next")),
                    [verdict; 3],
                    "{student}: {}",
                    feedback(results, student)
                );
            }
            // Limits tell of measurements, and objects' places follow the real name of the folder.
            let is_steady = way.mode == "full" || student != "object-order";
            if is_steady && !verdict.ends_with("limit") {
                assert_eq!(feedback(&warm, student), feedback(&cold, student), "{student}");
            }
        }
    }
}

#[test]
fn java_programs_cannot_tell_warm_from_cold() {
    if have(&["javac", "java"]) {
        let is_warm =
            r#"if (!Files.readString(Path.of("/proc/self/cmdline")).contains("Host")) n = -9;"#;
        alike("java", JAVA, java, is_warm);
    }
}

#[test]
fn python_programs_cannot_tell_warm_from_cold() {
    if have(&["python3"]) {
        alike("py", PYTHON, python, "if os.getpgrp() == int(os.readlink('/proc/self')): n = -9");
    }
}

#[test]
fn a_program_that_fails_only_when_warm_loses_nothing() {
    if have(&["python3"]) {
        let room = Room::new(Way::FULL, SETTINGS);
        room.hand_in(
            "ada",
            "py",
            python("if os.getpgrp() != int(os.readlink('/proc/self')): n = -9"),
        );
        assert_eq!(verdicts(result(&room.grade_warm(""), "ada", "next")), ["accepted"; 3]);
    }
}

#[test]
fn a_students_own_module_is_not_hidden_by_one_imported_ahead() {
    if have(&["python3"]) {
        let room = Room::new(Way::FULL, SETTINGS);
        room.exam.write("submissions/ada/next/main.py", python("import string\nn += string.NONE"));
        room.exam.write("submissions/ada/next/string.py", "NONE = 0\n");
        assert_eq!(verdicts(result(&room.grade_warm(""), "ada", "next")), ["accepted"; 3]);
    }
}

/// The ids and command lines of all that descends from a process.
fn descendants(pid: &str) -> Vec<(String, String)> {
    let tasks = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    let children: String =
        tasks.flat_map(|task| fs::read_to_string(task.path().join("children"))).collect();
    let family = children.split_whitespace().flat_map(|child| {
        let command = fs::read_to_string(format!("/proc/{child}/cmdline")).unwrap_or_default();
        descendants(child).into_iter().chain([(child.to_owned(), command)])
    });
    family.collect()
}

#[test]
fn a_killed_judge_leaves_no_resident() {
    if !have(&["javac", "java"]) {
        return;
    }
    for way in Way::MODES {
        let room = Room::new(way, "[limits]\ntime = 60");
        let mut command = room.hand_in("ada", "java", java("Thread.sleep(60_000);")).judge("grade");
        let judge = Owned(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let family = || descendants(&judge.0.id().to_string());
        eventually("both residents run", || {
            let family = family();
            ["JudgeCompiler", "JudgeHost"]
                .iter()
                .all(|name| family.iter().any(|it| it.1.contains(name)))
        });
        let family = family();
        drop(judge);
        let has_gone = |(pid, _): &(String, String)| {
            fs::read(format!("/proc/{pid}/cmdline")).unwrap_or_default().is_empty()
        };
        eventually("they have gone", || family.iter().all(has_gone));
        eventually("their folders have gone", || room.temporary_files().is_empty());
    }
}
