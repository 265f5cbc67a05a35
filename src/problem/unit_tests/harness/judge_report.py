"""Reads the judge's order, and reports on tests in a way that printing cannot imitate.

This is imported before any code of the student's. `../report.rs` describes both formats.
"""

import json
import os
import random
import signal
import sys
import time
import traceback
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType, TracebackType

import judge_gradescope

ROOT = os.getcwd()
IMPORTED = ".imported"


class WithoutTrials(SourceFileLoader):
    """Imports the copy of a module that lacks its top-level prompts and test calls."""

    def get_data(self, path: str) -> bytes:
        return super().get_data(path + IMPORTED if path == self.path else path)


class OwnModulesFirst:
    """Finds the modules that the problem asks for, even one that is named like a standard one.

    The student's other files come last on the path, so that none can stand in for a library.
    """

    def __init__(self, names: list[str]) -> None:
        self.names = names

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.names:
            return None
        spec = PathFinder.find_spec(name, path or [ROOT])
        if spec and spec.origin and os.path.exists(spec.origin + IMPORTED):
            spec.loader = WithoutTrials(name, spec.origin)
        return spec


class Report:
    def __init__(self) -> None:
        order: list[str] = sys.stdin.read().removesuffix("\n").split("\n")
        self.secret, limit, self.seed, *self.wanted = order
        self.seconds = int(limit) / 1000
        self.started = 0.0
        self.channel = os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)

        modules, *files = sys.argv[1:]
        del sys.argv[1:]
        named = {test.partition("::")[0] for test in self.wanted}
        self.files = [file for file in files if file in named or not named]
        folders = sorted({os.path.dirname(file) for file in files} | {"tests"})
        sys.path += [*(os.path.join(ROOT, folder) for folder in folders), ROOT]
        sys.meta_path.insert(0, OwnModulesFirst(["tests", *modules.split(",")]))
        judge_gradescope.install(ROOT)
        random.seed(self.seed)

    def send(self, **event: object) -> None:
        line = f"\n{self.secret} {json.dumps(event, ensure_ascii=False)}\n"
        os.write(self.channel, line.encode(errors="replace"))

    def start(self, test: str) -> None:
        self.send(event="start", id=test)
        # What a test prints here must not count towards the limit on output either.
        sys.stderr = sys.__stdout__
        # Every student meets the same random numbers, whichever tests ran before.
        random.seed(self.seed + test)
        self.started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, self.seconds)

    def end(self, test: str, function: object, ending: str, message: str, detail: str) -> None:
        signal.setitimer(signal.ITIMER_PROF, 0)
        file, _, name = test.partition("::")
        if ending != "passed" and hasattr(function, "__hide_errors__"):
            message, detail = str(function.__hide_errors__), ""
        self.send(
            event="end",
            id=test,
            file=file,
            name=name.replace("::", "."),
            ending=ending,
            message=message[:1000],
            detail=detail[-1000:],
            cpu_ms=round((time.process_time() - self.started) * 1000),
            weight=getattr(function, "__weight__", None),
            score=getattr(function, "__score__", None),
            visibility=getattr(function, "__visibility__", None),
        )

    def broken(self, message: str, detail: str) -> None:
        self.send(event="broken", message=message[:1000], detail=detail[-1000:])


def describe(error: BaseException, trace: TracebackType | None) -> tuple[str, str]:
    """The error in words, and the last lines of the student's own code that led to it."""
    frames = traceback.StackSummary()
    for frame in traceback.extract_tb(trace, limit=-20):
        frame.filename = frame.filename.removeprefix(ROOT + "/")
        if not frame.filename.startswith(("/", "<", "tests/", "judge_harness/")):
            frames.append(frame)
    *place, message = traceback.format_exception_only(type(error), error)
    detail = "".join(frames.format()[-4:] + place)
    return message.strip().replace(ROOT + "/", ""), detail.replace(ROOT + "/", "")
