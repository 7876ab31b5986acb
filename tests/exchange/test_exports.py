import csv
import io

import pytest

from referee.base.errors import RefereeError
from referee.base.text import set_language
from referee.exchange import exporting
from tests.exchange.files import describe, exported

FIGHT = ("add hero Ada", "add foe Orc", "set Ada melee 12", "set Orc defense 15", "place Ada 1 1", "place Orc 2 1")
BLOW = "attack Ada Orc melee dice 9 4"
SECRETS = (
    "add foe Lurker",
    "hide Lurker",
    "place Lurker 5 5",
    "test Lurker melee dice 3",
    "secret roll 1d20 dice 7",
    'modify Orc shoot +2 "Charm" secret',
    "note The orc is a prince",
    "draw note 3 3 Gold",
    "trap 4 4",
)


def rows_of(data, separator=","):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize("name", ["log.md", "log.html", "log.csv"])
def test_only_the_gms_log_has_the_calculation(slayers, name):
    slayers(*FIGHT, BLOW)
    assert b"Set by the GM +12" in exported(slayers, name)
    assert b"Set by the GM" not in exported(slayers, name, players=True)
    assert b"Ada" in exported(slayers, name, players=True)


def test_players_exports_are_the_same_with_and_without_secrets(new_gm):
    plain, secretive = new_gm("slayers", title="Keep"), new_gm("slayers", title="Keep")
    plain(*FIGHT, BLOW, "roll 1d6 dice 2")
    secretive(*FIGHT, *SECRETS[:4], BLOW, *SECRETS[4:], "roll 1d6 dice 2")
    for name in ("log.md", "log.html", "log.csv", "map.png", "map.pdf"):
        assert exported(plain, name, players=True) == exported(secretive, name, players=True)
        assert exported(plain, name) != exported(secretive, name)


def test_names_stay_text(new_gm):
    gm = new_gm("slayers", title="<i>Keep</i>")
    gm('add hero "=1+<b>*[a](b)"', 'test "=1+<b>*[a](b)" melee dice 5', 'add hero "1. Ada"', 'test "1. Ada" melee')
    page = exported(gm, "log.html").decode()
    assert "=1+&lt;b&gt;*[a](b)" in page
    assert "<b>" not in page and "<i>" not in page
    markdown = exported(gm, "log.md").decode()
    assert "- =1+&lt;b&gt;\\*\\[a\\](b)" in markdown
    assert "- 1\\. Ada" in markdown
    entries = [row[1] for row in rows_of(exported(gm, "log.csv"))]
    assert any(entry.startswith("'=1+<b>") for entry in entries)
    assert not any(entry.startswith("=") for entry in entries)


def test_the_log_is_in_the_readers_language_and_grouped_by_round(slayers):
    slayers(*FIGHT, "fight", "end fight", "note Rest")
    assert "## After the fight" in exported(slayers, "log.md").decode()
    set_language("de")
    rows = rows_of(exported(slayers, "log.csv"), ";")
    assert (rows[0], rows[-1]) == (["Spielzeit", "Eintrag", "Rechnung"], ["", "Notiz: Rest", ""])


def test_the_drawer_gets_the_floor_that_was_asked_for(wizard):
    scene = wizard.table.game.scene(wizard.state, 1)
    title = f"{wizard.state.title} – {scene.name}"
    assert exported(wizard, "map.PDF", level=1) == describe(scene, title, "pdf", None)


def test_no_campaign_is_overwritten(slayers, tmp_path):
    slayers.table.file.copy_to(tmp_path / "disguised.md")
    for path in (slayers.table.file.path, tmp_path / "disguised.md"):
        before = path.read_bytes()
        with pytest.raises(RefereeError, match="is a campaign"):
            exporting.export(slayers.table, path, describe)
        assert path.read_bytes() == before


def test_refusals(slayers, tmp_path):
    slayers("map delete")
    for name, cause in {"map.png": "no map", "log.doc": "ending", "nowhere/log.md": "Cannot use"}.items():
        with pytest.raises(RefereeError, match=cause):
            exporting.export(slayers.table, tmp_path / name, describe)
