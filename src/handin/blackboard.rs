//! Blackboard joins the assignment's title and the username with `_`, which both may hold.

use std::collections::HashSet;

use super::submitter::Submitter;

const NOTHING_TYPED: &str = "There is no student submission text data";

/// What Blackboard writes about one attempt.
pub struct Receipt<'t>(pub &'t str);

impl<'t> Receipt<'t> {
    /// Such as `Orin Vale (ovale3)`, which [`strip_title`] takes apart.
    pub fn student(&self) -> Option<&'t str> {
        Some(self.0.lines().next()?.split_once(':')?.1.trim())
    }

    /// What may have been typed into the text box. Where the headings are in another language
    /// and no file came, that is all that follows the receipt's head.
    pub fn typed(&self, has_files: bool) -> Option<&'t str> {
        let field = match self.0.split_once("Submission Field:") {
            Some((_, rest)) => {
                let end = rest.rfind("\nComments:").or(rest.rfind("\nFiles:"));
                &rest[..end.unwrap_or(rest.len())]
            }
            None if has_files => return None,
            None => self.0.split_once("\n\n").or(self.0.split_once("\n\r\n"))?.1,
        };
        Some(field.trim()).filter(|field| !field.starts_with(NOTHING_TYPED))
    }
}

/// Turns each id, so far `Title_username`, into the username.
///
/// The title is what a receipt's username leaves, or else what all ids start with.
pub fn strip_title(students: &mut [Submitter]) {
    let title = students.iter().find_map(|student| Some(receipted(student)?.0));
    let title = title.unwrap_or_else(|| shared_title(students)).to_owned();
    let mut taken: HashSet<_> = students.iter().map(|student| student.id.clone()).collect();
    for student in students {
        let (title, name) = receipted(student).map_or((&*title, None), |(t, n)| (t, Some(n)));
        let username = student.id.strip_prefix(title).filter(|id| taken.insert(id.to_string()));
        let id = username.unwrap_or(&student.id).to_owned();
        student.name = name.unwrap_or(&id).to_owned();
        student.origin.id.clone_from(&id);
        student.id = id;
    }
}

/// The title with its `_`, and the full name, if the student has a receipt that fits the id.
fn receipted(student: &Submitter) -> Option<(&str, &str)> {
    let (name, username) = student.name.strip_suffix(')')?.rsplit_once(" (")?;
    let title = student.id.strip_suffix(username)?;
    (title.ends_with('_') && !username.is_empty()).then_some((title, name))
}

fn shared_title(students: &[Submitter]) -> &str {
    let ids = || students.iter().map(|student| student.id.as_str());
    let first = ids().next().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    titles.find(|title| ids().all(|id| id.starts_with(title) && id != *title)).unwrap_or_default()
}
