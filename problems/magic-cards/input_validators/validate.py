"""Exits with 42 for a legal input, laid out exactly as the statement says, or else 43."""

import re
import sys


def require(holds: object, why: str) -> None:
    if not holds:
        print(why, file=sys.stderr)
        sys.exit(43)


def numbers(count: int, most: int) -> list[int]:
    """Reads a line of `count` numbers from 1 to `most`."""
    text = sys.stdin.buffer.readline().decode("latin-1")
    pattern = " ".join(["[1-9][0-9]{0,8}"] * count) + "\n"
    require(re.fullmatch(pattern, text), f"{text!r} is not a line of {count} numbers")
    found = [int(word) for word in text.split()]
    require(max(found) <= most, f"{max(found)} is more than {most}")
    return found


[tricks] = numbers(1, most=100)
for _ in range(2 * tricks):
    numbers(1, most=4)
    layout = {card for _ in range(4) for card in numbers(4, most=16)}
    require(len(layout) == 16, "a card appears twice")
require(not sys.stdin.buffer.read(), "text follows the last trick")
sys.exit(42)
