"""How long `judge mark` takes to save a decision and show the next student, by class size."""

import json
import re
import statistics
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from common import JUDGE, grade, known_programs, scratch_exam, write

PROBLEM = "card-flip"
SIZES = (200, 2000)
DECISIONS = 100
LONGEST = 0.2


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
            for _ in range(DECISIONS):
                start = time.perf_counter()
                fetch(address, "decide", shown(page) | {"do": "done"})
                following = re.search(r'href="([^"]+)" data-key="j"', page)
                assert following
                page = fetch(address, following[1])
                times.append(time.perf_counter() - start)
            return times
        finally:
            server.terminate()


def measure(students: int) -> float:
    programs = known_programs(PROBLEM, "wrong_answer")
    with scratch_exam([PROBLEM]) as exam:
        for student in range(students):
            model = programs[student % len(programs)]
            write(exam / f"submissions/s{student:04}/{PROBLEM}/{model.name}", model.read_text())
        # A decision on every student makes decisions.toml grow with the class.
        entry = '[[ruling]]\nstudent = "s{:04}"\nproblem = "{}"\ncause = "identical"\n'
        rulings = [entry.format(student, PROBLEM) for student in range(students)]
        write(exam / "decisions.toml", "".join(rulings))
        grade(exam)
        times = mark(exam)
    median = statistics.median(times)
    print(f"{students} students: median {median * 1e3:.1f} ms, longest {max(times) * 1e3:.1f} ms")
    return median


if __name__ == "__main__":
    small, large = map(measure, SIZES)
    print(f"Ratio {large / small:.2f}. The targets are under 200 ms, and a ratio of at most 2.")
    sys.exit(0 if large < LONGEST and large <= 2 * small else 1)
