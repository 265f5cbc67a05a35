use super::*;
use crate::support::have;

const WRONG: &str = "print(0)";

type Files<'a> = &'a [(&'a str, &'a str)];

#[test]
fn for_each_problem_the_latest_upload_that_answers_it_counts() {
    let uses_step = "import step\nprint(int(input()) + step.STEP)";
    let class: &[(Files, Files, &str)] = &[
        (&[("double.py", DOUBLE)], &[("next.py", NEXT)], "accepted accepted"),
        (&[("q1.py", NEXT)], &[("q2.py", DOUBLE)], "accepted accepted"),
        (&[("main.py", NEXT)], &[("main.py", DOUBLE)], "accepted accepted"),
        (
            &[("next.py", NEXT), ("double.py", DOUBLE)],
            &[("readme.txt", "Sorry!")],
            "accepted accepted",
        ),
        (&[("next.py", WRONG)], &[("next_v2.py", NEXT)], "accepted missing"),
        // An earlier and better program earns nothing.
        (&[("next.py", NEXT)], &[("next.py", WRONG)], "failed missing"),
        (&[("next.py", NEXT)], &[("next_v2.py", WRONG)], "failed missing"),
        (&[("next.py", NEXT)], &[("fixed.zip", "PK")], "unresolved unresolved"),
        (&[("step.py", "STEP = 1")], &[("next.py", uses_step)], "accepted missing"),
        (
            &[("next.py", uses_step), ("step.py", "STEP = 2")],
            &[("step.py", "STEP = 1")],
            "accepted missing",
        ),
        (
            &[("next.py", uses_step), ("step.py", "STEP = 1")],
            &[("step.py", "STEP = 2")],
            "failed missing",
        ),
    ];
    let exam = two_problems();
    for (student, (earlier, later, _)) in class.iter().enumerate() {
        for (date, files) in [("30 september 2031 2350", earlier), ("1 oktober 2031 0010", later)] {
            for (path, text) in *files {
                exam.write(&format!("submissions/{student}-88 - Al Example - {date}/{path}"), text);
            }
        }
    }
    let results = exam.grade("");
    for (student, (earlier, later, expected)) in class.iter().enumerate() {
        let id = student.to_string();
        assert_eq!(statuses(&results, &id), *expected, "{earlier:?} {later:?}");
        let record = results["students"].as_array().unwrap().iter().find(|own| own["id"] == *id);
        let record = record.unwrap().to_string();
        assert!(
            earlier.iter().chain(*later).all(|(path, _)| record.contains(&format!("{path}\""))),
            "{record}"
        );
    }
    exam.judge("test next submissions --student 1").exits(0);
    exam.judge("test next submissions --student 5").exits(1);
}

#[test]
fn canvas_names_lose_no_student_and_no_file() {
    let exam = two_problems();
    for (name, text) in [
        ("example_al4401_question_9001_880001_main.py", NEXT),
        ("example_al4401_question_9002_880002_main.py", DOUBLE),
        ("examplebea_4402_880003_Main.py", NEXT),
        ("examplebea_4402_880004_Main-1.py", DOUBLE),
        ("team_101_4406_880010_next.py", NEXT),
        ("team_101_4406_880011_double.py", DOUBLE),
    ] {
        exam.write(&format!("submissions/{name}"), text);
    }
    let results = exam.grade("");
    assert_eq!(results["students"].as_array().unwrap().len(), 3);
    assert_eq!(["4401", "4402", "4406"].map(|id| statuses(&results, id)), ["accepted accepted"; 3]);
}

#[test]
fn a_person_chooses_between_a_download_and_the_mail() {
    let exam = two_problems();
    exam.write(
        "all.zip",
        zip(&[("al_11_901_next.py", WRONG.as_bytes()), ("bea_12_902_next.py", NEXT.as_bytes())]),
    );
    for (path, text) in
        [("11/next.py", NEXT), ("11/double.py", DOUBLE), ("12/next.py", NEXT), ("cy/next.py", NEXT)]
    {
        exam.write(&format!("mail/{path}"), text);
    }
    let results = exam.grade("all.zip mail");
    assert_eq!(
        ["11", "12", "cy"].map(|id| statuses(&results, id)),
        ["unresolved accepted", "accepted missing", "accepted missing"]
    );
    assert_eq!(
        result(&results, "11", "next")["choices"],
        serde_json::json!(["next.py", "upload-1/next.py"])
    );

    exam.write(
        "decisions.toml",
        "[[file]]\nstudent = 11\nproblem = 'next'\npath = 'upload-1/next.py'\n",
    );
    assert_eq!(statuses(&exam.grade("all.zip mail"), "11"), "accepted accepted");
    exam.judge("test next all.zip mail --student 11").exits(0);
    exam.judge("grade all.zip absent").exits(2).says("absent");
}

#[test]
fn a_large_data_file_is_there_or_a_person_is_asked() {
    let exam = Exam::next("");
    let table: String = (1..20_000).map(|n| format!("{n}\n")).collect();
    for (student, padding) in [("fits", 0), ("huge", 17 << 20)] {
        let program = "print(open('table.txt').read().split()[int(input())])";
        exam.write(&format!("submissions/{student}/next.py"), program);
        exam.write(
            &format!("submissions/{student}/table.txt"),
            table.clone() + &" ".repeat(padding),
        );
    }
    let results = exam.grade("");
    assert_eq!(result(&results, "fits", "next")["score"], 100.0);
    assert_eq!(result(&results, "huge", "next")["status"], "unresolved");
}

#[test]
fn a_handed_in_package_is_found() {
    if !have(&["node"]) {
        return;
    }
    let exam = Exam::next("");
    for (student, step) in [("right", 1), ("wrong", 2)] {
        let program = "console.log(require('step')(+require('fs').readFileSync(0, 'utf8')))";
        exam.write(&format!("submissions/{student}/src/next.js"), program);
        let package = format!("module.exports = n => n + {step}");
        exam.write(&format!("submissions/{student}/node_modules/step/index.js"), package);
    }
    let results = exam.grade("");
    assert_eq!(
        ["right", "wrong"].map(|id| result(&results, id, "next")["score"].as_f64()),
        [Some(100.0), Some(0.0)]
    );
}

#[test]
fn ids_that_differ_in_case_get_pages_that_differ_in_more() {
    let exam = Exam::next("");
    for student in ["Ann", "ann", "Bo"] {
        exam.write(&format!("submissions/{student}/next.py"), NEXT);
    }
    exam.grade("");
    let pages = std::fs::read_dir(exam.path("results/feedback")).unwrap();
    let pages: std::collections::HashSet<_> =
        pages.map(|page| page.unwrap().file_name().to_ascii_lowercase()).collect();
    assert_eq!(pages.len(), 3);
    assert!(exam.path("results/feedback/Bo.html").exists());
}

#[test]
fn no_room_for_the_hand_ins_is_the_machines_fault() {
    let exam = Exam::next("");
    exam.write("submissions/al/next.py", NEXT);
    crate::support::Run::of(exam.command("grade").env("TMPDIR", exam.path("absent")))
        .exits(3)
        .says("TMPDIR");
}
