"""The party on the move: marching, traps, stairs, difficult ground, windows and large creatures."""

import pytest

from referee.base.errors import Impossible, Refusal
from referee.slayers.queries.maps import regions, space
from tests.slayers.asking import at_once


@pytest.fixture
def party(slayers):
    """A, B, C and D stand in a passage, with A in front at x = 3."""
    heroes = [line for x, name in enumerate("DCBA") for line in (f"add hero {name}", f"place {name} {x} 0")]
    at_once(slayers, "map resize 20 1", *heroes)
    return slayers


def places(gm):
    return [gm.unit(name).at[0] for name in "ABCD"]


def test_the_party_marches_in_its_order(party):
    party("marching order A B C", "march 9 0")
    assert places(party) == [9, 8, 7, 6]
    party("march 10 0")
    assert places(party) == [10, 9, 8, 7]
    party("marching order D", "walk A B C D 15 0")
    assert (places(party), party.shown()["marching_order"]) == ([14, 13, 12, 15], ["D", "A", "B", "C"])


@pytest.mark.parametrize("lines", [["walk A B C D 18 0"], ["marching order A B C D", "march 18 0"]])
def test_all_stop_at_a_trap_and_lift_no_more_fog(party, lines):
    party("rule sight 2", "fog sight", "trap 6 0 attack 1", *lines)
    assert (places(party), party.shown(players=True)["map"]["open_cells"]) == ([6, 5, 4, 3], 9)


def test_whoever_is_cut_off_stays_behind(party):
    assert "D finds no way" in str(party("draw line 1 0 to 1 1", "marching order A B C", "march 9 0"))
    assert places(party) == [9, 8, 7, 0]


def test_stairs_take_the_party_along_and_back(party):
    party("map new Cellar 9 1", "stairs 8 0 up to Map 1 at 5 0", "map use Map 1", "marching order A B C", "damage D 10")
    party("walk A 5 0")
    assert (party.shown(players=True)["map"]["name"], places(party)) == ("Cellar", [5, 6, 7, 8])
    party("stairs 8 0 take")
    assert (party.state.map.name, party.unit("D").at) == ("Map 1", (5, 0))
    party("map use Cellar", "map delete")
    assert "linked to no map" in party.refused("stairs 5 0 take", Impossible)


def test_in_a_fight_one_takes_the_stairs_alone(party):
    party(
        "map new Cellar 9 1", "stairs 8 0 up to Map 1 at 4 0", "map use Map 1", "set A agility 9", "fight", "walk A 4 0"
    )
    assert [party.state.maps[party.unit(name).map].name for name in "AB"] == ["Cellar", "Map 1"]
    assert party.shown(players=True)["map"]["name"] == "Map 1"


def test_the_helpless_do_not_walk(duel):
    duel("place Ann 0 0", "condition Ann helpless")
    assert "helpless" in duel.refused("walk Ann 1 0", Refusal)
    assert duel("force walk Ann 1 0").report["steps"] == 1


@pytest.mark.parametrize("verb", ["disarm", "smash"])
def test_a_trap_is_worked_on_from_beside_it(duel, verb):
    duel("trap 19 0 noticed on", "place Ann 0 0")
    assert "next to the trap" in duel.refused(f"{verb} Ann at 19 0", Refusal)
    duel("place Ann 18 0", "draw line 19 0 to 19 1")
    assert "next to the trap" in duel.refused(f"{verb} Ann at 19 0", Refusal)
    duel("place Ann 19 1", f"{verb} Ann at 19 0")
    assert not duel.state.map.traps[0].armed


def test_by_the_book_a_trap_is_noticed_before_it_is_disarmed(detailed):
    detailed("trap 3 3")
    assert "must be noticed" in detailed.refused("disarm Ann at 3 3", Refusal)


def test_rubble_halves_a_walk_and_thicket_quarters_it(plain):
    plain("map resize 9 1", "place Ann 0 0", "draw rough 1 0 to 3 0", "draw thicket 5 0", "draw water 6 0", "fight")
    assert "6 m long" in plain.refused("walk Ann 3 0", Refusal)
    assert plain("walk Ann 2 0").report["steps"] == 4
    assert plain("end fight", "walk Ann 7 0").report["steps"] == 2 + 1 + 4 + 2 + 1
    assert plain("rule wading off", "walk Ann 6 0").report["steps"] == 1


def test_aim_survives_half_a_walk_by_the_book(detailed):
    detailed("place Ann 0 0", "fight", "force aim Ann", "next", "next", "walk Ann 2 0")
    assert detailed.unit("Ann").aimed == 1
    detailed("walk Ann 3 0")
    assert detailed.unit("Ann").aimed == 0


def test_a_window_in_a_wall_stops_steps_and_not_sight(plain):
    plain(
        "map resize 4 3",
        "draw line 2 0 to 2 3",
        "draw window 2 1 to 2 2",
        "place Ann 1 1",
        "place Orc 3 1",
        "fog sight",
    )
    assert plain.state.map.walls == ((2, 0, 2, 1), (2, 2, 2, 3))
    assert "no way" in plain.refused("walk Ann 2 1", Refusal)
    assert len(plain.shown(players=True)["units"]) == 2


@pytest.mark.parametrize("wall", ["0 0 to 8 8", "0 8 to 8 0"])
def test_a_square_that_a_wall_halves_is_entered_from_one_side(plain, wall):
    plain("map resize 8 8", f"draw line {wall}", "place Ann 7 4")
    halved = (3, 3) if wall.startswith("0 0") else (3, 4)
    plain(f"walk Ann {halved[0]} {halved[1]}", "place Orc 0 4")
    assert "no way" in plain.refused("walk Ann 0 3", Refusal)


def test_a_large_creature_needs_room_and_is_reached_at_any_square(plain):
    plain("map resize 9 5", "draw wall 5 0 to 5 4", "door 5 2 open", "place Orc 1 1", "span Orc 2")
    assert "Orc stands on (2, 2)" in plain.refused("place Ann 2 2", Refusal)
    assert "does not fit" in plain.refused("walk Orc 4 1", Refusal)
    assert "no way" in plain.refused("walk Orc 6 1", Refusal)
    plain("draw floor 5 1", "walk Orc 6 1", "place Ann 8 3")
    assert space.steps_between(plain.unit("Ann"), plain.unit("Orc")) == 1
    plain("attack Ann Orc melee dice 19", "attack Orc Ann melee dice 19")


def test_a_room_ends_where_a_passage_leaves_it(slayers):
    slayers('map new "Crypt" 12 5 solid', "draw floor 1 1 to 3 3", "draw floor 4 2 to 6 2", "draw floor 7 1 to 9 3")
    sizes = [len(regions.region(slayers.state.map, at)) for at in ((2, 2), (5, 2), (9, 3))]
    assert sizes == [9, 3, 9]
