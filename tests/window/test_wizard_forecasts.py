"""Both forecasts, by mouse."""

from tests.window.wizard_dungeon import dungeon


def finished(hands):
    sheet = hands.view.side.sheet
    hands.qtbot.waitUntil(lambda: not sheet.runner.running, timeout=20_000)
    hands.settle()
    return hands.texts(sheet)


def test_a_fight_round_by_round_follows_play_and_closes_with_the_fight(play):
    hands = dungeon(play, "<...")
    hands.set_up("add clay golem at 1 0 3", "party C 2 at 1 0 3")
    hands.primary()
    hands.press("How this fight ends…")
    told = finished(hands)
    assert told[0] == "The dungeon wins after 2 rounds. Left: Clay Golem 1."
    assert told[4:10] == ["Round 1", "22", "2\u00a0×\u00a06", "Round 2", "6", "defeated"]
    assert told[-1].endswith("this is exact.")

    hands.primary()
    assert finished(hands)[0].startswith("The dungeon wins after 1 round.")
    hands.primary()
    assert hands.view.side.sheet is None


def test_a_fight_that_depends_on_a_trap_is_not_called_exact(play):
    hands = dungeon(play, "<..^")
    hands.set_up("add goblin at 1 0 3", "party E 1 at 1 0 3")
    hands.menu("Game", "How this fight ends")
    told = " ".join(finished(hands))
    assert "Trap rolls on the way can change this." in told
    assert "exact" not in told


def test_a_raid_is_drawn_on_the_map_and_changes_nothing(play):
    hands = dungeon(play, "<.C", wizard="0 9 9")
    hands.set_up("add dragon at 1 0 1")
    position = hands.view.desk.table.position
    hands.press("Forecast the next raid…")
    told = finished(hands)
    assert told[0].startswith("The next party takes the core:\n0 %")
    assert told[1:3] == ["It is wiped out", "100 %"]

    hands.press("Loses members at (1, 0, 1): 100 %")
    hands.point_at(1, 0)
    assert hands.view.status.where.text() == "(1, 0, 1): 100 % of parties enter"
    stairs = hands.view.map.on_screen((0, 0))
    overlaid = hands.view.map.grab(stairs).toImage()
    hands.press("Close")
    assert hands.view.map.grab(stairs).toImage() != overlaid
    assert hands.view.desk.table.position == position


def test_a_raids_forecast_can_be_cancelled_and_needs_a_core(play):
    hands = dungeon(play, "<^......C", wizard="0 9 9")
    hands.press("Forecast the next raid…")
    hands.qtbot.waitUntil(lambda: hands.view.raid is not None)
    hands.press("Cancel")
    runner = hands.view.side.sheet.runner
    assert (runner.running, runner.bar.value() < 100) == (False, True)

    hands.set_up("paint floor at 1 0 8")
    assert "There is no core yet." in finished(hands)
    assert hands.view.raid is None
