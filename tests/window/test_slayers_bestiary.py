"""The bestiary and the library."""

import sqlite3
from contextlib import closing

import pytest

from referee.slayers.model.character import Character
from referee.storage import library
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
    hands.press("More ▾")
    hands.choose("Save to bestiary")
    hands.press("Bestiary")
    hands.type("wight")
    hands.press("Copy to my library")
    hands.window.close()

    other = play("slayers")
    other.press("Bestiary")
    other.type("bog")
    other.click_square(2, 2)
    assert other.gm.unit("Bog wight 1").max_life == 19


def test_the_bestiary_shows_what_a_creature_can_do(hands):
    hands.press("Bestiary")
    hands.type("monsterspinne", enter=False)
    page = hands.view.side.sheet
    assert "Web · Natural weapons" in page.card.summary.text()
    hands.press("Details")
    cards = page.description.sections.widgets["facts.abilities"].cards.widgets.values()
    assert [card.title.text() for card in cards] == ["Climbing", "Web", "Natural weapons"]
    hands.press("Back to the list")
    assert page.listing.isVisible()


def test_ctrl_k_finds_a_spell_by_its_german_name(hands):
    hands.keys("Ctrl+K")
    hands.type("feuerball")
    page = hands.view.side.sheet
    assert page.title == "Fireball"
    assert page.description.facts.widgets["facts.cooldown"].value.text() == "10 rounds"


def test_a_creature_that_was_looked_up_can_be_added(hands):
    hands.keys("Ctrl+K")
    hands.type("Hobgoblin")
    hands.press("Add to the game")
    hands.click_square(5, 5)
    assert hands.gm.unit("Hobgoblin 1").max_life == 24


def test_a_creature_stays_in_the_library_while_the_campaign_cannot_be_saved(hands):
    library.keep(Character(name="Bog wight"), b"")
    hands.press("Bestiary")
    hands.type("wight", enter=False)
    with closing(sqlite3.connect(hands.gm.table.file.path)) as other:
        other.execute("CREATE TRIGGER full BEFORE INSERT ON steps BEGIN SELECT RAISE(FAIL, 'disk full'); END")
        other.commit()
    hands.press("Move out of my library")
    assert ([creature.name for creature in library.read().creatures], hands.state.bestiary) == (["Bog wight"], {})


def test_a_creature_that_is_displaced_from_the_library_stays_in_the_campaign(hands):
    library.keep(Character(name="Gnasher", body=1), b"")
    hands.set_up("add foe Gnasher", "sheet Gnasher body 5", "bestiary keep Gnasher")
    hands.press("Bestiary")
    hands.type("gnasher", enter=False)
    hands.keys("Down")
    hands.press("Copy to my library")
    assert [creature.body for creature in hands.state.bestiary.values()] == [5, 1]
    assert library.read().creatures[0].body == 5
