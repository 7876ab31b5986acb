"""The bestiary and the library."""

import pytest

from tests.window.gestures import tick


@pytest.fixture
def hands(play):
    return play("slayers")


def test_six_goblins_in_three_clicks_and_a_search(hands):
    hands.press("Bestiary")
    hands.type("goblin", enter=False)
    hands.press("6", hands.view.side.sheet)
    hands.click_square(5, 5)
    assert [unit.name for unit in hands.state.units.values()] == [f"Goblin {n}" for n in range(1, 7)]
    assert (len(hands.state.standing_on(hands.state.current_map)), hands.clicks) == (6, 3)


def test_the_search_takes_a_count_and_they_can_come_hidden(hands):
    hands.press("Bestiary")
    hands.type("12 orc")
    tick(hands, "Add hidden from the players")
    hands.click_square(5, 5)
    assert len(hands.state.hidden) == 12


def test_with_the_bestiary_closed_a_click_adds_nothing(hands):
    hands.press("Bestiary")
    hands.press("Close")
    hands.click_square(5, 5)
    assert not hands.state.units


def test_the_library_offers_a_creature_to_other_campaigns(hands, play):
    hands.press("New foe")
    hands.type("Bog wight")
    hands.type("9")
    hands.press("Save to bestiary")
    hands.press("Bestiary")
    hands.type("wight")
    hands.press("Copy to my library")
    hands.window.close()

    other = play("slayers")
    other.press("Bestiary")
    other.type("bog")
    other.click_square(2, 2)
    assert other.gm.unit("Bog wight 1").max_life == 19
