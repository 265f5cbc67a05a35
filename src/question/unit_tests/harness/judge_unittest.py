"""Runs the instructor's unittest tests and doctests."""

import importlib
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from judge_loading import is_among_tests, is_the_students
from judge_report import PASSED, SKIPPED, Report, outcome_of


class Listener(unittest.TestResult):
    def __init__(self, report: Report, ids: dict[int, str]) -> None:
        super().__init__()
        self.report, self.ids = report, ids
        self.outcome = SKIPPED
        self.last = ""
        # Gradescope's runner and others keep what is printed, and tests may count on that.
        tests = Path("tests").rglob("*.py")
        self.buffer = any(b"sys.stdout.getvalue" in path.read_bytes() for path in tests)

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.outcome, self.last = SKIPPED, self.ids[id(test)]
        self.report.start(self.last)

    def stopTest(self, test: unittest.TestCase) -> None:
        super().stopTest(test)
        name, function = self.ids[id(test)], getattr(test, test._testMethodName, None)
        self.report.end(name, name.rpartition("#")[0], function, self.outcome)
        self.outcome = SKIPPED

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = PASSED

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        if test.id().startswith("setUp"):
            self.report.skipped(f"::{test.id()}")

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if id(test) in self.ids:
            self.outcome = outcome_of(err[1]) if self.outcome is SKIPPED else self.outcome
        elif test.id().startswith("tearDown"):
            end = "." if test.id().startswith("tearDownClass") else "::"
            self.report.untidy(self.last.rpartition(end)[0] + end, err[1])
        else:
            self.report.broken(err[1])

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for part in suite:
        yield from flattened(part) if isinstance(part, unittest.TestSuite) else [part]


def module_name(file: str) -> str:
    return file.removesuffix(".py").replace("/", ".")


def tests_in(file: str, report: Report) -> Iterator[unittest.TestCase]:
    if not file.endswith(".py"):
        import judge_doctest

        yield from judge_doctest.tests_in(file)
        return
    others = [module_name(other) for other in report.all_files if other != file]
    module = importlib.import_module(module_name(file))
    for test in flattened(unittest.defaultTestLoader.loadTestsFromModule(module)):
        examples, origin = getattr(test, "_dt_test", None), type(test).__module__
        if examples and not is_among_tests(str(examples.filename)):
            said = f"{file} runs the docstring of {examples.name}, which each student can rewrite"
            report.send(
                event="refused", message=f"{said}. Put its examples in a text file in tests/"
            )
        # A class that was only imported is the student's own, or runs with its own file.
        elif not is_the_students(origin) and not {origin, f"tests.{origin}"} & set(others):
            yield test


def main() -> None:
    report = Report()
    tests: dict[str, unittest.TestCase] = {}
    for file in report.files:
        report.chance.restart(file)
        try:
            for test in tests_in(file, report):
                name = test.id().removeprefix(module_name(file) + ".")
                tests[report.identify(f"{file}::{name}")] = test
        except unittest.SkipTest:
            report.skipped(file)
        except BaseException as error:  # noqa: BLE001
            report.broken(error)
    ids = {id(test): name for name, test in tests.items()}
    chosen = [test for name, test in tests.items() if report.wants(name)]
    unittest.TestSuite(chosen).run(Listener(report, ids))
    report.finish()


main()
