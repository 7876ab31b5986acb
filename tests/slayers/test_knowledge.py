"""Which map the players see, which foes, and under what names."""

import pytest

from referee.console import examples
from referee.slayers.queries.maps import knowledge
from tests.exchange import files
from tests.gm import Gm
from tests.slayers.asking import at_once


def listed(gm):
    return [unit["name"] for unit in gm.shown(players=True)["units"]]


@pytest.fixture
def hall(slayers):
    """Ann stands west of a wall."""
    at_once(slayers, "map resize 12 4", "draw wall 6 0 to 6 3", "add hero Ann", "place Ann 0 0")
    return slayers


def test_a_foe_that_leaves_the_map_unseen_stays_unknown(tmp_path):
    gm = Gm(examples.create(tmp_path / "example.referee", "slayers", seed=1))
    before = listed(gm)
    for line in ("map resize 16 14", 'place "Goblin chief" off', "map delete"):
        gm(line)
        assert listed(gm) == before, line
    gm('reveal "Goblin chief"')
    assert set(listed(gm)) == {*before, "Goblin chief"}
    gm.table.close()


def test_placing_ends_being_offstage_but_not_being_hidden(hall):
    hall("fog sight", "add 2 Orc at 9 1", "place Orc 1 Orc 2 off", "hide Orc 1", "place Orc 1 2 2", "place Orc 2 3 3")
    assert listed(hall) == ["Ann", "Orc 1"]
    assert knowledge.known_as(hall.state, hall.unit("Orc 2")) == "Orc 1"


def test_the_players_stay_on_the_partys_map_while_another_is_prepared(hall):
    hall("map new Lair 5 5", "add Orc at 1 1", "test Orc sneak")
    assert (hall.shown(players=True)["map"]["name"], listed(hall), hall.log(players=True)) == ("Map 1", ["Ann"], [])
    hall("map show")
    assert (hall.shown(players=True)["map"]["name"], listed(hall)) == ("Lair", ["Orc 1"])
    hall("map use Map 1", "map delete")
    assert hall.shown(players=True)["map"] is None


def test_marks_count_only_the_foes_met_and_then_stay(hall):
    hall("add 10 Goblin at 9 1", "add 8 Goblin at 3 1", "fog sight")
    assert listed(hall)[1:] == [f"Goblin {number}" for number in range(1, 9)]
    hall("test Goblin 12 sneak")
    assert hall.log(players=True)[0].startswith("Goblin 2,")
    assert "Goblin 12 (to the players: Goblin 2)" in str(hall("show"))
    hall("place Goblin 11 off", "place Goblin 3 0 3")
    assert [knowledge.mark(hall.state, hall.unit(f"Goblin {n}")) for n in (3, 4, 11, 12)] == ["9", None, "1", "2"]


def test_a_number_that_counts_nothing_is_kept(hall):
    hall("add foe Agent 47", "reveal Agent 47")
    assert listed(hall) == ["Ann", "Agent 47"]


def test_a_disguised_foe_is_an_object_until_it_is_unmasked(hall):
    hall("add Orc at 1 0", "disguise Orc as Statue", "fight", "test Orc sneak", "force attack Ann Orc melee dice 19")
    shown = hall.shown(players=True)
    assert (listed(hall), shown["order"]) == (["Ann", "Statue"], ["Ann"])
    assert "Statue" in hall.log(players=True)[-1]
    assert "Orc" not in str((shown, hall.log(players=True)))
    hall("disguise Orc off")
    assert hall.log(players=True)[-1] == "Statue turns out to be Orc 1."


def test_an_object_is_attacked_and_takes_no_turn(hall):
    hall("sheet Ann body 12", "add object Barrel at 1 0", "fight", "attack Ann Barrel melee dice 7 19")
    assert (hall.shown()["order"], hall.unit("Barrel").life) == (["Ann"], 3)


def test_secret_doors_leave_a_picture_as_it_was(slayers):
    files.bring(slayers, "Inn.png", files.picture((1400, 840)))
    slayers("draw wall 2 2")
    before = slayers.table.game.player_view(slayers.state, None)
    slayers("door 10 5 secret", "door 4 9 to 5 9 secret", "door 2 2 secret")
    assert slayers.table.game.player_view(slayers.state, None) == before


def test_a_wall_shows_only_as_far_as_it_has_been_seen(slayers):
    slayers("draw line 2 0 to 2 9", "fog reveal 1 3 to 1 4")
    assert slayers.table.game.player_view(slayers.state, None).scene.walls == ((2, 3, 2, 5),)
