"""Heroes, allies, neutrals and foes, and the people of a campaign."""

from collections import deque

import pytest

from referee.campaign import journal
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.characters import people
from referee.slayers.queries.combat import turn
from referee.slayers.tactics import forecast


@pytest.fixture
def gm(new_gm):
    """Ann, her escort Otmar and the pedlar Pia, with an orc beside them. They act in this order."""
    gm = new_gm("slayers", "rulebook")
    gm("add hero Ann", "add ally Otmar", "add neutral Pia", "add foe Orc")
    for name, agility, square in (("Ann", 9, "1 1"), ("Otmar", 8, "2 2"), ("Pia", 7, "3 1"), ("Orc", 6, "6 1")):
        gm(f"sheet {name} body 8 strength 2 agility {agility} experience 0", f"place {name} {square}")
    gm("sheet Orc experience 60")
    return gm


def order(gm):
    return gm.shown()["order"]


@pytest.mark.parametrize("start", ["fight", "fight in view"])
def test_an_ally_fights_and_a_neutral_stays_out(gm, start):
    gm(start)
    assert order(gm) == ["Ann", "Otmar", "Orc"]
    gm("add neutral Passer-by", "place Passer-by 2 5")
    assert order(gm) == ["Ann", "Otmar", "Orc"]


@pytest.mark.parametrize(
    "how", ["join Pia", "damage Pia 1", "force attack Ann Pia melee dice 19", "sheet Pia side foe"]
)
def test_a_neutral_is_drawn_in(gm, how):
    gm("fight", how)
    assert order(gm) == ["Ann", "Otmar", "Pia", "Orc"]


def test_who_turns_neutral_leaves_the_fight_and_can_take_a_side_again(gm):
    gm("fight", "sheet Orc side neutral")
    assert order(gm) == ["Ann", "Otmar"]
    gm("sheet Orc side ally")
    assert order(gm) == ["Ann", "Otmar", "Orc"]


def test_an_ally_is_suggested_the_foe_and_the_foe_never_a_bystander(gm):
    gm("fight", "next")
    assert gm("suggest").results[0].targets == ("Orc",)
    gm("next", "place Otmar 12 12", "place Pia 5 1")
    assert gm("suggest").results[0].targets == ("Ann",)


def test_a_fight_is_decided_though_allies_and_neutrals_stand(gm):
    gm("fight", "join Pia", "damage Orc 99")
    assert turn.is_decided(gm.state)


def test_only_heroes_take_experience_and_count_as_the_party(gm):
    gm("fight", "damage Orc 99", "end fight", "share experience")
    assert [gm.unit(name).experience for name in ("Ann", "Otmar", "Pia")] == [60, 0, 0]
    assert room_key.party_size(gm.state) == 1


def test_an_ally_falls_unconscious_as_a_hero_does(gm):
    gm("damage Otmar 19")
    assert gm.unit("Otmar").state == "unconscious"


def test_an_ally_counts_in_a_forecast_and_a_neutral_does_not(gm):
    gm("sheet Otmar body 60", "sheet Orc body 20")
    orc = gm.unit("Orc")
    found = deque(forecast.forecast(*forecast.with_party(gm.state, [(orc, 1)])), 1)[0]
    assert found.heroes_win.chance > 0.95 and found.falls.keys() == {gm.unit("Ann").id, gm.unit("Otmar").id}
    gm("sheet Otmar side neutral")
    assert gm("forecast").results[0].chance < 0.2


def test_an_ally_marches_along_and_a_neutral_stays(gm):
    gm("march 1 12")
    assert (gm.unit("Ann").at, gm.unit("Pia").at) == ((1, 12), (3, 1))
    assert gm.unit("Otmar").at[1] == 11


def test_a_captive_who_has_yet_to_be_found_does_not_march_or_lend_eyes(gm):
    gm("draw wall 10 0 to 10 19", "fog sight", "add ally Captive", "place Captive 20 5", "add Goblin at 21 5")
    gm("place party 3 10")
    assert gm.unit("Captive").at == (20, 5)
    assert {unit["name"] for unit in gm.shown(players=True)["units"]} == {"Ann", "Otmar", "Pia", "Orc"}


def test_the_players_see_each_side_and_numbers_only_of_heroes(gm):
    seen = gm.table.game.player_view(gm.state, None)
    assert [(unit.side, unit.life) for unit in seen.units] == [
        ("hero", 18),
        ("ally", None),
        ("neutral", None),
        ("foe", None),
    ]
    assert [token.side for token in seen.scene.tokens] == ["hero", "ally", "neutral", "foe"]


@pytest.mark.parametrize("trade", people.trades())
def test_someone_of_any_trade_has_the_points_of_a_first_level(gm, trade):
    (name,) = gm(f"make up {trade}").results[0].names
    unit = gm.unit(name)
    assert unit.body + unit.agility + unit.spirit == 20
    assert unit.strength + unit.movement + unit.mind + unit.hardness + unit.skill + unit.aura == 8
    assert unit.side == "neutral" and unit.weapon("melee")


def test_someone_made_up_is_unseen_until_revealed_and_then_met(gm):
    gm("room new 1 The Drowned Bell", "room 1 enter")
    before = gm.shown(players=True)
    (name,) = gm("make up Wirt").results[0].names
    assert gm.shown(players=True) == before
    gm(f'sheet {name} notes "Informs the baron"', f"person {name} trade spy", f"reveal {name}")
    gm.reopen()
    assert [str(line) for line in gm("people baron").answers] == [
        f"{name}: spy · met: The Drowned Bell",
        "Informs the baron",
    ]
    told = [str(line.text) for evening in journal.evenings(gm.table, players=True) for line in evening.lines]
    assert f"They met {name}." in told and not any("spy" in line for line in told)


def test_who_leaves_the_scene_stays_in_the_players_journal(gm):
    gm("person Pia leaves")
    assert "Pia" not in {unit["name"] for unit in gm.shown(players=True)["units"]}
    assert "They met Pia." in [str(line.text) for line in journal.evenings(gm.table, players=True)[0].lines]


def test_no_two_people_share_a_first_name(gm):
    names = [gm("make up farmer").results[0].names[0] for _ in range(20)]
    assert len({name.split()[0] for name in (*names, "Otmar", "Pia")}) == 22


def test_an_outwitted_foe_is_not_met_anew(gm):
    gm("fight", "outwit Orc")
    assert "They met Orc." not in [str(line.text) for line in journal.evenings(gm.table)[0].lines]
    assert gm.unit("Orc").person.met_in == "Map 1"
