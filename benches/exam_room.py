"""How `judge serve` treats one student alone, and a whole class in the last ten seconds.

python3 benches/exam_room.py [STUDENTS...]

Every upload of the rush is an endless loop, so the queue is full from its first moment.
"""

import asyncio
import csv
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from common import JUDGE, known_programs, scratch_exam, write

SIZES = (200, 2000)
RUSH_SECONDS = 10
ALONE = {"py": "magic-cards", "c": "card-flip"}
TRIES_ALONE = 7
LONGEST = 1.0
MOST_MIB = 200


@contextmanager
def room(students: int) -> Iterator[tuple[Path, int, list[str]]]:
    """The exam's folder, the server's process id, and the links."""
    with scratch_exam() as exam:
        rows = "".join(f"s{number},Student {number}\n" for number in range(students))
        write(exam / "class.csv", f"id,name\n{rows}")
        command = [JUDGE, "serve", "--roster", "class.csv", "--listen", "127.0.0.1:0", "-j", "2"]
        with subprocess.Popen(command, cwd=exam, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout and server.stdout.readline()
                with (exam / "links.csv").open() as links:
                    yield exam, server.pid, [row["link"] for row in csv.DictReader(links)]
            finally:
                workers = children(server.pid)
                server.terminate()
                server.wait()
                # Its worker follows at once, and must not write while the folder is removed.
                for _ in range(100):
                    time.sleep(0.05 * any(Path(f"/proc/{pid}/exe").exists() for pid in workers))


def children(process: int) -> list[int]:
    lists = Path(f"/proc/{process}/task").glob("*/children")
    return [int(child) for listed in lists for child in listed.read_text().split()]


def peak_mib(process: int) -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


async def ask(link: str, until: str, name: str = "", source: str = "") -> float:
    """Seconds until the reply, which must be a success, has said `until`. With a name, it uploads."""
    url, start = urlsplit(link), time.perf_counter()
    part = f'Content-Disposition: form-data; name="file"; filename="{name}"'
    body = f"--cut\r\n{part}\r\n\r\n{source}\r\n--cut--\r\n".encode() if name else b""
    head = (
        f"{'POST' if name else 'GET'} {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\n"
        f"Content-Type: multipart/form-data; boundary=cut\r\nContent-Length: {len(body)}\r\n\r\n"
    )
    reader, writer = await asyncio.open_connection(url.hostname, url.port, limit=1 << 20)
    try:
        writer.write(head.encode() + body)
        reply = await asyncio.wait_for(reader.readuntil(until.encode()), 30)
    finally:
        writer.close()
    assert reply.startswith(b"HTTP/1.1 200"), reply
    return time.perf_counter() - start


def alone() -> bool:
    slowest = 0.0
    with room(1) as (_, _, [link]):
        for extension, problem in ALONE.items():
            model = known_programs(problem, "accepted", extension)[0]
            mark = "int try_{};" if extension == "c" else "# try {}"
            sources = [f"{model.read_text()}\n{mark.format(n)}\n" for n in range(TRIES_ALONE)]
            uploads = (ask(f"{link}/{problem}", "100 / 100", model.name, text) for text in sources)
            times = [asyncio.run(upload) for upload in uploads]
            median = statistics.median(times)
            print(f"alone, {extension}: a verdict in {median:.2f} s, at most {max(times):.2f} s")
            slowest = max(slowest, *times)
    return slowest < LONGEST


async def last_seconds(links: list[str]) -> list[float]:
    """Each student opens their page, hands in, and looks at the page again."""
    dice = random.Random(1)

    async def student(number: int, link: str, delay: float) -> float:
        await asyncio.sleep(delay)
        await ask(link, "</html>")
        source = f"# student {number}\n" + "# a line of a program\n" * 80 + "while True: pass\n"
        took = await ask(f"{link}/magic-cards", "Stored as upload 1", "magic.py", source)
        await ask(link, "This counts.")
        return took

    students = (student(*seat, dice.uniform(0, RUSH_SECONDS)) for seat in enumerate(links))
    return sorted(await asyncio.gather(*students))


def rush(students: int) -> bool:
    with room(students) as (exam, server, links):
        times = asyncio.run(last_seconds(links))
        stored = len(list(exam.glob("submissions/*/magic-cards/upload-*/magic.py")))
        memory = [peak_mib(process) for process in [server, *children(server)]]
    nearly_all = times[(99 * len(times) - 1) // 100]
    print(
        f"{students} students in {RUSH_SECONDS} s: {stored} stored; acknowledged in "
        f"{statistics.median(times) * 1000:.0f} ms, 99% in {nearly_all * 1000:.0f} ms, all in "
        f"{times[-1] * 1000:.0f} ms; server {memory[0]:.0f} MiB, worker {sum(memory[1:]):.0f} MiB"
    )
    return stored == students and nearly_all < LONGEST and sum(memory) < MOST_MIB


if __name__ == "__main__":
    met = [alone(), *map(rush, [int(size) for size in sys.argv[1:]] or SIZES)]
    sys.exit(0 if all(met) else "a target was missed")
