"""The cost of one more case, beside a bare posix_spawn, bubblewrap and `oj test`.

Usage: per_case.py [quick], where `quick` leaves out the last two.
"""

import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from common import REPOSITORY, grade, require_all_accepted, scratch_exam, timed, write

FEW, MANY = 500, 4500
ROUNDS = 5

PROGRAM = (
    '#include <stdio.h>\nint main(void) { int n = 0; scanf("%d", &n); printf("%d\\n", n + 1); }'
)

BUBBLEWRAP = (
    "bwrap --unshare-all --die-with-parent --ro-bind /usr /usr --symlink usr/lib /lib "
    "--symlink usr/lib64 /lib64 --proc /proc --dev /dev --tmpfs /tmp --ro-bind next /next /next"
)


def prepare(exam: Path, cases: int) -> None:
    write(exam / "next.c", PROGRAM)
    timed(["gcc", "-O2", "next.c", "-o", "next"], exam)
    timed(["gcc", "-O2", REPOSITORY / "benches/spawn.c", "-o", "spawn", "-pthread"], exam)
    write(exam / "submissions/student/next.c", PROGRAM)
    for case in range(cases):
        for folder, answer in [("problems/next/data/secret", "ans"), ("test", "out")]:
            write(exam / folder / f"{case}.in", f"{case}\n")
            write(exam / folder / f"{case}.{answer}", f"{case + 1}\n")


def judge(mode: str) -> Callable[[Path, int], float]:
    def run(exam: Path, _cases: int) -> float:
        seconds = grade(exam, "--no-cache", "--sandbox", mode)
        require_all_accepted(exam)
        return seconds

    return run


def spawn(command: str) -> Callable[[Path, int], float]:
    return lambda exam, cases: timed(["./spawn", str(cases), *command.split()], exam)


def oj(exam: Path, _cases: int) -> float:
    return timed(["sh", "-c", "oj test -c ./next -j 2 2>/dev/null"], exam)


def main() -> None:
    # The slow ones are measured once; their figures are not close calls.
    contenders = {
        "posix_spawn": (spawn("./next"), ROUNDS),
        "judge": (judge("full"), ROUNDS),
        "judge, fallback": (judge("fallback"), ROUNDS),
        "bubblewrap": (spawn(BUBBLEWRAP), 1),
        "oj test": (oj, 1),
    }
    if sys.argv[1:]:
        del contenders["bubblewrap"], contenders["oj test"]
    costs: dict[str, list[float]] = {name: [] for name in contenders}
    with scratch_exam(["next"]) as few, scratch_exam(["next"]) as many:
        prepare(few, FEW)
        prepare(many, MANY)
        for turn in range(ROUNDS):
            for name, (run, rounds) in contenders.items():
                if turn < rounds:
                    costs[name].append((run(many, MANY) - run(few, FEW)) / (MANY - FEW))
    floor = statistics.median(costs["posix_spawn"])
    for name, measured in costs.items():
        cost = statistics.median(measured)
        print(f"{name:16} {cost * 1000:6.3f} ms  {cost / floor:5.2f} x")


if __name__ == "__main__":
    main()
