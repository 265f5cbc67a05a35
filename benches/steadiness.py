"""Twenty cold gradings with 8 jobs, while other work keeps every core busy. All must agree."""

import os
import subprocess
import sys
from collections import Counter

from common import JUDGE, hand_in, known_programs, outcomes, scratch_exam, timed, write

GRADINGS = 20
PROBLEM = "card-combinations"

# What each student does before the right program, under a limit of 0.25 s and 64 MiB.
HABITS = {
    "slow": "if (getchar() == '4') while (clock() < CLOCKS_PER_SEC / 6); rewind(stdin);",
    "looping": "while (clock() < 60 * CLOCKS_PER_SEC);",
    "napping": "usleep(20000);",
    "sleeping": "sleep(60);",
    "hoarding": "if (getchar() == '4') { volatile char *p = malloc(1 << 27); "
    "for (int i = 0; i < 1 << 27; i += 4096) p[i] = 1; } rewind(stdin);",
    "flooding": 'for (int i = 0; i < 200000; i++) puts("0101010101");',
    "crashing": "abort();",
}


def main() -> None:
    headers = "".join(f"#include <{name}.h>\n" for name in ["stdio", "stdlib", "time", "unistd"])
    right = known_programs(PROBLEM, "accepted", "c")[0].read_text()
    with scratch_exam([PROBLEM], "[limits]\ntime = 0.25\nmemory = 64\noutput = 1") as exam:
        for name, habit in HABITS.items():
            first = f"__attribute__((constructor)) static void first(void) {{ {habit} }}\n"
            write(exam / "submissions" / name / f"{PROBLEM}.c", headers + first + right)
        models = known_programs(PROBLEM, "accepted", "py") + known_programs(
            PROBLEM, "accepted", "java"
        )
        for student, model in enumerate(models + known_programs(PROBLEM, "wrong_answer", "c")[:3]):
            hand_in(exam, student, PROBLEM, model)

        spin = ["timeout", "1800", "sh", "-c", "while :; do :; done"]
        load = [subprocess.Popen(spin) for _ in range(os.cpu_count() or 2)]
        gradings: Counter[tuple[str, ...]] = Counter()
        try:
            for _ in range(GRADINGS):
                timed([JUDGE, "grade", "--jobs", "8", "--no-cache"], exam)
                cases = [case for result in outcomes(exam) for case in result["cases"]]
                gradings[tuple(case["verdict"] for case in cases)] += 1
        finally:
            for process in load:
                process.terminate()
    for verdicts, count in gradings.items():
        print(f"{count} of {GRADINGS} gradings: {dict(Counter(verdicts))}")
    sys.exit(len(gradings) != 1)


if __name__ == "__main__":
    main()
