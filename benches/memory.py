"""The judge's own peak memory, for large hand-ins and for a large class. It fails above 150 MiB."""

import random
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from common import require_all_accepted, scratch_exam, timed, write
from scale import watched

TARGET_MIB = 150
PROGRAM = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", n + 1); }\n'

# A student's files, from the student's number and the built PROGRAM.
HandIn = Callable[[int, bytes], dict[str, bytes]]


def noise(student: int, size: int) -> bytes:
    """Text that no two students share, so that nothing is saved by their being alike."""
    return random.Random(student).randbytes(size // 2).hex().encode()


def large_program(student: int, binary: bytes) -> dict[str, bytes]:
    return {"next": binary + noise(student, 5_000_000)}


def large_project(student: int, binary: bytes) -> dict[str, bytes]:
    headers = {f"lib/m{n}.h": b"// " + noise(student * 5 + n, 1_000_000) for n in range(5)}
    return headers | small_program(student, binary)


def small_program(student: int, binary: bytes) -> dict[str, bytes]:
    return {"next": binary + noise(student, 50_000)}


def measure(title: str, students: int, hand_in: HandIn, packed: bool) -> float:
    with scratch_exam(["next"]) as exam:
        for case, number in [("sample/1", 41), ("secret/1", 1), ("secret/2", 99)]:
            write(exam / f"problems/next/data/{case}.in", f"{number}\n")
            write(exam / f"problems/next/data/{case}.ans", f"{number + 1}\n")
        write(exam / "next.c", PROGRAM)
        timed(["gcc", "-O2", "-w", "next.c", "-o", "next"], exam)
        binary = (exam / "next").read_bytes()
        files = (
            (f"student-{student:04}/{name}", body)
            for student in range(students)
            for name, body in hand_in(student, binary).items()
        )
        source = exam / "submissions"
        if packed:
            with zipfile.ZipFile(source, "w") as archive:
                for name, body in files:
                    archive.writestr(name, body)
        else:
            for name, body in files:
                save(source / name, body)
        _, mib = watched(exam)
        require_all_accepted(exam)
    print(f"{title:50} {mib:4.0f} MiB", flush=True)
    return mib


def save(path: Path, body: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(body)


if __name__ == "__main__":
    peaks = [
        measure("200 programs of 5 MB, in a zip", 200, large_program, packed=True),
        measure("200 projects with 5 MB of headers, in folders", 200, large_project, packed=False),
        measure("2,000 programs of 66 kB, in a zip", 2000, small_program, packed=True),
    ]
    sys.exit(max(peaks) >= TARGET_MIB)
