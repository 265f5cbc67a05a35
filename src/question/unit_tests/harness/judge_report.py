"""Reads the judge's order, and reports on tests in a way that printing cannot imitate.

This is imported before any code of the student's. `../report.rs` describes both formats.
"""

import json
import os
import re
import signal
import sys
import time
import traceback
from collections import Counter
from typing import NoReturn

import judge_gradescope
from judge_chance import Chance
from judge_loading import ROOT, Missing, install

Outcome = tuple[str, str, str]
PASSED: Outcome = ("passed", "", "")
SKIPPED: Outcome = ("skipped", "", "")


class Report:
    def __init__(self) -> None:
        order: list[str] = sys.stdin.read().removesuffix("\n").split("\n")
        self.secret, limit, seed, *wanted = order
        self.wanted = set(wanted)
        self.seconds = int(limit) / 1000
        self.started = 0.0
        self.namesakes: Counter[str] = Counter()
        self.channel = os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)

        modules, *self.all_files = sys.argv[1:]
        del sys.argv[1:]
        named = {test.partition("::")[0] for test in wanted}
        self.files = [file for file in self.all_files if file in named or not named]
        install(modules.split(","), self.all_files)
        judge_gradescope.install(ROOT)
        judge_gradescope.redirect_paths(ROOT)
        self.chance = Chance(seed, self.all_files)

    def identify(self, name: str) -> str:
        """Tests of one name are told apart by their order, which no program's run changes."""
        self.namesakes[name] += 1
        return f"{name}#{self.namesakes[name]}"

    def wants(self, test: str) -> bool:
        return not self.wanted or test in self.wanted

    def send(self, **event: object) -> None:
        line = f"\n{self.secret} {json.dumps(event, ensure_ascii=False)}\n"
        os.write(self.channel, line.encode(errors="replace"))

    def start(self, test: str) -> None:
        self.send(event="start", id=test)
        # What a test prints here must not count towards the limit on output either.
        sys.stderr = sys.__stdout__
        self.chance.restart(test)
        Missing.used = None
        self.started = time.process_time()
        signal.setitimer(signal.ITIMER_PROF, self.seconds)

    def end(self, test: str, title: str, function: object, outcome: Outcome) -> None:
        """`title` is the test's file, `::`, and its name as the framework shows it."""
        signal.setitimer(signal.ITIMER_PROF, 0)
        file, _, name = title.partition("::")
        ending, message, detail = outcome
        if missing := Missing.needed_by(function):
            ending, message, detail = "unbuilt", missing, ""
        if ending != "passed" and hasattr(function, "__hide_errors__"):
            message, detail = str(function.__hide_errors__), ""
        self.send(
            event="end",
            id=test,
            file=file,
            name=re.sub(r" at 0x[0-9a-f]+", "", name.replace("::", ".")),
            ending=ending,
            message=message[:1000],
            detail=detail[-1000:],
            cpu_ms=round((time.process_time() - self.started) * 1000),
            weight=getattr(function, "__weight__", None),
            score=None if missing else getattr(function, "__score__", None),
            visibility=getattr(function, "__visibility__", None),
        )

    def skipped(self, title: str) -> None:
        self.end(title, title, None, SKIPPED)

    def broken(self, error: BaseException) -> None:
        _, message, detail = outcome_of(error)
        cause = None
        if isinstance(error, EOFError):
            cause = "prompt"
        elif isinstance(error, (ImportError, NameError, AttributeError)) and not detail:
            cause = None if isinstance(error, ModuleNotFoundError) else "name"
        self.send(event="broken", message=message[:1000], detail=detail[-1000:], cause=cause)

    def untidy(self, scope: str, error: BaseException) -> None:
        _, message, detail = outcome_of(error)
        self.send(event="untidy", scope=scope, message=message[:1000], detail=detail[-1000:])

    def finish(self) -> NoReturn:
        self.send(event="done")
        sys.stderr.flush()
        # A thread that the student left running must not hold the run up.
        os._exit(0)


def outcome_of(error: BaseException, is_check: bool = False) -> Outcome:
    """The error in words, and the last lines of the student's own code that led to it."""
    notes = [f"{note}\n" for note in getattr(error, "__notes__", [])]
    while type(error).__name__.endswith("ExceptionGroup"):
        error = getattr(error, "exceptions")[0]  # noqa: B009
    frames = traceback.StackSummary()
    for frame in traceback.extract_tb(error.__traceback__, limit=-20):
        frame.filename = frame.filename.removeprefix(ROOT + "/")
        if not frame.filename.startswith(("/", "<", "tests/", "judge_harness/")):
            frames.append(frame)
    error.__dict__.pop("__notes__", None)
    *place, message = traceback.format_exception_only(type(error), error)
    detail = "".join(frames.format()[-4:] + place + notes)
    ending = "failed" if is_check or isinstance(error, AssertionError) else "error"
    return ending, message.strip().replace(ROOT + "/", ""), detail.replace(ROOT + "/", "")
