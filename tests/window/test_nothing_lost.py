"""What the window does when files fail, change or are gone back through."""

import subprocess
import sys
from contextlib import closing

import pytest
from PySide6.QtWidgets import QPushButton

from referee.campaign.table import Table
from referee.storage import backups
from tests.gm import Gm
from tests.window.gestures import answer_file_dialog


def test_a_new_campaign_is_saved_in_the_data_folder_and_can_be_resumed(launch, home):
    hands = launch()
    hands.fill("Name of the campaign", "Beech/Forest", enter=False)
    hands.press("JSDSH")
    hands.press("Wizard of the Dungeon")
    hands.fill("Mana", "333")
    hands.press("Create")
    assert hands.view.desk.table.file.path == home / "campaigns" / "Beech Forest.referee"
    assert (hands.state.title, hands.state.mana, hands.state.rules.preset_name) == ("Beech/Forest", 333, "jsdsh")
    hands.roll("d6")
    hands.window.close()

    hands = launch()
    assert hands.find(QPushButton, "JSDSH")[0].isChecked()
    hands.press("Resume Beech/Forest")
    assert hands.gm.log()[0].startswith("Roll d6")


def test_the_layout_is_remembered(play, launch):
    hands = play("slayers")
    hands.view.splitters["centre"].setSizes([400, 296])
    sizes, path = hands.view.splitters["centre"].sizes(), hands.view.desk.table.file.path
    hands.window.close()
    assert launch(path).view.splitters["centre"].sizes() == sizes


def test_a_truncated_file_is_left_alone_and_its_backup_offered(play, launch):
    hands = play("slayers")
    hands.set_up("add hero Borin")
    path = hands.view.desk.table.file.path
    hands.window.close()
    path.write_bytes(stump := path.read_bytes()[:5000])

    hands = launch(path)
    assert "is damaged" in hands.window.start.problem.text()
    hands.click(hands.window.start.offer)
    assert hands.gm.unit("Borin").side == "hero"
    assert path.read_bytes() == stump


def test_an_earlier_backup_is_restored_from_the_start_screen(play, launch):
    hands = play("slayers", example=True)
    hands.set_up("delete Borin")
    hands.menu("File", "Restore a backup")
    listing = hands.window.start.listing
    before_the_wreck = listing.visualRect(listing.model().index(1)).center()
    hands.click(listing.viewport(), at=before_the_wreck)
    assert hands.gm.unit("Borin").life == 20


def test_a_vanished_file_refuses_the_action_and_a_copy_rescues_the_game(play, tmp_path):
    hands = play("slayers")
    hands.roll("d20")
    hands.view.desk.table.file.path.unlink()
    hands.roll("d6")
    assert "moved or deleted" in hands.notice
    assert (len(hands.gm.log()), hands.view.status.offer.text()) == (1, "Save a copy…")
    hands.window.save_copy(tmp_path / "rescued.referee")
    hands.settle()
    hands.roll("d6")
    assert [line[:8] for line in hands.gm.log()] == ["Roll d20", "Roll d6:"]


def test_the_window_catches_up_with_referee_play(play):
    hands = play("slayers")
    path = hands.view.desk.table.file.path
    subprocess.run([sys.executable, "-m", "ui", "play", path], input="add hero Ylva", text=True, check=True)
    hands.qtbot.waitUntil(lambda: "Ylva" in [item.title for item in hands.view.roster.items])
    assert "caught up" in hands.notice


def test_a_click_on_a_stale_window_overwrites_nothing(play, launch):
    first = play("slayers")
    second = Gm(Table(first.view.desk.table.file.path))
    second("add hero Ylva")
    second.table.close()
    first.view.desk.do(lambda play: play.update(title="Stale"))
    assert "yours was not made" in first.notice
    assert (first.gm.unit("Ylva").side, first.state.title != "Stale") == ("hero", True)


def test_the_history_jumps_and_keeps_what_is_played_over(play):
    hands = play("slayers")
    hands.set_up("add hero A", "add hero B", "add hero C")
    hands.menu("Edit", "History")
    hands.pick(hands.view.side.sheet.listing, "added A.")
    assert [unit.name for unit in hands.state.units.values()] == ["A"]
    hands.pick(hands.view.side.sheet.listing, "added B.")
    hands.roll("d6")
    assert "dropped" in [backup.reason for backup in backups.of(hands.view.desk.table.file.path)]
    assert [unit.name for unit in hands.state.units.values()] == ["A", "B"]


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_play_goes_on(play, home, monkeypatch):
    hands = play("slayers")
    monkeypatch.setattr(sys, "excepthook", hands.window.report)
    hands.view.top.primary.act = lambda: hands.view.desk.do(lambda play: 1 / 0)
    hands.primary()
    assert hands.notice.startswith("Something went wrong (ZeroDivisionError)")
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    hands.roll("d6")
    assert len(hands.gm.log()) == 1


def test_the_log_loads_only_what_it_shows(play, launch):
    hands = play("slayers")
    hands.set_up("add 300 Goblin", "group test " + " ".join(f'"Goblin {n}"' for n in range(1, 301)) + " melee")
    assert hands.view.desk.table.position.log_end > 300
    assert len(hands.view.log.loaded) < 15


def test_a_copy_of_a_sound_campaign_leaves_play_where_it_is(play, tmp_path):
    hands = play("slayers")
    path = hands.view.desk.table.file.path
    hands.roll("d20")
    answer_file_dialog(hands, tmp_path / "spare.referee")
    hands.menu("File", "Save a copy")
    assert hands.view.desk.table.file.path == path
    with closing(Table(tmp_path / "spare.referee")) as spare:
        assert Gm(spare).log() == hands.gm.log()
