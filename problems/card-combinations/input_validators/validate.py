"""Exits with 42 if standard input is a legal input, laid out exactly as the statement says."""

import itertools
import re
import sys

NUMBER = "[1-9][0-9]*"
KNOWN = f"-1|{NUMBER}(?:,{NUMBER})?"


def cards(known: str) -> list[int]:
    return [] if known == "-1" else [int(card) for card in known.split(",")]


def ends_white(card: int, play: tuple[int, ...]) -> bool:
    """`play` holds a 1 for each move that was made an odd number of times."""
    turned_by = (True, card % 2 == 1, card % 2 == 0, card % 3 == 1)
    return sum(itertools.compress(play, turned_by)) % 2 == 0


text = sys.stdin.buffer.read().decode("ascii")
lines = re.fullmatch(f"({NUMBER})\n({NUMBER})\n({KNOWN})\n({KNOWN})\n", text)
assert lines, "expected four lines: N, C and two lists"
n, c, white, black = int(lines[1]), int(lines[2]), cards(lines[3]), cards(lines[4])
assert 10 <= n <= 100, "N must be from 10 to 100"
assert c <= 10000, "C must be at most 10000"
assert all(card <= n for card in white + black), "a card is beyond N"
assert any(
    all(ends_white(card, play) for card in white)
    and not any(ends_white(card, play) for card in black)
    for play in itertools.product((0, 1), repeat=4)
    if sum(play) <= c and sum(play) % 2 == c % 2
), "no final state fits"
sys.exit(42)
