"""Loot, shops, locks and people, by mouse."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLabel

from tests.window.gestures import roll
from tests.window.hands import RIGHT
from ui.widgets.cards import Card


@pytest.fixture
def hands(play):
    hands = play("slayers", "rulebook")
    hands.set_up("add hero Ann", "sheet Ann body 8 strength 3 spirit 8 skill 4 agility 8", "give Ann 20 gold")
    hands.set_up("add hero Bob", "sheet Bob body 6", "place Ann 2 2", "place Bob 1 2")
    return hands


def press_link(hands, card, beginning):
    links = hands.find(Card, card)[0].findChildren(QAbstractButton)
    hands.click(next(link for link in links if link.isVisible() and link.text().startswith(beginning)))


def test_the_fallen_are_searched_and_all_is_shared_in_two_clicks(hands):
    hands.set_up("add foe Guard", "give Guard Chain mail", "give Guard 4 gold", "place Guard 4 2")
    hands.set_up("fight", "damage Guard 99", "end fight")
    hands.press("Search the bodies")
    hands.press("Share all")
    ann, bob = hands.gm.unit("Ann"), hands.gm.unit("Bob")
    assert ([piece.name for piece in ann.armour], ann.copper, bob.copper, hands.clicks) == (
        ["Chain mail"],
        2200,
        200,
        2,
    )


def test_a_chest_is_filled_found_and_emptied_in_part(hands):
    hands.click_square(4, 4, RIGHT)
    hands.choose("Things", "Put a chest here")
    hands.press("+ Add")
    hands.type("5 torches")
    hands.press("They find it")
    press_link(hands, "Torch", "To")
    hands.choose("A part to", "Bob")
    QTest.keyClicks(hands.window.focusWidget(), "2")
    QTest.keyClick(hands.window.focusWidget(), Qt.Key.Key_Return)
    assert (hands.gm.unit("Bob").items[0].count, hands.state.piles[1].lots[0].count) == (2, 3)


def test_a_click_on_a_locked_door_offers_its_lock_and_the_hero_walks_up(hands):
    hands.set_up("draw wall 6 0 to 6 19", "door 6 2 closed", "give Ann Lockpick")
    hands.click_square(6, 2, RIGHT)
    hands.choose("Lock", "Solid")
    hands.click_square(6, 2)
    assert hands.state.map.doors[0].state == "closed"
    hands.view.desk.use_dice("heroes")
    # 12, less 4 for the lock and 2 for the pick.
    press_link(hands, "Ann", "Pick 30 %")
    roll(hands, 6)
    hands.click_square(6, 2)
    assert (hands.gm.unit("Ann").at[0], hands.state.map.doors[0].state) == (5, "open")


def test_an_inn_is_opened_and_a_hero_pays_there(hands):
    hands.menu("Adventure", "Shops and inns")
    hands.press("Inn")
    press_link(hands, "Feast", "Buy")
    assert hands.gm.unit("Ann").copper == 1500
    hands.press("Close")
    assert not hands.state.shops[1].is_open


def test_an_innkeeper_takes_three_clicks_and_is_found_again_with_the_notes(hands):
    hands.click_square(5, 5, RIGHT)
    hands.choose("Make someone up", "Innkeeper")
    innkeeper = hands.view.character
    assert (hands.clicks, innkeeper.person.trade, innkeeper.at) == (3, "innkeeper", (5, 5))
    assert len(hands.gm.shown(players=True)["units"]) == 2
    hands.menu("Adventure", "People")
    page = hands.view.side.sheet
    hands.click(page.notes.viewport())
    hands.type("Owes the baron", enter=False)
    hands.press("Ally")
    hands.press("Appears")
    changed = hands.state.units[innkeeper.id]
    assert (changed.notes, changed.side, changed.person.met_in) == ("Owes the baron", "ally", "Map 1")


def test_whoever_picks_in_a_crowded_cell_changes_places_with_the_one_at_the_door(hands):
    hands.set_up("draw wall 0 1 to 3 1", "draw wall 0 3 to 3 3", "door 3 2 locked")
    hands.click_square(3, 2)
    press_link(hands, "Bob", "Force")
    assert (hands.gm.unit("Bob").at, hands.gm.unit("Ann").at) == ((2, 2), (1, 2))


def test_a_lock_value_in_a_rooms_text_is_a_link_that_locks_its_doors(hands):
    hands.set_up("door 5 2 closed", "room new 1 Cell", "room 1 pin 0 0 to 4 4", "room 1 text SW 4", "room 1")
    label = next(label for label in hands.view.side.sheet.findChildren(QLabel) if ">SW 4</a>" in label.text())
    hands.click(label, at=QPoint(12, label.height() // 2))
    hands.choose("Lock this room's doors (1)")
    assert [(lock.at, lock.value) for lock in hands.state.locks.values()] == [((5, 2), 4)]


def test_with_real_dice_for_the_heroes_the_app_rolls_the_loot(hands):
    hands.set_up("add foe Guard", 'sheet Guard loot "1A:20"', "damage Guard 99")
    hands.view.desk.use_dice("heroes")
    hands.menu("Adventure", "Search the bodies")
    assert not hands.view.desk.needed and hands.state.piles[1].lots[0].count > 0
