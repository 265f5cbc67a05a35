mod identity;

use proptest::prelude::*;

use super::*;
use crate::model::testing::seeded;
use crate::model::{Doubt, DoubtCause, ExamSummary, Origin, ProblemSummary, Status, System};

const CANVAS: &str = "Student,ID,SIS Login ID,Section,Quiz (12),Midterm (5521)\n\
    ,,,,,Manual Posting\n\
    \x20   Points Possible,,,,10.00,100.00\n\
    \"Vale, Orin\",4417,ovale3,A,7.50,@\n\
    \"Wren, Ida\",4418,iwren,A,,EX\n\
    \"Yew, Uma\",4419,uyew,A,,\n";

/// An exam of two problems, with 100 points each. Everyone has 100 on the first.
fn results(system: System, students: &[(&str, &str, Option<f64>)]) -> Results {
    let ids = ["magic-cards", "=<b>flip"];
    let student = |&(id, name, second): &(&str, &str, Option<f64>)| {
        let result = |(id, score)| ProblemResult {
            score,
            max_score: 100.0,
            ..ProblemResult::new(id, Status::Failed)
        };
        Student {
            id: id.to_owned(),
            name: name.to_owned(),
            origin: Origin { system, id: id.to_owned(), ..Origin::default() },
            score: second.map(|second| 100.0 + second),
            problems: ids.into_iter().zip([Some(100.0), second]).map(result).collect(),
            ..Student::default()
        }
    };
    let problems =
        ids.map(|id| ProblemSummary { id: id.into(), points: 100.0, ..Default::default() }).into();
    Results {
        format: 1,
        revision: 1,
        exam: ExamSummary { system, problems, ..ExamSummary::default() },
        students: students.iter().map(student).collect(),
        insights: Default::default(),
        stray_files: Vec::new(),
    }
}

fn orin(system: System, id: &str) -> Results {
    results(system, &[(id, "Orin Vale", Some(25.0))])
}

fn column(name: &str) -> Options {
    Options { column: name.to_owned(), ..Options::default() }
}

/// Checks that filling `export` with no `@` puts `grade` at the `@`, and changes nothing else.
fn assert_fills(results: &Results, export: &str, name: &str, grade: &str) -> Vec<String> {
    let filled = fill(results, export.replace('@', "").as_bytes(), &column(name)).unwrap();
    assert_eq!(String::from_utf8_lossy(&filled.bytes), export.replace('@', grade));
    filled.notes
}

fn refusal(results: &Results, export: &str, name: &str) -> String {
    fill(results, export.as_bytes(), &column(name)).unwrap_err().to_string()
}

#[test]
fn canvas_is_scaled_and_everyone_else_is_listed() {
    let students =
        [("4417", "vale", Some(25.0)), ("4418", "wren", Some(0.0)), ("9", "\x1b", Some(0.0))];
    assert_eq!(
        assert_fills(&results(System::Canvas, &students), CANVAS, "midterm", "62.5"),
        [
            "Scores were scaled from 200 points to the column's maximum of 100.",
            "In the gradebook with no hand-in, so left alone (1 student): Yew, Uma (line 6)",
            "Graded, but not in the gradebook (1 student): \\u{1b} (9)",
            "Excused, so left alone (1 student): wren (4418)",
        ]
    );
}

#[test]
fn files_as_people_save_them_keep_their_form() {
    let results = orin(System::Canvas, "4417");
    for (export, grade) in [
        (CANVAS.replace('\n', "\r\n"), "62.5"),
        (CANVAS.replace('\n', "\r"), "62.5"),
        (CANVAS.replace(',', "\t").to_uppercase(), "62.5"),
        (format!("\u{feff}sep=;\n{}", CANVAS.replace(',', ";").replace('.', ",")), "62,5"),
        (format!("Grades, spring\n,,,\n\n{}", CANVAS.trim_end()), "62.5"),
        (CANVAS.replace("100.00", "\"100,00\"").replace("4417", "4417.0"), "\"62,5\""),
        (CANVAS.replace(",7.50,@", "@"), ",,62.5"),
    ] {
        assert_fills(&results, &export, "Midterm (5521)", grade);
    }
}

#[test]
fn encodings_are_kept() {
    let encoders: [fn(&str) -> Vec<u8>; 3] = [
        |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let export = CANVAS.replace("Vale", "Valé");
    for encode in encoders {
        let blank = encode(&export.replace('@', ""));
        let filled = fill(&orin(System::Canvas, "4417"), &blank, &column("Midterm")).unwrap();
        assert_eq!(filled.bytes, encode(&export.replace('@', "62.5")));
    }
}

#[test]
fn moodle_gets_a_plain_comment_in_any_language() {
    let results = orin(System::Moodle, "70211");
    let comment = "Scores: magic-cards 100/100 + --b-flip 25/100";
    for (header, name) in [
        ("Identifier,Full name,Grade,Maximum Grade,Feedback comments", "grade"),
        ("ID,Vollständiger Name,Bewertung,Bestwertung,Feedback als Kommentar", "Bewertung"),
        ("Identifiant,Nom complet,Note,Note maximale,Feedback par commentaires", "Note"),
    ] {
        let export = format!("{header}\nTeilnehmer/in70211,Orin Vale,,\"20,00\",\n");
        let filled = fill(&results, export.as_bytes(), &column(name)).unwrap();
        let expected =
            format!("{header}\nTeilnehmer/in70211,Orin Vale,\"12,5\",\"20,00\",{comment}\n");
        assert_eq!(String::from_utf8_lossy(&filled.bytes), expected);
    }
    let commented = "Grade,Feedback comments,Identifier\n@,Well done,Participant 70211\n";
    assert!(assert_fills(&results, commented, "Grade", "125")[1].contains("comment already"));
}

#[test]
fn moodles_maximum_is_the_one_in_the_students_rows() {
    let results = orin(System::Moodle, "1");
    let export = "Identifier,Grade,Maximum Grade\n,,points\nParticipant 1,@,40\nParticipant 2,,40\nTotal,,80\n";
    assert_fills(&results, export, "Grade", "25");
    assert!(refusal(&results, &export.replace(",,40", ",,n/a"), "Grade").contains("in another"));
}

#[test]
fn blackboard_matches_on_the_username() {
    let export = "\"Last Name\",\"Username\",\"Midterm [Total Pts: 1,000 Score] |73310\"\n\
        \"Vale\",\"OVale3\",\"@\"\n";
    assert_fills(&orin(System::Blackboard, "ovale3"), export, "Midterm", "625");
}

#[test]
fn brightspace_never_guesses_between_namesakes() {
    let export = "OrgDefinedId,Last Name,First Name,Midterm Points Grade <Numeric MaxPoints:40>,\
        End-of-Line Indicator\n#1,Vale,Orin,@,#\n#2,Wren,Ida,,#\n#3,Wren,Ida,,#\n#4,Yew,Uma,,#\n";
    let students = [("1", "Orin Vale"), ("2", "Ida Wren"), ("4", "Uma Yew"), ("5", "Uma Yew")];
    let results = results(System::Brightspace, &students.map(|(id, name)| (id, name, Some(25.0))));
    let notes = assert_fills(&results, export, "Midterm", "25");
    assert!(notes[1].contains(
        "(3 students): Ida Wren (2) against Ida Wren (line 3) and Ida Wren (line 4); Uma"
    ));
}

#[test]
fn a_folder_name_matches_any_key() {
    for id in ["4417", "OVALE3", "Orin Vale", "vale_orin"] {
        assert_fills(&results(System::Folders, &[(id, id, Some(25.0))]), CANVAS, "Midterm", "62.5");
    }
}

#[test]
fn no_score_is_never_a_zero() {
    let results = results(System::Canvas, &[("4417", "vale", None)]);
    let export = CANVAS.replace('@', "");
    assert!(refusal(&results, &export, "Midterm").contains("vale (4417)"));

    let skipping = Options { skip_ungraded: true, ..column("Midterm") };
    let nobody = fill(&results, export.as_bytes(), &skipping).unwrap_err().to_string();
    assert!(nobody.contains("Not graded yet, so left alone (1 student): vale (4417)"), "{nobody}");

    let graded_part = Options { problem: Some("magic-cards".into()), ..column("Midterm") };
    let filled = fill(&results, export.as_bytes(), &graded_part).unwrap();
    assert_eq!((filled.filled, filled.bytes), (1, CANVAS.replace('@', "100").into_bytes()));
}

#[test]
fn a_grade_above_the_maximum_is_written_only_when_asked_for() {
    let results =
        results(System::Canvas, &[("4417", "vale", Some(25.0)), ("4419", "yew", Some(150.0))]);
    let notes = assert_fills(&results, CANVAS, "Midterm", "62.5");
    assert!(
        notes.last().unwrap().contains("--allow-above-maximum to write it (1 student): yew (4419)")
    );

    let asked = Options { above_maximum: true, ..column("Midterm") };
    assert!(fill(&results, CANVAS.as_bytes(), &asked).unwrap().bytes.ends_with(b",125\n"));
}

#[test]
fn rounding_never_passes_the_maximum() {
    let full = results(System::Canvas, &[("4417", "vale", Some(100.0))]);
    assert_fills(&full, &CANVAS.replace("100.00", "6.6666"), "Midterm", "6.66");
}

#[test]
fn open_doubts_are_in_the_notes() {
    let mut results = orin(System::Canvas, "4417");
    results.students[0].problems[0]
        .doubts
        .push(Doubt::new(DoubtCause::DialogBox, "It opens a window."));
    let notes = assert_fills(&results, CANVAS, "Midterm", "62.5");
    assert!(notes.last().unwrap().ends_with(
        "Orin Vale (4417), magic-cards: It opens a window. Up to 0 more points are at stake."
    ));
}

#[test]
fn a_scale_gets_its_own_words_or_nothing() {
    let results = orin(System::Moodle, "11");
    for header in ["Identifier,Full name,Grade,Scale", "ID,Name,Grade,Skala"] {
        let export = format!("{header}\nParticipant 11,Orin Vale,@,\"Fail\nFair, just\nGood\"\n");
        assert!(
            refusal(&results, &export, "Grade").contains("Fail; Fair, just; Good. Pass --cutoffs")
        );
        for (cutoffs, word) in
            [([10.0, 62.5], "Good"), ([50.0, 63.0], "\"Fair, just\""), ([70.0, 80.0], "Fail")]
        {
            let options = Options { cutoffs: cutoffs.into(), ..column("Grade") };
            let filled = fill(&results, export.as_bytes(), &options).unwrap();
            assert_eq!(filled.bytes, export.replace('@', word).as_bytes());
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    for (export, name, cause) in [
        (CANVAS, "Final", "Quiz (12); Midterm (5521)"),
        (CANVAS, "ID", "no column for grades"),
        (&CANVAS.replace("Quiz", "Midterm"), "Midterm", "Midterm (12); Midterm (5521)"),
        (&CANVAS.replace("\"Wren, Ida\"", "Wren, Ida"), "Midterm", "line 5 has more cells"),
        (&CANVAS.replace("Uma\"", "Uma"), "Midterm", "line 6 opens a quote"),
        ("Identifier,Grade\n", "Grade", "from Moodle"),
        ("PK\x03\x04", "Midterm", "Excel workbook"),
        ("S\0t\0", "Midterm", "UTF-16"),
        ("", "Midterm", "no row"),
    ] {
        let message = refusal(&orin(System::Canvas, "4417"), export, name);
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn rows_of_other_students_never_change(
        rest in prop::collection::vec(prop::sample::select(&b"\",;\r\n \0a1.\xff\xfe"[..]), 0..30),
    ) {
        let export = |grade| [CANVAS.replace('@', grade).as_bytes(), &rest].concat();
        match fill(&orin(System::Canvas, "4417"), &export(""), &column("Midterm")) {
            Ok(filled) => prop_assert_eq!(filled.bytes, export("62.5")),
            Err(error) => prop_assert!(matches!(error, Error::OpenQuote(_) | Error::RaggedRow(_))),
        }
    }
}
