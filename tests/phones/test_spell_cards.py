"""Spells that are aimed at a square or ask something, cast from a phone's cards."""

import pytest

from tests.phones.pocket import Pocket, serve


@pytest.fixture
def gm(new_gm):
    gm = new_gm("slayers", "rulebook")
    gm("add ready-made wizard", "place Ivrel 5 5", "set Ivrel initiative 40", "set Ivrel chant 19", "set Ivrel mind 3")
    gm("add Orc at 20 5")
    serve(gm, real_dice="heroes")
    return gm


def cast(gm, spell, square=None):
    gm(f"give Ivrel {spell}", f"use Ivrel {spell}", "fight")
    phone = Pocket(gm, "Ivrel")
    phone.tap(spell)
    if square:
        phone.tap_square(*square)
    assert phone.send(phone._tap_on("main", phone.part("main").select_one(".primary"))) == ""
    return phone


def test_a_wall_is_laid_lengthwise(gm):
    cast(gm, "Wall of fire", (9, 5)).tap("Yes", "4")
    assert gm.unit("Ivrel").lasting[0].zone.squares == ((8, 5), (9, 5), (10, 5))


def test_a_sword_appears_on_the_square(gm):
    cast(gm, "Arcane sword", (7, 6)).tap("4")
    assert gm.unit("Arcane sword 1").at == (7, 6)


def test_a_passage_opens_the_rock(gm):
    gm("draw wall 0 4 to 29 4")
    cast(gm, "Passage", (5, 4)).tap("4")
    gm("walk Ivrel 5 3")
    assert gm.unit("Ivrel").at == (5, 3)


def test_the_dead_rise(gm):
    gm("add Goblin at 8 8", "damage Goblin 99")
    cast(gm, "Raise zombies").tap("4")
    assert gm.unit("Zombie 1").at == (8, 8)


def test_a_spell_is_refreshed(gm):
    gm("give Ivrel Shield", "use Ivrel Shield", "cast Ivrel dice 3")
    cast(gm, "Refresh spell").tap("4")
    assert [spell.name for spell in gm.unit("Ivrel").spells if spell.cooling] == ["Refresh spell"]
