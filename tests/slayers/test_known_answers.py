"""Twenty worked examples of the rulebook, typed as a script would type them and read from the JSON."""

import pytest

from referee.base.errors import Refusal
from tests.slayers.asking import at_once

DAGNA = """add hero Dagna
    sheet Dagna body 8 agility 6 spirit 6 strength 5 hardness 4 movement 1
    sheet Dagna race dwarf class fighter
    give Dagna axe
    give Dagna leather armour
    learn Dagna Fighter"""
DAGNA_AT_5 = """award Dagna 1000
    raise Dagna strength
    raise Dagna strength
    raise Dagna hardness
    raise Dagna life
    raise Dagna life
    learn Dagna Fighter 2
    learn Dagna Hardy
    learn Dagna Parry
    learn Dagna Brutal blow"""
ILO = """add hero Ilo
    sheet Ilo body 6 agility 6 spirit 8 hardness 2 skill 4 mind 3 aura 1
    sheet Ilo race human class wizard
    give Ilo rune robe
    give Ilo quarterstaff
    learn Ilo Switcher
    learn Ilo Hardy
    give Ilo Fire ray"""
ILO_AT_5 = """award Ilo 300
    give Ilo Scroll of Sneeze
    learn Ilo Sneeze
    award Ilo 700
    raise Ilo mind
    raise Ilo skill
    raise Ilo skill
    learn Ilo Fire mage 2
    learn Ilo Spell might
    learn Ilo Cooldown
    give Ilo Scroll of Fire lance
    learn Ilo Fire lance"""
ORC = "add Orc\nrename Orc to Orc"


@pytest.fixture
def gm(new_gm):
    return new_gm("slayers", "rulebook")


def stage(gm, *scripts):
    at_once(gm, *(line.strip() for script in scripts for line in script.splitlines()))


def unit(gm, name):
    return next(unit for unit in gm("show").report["state"]["units"] if unit["name"].startswith(name))


def stats(gm, name, wanted):
    found = unit(gm, name)["stats"]
    return [found[stat] for stat in wanted.split()]


def rolled(gm, *lines):
    report = gm(*lines).report
    return report["value"], report["result"], report["damage"]


def caster(name, spell, sheet):
    return f"add hero {name}\nsheet {name} {sheet}\ngive {name} {spell}"


def test_1_a_dwarf_fighter(gm):
    gm(DAGNA)
    assert stats(gm, "Dagna", "life defense initiative walk melee shoot") == [22, 14, 7, 4, 15, 6]


def test_2_the_fighter_at_level_5(gm):
    gm(DAGNA, DAGNA_AT_5)
    dagna = unit(gm, "Dagna")
    assert stats(gm, "Dagna", "life defense melee") == [28, 15, 18]
    assert (dagna["level"], dagna["learning_points"], dagna["talent_points"]) == (5, 0, 0)
    assert dagna["talents"] == {"Fighter": 2, "Hardy": 1, "Parry": 1, "Brutal blow": 1}
    gm("sheet Dagna strength 13 learning_points 4", "raise Dagna strength")
    assert "14" in gm.refused("raise Dagna strength", Refusal)


def test_3_a_human_wizard(gm):
    gm(ILO)
    wanted = "life defense initiative walk melee shoot chant shoot_chant"
    assert stats(gm, "Ilo", wanted) == [21, 8, 6, 4, 7, 10, 10, 14]


def test_4_the_wizard_at_level_5(gm):
    gm(ILO, ILO_AT_5, ORC, "use Ilo Fire lance")
    assert stats(gm, "Ilo", "shoot shoot_chant") == [12, 19]
    gm("give Ilo Scroll of Sleep")
    gm.refused("learn Ilo Sleep", Refusal)
    gm("map resize 50 3", "place Ilo 0 0", "place Orc 41 0")
    assert "40 m" in gm.refused("cast Ilo on Orc", Refusal)
    assert rolled(gm, "place Orc 40 0", "cast Ilo on Orc dice 19") == (19 - 4, 0, 0)


def test_5_a_brutal_blow(gm):
    stage(gm, DAGNA, DAGNA_AT_5, ORC)
    assert rolled(gm, "fight Dagna", "use Dagna Brutal blow", "attack Dagna Orc dice 5 17 9") == (26, 22, 13)
    gm("next")
    gm.refused("use Dagna Brutal blow", Refusal)


@pytest.mark.parametrize(("side", "damage"), [("", 0), ("with position 2", 12), ("with behind on", 12)])
def test_6_a_parry(gm, side, damage):
    stage(gm, DAGNA, DAGNA_AT_5, ORC)
    assert gm(f"attack Orc Dagna melee {side} dice 12 16").report["damage"] == damage


def test_7_steadfast(gm):
    stage(gm, DAGNA, "give Dagna Steadfast")
    found = [gm(f"damage Dagna {damage}") and unit(gm, "Dagna")["state"] for damage in (24, 1, 5, 1)]
    assert found == ["standing", "unconscious", "unconscious", "dead"]


def test_8_spell_might(gm):
    stage(gm, ILO, ILO_AT_5, ORC, "use Ilo Fire lance", "place Ilo 0 0", "place Orc 12 0")
    assert rolled(gm, "use Ilo Spell might", "cast Ilo on Orc dice 18 6 15") == (26, 24, 24)
    assert unit(gm, "Orc")["state"] == "dead"


def test_9_a_sneeze(gm):
    stage(gm, ILO, ILO_AT_5, ORC, "use Ilo Sneeze", "place Ilo 0 0", "place Orc 5 0", "set Orc initiative 1", "fight")
    assert rolled(gm, "cast Ilo on Orc dice 11") == (10, 0, 0)
    assert rolled(gm, "undo", "cast Ilo on Orc dice 10") == (10, 10, 0)
    gm("next")
    assert stats(gm, "Orc", "walk") == [2]
    gm.refused("attack Orc Ilo shoot", Refusal)
    gm.refused("walk Orc 2 0", Refusal)
    gm("walk Orc 3 0", "next")
    assert stats(gm, "Orc", "walk") == [4]


@pytest.mark.parametrize(("face", "shoot_chant", "may_cast"), [(1, 19, True), (14, 19, False), (15, 18, False)])
def test_10_changing_the_spell(gm, face, shoot_chant, may_cast):
    stage(gm, ILO, ILO_AT_5, ORC, "set Orc initiative 1", "fight")
    assert gm(f"use Ilo Fire lance dice {face}").report["value"] == 14
    assert stats(gm, "Ilo", "shoot_chant") == [shoot_chant]
    if may_cast:
        assert rolled(gm, "cast Ilo on Orc dice 9 19") == (19, 9, 9)
    else:
        gm.refused("cast Ilo on Orc", Refusal)


@pytest.mark.parametrize(("talent", "cooldown"), [("note none", 100), ("give Ann Cooldown", 99)])
def test_11_a_shield(gm, talent, cooldown):
    stage(gm, caster("Ann", "Shield", "body 6 spirit 8 aura 4"), talent)
    assert rolled(gm, "cast Ann on Ann dice 7") == (12, 7, 0)
    assert [gm(f"pass {rounds} rounds") and stats(gm, "Ann", "defense") for rounds in (6, 1)] == [[13], [6]]
    gm(f"pass {cooldown - 8} rounds")
    gm.refused("cast Ann on Ann", Refusal)
    assert rolled(gm, "pass 1 rounds", "cast Ann on Ann dice 7") == (12, 7, 0)


def test_12_a_healing_hand(gm):
    stage(gm, DAGNA, "damage Dagna 20", caster("Ann", "Healing hand", "spirit 8 aura 4 class healer"))
    gm("give Ann leather armour", "award Ann 100", "learn Ann Carer 2")
    assert stats(gm, "Ann", "chant") == [14]
    assert rolled(gm, "cast Ann on Dagna dice 1") == (14, 14, 0)
    assert stats(gm, "Dagna", "life") == [2 + 14]


def test_13_a_fireball(gm):
    stage(gm, caster("Ann", "Fireball", "spirit 8 skill 6 mind 6"), "place Ann 0 10", ORC, "place Orc 9 4")
    stage(gm, DAGNA, "place Dagna 15 10", "add Mummy at 10 10", "add Troll at 16 10")
    before = {name: stats(gm, name, "life")[0] for name in ("Ann", "Orc", "Dagna", "Mummy", "Troll")}
    assert rolled(gm, "cast Ann at 9 10 dice 11") == (17, 11, 44)
    assert [life - stats(gm, name, "life")[0] for name, life in before.items()] == [0, 11, 11, 22, 0]


def test_14_lightning_on_chain_mail(gm):
    stage(gm, caster("Ann", "Lightning", "spirit 8 skill 5 mind 2"), DAGNA, "give Dagna chain mail")
    report = gm("cast Ann on Dagna dice 9").report
    assert (report["value"], report["faces"], report["damage"]) == (16, [9], 9)


def test_15_a_wizard_in_chain_mail(gm):
    gm("add hero Ann", "sheet Ann agility 6 spirit 8 aura 4 class wizard", "give Ann chain mail")
    assert stats(gm, "Ann", "chant agility walk") == [4, 4, 2.5]


def test_16_sleep(gm):
    stage(gm, caster("Ann", "Sleep", "spirit 8 aura 6 mind 3 level 5"), "add Goblin", "add Wolf")
    assert rolled(gm, "cast Ann on Goblin Wolf dice 11") == (14, 11, 0)
    assert (unit(gm, "Goblin")["conditions"], unit(gm, "Wolf")["conditions"]) == (["asleep"], [])


def test_17_a_troll_regenerates(gm):
    stage(gm, DAGNA, "set Dagna initiative 20", "add Troll", "damage Troll 20", "fight")
    assert stats(gm, "Troll", "body life max_life") == [16, 40, 60]
    assert [gm(f"next dice {face}", "next") and stats(gm, "Troll", "life") for face in (9, 17)] == [[49], [49]]


def test_18_a_wolf_charges(gm):
    stage(gm, DAGNA, DAGNA_AT_5, "place Dagna 9 0", "add Wolf at 0 0", "fight", "run Wolf 8 0")
    assert rolled(gm, "attack Wolf Dagna dice 15 1 6") == (21, 20, 14)
    assert "Defense 15" in gm.log()[-1]


@pytest.mark.parametrize(("face", "climb"), [(11, 13), (12, 12)])
def test_19_a_mummys_fear(gm, face, climb):
    stage(gm, DAGNA, DAGNA_AT_5, "add Mummy", "set Mummy initiative 20", "fight")
    gm(f"use Mummy Fear dice {face}")
    assert gm("test Dagna climb").report["value"] == climb
    gm.refused("use Mummy Fear", Refusal)
    assert gm("end fight", "test Dagna climb").report["value"] == 13


def test_20_a_snakes_poison(gm):
    stage(gm, DAGNA, DAGNA_AT_5, "add Giant snake", "set Giant snake initiative 20", "fight")
    assert gm("odds test Dagna resist poison").report["value"] == 14
    assert gm("attack Giant snake Dagna dice 5 19 15 6").report["damage"] == 5
    lives = [gm("next", "next") and stats(gm, "Dagna", "life")[0] for _ in range(8)]
    assert lives == [22, 21, 20, 19, 18, 17, 17, 17]
