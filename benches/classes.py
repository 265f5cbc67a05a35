"""Made-up classes for the card problems: right programs, and the same programs with one slip."""

import random
from dataclasses import dataclass
from pathlib import Path

from common import PROBLEMS, dealt, hand_in, known_programs

# Shares of a realistic class's programs.
REALISTIC = {"right": 50, "wrong": 33, "crash": 7, "loop": 5, "broken": 5}

# For each accepted solution and kind of slip, the texts that may be replaced, and by what.
SLIPS: dict[str, dict[str, list[tuple[str, str]]]] = {
    "bitset.cpp": {
        "wrong": [("count() > 1", "count() > 2"), ("card <= 16", "card < 16"), ("/ 4", "% 4")],
        "crash": [("if (shared[card])", "if (shared.test(card + 1))")],
        "loop": [("place < 16; place++", "place < 16; place += 0")],
    },
    "Retain.java": {
        "wrong": [("size() > 1", "size() > 2"), ("4 * row - 4", "4 * row - 3"), ("t <=", "t <")],
        "crash": [("4 * row - 4, 4 * row", "4 * row, 4 * row + 4")],
        "loop": [("both.retainAll", "while (!both.isEmpty()) both.contains(t);\nboth.retainAll")],
    },
    "lines.py": {
        "wrong": [("second.split()", "second"), ("== 1", ">= 1"), ("row - 1", "row - 2")],
        "crash": [("row - 1", "row")],
        "loop": [("    return lines", "    while row < 4:\n        row += 0\n    return lines")],
    },
    "intersect.php": {
        "wrong": [("== 1", ">= 1"), ("- 1), 4)", "- 1), 3)"), ("$trick <=", "$trick <")],
        "crash": [("reset($shared)", "reset($start)")],
        "loop": [("$trick++", "$trick += 0")],
    },
    "deques.cpp": {
        "wrong": [("!= 'U'", "== 'U'"), ("TJQKA", "TJQK"), ("? 'D' : 'U'", "? 'D' : 'D'")],
        "crash": [("card.substr(1)", "card.substr(4)")],
        "loop": [("c < m; c++) turn(grid[0]", "c < m; c += 0) turn(grid[0]")],
    },
    "Stacks.java": {
        "wrong": [(".toUpperCase(Locale.ROOT)", ""), ("2-9T", "1-9T"), ('"D" : "U"', '"D" : "D"')],
        "crash": [("c < m; c++) grid", "c <= m; c++) grid")],
        "loop": [("c < m; c++) grid", "c < m; c += 0) grid")],
    },
    "transpose.py": {
        "wrong": [("reversed(high)", "high"), (".upper()", ""), ('!= "U"', '== "U"')],
        "crash": [(' if n * m > 1 else ""', " if n * m > 1 else None")],
        "loop": [("    test += 1", "    while n > 1:\n        m -= 1\n    test += 1")],
    },
    "edges.php": {
        "wrong": [("array_reverse", "array_values"), ("2-9T", "1-9T"), ("!= 'U'", "== 'U'")],
        "crash": [("$top++", "--$top")],
        "loop": [('echo "Test', 'while ($top > 0) $left++;\necho "Test')],
    },
    "strings.cpp": {
        "wrong": [("> 3) moves = 3", "> 1) moves = 1"), ("0, 3)", "2, 3)"), ("card) - 1", "card)")],
        "crash": [("row[std::stoi(card) - 1]", "row.at(std::stoi(card))")],
        "loop": [("while (moves--)", "while (moves)")],
    },
    "Subsets.java": {
        "wrong": [("% 3 == 1", "% 3 == 0"), ("card > 0", "card > 1"), ("TreeSet", "LinkedHashSet")],
        "crash": [("charAt(card - 1)", "charAt(card)")],
        "loop": [("moves < 16; moves++", "moves < 16; moves += 0")],
    },
    "every-move.py": {
        "wrong": [
            ("(1, 3)", "(3, 3)"),
            ("sorted(rows)", "rows"),
            ("int(card) > 0", "int(card) > 1"),
        ],
        "crash": [('card - 1] == "1"', 'card] == "1"')],
        "loop": [("for _ in range(moves)", "while moves > 0")],
    },
    "subsets.php": {
        "wrong": [("% 3 == 1", "% 3 == 0"), ("$card > 0", "$card > 1"), ("sort(", "rsort(")],
        "crash": [("($c - $used) % 2", "($c - $used) % $used")],
        "loop": [("$moves++", "$moves += 0")],
    },
}


@dataclass
class Program:
    path: Path
    kind: str


def with_slip(model: Path, text: str, kind: str, dice: random.Random) -> str:
    if kind == "right":
        return text
    if kind == "broken":
        before, _, after = text.rpartition(")")
        return before + after
    old, new = dice.choice(SLIPS[model.name][kind])
    assert old in text, (model, old)
    return text.replace(old, new, 1)


def make_class(
    exam: Path, students: int, mix: dict[str, int], kinds: dict[str, int]
) -> list[Program]:
    """Hands in each student's three programs, in the shares of `mix` and `kinds`."""
    dice = random.Random(1)
    kinds_to_come = iter(dealt(students * len(PROBLEMS), kinds))
    programs = []
    for student, extension in enumerate(dealt(students, mix)):
        for problem in PROBLEMS:
            model, kind = known_programs(problem, "accepted", extension)[0], next(kinds_to_come)
            path = hand_in(exam, student, problem, model)
            path.write_text(with_slip(model, path.read_text(), kind, dice))
            programs.append(Program(path, kind))
    return programs
