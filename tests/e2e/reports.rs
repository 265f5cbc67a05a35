//! The reports and exports of a real grading, in a real browser and with hostile text.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{Exam, REPOSITORY, Run, have, skip};

const RIGHT: &str = "print(int(input()) + 1)\n";
const GRADEBOOK: &str =
    "Student,ID,SIS Login ID,Exam (1)\nPoints Possible,,,10\nAda,1,ada,\nBen,2,ben,3\n";

const MARKUP: &str = "<img src=x onerror=alert(1)>";
const FORMULA: &str = "=HYPERLINK(1)";
const ESCAPE: &str = "\x1b]0;title\x07";

/// A graded class whose names, sources, outputs and compiler messages are all hostile.
fn hostile_class() -> Option<Exam> {
    let exam = have(&["python3"]).then(|| Exam::next(""))?;
    let text = format!(r"</script></pre>]]>{MARKUP}\x00\x1b[2J\xff\xfe");
    let prints = format!("import os\nos.write(1, b'{text}')\nos.write(2, b'{text}')\n");
    exam.write(&format!("submissions/{MARKUP}/next.py"), &prints);
    exam.write(&format!("submissions/{FORMULA}/next.py"), prints + "exit(1)\n");
    exam.write(&format!("submissions/eve{ESCAPE}/next.py"), format!("print({MARKUP}{ESCAPE}\n"));
    exam.write("submissions/ada/next.py", RIGHT);
    exam.write(&format!("submissions/ada/{MARKUP}{ESCAPE}.pdf"), "%PDF");
    assert_plain(&exam.judge("grade --verbose").exits(0).stdout);
    exam.judge(&format!("override ada next 1 --reason '{FORMULA}{MARKUP}{ESCAPE}'")).exits(0);
    Some(exam)
}

#[track_caller]
fn assert_plain(text: &str) {
    assert!(text.chars().all(|c| !c.is_control() || "\t\r\n".contains(c)), "{text:?}");
}

#[test]
fn the_pages_work_in_a_browser_and_run_nothing_of_a_students() {
    let browser = Path::new(REPOSITORY).join("tests/browser");
    let has_driver =
        || browser.join("node_modules").exists() || skip("run `npm ci` in tests/browser");
    if !have(&["node", "chromium"]) || !has_driver() {
        return;
    }
    let Some(exam) = hostile_class() else { return };
    let mut check = Command::new("node");
    Run::of(check.arg(browser.join("check.js")).arg(exam.path("results")))
        .exits(0)
        .says("ok layout");
}

#[test]
fn hostile_names_and_outputs_stay_text() {
    let Some(exam) = hostile_class() else { return };
    let printed = |arguments: &str| {
        let run = exam.judge(arguments).exits(0);
        assert_plain(&run.stdout);
        assert_plain(&run.stderr);
        run.stdout
    };
    printed("review");
    for student in exam.results()["students"].as_array().unwrap() {
        let id = shlex::try_quote(student["id"].as_str().unwrap()).unwrap();
        printed(&format!("explain {id}"));
        let gradescope = printed(&format!("export gradescope --student {id}"));
        assert!(serde_json::from_str::<Value>(&gradescope).unwrap()["score"].is_number());
    }
    exam.write("gradebook.csv", GRADEBOOK);
    assert!(printed("export gradebook --into gradebook.csv --column Exam").contains("ada,0.1"));

    let csv = printed("export csv");
    assert!(csv.contains(&format!("'{FORMULA}")), "{csv}");
    assert!(!csv.split([',', '\n']).any(|cell| cell.trim_start_matches('"').starts_with('=')));

    exam.write("junit.xml", printed("export junit"));
    let tags = "import sys, xml.etree.ElementTree as T; print({e.tag for e in T.parse(sys.argv[1]).iter()})";
    let parsed = Run::of(Command::new("python3").args(["-c", tags]).arg(exam.path("junit.xml")));
    assert!(!parsed.exits(0).says("testcase").stdout.contains("img"));

    let feedback =
        fs::read_dir(exam.path("results/feedback")).unwrap().map(|page| page.unwrap().path());
    let pages: Vec<_> = feedback.chain([exam.path("results/report.html")]).collect();
    assert_eq!(pages.len(), 5);
    for page in pages.iter().map(|path| fs::read_to_string(path).unwrap()) {
        assert_plain(&page);
        assert!(page.contains("onerror") && !page.contains(MARKUP));
    }
}

#[test]
fn a_student_sees_no_seed_hidden_case_or_other_student() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("problems/next/data/secret/3.in", "7350211\n");
    exam.write("problems/next/data/secret/3.ans", "7350212\n");
    let tells_its_input = "n = int(input())\nassert n < 1000, n\nprint(n + 1)\n";
    for student in ["adalind", "benedikt"] {
        exam.write(&format!("submissions/{student}/next.py"), tells_its_input);
    }
    exam.grade("--seed 918273645");
    assert!(exam.read("results/report.html").contains("7350211"));

    let gradescope = exam.judge("export gradescope --student adalind").exits(0).stdout;
    let mut gradescope: Value = serde_json::from_str(&gradescope).unwrap();
    gradescope["tests"].as_array_mut().unwrap().retain(|test| test["visibility"] != "hidden");
    let folder = exam.path("").display().to_string();
    for seen in [exam.read("results/feedback/adalind.html"), gradescope.to_string()] {
        for secret in ["918273645", "7350211", "7350212", "benedikt", &folder] {
            assert!(!seen.contains(secret), "{secret} is in {seen}");
        }
    }
}

#[test]
fn no_grade_is_never_exported_as_a_zero() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.judge("export csv").exits(2).says("run `judge grade` first");
    exam.write("submissions/ada/next.py", RIGHT).write("gradebook.csv", GRADEBOOK);
    exam.write("submissions/ben/next.zip", "PK\x03\x04 cut short").grade("");

    let fill = "export gradebook --into gradebook.csv --column Exam -o filled.csv";
    exam.judge(fill).exits(2).says("ben").says("--skip-ungraded");
    exam.judge("export gradescope --student ben -o filled.csv").exits(2);
    assert!(!exam.path("filled.csv").exists());
    assert!(!exam.judge("export csv").exits(0).says("unresolved").stdout.contains(",0,"));

    exam.judge(&format!("{fill} --skip-ungraded")).exits(0);
    assert_eq!(exam.read("filled.csv"), GRADEBOOK.replace("ada,", "ada,10"));
    exam.judge("override ben next 50 --reason 'Sent by mail'").exits(0);
    exam.judge(fill).exits(0);
    assert!(exam.read("filled.csv").ends_with("ben,5\n"));
}

#[test]
fn an_unreadable_maximum_is_refused() {
    let exam = Exam::next("");
    exam.write("submissions/ada/next.zip", "PK\x03\x04 cut short").grade("");
    exam.write("gradebook.csv", GRADEBOOK.replace(",10", ",#REF!"));
    exam.judge("export gradebook --into gradebook.csv --column Exam").exits(2).says("#REF!");
}

#[test]
fn a_private_file_stays_private_when_it_is_replaced() {
    let exam = Exam::next("");
    exam.write("submissions/ada/notes.pdf", "%PDF").write("grades.csv", "").grade("");
    fs::set_permissions(exam.path("grades.csv"), fs::Permissions::from_mode(0o600)).unwrap();
    exam.judge("export csv -o grades.csv").exits(0);
    assert!(exam.read("grades.csv").contains("ada"));
    assert_eq!(exam.path("grades.csv").metadata().unwrap().permissions().mode() & 0o777, 0o600);
}
