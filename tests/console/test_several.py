"""A typed command acts on all whom it names, as one step."""

import pytest

from referee.console import typed


@pytest.fixture
def gm(slayers):
    slayers("add hero Ada", "add hero Bea", "add 3 Orc", "add Goblin")
    return slayers


def hurt(gm):
    return [unit.name for unit in gm.state.units.values() if unit.life < unit.max_life]


@pytest.mark.parametrize(
    ("names", "meant"),
    [
        ("Orc 1 Orc 3", ["Orc 1", "Orc 3"]),
        ("Ada, Orc 1 and Goblin", ["Ada", "Orc 1", "Goblin 1"]),
        ("Orc 2-3 Bea", ["Bea", "Orc 2", "Orc 3"]),
        ("all orcs", ["Orc 1", "Orc 2", "Orc 3"]),
        ("heroes", ["Ada", "Bea"]),
        ("all foes", ["Orc 1", "Orc 2", "Orc 3", "Goblin 1"]),
    ],
)
def test_names_and_groups(gm, names, meant):
    gm(f"damage {names} 2")
    assert hurt(gm) == meant
    gm("undo")
    assert hurt(gm) == []


def test_the_selection_can_be_named(gm):
    typed.parse("damage selected 2", "slayers", gm.state, [gm.unit("Bea").id, gm.unit("Orc 2").id]).run(gm.host)
    assert hurt(gm) == ["Bea", "Orc 2"]


def test_a_unit_goes_before_a_group_of_its_name(gm):
    gm("rename Goblin to Heroes", "damage heroes 2")
    assert hurt(gm) == ["Heroes"]


def test_commands_for_one_take_several(gm):
    gm("sheet heroes body 8", "give heroes 2 Torch", "take heroes 1 Torch", "modify heroes melee 2 Ale")
    gm("modifier Ada Bea Ale off", "duplicate Ada Bea")
    heroes = [unit for unit in gm.state.units.values() if unit.side == "hero"]
    assert [(hero.value("melee"), hero.items[0].count) for hero in heroes] == [(8, 1)] * 4
    gm("fight Ada Goblin", "join Orc 1-3", "leave Orc 1 Orc 2")
    assert set(gm.shown()["order"]) == {"Ada", "Goblin 1", "Orc 3"}
