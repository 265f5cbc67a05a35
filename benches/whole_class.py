"""A realistic class graded cold and again unchanged, beside what an instructor would script.

Usage: whole_class.py [STUDENTS] [N] [LOOPS]

The script takes hours, so it may be timed on every Nth program that ends, and its time scaled up.
Every program that loops is then run under a tenth of its limit, and each time-out is counted whole.
The judge always grades them all. The script gives an endless loop the whole limit on every case,
which flatters the judge, so with LOOPS set to 0 the class has no such program.
"""

import shlex
import sys
from collections import Counter
from pathlib import Path

from classes import REALISTIC, Program, make_class
from common import BUILD, JUDGE, MIX, PROBLEMS, RUN, grade, in_pairs, outcomes, scratch_exam, timed

# The judge's default limits.
SECONDS = {".cpp": 3, ".java": 9, ".py": 6, ".php": 6}

# Some loops fill memory or print without end, and oj keeps all that they print.
OJ = (
    "ulimit -d 3000000 && oj test --tle {seconds} -d {cases} -c {command} 2>&1"
    " | grep -c 'FAILURE] TLE' > time-outs"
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


def scripted(exam: Path, cases: dict[str, Path], sources: list[Path], share: float = 1) -> float:
    """Builds everything, then tests everything, two at a time, under this share of the limits."""
    builds, tests = [], []
    for source in sources:
        enter = f"cd {shlex.quote(str(source.parent))} && "
        names = {"source": source.name, "stem": source.stem}
        if source.suffix in BUILD:
            builds.append(enter + BUILD[source.suffix].format(**names))
        command = shlex.quote(RUN[source.suffix].format(**names))
        folder, seconds = cases[source.parent.name], SECONDS[source.suffix] * share
        tests.append(enter + OJ.format(cases=folder, seconds=seconds, command=command))
    return in_pairs(builds, exam) + in_pairs(tests, exam)


def estimated(exam: Path, cases: dict[str, Path], programs: list[Program], every: int) -> float:
    programs = sorted(programs, key=lambda one: (one.path.suffix, one.path.parent.name, one.kind))
    some = [program.path for program in programs[every // 2 :: every]]
    return scripted(exam, cases, some) * len(programs) / len(some)


def with_whole_time_outs(
    exam: Path, cases: dict[str, Path], programs: list[Program], share: float
) -> float:
    sources = [program.path for program in programs]
    seconds = scripted(exam, cases, sources, share)
    whole = sum(
        int(own.with_name("time-outs").read_text()) * SECONDS[own.suffix] for own in sources
    )
    return seconds + whole * (1 - share) / 2


def main(students: int = 200, every: int = 1, has_loops: int = 1) -> None:
    with scratch_exam() as exam:
        kinds = REALISTIC if has_loops else REALISTIC | {"loop": 0}
        programs = make_class(exam, students, MIX, kinds)
        cold, again = grade(exam), grade(exam)
        statuses = Counter(result["status"] for result in outcomes(exam))
        assert statuses["accepted"] >= sum(program.kind == "right" for program in programs)
        print(f"{len(programs)} programs: {dict(statuses)}")
        print(f"  judge                 {cold:7.1f} s")
        print(f"  judge, unchanged      {again:7.2f} s  {again / cold:.2%} of cold", flush=True)

        cases = {problem: write_cases(exam, problem) for problem in PROBLEMS}
        ending = estimated(exam, cases, [one for one in programs if one.kind != "loop"], every)
        print(f"  script, but no loops  {ending:7.1f} s  {ending / cold:.2f} x", flush=True)
        if not has_loops:
            return
        loops = [one for one in programs if one.kind == "loop"]
        script = ending + with_whole_time_outs(exam, cases, loops, 1 if every == 1 else 0.1)
        print(f"  script                {script:7.1f} s  {script / cold:.2f} x")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
