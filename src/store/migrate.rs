//! Brings what an earlier release stored up to date as it is read. No other code knows of old shapes.
//!
//! The files on disk stay as they are. `tests/released/` holds an exam from each release.

use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::model::RESULTS_REVISION;

/// Allowances that are no longer made, as they could hide a bug.
const RETIRED_ALLOWANCES: [&str; 2] = ["unused-library", "call-main"];

/// For `judge.toml` and `decisions.toml`. What is left keeps its place, for errors to quote.
pub fn toml(file: &mut DeTable) {
    if let Some(DeValue::Table(allowances)) = file.get_mut("allowances").map(|at| at.get_mut()) {
        RETIRED_ALLOWANCES.iter().for_each(|&name| drop(allowances.remove(name)));
    }
    if let Some(DeValue::Array(rulings)) = file.get_mut("ruling").map(|at| at.get_mut()) {
        let is_retired = |ruling: &DeValue| {
            let cause = ruling.get("cause").and_then(|cause| cause.get_ref().as_str());
            cause.is_some_and(|cause| RETIRED_ALLOWANCES.contains(&cause))
        };
        *rulings = rulings.iter().filter(|ruling| !is_retired(ruling.get_ref())).cloned().collect();
    }
    // An entry named the one action that it followed.
    let lists = file.iter_mut().filter_map(|(_, list)| match list.get_mut() {
        DeValue::Array(entries) => Some(entries.iter_mut()),
        _ => None,
    });
    for entry in lists.flatten() {
        let DeValue::Table(entry) = entry.get_mut() else { continue };
        if let Some(one) = entry.get_mut("replaces").filter(|value| value.get_ref().is_str()) {
            *one.get_mut() = DeValue::Array([one.clone()].into_iter().collect());
        }
    }
}

/// For a `results.json` without a `revision`, as releases 0.1 and 0.2 wrote it. The steps run in
/// order, and a step leaves alone whatever is damaged, for the reader to report.
pub fn results(results: &mut Value) {
    if !results["exam"].is_object() {
        return;
    }
    for step in [
        list_hand_ins,
        restate_basis,
        add_origins,
        drop_retired_allowances,
        split_diffs,
        restate_students,
    ] {
        step(results);
    }
    results["revision"] = RESULTS_REVISION.into();
}

fn list_hand_ins(results: &mut Value) {
    let exam = &mut results["exam"];
    let mut all = vec![exam["hand_ins"].take()];
    all.extend(list(exam, "more_hand_ins").map(Value::take));
    exam["hand_ins"] = all.into();
}

/// The fingerprints of settings hold only within one release, and 0.1 took none at all.
fn restate_basis(results: &mut Value) {
    let old = results["exam"]["basis"].take();
    let mut files = old["files"].as_object().cloned().unwrap_or_default();
    files.extend(
        old.get("chosen_files").map(|old| ("a [[file]] in decisions.toml".into(), old.clone())),
    );
    results["exam"]["basis"] = json!({ "settings": {}, "files": files });
}

fn add_origins(results: &mut Value) {
    let system = results["exam"]["system"].clone();
    for student in list(results, "students").filter_map(Value::as_object_mut) {
        let origin = json!({ "system": system, "id": student.get("id") });
        student.entry("origin").or_insert(origin);
    }
}

/// A score's steps were sentences, and lateness was only the student's.
fn restate_students(results: &mut Value) {
    let restate = |scored: &mut Value| {
        list(scored, "adjustments").for_each(|step| *step = json!({ "note": step.take() }));
    };
    for student in list(results, "students") {
        let late = student["late"].clone();
        restate(student);
        for result in list(student, "problems").filter(|result| result.is_object()) {
            restate(result);
            result["late"] = late.clone();
        }
    }
}

/// What such an allowance cost moves to the cases, and exports ask for a new grading.
fn drop_retired_allowances(results: &mut Value) {
    for name in RETIRED_ALLOWANCES {
        let listed = results["exam"]["allowances"].as_object_mut();
        let Some(terms) = listed.and_then(|listed| listed.remove(name)) else { continue };
        results["exam"]["basis"]["settings"][crate::model::Basis::POLICY] = name.into();
        for result in list(results, "students").flat_map(|student| list(student, "problems")) {
            let Some(Value::Array(needed)) = result.get_mut("allowances") else { continue };
            if needed.extract_if(.., |needed| needed == name).count() == 0 {
                continue;
            }
            for case in list(result, "cases").filter(|case| case.is_object()) {
                let share = |value: &Value| value["credit"].as_f64().unwrap_or(1.0);
                case["credit"] = (share(case) * share(&terms)).into();
            }
        }
    }
}

/// A diff was stored as its text, and known by every line's first two characters.
fn split_diffs(value: &mut Value) {
    let line = |line: &str| match line.split_at_checked(2)? {
        ("- ", text) => Some(json!({ "expected": text })),
        ("+ ", text) => Some(json!({ "actual": text })),
        ("  ", text) if text.trim_start() == "^" => Some(json!({ "pointer": text.len() - 1 })),
        ("  ", text) => Some(json!({ "same": text })),
        _ => None,
    };
    let text = value["detail"].as_str().filter(|text| text.starts_with(['-', '+']));
    if let Some(lines) =
        text.and_then(|text| text.strip_suffix('\n')?.split('\n').map(line).collect())
    {
        value["detail"] = lines;
    }
    match value {
        Value::Array(members) => members.iter_mut().for_each(split_diffs),
        Value::Object(fields) => fields.values_mut().for_each(split_diffs),
        _ => {}
    }
}

/// The members of the list under `key`, if there is one.
fn list<'v>(object: &'v mut Value, key: &str) -> impl Iterator<Item = &'v mut Value> + use<'v> {
    object.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten()
}
