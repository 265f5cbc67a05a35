"""How long `judge mark` takes to save a decision and show the next student, by class size.

python3 benches/marking.py [SMALL LARGE]
"""

import json
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from itertools import product
from pathlib import Path

from common import JUDGE, grade, known_programs, scratch_exam, write

PROBLEM = "card-flip"
SIZES = (200, 2000)
# The class shares these few programs, so that only they are built and run.
PROGRAMS = 4
LONGEST = 0.2

# Seconds before each decision. After a second of rest the server writes results/ anew, so the later
# decisions arrive at different points of that work.
PAUSES = [0.0] * 90 + [1.05 + 0.1 * step for step in range(10)]


def fetch(address: str, path: str, form: dict[str, str] | None = None) -> str:
    body = None if form is None else json.dumps(form).encode()
    origin = "/".join(address.split("/")[:3])
    request = urllib.request.Request(address + path, body, {"Origin": origin})
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as response:
        return str(response.read().decode())


def shown(page: str) -> dict[str, str]:
    return dict(re.findall(r'data-(address|fingerprint)="([^"]+)"', page))


def mark(exam: Path) -> list[float]:
    """Seconds for each decision and the page after it."""
    command = [JUDGE, "mark", "--no-open"]
    with subprocess.Popen(command, cwd=exam, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            page, times = fetch(address, ""), []
            for pause in PAUSES:
                time.sleep(pause)
                start = time.perf_counter()
                reply = json.loads(fetch(address, "decide", shown(page) | {"do": "done"}))
                page = fetch(address, reply["go"])
                times.append(time.perf_counter() - start)
        finally:
            server.terminate()
    assert (exam / "decisions.toml").read_text().count("[[done]]") == len(PAUSES)
    return times


def measure(exam: Path, students: int) -> list[float]:
    programs = known_programs(PROBLEM, "wrong_answer", "c")[:PROGRAMS]
    for student in range(students):
        model = programs[student % len(programs)]
        write(exam / f"submissions/s{student:04}/{PROBLEM}.c", model.read_text())
    # Settling every student's flags also makes decisions.toml grow with the class.
    entry = '[[ruling]]\nstudent = "s{:04}"\nproblem = "{}"\ncause = "{}"\n'
    rulings = product(range(students), [PROBLEM], ["identical", "similar"])
    write(exam / "decisions.toml", "".join(entry.format(*ruling) for ruling in rulings))
    grade(exam)
    times = mark(exam)
    median, longest = statistics.median(times) * 1e3, max(times) * 1e3
    print(f"{students} students: median {median:.1f} ms, longest {longest:.1f} ms")
    return times


if __name__ == "__main__":
    sizes = sorted(map(int, sys.argv[1:])) or SIZES
    with scratch_exam([PROBLEM]) as folder:
        small, large = (measure(folder, size) for size in sizes)
    ratio = statistics.median(large) / statistics.median(small)
    print(f"Ratio of medians {ratio:.2f}. The targets are at most 2, and each time under 200 ms.")
    sys.exit(0 if max(large) < LONGEST and ratio <= 2 else 1)
