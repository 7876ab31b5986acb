"""The clauses of spells beyond their main effect. The figures are the book's, for the stage's cast."""

import pytest

from tests.slayers.rulebook.stage import Stage

_TWO_DEAD = "damage Orc Hag 200; "
_DOME = "has Ann Dome; place Orc 14 5; place Hag 10 5; place Bob 9 5; cast Ann dice 3 2; "
_ROCK = "draw wall 0 4 to 29 4; "
_REFRESH = "has Ann Shield; has Ann Sprint; has Ann Refresh spell; sheet Ann class healer; cast Ann on Bob dice 3; "
_BLADES = "has Ann Flame blade; has Orc Frost weapon; give Bob dagger; cast Ann on Bob dice 5; "

CLAUSES = {
    "only the willing grow": "has Ann Enlarge; refused cast Ann on Orc dice 3; cast Ann on Ann dice 3",
    "only the willing shrink": "has Ann Shrink; refused cast Ann on Orc dice 3; cast Ann on Bob dice 3",
    "only the willing blink": "has Ann Blink; refused cast Ann on Orc at 6 9 dice 3",
    "nothing rises without a body": "has Ann Raise zombies; refused cast Ann dice 3; force cast Ann dice 3; ? units 10",
    "one rises from each body, once": _TWO_DEAD + """has Ann Raise skeletons; cast Ann dice 3; ? units 6
        ? Skeleton_1 at 6,5; ? Skeleton_2 at 7,5; pass 1 day; refused cast Ann dice 3""",
    "a body must be near": _TWO_DEAD + """place Orc 25 5; place Hag 26 5; has Ann Raise shadows
        cast Ann dice 3; ? units 5""",
    "no more rise than the level": _TWO_DEAD + "sheet Ann level 1; has Ann Raise zombies; cast Ann dice 3; ? units 5",
    "a sword appears where it is wanted": """has Ann Arcane sword; refused cast Ann at 5 0 dice 3
        cast Ann at 5 1 dice 3; ? Arcane_sword_1 at 5,1""",
    "a hammer appears within mind metres": """has Ann Holy hammer; refused cast Ann at 5 0 dice 3
        cast Ann at 5 1 dice 3; ? Holy_hammer_1 at 5,1""",
    "the turned attack only outside": """has Ann Turn undead; is Orc undead; cast Ann on Orc dice 2
        refused attack Orc Ann dice 7; place Orc 20 5; place Bob 20 6; attack Orc Bob dice 7 19; ? Bob life 13""",
    "a ward is rolled against a deadly needle": """has Ann Poison ward; cast Ann on Bob dice 3
        trap 9 9 attack 10 poisoned on defendable off; spring Bob at 9 9 dice 8 6; ? Bob life 18
        trap 9 8 attack 10 defendable off; spring Bob at 9 8 dice 8; ? Bob life 10""",
    "a run breaks concentration": """has Ann Dome; place Orc 12 5; place Hag 0 15; fight; cast Ann dice 3 2
        next; next; next; next; walk Ann 4 5; refused run Ann 4 10; run Ann 3 5; next; walk Orc 8 5""",
    "a dome keeps out a blaze beside it": _DOME + """has Orc Inferno; cast Orc at 10 5 dice 3; pass 1 round
        ? Hag life 97; ? Bob life 20""",
    "no lightning leaps into a dome": _DOME + """sheet Hag side hero; has Orc Chain lightning
        cast Orc on Hag dice 3 19; ? Hag life 97; ? Bob life 20""",
    "the party's own animal is not calmed": """has Ann Calm animals; is Bob animal; is Orc animal; set Orc life 20
        cast Ann dice 3; ? Orc has cannot_attack yes; ? Bob has cannot_attack no""",
    "magic armour saves nobody from a banishing": """has Ann Banish; is Orc undead; has Orc Magic armour
        modify Orc chant 9 Help; cast Orc dice 15; cast Ann on Orc dice 3; ? Orc is dead""",
    "a wall lies lengthwise": """has Ann Wall of fire; place Hag 7 6
        cast Ann at 8 5 with lengthwise on dice 3 4 5 19; ? Orc life 91; ? Hag life 100""",
    "a wall is shorter": "has Ann Wall of fire; place Hag 8 6; cast Ann at 8 5 with smaller 3 dice 3; ? Hag life 100",
    "a cloud is smaller": """has Ann Cloud of remorse; cast Ann at 8 5 with smaller 3 dice 3
        ? Hag tests climb 9; ? Orc tests climb 10""",
    "a spell goes with its weapon": """has Ann Magic weapon; give Bob dagger; cast Ann on Bob dice 3
        hand Bob dagger to Ann; use Ann dagger; ? Ann melee 11; drop Ann dagger; pick up Bob dagger; use Bob dagger
        ? Bob melee 11; pass 4 minutes; ? Bob melee 10""",
    "light's defense ends with the grip": """has Ann Weapon of light; has Bob Servant of light 1; give Bob dagger
        cast Ann on Bob dice 9; attack Bob Orc dice 5 19; ? Bob defense 11; stow Bob dagger; use Bob dagger
        ? Bob defense 10; ? Bob melee 11""",
    "one caster's curses are dispelled together": """has Ann Dispel magic; has Hag Curse; has Bob Curse
        cast Bob on Orc dice 1; cast Hag on Orc dice 3; force cast Hag on Orc dice 3; ? Orc tests climb 4
        cast Ann on Orc with against_a_spell on dice 3; ? Orc tests climb 8""",
    "a refresh must come soon": _REFRESH + "use Ann Refresh spell; pass 5 rounds; refused cast Ann dice 3",
    "a refresh is tried once": _REFRESH + """use Ann Refresh spell; cast Ann dice 19; refused cast Ann dice 3
        use Ann Shield; refused cast Ann on Bob dice 3""",
    "a refresh is for the spell chosen": _REFRESH + """pass 1 round; use Ann Sprint; cast Ann on Bob dice 3
        use Ann Refresh spell; cast Ann with shield on dice 3; ? rolled 8; ? Ann cools 0
        use Ann Sprint; refused cast Ann on Bob dice 3""",
    "a passage closes again": _ROCK + """has Ann Passage; cast Ann at 5 4 dice 6; walk Bob 5 2; walk Ann 5 4
        pass 2 rounds; ? Ann at 5,4; pass 1 round; refused walk Bob 5 8; refused place Orc 5 4""",
    "a passage leaves no rock where none was": "has Ann Passage; cast Ann at 5 4 dice 6; pass 3 rounds; walk Bob 5 4",
    "a flaming blade burns": """has Ann Flame blade; has Orc Vulnerable 1 fire; give Bob dagger; cast Ann on Bob dice 3
        attack Bob Orc dice 5 19; ? Orc life 90""",
    "a blessing includes its caster": "has Ann Blessing; cast Ann on Bob dice 3; ? Ann tests body+skill 14",
    "a potion's water bears no longer": """give Bob water walking potion; draw water 0 7 to 29 19
        use Bob water walking potion dice 2; walk Bob 5 7; pass 1 round; walk Bob 5 8; pass 1 round
        ? Bob has swimming no""",
    "fire breath spares allies": """has Ann Fire breath; place Orc 8 5; place Bob 6 5; sheet Hag side neutral
        cast Ann at 8 5 dice 9; ? Bob life 20; ? Hag life 91; ? Orc life 91""",
    "heal all tells of a limb's hours": "has Ann Heal all; cast Ann on Bob dice 2; ? told severed 1",
    "concentration outlasts a fight": """has Ann Dome; place Orc 12 5; place Hag 0 15; fight; cast Ann dice 3 2
        end fight; pass 5 minutes; refused attack Orc Ann shoot dice 7; pass 1 hour; attack Orc Ann shoot dice 19""",
    "concentration ends with the next deed": """has Ann Dome; place Orc 12 5; place Hag 0 15; fight; cast Ann dice 3 2
        end fight; attack Ann Bob melee dice 19; attack Orc Ann shoot dice 19""",
    "one blade takes one element": _BLADES + """refused cast Orc on Bob dice 2; ? told Frost 0
        pass 5 rounds; cast Orc on Bob dice 2""",
    "a second weapon takes the other element": _BLADES + """give Bob sling; cast Orc on Bob dice 2
        ? Bob melee 11; ? Bob shoot 9""",
    "a magic weapon may also flame": _BLADES + """has Hag Magic weapon; place Hag 4 6; cast Hag on Bob dice 2
        ? Bob melee 12""",
    "a spell stays on the dropped weapon": _BLADES + """drop Bob dagger; give Ann dagger; ? Ann melee 10
        give Bob dagger; ? Bob melee 10; take Ann dagger; pick up Ann dagger; use Ann dagger; ? Ann melee 11""",
    "a spy is in a trance": "has Ann Spy; cast Ann dice 3; refused walk Ann 4 4; pass 8 rounds; walk Ann 4 4",
}  # fmt: skip


@pytest.mark.parametrize("clause", CLAUSES)
def test_a_spell_keeps_to_its_clause(clause):
    Stage().run(CLAUSES[clause])


def test_seeing_through_lifts_the_fog_just_beyond_a_wall():
    stage = Stage()
    stage.run(_ROCK + "fog sight; has Ann See through; cast Ann dice 3")
    rows = stage.state.revealed[stage.state.current_map]
    assert [rows[y][5] for y in range(5)] == list("00111")
