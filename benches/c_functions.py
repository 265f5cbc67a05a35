"""The CPU time of a C function question, against a C program question with as many cases.

Usage: c_functions.py JUDGE [STUDENTS] [CASES]
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

FUNCTION = """#include <stdio.h>
int student_NUMBER;
int gcd(int a, int b) { return b ? gcd(b, a % b) : a; }
"""
MAIN = 'int main(void) { int a, b; scanf("%d %d", &a, &b); printf("%d\\n", gcd(a, b)); }\n'


def cost(judge: Path, students: int, cases: list[str], source: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        files = {
            "judge.toml": 'format = 1\nseed = 1\n[[problems]]\nid = "gcd"\n',
            "problems/gcd/cases.toml": "".join(f"[[case]]\n{case}\n" for case in cases),
            "problems/gcd/submissions/accepted/gcd.c": source,
        }
        for n in range(students):
            files[f"submissions/s{n}/gcd.c"] = source.replace("NUMBER", str(n))
        for path, text in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_text(text)
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([judge, "grade"], cwd=folder, check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(judge: str, students: str = "200", count: str = "20") -> None:
    pairs = [(6 * n, 4 * n + 8) for n in range(1, int(count) + 1)]
    path = Path(judge).resolve()
    program = cost(path, int(students), [f'stdin = "{a} {b}"' for a, b in pairs], FUNCTION + MAIN)
    function = cost(path, int(students), [f'call = "gcd({a}, {b})"' for a, b in pairs], FUNCTION)
    print(f"program {program:.2f} s, function {function:.2f} s, ratio {function / program:.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
