"""What is done once and not for each case: making the database, and checking a file of SQL."""

import re
import sqlite3
import sys

from judge_sql import DATABASE, HAS_FOREIGN_KEYS, Failed, connect, filled, read

SYNTAX = "syntax error|incomplete input|unrecognized token|no transaction"
NAMES = "no such (column|table|view|function)|ambiguous|misuse of|wrong number of arguments"
NEEDED = ("create", "alter", "drop", "explain", "begin", "savepoint", "commit")


def make(path: str) -> None:
    database = connect(DATABASE)
    for statement in read(path):
        try:
            database.execute(statement.text)
        except sqlite3.Error as error:
            failed = Failed(statement, error)
            sys.exit(f"line {failed.line}: {failed.message}")
    database.commit()
    # An empty database has no file until something is written to it.
    database.execute("VACUUM")
    if database.execute("PRAGMA foreign_keys").fetchone()[0]:
        open(HAS_FOREIGN_KEYS, "w").close()


def check(path: str, mistakes: str) -> None:
    """Runs only what later statements may need in order to be understood."""
    database, script = filled(), read(path)
    for statement in script:
        is_needed = statement.words[0][0] in NEEDED
        try:
            database.execute(statement.text if is_needed else f"EXPLAIN {statement.text}")
        except (sqlite3.Error, ValueError) as error:
            failed = Failed(statement, error)
            if re.search(mistakes, failed.message):
                print(f"{path}:{failed.line}: error: {failed.message}")
            return


if sys.argv[1] == "make":
    make(sys.argv[2])
else:
    check(sys.argv[2], SYNTAX if sys.argv[1] == "syntax" else f"{SYNTAX}|{NAMES}")
