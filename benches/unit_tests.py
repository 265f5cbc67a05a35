"""200 students on 20 unit tests: the judge, against `xargs -P2` over the framework's own runner.

Usage: unit_tests.py [pytest | junit] [STUDENTS]. The baseline has no sandbox and no limits.
"""

import os
import sys
from dataclasses import dataclass

from common import cpu_of_children, grade, require_all_accepted, scratch_exam, timed, write

TESTS = 20
JARS = "junit-platform-console junit-jupiter-api junit-jupiter-engine opentest4j picocli"
CLASS_PATH = ":".join(f"/usr/share/java/{jar}.jar" for jar in JARS.split())


@dataclass
class Framework:
    test_file: str
    tests: str
    program_file: str
    # With a place for the student's number, so that no two programs are the same.
    program: str
    # Run in a student's folder, with the folder of the tests in $0.
    runner: str


def pytest() -> Framework:
    tests = "".join(f"def test_{n}():\n    assert twice({n}) == {2 * n}\n" for n in range(TESTS))
    return Framework(
        "test_calc.py",
        "from calc import twice\n" + tests,
        "calc.py",
        "STUDENT = %d\ndef twice(n):\n    return 2 * n\n",
        'python3 -m pytest -q -p no:cacheprovider "$0"',
    )


def junit() -> Framework:
    tests = "".join(
        f"@Test void test{n}() {{ Assertions.assertEquals({2 * n}, Calc.twice({n})); }}\n"
        for n in range(TESTS)
    )
    return Framework(
        "CalcTest.java",
        f"import org.junit.jupiter.api.*;\nclass CalcTest {{\n{tests}}}\n",
        "Calc.java",
        "class Calc { int student = %d; static int twice(int n) { return 2 * n; } }\n",
        f'javac -nowarn -cp {CLASS_PATH} -d . Calc.java "$0"/CalcTest.java && '
        f"java -cp {CLASS_PATH}:. org.junit.platform.console.ConsoleLauncher "
        "-c CalcTest --fail-if-no-tests",
    )


def measure(name: str, framework: Framework, students: int) -> None:
    with scratch_exam(["calc"]) as exam:
        problem = exam / "problems/calc"
        write(problem / "tests" / framework.test_file, framework.tests)
        write(problem / "submissions/accepted" / framework.program_file, framework.program % -1)
        folders = [exam / f"submissions/student-{number:04}" for number in range(students)]
        for number, folder in enumerate(folders):
            write(folder / framework.program_file, framework.program % number)

        at_start = cpu_of_children()
        ours = grade(exam)
        between = cpu_of_children()
        require_all_accepted(exam)
        script = f'cd "$1" && {framework.runner}'
        command = ["xargs", "-P2", "-n1", "sh", "-c", script, str(problem / "tests")]
        theirs = timed(command, exam, "".join(f"{folder}\n" for folder in folders))
        print(
            f"{name}, {students} students: judge {ours:.1f} s ({between - at_start:.1f} s of CPU), "
            f"xargs -P2 {theirs:.1f} s ({cpu_of_children() - between:.1f} s of CPU)"
        )


def main() -> None:
    # Both sides must use one interpreter, and Debian's has pytest.
    os.environ["PATH"] = "/usr/bin:" + os.environ["PATH"]
    frameworks = {"pytest": pytest(), "junit": junit()}
    students = next((int(word) for word in sys.argv[1:] if word.isdigit()), 200)
    for name in [word for word in sys.argv[1:] if word in frameworks] or list(frameworks):
        measure(name, frameworks[name], students)


if __name__ == "__main__":
    main()
