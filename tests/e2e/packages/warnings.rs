//! Nothing in a package is ignored, or changes the judging, in silence.

use super::{MODERN, NEXT, add_cases, package_with_cases, sh, submit};
use crate::support::verdicts;

#[test]
fn a_manifest_changes_how_prompts_count_only_for_a_reason_that_is_named() {
    let judged = |manifest: Option<&str>| {
        let exam = package_with_cases(manifest.map(|text| ("problem.yaml", text)).as_slice());
        add_cases(&exam, &[("sample/1", 41)]);
        let result = submit(&exam, &format!("echo 'Enter a number:'; {NEXT}"));
        (verdicts(&result).join(" "), exam.judge("test p answer.sh").stderr)
    };
    let bare = judged(None);
    assert!(!bare.0.contains("wrong-answer"), "{bare:?}");
    for manifest in ["", "name: Mine\nauthor: Me", &format!("{MODERN}limits: {{memory: 64}}")] {
        assert_eq!(judged(Some(manifest)), bare, "{manifest}");
    }
    for (manifest, key) in
        [("license: cc0", "`license`"), ("validator_flags: case_sensitive", "`validator_flags`")]
    {
        let (verdicts, said) = judged(Some(manifest));
        assert!(verdicts.starts_with("wrong-answer") && said.contains(key), "{verdicts} {said}");
    }
}

#[test]
fn each_ignored_setting_is_named() {
    let group = "data/secret/test_group.yaml";
    let rows = [
        (group, "max_score: 30", "`max_score` is ignored: it needs a problem.yaml"),
        (group, "output_validator_arg: [x]", "`output_validator_arg` is ignored"),
        ("data/secret/test_group.yml", "", "name it test_group.yaml"),
        ("Problem.yaml.txt", "", "name it problem.yaml"),
        ("problem.yaml", "languages: [c]", "`languages` is ignored"),
        ("problem.yaml", "limits: {code: 1}", "`code` is ignored"),
        ("problem.yaml", "type: scoring", "fails any case earns nothing"),
        ("include/pyton/main.py", "", "include/pyton is ignored"),
        ("input_validators/check.ctd", "EOF", "check.ctd is ignored"),
        ("data/hidden/3.in", "3", "Ignored: hidden"),
        ("data/secret/3.out", "4", "secret/3.out"),
        ("submissions/submissions.yaml", "accepted: {score: 5}", "ignored: score"),
    ];
    for (path, text, warning) in rows {
        let exam = package_with_cases(&[(path, text)]);
        exam.write("answer.sh", sh(NEXT)).judge("test p answer.sh").exits(0).says(warning);
    }
    let exam = package_with_cases(&[
        ("problem.yaml", &format!("{MODERN}type: scoring")),
        (group, "max_score: 30"),
    ]);
    let said = exam.write("answer.sh", sh(NEXT)).judge("test p answer.sh").exits(0).stderr;
    assert!(!said.contains("problems/p"), "{said}");
}
