"""Exits with 42 for a legal input, laid out exactly as the statement says, or else 43."""

import re
import sys

SIDE = "(?:[1-9]|1[0-9]|20)"
# An invalid card is legal input: programs must detect it.
CARD = "[!-~]{2,4}"


def require(holds: object, why: str) -> None:
    if not holds:
        print(why, file=sys.stderr)
        sys.exit(43)


def line(pattern: str) -> str:
    text = sys.stdin.buffer.readline().decode("latin-1")
    require(re.fullmatch(f"(?:{pattern})\n", text), f"{text!r} does not match {pattern}")
    return text


while (size := line(f"0 0|{SIDE} {SIDE}")) != "0 0\n":
    rows, columns = map(int, size.split())
    for _ in range(rows):
        line(" ".join([CARD] * columns))
    flips = line("[TBLR]*")
    require(flips.count("T") + flips.count("B") == rows - 1, "needs n - 1 of T and B")
    require(flips.count("L") + flips.count("R") == columns - 1, "needs m - 1 of L and R")
require(not sys.stdin.buffer.read(), "text follows `0 0`")
sys.exit(42)
