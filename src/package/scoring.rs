//! How a package shares its points among groups of cases.

use serde_json::Value;

use super::configs::Configs;
use super::manifest::Manifest;
use super::yaml::Words;
use crate::model::{Aggregation, Group, Level, Needs, Rejections, SAMPLE_GROUP};

/// The most that a checker may award for one case, if it may award anything.
type Worth = Option<f64>;

/// A checker cannot tell a sample or a generated case from another, and may score it too.
pub fn worth_without_points(manifest: &Manifest) -> Worth {
    manifest.is("scoring").then_some(f64::INFINITY)
}

/// Where 2025-09 shares out points, a folder with no settings of its own only keeps cases tidy.
pub fn is_group(folder: &str, configs: &Configs, manifest: &Manifest) -> bool {
    !manifest.is("scoring") || is_legacy(folder, configs, manifest) || configs.has(folder)
}

/// A group that is skipped has not passed, so whoever requires it requires what it requires.
pub fn inherit_requirements(groups: &mut [Group]) -> Result<(), String> {
    for at in 0..groups.len() {
        for name in groups[at].requires.clone() {
            match groups[..at].iter().find(|earlier| earlier.name == name) {
                Some(earlier) => {
                    let inherited = earlier.requires.clone();
                    groups[at].requires.extend(inherited);
                }
                None if name == SAMPLE_GROUP => {}
                None => {
                    let own = &groups[at].name;
                    return Err(format!(
                        "`require_pass` of {own}: no group `{name}` comes before it"
                    ));
                }
            }
        }
        groups[at].requires.sort();
        groups[at].requires.dedup();
    }
    Ok(())
}

/// A group to which the package gives no points of its own.
pub fn unscored(name: &str) -> Group {
    match name {
        SAMPLE_GROUP => Group { weight: 0.0, ..Group::plain(name, "the statement's examples") },
        "secret" => Group::plain(name, "hand-picked cases"),
        _ => Group::plain(name, ""),
    }
}

/// The group of `cases`, which lie in `data/<folder>`.
pub fn group(
    folder: &str,
    cases: &[&str],
    configs: &Configs,
    manifest: &Manifest,
) -> Result<(Group, Worth), String> {
    let plain = unscored(&name(folder));
    if folder == SAMPLE_GROUP {
        let worth = worth_without_points(manifest);
        let rejections = (manifest.is("scoring") && is_legacy("secret", configs, manifest))
            .then(|| rejections(folder, configs));
        return Ok((Group { rejections, ..plain }, worth));
    }
    if !manifest.is("scoring") {
        return Ok((plain, None));
    }
    let scored = match is_legacy(folder, configs, manifest) {
        true => legacy(folder, cases, configs, manifest),
        false => modern(folder, cases.len(), configs),
    };
    let (group, worth) =
        scored.map_err(|feature| format!("data/{folder}: {feature} is not supported"))?;
    Ok((Group { name: plain.name, ..group }, worth))
}

/// Some packages name the newer version, and still score in the old way.
pub fn is_legacy(folder: &str, configs: &Configs, manifest: &Manifest) -> bool {
    let inherited = configs.inherited(folder);
    manifest.is_legacy()
        || ["accept_score", "grader_flags"].iter().any(|key| inherited.get(key).is_some())
}

fn name(folder: &str) -> String {
    let inner =
        folder.strip_prefix("secret/").filter(|&inner| inner != SAMPLE_GROUP && inner != "secret");
    inner.unwrap_or(folder).to_owned()
}

fn words(value: &Value) -> Words {
    value.clone().into()
}

/// An error names the feature that is not supported.
fn modern(folder: &str, cases: usize, configs: &Configs) -> Result<(Group, Worth), String> {
    // The draft of the format kept these keys under `scoring`, with other names.
    let get = |folder: &str, key: &str, draft_key: &str| {
        let own = configs.own(folder);
        own.get(key).or(own["scoring"].get(draft_key)).cloned()
    };
    let aggregation_of = |folder| {
        get(folder, "score_aggregation", "aggregation")
            .and_then(|way| way.as_str().map(str::to_owned))
    };
    let is_whole = folder == "secret";
    if let Some(way) = aggregation_of("secret").filter(|way| way != "sum" && !is_whole) {
        return Err(format!("`score_aggregation: {way}` over groups"));
    }
    let weight =
        get(folder, "max_score", "score").map_or(is_whole.then_some(100.0), |score| score.as_f64());
    let weight =
        weight.filter(|weight| *weight >= 0.0).ok_or("an unbounded score (set `max_score`)")?;
    let (aggregation, worth) = match aggregation_of(folder).as_deref() {
        Some("min") => (Aggregation::Min, Some(weight)),
        Some("sum") => (Aggregation::Mean, Some(weight / cases as f64)),
        None if is_whole => (Aggregation::Mean, Some(weight / cases as f64)),
        Some("pass-fail") | None => (Aggregation::Min, None),
        Some(other) => return Err(format!("`score_aggregation: {other}`")),
    };
    let required = ["secret", folder]
        .map(|folder| words(&get(folder, "require_pass", "require_pass").unwrap_or_default()).0);
    let requires = required.concat().iter().map(|folder| name(folder)).collect();
    Ok((Group { weight, aggregation, requires, ..Group::default() }, worth))
}

fn legacy(
    folder: &str,
    cases: &[&str],
    configs: &Configs,
    manifest: &Manifest,
) -> Result<(Group, Worth), String> {
    let config = configs.inherited(folder);
    let way = |config: &Value| {
        let flags = words(&config["grader_flags"]).0.into_iter();
        flags
            .rev()
            .find(|flag| ["sum", "avg", "min", "max"].contains(&flag.as_str()))
            .unwrap_or("sum".into())
    };
    let number = |key: &str| words(&config[key]).0.last().and_then(|word| word.parse::<f64>().ok());
    if config["grading"] == "custom" {
        return Err("a custom grader".into());
    } else if number("reject_score").is_some_and(|score| score != 0.0) {
        return Err("a `reject_score` other than 0".into());
    } else if cases.iter().any(|case| case[folder.len() + 1..].contains('/')) {
        return Err("a scored group inside a group".into());
    } else if folder != "secret" && way(&configs.inherited("secret")) != "sum" {
        return Err("any way but `sum` of adding up groups".into());
    }

    let (way, rules) = (way(&config), rejections(folder, configs));
    let count = if way == "sum" { cases.len() as f64 } else { 1.0 };
    let weight = match manifest.is("score") {
        true => number("range")
            .filter(|most| most.is_finite())
            .ok_or("an unbounded score (set `range`)")?,
        false => number("accept_score").unwrap_or(1.0).max(0.0) * count,
    };
    let aggregation = match way.as_str() {
        "min" => Aggregation::Min,
        "max" => Aggregation::Max,
        "sum" if rules.group.stops => Aggregation::UntilFailure,
        _ => Aggregation::Mean,
    };
    Ok((
        Group { weight, aggregation, rejections: Some(rules), ..Group::default() },
        manifest.is("score").then_some(weight / count),
    ))
}

fn rejections(folder: &str, configs: &Configs) -> Rejections {
    let flags = |folder| words(&configs.inherited(folder)["grader_flags"]);
    let level = |folder| {
        let flags = flags(folder);
        let modes = ["worst_error", "first_error", "no_errors", "always_accept"];
        let mode = flags.0.iter().rfind(|flag| modes.contains(&flag.as_str()));
        let needs = match mode.map(String::as_str) {
            Some("always_accept") => Needs::Nothing,
            _ if flags.has("accept_if_any_accepted") => Needs::Any,
            _ => Needs::All,
        };
        Level { stops: configs.inherited(folder)["on_reject"] != "continue", needs }
    };
    Rejections {
        group: level(folder),
        secret: level("secret"),
        root: level(""),
        ignores_sample: flags("").has("ignore_sample"),
    }
}

/// Cases that lie beside groups are scored as one group, which loses their place in the order.
pub fn refuse_mixed_order(groups: &[Group]) -> Result<(), String> {
    let hidden = groups.iter().filter(|group| group.name != SAMPLE_GROUP);
    let depends_on_order = |group: &Group| {
        group.name == "secret" && group.rejections.is_some_and(|rules| rules.secret.stops)
    };
    if hidden.clone().count() > 1 && hidden.clone().any(depends_on_order) {
        return Err(
            "data/secret: cases beside groups under `on_reject: break` are not supported. \
            Move them into a group"
                .into(),
        );
    }
    Ok(())
}

/// Legacy defaults that an instructor would not expect.
pub fn surprises(groups: &[Group], configs: &Configs) -> Vec<String> {
    let Some(rules) = groups.iter().rev().find_map(|group| group.rejections) else { return vec![] };
    let is_all_or_nothing = rules.secret.needs == Needs::All
        && rules.root.needs == Needs::All
        && groups
            .iter()
            .filter_map(|group| group.rejections)
            .all(|own| own.group.needs == Needs::All);
    let has_samples = groups.iter().any(|group| group.name == SAMPLE_GROUP);
    let sample_score = words(&configs.inherited(SAMPLE_GROUP)["accept_score"]).0;
    let scores_samples = has_samples
        && !rules.ignores_sample
        && sample_score.first().is_none_or(|score| score.parse() != Ok(0.0));
    let surprises = [
        (
            is_all_or_nothing,
            "a program that fails any case earns nothing. For partial credit, put \
             `grader_flags: always_accept` and `on_reject: continue` in data/testdata.yaml",
        ),
        (scores_samples, "the samples' `accept_score` is ignored: samples earn no points"),
    ];
    surprises.iter().filter(|(holds, _)| *holds).map(|(_, text)| (*text).to_owned()).collect()
}
