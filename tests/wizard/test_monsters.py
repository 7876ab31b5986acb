import pytest

from referee.base.errors import Impossible, Refusal
from tests.wizard.dungeons import cost, draw


def places(gm, name, rounds):
    return [gm("step") and gm.unit(name).at for _ in range(rounds)]


def test_each_rank_has_three_kinds_that_cost_their_strength(wizard):
    listed = wizard("display monster list").report["monsters"]
    strengths = {"D": 10, "C": 20, "B": 50, "A": 100, "S": 200, "S2": 400}
    assert [(kind["rank"], kind["price"]) for kind in listed] == [pair for pair in strengths.items() for _ in range(3)]
    assert len({(kind["st"], kind["mhp"]) for kind in listed}) == 18
    assert [(kind["name"], kind["st"], kind["available"]) for kind in listed[::3]] == [
        ("Goblin", 4, True),
        ("Orc", 8, True),
        ("Ogre", 20, True),
        ("Wyvern", 40, False),
        ("Dragon", 80, False),
        ("Demon Lord", 160, False),
    ]


def test_a_monster_appears_on_the_wizards_tile(wizard):
    assert [cost(wizard, "summon orc") for _ in range(2)] == [(20, 1), (20, 1)]
    assert wizard.shown()["units"][2] == {
        "name": "Orc 2",
        "side": "dungeon",
        "at": [0, 9, 9],
        "stats": {"st": 8, "hp": 12, "mhp": 12},
    }


def test_monsters_above_b_need_the_dungeons_rank(wizard):
    assert "needs a dungeon of rank A" in wizard.refused("summon wyvern", Refusal)
    wizard("set reputation 1200")
    assert cost(wizard, "summon wyvern") == (100, 1)
    assert "rank S," in wizard.refused("summon dragon", Refusal)


def test_a_living_monster_is_dismissed_on_the_wizards_tile_for_its_full_cost(wizard):
    wizard("summon ogre", "set Ogre hp 1", "modify Ogre st +30", "move left")
    assert "on the wizard's tile" in wizard.refused("dismiss Ogre", Refusal)
    wizard("move right", "step")
    assert cost(wizard, "dismiss Ogre") == (-50, 0)
    assert [unit.name for unit in wizard.state.units.values()] == ["Wizard"]


def test_of_the_defeated_only_adventurers_return_mana(wizard):
    wizard("summon ogre", "summon orc", "party C 3 at 0 0 0")
    for name in ("Wizard", "Journeyman 1"):
        assert "not a living monster" in wizard.refused(f"force dismiss {name}", Impossible)
    wizard(*(f"set {name} hp 0" for name in ("Ogre", "Orc", "Journeyman 1", "Journeyman 2")))
    assert [cost(wizard, f"dismiss {name}") for name in ("Ogre", "Journeyman 1")] == [(0, 0), (-20, 0)]
    assert cost(wizard, "dismiss defeated") == (-20, 0)
    assert [unit.name for unit in wizard.state.units.values()] == ["Wizard", "Journeyman 3"]
    assert "Nobody is defeated" in str(wizard("dismiss defeated"))


@pytest.fixture
def guarded(wizard):
    draw(wizard, "<...")
    wizard("add orc at 1 0 2")
    return wizard


def test_without_orders_a_monster_stays(guarded):
    guarded("order Orc follow", "order Orc hold", "add goblin at 1 0 1", "progress turn")
    assert (guarded.unit("Orc 1").at, guarded.unit("Goblin 1").at) == ((1, 0, 2), (1, 0, 1))


def test_go_to(guarded):
    assert "no way" in guarded.refused("order Orc to 1 5 5", Refusal)
    guarded("order Orc to 0 0 0")
    assert places(guarded, "Orc 1", 4) == [(1, 0, 1), (1, 0, 0), (0, 0, 0), (0, 0, 0)]


@pytest.mark.parametrize("words", ["patrol", "patrol to"])
def test_patrol(guarded, words):
    guarded(f"order Orc {words} 1 0 0")
    assert [x for _, _, x in places(guarded, "Orc 1", 6)] == [1, 0, 1, 2, 1, 0]


def test_following_takes_portals(guarded):
    guarded("paint portal at 1 0 3 to 0 9 8", "order Orc follow")
    assert places(guarded, "Orc 1", 4) == [(1, 0, 3), (0, 9, 8), (0, 9, 9), (0, 9, 9)]


def test_a_monster_whose_way_is_filled_in_holds(guarded):
    guarded("order Orc to 1 0 0", "paint earth at 1 0 1")
    assert "finds no way" in str(guarded("step"))
    assert guarded.unit("Orc 1").at == (1, 0, 2)


def test_monsters_move_before_parties_and_a_fight_holds_them(guarded):
    guarded("order Orc to 0 0 0", "party D 1 at 1 0 1", "set Novice mhp 50", "step")
    assert guarded.state.fights() == [(1, 0, 1)]
    guarded("step")
    assert (guarded.state.round, guarded.state.fights()) == (2, [(1, 0, 1)])
