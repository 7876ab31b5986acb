"""Every page of a hero in a real browser at 360 × 640, in both languages."""

import pytest

from referee.base.text import speaking, tr
from tests.phones.test_gms_side import typed


@pytest.fixture(params=["en", "de"])
def says(request):
    def in_language(key):
        with speaking(request.param):
            return tr(key)

    in_language.code = request.param
    return in_language


def visit(phone, says, *keys):
    for key in keys:
        phone.tap(says(key))
        assert phone.misfits() == [], key


def test_every_page_fits_a_finger_and_the_screen(play, scan, says):
    hands = play("slayers", "rulebook", example=True)
    hands.set_up("damage Goblin 1 99", "search bodies", "shop open smith", "award Tavish 100")
    phone = scan(hands, "Tavish", language=says.code)
    assert phone.misfits() == []
    assert phone.js("document.querySelector('#main').scrollHeight <= document.querySelector('#main').clientHeight")
    visit(phone, says, "card.more", "tab.hero", "stat.defense", "hero_page.all", "tab.hero", "hero_page.spend")
    visit(phone, says, "hero_page.talents", "hero_page.spells", "tab.hero", "hero_page.look_up")
    phone.type("search", "Feuerstr")
    phone.sees({"en": "Fire ray", "de": "Feuerstrahl"}[says.code])
    visit(phone, says, "tab.pack", "sheet_page.money", "pile.kind_bodies", "tab.pack", "shop.kind_smith")


def test_a_name_that_is_being_typed_survives_the_gms_commands(play, scan, says):
    hands = play("slayers", "rulebook")
    phone = scan(hands, language=says.code)
    visit(phone, says, "phones.make_hero")
    phone.type("name", "Ans")
    typed(hands, "add Borin")
    phone.type("name", "elm")
    phone.tap({"en": "Scout", "de": "Späher"}[says.code])
    visit(phone, says, "hero_page.next", "hero_page.next", "hero_page.next", "making.create")
    assert hands.gm.unit("Anselm").calling == "scout"
    phone.sees(says("turn.exploring"))


def test_a_far_target_comes_into_sight_and_the_confirming_button_stays_put(play, scan):
    hands = play("slayers", "rulebook")
    hands.set_up("add Ylva at 2 2", "add Orc at 20 12", "set Ylva initiative 30", "fight")
    phone = scan(hands, "Ylva")
    where = phone.page.locator(".actions.turn > :first-child").bounding_box
    before = phone.do(where)
    assert not phone.shows(20, 12)
    phone.tap("Orc 1")
    assert (phone.shows(2, 2), phone.shows(20, 12)) == (True, True)
    assert phone.do(where) == before
    phone.tap("Longbow at Orc 1")
    phone.sees("Ylva attacks Orc 1")


def test_the_row_of_names_follows_the_turn_and_a_far_hit_stays_in_sight(play, scan):
    hands = play("slayers", "rulebook", real_dice="heroes")
    hands.set_up("add Ylva at 2 2", "add 6 Orc at 14 9", "set foes defense 0", "set Ylva initiative 0", "fight")
    phone = scan(hands, "Ylva")
    for _ in range(6):
        typed(hands, "next")
    phone.sees("Your turn")
    acting = phone.do(phone.page.locator("#order .on").bounding_box)
    assert 0 <= acting["x"] <= 360 - acting["width"]
    phone.tap("Orc 6", "Longbow at Orc 6", "2")
    assert phone.shows(*hands.gm.unit("Orc 6").at)
