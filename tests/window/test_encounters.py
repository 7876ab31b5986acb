"""An encounter for this party, by mouse."""

import pytest

from referee.slayers.model.geometry import distance


@pytest.fixture
def hands(play):
    hands = play("slayers", "rulebook")
    hands.set_up("add ready-made fighter", "add ready-made scout", "place party 3 3")
    return hands


def first_proposal(hands):
    page = hands.view.side.sheet
    hands.qtbot.waitUntil(page.place.isEnabled, timeout=60_000)
    return page


def test_a_fitting_encounter_is_placed_unseen_in_four_inputs(hands):
    hands.menu("Game", "An encounter")
    hands.press("Hard")
    first_proposal(hands)
    hands.press("Place on the map")
    foes = [unit for unit in hands.state.units.values() if unit.side == "foe"]
    assert hands.clicks == 4
    assert foes
    assert all(distance(foe.at, (3, 3)) > 4 for foe in foes)
    assert len(hands.gm.shown(players=True)["units"]) == 2
    hands.press("Reveal them")
    assert len(hands.gm.shown(players=True)["units"]) == 2 + len(foes)


def test_a_typed_encounter_opens_the_page_and_goes_into_a_room_with_its_leader(hands):
    hands.set_up("room new 3 Den")
    hands.view.command_line.line.setFocus()
    hands.type("encounter deadly led by Hobgoblin")
    first_proposal(hands)
    hands.press("Add to a room ▾")
    hands.choose("3 Den")
    assert hands.gm.shown()["rooms"][0]["creatures"][0] == "Hobgoblin"
