//! The fallback lets a program do what the full mode does, and no more.

use super::room::{Room, Way, assert_all, c_that};
use crate::support::{have, result};

/// Each defines `holds()`, and is right if that is true.
const PYTHON: &[(&str, &str)] = &[
    (
        "pool",
        "import multiprocessing as m
def holds():
    with m.get_context('fork').Pool(2) as pool: return pool.map(abs, [-1, 2]) == [1, 2]",
    ),
    (
        "terminate",
        "import multiprocessing as m, time
def holds():
    child = m.get_context('fork').Process(target=time.sleep, args=(30,))
    child.start(); child.terminate(); child.join()
    return child.exitcode == -15",
    ),
    (
        "shared-value",
        "import multiprocessing as m
def holds(): return m.Value('i', 7).value == 7",
    ),
    (
        "own-session",
        "import subprocess
def holds():
    child = subprocess.Popen(['sleep', '30'], start_new_session=True)
    os.killpg(os.getpgid(child.pid), 9)
    return child.wait() == -9",
    ),
    (
        "tmp",
        "import shutil
def holds():
    try: os.mkdir('/tmp/notes')
    except OSError: return False
    with open('/tmp/notes/a', 'w') as file: file.write('kept')
    os.rename('/tmp/notes/a', '/tmp/notes/b'); shutil.copy2('/tmp/notes/b', 'c')
    seen = os.listdir('/tmp/notes'), os.path.realpath('/tmp/notes/b')[-7:], open('c').read()
    shutil.rmtree('/tmp/notes'); os.chdir('/tmp'); open('d', 'w').close()
    return seen == (['b'], 'notes/b', 'kept') and os.path.exists('/tmp/d') and not os.path.exists('notes')",
    ),
    (
        "metadata",
        "def holds():
    with open('a', 'w') as file: file.write('#!/bin/sh\\nexit 3\\nmore')
    os.truncate('a', 17); os.chmod('a', 0o500); os.utime('a', (5, 7))
    facts = os.stat('a')
    return (facts.st_size, facts.st_mode & 0o777, facts.st_mtime, os.system('./a')) == (17, 0o500, 7, 768)",
    ),
    (
        "absent",
        "def holds():
    try: open('/etc/passwd')
    except FileNotFoundError: return True",
    ),
    (
        "child-in-proc",
        "import subprocess
def holds(): return b'VmRSS' in subprocess.check_output(['cat', '/proc/self/status'])",
    ),
];

#[test]
fn python_programs_that_use_the_system_are_right_in_every_mode() {
    if !have(&["python3"]) {
        return;
    }
    for way in Way::all() {
        let room = Room::new(way, "strict = true");
        for (student, code) in PYTHON {
            room.hand_in(
                student,
                "py",
                format!("import os\n{code}\nprint(int(input()) + holds())\n"),
            );
        }
        let results = room.grade_warm("");
        for (student, _) in PYTHON {
            println!("{student}");
            assert_all(result(&results, student, "next"), "accepted");
        }
    }
}

#[test]
fn a_programs_tmp_is_its_own() {
    for way in Way::all() {
        let room = Room::new(way, "strict = true");
        let (badge, diary) = (room.badge(), room.machine.path("home/diary"));
        let work = format!(
            r#"if (!tmpfile() || !fopen("/tmp/{badge}", "wx") || !fopen("/dev/shm/{badge}2", "wx")) return 1;
            if (symlink({diary:?}, "../way-out") || fopen("/tmp/way-out", "r")) return 2;
            if (!truncate("../way-out", 0) || !link({diary:?}, "/tmp/a") || !rename({diary:?}, "/tmp/b")) return 3;
            chmod("../way-out", 0); unlink({diary:?});"#
        );
        let permissions = || std::fs::metadata(&diary).unwrap().permissions();
        let before = permissions();
        assert_all(&room.result_of("c", c_that(&work)), "accepted");
        assert!(!std::path::Path::new("/tmp").join(badge).exists());
        assert_eq!((room.machine.read("home/diary"), permissions()), ("41\n".into(), before));
    }
}

#[test]
fn what_the_fallback_cannot_imitate_gives_no_grade() {
    let work = r#"if (mkdir("/tmp/inner", 0700) || chdir("/tmp/inner")) return 1;"#;
    let [full, fallback] = Way::MODES.map(|way| {
        let room = Room::new(way, "strict = true");
        room.hand_in("ada", "c", c_that(work)).judge("grade").output().unwrap();
        result(&room.exam.results(), "ada", "next").clone()
    });
    assert_all(&full, "accepted");
    assert!(fallback["status"] == "judge-fault" && fallback["score"].is_null(), "{fallback}");
    assert!(fallback["message"].as_str().unwrap().contains("--sandbox full"));
}
