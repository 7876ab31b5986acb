"""The parts of the window that both games share: its layout, and the log."""

import re

import pytest
from PySide6.QtGui import QTextLayout

from referee.base.text import LANGUAGES, catalogue, text
from ui.panels import log_search
from ui.panels.log_lines import worded
from ui.panels.side_panel import Page


@pytest.fixture
def hands(play):
    hands = play("slayers")
    hands.set_up("add Borin at 3 3", "add Goblin at 4 3")
    return hands


def shown(hands):
    hands.view.log.viewport().repaint()
    return [str(entry.text) for _, entry in hands.view.log.drawn]


def write(hands, *lines):
    hands.view.desk.do(lambda play: [play.log(text("word.plain", value=line), tone) for line, tone in lines])


@pytest.mark.parametrize("game", ["wizard", "slayers"])
def test_the_map_has_half_of_the_window(play, game):
    size = play(game, example=True).view.map.size()
    assert size.width() * size.height() >= 0.48 * 1366 * 768


def test_a_wide_page_takes_the_maps_place_until_the_primary_button_leads_back(hands):
    class Wide(Page):
        wide = True

    hands.click_square(3, 3)
    size, page = hands.view.map.size(), hands.view.side.show_sheet(Wide())
    hands.settle()
    assert (page.width() > 1150, hands.view.top.primary.text()) == (True, "Back to the map")
    hands.keys("Down", "Ctrl+3")
    assert hands.gm.unit("Borin").at == (3, 3)
    hands.view.command_line.line.setText("roll d6")
    hands.view.command_line.line.returnPressed.emit()
    hands.type("4")
    assert hands.notice == "Roll d6: [4✎] = 4"
    hands.primary()
    assert (hands.view.side.sheet, hands.view.map.size()) == (None, size)


def test_one_failing_panel_stops_no_other(hands, qtbot):
    class Failing(Page):
        def refresh(self):
            raise ZeroDivisionError

    hands.press("Players' window")
    with qtbot.captureExceptions() as errors:
        hands.view.side.show_pad(Failing())
        hands.set_up("damage Borin 3")
        hands.view.side.close_pad()
    assert {kind for kind, *_ in errors} == {ZeroDivisionError}
    assert (hands.window.players.roster.items[0].detail, shown(hands)[-1][:13]) == ("19/22", "Borin takes 3")


def test_a_line_leads_with_its_result(hands):
    hands.set_up("attack Borin Goblin melee dice 9 4", "roll 2d6+3 dice 1 5", "test Borin notice dice 19")
    assert [worded(entry).result for entry in hands.view.desk.table.log()][-3:] == ["5 damage", "9", "Fails"]


@pytest.mark.parametrize("code", LANGUAGES)
def test_results_and_short_forms_need_only_what_their_message_has(code):
    messages = catalogue(code)
    for key, wording in messages.items():
        if key.startswith(("result.", "short.")):
            whole = messages[key.partition(".")[2].replace("_", ".", 1)]
            assert set(re.findall(r"{(\w+)", wording)) <= set(re.findall(r"{(\w+)", whole)), key


def test_routine_lines_fold_into_the_next_and_unfold_by_a_click(hands):
    write(hands, ("first", "plain"), ("walks", "quiet"), ("waits", "quiet"), ("last", "plain"))
    assert shown(hands)[-2:] == ["first", "last"]
    log = hands.view.log
    hands.click(log.viewport(), at=log.folds[max(log.folds)].center())
    assert shown(hands) == ["walks", "waits", "last"]


def test_a_right_to_left_name_reorders_nothing_else(hands):
    hands.set_up("add hero שרה", "damage שרה 1")
    line = worded(next(hands.view.desk.table.log(newest_first=True))).short
    layout = QTextLayout(line)
    layout.beginLayout()
    laid = layout.createLine()
    layout.endLayout()
    places = [laid.cursorToX(line.index(part) + 1)[0] for part in ("שרה", "takes", "damage", "→")]
    assert (places == sorted(places), line.startswith("\u200e")) == (True, True)


def test_a_search_goes_on_between_inputs_and_ends_with_the_campaign(hands, qtbot, monkeypatch):
    monkeypatch.setattr(log_search, "_SLICE_SECONDS", 0.0001)
    write(hands, ("the needle", "plain"), *((f"hay {n}", "plain") for n in range(2000)))
    hands.keys("Ctrl+F")
    hands.type("needle")
    search = hands.view.log.search
    assert (search.unread > 0, search.found) == (True, [])
    write(hands, ("another needle", "plain"))
    qtbot.waitUntil(lambda: hands.view.log.search.unread == 0)
    assert shown(hands) == ["the needle", "another needle"]
    hands.type("s")
    search = hands.view.log.search
    hands.window.show_start()
    unread = search.unread
    qtbot.wait(20)
    assert search.unread == unread > 0
