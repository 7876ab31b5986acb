"""Locks, by the book: its table of tools, its further tries, and its reinforced door."""

import pytest

from referee.base.errors import Refusal
from referee.engine.rolls import Tested as Roll
from referee.slayers.commands.things import opening
from referee.slayers.queries.things import locks, piles


@pytest.fixture
def gm(new_gm):
    """Ann has spirit + skill 12 and body + strength 11, and stands at a door in a wall."""
    gm = new_gm("slayers", "rulebook")
    gm("add hero Ann", "sheet Ann spirit 8 skill 4 mind 2 body 8 strength 3 agility 6", "place Ann 4 2")
    gm("draw wall 5 0 to 5 19", "door 5 2 locked 2")
    return gm


def value(outcome):
    return next(result.value for result in outcome.results if isinstance(result, Roll))


def door(gm, players=False):
    (shown,) = gm.shown(players)["map"]["doors"]
    return shown["locked"], shown["open"]


def try_the_handle(gm):
    gm.table.perform(lambda play: opening.open_door(play, gm.unit("Ann").id, gm.state.map.doors[0]))


@pytest.mark.parametrize(
    ("tools", "modifier"), [("Rope", -8), ("item Wire", -4), ("Lockpick", -2), ("2 Lockpick", -1), ("9 Lockpick", 0)]
)
def test_the_tool_and_the_locks_value_count(gm, tools, modifier):
    gm(f"give Ann {tools}")
    assert value(gm("pick lock Ann at 5 2 dice 19")) == 12 - 2 + modifier


def test_each_failure_costs_two_until_a_new_level(gm):
    gm("give Ann Lockpick")
    assert [value(gm("pick lock Ann at 5 2 dice 19")) for _ in range(3)] == [8, 6, 4]
    gm("sheet Ann level 2")
    assert value(gm("pick lock Ann at 5 2 dice 8")) == 8
    assert door(gm) == (False, False)


def test_a_lockpicker_has_a_free_try_for_each_rank(gm):
    gm("give Ann Lockpick", "give Ann Lockpicker")
    assert [value(gm("pick lock Ann at 5 2 dice 19")) for _ in range(3)] == [10, 10, 8]


def test_after_a_fumble_only_force_opens_it(gm):
    gm("lock 5 2 key Iron key", 'give Ann item "Iron key"', "pick lock Ann at 5 2 dice 20")
    assert "jammed" in gm.refused("pick lock Ann at 5 2", Refusal)
    assert "jammed" in gm.refused("unlock Ann at 5 2", Refusal)
    gm("kick Ann at 5 2 dice 11")
    assert (door(gm), gm.state.locks) == ((False, True), {})


@pytest.mark.parametrize(("lock", "expected"), [(0, 11), (4, 7)])
def test_a_reinforced_door_is_four_harder_to_kick_in(gm, lock, expected):
    gm(f"door 5 2 locked {lock}")
    assert value(gm("kick Ann at 5 2 dice 12")) == expected
    assert door(gm) == (True, False)


def test_a_locked_door_stops_walking_and_marching(gm):
    assert "locked door" in gm.refused("walk Ann 7 2", Refusal)
    assert "locked door" in gm.refused("march 7 2", Refusal)
    gm("kick Ann at 5 2 dice 2", "march 7 2")
    assert gm.unit("Ann").at == (7, 2)


def test_the_players_learn_of_a_lock_by_trying_the_door_and_never_its_value(gm):
    assert door(gm, players=True) == (False, False)
    assert not locks.known_locks(gm.state, gm.unit("Ann"))
    try_the_handle(gm)
    assert door(gm, players=True) == (True, False)
    assert gm.log(players=True) == ["Ann finds the door locked."]
    assert list(locks.known_locks(gm.state, gm.unit("Ann"))) == [1]


def test_whoever_has_the_key_just_opens_the_door(gm):
    gm("lock 5 2 key Iron key")
    gm.refused("unlock Ann at 5 2", Refusal)
    gm('give Ann item "Iron key"')
    try_the_handle(gm)
    assert door(gm) == (False, True)
    gm("door 5 2 locked")
    assert (door(gm), gm.state.locks[1].value, gm.state.locks[1].key) == ((True, False), 2, "Iron key")


def test_one_must_stand_at_the_lock_and_in_a_fight_it_takes_the_action(gm):
    gm("place Ann 1 1")
    gm.refused("kick Ann at 5 2", Refusal)
    gm("place Ann 4 2", "set Ann initiative 20", "add Goblin at 1 1", "fight", "kick Ann at 5 2 dice 19")
    gm.refused("kick Ann at 5 2", Refusal)


def test_a_thin_door_is_picked_from_either_side(gm):
    gm("draw line 2 0 to 2 6", "door 2 6 to 2 7 locked", "place Ann 1 6", "pick lock Ann at 2 6 with lockpick dice 19")
    assert value(gm("place Ann 2 6", "pick lock Ann at 2 6 with lockpick +1 dice 3")) == 12 - 2 - 2 + 1


def test_a_locked_chest_keeps_its_things_until_it_is_open(gm):
    gm("chest 3 2", "pile 3 2 add 50 gold", "pile 3 2 locked 0", "pile 3 2 found")
    assert not piles.laid_out(gm.state, gm.unit("Ann")) and "50" not in " ".join(gm.log(players=True))
    gm.refused("pile 3 2 share", Refusal)
    gm("pick lock Ann at 3 2 dice 4", "share loot")
    assert gm.unit("Ann").copper == 5000


def test_a_lock_goes_with_its_door_and_the_gm_can_open_any(gm):
    gm("door 5 2 open")
    assert door(gm) == (False, True)
    gm("erase 5 2")
    assert gm.state.locks == {}
