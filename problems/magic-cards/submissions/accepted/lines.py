def named_row():
    row = int(input())
    lines = [input() for _ in range(4)]
    return lines[row - 1]


for trick in range(1, int(input()) + 1):
    first, second = named_row(), named_row()
    shared = [card for card in first.split() if card in second.split()]
    if len(shared) == 1:
        print(f"Case #{trick}: {shared[0]}")
    elif shared:
        print(f"Case #{trick}: Magic Failed!")
    else:
        print(f"Case #{trick}: Cheater!")
