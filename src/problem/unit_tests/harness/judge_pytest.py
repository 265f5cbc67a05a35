"""Runs the instructor's pytest tests."""

import gc
import os
import sys
from collections.abc import Generator
from typing import Any

from judge_report import Report, describe

# The interpreter's own pytest comes first. Debian's serves one that has none.
sys.path.append("/usr/lib/python3/dist-packages")
# Starting pytest makes many objects and little garbage.
gc.disable()

import pytest

SETTINGS = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"]
UNUSED_PLUGINS = ["cacheprovider", "doctest", "faulthandler", "junitxml", "pastebin", "stepwise"]


class Listener:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.outcome = ("skipped", "", "")

    def pytest_sessionstart(self) -> None:
        gc.freeze()
        gc.enable()

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        if wanted := set(self.report.wanted):
            items[:] = [item for item in items if item.nodeid in wanted]

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            error = call.excinfo.value.__cause__ or call.excinfo.value
            self.report.broken(*describe(error, error.__traceback__))

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        self.outcome = ("skipped", "", "")
        self.report.start(item.nodeid)
        yield
        self.report.end(item.nodeid, getattr(item, "obj", None), *self.outcome)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Generator[None, Any, None]:
        step = (yield).get_result()
        if self.outcome[0] in ("failed", "error"):
            return
        if step.failed and call.excinfo:
            error = call.excinfo.value
            is_check = isinstance(error, (AssertionError, pytest.fail.Exception))
            self.outcome = ("failed" if is_check else "error", *describe(error, call.excinfo.tb))
        elif step.failed:
            self.outcome = ("failed", str(step.longrepr), "")
        elif step.passed and step.when == "call":
            self.outcome = ("passed", "", "")


def main() -> None:
    report = Report()
    settings = [path for name in SETTINGS if os.path.exists(path := f"tests/{name}")]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    options = [
        *("-c", [*settings, os.devnull][0], "-o", "addopts=", "--rootdir=.", "--confcutdir=tests"),
        *("--import-mode=importlib", "--continue-on-collection-errors", "--tb=no", "-qs"),
        *(f"-pno:{plugin}" for plugin in UNUSED_PLUGINS),
    ]
    pytest.main(options + report.files, [Listener(report)])
    # A thread that the student left running must not hold the run up.
    os._exit(0)


main()
