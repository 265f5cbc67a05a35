//! Which cases count and how much, by the `drop` and `weights` of a problem's entry in the exam.

use crate::case::Case;
use crate::config::ProblemEntry;
use crate::model::text::some_of;
use crate::model::{Group, SAMPLE_GROUP};
use crate::package::Package;

/// Whether `drop` names something that goes by one of these names.
pub fn is_dropped(entry: &ProblemEntry, names: &[&str]) -> bool {
    entry.drop.iter().any(|dropped| names.iter().any(|name| covers(dropped, name)))
}

/// Sets the weights, and takes out what is dropped. A name that means nothing is an error, since
/// the class would be graded by other rules than the instructor believes.
pub fn apply(
    entry: &ProblemEntry,
    package: &Package,
    groups: &mut Vec<Group>,
    cases: &mut Vec<Case>,
) -> Result<(), String> {
    let known: Vec<_> = groups.iter().map(|group| group.name.clone()).collect();
    for (name, weight) in &entry.weights {
        let group = groups.iter_mut().find(|group| spellings(name).contains(&group.name));
        let unknown =
            || format!("`weights` names `{name}`, but the groups are {}", known.join(", "));
        group.ok_or_else(unknown)?.weight = weight.0;
    }

    let fixtures =
        package.fixtures.iter().flat_map(|fixture| [&*fixture.case.name, &fixture.place]);
    let names: Vec<_> = cases.iter().map(|case| &*case.name).chain(fixtures).collect();
    let means_something = |dropped: &str| {
        names.iter().copied().chain(known.iter().map(|name| &**name)).any(|it| covers(dropped, it))
    };
    if let Some(unknown) = entry.drop.iter().find(|dropped| !means_something(dropped)) {
        let examples = some_of(&names[..cases.len()]).unwrap_or_default();
        return Err(format!(
            "`drop` names `{unknown}`, which is no case or group, like {examples}"
        ));
    }
    cases.retain(|case| !is_dropped(entry, &[&case.name, &case.group]));
    if entry.is_in_kit {
        cases.retain(|case| case.is_sample() || !case.has_input());
        groups.iter_mut().filter(|own| own.name == SAMPLE_GROUP).for_each(|own| own.weight = 1.0);
        if cases.is_empty() {
            return Err("this question comes with no sample to test on".into());
        }
    }
    groups.retain(|group| cases.iter().any(|case| *case.group == group.name));
    Ok(())
}

/// Whether `written` is `name`, or a folder that holds it.
fn covers(written: &str, name: &str) -> bool {
    let name = name.strip_prefix("data/").unwrap_or(name);
    let is_within = |start: &String| {
        let rest = name.strip_prefix(start);
        rest.is_some_and(|rest| ["", ".in", ".txt"].contains(&rest) || rest.starts_with('/'))
    };
    let path = written.trim_end_matches('/');
    let path = path.strip_prefix("data/").unwrap_or(path);
    [path.to_owned(), format!("secret/{path}")].iter().any(is_within)
}

/// A group goes by its name, and by its folder's.
fn spellings(written: &str) -> [String; 2] {
    let folder = written.strip_prefix("data/").unwrap_or(written);
    [written, folder.strip_prefix("secret/").unwrap_or(folder)].map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::covers;

    #[test]
    fn a_name_covers_its_case_or_folder_and_no_neighbour() {
        for written in ["secret/hard/2", "data/secret/hard/2.in", "hard/2", "secret/hard/", "hard"]
        {
            assert!(covers(written, "data/secret/hard/2.in"), "{written}");
        }
        for name in ["secret/hard/20", "secret/hard/2.5", "secret/easy/2", "sample/hard/2"] {
            assert!(!covers("hard/2", name), "{name}");
        }
    }
}
