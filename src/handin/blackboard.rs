//! Blackboard joins the assignment's title and the username with `_`, which both may hold.

use std::collections::HashSet;
use std::io::Read;

use super::HandIn;
use crate::model::text;

/// Takes `Name: Orin Vale (ovale3)` from a receipt, keeping it as the name for [`strip_title`].
pub fn read_receipt(receipt: impl Read, student: &mut HandIn) {
    let mut start = Vec::new();
    // A receipt that cannot be read costs only the student's full name.
    receipt.take(1024).read_to_end(&mut start).ok();
    let text = text::decode(&start);
    if let Some((_, name)) = text.lines().next().and_then(|line| line.split_once(':')) {
        name.trim().clone_into(&mut student.name);
    }
}

/// Turns each id, so far `Title_username`, into the username.
///
/// The title is what a receipt's username leaves, or else what all ids start with.
pub fn strip_title(hand_ins: &mut [HandIn]) {
    let title = hand_ins.iter().find_map(|student| Some(receipted(student)?.0));
    let title = title.unwrap_or_else(|| shared_title(hand_ins)).to_owned();
    let mut taken: HashSet<_> = hand_ins.iter().map(|student| student.id.clone()).collect();
    for student in hand_ins {
        let (title, name) = receipted(student).map_or((&*title, None), |(t, n)| (t, Some(n)));
        let username = student.id.strip_prefix(title).filter(|id| taken.insert(id.to_string()));
        let id = username.unwrap_or(&student.id).to_owned();
        student.name = name.unwrap_or(&id).to_owned();
        student.id = id;
    }
}

/// The title with its `_`, and the full name, if the student has a receipt that fits the id.
fn receipted(student: &HandIn) -> Option<(&str, &str)> {
    let (name, username) = student.name.strip_suffix(')')?.rsplit_once(" (")?;
    let title = student.id.strip_suffix(username)?;
    (title.ends_with('_') && !username.is_empty()).then_some((title, name))
}

/// Folders added by hand have no title, so ids without `_` have no say.
fn shared_title(hand_ins: &[HandIn]) -> &str {
    let ids = || hand_ins.iter().map(|student| student.id.as_str()).filter(|id| id.contains('_'));
    let first = ids().next().unwrap_or_default();
    let mut titles = first.rmatch_indices('_').map(|(end, _)| &first[..=end]);
    titles.find(|title| ids().all(|id| id.starts_with(title) && id != *title)).unwrap_or_default()
}
