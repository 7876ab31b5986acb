import random
import sqlite3
from contextlib import closing

import pytest

from referee.base.errors import Unreadable
from referee.campaign.table import Table
from referee.storage import backups
from tests.console.shell import referee
from tests.gm import Gm

PAGE = 4096


def altered(*statements):
    def alter(path):
        with closing(sqlite3.connect(path, isolation_level=None)) as db:
            for statement in statements:
                db.execute(statement)

    return alter


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


def garbled(data, start, length):
    return data[:start] + random.Random(start).randbytes(length) + data[start + length :]


DAMAGED, FOREIGN = "is damaged.", "is not a Referee campaign."
NEWER = "was saved by a newer Referee (format 4; this one reads up to 3)."
MISHAPS = {
    "empty": (rewritten(lambda data: b""), DAMAGED),
    "cut in the header": (rewritten(lambda data: data[:50]), DAMAGED),
    "cut in half": (rewritten(lambda data: data[: len(data) // 2]), DAMAGED),
    "a page short": (rewritten(lambda data: data[:-PAGE]), DAMAGED),
    "a byte short": (rewritten(lambda data: data[:-1]), DAMAGED),
    "garbled in the middle": (rewritten(lambda data: garbled(data, len(data) // 2, PAGE)), DAMAGED),
    "broken record": (altered("UPDATE records SET value = '{' WHERE key = 'rules'"), DAMAGED),
    "record not UTF-8": (altered("UPDATE records SET value = CAST(x'ff' AS TEXT) WHERE key = 'title'"), DAMAGED),
    "valid but changed": (altered("UPDATE records SET value = '99' WHERE key = 'last_id'"), DAMAGED),
    "a unit gone": (altered("DELETE FROM records WHERE key = 'units/3'"), DAMAGED),
    "another seed": (altered("UPDATE campaign SET seed = '2'"), DAMAGED),
    "unknown record": (altered("INSERT INTO records VALUES ('x/y', '1')"), DAMAGED),
    "missing record": (altered("DELETE FROM records WHERE key = 'title'"), DAMAGED),
    "missing table": (altered("DROP TABLE steps"), DAMAGED),
    "no campaign row": (altered("DELETE FROM campaign"), DAMAGED),
    "head past the end": (altered("UPDATE campaign SET head = 99"), DAMAGED),
    "unknown game": (altered("UPDATE campaign SET game = 'chess'"), DAMAGED),
    "no version": (altered("PRAGMA user_version = 0"), DAMAGED),
    "short text": (rewritten(lambda data: b"Dear diary"), FOREIGN),
    "long text": (rewritten(lambda data: b"Dear diary\n" * 99), FOREIGN),
    "other database": (altered("PRAGMA application_id = 0", "PRAGMA journal_mode = WAL"), FOREIGN),
    "newer": (altered("PRAGMA user_version = 4", "PRAGMA journal_mode = WAL"), NEWER),
}


@pytest.fixture
def path(tmp_path):
    (tmp_path / "games").mkdir()
    gm = Gm.create(tmp_path / "games" / "game.referee", "slayers")
    gm("add 5 Goblin", "add hero Ada", "fight", "note " + "x" * 5000)
    gm.table.close()
    return gm.table.file.path


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_bad_file_is_explained_left_alone_and_its_backup_named(path, mishap):
    spoil, verdict = MISHAPS[mishap]
    good = referee("show", path, "--json").out
    spoil(path)
    before, newest = path.read_bytes(), backups.of(path)[0]
    for verb in ("show", "play"):
        status, out, err = referee(verb, path, typed="note hello")
        assert (status, out) == (1, "")
        assert err.startswith(f"{path} {verdict}")
        assert err.endswith(f" Its newest backup is {newest.path}.\n")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
    assert referee("show", backups.restore(newest), "--json").out == good


def test_a_missing_file_is_not_made_and_its_backup_is_named(path):
    path.unlink()
    assert referee("play", path).err == f"There is no file {path}. Its newest backup is {backups.of(path)[0].path}.\n"
    assert not path.exists()


@pytest.mark.parametrize("damage", ["UPDATE steps SET changes = x'00'", "UPDATE steps SET log_end = log_end - 1"])
def test_damage_in_the_history_is_told_when_undo_meets_it(path, damage):
    altered(damage)(path)
    before = path.read_bytes()
    status, _, err = referee("play", path, typed="undo")
    assert status == 1
    assert err.startswith(f"Line 1: {path} is damaged. It has been left as it is. Its newest backup is ")
    assert path.read_bytes() == before


def test_no_garbling_gets_past_a_plain_message(path):
    sound, places, noticed = path.read_bytes(), random.Random(1), 0
    for _ in range(150):
        path.write_bytes(garbled(sound, places.randrange(len(sound) - 64), places.choice((1, 8, 64))))
        try:
            with closing(Table(path)) as table:
                list(table.log())
                table.file.records_at(table.position, 0)
        except Unreadable:
            noticed += 1
    assert noticed > 10


@pytest.mark.parametrize("entry", ["'['", "CAST(x'ff' AS TEXT)", "(SELECT entry FROM log WHERE id = 2)"])
def test_a_damaged_line_is_marked_and_the_rest_of_the_log_works(path, entry, tmp_path):
    with closing(Table(path)) as table:
        logs = Gm(table).log(), Gm(table).log(players=True)
    altered(f"UPDATE log SET entry = {entry} WHERE id = 1")(path)
    with closing(Table(path)) as table:
        assert Gm(table).log() == ["This line of the log is damaged.", *logs[0][1:]]
        assert Gm(table).log(players=True) == logs[1]
        table.file.copy_without_pictures(tmp_path / "backup.referee")
        table.jump(0)
    assert referee("export", path, tmp_path / "log.md").status == 0


def test_every_flipped_bit_in_a_record_is_found_on_opening(path):
    sound, random_ = path.read_bytes(), random.Random(1)
    with closing(sqlite3.connect(path)) as db:
        records = [(key + value).encode()[:60] for key, value in db.execute("SELECT * FROM records")]
    once = [record for record in records if sound.count(record) == 1]
    for record in random_.choices(once, k=60):
        spoilt = bytearray(sound)
        spoilt[sound.index(record) + random_.randrange(len(record))] ^= 1 << random_.randrange(8)
        path.write_bytes(spoilt)
        with pytest.raises(Unreadable):
            Table(path)


def test_the_backup_that_is_named_is_a_sound_one(path):
    newest, older = backups.of(path)[:2]
    for spoilt in (path, newest.path):
        MISHAPS["valid but changed"][0](spoilt)
    assert referee("show", path).err.endswith(f" Its newest backup is {older.path}.\n")
