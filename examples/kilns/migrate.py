"""Creates the tables in the SQLite file at $KILNS_DB, then exits. Safe to run again."""

import os
import sqlite3
import sys
from contextlib import closing

SCHEMA = """
CREATE TABLE IF NOT EXISTS kilns (
    id TEXT PRIMARY KEY,
    label TEXT NOT NULL,
    max_celsius INTEGER NOT NULL,
    state TEXT NOT NULL DEFAULT 'cold'
)
"""


def migrate(path: str) -> None:
    with closing(sqlite3.connect(path)) as database:
        database.executescript(SCHEMA)


if __name__ == "__main__":
    migrate(os.environ.get("KILNS_DB") or sys.exit("Set KILNS_DB to the path of the SQLite file."))
    print("migrated")
