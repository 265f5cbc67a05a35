use super::*;
use crate::model::Origin;

/// Each student has 100 points and as many more as their place in the list.
fn class(system: System, students: &[(&str, &str)]) -> Results {
    let students: Vec<_> =
        (0..).zip(students).map(|(n, &(id, name))| (id, name, Some(f64::from(n)))).collect();
    let mut results = results(system, &students);
    for student in &mut results.students {
        student.origin = Origin { system, id: student.id.clone(), ..Origin::default() };
    }
    results
}

/// The last cell of each row.
fn grades_with(results: &Results, export: &str, options: &Options) -> Vec<String> {
    let filled =
        String::from_utf8(fill(results, export.as_bytes(), options).unwrap().bytes).unwrap();
    filled.lines().skip(1).map(|line| line.rsplit(',').next().unwrap().to_owned()).collect()
}

fn grades(results: &Results, export: &str) -> Vec<String> {
    grades_with(results, export, &column("Grade"))
}

const TEAMS: &str = "Participant 11,Bea Example,Team B,\nParticipant 12,Al Example,Team_A,\n\
    Participant 13,Cy Example,Team_A,\nParticipant 14,Di Example,Team C,\n";

#[test]
fn a_moodle_groups_grade_goes_to_its_members_and_not_to_its_number() {
    let teams = class(System::Moodle, &[("11", "Team A"), ("12", "Team B")]);
    for header in ["Identifier,Full name,Group,Grade", "ID,Vollständiger Name,Gruppe,Grade"] {
        assert_eq!(grades(&teams, &format!("{header}\n{TEAMS}")), ["101", "100", "100", ""]);
    }
    for header in ["Identifier,Full name,Other,Grade", "Tunniste,Koko nimi,Joukkue,Grade"] {
        let message = refusal(&teams, &format!("{header}\n{TEAMS}"), "Grade");
        assert!(message.contains("Team A (11) against Bea Example (line 2)"), "{message}");
    }
}

#[test]
fn a_worksheet_without_names_still_tells_a_group_from_a_participant() {
    let export = "Identifier,Group,Grade\nParticipant 11,Team B,\nParticipant 12,Team A,\n";
    let teams = class(System::Moodle, &[("11", "Team A"), ("12", "Renamed")]);
    assert_eq!(grades(&teams, export), ["", "100"]);
    assert!(
        refusal(&class(System::Moodle, &[("11", "Renamed")]), export, "Grade").contains("differs")
    );
}

#[test]
fn groups_that_cannot_be_told_apart_are_left_alone() {
    let export = format!("Identifier,Full name,Group,Grade\n{TEAMS}");
    let namesakes = class(System::Moodle, &[("1", "Team A"), ("2", "Team A"), ("3", "Team B")]);
    assert_eq!(grades(&namesakes, &export), ["102", "", "", ""]);
    let teams = class(System::Moodle, &[("1", "Team A"), ("3", "Team B")]);
    assert_eq!(grades(&teams, &export.replace("Team C", "Team-A")), ["101", "", "", ""]);
}

#[test]
fn moodles_anonymous_marking_goes_by_the_number() {
    let hidden = class(System::Moodle, &[("12", "Participant")]);
    assert_eq!(
        grades(&hidden, &format!("Identifier,Full name,Group,Grade\n{TEAMS}")),
        ["", "100", "", ""]
    );
}

const ROSTER: &str = "Student,ID,SIS User ID,SIS Login ID,Grade\nAl Example,1,S2,al@example.org,\n\
    Bea Example,2,S1,bea@example.org,\nCy Example,3,S3,cy@example.org,\n";

#[test]
fn a_canvas_group_needs_a_list_of_its_members() {
    let results = class(System::Canvas, &[("1", "team1"), ("3", "examplecy")]);
    let filled = fill(&results, ROSTER.as_bytes(), &column("Grade")).unwrap();
    assert!(filled.filled == 1 && filled.notes.concat().contains("pass --groups"));

    let listed = |rows: &str| Options {
        groups: Some(format!("name,canvas_user_id,user_id,login_id,group_name\n{rows}").into()),
        ..column("Grade")
    };
    assert_eq!(
        grades_with(&results, ROSTER, &listed("A,1,,,Team 1\nB,2,,,Team\u{a0}1\n")),
        ["100", "100", "101"]
    );
    // The one who handed it in is not a member, so this is another assignment's list.
    assert_eq!(
        grades_with(&results, ROSTER, &listed("A,1,,,Team 2\nB,2,,,Team 1\n")),
        ["", "", "101"]
    );
    let twice = fill(&results, ROSTER.as_bytes(), &listed("A,1,,,Team 1\nA,1,,,Team 2\n"));
    assert_eq!(twice, Err(Error::InGroups(Error::TwoGroups(3).into())));
}

#[test]
fn an_anonymous_id_is_never_taken_for_a_students() {
    let mut results = class(System::Canvas, &[("2", "2")]);
    results.students[0].origin.is_anonymous = true;
    assert!(refusal(&results, ROSTER, "Grade").contains("anonymous grading"));
    let added = "Student,ID,Anonymous ID,Grade\nAl Example,1,2,\nBea Example,2,x7Kq2,\n";
    assert_eq!(grades(&results, added), ["100", ""]);
}

#[test]
fn all_of_gradescopes_keys_must_agree() {
    for (sid, name, email, is_filled) in [
        ("S1", "Bea Example", "Bea@example.org", true),
        ("", "Bea Example", "bea@example.org", true),
        ("S2", "Bea Example", "bea@example.org", false),
        ("S1", "Al Example", "bea@example.org", false),
        ("S1", "Bea Example", "al@example.org", false),
    ] {
        let mut results = class(System::Gradescope, &[(sid, name)]);
        results.students[0].origin.email = Some(email.into());
        match is_filled {
            true => assert_eq!(grades(&results, ROSTER), ["", "100", ""]),
            false => assert!(refusal(&results, ROSTER, "Grade").contains("differs")),
        }
    }
}

#[test]
fn work_from_two_sources_for_one_row_is_left_alone() {
    let mut results = class(System::Canvas, &[("1", "exampleal"), ("al", "al"), ("cy", "cy")]);
    for mailed in &mut results.students[1..] {
        mailed.origin.system = System::Folders;
    }
    assert_eq!(grades(&results, ROSTER), ["", "", "102"]);
}
