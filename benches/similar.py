"""The time and memory of `judge similar` as a class grows, and Dolos's time on 200 programs.

The programs are made up, unless the argument names a folder of 5,000 real ones in one language.
For Dolos, set DOLOS to a folder in which `npm install @dodona/dolos-lib` was run, with Node 22.
"""

import os
import random
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from common import JUDGE, scratch_exam

PROBLEM = "magic-cards"
SIZES = [200, 500, 1000, 5000]
ROUNDS = 3

# As `dolos run` does: read, fingerprint and score every pair.
DOLOS_SCRIPT = """
import { Dolos } from "@dodona/dolos-lib";
const report = await new Dolos().analyzePaths(process.argv.slice(1));
console.log(Math.max(...report.allPairs().map((pair) => pair.similarity)));
"""


@dataclass
class Cost:
    seconds: float
    mib: float


def statement(dice: random.Random) -> str:
    def expression() -> str:
        operands = dice.choices(["a", "b", "c", "t[a]", "1", "2", "10"], k=dice.randint(2, 4))
        return "".join(f"{operand} {dice.choice('+-*/%')} " for operand in operands)[:-3]

    assignment = f"{dice.choice('abc')} = {expression()};"
    return dice.choice(
        [
            assignment,
            f"if ({expression()} < {expression()}) {assignment}",
            f"for (int i = 0; i < {expression()}; i++) {assignment}",
            f'printf("%d\\n", {expression()});',
        ]
    )


def made_up(student: int) -> bytes:
    """Forty lines of C. As in a real class, a few lines are in most programs, and most in few."""
    dice = random.Random(student)
    lines = [statement(random.Random(int(10 ** dice.uniform(0, 5)))) for _ in range(40)]
    body = "".join(f"    {line}\n" for line in lines)
    return f"#include <stdio.h>\nint a, b, c, t[99];\nint main() {{\n{body}}}\n".encode()


def cost(command: Sequence[str | Path], folder: Path) -> Cost:
    def once() -> Cost:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return Cost(time.perf_counter() - start, usage.ru_maxrss / 1024)

    rounds = [once() for _ in range(ROUNDS)]
    return Cost(median(each.seconds for each in rounds), max(each.mib for each in rounds))


def measure(programs: Sequence[bytes], suffix: str) -> float:
    with scratch_exam([PROBLEM]) as exam:
        folders = [exam / "submissions" / f"student-{at:04}" for at in range(len(programs))]
        paths = [folder / f"{PROBLEM}{suffix}" for folder in folders]
        for path, program in zip(paths, programs, strict=True):
            path.parent.mkdir(parents=True)
            path.write_bytes(program)
        ours = cost([JUDGE, "similar", "--jobs", "2", "--json", "pairs.json"], exam)
        print(f"{len(programs):5} programs  {ours.seconds:6.2f} s  {ours.mib:4.0f} MiB", flush=True)
        if len(programs) == SIZES[0] and "DOLOS" in os.environ:
            command = ["node", "--input-type=module", "--eval", DOLOS_SCRIPT]
            theirs = cost([*command, *paths], Path(os.environ["DOLOS"]))
            print(f"         Dolos  {theirs.seconds:6.2f} s  {theirs.mib:4.0f} MiB", end="")
            print(f"  {theirs.seconds / ours.seconds:.1f} times as long", flush=True)
    return ours.seconds


def main() -> None:
    if len(sys.argv) > 1:
        files = sorted(Path(sys.argv[1]).iterdir())
        if len(files) < SIZES[-1]:
            sys.exit(f"{sys.argv[1]} holds fewer than {SIZES[-1]} programs")
        programs, suffix = [file.read_bytes() for file in files], files[0].suffix
    else:
        programs, suffix = [made_up(student) for student in range(SIZES[-1])], ".c"
    seconds = {size: measure(programs[:size], suffix) for size in SIZES}
    print(f"Ten times the programs takes {seconds[5000] / seconds[500]:.1f} times as long")


if __name__ == "__main__":
    main()
