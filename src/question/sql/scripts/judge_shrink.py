"""Prints statements that leave a few plain rows, on which two files of SQL still disagree.

The arguments are the solution, the student's file, and statements to run after either. This only
proposes: the judge tries the proposal as it would any input.
"""

from __future__ import annotations

import collections
import re
import sqlite3
import sys
from collections.abc import Iterator

import judge_sql as sql
from judge_sql import Result, Row

Tables = dict[str, list[Row]]

# Bounds on work and not on time, so that every machine finds the same rows.
MOST_TRIES = 2500
MOST_ROWS_LOADED = 1_000_000
MOST_STEPS = 20_000_000
MOST_ROWS_SHOWN = 40


def essence(rows: list[Row]) -> collections.Counter[tuple[str, ...]]:
    def plain(value: object) -> str:
        return f"{value:.9g}" if isinstance(value, (int, float)) else str(value)

    return collections.Counter(tuple(sorted(map(plain, row))) for row in rows)


def agree(wanted: Result, given: Result) -> bool:
    rest = given.rows
    for rows, spare in wanted.ties or [(wanted.rows, [])]:
        if essence(rest[: len(rows)]) - essence(rows + spare):
            return False
        rest = rest[len(rows) :]
    return len(wanted.rows) == len(given.rows)


class Search:
    def __init__(self, database: sqlite3.Connection) -> None:
        self.solution, self.attempt = sql.read(sys.argv[1]), sql.read(sys.argv[2])
        self.after = sql.statements("\n;".join(sys.argv[3:]))
        info = "SELECT name FROM pragma_table_info(?)"
        self.columns = {
            name: [column for (column,) in database.execute(info, [name])]
            for name in sql.names(database, "'table'")
        }
        self.tables = self.read(database)
        self.keeps_keys = not database.execute("PRAGMA foreign_key_check").fetchone()
        self.empty = database
        database.execute("PRAGMA foreign_keys = OFF")
        database.executescript("".join(f"DELETE FROM {sql.quoted(t)};" for t in self.columns))
        database.execute("VACUUM")
        self.tries = self.rows_loaded = 0
        self.failure = self.failure_on(self.load(self.tables))

    def read(self, database: sqlite3.Connection) -> Tables:
        def rows(name: str) -> list[Row]:
            columns = ", ".join(map(sql.quoted, self.columns[name]))
            return database.execute(f"SELECT {columns} FROM {sql.quoted(name)}").fetchall()

        return {name: rows(name) for name in self.columns}

    def load(self, tables: Tables) -> sqlite3.Connection:
        """Without the rows that would refer to one which is gone."""
        database = sql.connect(":memory:")
        self.empty.backup(database)
        database.execute("BEGIN")
        for name, rows in tables.items():
            marks = ", ".join("?" * len(self.columns[name]))
            database.executemany(f"INSERT INTO {sql.quoted(name)} VALUES ({marks})", rows)
            self.rows_loaded += len(rows)
        while self.keeps_keys and (
            loose := database.execute("PRAGMA foreign_key_check").fetchall()
        ):
            for name, row, *_ in loose:
                database.execute(f"DELETE FROM {sql.quoted(name)} WHERE rowid = ?", [row])
        database.execute("COMMIT")
        return database

    def failure_on(self, database: sqlite3.Connection) -> str | None:
        copy = sql.connect(":memory:")
        database.backup(copy)
        for each in (database, copy):
            each.set_progress_handler(lambda: 1, MOST_STEPS)
        wanted = sql.run(database, self.solution, self.after, True)
        try:
            given = sql.run(copy, self.attempt, self.after, False)
        except sql.Failed as failed:
            return failed.message
        pairs = zip(reversed(wanted), reversed(given))
        is_wrong = len(given) < len(wanted) or not all(agree(a, b) for a, b in pairs)
        return "wrong" if is_wrong else None

    def accept(self, tables: Tables) -> bool:
        """Moves to `tables` if the student's file fails on them in the same way."""
        self.tries += 1
        if self.tries > MOST_TRIES or self.rows_loaded > MOST_ROWS_LOADED:
            return False
        try:
            database = self.load(tables)
            left = self.read(database)
            if self.failure_on(database) != self.failure:
                return False
        except (sqlite3.Error, sql.Failed):
            return False
        self.tables = left
        return True

    def drop_rows(self) -> None:
        """All of a table, then halves, and so on down to single rows, until none can go."""
        parts = 1
        while self.tries <= MOST_TRIES:
            before = size(self.tables)
            for name in self.columns:
                step, at = -(-len(self.tables[name]) // parts), 0
                while at < len(rows := self.tables[name]):
                    if not self.accept({**self.tables, name: rows[:at] + rows[at + step :]}):
                        at += step
            if size(self.tables) < before:
                parts = min(parts, 2)
            elif parts >= max(map(len, self.tables.values()), default=0):
                return
            else:
                parts *= 2

    def replace_values(self) -> set[object]:
        """Makes values up, so that no hidden row is shown. Returns those that had to stay."""
        code = " ".join(statement.text for statement in self.solution + self.attempt)
        texts = [text.strip("%") for _, text in re.findall(r"""(['"])(.*?)\1""", code)]
        numbers = [int(n) + step for n in re.findall(r"\b\d{1,9}\b", code) for step in (0, 1, -1)]
        first_columns = {
            value: column
            for name, rows in reversed(self.tables.items())
            for row in reversed(rows)
            for column, value in zip(self.columns[name], row)
            if value is not None
        }

        def offers(value: object, column: str, used: set[object]) -> Iterator[object]:
            if isinstance(value, (int, float)):
                yield from [n for n in range(1, len(used) + 3) if n not in used or n == value][:2]
                yield from [*numbers, round(value)]
            elif isinstance(value, str):
                count = sum(isinstance(it, str) and it.startswith(f"{column} ") for it in used)
                if date := re.match(r"\d{4}(?=-\d\d-\d\d)", value):
                    yield from (f"{year}-01-01" for year in ("2000", date[0]))
                else:
                    yield f"{column} {chr(ord('A') + count % 26)}"
                if value in texts:
                    yield value
                for text in (text for text in texts if text and text.lower() in value.lower()):
                    yield from (text, text.swapcase(), f"{text} x", f"x {text}", f"x {text} x")

        kept = set()
        for value in sorted(first_columns, key=lambda it: (type(it) is str, str(it).zfill(20))):
            used = values(self.tables)
            if not any(
                new == value or new not in used and self.accept(replaced(self.tables, value, new))
                for new in offers(value, first_columns[value], used)
            ):
                kept.add(value)
        return kept


def size(tables: Tables) -> int:
    return sum(map(len, tables.values()))


def values(tables: Tables) -> set[object]:
    return {value for rows in tables.values() for row in rows for value in row}


def replaced(tables: Tables, old: object, new: object) -> Tables:
    return {
        name: [tuple(new if value == old else value for value in row) for row in rows]
        for name, rows in tables.items()
    }


def filling(database: sqlite3.Connection, name: str, columns: list[str], rows: list[Row]) -> str:
    """A statement that is laid out as the table which it makes."""
    cells = [
        [database.execute("SELECT quote(?)", [it]).fetchone()[0] for it in row] for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(columns, *cells)]
    lines = ",\n".join(f"  ({' , '.join(map(str.ljust, row, widths))})" for row in cells)
    header = " | ".join(map(str.ljust, columns, widths)).rstrip()
    return f"\nINSERT INTO {sql.quoted(name)} VALUES\n-- {header}\n{lines};\n"


def main() -> None:
    search = Search(sql.filled())
    if search.failure is None:
        return
    search.drop_rows()
    if size(search.tables) > MOST_ROWS_SHOWN:
        return
    search.tries = search.rows_loaded = 0
    kept = {value for value in search.replace_values() if isinstance(value, (str, bytes))}
    public = sql.connect(sql.DATABASE)
    if kept and kept - values(search.read(public)):
        return
    text = "".join(
        f"DELETE FROM {sql.quoted(name)};\n"
        for name in search.columns
        if public.execute(f"SELECT 1 FROM {sql.quoted(name)}").fetchone()
    )
    for name, rows in search.tables.items():
        text += filling(public, name, search.columns[name], rows) if rows else ""
    sys.stdout.buffer.write((text.lstrip() or "-- Every table is empty.\n").encode())


main()
