"""Summoning, orders, dismissal and the GM's own kinds, by mouse."""

import pytest

from tests.window.hands import RIGHT
from tests.window.wizard_dungeon import clicks, dungeon, hint


@pytest.fixture
def hands(play):
    return dungeon(play, "<....")


def test_summoning_and_ordering_take_two_clicks_each(hands):
    hands.tool("summon")
    hands.pick(hands.view.options, "Orc")
    assert (hands.gm.unit("Orc 1").at, hands.state.mana, clicks(hands)) == ((1, 0, 1), 480, 2)
    faded = {item.title: item.faded for item in hands.view.options.items}
    assert (faded["Ogre"], faded["Wyvern"]) == (False, True)

    hands.tool("select")
    clicks(hands)
    hands.pick(hands.view.roster, "Orc 1")
    hands.click_square(4, 0, RIGHT)
    assert clicks(hands) == 2
    hands.primary()
    assert hands.gm.unit("Orc 1").at == (1, 0, 4)


def test_patrol_follow_hold_and_dismissal(hands):
    hands.set_up("add orc at 1 0 4")
    hands.pick(hands.view.roster, "Orc 1")
    hands.press("Patrol…")
    hands.click_square(2, 0)
    assert hands.view.inspector.about.text().endswith("patrols between (1, 0, 4) and (1, 0, 2)")
    assert hands.view.map.tool.name == "select"
    hands.press("Hold")
    assert hands.gm.unit("Orc 1").order.kind == "hold"
    hands.press("Dismiss")
    assert "dismissed on the wizard's tile" in hands.notice

    hands.pick(hands.view.roster, "Orc 1", RIGHT)
    hands.choose("Follow")
    hands.primary()
    hands.press("Dismiss")
    assert hands.gm.log()[-1] == "Orc 1 is dismissed for 20 mana."


def test_an_order_is_given_up_when_its_monster_is_undone(hands):
    hands.set_up("add orc at 1 0 4")
    hands.pick(hands.view.roster, "Orc 1")
    hands.press("Go to…")
    assert hint(hands) == "Click a tile, on any floor. Esc cancels."
    hands.press("Undo")
    assert hands.view.map.tool.name == "select"


def test_an_own_monster_is_made_summoned_and_deleted(hands):
    hands.tool("summon")
    hands.pick(hands.view.options, "Your own…")
    sheet = hands.view.side.sheet
    hands.press("New", sheet)
    hands.type("<b>Imp</b>")
    hands.fill("ST", "7", sheet)
    hands.fill("MHP", "0", sheet)
    assert hands.notice.lower() == "mhp must be at least 1, not 0."
    hands.pick(hands.view.options, "<b>Imp</b>")
    assert (hands.gm.unit("<b>Imp</b> 1").st, hands.state.mana) == (7, 487)
    hands.press("Delete", sheet)
    assert "<b>Imp</b>" not in [item.title for item in hands.view.options.items]


def test_own_traps_facilities_and_spells(hands):
    hands.tool("install")
    hands.pick(hands.view.options, "Your own…")
    sheet = hands.view.side.sheet
    for kind, name, field in (("Trap", "Pit", "Strength"), ("Facility", "Idol", "Price"), ("Spell", "Frost", "Price")):
        hands.press(kind, sheet)
        hands.press("New", sheet)
        hands.type(name)
        hands.fill(field, "33", sheet)
    for x, title in ((2, "Pit (33)"), (3, "Idol")):
        hands.pick(hands.view.options, title)
        hands.click_square(x, 0)
    assert hands.state.mana == 500 - 66 - 33

    hands.set_up("party E 1 at 1 0 3")
    hands.primary()
    hands.press("Frost 33")
    assert hands.state.mana == 500 - 66 - 33 - 33
