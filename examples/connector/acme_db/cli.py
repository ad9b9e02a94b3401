"""`acme-db SQL`: the tool that the row is about. It runs one statement on ./acme.db."""

import sqlite3
import sys
from contextlib import closing

from acme_db import DATABASE, NAME
from slotline.sdk import record_usage


def main() -> int:
    if len(sys.argv) != 2:
        print("usage: acme-db SQL", file=sys.stderr)
        return 2
    try:
        with closing(sqlite3.connect(DATABASE)) as database, database:
            for row in database.execute(sys.argv[1]):
                print(*row, sep="\t")
    except sqlite3.Error as error:
        print(f"{DATABASE}: {error}", file=sys.stderr)
        return 1
    record_usage(NAME)
    return 0
