"""The tables of a campaign file. docs/file-format.md describes them."""

SQLITE_HEADER = b"SQLite format 3\0"
APPLICATION_ID = 0x52454645  # "REFE"
FORMAT_VERSION = 1

TABLES = (
    """CREATE TABLE campaign (
        game TEXT NOT NULL, seed TEXT NOT NULL, rolls INTEGER NOT NULL,
        revision INTEGER NOT NULL, head INTEGER NOT NULL, jumped INTEGER NOT NULL)""",
    "CREATE TABLE records (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY, log_end INTEGER NOT NULL, changes BLOB NOT NULL)",
    "CREATE TABLE log (id INTEGER PRIMARY KEY, entry TEXT NOT NULL)",
    "CREATE TABLE pictures (hash TEXT PRIMARY KEY, data BLOB NOT NULL)",
)
