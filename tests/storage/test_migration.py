"""Files of older formats open whole, whatever happens meanwhile."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from referee.base.errors import FileProblem
from referee.campaign.table import Table
from referee.storage import backups, database, library, schema
from tests.console.shell import referee
from tests.fixtures.make import FOLDER
from tests.gm import Gm
from tests.storage.children import forking, started


@pytest.fixture(params=[1, 2])
def version(request):
    return request.param


@pytest.fixture
def old(tmp_path, version):
    return shutil.copyfile(FOLDER / f"slayers-{version}.referee", tmp_path / "old.referee")


def test_the_file_is_backed_up_as_it_was_and_gets_the_tables_of_a_new_one(old, version, slayers):
    def tables(path, query="SELECT name, sql FROM sqlite_master ORDER BY name"):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()

    records = tables(old, "SELECT * FROM records")
    Table(old).close()
    [backup] = backups.of(old)
    assert (backup.reason, database.version_of(backup.path)) == ("migration", version)
    assert tables(backup.path, "SELECT * FROM records") == records
    assert (database.version_of(old), tables(old)) == (schema.FORMAT_VERSION, tables(slayers.table.file.path))


def test_progress_is_told_for_every_step(old):
    told = []
    with closing(Table(old, lambda *progress: told.append(progress))) as table:
        assert told == sorted(told)
        assert set(told) >= {(step, table.position.last_step) for step in range(1, table.position.last_step + 1)}


def test_without_a_backup_folder_the_old_file_is_kept_beside_it(old, version, home):
    home.mkdir()
    (home / "backups").touch()
    Table(old).close()
    assert database.version_of(old.with_name("old (older format).referee")) == version


def test_a_file_that_cannot_be_migrated_still_opens_and_can_be_copied(old, tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE_SECONDS", 0.05)
    before = old.read_bytes()
    with closing(sqlite3.connect(old, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM campaign").fetchall()
        gm = Gm(Table(old))
    assert "could not be updated" in gm.refused("note a", FileProblem)
    gm.table.file.copy_to(tmp_path / "copy.referee")
    assert referee("show", tmp_path / "copy.referee", "--json").out.strip() == json.dumps(gm.shown())
    gm.table.close()
    assert old.read_bytes() == before


def test_damage_in_an_old_history_keeps_nothing_else_from_opening(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("UPDATE log SET entry = CAST(x'ff' AS TEXT) WHERE id = 3")
        db.execute("UPDATE steps SET changes = x'00' WHERE id = 2")
    gm = Gm(Table(old))
    assert [line for line in gm.log() if "damaged" in line] == [gm.log()[2]]
    gm("jump to 2")
    assert "is damaged" in gm.refused("undo", FileProblem)
    gm.table.close()


@pytest.mark.parametrize("version", [2])
def test_a_migration_does_not_pass_off_damaged_records_as_sound(old):
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        db.execute("UPDATE records SET value = '77' WHERE key = 'clock'")
    before = old.read_bytes()
    with pytest.raises(FileProblem, match="damaged"):
        Table(old)
    assert old.read_bytes() == before


@pytest.mark.parametrize("version", [2])
def test_an_older_backup_is_restored_with_its_pooled_pictures(old, home):
    folder = home / "backups" / "Old 0123456789"
    (folder / "pictures").mkdir(parents=True)
    with closing(sqlite3.connect(old, isolation_level=None)) as db:
        pictures = dict(db.execute("SELECT * FROM pictures"))
        db.execute("UPDATE pictures SET data = x''")
    for digest, data in pictures.items():
        (folder / "pictures" / digest).write_bytes(data)
    old.rename(folder / "2026-01-01_10-00-00-000000 routine 7.referee")
    with closing(Table(backups.restore(*backups.every()))) as table:
        assert table.file.picture_sizes() == {digest: len(data) for digest, data in pictures.items()} != {}


@forking
def test_a_kill_leaves_a_sound_file_of_one_format_or_the_other(old):
    def migrate(pipe):
        Table(old, lambda done, total: done == total and pipe.send("nearly")).close()

    original = old.read_bytes()
    with closing(Table(old)) as table:
        expected = table.state, list(table.log())
    for delay in range(0, 30, 2):
        old.write_bytes(original)
        child, pipe = started(migrate)
        with pipe:
            pipe.recv()
            time.sleep(delay / 1500)
            child.kill()
            child.join()
        with closing(Table(old)) as table:
            assert (table.state, list(table.log()), table.file.locked) == (*expected, None)


def test_a_library_of_a_newer_referee_is_left_alone(home):
    home.mkdir()
    (home / "library.json").write_text('{"version": 99, "beasts": []}')
    with pytest.raises(FileProblem, match="newer Referee"):
        library.forget("Orc")
    assert "beasts" in (home / "library.json").read_text()


def test_tables_and_creatures_go_to_the_adventure_that_brought_them(tmp_path):
    """Format 2 imported The Mill, with a creature and the tables Rumours and Junk, and then The Tower.

    The GM then made the table Weather, and gave the Tower's room a roll on Junk.
    """
    path = shutil.copyfile(FOLDER / "two-adventures.format-2", tmp_path / "old.referee")
    with closing(Table(path)) as table:
        state = table.state
    mill, tower = state.adventures.values()
    assert [state.tables[key].title for key in mill.tables] == ["Rumours"]
    assert [state.bestiary[key].name for key in mill.bestiary] == ["Moor hound"]
    assert (tower.tables, tower.bestiary, len(state.tables)) == ((), (), 3)
