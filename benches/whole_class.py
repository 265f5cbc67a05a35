"""A class graded cold and again unchanged, beside what an instructor would script.

Usage: whole_class.py [N]

The script takes long and is the same work for each student, so it may be timed on every Nth student
of each language and its time scaled up. The judge always grades them all.
"""

import shlex
import subprocess
import sys
from pathlib import Path

from common import (
    JUDGE,
    MIX,
    PROBLEMS,
    grade,
    hand_in,
    known_programs,
    languages,
    require_all_accepted,
    scratch_exam,
    timed,
)

BUILD = {".cpp": "g++ -O2 {source} -o program", ".java": "javac {source}"}

# The same interpreter as the judge's, and no version manager's slow shim in front of it.
PYTHON = subprocess.check_output(
    ["python3", "-c", "import sys; print(sys.executable, end='')"], text=True
)
RUN = {
    ".cpp": "./program",
    ".java": "java {stem}",
    ".py": PYTHON + " {source}",
    ".php": "php {source}",
}

OJ = "oj test -d {cases} -c {command} 2>/dev/null"
LOOP = (
    'for i in {cases}/*.in; do timeout 5 ./program <"$i" | diff -b - "${{i%in}}out" || exit 1; done'
)


def write_cases(exam: Path, problem: str) -> Path:
    """The judge's own cases, named as oj wants them."""
    timed([JUDGE, "package", problem, "packages"], exam)
    cases = exam / "cases" / problem
    cases.mkdir(parents=True)
    for path in (exam / "packages" / problem.replace("-", "")).glob("data/*/*.in"):
        path.rename(cases / path.name)
        path.with_suffix(".ans").rename(cases / f"{path.stem}.out")
    return cases


def scripted(exam: Path, sources: list[Path], test: str) -> float:
    """Builds everything, then tests everything, two at a time."""

    def in_parallel(lines: list[str]) -> float:
        return timed(["xargs", "-d", "\n", "-P2", "-n1", "sh", "-c"], exam, "\n".join(lines))

    cases = {problem: write_cases(exam, problem) for problem in PROBLEMS}
    builds, tests = [], []
    for source in sources:
        enter = f"cd {shlex.quote(str(source.parent))} && "
        names = {"source": source.name, "stem": source.stem}
        if source.suffix in BUILD:
            builds.append(enter + BUILD[source.suffix].format(**names))
        command = shlex.quote(RUN[source.suffix].format(**names))
        tests.append(enter + test.format(cases=cases[source.parent.name], command=command))
    return in_parallel(builds) + in_parallel(tests)


def compare(title: str, students: int, mix: dict[str, int], test: str, every: int) -> None:
    with scratch_exam() as exam:
        sources = [
            hand_in(exam, student, problem, known_programs(problem, "accepted", extension)[0])
            for student, extension in enumerate(languages(students, mix))
            for problem in PROBLEMS
        ]
        cold = grade(exam)
        require_all_accepted(exam)
        again = grade(exam)
        some = sorted(sources, key=lambda source: (source.suffix, source.parent.name))[::every]
        script = scripted(exam, some, test) * len(sources) / len(some)
    print(f"{title}, {len(sources)} programs")
    print(f"  script     {script:7.1f} s")
    print(f"  judge      {cold:7.1f} s  {script / cold:.2f} times as fast")
    print(f"  unchanged  {again:7.2f} s  {again / cold:.2%} of cold", flush=True)


if __name__ == "__main__":
    compare("C++ alone, against g++, timeout and diff", 20, {"cpp": 1}, LOOP, 1)
    compare("Four languages, against oj test", 200, MIX, OJ, int([*sys.argv, "1"][1]))
