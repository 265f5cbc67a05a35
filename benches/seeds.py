"""Every known program must get its promised verdict, and no trivial one over 12.5%, at 100 seeds.

That is what "Cheater!" or "Magic Failed!" on every line earns in magic-cards: one of its ten
groups, and a quarter of another. Usage: seeds.py [FIRST] [COUNT]
"""

import re
import shutil
import subprocess
import sys

from common import JUDGE, PROBLEMS, REPOSITORY, scratch_exam


def main(first: int = 0, count: int = 100) -> None:
    best_trivial = 0.0
    with scratch_exam() as exam:
        shutil.copytree(REPOSITORY / "problems", exam / "problems")
        for seed in range(first, first + count):
            for problem in PROBLEMS:
                command = [JUDGE, "check", problem, "--seed", str(seed)]
                check = subprocess.run(
                    command, cwd=exam, capture_output=True, text=True, check=False
                )
                assert check.returncode == 0, f"seed {seed}:\n{check.stdout}{check.stderr}"
                assert " 0 skipped" in check.stdout, check.stdout
                shares = map(float, re.findall(r"earns ([\d.]+)%", check.stdout))
                best_trivial = max(best_trivial, *shares)
            print(
                f"seed {seed}: every promise kept; best trivial so far {best_trivial}%", flush=True
            )
    assert best_trivial <= 12.5


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
