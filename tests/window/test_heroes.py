"""Making heroes, levelling, buying, printing and the GM's own entries, by mouse."""

import pytest
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QAbstractButton

from referee.slayers.book import rulebook
from referee.slayers.queries.characters import goods
from tests.slayers.asking import stats
from tests.window.gestures import answer_file_dialog, pick_from, roll
from ui.slayers.characters import printed_sheet
from ui.slayers.characters.definition_lines import Lines
from ui.widgets.cards import Card


@pytest.fixture
def hands(play):
    return play("slayers", "rulebook", real_dice="all")


def card(hands, title):
    return hands.find(Card, title)[0]


def open_sheet(hands, name):
    hands.pick(hands.view.roster, name)
    hands.keys("E")
    return hands.view.side.sheet


def test_ilo_by_the_book_and_a_ready_made_hero(hands):
    hands.press("New hero")
    hands.type("Ilo", enter=False)
    for choice in ("Wizard", "Hardness 2", "Skill 3", "Mind 2"):
        hands.click(next(b for b in hands.find(QAbstractButton, choice) if b.accessibleName() == choice))
    assert "PROPERTIES · 1 LEFT" in hands.texts(hands.view.side.sheet)
    assert not hands.find(QAbstractButton, "Chain mail")[0].isEnabled()
    hands.press("Create")
    assert "have 7 points" in hands.notice
    pick_from(hands, "Race's bonus", "Skill")
    for choice in ("Aura 1", "Switcher", "Hardy", "Fire ray", "Rune robe", "Quarterstaff", "Create"):
        hands.press(choice)
    values = ("life", "defense", "initiative", "walk", "melee", "shoot", "chant", "shoot_chant")
    assert stats(hands.gm, "Ilo", *values) == (21, 8, 6, 4, 7, 10, 10, 14)
    assert (hands.gm.unit("Ilo").copper, hands.clicks) == (150, 15)
    for choice in ("New hero", "Ready-made: Scout", "Create"):
        hands.press(choice)
    assert hands.gm.unit("Sanwe").calling == "scout"


def test_the_bonuses_stay_while_points_are_spent_and_a_spell_shows_its_range(hands):
    hands.press("New hero")
    for choice in ("Elf", "Black mage", "Skill 4", "Hardness 2", "Aura 2"):
        hands.click(next(b for b in hands.find(QAbstractButton, choice) if b.accessibleName() == choice))
    page = hands.view.side.sheet
    assert [picker.currentText() for picker in page.bonuses.values()] == ["Movement +1", "Mind +1"]
    assert hands.find(QAbstractButton, "Fire ray")[0].text() == "Fire ray · 5 m"
    hands.press("Fire ray")
    hands.press("Create")
    assert stats(hands.gm, "Hero 1", "movement", "mind", "skill", "aura") == (1, 1, 4, 2)


def test_enter_in_the_shop_makes_no_gift_of_what_is_too_dear(hands):
    hands.set_up("add hero Ana", "give Ana 2 gold")
    open_sheet(hands, "Ana")
    hands.press("+ Buy or give")
    hands.type("Healing potion")
    assert (hands.gm.unit("Ana").items, hands.gm.unit("Ana").copper) == ((), 200)
    assert "has 2 gold" in hands.notice
    hands.press("Do it anyway")
    assert ([item.name for item in hands.gm.unit("Ana").items], hands.gm.unit("Ana").copper) == (["Healing potion"], 0)


def test_the_party_gains_a_level_and_spends_it(hands):
    hands.set_up("add ready-made fighter", "add ready-made wizard", "give Ivrel 10 gold")
    hands.menu("Adventure", "Experience for the party")
    hands.type("300")
    assert ([unit.level for unit in hands.state.units.values()], hands.clicks) == ([3, 3], 2)
    sheet = open_sheet(hands, "Hedda")
    assert sheet.to_spend.text() == "To spend: 4 learning points, 2 talent points"
    assert card(hands, "Fighter II").outlook.text() == "Melee 16 → 17"
    assert card(hands, "Dodge I").outlook.text() == "Uses a fight 0 → 1"
    hands.press("Learn", card(hands, "Fighter II"))
    hands.press("Raise Strength")
    assert stats(hands.gm, "Hedda", "melee") == 18
    assert [stat for stat, one in sheet.values.cards.items() if one.plus.isVisible()] == [
        "strength",
        "hardness",
        "max_life",
    ]
    hands.pick(hands.view.roster, "Ivrel")
    hands.press("+ Learn", sheet.spells)
    hands.type("Niesanfall")
    ivrel = hands.gm.unit("Ivrel")
    assert ([spell.name for spell in ivrel.spells], ivrel.copper, ivrel.spell_levels) == (
        ["Fire ray", "Sneeze"],
        150,
        (2,),
    )


def test_experience_is_typed_as_a_change_and_the_level_follows(hands):
    hands.set_up("add Borin", "sheet Borin experience 70")
    open_sheet(hands, "Borin")
    hands.fill("Experience", "+8")
    assert hands.gm.unit("Borin").experience == 78
    hands.fill("Experience", "305")
    assert hands.gm.unit("Borin").level == 3


def test_a_potion_is_bought_handed_over_and_drunk(hands):
    hands.set_up("add Borin", "add Ylva", "damage Ylva 9")
    sheet = open_sheet(hands, "Borin")
    hands.fill("Money", "+25")
    hands.press("+ Buy or give")
    hands.type("2 healing potions")
    hands.click(hands.find(Card, "Healing potion × 2", sheet.pack)[0])
    assert hands.gm.unit("Borin").copper == 500
    hands.fill("Price", "12 gold 5 silver")
    assert hands.gm.unit("Borin").items[0].price == 1250
    hands.press("Hand to ▾", sheet.pack)
    hands.choose("Ylva")
    hands.pick(hands.view.roster, "Ylva")
    hands.press("Drink")
    roll(hands, 6)
    ylva = hands.gm.unit("Ylva")
    assert (ylva.max_life - ylva.life, ylva.items, hands.gm.unit("Borin").items[0].count) == (3, (), 1)


def test_a_potion_is_poured_for_a_fallen_friend(hands):
    hands.set_up("add Borin at 1 1", "add Ylva at 2 1", "set Ylva life -2", "give Borin Healing potion")
    open_sheet(hands, "Borin")
    hands.click(card(hands, "Healing potion"))
    hands.press("Pour for ▾")
    hands.choose("Ylva")
    roll(hands, 6)
    assert (hands.gm.unit("Ylva").life, hands.gm.unit("Borin").items) == (4, ())


def test_the_printed_sheet_holds_no_secrets(hands, tmp_path):
    hands.set_up("add ready-made wizard", "rename Ivrel to <i>Iv</i>", 'sheet <i>Iv</i> notes "Is a spy"')
    hands.set_up("modify <i>Iv</i> defense -3 Hex secret")
    open_sheet(hands, "<i>Iv</i>")
    answer_file_dialog(hands, tmp_path / "sheet.pdf")
    hands.press("Print")
    assert b"/Count 1\n" in (tmp_path / "sheet.pdf").read_bytes()
    page = printed_sheet.as_html(hands.state, [hands.gm.unit("<i>Iv</i>")])
    printed = " ".join(QTextDocumentFragment.fromHtml(page).toPlainText().split())
    assert [wanted for wanted in ("<i>Iv</i>", "Defense 8", "Fire ray 15", "Switcher I") if wanted not in printed] == []
    assert [secret for secret in ("spy", "Hex") if secret in printed] == []


def test_a_burning_blade_is_made_and_given(hands):
    hands.set_up("add Borin at 1 1", "add Orc at 2 1")
    hands.menu("Tools", "Your own")
    hands.press("Weapon")
    hands.type("Cinder")
    page = hands.view.side.sheet
    hands.press("+ Effect ▾")
    hands.choose("Deals damage")
    hands.fill("How much", "Body/2")
    pick_from(hands, "Against it", "no defense")
    hands.press("+ Detail ▾", page.workings)
    hands.choose("When")
    pick_from(hands, "When", "on dealing damage")
    assert page.in_words.text() == "bonus +1 · Body/2 as damage, no defense, on dealing damage"
    hands.fill("How much", "lots")
    assert "lots" in hands.notice
    hands.press("Give to ▾")
    hands.choose("Borin")
    hands.set_up("attack Borin Orc dice 5 19")
    assert hands.gm.unit("Orc 1").life == 23 - 5 - 4


def test_every_part_of_what_ships_has_its_words_in_the_editor(hands):
    lines = Lines(hands.state, print, set(), print)
    for made in (*(entry for kind in rulebook.KINDS for entry in rulebook.entries(kind).values()), *goods.every(None)):
        for line in (*lines.basics(made), *lines.workings(made)):
            menus = [choice.text for link in line.links for choice in link.choices]
            labels = [line.label, *menus, *(label for _, label in line.options)]
            assert [label for label in labels if "_" in label or label.startswith("stat.")] == [], made.name
            assert line.look != "one" or line.value in dict(line.options), (made.name, line.path)


def test_a_craft_and_languages_are_named_as_the_hero_is_made(hands):
    for choice in ("New hero", "Ready-made: Fighter", "Craft"):
        hands.press(choice)
    hands.fill("Craft: which?", "Brewing")
    hands.fill("Languages", "Dwarvish, Common")
    hands.press("Create")
    hedda = hands.gm.unit("Hedda")
    assert ([owned.choices for owned in hedda.talents], hedda.languages) == ([("Brewing",)], ("Dwarvish", "Common"))


def test_a_hero_class_shows_the_level_that_it_costs(hands):
    hands.set_up("add ready-made fighter", "award Hedda 5500")
    open_sheet(hands, "Hedda")
    hands.press("+ Hero class")
    assert card(hands, "Paladin").outlook.text() == "Level 11 → 10 · Next level at 6000 experience"
    hands.press("Take it, for good", card(hands, "Paladin"))
    hedda = hands.gm.unit("Hedda")
    assert (hedda.hero_class, hedda.level, hedda.talent_points) == ("paladin", 10, 10)


def test_what_is_looked_up_is_given_or_copied(hands):
    hands.set_up("add Borin")
    hands.pick(hands.view.roster, "Borin")
    hands.keys("Ctrl+K")
    hands.type("Paladin")
    hands.click(card(hands, "Carer III"))
    hands.press("Give to Borin")
    assert [owned.entry.name for owned in hands.gm.unit("Borin").talents] == ["Carer"]
    hands.press("Change a copy")
    hands.type("Nurse")
    assert hands.state.own_entries[1].made.summary
    hands.fill("By", "2*rank")
    assert not hands.state.own_entries[1].made.summary
