"""The tables of a campaign file, and their checksums. docs/file-format.md describes them."""

import zlib

SQLITE_HEADER = b"SQLite format 3\0"
APPLICATION_ID = 0x52454645  # "REFE"
FORMAT_VERSION = 3

TABLES = {
    "campaign": """(game TEXT NOT NULL, seed TEXT NOT NULL, rolls INTEGER NOT NULL, revision INTEGER NOT NULL,
        head INTEGER NOT NULL, jumped INTEGER NOT NULL, writer TEXT NOT NULL, records_sum INTEGER NOT NULL,
        sum INTEGER NOT NULL)""",
    "writers": "(token TEXT PRIMARY KEY, revision INTEGER NOT NULL) WITHOUT ROWID",
    "records": "(key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    "steps": "(id INTEGER PRIMARY KEY, log_end INTEGER NOT NULL, changes BLOB NOT NULL, sum INTEGER NOT NULL)",
    "log": "(id INTEGER PRIMARY KEY, entry TEXT NOT NULL, public INTEGER NOT NULL, sum INTEGER NOT NULL)",
    "pictures": "(hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
    "asides": "(key TEXT PRIMARY KEY, value TEXT NOT NULL)",
}
STATEMENTS = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT_VERSION}",
    *(f"CREATE TABLE {name} {columns}" for name, columns in TABLES.items()),
    "CREATE INDEX public_log ON log (id) WHERE public",
)


def checksum(*values: str | int | bytes) -> int:
    return zlib.crc32(b"\0".join(value if isinstance(value, bytes) else str(value).encode() for value in values))
