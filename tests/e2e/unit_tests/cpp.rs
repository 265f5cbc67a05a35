use super::{exam, failures, is_installed};
use crate::support::result;

const HEADER: &str = "int twice(int n);\nint third(int n);\nint root(int n);\n";
const SOLUTION: &str = "int twice(int n) { return 2 * n; }\nint third(int n) { return n / 3; }\n\
                        int root(int n) { throw n; }\n";

/// `third` is missing, `root` is only declared, and `twice` fails in four ways.
const FAULTY: &str = "#include <cstdlib>
int twice(int n) {
  if (n == 1) std::exit(0);
  if (n == 2) std::abort();
  for (volatile int same = n; same == 3;) {}
  return n == 4 ? 0 : 2 * n;
}
int main() { return 0; }";

/// `test` opens a test of a name, and `check` and `throws` are the framework's macros.
fn grades_each_test_alone(include: &str, test: fn(&str) -> String, check: &str, throws: &str) {
    let mut tests = format!("{include}\n#include \"calc.h\"\n");
    for n in 1..=5 {
        tests += &format!("{} {{\n{check}(twice({n}) == {n} * 2);\n}}\n", test(&format!("t{n}")));
    }
    tests += &format!("{} {{\n{check}(third(3) == 1);\n}}\n", test("t6"));
    tests += &format!("{} {{\n{throws}(root(-1));\n}}\n", test("t7"));
    let exam = exam(&[
        ("tests/calc_test.cpp", &tests),
        ("submissions/accepted/calc.h", HEADER),
        ("submissions/accepted/calc.cpp", SOLUTION),
    ]);
    exam.write("submissions/faulty/Calc.h", "int twice(int n);\nint root(int n);\n");
    exam.write("submissions/faulty/calc.cpp", FAULTY);
    let results = exam.grade("");
    let result = result(&results, "faulty", "calc");
    let failures: Vec<_> = failures(result).iter().map(|line| line.replace("Calc.", "")).collect();
    let crash = "runtime-error";
    let verdicts =
        [(1, crash), (2, crash), (3, "time-limit"), (4, "wrong-answer"), (6, crash), (7, crash)];
    assert_eq!(failures, verdicts.map(|(n, verdict)| format!("t{n} {verdict}")));
    assert!(result["doubts"].is_null());
}

#[test]
fn googletest_charges_each_fault_to_its_own_test() {
    if is_installed("/usr/include/gtest/gtest.h") {
        let test = |name: &str| format!("TEST(Calc, {name})");
        grades_each_test_alone("#include <gtest/gtest.h>", test, "EXPECT_TRUE", "EXPECT_ANY_THROW");
    }
}

#[test]
fn a_test_may_hold_many_threads_and_a_missing_header_is_the_machines_fault() {
    if !is_installed("/usr/include/gtest/gtest.h") {
        return;
    }
    let tests = "#include <gtest/gtest.h>\n#include <mutex>\n#include <thread>\n#include \"calc.h\"
    TEST(Calc, threads) {
      std::mutex gate;
      std::thread threads[200];
      gate.lock();
      for (auto& one : threads) one = std::thread([&] { std::lock_guard held(gate); twice(1); });
      gate.unlock();
      for (auto& one : threads) one.join();
    }";
    let solution = "inline int twice(int n) { return 2 * n; }";
    let exam = exam(&[("tests/calc_test.cpp", tests), ("submissions/accepted/calc.h", solution)]);
    exam.write("submissions/ada/calc.h", solution);
    assert_eq!(result(&exam.grade(""), "ada", "calc")["score"], 100.0);

    exam.write("problems/calc/tests/calc_test.cpp", format!("#include <absent/all.hpp>\n{tests}"));
    exam.judge("grade").exits(3);
    let results = exam.results();
    let result = result(&results, "ada", "calc");
    assert_eq!(result["status"], "judge-fault");
    assert!(result["message"].as_str().unwrap().contains("`absent/all.hpp`"), "{result}");
}

#[test]
fn catch2_charges_each_fault_to_its_own_test() {
    if is_installed("/usr/include/catch2/catch.hpp") {
        let include = "#define CATCH_CONFIG_MAIN\n#include \"catch.hpp\"\n\
                       #include <catch2/catch_approx.hpp>\nusing Catch::Approx;";
        let test = |name: &str| format!("TEST_CASE(\"{name}\")");
        grades_each_test_alone(include, test, "REQUIRE", "REQUIRE_THROWS");
    }
}

#[test]
fn a_courses_suite_keeps_its_paths_its_library_and_the_tests_after_a_dropped_one() {
    if !is_installed("/usr/include/gtest/gtest.h") {
        return;
    }
    let tests = r#"#include <gtest/gtest.h>
#include "../../calc.h"
class Skip : public testing::EmptyTestEventListener {
  int failures = 0;
  void OnTestStart(const testing::TestInfo&) override { if (failures) GTEST_SKIP(); }
  void OnTestPartResult(const testing::TestPartResult& part) override { failures += part.failed(); }
};
TEST(Calc, one) { EXPECT_EQ(square(1), 1); }
TEST(Calc, broken) { FAIL(); }
TEST(Calc, two) { EXPECT_EQ(square(2), 4); }
int main(int n, char** words) {
  testing::InitGoogleTest(&n, words);
  testing::UnitTest::GetInstance()->listeners().Append(new Skip);
  return RUN_ALL_TESTS();
}"#;
    let square =
        |header, value| format!("{header}\ninline int square(int n) {{ return {value}; }}");
    let exam = exam(&[
        ("tests/tools/settings/t.cc", tests),
        ("submissions/accepted/calc.h", &square("", "n * n")),
        ("starter/lib/times.h", "int times(int, int);"),
        (
            "starter/lib/times.cpp",
            "#include \"deep/sign.h\"\nint times(int a, int b) { return a SIGN b; }",
        ),
        ("starter/lib/deep/sign.h", "#define SIGN *"),
    ]);
    exam.write("judge.toml", exam.read("judge.toml") + "drop = ['t/Calc.broken']");
    exam.write("submissions/helped/calc.h", square("#include \"lib/times.h\"", "times(n, n)"));
    exam.write("submissions/wrong/calc.h", square("", "n"));
    let results = exam.grade("");
    let failed = ["helped", "wrong"].map(|student| failures(result(&results, student, "calc")));
    assert_eq!(failed, [vec![], vec!["Calc.two wrong-answer"]]);
}

#[test]
fn a_template_that_is_defined_apart_from_its_header_goes_to_a_person() {
    if !is_installed("/usr/include/gtest/gtest.h") {
        return;
    }
    let tests =
        "#include <gtest/gtest.h>\n#include \"calc.h\"\nTEST(C, add) { EXPECT_EQ(add(1, 2), 3); }";
    let heading = "template <class T> T add(T a, T b)";
    let whole = format!("{heading} {{ return a + b; }}");
    let exam = exam(&[("tests/t.cpp", tests), ("submissions/accepted/calc.h", &whole)]);
    exam.write("submissions/apart/calc.h", format!("{heading};"));
    exam.write("submissions/apart/calc.cpp", format!("#include \"calc.h\"\n{whole}"));
    assert_eq!(super::earned(&exam.grade(""), "apart"), (0.0, 100.0));
}
