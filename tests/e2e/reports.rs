//! The reports and exports of a real grading, in a real browser and with hostile text.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::{fs, io};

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
    // Enough output and code to run over several printed pages.
    let long: String = (0..90).map(|line| format!("print('and line {line} of many')\n")).collect();
    exam.write(&format!("submissions/{MARKUP}/next.py"), prints.clone() + &long);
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
    if !have(&["node", "chromium", "pdftotext"]) || !has_driver() {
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

/// The pages in a feedback zip, by path.
fn unzipped(exam: &Exam) -> BTreeMap<String, String> {
    let mut zip = zip::ZipArchive::new(fs::File::open(exam.path("back.zip")).unwrap()).unwrap();
    let places = 0..zip.len();
    let page = |at| {
        let entry = zip.by_index(at).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), io::read_to_string(entry).unwrap())
    };
    places.map(page).collect()
}

#[test]
fn feedback_goes_back_under_the_names_that_each_system_wants() {
    if !have(&["python3"]) {
        return;
    }
    let dated = "304-881 - Zoë Sample - Mar 9, 2031 904 PM - ";
    for (prefix, system) in [
        ("Zoë Sample_70211_assignsubmission_file/", "Moodle"),
        ("samplezoë_LATE_4417_880213_", "Canvas"),
        (dated, "Brightspace"),
    ] {
        let exam = Exam::next("");
        exam.write(&format!("submissions/{prefix}next.py"), RIGHT);
        exam.write("submissions/latecomer/next.py", "print(0)\n").grade("");
        exam.judge("export feedback -o back.zip").exits(0).says(system).says("pages: latecomer");
        let pages = unzipped(&exam);
        assert_eq!(pages.len(), 2);
        assert!(pages[&format!("{prefix}feedback.html")].contains("100 / 100"));
        assert!(!pages["latecomer.html"].contains("100 / 100"));
    }
}

#[test]
fn no_page_is_named_so_that_a_group_could_show_it_to_others() {
    let names = |entries: &[&str], options: &str| {
        let exam = Exam::next("");
        entries
            .iter()
            .for_each(|entry| _ = exam.write(&format!("submissions/{entry}notes.txt"), ""));
        exam.grade("");
        exam.judge(&format!("export feedback -o back.zip {options}")).exits(0);
        Vec::from_iter(unzipped(&exam).into_keys())
    };
    let canvas = names(&["ada_1_880_", "ben_2_880_", "cy_3_881_"], "");
    assert_eq!(canvas, ["1.html", "2.html", "cy_3_881_feedback.html"]);
    let moodle = ["Team A-Al Vale_12_assignsubmission_file/", "Team B_11_assignsubmission_file/"];
    let pages = moodle.map(|folder| format!("{folder}feedback.html"));
    assert_eq!(names(&moodle, ""), ["11.html", &pages[0]]);
    assert_eq!(names(&moodle, "--moodle-groups"), pages);
}

#[test]
fn feedback_replaces_no_archive_but_a_former_export() {
    let exam = Exam::next("");
    exam.write("submissions/ada/next.zip", "PK\x03\x04 cut short").grade("");
    exam.judge("export feedback").exits(2).says("--output");
    exam.judge("export feedback -o back.zip").exits(0).says("judge review");
    exam.judge("override ada next 50 --reason 'Sent by mail'").exits(0);
    exam.judge("export feedback -o back.zip").exits(0);
    assert!(unzipped(&exam)["ada.html"].contains("Sent by mail"));
    exam.judge("export csv -o back.zip").exits(2).says("archive");

    fs::copy(exam.path("back.zip"), exam.path("submissions/ada/back.zip")).unwrap();
    exam.judge("export feedback -o submissions/ada/back.zip").exits(2).says("being graded");
    let mut download = zip::ZipWriter::new(fs::File::create(exam.path("back.zip")).unwrap());
    download.start_file("typed.html", zip::write::SimpleFileOptions::default()).unwrap();
    download.finish().unwrap();
    exam.judge("export feedback -o back.zip").exits(2).says("archive");
    assert!(unzipped(&exam).contains_key("typed.html"));
}

#[test]
fn the_pages_follow_a_decision() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("submissions/ada/next.zip", "PK\x03\x04 cut short");
    exam.write("submissions/ben/a.py", RIGHT)
        .write("submissions/ben/b.py", "print(1 + int(input()))");
    exam.write("submissions/cy/next.py", "print(0)\n").grade("");
    let page = |id: &str| exam.read(&format!("results/feedback/{id}.html"));
    assert!(page("ada").contains("next.zip") && page("ada").contains("must look"));
    assert!(exam.read("results/report.html").contains("Needs a person"));

    for id in ["ada", "ben", "cy"] {
        exam.judge(&format!("override {id} next 100 --reason 'Shown in class'")).exits(0);
    }
    exam.judge("adjust cy --by=-10% --reason 'A day late'").exits(0);
    for told in [page("ada"), page("cy"), exam.judge("explain ada").exits(0).stdout] {
        let told = told.rsplit("</style>").next().unwrap();
        assert!(told.contains("Shown in class"));
        assert!(
            ["must look", "unresolved", "Passed 0"].iter().all(|old| !told.contains(old)),
            "{told}"
        );
    }
    assert!(!exam.read("results/report.html").contains("Needs a person"));
    for told in [page("cy"), exam.judge("explain cy").exits(0).stdout] {
        assert!(told.contains("A day late") && told.contains("100 - 10 = 90"), "{told}");
    }
}

#[test]
fn full_marks_for_a_program_that_crashed_leave_no_word_of_the_crash() {
    if !have(&["python3"]) {
        return;
    }
    let exam = Exam::next("");
    exam.write("submissions/chency_4404_880210_next.py", "print([][0])\n").grade("");
    let page = || exam.read("results/feedback/4404.html");
    assert!(page().contains("crashed"));
    exam.judge("override 'Chen, Cy' next 100 --reason 'Shown in class'").exits(0);
    assert!(page().contains("full marks") && !page().contains("crashed"));
    exam.judge("explain 'Cy Chen'").exits(0).says("costs no points").says("IndexError");
}
