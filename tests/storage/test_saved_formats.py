"""The campaigns in tests/fixtures were saved by earlier versions. They must open for ever."""

import hashlib
import json
import re
import shutil
from contextlib import closing

import pytest

from referee.base.text import LANGUAGES, catalogue
from referee.campaign.games import load
from referee.campaign.table import Table
from referee.engine.game import GAMES
from referee.storage.schema import FORMAT_VERSION
from tests.fixtures import make
from tests.gm import Gm

SAVED = sorted(path.name for path in make.FOLDER.glob("*.referee"))


def as_far_as(shown, expected):
    """What is shown, without the JSON keys that later versions have added."""
    if isinstance(shown, dict) and isinstance(expected, dict):
        return {key: as_far_as(value, expected[key]) for key, value in shown.items() if key in expected}
    if isinstance(shown, list) and isinstance(expected, list) and len(shown) == len(expected):
        return list(map(as_far_as, shown, expected))
    return shown


@pytest.mark.parametrize("name", SAVED)
def test_a_saved_campaign_opens_undoes_redoes_and_plays_on(name, tmp_path):
    expected = json.loads((make.FOLDER / name).with_suffix(".json").read_text("utf-8"))
    gm = Gm(Table(shutil.copyfile(make.FOLDER / name, tmp_path / name)))
    assert as_far_as(make.moment(gm), expected["saved"]) == expected["saved"]
    assert [hashlib.sha256(gm.table.file.picture(key)).hexdigest() for key in make.pictures(gm)] == expected["pictures"]
    gm(*["undo"] * expected["head"])
    assert as_far_as(make.shown(gm), expected["first"]) == expected["first"]
    assert (gm.log(), gm.table.can_undo) == ([], False)
    gm(*["redo"] * (expected["head"] + 2))
    assert (as_far_as(make.moment(gm), expected["last"]), gm.table.can_redo) == (expected["last"], False)
    gm("undo", "undo", "step" if name.startswith("wizard") else "next")
    assert gm.table.position.last_step == expected["head"] + 1
    gm.table.close()


@pytest.mark.parametrize("name", SAVED)
def test_every_saved_message_is_still_known(name, tmp_path):
    with closing(Table(shutil.copyfile(make.FOLDER / name, tmp_path / name))) as table:
        keys = set(re.findall(r"key='([^']+)'", repr(table.file.log(0, 10**6))))
    assert "gm.note" in keys
    for language in LANGUAGES:
        assert keys - catalogue(language).keys() == set()


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_names_every_record(game):
    manual = (make.FOLDER.parents[1] / "docs" / "file-format.md").read_text("utf-8")
    assert load(game).state_type.model_fields.keys() - set(re.findall(r"`(\w+)[`/]", manual)) == set()


def test_the_fixtures_are_overwritten_only_on_demand(tmp_path):
    kept = tmp_path / f"slayers-{FORMAT_VERSION}.referee"
    kept.write_text("Released")
    with pytest.raises(SystemExit, match="--overwrite"):
        make.main(["--folder", str(tmp_path)])
    assert (kept.read_text(), list(tmp_path.iterdir())) == ("Released", [kept])
    make.main(["--folder", str(tmp_path), "--overwrite"])
    Table(kept).close()
