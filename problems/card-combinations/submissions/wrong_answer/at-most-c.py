# Makes at most C moves, not exactly C.
def read_list():
    return [int(card) for card in input().split(",") if int(card) > 0]


n, moves = int(input()), int(input())
white, black = read_list(), read_list()
masks = [sum(1 << (n - card) for card in range(first, n + 1, step))
         for first, step in [(1, 1), (1, 2), (2, 2), (1, 3)]]

rows = {masks[0]}
for _ in range(min(moves, 3)):
    rows |= {row ^ mask for row in rows for mask in masks}

states = [format(row, f"0{n}b") for row in sorted(rows)]
print("#".join(state for state in states
               if all(state[card - 1] == "1" for card in white)
               and all(state[card - 1] == "0" for card in black)))
