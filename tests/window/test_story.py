"""Adventures, the journal and the road, by mouse and keys."""

from PySide6.QtWidgets import QApplication

from tests.window.hands import RIGHT
from ui.pages.journal import JournalPage
from ui.slayers.adventure.room_list import RoomList

TWO = "add hero Ann", "adventure new Mill", "room new 1 Cellar", "adventure new Tower", "room new 1 Gate"


def rows(hands):
    return [item.title for item in hands.window.findChild(RoomList).listing.items][2:]


def primary(hands):
    return hands.view.top.primary.accessibleName()


def test_the_story_tab_and_the_primary_button_follow_the_current_adventure(play):
    hands = play("slayers")
    hands.set_up(*TWO)
    hands.press("Story")
    listing = hands.window.findChild(RoomList).listing
    assert (rows(hands), primary(hands)) == (["Mill", "Tower", "Gate"], "Begin in 1 Gate")
    hands.pick(listing, "Mill", RIGHT)
    hands.choose("Make it the current")
    assert (rows(hands), primary(hands)) == (["Mill", "Cellar", "Tower"], "Begin in 1 Cellar")
    hands.primary()
    assert primary(hands) == "Finish Mill"
    hands.primary()
    assert ("Tower" in hands.texts(hands.view.top), primary(hands)) == (True, "Begin in 1 Gate")
    hands.pick(listing, "Mill")
    hands.window.activateWindow()
    hands.fill("Title", "Old mill")
    assert rows(hands) == ["Old mill", "Cellar", "Tower", "Gate"]
    hands.press("Delete with all it holds")
    assert (rows(hands), hands.view.side.sheet) == (["Tower", "Gate"], None)


def test_a_campaign_opens_on_its_last_evening_and_the_players_get_their_version(play, launch):
    hands = play("slayers")
    hands.set_up(*TWO, "room 1 enter", "award Ann 20")
    hands.menu("Table", "End the evening")
    path = hands.view.desk.table.file.path
    hands.window.close()

    hands = launch(path)
    assert isinstance(hands.view.side.sheet, JournalPage)
    hands.fill("Write a note…", "<b>Otmar</b> lies.")
    assert hands.gm("journal").report["evenings"][0]["lines"] == ["Gate. 20 experience for Ann.", "<b>Otmar</b> lies."]
    hands.press("Show to the players")
    shown = hands.view.audience.window.handout.passage.toPlainText()
    assert [word for word in ("20 experience", "Gate", "Tower", "Otmar") if word in shown] == [
        "20 experience",
        "Gate",
    ]
    hands.press("Tell them these")
    assert "Tower" in str(hands.gm("journal players"))
    assert primary(hands) == "Begin evening 2"
    hands.primary()
    assert (hands.view.side.sheet, list(hands.state.evenings)) == (None, [1, 2])


def test_a_journey_stops_at_an_encounter_and_the_primary_button_goes_on(play):
    hands = play("slayers")
    hands.set_up("add hero Ann", "table new Road d2", "table Road row 1-2 Bandits", "wandering Road every 9 hours")
    hands.menu("Adventure", "Travel")
    hands.window.activateWindow()
    QApplication.processEvents()
    hands.fill("Distance", "40", enter=False)
    assert "It takes 12 hours." in hands.texts(hands.view.side.sheet)
    hands.press("Set out")
    assert ("An encounter: Bandits" in hands.notice, primary(hands)) == (True, "Travel on · 10 km")
    hands.primary()
    assert (str(hands.state.time), hands.state.journey) == ("Day 1, 20:00", None)


def test_a_journey_halts_and_the_primary_button_springs_hidden_foes_also_after_it(play):
    hands = play("slayers")
    hands.set_up("add hero Ann", "place Ann 5 5")
    hands.menu("Adventure", "Travel")
    hands.window.activateWindow()
    QApplication.processEvents()
    hands.fill("Distance", "40", enter=False)
    hands.fill("To", "Eschbach", enter=False)
    hands.fill("Halt after", "15")
    assert primary(hands) == "Travel on · 25 km"
    hands.primary()
    assert "Eschbach" in hands.texts(hands.view.top)
    hands.set_up("add Orc at 9 5 hidden")
    assert primary(hands) == "Spring the ambush · 1 foe"
