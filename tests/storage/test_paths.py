from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from referee.campaign.table import Table
from referee.storage import database, folders


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a.referee"), "file:////nas/games/a.referee?mode=rw"),
        (PureWindowsPath(r"C:\My games\a#1.referee"), "file:///C:/My%20games/a%231.referee?mode=rw"),
        (PurePosixPath("/games/100%?.referee"), "file:///games/100%25%3F.referee?mode=rw"),
    ],
)
def test_a_path_is_given_to_sqlite_without_a_host(path, uri):
    assert database.uri(path) == uri


def test_a_commit_reaches_the_disk_on_a_mac_too(tmp_path):
    Table.create(tmp_path / "a.referee", "wizard").close()
    with database.transaction(tmp_path / "a.referee", writing=True) as db:
        assert (database.pragma(db, "fullfsync"), database.pragma(db, "synchronous")) == (1, 3)


@pytest.mark.parametrize(
    ("title", "stem"),
    [("St. Orm's Crypt", "St. Orm's Crypt"), ("Who? Me: yes.", "Who Me yes"), ("Con", "Con_"), ("nul.x", "nul_.x")],
)
def test_a_title_gives_a_name_that_windows_takes(title, stem):
    assert folders.file_stem(title) == stem


@pytest.mark.parametrize(
    ("typed", "name"), [("copy 24.12.2026", "copy 24.12.2026.png"), ("St. Orm", "St. Orm.png"), ("a.PDF", "a.PDF")]
)
def test_a_dot_in_a_name_begins_no_ending(typed, name):
    assert folders.with_ending(Path(typed), (".png", ".pdf")).name == name
