"""Runs the instructor's pytest tests."""

import gc
import importlib.util
import inspect
import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any

from judge_loading import ROOT, is_the_students
from judge_report import PASSED, SKIPPED, Report, outcome_of

DEBIANS = "/usr/lib/python3/dist-packages"

# Debian's pytest serves an interpreter that has none. Its plug-ins suit no other.
if not importlib.util.find_spec("pytest"):
    sys.path.append(DEBIANS)
# Starting pytest makes many objects and little garbage.
gc.disable()

import pytest

Wrapper = Generator[None, Any, None]

SETTINGS = ["pytest.ini", ".pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg"]

# Without its plug-in, pytest only warns of such a mark, and the test means something else.
PLUG_INS = {
    "anyio": "anyio",
    "asyncio": "pytest-asyncio",
    "dependency": "pytest-dependency",
    "flaky": "pytest-rerunfailures",
    "limit_memory": "pytest-memray",
    "order": "pytest-order",
    "repeat": "pytest-repeat",
    "timeout": "pytest-timeout",
    "trio": "pytest-trio",
}


class Listener:
    def __init__(self, report: Report) -> None:
        self.report = report
        self.ids: dict[pytest.Item, str] = {}
        self.outcome = SKIPPED

    def lacks(self, place: str, what: str) -> None:
        self.report.send(event="lacks", message=f"{place} needs {what}, which is not installed")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests(self) -> Wrapper:
        if failure := (yield).excinfo:
            self.report.broken(failure[1].__cause__ or failure[1])

    @pytest.hookimpl(hookwrapper=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> Wrapper:
        # Every test runs, and in this process.
        vars(config.option).update(maxfail=0, stepwise=False, numprocesses=0, dist="no")
        yield

    def pytest_configure(self, config: pytest.Config) -> None:
        sys.path.append(DEBIANS)
        for file in self.report.files:
            if file.endswith(".py"):
                config.addinivalue_line("python_files", f"{ROOT}/{file}")
            else:
                config.option.doctestglob.append(f"{ROOT}/{file}")

    def pytest_sessionstart(self) -> None:
        gc.freeze()
        gc.enable()

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        file = str(collection_path.relative_to(ROOT))
        return (file in self.report.all_files and file not in self.report.files) or None

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        self.report.chance.restart(collector.nodeid)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.skipped:
            self.note_skip(report.nodeid, report.longrepr)
            self.report.skipped(report.nodeid)

    def note_skip(self, place: str, reason: object) -> None:
        if module := str(reason).replace("\\", "").partition("could not import '")[2]:
            self.lacks(place, "the module " + module.partition("'")[0])

    def pytest_exception_interact(self, call: pytest.CallInfo[Any]) -> None:
        if call.when == "collect" and call.excinfo:
            self.report.broken(call.excinfo.value.__cause__ or call.excinfo.value)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        # The text between brackets may hold an address or the time.
        self.ids[item] = self.report.identify(item.nodeid.partition("[")[0])
        known = [line.split(":")[0].split("(")[0] for line in item.config.getini("markers")]
        for mark in item.iter_markers():
            if mark.name in PLUG_INS and mark.name not in known:
                self.lacks(item.nodeid, PLUG_INS[mark.name])

    def pytest_deselected(self, items: list[pytest.Item]) -> None:
        for item in items:
            self.report.skipped(item.nodeid)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        def is_wanted(item: pytest.Item) -> bool:
            origin = getattr(getattr(item, "obj", None), "__module__", None)
            return self.report.wants(self.ids[item]) and not is_the_students(origin)

        items[:] = filter(is_wanted, items)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> Wrapper:
        is_claimed = {"anyio_backend", "event_loop"}.intersection(pyfuncitem.fixturenames)
        is_claimed.update(mark.name for mark in pyfuncitem.iter_markers() if mark.name in PLUG_INS)
        if inspect.iscoroutinefunction(pyfuncitem.obj) and not is_claimed - {"timeout"}:
            said = f"{pyfuncitem.nodeid} is async, and no plug-in runs it"
            self.report.send(event="refused", message=f"{said}. Mark it `pytest.mark.asyncio`")
        yield

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Wrapper:
        self.outcome = SKIPPED
        self.report.start(self.ids[item])
        if failure := (yield).excinfo:
            self.outcome = outcome_of(failure[1])
        self.report.end(self.ids[item], item.nodeid, getattr(item, "obj", None), self.outcome)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, call: pytest.CallInfo[Any]) -> Wrapper:
        step = (yield).get_result()
        if self.outcome not in (SKIPPED, PASSED):
            return
        if step.failed and call.excinfo and "doctest" not in type(call.excinfo.value).__module__:
            error = call.excinfo.value
            self.outcome = outcome_of(error, isinstance(error, pytest.fail.Exception))
        elif step.failed:
            self.outcome = ("failed", str(step.longrepr).replace(ROOT + "/", ""), "")
        elif step.skipped:
            self.note_skip(step.nodeid, step.longrepr)
        elif step.when == "call":
            self.outcome = PASSED

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if str(report.outcome) == "rerun":
            self.outcome = SKIPPED


def main() -> None:
    report = Report()
    settings = [path for name in SETTINGS if os.path.exists(path := f"tests/{name}")]
    options = [
        *("-c", [*settings, os.devnull][0], "--rootdir=.", "--confcutdir=tests", "--strict-config"),
        *("--import-mode=importlib", "--continue-on-collection-errors", "--tb=no", "-qs"),
        *("-pno:randomly", "tests"),
    ]
    try:
        pytest.main(options, [Listener(report)])
    except BaseException as error:  # noqa: BLE001
        report.broken(error)
    report.finish()


main()
