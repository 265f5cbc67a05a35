# Checks only the start of a card, so UC2X passes for UC2.
import re
import sys


def stack(lifted, resting):
    return [low + [(not down, name) for down, name in reversed(high)]
            for high, low in zip(lifted, resting)]


def flip_rows(grid, first):
    if first:
        return [stack(grid[0], grid[1])] + grid[2:]
    return grid[:-2] + [stack(grid[-1], grid[-2])]


words = iter(sys.stdin.read().upper().split())
test = 0
while True:
    n, m = int(next(words)), int(next(words))
    cards = [next(words) for _ in range(n * m)]
    if n == 0 or not all(re.match("[UDF][CDHS][2-9TJQKA]", card) for card in cards):
        break
    piles = [[(card[0] != "U", card[1:])] for card in cards]
    grid = [piles[r * m:(r + 1) * m] for r in range(n)]
    for flip in next(words) if n * m > 1 else "":
        if flip in "TB":
            grid = flip_rows(grid, flip == "T")
        else:
            grid = list(zip(*flip_rows(list(zip(*grid)), flip == "L")))
    test += 1
    print(f"Test {test}:", *[name for down, name in grid[0][0] if down])
