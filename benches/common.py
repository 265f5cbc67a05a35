"""What the benchmarks share: the release build, scratch exams, timing and made-up classes."""

import json
import os
import random
import resource
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
JUDGE = os.environ.get("JUDGE", str(REPOSITORY / "target/release/judge"))
PROBLEMS = ["magic-cards", "card-flip", "card-combinations"]

# Shares of a class, by extension.
MIX = {"cpp": 40, "java": 25, "py": 25, "php": 10}

# How often 5,467 published Code Jam solutions in C++ include each header.
HEADERS = {
    "vector": 0.41,
    "cstdio": 0.39,
    "algorithm": 0.38,
    "string": 0.27,
    "set": 0.26,
    "fstream": 0.26,
    "map": 0.24,
    "cstring": 0.23,
    "cmath": 0.21,
    "queue": 0.19,
}

# Only 4% of those, from 2014, include <bits/stdc++.h>; the habit has spread since.
INCLUDES_EVERYTHING = 0.25

# How a script would build and run each kind of program.
BUILD = {
    ".c": "gcc -O2 {source} -o program -lm",
    ".cpp": "g++ -O2 {source} -o program",
    ".java": "javac {source}",
}

# The same interpreter as the judge's, and no version manager's slow shim in front of it.
PYTHON = subprocess.check_output(
    ["python3", "-c", "import sys; print(sys.executable, end='')"], text=True
)
RUN = {
    ".c": "./program",
    ".cpp": "./program",
    ".java": "java {stem}",
    ".py": PYTHON + " {source}",
    ".php": "php {source}",
}


@contextmanager
def scratch_exam(problems: Sequence[str] = PROBLEMS, settings: str = "") -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        configure(Path(folder), problems, settings)
        yield Path(folder)


def configure(exam: Path, problems: Sequence[str], settings: str) -> None:
    listed = "".join(f'[[problems]]\nid = "{problem}"\n' for problem in problems)
    write(exam / "judge.toml", f"seed = 1\n{settings}\n{listed}")


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def timed(command: Sequence[str | Path], folder: Path, stdin: str = "") -> float:
    """Seconds that a command took. It must succeed."""
    start = time.perf_counter()
    subprocess.run(
        command, cwd=folder, input=stdin, text=True, stdout=subprocess.DEVNULL, check=True
    )
    return time.perf_counter() - start


def in_pairs(lines: Sequence[str], folder: Path, inside: Sequence[str] = ()) -> float:
    """Seconds that these lines of shell took, two at a time."""
    script = "\n".join(f"({line}) >/dev/null 2>&1 || true" for line in lines)
    return timed([*inside, "xargs", "-r", "-d", "\n", "-P2", "-n1", "sh", "-c"], folder, script)


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(exam: Path, *options: str) -> float:
    return timed([JUDGE, "grade", "--jobs", "2", *options], exam)


def outcomes(exam: Path) -> list[dict[str, Any]]:
    """Every student's result on every problem."""
    students = json.loads((exam / "results/results.json").read_text())["students"]
    return [result for student in students for result in student["problems"]]


def require_all_accepted(exam: Path) -> None:
    assert {result["status"] for result in outcomes(exam)} == {"accepted"}


def known_programs(problem: str, folder: str, extension: str = "*") -> list[Path]:
    return sorted(
        (REPOSITORY / "problems" / problem / "submissions" / folder).glob(f"*.{extension}")
    )


def hand_in(exam: Path, student: int, problem: str, model: Path) -> Path:
    """Hands in a copy of `model` that differs from all others, as source and once built."""
    dice = random.Random(f"{student} {problem}")
    text = model.read_text()
    if model.suffix == ".cpp":
        headers = [name for name, share in HEADERS.items() if dice.random() < share]
        if dice.random() < INCLUDES_EVERYTHING:
            headers = ["bits/stdc++.h"]
        text = "".join(f"#include <{name}>\n" for name in headers) + text
    marks = {".c": "int student_%d;", ".cpp": "int student_%d;", ".java": "class Student%d {}"}
    path = exam / "submissions" / f"student-{student:04}" / problem / model.name
    write(path, f"{text}\n{marks.get(model.suffix, '# student %d') % student}\n")
    return path


def dealt(count: int, mix: dict[str, int]) -> list[str]:
    """Names in the shares of `mix`, shuffled."""
    pool = [extension for extension, share in mix.items() for _ in range(share)]
    names = [pool[place * len(pool) // count] for place in range(count)]
    random.Random(1).shuffle(names)
    return names
