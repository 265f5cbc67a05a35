"""Runs the instructor's unittest tests."""

import importlib
import os
import unittest
from collections.abc import Iterator
from typing import Any

from judge_report import Report, describe


class Listener(unittest.TestResult):
    def __init__(self, report: Report, ids: dict[int, str]) -> None:
        super().__init__()
        self.report, self.ids = report, ids
        self.outcome = ("skipped", "", "")

    def startTest(self, test: unittest.TestCase) -> None:
        self.outcome = ("skipped", "", "")
        self.report.start(self.ids[id(test)])

    def stopTest(self, test: unittest.TestCase) -> None:
        function = getattr(test, test._testMethodName, None)
        self.report.end(self.ids[id(test)], function, *self.outcome)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = ("passed", "", "")

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        if id(test) not in self.ids:
            self.report.broken(*describe(err[1], err[2]))
        elif self.outcome[0] == "skipped":
            ending = "failed" if isinstance(err[1], AssertionError) else "error"
            self.outcome = (ending, *describe(err[1], err[2]))

    def addFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.addError(test, err)

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self.addError(test, err)


def flattened(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for part in suite:
        yield from flattened(part) if isinstance(part, unittest.TestSuite) else [part]


def main() -> None:
    report = Report()
    tests: dict[str, unittest.TestCase] = {}
    for file in report.files:
        try:
            module = importlib.import_module(file.removesuffix(".py").replace("/", "."))
        except BaseException as error:  # noqa: BLE001
            report.broken(*describe(error, error.__traceback__))
            continue
        for test in flattened(unittest.defaultTestLoader.loadTestsFromModule(module)):
            # A class that was only imported is another file's, or the student's own.
            if type(test).__module__ in (module.__name__, "doctest"):
                tests[f"{file}::{test.id().removeprefix(module.__name__ + '.')}"] = test
    chosen = [tests[name] for name in report.wanted or tests if name in tests]
    ids = {id(test): name for name, test in tests.items()}
    unittest.TestSuite(chosen).run(Listener(report, ids))
    # A thread that the student left running must not hold the run up.
    os._exit(0)


main()
