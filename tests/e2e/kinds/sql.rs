use super::{example, marks, problem};
use crate::grading::cases::score;
use crate::support::{Exam, have, result};

#[test]
fn a_query_is_judged_by_its_rows_and_shown_a_small_table() {
    if !have(&["python3"]) {
        return;
    }
    let exam = example("sql");
    let right = exam.read("problems/p/submissions/accepted/solution.sql");
    for (student, query) in [
        ("other-ties", right.replace("DESC", "DESC, name DESC")),
        (
            "shell-habits",
            format!("\u{feff}.headers on\r\n-- it's mine;\r\n{}", right.replace(';', "")),
        ),
        ("swapped", right.replace("name, COUNT(*) AS books", "COUNT(*), name")),
        ("backwards", right.replace("DESC", "ASC")),
        ("strict", right.replace(">=", ">")),
        ("by-name", right.replace("GROUP BY authors.id", "GROUP BY name")),
        ("typo", right.replace("HAVING COUNT(*)", "HAVING total")),
        ("trial", format!("SELECT * FROM books;\n{right}")),
    ] {
        exam.write(&format!("submissions/{student}/p.sql"), query);
    }
    exam.write("submissions/python/p.py", "print('Austen')");
    let results = exam.grade("");
    for (student, expected) in [
        ("other-ties", "aaa"),
        ("shell-habits", "aaa"),
        ("swapped", "aaa"),
        ("backwards", "awa"),
        ("strict", "awa"),
        ("by-name", "aaw"),
        ("typo", "compile-error"),
        ("python", "unresolved"),
    ] {
        assert_eq!(marks(&results, student), expected, "{student}");
    }
    assert_eq!(result(&results, "typo", "p")["diagnosis"]["line"], 4);
    assert_eq!(result(&results, "trial", "p")["doubts"][0]["cause"], "extra-output");

    let shown = &result(&results, "by-name", "p")["counterexample"];
    let input = shown["input"].as_str().unwrap();
    assert_eq!(shown["secret"], false);
    assert_eq!(input.matches("\n  (").count(), 4, "{input}");
    assert!(!input.contains("Dumas") && shown["actual"].as_str().unwrap().contains(" | "));
    assert!(shown["expected"].as_str().unwrap().starts_with("name"), "{shown}");
    assert!(!results.to_string().contains("#  |"), "ranks are the judge's own affair");
}

#[test]
fn a_query_for_another_database_is_run_or_in_doubt() {
    if !have(&["python3"]) {
        return;
    }
    let exam = problem("", "[[case]]");
    exam.write("problems/p/database.sql", "CREATE TABLE t (n, use); INSERT INTO t VALUES (1, 2);");
    exam.write("problems/p/submissions/accepted/s.sql", "SELECT use FROM t;");
    let queries = [
        ("right", "# mine\r\nUSE shop;\r\nSELECT use FROM t;", "a"),
        ("client", "use `my shop`\nSELECT t.use FROM t", "a"),
        ("column", "SELECT\nuse u\nFROM t;", "a"),
        ("wrong", "USE shop; SELECT n FROM t;", "w"),
        ("typo", "USE shop;\nSELECT use FROM tt;", "compile-error"),
        ("hash", "# mine\nSELECT use FROM t;", "compile-error"),
        ("function", "USE shop;\nSELECT GREATEST(n, use) FROM t;", "compile-error"),
        ("batches", "USE shop\r\nGO\r\nSELECT use FROM t;\r\nGO\r\n", "a"),
        ("top", "SELECT TOP 1 use FROM t;", "compile-error"),
        ("all", "SELECT use FROM t WHERE n >= ALL (SELECT n FROM t);", "compile-error"),
        ("schema", "SELECT use FROM dbo.t;", "compile-error"),
        ("quoted", "SELECT use FORM t WHERE n != 'select top 1';", "compile-error"),
    ];
    for (student, query, _) in queries {
        exam.write(&format!("submissions/{student}/p.sql"), query);
    }
    let results = exam.grade("");
    for (student, _, expected) in queries {
        assert_eq!(marks(&results, student), expected, "{student}");
        let has_doubt = result(&results, student, "p")["doubts"][0].is_object();
        assert_eq!(
            has_doubt,
            ["hash", "function", "top", "all", "schema"].contains(&student),
            "{student}"
        );
    }
    assert_eq!(result(&results, "right", "p")["allowances"][0], "language-version");
    assert_eq!(result(&results, "typo", "p")["diagnosis"]["line"], 2);
}

#[test]
fn a_servers_habits_cost_nothing_and_an_empty_tables_design_is_asked_about() {
    if !have(&["python3"]) {
        return;
    }
    let change = "UPDATE t SET n = 2; CREATE VIEW v AS SELECT n FROM t;";
    let table = "CREATE TABLE u (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);";
    let exam = problem("", "[[case]]");
    exam.write("problems/p/database.sql", "CREATE TABLE t (n); INSERT INTO t VALUES (1);");
    let right = format!("{change}\n{table}");
    exam.write("problems/p/submissions/accepted/s.sql", &right);
    let scripts = [
        (format!("{right} COMMIT;"), "100"),
        (format!("SET SQL_SAFE_UPDATES = 0;\nSTART TRANSACTION; {right} COMMIT;"), "100"),
        (format!("START TRANSACTION; {right} ROLLBACK;"), "0"),
        (right.replace("CREATE VIEW", "CREATE OR REPLACE VIEW"), "100"),
        (format!("DROP VIEW v;\n{right}"), "100"),
        (format!("DROP TABLE u;\n{right}"), "100"),
        (format!("DROP TABLE w;\n{right}"), "0"),
        (right.replace("t SET", "t x SET"), "0?"),
        (right.replace("n = 2", "n == 2 +"), "0"),
        (right.replace("KEY", "KEY AUTO_INCREMENT"), "0?"),
        (
            format!(
                "{change} CREATE TABLE U (Name VARCHAR(9) NOT NULL, ID INT DEFAULT 0, PRIMARY KEY (ID), UNIQUE (Name))"
            ),
            "100",
        ),
        (right.replace(" UNIQUE", ""), "0?"),
        (format!("{change} CREATE TABLE u (a, b);"), "0?"),
    ];
    for (script, wanted) in scripts {
        assert_eq!(score(&exam.test("p", "p.sql", &script)), wanted, "{script}");
    }
}

#[test]
fn a_query_in_place_of_a_program_goes_to_a_person() {
    let exam = Exam::next("");
    let results = exam.write("submissions/ada/next.sql", "SELECT 42;").grade("");
    assert_eq!(result(&results, "ada", "next")["status"], "unresolved");
}

#[test]
fn statements_are_judged_by_what_they_change_in_a_database_of_their_own() {
    if !have(&["python3"]) {
        return;
    }
    let exam = problem("", "[[case]]\n[[case]]\nstdin = 'INSERT INTO t VALUES (5);'");
    let tables = "CREATE TABLE t (n); CREATE TABLE u (n); INSERT INTO t VALUES (1), (2); INSERT INTO u VALUES (1);";
    exam.write("problems/p/database.sql", tables);
    exam.write("problems/p/submissions/accepted/s.sql", "UPDATE t SET n = n + 1 WHERE n > 1;");
    exam.write("submissions/right/p.sql", "UPDATE t SET n = 1 + n WHERE n >= 2; SELECT * FROM t;");
    exam.write("submissions/constant/p.sql", "UPDATE t SET n = 3 WHERE n > 1;");
    exam.write("submissions/harmful/p.sql", "UPDATE t SET n = n + 1 WHERE n > 1; DELETE FROM u;");
    exam.write("submissions/idle/p.sql", "-- to do");
    let results = exam.grade("");
    let marks = ["right", "constant", "harmful", "idle"].map(|student| marks(&results, student));
    assert_eq!(marks, ["aa", "aw", "ww", "ww"]);
}

#[test]
fn any_of_the_rows_that_tie_at_a_limit_will_do() {
    if !have(&["python3"]) {
        return;
    }
    let exam = problem("", "[[case]]");
    let tables =
        "CREATE TABLE t (name, n); INSERT INTO t VALUES ('a', 9), ('b', 5), ('c', 5), ('d', 1);";
    exam.write("problems/p/database.sql", tables);
    let query = |order| format!("SELECT name FROM t ORDER BY {order} LIMIT 2;");
    exam.write("problems/p/submissions/accepted/s.sql", query("n DESC"));
    exam.write("submissions/other/p.sql", query("n DESC, name DESC"));
    exam.write("submissions/wrong/p.sql", query("n % 4 DESC, abs(n - 5) DESC"));
    let results = exam.grade("");
    assert_eq!(["other", "wrong"].map(|student| marks(&results, student)), ["a", "w"]);
}
