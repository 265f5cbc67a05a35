"""Every known program must get its promised verdict, and no trivial one over 10%, at 100 seeds."""

import re
import subprocess

from common import JUDGE, scratch_exam

SEEDS = range(100)


def main() -> None:
    best_trivial = 0.0
    with scratch_exam() as exam:
        for seed in SEEDS:
            command = [JUDGE, "check", "--seed", str(seed)]
            check = subprocess.run(command, cwd=exam, capture_output=True, text=True, check=False)
            assert check.returncode == 0, f"seed {seed}:\n{check.stdout}{check.stderr}"
            shares = map(float, re.findall(r"earns ([\d.]+)%", check.stdout))
            best_trivial = max(best_trivial, *shares)
    print(f"At each of {len(SEEDS)} seeds: {check.stdout.splitlines()[-1]}")
    print(f"The best trivial program earned {best_trivial}%.")
    assert best_trivial <= 10


if __name__ == "__main__":
    main()
