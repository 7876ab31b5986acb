"""Files of format 1 open whole, whatever happens meanwhile."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from referee.base.errors import FileProblem
from referee.base.text import LANGUAGES, catalogue
from referee.campaign.table import Table
from referee.storage import backups, database, library, schema
from tests.console.shell import referee
from tests.fixtures.make import FOLDER
from tests.gm import Gm
from tests.release import unpacked
from tests.storage.children import forking, started

# MIGRATED_CAMPAIGNS=200 makes a thorough run.
CAMPAIGNS = int(os.environ.get("MIGRATED_CAMPAIGNS", "4"))


def holds(new, old):
    """Whether all of an old value is in the new one, which may have further fields."""
    if isinstance(old, dict):
        same_ids = not all(key.isdigit() for key in old) or len(new) == len(old)
        return same_ids and all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.fixture
def old(tmp_path):
    return shutil.copyfile(FOLDER / "slayers-1.referee", tmp_path / "old.referee")


@pytest.fixture
def release(tmp_path):
    return unpacked(tmp_path / "release") or pytest.skip("needs git and the project's history")


def test_random_campaigns_of_the_release_open_whole_at_every_step(release, tmp_path):
    script = Path(__file__).with_name("released.py")
    command = [sys.executable, "-P", script, tmp_path, str(CAMPAIGNS), "120"]
    subprocess.run(command, cwd=release, env=os.environ | {"PYTHONPATH": str(release)}, check=True)
    for number in range(CAMPAIGNS):
        expected = json.loads((tmp_path / f"{number}.json").read_text())
        with closing(Table(tmp_path / f"{number}.referee")) as table:
            assert table.position.head == expected["head"]
            last = len(expected["moments"]) - 1
            for step in (expected["head"], 0, *range(last + 1), *range(last, -1, -1), last):
                table.jump(step)
                moment = expected["moments"][step]
                assert holds(table.state.model_dump(mode="json"), moment["state"])
                assert table.position.log_end == moment["lines"]
            assert [[[e.text.key, e.tone] for e in table.log(p)] for p in (False, True)] == expected["logs"]
            assert all(table.file.picture(digest) for digest in table.file.picture_sizes())
    [borin] = library.read().creatures
    assert (borin.name, borin.max_life, bool(library.read().portrait(borin))) == ("Borin", 22, True)


def test_every_message_that_the_release_could_log_is_still_known(release):
    rules = "".join(path.read_text("utf-8") for path in (release / "referee").rglob("*.py"))
    files = (json.loads(path.read_bytes()) for path in (release / "resources" / "languages" / "en").iterdir())
    keys = {f"{section}.{name}" for file in files for section, messages in file.items() for name in messages}
    refusals = ("invalid.", "typed.", "import.", "export.", "sheet.", "picture.", "file.", "forecast.", "odds.")
    logged = {key for key in keys if f'"{key}"' in rules and not key.startswith(refusals)}
    for code in LANGUAGES:
        assert logged - catalogue(code).keys() == set()


def test_the_file_is_backed_up_as_it_was_and_gets_the_tables_of_a_new_one(old, slayers):
    def tables(path, query="SELECT name, sql FROM sqlite_master ORDER BY name"):
        with closing(sqlite3.connect(path)) as db:
            return db.execute(query).fetchall()

    records = tables(old, "SELECT * FROM records")
    Table(old).close()
    [backup] = backups.of(old)
    assert (backup.reason, database.version_of(backup.path)) == ("migration", 1)
    assert tables(backup.path, "SELECT * FROM records") == records
    assert (database.version_of(old), tables(old)) == (schema.FORMAT_VERSION, tables(slayers.table.file.path))


def test_progress_is_told_for_every_step(old):
    told = []
    with closing(Table(old, lambda *progress: told.append(progress))) as table:
        assert told == [(step, table.position.last_step) for step in range(1, table.position.last_step + 1)]


def test_without_a_backup_folder_the_old_file_is_kept_beside_it(old, home):
    home.mkdir()
    (home / "backups").touch()
    Table(old).close()
    assert database.version_of(old.with_name("old (older format).referee")) == 1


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


@forking
def test_a_kill_leaves_a_sound_file_of_one_format_or_the_other(old):
    def migrate(pipe):
        Table(old, lambda done, total: done == total and pipe.send("nearly")).close()

    original = old.read_bytes()
    with closing(Table(old)) as table:
        expected = table.state, list(table.log())
    for delay in range(30):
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
