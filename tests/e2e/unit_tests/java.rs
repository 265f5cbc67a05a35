use super::{exam, failures, is_installed};
use crate::support::result;

const JUNIT_5: &str = "
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalcTest {
  @ParameterizedTest @ValueSource(ints = {1, 2, 3, 4})
  void twice(int n) { assertEquals(n + n, Calc.twice(n)); }
  @Test void refuses() { assertThrows(Throwable.class, () -> Calc.divide(1, 0)); }
  @Test @Disabled void later() { fail(); }
}";

const JUNIT_4: &str = "
public class MemoryTest {
  Memory memory = new Memory();
  @org.junit.Test public void empty() { org.junit.Assert.assertEquals(0, memory.value); }
}";

const DIVIDE: &str = "static int divide(int a, int b) { return a / b; }";
const TWICE: &str = "static int twice(int n) { return 2 * n; }";

#[test]
fn junit_4_and_5_charge_each_fault_to_its_own_test() {
    if !is_installed("/usr/share/java/junit-vintage-engine.jar") {
        return;
    }
    let memory = "class Memory { int value; }";
    let exam = exam(&[
        ("tests/CalcTest.java", JUNIT_5),
        ("tests/MemoryTest.java", JUNIT_4),
        ("submissions/accepted/Calc.java", &format!("public class Calc {{ {TWICE} {DIVIDE} }}")),
        ("submissions/accepted/Memory.java", memory),
    ]);
    let faulty =
        "static int twice(int n) { if (n == 2) System.exit(0); while (n == 3); return 2 * n; }";
    exam.write("submissions/faulty/src/Calc.java", format!("class Calc {{ {faulty} {DIVIDE} }}"));
    exam.write("submissions/faulty/src/Memory.java", memory);
    exam.write("submissions/faulty/src/CalcTest.java", "import org.junit.*; does not compile");
    exam.write(
        "submissions/partial/Calc-1.java",
        format!("package hw;\npublic class Calc {{ {TWICE} }}"),
    );
    let results = exam.grade("");

    let faulty = result(&results, "faulty", "calc");
    assert_eq!(failures(faulty), ["twice#2 runtime-error", "twice#3 time-limit"]);
    assert_eq!(faulty["cases"].as_array().unwrap().len(), 6);
    let partial = result(&results, "partial", "calc");
    assert_eq!(failures(partial), ["empty runtime-error", "refuses runtime-error"]);
    assert_eq!(partial["doubts"][0]["cause"], "tests-cannot-run");
}

#[test]
fn ignored_tests_can_be_run_and_a_renamed_class_is_found_and_tried() {
    if !is_installed("/usr/share/java/junit-vintage-engine.jar") {
        return;
    }
    let tests = "import org.junit.*;\npublic class CalcTest {
      @Test public void zero() { Assert.assertEquals(0, Calc.twice(0)); }
      @Ignore(\"later (maybe)\") @Test public void one() { Assert.assertEquals(2, Calc.twice(1)); }
    }";
    let setting = "junit.jupiter.conditions.deactivate=org.junit.*DisabledCondition";
    let exam = exam(&[
        ("tests/CalcTest.java", tests),
        ("tests/junit-platform.properties", setting),
        ("submissions/accepted/Calc.java", &format!("class Calc {{ {TWICE} }}")),
    ]);
    let tripling = TWICE.replace('2', "3");
    exam.write("submissions/ada/Mine.java", format!("public class Mine {{ {tripling} }}"));
    exam.write(
        "submissions/ada/Main.java",
        "class Main { public static void main(String[] a) {} }",
    );
    let results = exam.grade("");
    let renamed = result(&results, "ada", "calc");
    assert_eq!(failures(renamed), ["one runtime-error", "zero runtime-error"]);
    assert_eq!(renamed["doubts"][0]["at_stake"], 50.0, "{renamed}");

    exam.write("problems/calc/tests/CalcTest.java", format!("import org.absent.Mock;\n{tests}"));
    exam.judge("check calc").exits(3).says("`org.absent`");
}

#[test]
fn weights_suites_mocks_and_checked_exceptions_work_as_in_junit() {
    if !is_installed("/usr/share/java/mockito-core.jar") {
        return;
    }
    let tests = "import org.junit.*;\npublic class CalcTest {
      static java.util.function.IntSupplier mock = org.mockito.Mockito.mock(java.util.function.IntSupplier.class);
      @Test @GradedTest(points = 1) public void zero() { Assert.assertEquals(0, Calc.twice(mock.getAsInt())); }
      @Test @GradedTest(points = 9) public void one() { Assert.assertEquals(2, Calc.twice(1)); }
    }";
    let suite = "@org.junit.runner.RunWith(org.junit.runners.Suite.class)
      @org.junit.runners.Suite.SuiteClasses(CalcTest.class) public class All {}";
    let annotation = "import java.lang.annotation.*;
      @Retention(RetentionPolicy.RUNTIME) @interface GradedTest { double points(); }";
    let exam = exam(&[
        ("tests/CalcTest.java", tests),
        ("tests/All.java", suite),
        ("tests/mockito-extensions/org.mockito.plugins.MockMaker", "mock-maker-inline"),
        ("tests/GradedTest.java", annotation),
        ("submissions/accepted/Calc.java", &format!("class Calc {{ {TWICE} }}")),
    ]);
    exam.configure(&["calc"], "");
    let source = "class Calc { static int twice(int n) throws Exception { return n; } }";
    let result = exam.test("calc", "Calc.java", source);
    assert_eq!(failures(&result), ["one wrong-answer"]);
    assert!(result["score"] == 10.0 && result["doubts"].is_null(), "{result}");
}
