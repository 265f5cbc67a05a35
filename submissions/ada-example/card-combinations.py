import sys

words = sys.stdin.read().split()
[n], [moves], up, down = ([int(it) for it in word.split(",") if it.isdigit()] for word in words)


def bit(card):
    return 1 << n - card


patterns = (1, 1), (1, 2), (2, 2), (1, 3)
masks = [sum(map(bit, range(first, n + 1, step))) for first, step in patterns]
rows = {masks[0]}
for _ in range(min(moves, 3)):
    rows = {row ^ mask for row in rows for mask in masks}
fits = (row for row in rows if all(row & bit(c) for c in up) and not any(row & bit(c) for c in down))
print("#".join(f"{row:0{n}b}" for row in sorted(fits)))
