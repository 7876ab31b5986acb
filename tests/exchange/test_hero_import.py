"""Heroes saved by the community's web tool."""

import base64
import json

import pytest

from referee.base.errors import Malformed
from referee.exchange import importing
from tests.exchange.files import picture
from tests.slayers.asking import stats

RANGER = {
    "name": "Wenna Birkhain",
    "volk": "elf",
    "klasse": "spaeher",
    "subtype": "heiler",
    "ep": 640,
    "lp": 1,
    "tp": 2,
    "attribute": {"koerper": 6, "agilitaet": 8, "geist": 6},
    "eigenschaften": {"staerke": 1, "haerte": 2, "bewegung": 2, "geschick": 4, "verstand": 0, "aura": 0},
    "volksbonus": "geschick",
    "klassenbonus": "bewegung",
    "equipment": {"melee": "Schwert, Kurz-", "ranged": "Bogen, Lang-", "koerper": "Lederpanzer", "schild": ""},
    "equipmentBoni": {"ranged": {"wb": 1, "pa": 0, "notiz": "Erbstück"}},
    "lkCurrent": 11,
    "bonusLk": 2,
    "gold": 3,
    "silber": 4,
    "kupfer": 5,
    "talents": [{"name": "Schütze", "rang": 2}, {"name": "Handwerk", "rang": 1, "notiz": "Bogenbau"}],
    "inventory": [{"name": "Seil (10m)", "menge": 2}, {"name": "Eulenfeder", "menge": 1}, {"name": "", "menge": 1}],
    "notes": "Sucht ihren Bruder.",
    "log": [{"text": "geladen"}],
}


@pytest.fixture
def bring(slayers, tmp_path):
    def import_hero(document):
        path = tmp_path / "held.json"
        path.write_text(json.dumps(document))
        outcome = slayers.table.perform(importing.command_for(path, "slayers"))
        return slayers.shown()["units"][-1], [str(answer) for answer in outcome.answers]

    return import_hero


@pytest.mark.parametrize("empty", [None, ""])
def test_experience_that_is_left_empty_is_remarked_on(bring, empty):
    shown, remarks = bring({**RANGER, "ep": empty})
    assert (shown["level"], remarks) == (1, ["Empty in the file, and taken as 0: ep. The level follows from ep."])


def test_a_hero_comes_in_whole(bring, slayers):
    shown, remarks = bring(
        {**RANGER, "portrait": "data:image/png;base64," + base64.b64encode(picture((40, 40))).decode()}
    )
    assert remarks == []
    assert stats(slayers, "Wenna Birkhain", "life", "max_life", "defense", "melee", "shoot") == (11, 20, 9, 8, 18)
    assert [shown[key] for key in ("class", "level", "learning_points", "talent_points", "copper")] == [
        "scout",
        4,
        1,
        2,
        345,
    ]
    assert shown["talents"] == {"Marksman": 2, "Craft": 1}
    assert shown["items"] == [{"name": "Rope", "count": 2}, {"name": "Eulenfeder", "count": 1}]
    hero = slayers.unit("Wenna Birkhain")
    assert (hero.notes, bool(hero.portrait)) == ("Sucht ihren Bruder.", True)


def test_a_caster_has_the_books_spells_and_her_own(bring, slayers):
    spells = [
        {"name": "Feuerstrahl", "zb": 0},
        {"name": "Sternenfall", "zb": "+2", "abklingzeit": "5", "effekt": "Zielzauber · Funken", "prepared": True},
    ]
    shown, remarks = bring({**RANGER, "klasse": "zauberwirker", "subtype": "schwarzmagier", "spells": spells})
    active = slayers.unit("Wenna Birkhain").spell
    assert (shown["class"], shown["spells"]) == ("black mage", ["Fire ray", "Sternenfall"])
    assert (active.name, active.kind, active.bonus, active.cooldown) == ("Sternenfall", "shoot_chant", 2, 5)
    assert [remark for remark in remarks if "Sternenfall" in remark]


def test_what_cannot_be_read_is_listed_and_stops_nothing(bring, slayers):
    spoilt = {
        "volk": "halbling",
        "attribute": {"koerper": "sieben", "agilitaet": "8", "geist": 6},
        "talents": [7, {"name": "Schütze", "rang": "II"}, {"name": "Pfadleser", "rang": 1}],
        "inventory": {"name": "Seil"},
        "reittier": "Esel \ud83d",
    }
    shown, remarks = bring(RANGER | spoilt)
    for place in ("volk", "attribute.koerper", "talents[1]", "talents[2]", "Pfadleser", "inventory", "reittier"):
        assert [remark for remark in remarks if place in remark], place
    assert (shown["stats"]["agility"], shown["talents"]) == (8, {"Pfadleser": 1})
    assert "halbling" in slayers.unit("Wenna Birkhain").notes


def test_a_file_with_nothing_in_it_is_refused(bring):
    with pytest.raises(Malformed, match="nothing"):
        bring({"attribute": None, "volk": ""})
