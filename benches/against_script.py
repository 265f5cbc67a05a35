"""One problem's class, graded cold, beside the script that an instructor would write.

against_script.py java|py [STUDENTS]     a made-up class: 20 cases, and a third of it wrong
against_script.py EXAM SECONDS [N]       every Nth hand-in of an exam, with that time limit

The script builds each program and runs it under `timeout` into `diff`, two programs at a time. It has
no sandbox for each, but as a whole it runs in one of bubblewrap's, which costs it nothing.
"""

import random
import shlex
import shutil
import sys
from pathlib import Path

from classes import with_slip
from common import (
    BUILD,
    JUDGE,
    RUN,
    grade,
    hand_in,
    in_pairs,
    known_programs,
    outcomes,
    scratch_exam,
    timed,
)

MODEL, PROBLEM = "magic-cards", "tricks"
CASES = 20


def made_up(exam: Path, extension: str, students: int) -> None:
    timed([JUDGE, "package", MODEL, "package"], exam)
    inputs = sorted(exam.glob("package/*/data/secret/*.in"))
    for number, case in enumerate(random.Random(1).sample(inputs, CASES)):
        folder = exam / "problems" / PROBLEM / "data" / ("secret" if number else "sample")
        folder.mkdir(parents=True, exist_ok=True)
        for suffix in ".in", ".ans":
            case.with_suffix(suffix).rename(folder / f"{number}{suffix}")
    model, dice = known_programs(MODEL, "accepted", extension)[0], random.Random(1)
    for student in range(students):
        path = hand_in(exam, student, PROBLEM, model)
        kind = "wrong" if student % 3 == 2 else "right"
        path.write_text(with_slip(model, path.read_text(), kind, dice))


def script_for(exam: Path, source: Path, seconds: float) -> str:
    problems = {folder.name for folder in (exam / "problems").iterdir()}
    (problem,) = problems & {source.stem, source.parent.name}
    names = {"source": shlex.quote(source.name), "stem": source.stem}
    build, run = BUILD.get(source.suffix, "true"), RUN[source.suffix]
    return (
        f"cd {shlex.quote(str(source.parent))} && {build.format(**names)} && "
        f"for case in {exam}/problems/{problem}/data/*/*.in; do timeout {seconds} "
        f"{run.format(**names)} < $case | head -c 8M | diff -qw - ${{case%.in}}.ans; done"
    )


def compare(exam: Path, seconds: float) -> None:
    sources = [path for path in exam.glob("submissions/**/*") if path.suffix in RUN]
    walls = "--unshare-all --die-with-parent --ro-bind / / --dev /dev --proc /proc --tmpfs /tmp"
    bwrap = ["bwrap", *walls.split(), "--bind", str(exam), str(exam)]
    judge = grade(exam)
    script = in_pairs([script_for(exam, source, seconds) for source in sources], exam, bwrap)
    right = sum(result["status"] == "accepted" for result in outcomes(exam))
    print(f"{len(sources)} programs, {right} right")
    print(f"  judge   {judge:7.1f} s")
    print(f"  script  {script:7.1f} s")
    print(f"  the judge is {script / judge:.2f} times as fast")


def main(which: str, *numbers: str) -> None:
    with scratch_exam([MODEL]) as exam:
        if which in ("java", "py"):
            made_up(exam, which, int(numbers[0]) if numbers else 200)
            (exam / "judge.toml").write_text(f'seed = 1\n[[problems]]\nid = "{PROBLEM}"\n')
            return compare(exam, 9)
        shutil.copy(Path(which) / "judge.toml", exam)
        shutil.copytree(Path(which) / "problems", exam / "problems")
        every = int(numbers[1]) if numbers[1:] else 1
        for folder in sorted(Path(which).glob("submissions/*"))[::every]:
            shutil.copytree(folder, exam / "submissions" / folder.name)
        compare(exam, float(numbers[0]))


if __name__ == "__main__":
    main(*sys.argv[1:])
