//! A spreadsheet with a row for each student.

use super::wording::points;
use crate::model::text::visible_line;
use crate::model::{Results, Student};

pub fn render(results: &Results) -> String {
    let mut rows = vec![header(results)];
    rows.extend(results.students.iter().map(row));
    // The column is there only when it is needed, so that other sheets keep their shape.
    let notes: Vec<_> = results.students.iter().map(doubts).collect();
    if notes.iter().any(|note| !note.is_empty()) {
        let cells = std::iter::once("notes".to_owned()).chain(notes);
        rows.iter_mut().zip(cells).for_each(|(row, cell)| row.push(cell));
    }
    sheet(rows)
}

/// Each cell that anybody else wrote must have been through [`text`].
pub fn sheet(rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let written = rows.into_iter().try_for_each(|row| writer.write_record(row)).ok();
    let bytes = written.and_then(|()| writer.into_inner().ok()).unwrap_or_default();
    String::from_utf8_lossy(&bytes).into_owned()
}

fn header(results: &Results) -> Vec<String> {
    let mut cells = ["id", "name", "score", "max_score", "late"].map(String::from).to_vec();
    for problem in &results.exam.problems {
        cells.extend([text(&problem.id), text(&format!("{} status", problem.id))]);
    }
    cells
}

fn row(student: &Student) -> Vec<String> {
    let mut cells = vec![
        text(&student.id),
        text(&student.name),
        grade(student.score),
        points(student.max_score),
        student.late.to_string(),
    ];
    for result in &student.problems {
        cells.extend([grade(result.score), result.status.to_string()]);
    }
    cells
}

fn doubts(student: &Student) -> String {
    let notes = student.problems.iter().flat_map(|result| {
        result
            .doubts
            .iter()
            .map(|doubt| format!("{} is in doubt: {}", result.problem, doubt.describe()))
    });
    text(&notes.collect::<Vec<_>>().join(" "))
}

fn grade(score: Option<f64>) -> String {
    score.map(points).unwrap_or_default()
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula.
pub fn text(cell: &str) -> String {
    let defuse = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    // In many countries a spreadsheet starts a new cell at each semicolon.
    visible_line(cell).split_inclusive(';').map(defuse).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::fixture;

    #[test]
    fn no_grade_is_an_empty_cell() {
        let sheet = render(&fixture::class());
        assert!(sheet.starts_with("id,name,score,max_score,late,card-flip,card-flip status\n"));
        assert!(sheet.contains("\nbo,Bo Sample,50,100,false,50,failed\n"), "{sheet}");
        assert!(sheet.contains("\ndi,Di Sample,0,100,false,0,missing\n"), "{sheet}");
        assert!(sheet.contains("\ned,Ed Sample,,100,false,,unresolved\n"), "{sheet}");
    }

    #[test]
    fn no_cell_is_a_formula() {
        assert_eq!([" +1", "@a", "a;=b", "a-b"].map(text), ["' +1", "'@a", "a;'=b", "a-b"]);
        let sheet = render(&fixture::hostile_class());
        fixture::assert_visible(&sheet);
        let mut reader = csv::Reader::from_reader(sheet.as_bytes());
        let names: Vec<_> = reader.records().map(|row| row.unwrap()[1].to_owned()).collect();
        assert_eq!(names.len(), 6);
        assert!(names.iter().all(|name| name.starts_with("'=1+1")), "{names:?}");
    }
}
