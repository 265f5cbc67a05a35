//! Random classes of made-up students in every layout, graded and put into a gradebook.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::*;

/// Each hand-in passes its own number of these cases, so a grade shows whose work it was.
const CASES: usize = 10;
const NAMES: &[(&str, &str)] = &[
    ("Al", "Example"),
    ("Alma", "Example"),
    ("Zoë", "O'Sample"),
    ("Bo", "Sample 3"),
    ("Bo", "Sample 301"),
    ("Cy", "Made-Up"),
];

#[derive(Debug, Clone, Copy, PartialEq)]
enum Layout {
    Folders,
    Classroom,
    Canvas,
    CanvasQuiz,
    CanvasAnonymous,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
}

#[derive(Debug, Clone)]
struct Person {
    id: usize,
    first: &'static str,
    last: &'static str,
    /// Empty for one who works alone.
    group: String,
}

#[derive(Debug, Clone)]
struct Work {
    members: Vec<Person>,
    /// How many cases of `next` its last upload passes; `None` if nothing was handed in.
    level: Option<usize>,
    has_earlier_upload: bool,
    /// A Moodle group's id, which is also some student's.
    group_id: usize,
}

impl Layout {
    fn has_groups(self) -> bool {
        matches!(self, Self::Canvas | Self::Moodle | Self::Gradescope)
    }

    /// Where a file of `work` is in the download. Uploads count from 0.
    fn path(self, work: &Work, upload: usize, file: &str) -> String {
        let Person { id, first, last, group } = &work.members[0];
        let attachment = 880_000 + id % 100 * 10 + upload * 2 + usize::from(file == "next.py");
        let canvas_name = if group.is_empty() { format!("{last}{first}") } else { group.clone() };
        let canvas_name = canvas_name.to_lowercase().replace(' ', "_").replace(['\'', '-'], "");
        let repeated = if upload > 0 && work.has_earlier_upload {
            file.replace('.', "-1.")
        } else {
            file.into()
        };
        match self {
            Self::Folders => format!("{id}/{file}"),
            Self::Classroom => format!("mid-submissions/mid-u_{id}/{file}"),
            Self::Canvas => format!("{canvas_name}_{id}_{attachment}_{repeated}"),
            Self::CanvasQuiz => format!("{canvas_name}{id}_question_4401_{attachment}_{repeated}"),
            Self::CanvasAnonymous => format!("anon_{}_{attachment}_{repeated}", id + 1),
            Self::Moodle if group.is_empty() => {
                format!("{first} {last}_{id}_assignsubmission_file/{file}")
            }
            Self::Moodle => format!("{group}_{}_assignsubmission_file/{file}", work.group_id),
            Self::Blackboard => {
                format!("Mid_term_u_{id}_attempt_2031-03-09-21-0{upload}-55_{file}")
            }
            Self::Brightspace => {
                let date = ["30 avr. 2031 2350", "1 mai 2031 0010"][upload];
                format!("{}-88 - {first} {last} - {date} - {file}", id + 1)
            }
            Self::Gradescope => format!("export/submission_{}/{file}", id + 1),
        }
    }

    fn download(self, class: &[Work]) -> Vec<u8> {
        let (mut files, mut metadata) = (Vec::new(), String::new());
        for (work, level) in class.iter().filter_map(|work| Some((work, work.level?))) {
            let next = |level| format!("n = int(input())\nprint(n + (n <= {level}))");
            files.push((self.path(work, 1, "next.py"), next(level)));
            files.push((self.path(work, 0, "double.py"), DOUBLE.into()));
            if work.has_earlier_upload
                && !matches!(
                    self,
                    Self::Folders | Self::Classroom | Self::Moodle | Self::Gradescope
                )
            {
                files.push((self.path(work, 0, "next.py"), next(CASES)));
            }
            let Person { id, first, last, .. } = work.members[0];
            if self == Self::Blackboard {
                let receipt = self.path(work, 1, "").trim_end_matches('_').to_owned() + ".txt";
                files.push((receipt, format!("Name: {first} {last} (u_{id})\n")));
            }
            metadata += &format!("submission_{}:\n  :submitters:\n", id + 1);
            for Person { id, first, last, .. } in &work.members {
                metadata += &format!(
                    "  - :name: {first} {last}\n    :sid: '{id}'\n    :email: u_{id}@example.org\n"
                );
            }
        }
        if self == Self::Gradescope {
            files.push(("export/submission_metadata.yml".into(), metadata));
        }
        zip(&files.iter().map(|(path, text)| (&**path, text.as_bytes())).collect::<Vec<_>>())
    }

    /// The grade is the last column.
    fn gradebook(self, people: &[&Person]) -> String {
        let header = match self {
            Self::Moodle => "Identifier,Full name,Group,Grade",
            Self::Blackboard => "Last Name,First Name,Username,Grade [Total Pts: 200] |7",
            Self::Brightspace => {
                "OrgDefinedId,Last Name,First Name,Grade Points Grade <MaxPoints:200>"
            }
            _ => "Student,ID,SIS Login ID,Grade (7)",
        };
        let row = |Person { id, first, last, group }: &&Person| match self {
            Self::Moodle => format!("Participant {id},{first} {last},{group},\n"),
            Self::Blackboard => format!("{last},{first},u_{id},\n"),
            Self::Brightspace => format!("#{id},{last},{first},\n"),
            _ => format!("\"{last}, {first}\",{id},u_{id}@example.org,\n"),
        };
        format!("{header}\n{}", people.iter().map(row).collect::<String>())
    }
}

fn classes(layout: Layout) -> impl Strategy<Value = Vec<Work>> {
    let most_members = if layout.has_groups() { 3 } else { 1 };
    let work = (
        prop::collection::vec(select(NAMES), 1..=most_members),
        prop::bool::weighted(0.8),
        any::<bool>(),
    );
    let ids = subsequence((4401..4421).collect::<Vec<usize>>(), 18).prop_shuffle();
    (prop::collection::vec(work, 2..=6), ids).prop_map(|(works, ids)| {
        let mut free_ids = ids.iter();
        let work =
            |(at, (names, is_handed_in, has_earlier_upload)): (usize, (Vec<_>, bool, bool))| {
                let group =
                    if names.len() > 1 { format!("Team {}", 101 + at) } else { String::new() };
                let person = |(first, last)| Person {
                    id: *free_ids.next().unwrap(),
                    first,
                    last,
                    group: group.clone(),
                };
                let level = (is_handed_in || at == 0).then_some(at + 1);
                Work {
                    members: names.into_iter().map(person).collect(),
                    level,
                    has_earlier_upload,
                    group_id: ids[at],
                }
            };
        works.into_iter().enumerate().map(work).collect()
    })
}

fn check(exam: &Exam, layout: Layout, class: &[Work]) -> Result<(), TestCaseError> {
    let people: Vec<_> = class.iter().flat_map(|work| &work.members).collect();
    let groups: String =
        people.iter().map(|person| format!("{},{}\n", person.id, person.group)).collect();
    exam.write("all.zip", layout.download(class)).write("book.csv", layout.gradebook(&people));
    exam.write("groups.csv", format!("canvas_user_id,group_name\n{groups}")).grade("all.zip");
    let groups = if layout == Layout::Canvas { "--groups groups.csv" } else { "" };
    let export = exam.judge(&format!("export gradebook --into book.csv --column Grade {groups}"));
    let cells: Vec<_> =
        export.stdout.lines().skip(1).map(|line| line.rsplit(',').next().unwrap()).collect();
    prop_assert_eq!(
        export.code,
        Some(if cells.iter().all(|cell| cell.is_empty()) { 2 } else { 0 })
    );

    let rows = class.iter().flat_map(|work| work.members.iter().map(move |person| (work, person)));
    for (at, (work, person)) in rows.enumerate() {
        let (cell, notes) = (cells.get(at).copied().unwrap_or(""), &export.stderr);
        let own = work.level.map(|level| (100 + level * 100 / CASES).to_string());
        if !cell.is_empty() {
            prop_assert_eq!(Some(cell), own.as_deref(), "{:?}: {}", person, notes);
            continue;
        }
        prop_assert!(notes.contains(&format!("(line {})", at + 2)), "{person:?}: {notes}");
        let namesakes =
            people.iter().filter(|other| (other.first, other.last) == (person.first, person.last));
        let is_unknowable = layout == Layout::CanvasAnonymous
            || layout == Layout::Brightspace && namesakes.count() > 1;
        prop_assert!(own.is_none() || is_unknowable, "{person:?} was left out: {notes}");
    }
    Ok(())
}

#[test]
fn every_student_has_their_own_grade_or_is_named() {
    use Layout::*;
    let exam = Exam::of(&["next", "double"], "");
    let secret = (1..=CASES).map(|n| (format!("next/data/secret/{n}"), n, n + 1));
    let others = [
        ("next/data/sample/1", 0, 1),
        ("double/data/sample/1", 4, 8),
        ("double/data/secret/1", 9, 18),
    ];
    for (case, input, answer) in
        secret.chain(others.map(|(case, input, answer)| (case.into(), input, answer)))
    {
        exam.write(&format!("problems/{case}.in"), format!("{input}\n"));
        exam.write(&format!("problems/{case}.ans"), format!("{answer}\n"));
    }
    let layouts = [
        Folders,
        Classroom,
        Canvas,
        CanvasQuiz,
        CanvasAnonymous,
        Moodle,
        Blackboard,
        Brightspace,
        Gradescope,
    ];
    for (seed, layout) in (1..).zip(layouts) {
        let config = Config {
            cases: if layout.has_groups() { 6 } else { 3 },
            rng_seed: RngSeed::Fixed(seed),
            max_shrink_iters: 10,
            failure_persistence: None,
            ..Config::default()
        };
        let outcome =
            TestRunner::new(config).run(&classes(layout), |class| check(&exam, layout, &class));
        outcome.unwrap_or_else(|failure| panic!("{layout:?}: {failure}"));
    }
}
