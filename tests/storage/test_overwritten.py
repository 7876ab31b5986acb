"""A sync tool puts another copy in the place of the open campaign."""

import shutil
from contextlib import closing

import pytest

from referee.base.errors import Overwritten
from referee.campaign.table import Table
from tests.fixtures.make import FOLDER
from tests.gm import Gm


def log_of(path):
    with closing(Table(path)) as table:
        table.jump(0)
        table.jump(table.position.last_step)
        return Gm(table).log()


@pytest.mark.parametrize("played_elsewhere", [0, 2, 5], ids=["older", "same revision", "further on"])
@pytest.mark.parametrize("noticed_by", ["acting", "undoing", "looking", "closing"])
def test_both_games_survive_whole(slayers, tmp_path, played_elsewhere, noticed_by):
    path, copy = slayers.table.file.path, tmp_path / "copy.referee"
    slayers("note both")
    shutil.copyfile(path, copy)
    slayers("note ours", "note ours")
    with closing(Table(copy)) as other:
        Gm(other)(*["note theirs"] * played_elsewhere)
    with path.open("r+b") as file:
        file.write(theirs := copy.read_bytes())
        file.truncate()

    if noticed_by == "closing":
        slayers.table.close()
    else:
        with pytest.raises(Overwritten, match=r"Your game is whole, and goes on in .*\(rescued\)"):
            slayers.table.catch_up() if noticed_by == "looking" else slayers(
                {"acting": "note x"}.get(noticed_by, "undo")
            )
        slayers("undo", "redo")
    assert path.read_bytes() == theirs
    assert log_of(path) == ["Note: both", *["Note: theirs"] * played_elsewhere]
    assert log_of(path.with_stem(f"{path.stem} (rescued)")) == ["Note: both", "Note: ours", "Note: ours"]


def test_a_copy_of_the_older_format_is_not_mixed_in(slayers):
    slayers("note ours")
    shutil.copyfile(FOLDER / "wizard-1.referee", slayers.table.file.path)
    with pytest.raises(Overwritten):
        slayers("note more")
    assert log_of(slayers.table.file.path) == ["Note: ours"]


def test_a_copy_that_only_went_on_from_here_is_caught_up_with(slayers, tmp_path):
    slayers("note here")
    with closing(Table(shutil.copyfile(slayers.table.file.path, tmp_path / "copy.referee"))) as other:
        Gm(other)("note there")
    (tmp_path / "copy.referee").replace(slayers.table.file.path)
    assert slayers.table.catch_up()
    assert slayers.log() == ["Note: here", "Note: there"]
