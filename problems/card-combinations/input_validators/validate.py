"""Exits with 42 for a legal input, laid out exactly as the statement says, or else 43."""

import itertools
import re
import sys

NUMBER = "[1-9][0-9]{0,8}"
KNOWN = f"-1|{NUMBER}(?:,{NUMBER})?"
LAYOUT = f"{NUMBER}\n{NUMBER}\n(?:{KNOWN})\n(?:{KNOWN})\n"


def require(holds: object, why: str) -> None:
    if not holds:
        print(why, file=sys.stderr)
        sys.exit(43)


def cards(known: str) -> list[int]:
    return [] if known == "-1" else [int(card) for card in known.split(",")]


def ends_white(card: int, play: tuple[int, ...]) -> bool:
    """`play` holds a 1 for each move that was made an odd number of times."""
    turned_by = (True, card % 2 == 1, card % 2 == 0, card % 3 == 1)
    return sum(itertools.compress(play, turned_by)) % 2 == 0


text = sys.stdin.buffer.read().decode("latin-1")
require(re.fullmatch(LAYOUT, text), "expected four lines: N, C and two lists")
lines = text.split()
n, c, white, black = int(lines[0]), int(lines[1]), cards(lines[2]), cards(lines[3])
require(10 <= n <= 100, "N must be from 10 to 100")
require(c <= 10000, "C must be at most 10000")
require(all(card <= n for card in white + black), "a card is beyond N")
fits = any(
    all(ends_white(card, play) for card in white)
    and not any(ends_white(card, play) for card in black)
    for play in itertools.product((0, 1), repeat=4)
    if sum(play) <= c and sum(play) % 2 == c % 2
)
require(fits, "no final state fits")
sys.exit(42)
