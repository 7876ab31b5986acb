from itertools import product

from referee.base.errors import Impossible, Malformed
from referee.console import examples
from referee.slayers.queries.maps.ground import line_of
from tests.gm import Gm


def test_a_new_campaign_has_an_open_map(slayers):
    shown = slayers.shown()
    expected = {"name": "Map 1", "width": 30, "height": 20, "open_cells": 600, "doors": [], "grid": None}
    assert shown["map"].items() >= expected.items()
    assert [shown[key] for key in ("game", "round", "active", "order", "units")] == ["slayers", 0, None, [], []]
    assert {"life", "melee", "body"} <= set(shown["bestiary"][0]["stats"])
    assert slayers("show").report == {"state": shown}


def test_drawing_and_erasing(slayers):
    slayers('map new "Crypt" 5 3 solid', "draw floor 1 1 to 3 2", "draw obstacle 2 2", "draw water 3 2")
    slayers("door 0 1 secret", "door 4 1 closed", "door 4 1 open", "draw note 1 1 Smells of soot.", "trap 1 1")
    assert slayers.state.map.rows == ("#####", ".....", "#.o~#")
    shown = slayers.shown()["map"]
    assert shown["open_cells"] == 8
    assert [(door["at"], door["secret"]) for door in shown["doors"]] == [([0, 1], True), ([4, 1], False)]
    assert slayers.state.map.note_at((1, 1)).text == "Smells of soot."
    slayers("erase 1 1", "erase 0 1", "draw wall 4 1")
    assert slayers.state.map.doors + slayers.state.map.traps + slayers.state.map.notes == ()
    assert "No door" in slayers.refused("erase 1 1", Impossible)
    assert "No door" in slayers.refused("erase line 1 1 to 1 2", Impossible)
    assert "two different ends" in slayers.refused("draw line 1 1 to 1 1", Impossible)
    assert "off the map" in slayers.refused("draw line 1 1 to 6 1", Impossible)


def test_several_maps_and_none(plain):
    plain("place Ann 1 1", 'map new "Map 1" 200 200')
    assert plain.state.map.name == "Map 1 2"
    assert "200" in plain.refused('map new "Vast" 201 5', Malformed)
    assert "taken" in plain.refused("map rename Map 1")
    plain("map rename Moor", "map use Map 1", "map delete")
    assert (plain.state.map.name, plain.unit("Ann").at) == ("Moor", None)
    plain("map delete", "fight", "attack Ann Orc melee dice 9 4")
    assert plain.shown()["map"] is plain.shown(players=True)["map"] is None
    assert "no map" in plain.refused("place Ann 1 1", Impossible)


def test_a_smaller_map_drops_what_lies_outside(plain):
    plain("place Ann 9 9", "place Orc 1 1", "trap 8 8", "draw line 8 0 to 8 3", "draw line 1 0 to 1 1", "fog sight")
    plain("map resize 3 2", "map resize 4 3")
    assert (plain.unit("Ann").at, plain.unit("Orc").at) == (None, (1, 1))
    assert (plain.state.map.traps, plain.state.map.walls) == ((), ((1, 0, 1, 1),))
    assert plain.shown(players=True)["map"]["width"] == 4


def test_fog_by_hand(slayers):
    def seen(line):
        slayers(line)
        return slayers.shown(players=True)["map"]["open_cells"]

    slayers('map new "Two rooms" 7 3', "draw wall 3 0 to 3 2", "door 3 1 open")
    assert [seen(line) for line in ("fog reveal room 0 0", "fog cover 0 0 to 0 2", "fog reveal 6 0")] == [10, 7, 8]
    assert [seen(line) for line in ("fog cover room 0 0", "fog off")] == [1, 19]


def test_sight_has_a_range_and_what_was_seen_is_remembered(plain):
    plain('map new "Road" 30 1', "rule sight 5", "place Ann 0 0", "place Orc 5 0", "fog sight")
    assert len(plain.shown(players=True)["units"]) == 2
    plain("place Ann 20 0")
    shown = plain.shown(players=True)
    assert (len(shown["units"]), shown["map"]["open_cells"]) == (1, 17)


def test_what_a_hero_passes_is_remembered_too(plain):
    plain('map new "Road" 30 3', "rule sight 3", "place Ann 0 1", "fog sight", "walk Ann 29 1")
    assert plain.shown(players=True)["map"]["open_cells"] == 90


def test_a_line_of_fire_is_the_same_from_both_ends():
    assert line_of((0, 0), (4, 2)) == [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1), (3, 2), (4, 2)]
    for end in product(range(-6, 7), repeat=2):
        assert line_of((0, 0), end) == line_of(end, (0, 0))[::-1]


def test_the_example_begins_with_a_fight_in_the_first_room(tmp_path):
    gm = Gm(examples.create(tmp_path / "example.referee", "slayers", seed=1))
    gm("fight in view")
    foes = {unit.name for unit in gm.state.order if unit.side == "foe"}
    assert (foes, len(gm.state.order)) == ({"Goblin 1", "Goblin 2", "Goblin archer"}, 7)
    assert all(unit.at for unit in gm.state.units.values())
    gm.table.close()


def test_a_room_is_hollowed_out_of_rock_and_walled_in_on_open_ground(slayers):
    slayers("map resize 5 4", "draw room 1 1 to 2 1")
    assert slayers.state.map.rows == ("####.", "#..#.", "####.", ".....")
    slayers("draw room 2 1 to 3 2")
    assert slayers.state.map.rows == ("####.", "#....", "##...", ".....")


def test_no_wall_is_drawn_over_a_character(slayers):
    slayers("add Borin at 3 3")
    assert slayers.refused("draw wall 2 2 to 4 4") == "Borin stands on (3, 3)."
