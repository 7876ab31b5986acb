"""The GM's chapters: what changes a test, falls, fire, acid, drowning, poison and the typical traps."""

import pytest

from tests.slayers.rulebook.stage import Stage

CASES = {
    "darkness": """map light dark; ? Ann tests search 6; ? Ann tests climb 8; ? Ann tests notice,listening 14
        ? Ann tests search,enough_light 14; map light dim; ? Ann tests search 12""",
    "eyes for the dark": """has Ann Night vision; has Bob Dark vision; map light dim; ? Ann tests search 14
        map light dark; ? Ann tests search 6; ? Bob tests search 8""",
    "a torch": "map light dark; give Bob torch; use Bob torch; ? Ann tests search 14",
    "blind in the dark": "rule conditions_count on; map light dark; condition Ann blinded; ? Ann tests search 6",
    "swimming": """rule combat_details on; give Ann plate armour; ? Ann tests swim 2; give Ann metal helmet
        ? Ann tests swim,current -4; ? Ann tests climb 8""",
    "tables": "? Ann tests climb,rope,wet 12; ? Ann tests sneak,dry_leaves 1; ? Ann tests open_lock,wire 11",
    "fall": "fall Orc 4 dice 5; ? Orc life 93; fall Orc Hag 1 dice 19 3; ? Orc life 90; ? Hag life 100",
    "fire": """has Hag Vulnerable 1 fire; expose Orc Hag to fire dice 9 4 9 4; ? Orc life 95; ? Hag life 90
        expose Orc to blaze_wet dice 9 8 7 19; ? Orc life 85; expose Orc to firestorm dice 9 8; ? Orc life 68""",
    "acid": "expose Orc to acid dice 9 4; ? Orc life 95; expose Orc to acid bath dice 9 8; ? Orc life 78",
    "drowning": """give Orc plate armour; expose Orc to drowning; pass 10 rounds; pass 1 round dice 10
        pass 1 round dice 11; ? Orc life 100; pass 1 round dice 15 12; ? Orc life 85; condition Orc drowning off
        pass 5 rounds; ? Orc life 85""",
    "poison": """give Orc plate armour; expose Orc to poison 12 dice 13; ? Orc life 100
        expose Orc to poison 12 dice 12 11; ? Orc life 88; expose Orc to deadly_poison 5; ? Orc life 83""",
    "stupor": """expose Orc to stupor dice 10; ? Orc has helpless no; expose Orc to stupor 2 dice 10 8
        pass 23 rounds; ? Orc has helpless yes; pass 1 round; ? Orc has helpless no""",
    "paralysis": """expose Orc to paralysis dice 11 6; ? Orc has paralysed no; expose Orc to paralysis dice 11 9
        pass 2 rounds; ? Orc has paralysed yes; pass 1 round; ? Orc has paralysed no""",
    "pit": "lay pit at 4 5; walk Ann 4 5 dice 4; ? Ann life 16",
    "spiked pit": "lay spiked pit at 4 5; walk Ann 4 5 dice 4 9 2; ? Ann life 9",
    "needle": "give Ann plate armour; lay poison needle at 4 5; walk Ann 4 5 dice 10 12; ? Ann life 11",
}


@pytest.mark.parametrize("case", CASES)
def test_the_chapter_is_played(case):
    Stage().run(CASES[case])


def test_a_fall_answers_with_its_damage(detailed):
    assert detailed("fall Ann 4 dice 5").report["damage"] == 7
    assert "from 1 to 300" in detailed.refused("fall Ann 0")


def test_circumstances_are_typed_after_the_test(detailed):
    assert detailed("test Ann climb with rope wet -1 dice 3").report["value"] == 10 + 8 - 4 - 1
    assert "rope" in detailed.refused("test Ann climb with rop")


def test_the_dark_hinders_one_who_is_on_no_map(detailed):
    assert detailed("map light dark", "test Ann search dice 3").report["value"] == 0


@pytest.mark.parametrize("words", ["fall", "Säure", "ertrinken", "poison", "pit", "darkness", "hunger"])
def test_each_rule_is_looked_up(slayers, words):
    assert "rule" in {topic["kind"] for topic in slayers(f"look up {words}").report["topics"]}
