import os
import random
import shutil
import signal
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from referee.base.errors import FileProblem
from referee.campaign.table import Table
from referee.storage import backups, database
from tests.gm import Gm
from tests.storage.children import forking, in_child

resource = pytest.importorskip("resource")
LONG_NOTE = "note " + random.Random(1).randbytes(4900).hex()
NOBODY = 65534


def assert_holds(path, gm):
    with closing(Table(path)) as saved:
        assert (saved.state, saved.position) == (gm.state, gm.table.position)
        assert list(saved.log()) == list(gm.table.log())


def assert_rescued(gm, copy):
    gm.table.file.copy_to(copy)
    assert_holds(copy, gm)
    with closing(Table(copy)) as table:
        assert str(Gm(table)("undo")) == "Undone: GM: added Ada."


def limit_files(size):
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


@pytest.fixture
def gm(slayers):
    slayers("add hero Ada")
    return slayers


@pytest.fixture
def unprivileged(gm, monkeypatch):
    """Runs a check on a copy of the campaign, as a user for whom permissions count."""
    # Only its owner can enter pytest's own folder.
    folder = Path(tempfile.mkdtemp())
    monkeypatch.setenv("REFEREE_HOME", str(folder / "home"))
    path = folder / "games" / "game.referee"
    # Python's own files may be out of that user's reach, so all that is needed is loaded now.
    gm("undo", "redo")
    gm.refused("add hero Ada")
    backups.of(gm.table.file.path)
    shutil.rmtree(folder / "home", ignore_errors=True)
    campaign = gm.table.file.path.read_bytes()

    def run(check):
        def as_user():
            if os.geteuid() == 0:
                os.chown(folder, NOBODY, NOBODY)
                os.setgid(NOBODY)
                os.setuid(NOBODY)
            path.parent.mkdir()
            path.write_bytes(campaign)
            check(path, folder)

        in_child(as_user)

    yield run
    for inner in folder.iterdir():
        inner.chmod(0o700)
    shutil.rmtree(folder)


def test_a_full_disk_refuses_until_there_is_room(gm, tmp_path, monkeypatch):
    def on_a_full_disk(path):
        db = connect(path)
        if path == gm.table.file.path:
            db.execute("PRAGMA max_page_count = 1")
        return db

    path = gm.table.file.path
    connect = database.connect
    monkeypatch.setattr(database, "connect", on_a_full_disk)
    assert gm.refused(LONG_NOTE, FileProblem) == f"Not saved, so not done: the disk that holds {path} is full."
    assert_holds(path, gm)
    assert_rescued(gm, tmp_path / "copy.referee")
    monkeypatch.setattr(database, "connect", connect)
    gm(LONG_NOTE)
    assert_holds(path, gm)


@forking
def test_a_write_that_breaks_off_leaves_the_file_whole(gm, tmp_path):
    def check():
        own = Gm(Table(path))
        limit_files(path.stat().st_size + 100)
        assert own.refused(LONG_NOTE, FileProblem).startswith(f"Not saved, so not done: {path} cannot be written.")
        assert_holds(path, own)
        assert_rescued(own, tmp_path / "copy.referee")

    path = gm.table.file.path
    gm.table.close()
    in_child(check)


@forking
def test_a_file_that_cannot_be_finished_is_named_and_removed(gm, tmp_path):
    def check():
        table = Table(gm.table.file.path)
        limit_files(10_000)
        for write in (table.file.copy_to, lambda path: Table.create(path, "slayers")):
            with pytest.raises(FileProblem) as caught:
                write(tmp_path / "copy.referee")
            assert str(caught.value) == f"Cannot use {tmp_path / 'copy.referee'}: disk I/O error."
            assert list(tmp_path.glob("copy*")) == []

    gm.table.close()
    in_child(check)


@forking
@pytest.mark.parametrize("locked", ["file", "folder"])
def test_a_read_only_campaign_opens_and_refuses_changes(unprivileged, locked):
    def check(path, folder):
        (path if locked == "file" else path.parent).chmod(0o555)
        before, gm = path.read_bytes(), Gm(Table(path))
        for line in ("add hero Bea", "undo"):
            assert gm.refused(line, FileProblem) == f"Not saved, so not done: {path} or its folder is read-only."
        assert [unit["name"] for unit in gm("show").report["state"]["units"]] == ["Ada"]
        assert (path.read_bytes(), list(path.parent.iterdir())) == (before, [path])
        assert_rescued(gm, folder / "copy.referee")

    unprivileged(check)


@forking
def test_a_file_that_may_not_be_read_is_not_called_damaged(unprivileged):
    def check(path, _):
        path.chmod(0)
        with pytest.raises(FileProblem) as caught:
            Table(path)
        assert str(caught.value) == f"Cannot use {path}: Permission denied."

    unprivileged(check)


@pytest.mark.parametrize("how", ["deleted", "moved", "replaced"])
def test_a_vanished_file_is_rescued_from_the_open_campaign(gm, tmp_path, how):
    path = gm.table.file.path
    if how == "moved":
        path.rename(tmp_path / "elsewhere.referee")
    else:
        path.unlink()
    if how == "replaced":
        path.write_text("Another file")
    for line in ("add hero Bea", "undo"):
        assert gm.refused(line, FileProblem) == f"Not saved, so not done: {path} has been moved or deleted."
    assert_rescued(gm, tmp_path / "copy.referee")
    assert path.read_text() == "Another file" if how == "replaced" else not path.exists()


def test_a_copy_overwrites_nothing(gm):
    path = gm.table.file.path
    with pytest.raises(FileProblem, match="already exists"):
        gm.table.file.copy_to(path)
    assert_holds(path, gm)
