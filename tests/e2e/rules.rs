//! A problem's own rules in `judge.toml`.

use serde_json::Value;

use crate::support::{Exam, have, result, verdicts};

/// An exam of one problem, `p`, with these rules and these cases: a name, an input and an answer.
pub fn exam(rules: &str, cases: &[(&str, &str, &str)]) -> Exam {
    let exam = Exam::empty();
    set_rules(&exam, rules);
    for (name, input, answer) in cases {
        exam.write(&format!("problems/p/data/{name}.in"), input);
        exam.write(&format!("problems/p/data/{name}.ans"), answer);
    }
    exam
}

fn set_rules(exam: &Exam, rules: &str) {
    exam.write("judge.toml", format!("seed = 918273\n[[problems]]\nid = 'p'\n{rules}"));
}

fn score(exam: &Exam, source: &str) -> Value {
    exam.test("p", "p.py", source)["score"].clone()
}

#[test]
fn a_crooked_drawing_earns_nothing_and_a_prompt_is_only_wording() {
    if !have(&["python3"]) {
        return;
    }
    let exam =
        exam("", &[("secret/1", "2\n", " *\n***\n"), ("secret/2", "3\n", "  *\n ***\n*****\n")]);
    let pyramid = |prompt: &str, indent: &str| {
        format!(
            "n = int(input('{prompt}'))\nfor i in range(n): print({indent} + '*' * (2*i+1), '')"
        )
    };
    let straight = "' ' * (n-1-i)";
    exam.judge("check p").exits(0).says("spacing counts");
    assert_eq!(score(&exam, &pyramid("", "''")), 0.0);

    set_rules(&exam, "compare = 'lines'");
    assert_eq!(score(&exam, &pyramid("", straight)), 100.0);
    assert_eq!(score(&exam, &pyramid("Rows: ", straight)), 80.0);
    assert_eq!(score(&exam, &pyramid("", "''")), 0.0);

    set_rules(&exam, "compare = 'exact'\nwrong_format_credit = 0.5");
    assert_eq!(score(&exam, &pyramid("", straight)), 50.0);

    set_rules(&exam, "compare = 'lines'\nwrong_format_credit = 1");
    assert_eq!(verdicts(&exam.test("p", "p.py", pyramid("Rows: ", straight))), ["accepted"; 2]);
    assert_eq!(score(&exam, &pyramid("Rows: ", "''")), 0.0);
}

#[test]
fn tolerance_weights_and_drop_work_together() {
    if !have(&["python3"]) {
        return;
    }
    let rules = "tolerance = 0.001\nweights = { easy = 1, hard = 3 }\n";
    let cases = [
        ("secret/easy/1", "1", "0.333"),
        ("secret/hard/1", "2", "0.667"),
        ("secret/hard/2", "4", "1.3"),
    ];
    let (exam, third) = (exam(rules, &cases), "print(int(input()) / 3)");
    assert_eq!(score(&exam, third), 62.5);
    for dropped in ["secret/hard/2", "hard"] {
        set_rules(&exam, &format!("{rules}drop = ['{dropped}']"));
        assert_eq!(score(&exam, third), 100.0);
    }
    for (rules, says) in [
        ("weights = { hrad = 3 }", "the groups are easy, hard"),
        ("drop = ['hard/3']", "no case or group"),
        ("drop = ['secret']", "no case earns points"),
        ("languages = ['pyton']", "none of"),
    ] {
        set_rules(&exam, rules);
        exam.judge("test p p.py").exits(2).says(says);
    }
}

#[test]
fn a_broken_rule_holds_the_points_until_a_ruling() {
    if !have(&["python3", "php"]) {
        return;
    }
    let rules = "languages = ['python']\nforbid = ['abs']";
    let exam = exam(rules, &[("secret/1", "-1", "1"), ("secret/2", "2", "2")]);
    exam.write("submissions/plain/p.py", "print(input().strip('-'))  # no abs");
    exam.write("submissions/abs/p.py", "print(f'{abs(int(input()))}')");
    exam.write("submissions/php/p.php", "<?php echo fgets(STDIN);");
    let results = exam.grade("");
    assert_eq!(result(&results, "plain", "p")["score"], 100.0);
    for (student, cause, at_stake) in
        [("abs", "forbidden-name", 100.0), ("php", "other-language", 50.0)]
    {
        let (result, doubt) =
            (result(&results, student, "p"), |it: &Value| it["doubts"][0].clone());
        assert_eq!(result["score"], 0.0);
        assert_eq!(
            (&doubt(result)["cause"], &doubt(result)["at_stake"]),
            (&cause.into(), &at_stake.into())
        );
    }
    exam.judge("test p submissions/abs/p.py").exits(1).says("line 1, uses `abs`");

    let ruling =
        "[[ruling]]\nstudent = 'abs'\nproblem = 'p'\ncause = 'forbidden-name'\ncredit = 0.5";
    let results = exam.write("decisions.toml", ruling).grade("");
    assert_eq!(result(&results, "abs", "p")["score"], 50.0);
    assert!(result(&results, "abs", "p")["doubts"][0].is_null());
}
