"""Runs a file of SQL on the problem's database, and prints what it comes to as tables.

Standard input holds statements to run before the file, and each further argument holds some to run
after it.
"""

from __future__ import annotations

import collections
import os
import re
import sqlite3
import sys

DATABASE = "judge-database.db"
# These files are there only to say something.
HAS_FOREIGN_KEYS = "judge-foreign-keys"
IS_SOLUTION = "judge-solution"

WIDEST = 40
READING = {"select", "values", "with", "explain", "pragma"}
WRITING = {"insert", "update", "delete", "into"}
TOKEN = re.compile(
    r"""(--[^\n]*|/\*.*?(?:\*/|\Z))|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|\w+|\S""", re.DOTALL
)

Row = tuple[object, ...]
# Rows that may come in any order, and others that tie with them and may take their place.
Tie = tuple[list[Row], list[Row]]


class Statement:
    def __init__(self, text: str, line: int, words: list[tuple[str, int]]) -> None:
        self.text, self.line = text, line
        # Those outside brackets, in lower case, each with where it starts.
        self.words = words

    def only_reads(self) -> bool:
        return self.words[0][0] in READING and WRITING.isdisjoint(word for word, _ in self.words)

    def place_of(self, word: str) -> int | None:
        return next((at for other, at in reversed(self.words) if other == word), None)


class Result:
    def __init__(self, title: str, cursor: sqlite3.Cursor) -> None:
        self.title = title
        self.columns = [column[0] for column in cursor.description]
        self.rows: list[Row] = cursor.fetchall()
        self.ties: list[Tie] | None = None


class Failed(Exception):
    def __init__(self, statement: Statement, error: Exception) -> None:
        self.line, self.message = statement.line, str(error)
        # SQLite quotes the word that it stopped at. Only one that stands once gives a line.
        quoted = re.search(r'near "(.*)": syntax|no such \w+: (.*)', self.message)
        word = quoted and (quoted[1] or quoted[2])
        if word and statement.text.count(word) == 1:
            self.line += statement.text.partition(word)[0].count("\n")


def statements(script: str) -> list[Statement]:
    """The shell's own commands, such as `.headers on`, are left out."""
    script = re.sub(r"(?m)^\.[a-z]+\b.*", "", script)
    found: list[Statement] = []
    words: list[tuple[str, int]] = []
    start = end = depth = 0
    line = 1
    for token in [*(token for token in TOKEN.finditer(script) if not token[1]), None]:
        if token is None or token[0] == ";" and sqlite3.complete_statement(script[start:end] + ";"):
            found += [Statement(script[start:end], line, words)] if words else []
            words, depth = [], 0
            continue
        if not words:
            line += script.count("\n", start, token.start())
            start = token.start()
        if depth <= 0:
            words.append((token[0].lower(), token.start() - start))
        depth += (token[0] == "(") - (token[0] == ")")
        end = token.end()
    return found


def connect(path: str) -> sqlite3.Connection:
    database = sqlite3.connect(path, isolation_level=None)
    database.text_factory = lambda text: text.decode(errors="replace")
    database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
    return database


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def names(database: sqlite3.Connection, kinds: str = "'table', 'view'") -> list[str]:
    query = f"SELECT name FROM sqlite_master WHERE type IN ({kinds}) AND name NOT GLOB 'sqlite_*'"
    return [name for (name,) in database.execute(query)]


def contents(database: sqlite3.Connection, name: str, title: str) -> Result:
    return Result(f"The {title} {name.lower()}:", database.execute(f"SELECT * FROM {quoted(name)}"))


def design(database: sqlite3.Connection, name: str) -> Result:
    """A row for each column, and for each rule that a column is under."""
    query = """
        WITH own AS (SELECT *, lower(name) AS called FROM pragma_table_info(:table))
        SELECT called AS "column", 'exists' AS "rule" FROM own
        UNION SELECT called, 'is the primary key' FROM own WHERE pk
        UNION SELECT called, 'not null' FROM own WHERE "notnull" OR pk
        UNION SELECT called, 'has a default' FROM own WHERE dflt_value IS NOT NULL
        UNION SELECT lower("from"), 'references ' || lower("table") FROM pragma_foreign_key_list(:table)
        UNION SELECT lower(part.name), 'unique'
            FROM pragma_index_list(:table) AS list, pragma_index_info(list.name) AS part
            WHERE list."unique" AND list.origin != 'pk'"""
    return Result(f"The design of {name.lower()}:", database.execute(query, {"table": name}))


def run(
    database: sqlite3.Connection, script: list[Statement], after: list[Statement], ranks: bool
) -> list[Result]:
    """The rows of each query. With none to run `after`, also each table that is new or changed."""
    database.execute(f"PRAGMA foreign_keys = {int(os.path.exists(HAS_FOREIGN_KEYS))}")
    shows_changes = not after and not all(statement.only_reads() for statement in script)
    old = names(database) if shows_changes else []
    tables = names(database, "'table'") if shows_changes else []
    before = {name: collections.Counter(contents(database, name, "").rows) for name in tables}
    results = []
    for statement in script + after:
        try:
            cursor = database.execute(statement.text)
            result = Result("", cursor) if cursor.description else None
        except (sqlite3.Error, ValueError) as error:
            raise Failed(statement, error) from None
        if result and statement.words[0][0] != "pragma" and (not after or statement in after):
            if ranks and statement.only_reads() and statement.place_of("order"):
                result.ties = ties(database, statement, result)
            results.append(result)
    if shows_changes:
        try:
            now = names(database)
            for name in (name for name in now if name not in old):
                results.append(contents(database, name, "new"))
                # An empty table is all design.
                if not results[-1].rows and name in names(database, "'table'"):
                    results.append(design(database, name))
            for name in tables:
                if name not in now:
                    results.append(Result(f"The dropped {name}:", database.execute("SELECT 1")))
                    continue
                table = contents(database, name, "changed")
                results += [table] if collections.Counter(table.rows) != before[name] else []
        except sqlite3.Error as error:
            raise Failed(script[-1], error) from None
    return results


def ties(database: sqlite3.Connection, query: Statement, result: Result) -> list[Tie]:
    """Breaks the ties of its ORDER BY both ways. Where the two lists agree, no tie is open."""
    strict: list[Tie] = [([row], []) for row in result.rows]
    limit = query.place_of("limit") or len(query.text)
    offset = re.search(r"(?i)offset\s+(\d+)|limit\s+(\d+)\s*,", query.text[limit:])
    skipped = int(offset[1] or offset[2]) if offset else 0
    numbers = range(1, len(result.columns) + 1)
    orders = ("".join(f"\n, {n} COLLATE BINARY {way}" for n in numbers) for way in ("ASC", "DESC"))
    up, down = (database.execute(query.text[:limit] + order) for order in orders)
    found: list[Tie] = []
    tied: collections.Counter[Row] = collections.Counter()
    balance: dict[Row, int] = {}
    start = 0
    for end, pair in enumerate(zip(up, down), 1):
        tied[pair[0]] += 1
        for row, step in zip(pair, (1, -1)):
            balance[row] = balance.get(row, 0) + step
            if not balance[row]:
                del balance[row]
        if balance:
            continue
        shown = result.rows[max(start - skipped, 0) : max(end - skipped, 0)]
        if collections.Counter(shown) - tied:
            return strict
        found += [(shown, list((tied - collections.Counter(shown)).elements()))] if shown else []
        tied, start = collections.Counter(), end
        if end >= skipped + len(result.rows):
            break
    return found if sum(len(rows) for rows, _ in found) == len(result.rows) else strict


def cell(value: object) -> str:
    """Text is quoted only where it could be taken for something else."""
    if not isinstance(value, str):
        return (
            f"X'{value.hex()}'" if isinstance(value, bytes) else str(value).replace("None", "NULL")
        )
    is_plain = value.isprintable() and value == value.strip() and value.strip("-+|#") != ""
    return (value if is_plain and value != "NULL" else repr(value)).replace("|", "¦")


def table(result: Result) -> str:
    """Where order counts, a first column ranks the rows. Tied rows share a rank."""
    lines = [[cell(" ".join(name.split())) for name in result.columns]]
    if result.ties is None:
        lines += [[cell(value) for value in row] for row in result.rows]
    else:
        lines[0].insert(0, "#")
        rank = 1
        for rows, spare in result.ties:
            marked = [(str(rank), row) for row in rows] + [("or", row) for row in spare]
            lines += [[mark, *map(cell, row)] for mark, row in marked]
            rank += len(rows)
    widths = [min(WIDEST, max(2, *map(len, column))) for column in zip(*lines)]
    text = [" | ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    text.insert(1, "-+-".join("-" * width for width in widths))
    return "\n".join([result.title, *text]).lstrip("\n") + "\n"


def read(path: str) -> list[Statement]:
    with open(path, encoding="utf-8", errors="replace") as file:
        return statements(file.read())


def filled() -> sqlite3.Connection:
    """A copy, so that the database is not handed back as a file that the program wrote."""
    database = connect("")
    connect(DATABASE).backup(database)
    try:
        database.executescript(sys.stdin.buffer.read().decode())
    except sqlite3.Error as error:
        sys.exit(f"The case's own statements fail: {error}")
    return database


def main() -> None:
    path, after = sys.argv[1], statements("\n;".join(sys.argv[2:]))
    try:
        results = run(filled(), read(path), after, os.path.exists(IS_SOLUTION))
    except Failed as failed:
        sys.exit(f"{path}:{failed.line}: error: {failed.message}")
    sys.stdout.buffer.write("\n".join(map(table, results)).encode())


if __name__ == "__main__":
    main()
