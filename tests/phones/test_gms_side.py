"""The GM's window while players act."""

from contextlib import closing
from types import SimpleNamespace

from PySide6.QtGui import QColor, QImage, QPixmap
from PySide6.QtWidgets import QApplication

from referee.campaign.table import Table
from tests.phones.pocket import Pocket, serve


def invited(play, **settings):
    hands = play("slayers", "rulebook", **settings)
    hands.set_up("add Borin", "add Ylva", "place party 5 5", "add Goblin at 6 5")
    hands.menu("Table", "Invite the players")
    assert not hands.view.desk.host.serves_phones
    hands.press("Show the code")
    return hands


def join(hands, hero):
    return Pocket(hands.view.desk, hero)


def typed(hands, line):
    hands.keys("Ctrl+L")
    hands.type(line)


def test_the_code_shows_in_both_windows_and_the_page_tells_who_has_joined(play):
    hands = invited(play)
    page = hands.view.side.sheet
    hands.keys("F11")
    assert not page.code.pixmap().isNull()
    assert hands.window.players.handout.isVisible()
    phone = join(hands, "Ylva")
    assert hands.texts(page.heroes) == ["Borin", "you play", "Ylva", "connected"]
    hands.press("Free")
    assert "Whom do you play?" in phone.text
    first = page.url.text()
    hands.press("New code")
    assert page.url.text() != first
    hands.press("Phones off")
    assert (hands.window.players.handout.isVisible(), hands.view.desk.host.serves_phones) == (False, False)


def test_the_gms_attack_waits_on_the_phone_while_he_goes_on_and_space_answers_for_the_player(play):
    hands = invited(play, real_dice="heroes")
    hands.keys("Esc")
    phone = join(hands, "Borin")
    hands.set_up("set Goblin melee 19", "set Borin max_life 90")
    typed(hands, "attack Goblin Borin melee")
    assert (hands.view.desk.needed, "Roll: Defense" in phone.text) == (None, True)
    hands.roll("d6")
    hands.type("4")
    assert "Roll: Defense" in phone.text
    hands.view.map.setFocus()
    hands.keys("Space")
    hands.type("19")
    assert ("Roll: Defense" in phone.text, hands.gm.unit("Borin").life < 90) == (False, True)


def test_a_players_deed_takes_nothing_from_the_gm(play):
    hands = invited(play)
    hands.keys("Esc")
    phone = join(hands, "Borin")
    hands.set_up("set Borin initiative 40", "fight")
    ylva = hands.gm.unit("Ylva").id
    hands.view.desk.select([hands.gm.unit("Goblin 1").id])
    hands.keys("T", "Ctrl+L")
    hands.type("note half a tho", enter=False)
    pad, selection = hands.view.side.pad, hands.view.desk.selection
    assert not phone.tap("Done")
    hands.settle()
    assert hands.state.active.id == ylva
    assert (hands.view.side.pad, hands.view.desk.selection) == (pad, selection)
    assert QApplication.focusWidget().text() == "note half a tho"


def test_going_back_in_the_history_holds_the_phones_until_the_gm_lets_them_follow(play):
    hands = invited(play)
    hands.keys("Esc")
    typed(hands, "rename Goblin to Spy")
    typed(hands, "rename Spy to Stranger")
    phone = join(hands, "Borin")
    typed(hands, f"jump to {hands.gm.table.position.head - 1}")
    assert "holding the phones" in phone.text
    assert not any("Spy" in part.html for part in phone.screen.values())
    hands.press("Let the phones follow")
    assert "holding the phones" not in phone.text


def test_whispers_passages_and_pictures_reach_the_right_phones_also_after_a_change_of_theme(play):
    hands = invited(play)
    borin, ylva = join(hands, "Borin"), join(hands, "Ylva")
    hands.menu("View", "Light")
    hands.view.desk.select([hands.gm.unit("Ylva").id])
    hands.keys("Ctrl+Shift+W")
    hands.type("His hands are stained")
    assert ["His hands are stained" in phone.text for phone in (borin, ylva)] == [False, True]
    hands.view.audience.show_passage("", "A **cold** draught. ![](http://table.example/a.png) <i>")
    front = borin.part("front")
    assert (front.strong.text, front.select("img, a, i"), hands.view.audience.is_open) == ("cold", [], False)
    picture = QPixmap(40, 30)
    picture.fill(QColor("red"))
    hands.view.audience.show_picture(picture)
    assert borin.phones.picture(borin.part("front").img["src"].rpartition("/")[2]).packed()
    borin.tap("Close", "Story", "Shown", "Earlier")
    assert "A cold draught." in borin.text
    path = hands.gm.table.file.path
    hands.window.close()
    with closing(Table(path)) as table:
        next_evening = SimpleNamespace(table=table)
        phone = borin
        phone.phones = serve(next_evening)
        phone.phones.connect(phone.guest, +1)
        phone.tap("Story", "Shown")
        kept = QImage.fromData(phone.phones.picture(phone.part("main").img["src"].rpartition("/")[2]).packed())
        assert (kept.width(), kept.pixelColor(5, 5).red() > 240) == (40, True)
        phone.tap("Earlier")
        assert "A cold draught." in phone.text


def test_the_story_tab_has_the_players_journal_and_not_the_gms_notes(play):
    hands = invited(play)
    phone = join(hands, "Borin")
    hands.set_up("note The goblin is a prince", "fight", "damage Goblin 99", "end fight")
    phone.tap("Story", "Journal")
    assert ("Evening 1" in phone.text, "Goblin" in phone.text, "prince" in phone.text) == (True, True, False)
