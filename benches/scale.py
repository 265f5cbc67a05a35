"""Time and the judge's own memory, for a class and for one ten times as large."""

import re
import subprocess
import time
from pathlib import Path
from statistics import mean

from common import JUDGE, PROBLEMS, known_programs, require_all_accepted, scratch_exam, timed


def watched(exam: Path) -> tuple[float, float]:
    """Seconds, and the peak MiB of the judge's process without the programs that it runs."""
    start, peak_kib = time.perf_counter(), 0
    judge = subprocess.Popen([JUDGE, "grade", "--jobs", "2"], cwd=exam, stdout=subprocess.DEVNULL)
    while judge.poll() is None:
        peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{judge.pid}/status").read_text())
        peak_kib = int(peak[1]) if peak else peak_kib
        time.sleep(0.02)
    assert judge.returncode == 0
    return time.perf_counter() - start, peak_kib / 1024


def measure(students: int) -> float:
    with scratch_exam() as exam:
        for problem in PROBLEMS:
            timed(["gcc", "-O2", known_programs(problem, "accepted", "c")[0], "-o", problem], exam)
            binary = (exam / problem).read_bytes()
            for student in range(students):
                folder = exam / "submissions" / f"student-{student:04}"
                folder.mkdir(parents=True, exist_ok=True)
                # Bytes after the end make each a different program to the cache.
                (folder / problem).write_bytes(binary + b"%d" % student)
        (cold, cold_mib), (again, again_mib) = watched(exam), watched(exam)
        require_all_accepted(exam)
    print(f"{students:5} students  cold {cold:6.1f} s, {cold_mib:4.0f} MiB", end="")
    print(f"   unchanged {again:5.1f} s, {again_mib:4.0f} MiB", flush=True)
    return cold


if __name__ == "__main__":
    # The small class is timed for as long, and on both sides, so that a drift in speed cancels.
    before = [measure(200) for _ in range(5)]
    large = measure(2000)
    small = mean(before + [measure(200) for _ in range(5)])
    print(f"Ten times the students takes {large / small:.1f} times as long")
