import pytest

from referee.base.errors import Impossible, Refusal
from referee.console import typed
from referee.engine.play import Play
from tests.dice.counting import counted
from tests.slayers.asking import planned, stats, values
from tests.slayers.own_spells import CHILL, DART, LEAD, MEND, WISP

# It has no figures. By the book, whoever owns no weapon is unarmed.
STICK = "give {} weapon Stick"


def test_the_defense_comes_off_the_attack_and_undo_survives_a_restart(duel):
    report = duel("attack Ann Orc melee dice 9 4").report
    assert (report["faces"], report["damage"], stats(duel, "Orc", "life")) == ([9, 4], 5, 20)
    duel.reopen()
    duel("undo")
    assert stats(duel, "Orc", "life") == 25


def test_the_outcomes_of_an_attack(duel):
    duel(STICK.format("Ann"))
    for words, damage in (("dice 9 16", 9), ("dice 4 9", 0), ("dice 1 4", 8), ("undefendable dice 3", 3)):
        assert duel(f"attack Ann Orc melee {words}").report["damage"] == damage
    assert stats(duel, "Orc", "life") == 5
    assert "Left over: 4" in duel.refused("attack Ann Orc melee dice 13 4")


def test_an_attack_over_20_against_a_defense_over_20(duel):
    duel("set Ann melee 46", "set Orc defense 31")
    damage = duel("attack Ann Orc melee dice 7 20 6 4 15").report["damage"]
    assert damage == {"jsdsh": 27 - 4, "rulebook": 33 - 19}[duel.state.rules.preset_name]


def test_weapon_figures(duel):
    assert values(duel, "melee") == (12, {"jsdsh": 15, "rulebook": 15 + 5}[duel.state.rules.preset_name])
    duel("give Ann Broadsword")
    assert (values(duel, "melee"), values(duel, "shoot")) == ((13, 13), (11, 15))
    duel("gear Ann Broadsword ready off")
    assert values(duel, "melee") == (12, 20)


def test_every_term_can_be_edited_before_the_roll_and_the_damage_after(plain):
    assert plain("attack Ann Orc shoot +3 with obstacles 2 cover -12 dice 9 4").report["damage"] == 9
    assert "shoot 10 " in plain.log()[-1].lower()
    plain("correct damage 30")
    assert (stats(plain, "Orc", "life"), plain.log()[-1]) == (-5, "Orc is dead.")
    plain("correct damage 2")
    assert stats(plain, "Orc", "life") == 23
    plain("heal Orc 2", "correct damage 0")
    assert stats(plain, "Orc", "life") == 25
    assert "obstacles" in plain.refused("attack Ann Orc shoot with obstakles 1")


def test_obstacles_are_standing_characters_and_obstacle_squares(duel):
    each = {"jsdsh": 2, "rulebook": 1}[duel.state.rules.preset_name]
    duel("place Ann 0 0", "place Orc 6 0", "draw obstacle 2 0", "draw water 3 0", "add Goblin at 4 0")
    assert planned(duel, "shoot").obstacles == ((2, 0), (4, 0))
    assert (values(duel, "shoot")[0], values(duel, "shoot_chant")[0]) == (11 - 2 * each, 9 - 2 * each)
    duel("set Goblin life 0")
    assert values(duel, "shoot")[0] == 11 - each
    duel("place Orc 4 4", "draw obstacle 1 0", "draw obstacle 2 1")
    assert planned(duel, "shoot").obstacles == ()


@pytest.mark.parametrize("barrier", ["draw wall 2 0", "door 2 0 closed", "door 2 0 secret", "draw line 2 0 to 2 1"])
def test_a_wall_or_shut_door_refuses_the_shot(plain, barrier):
    plain("place Ann 0 0", "place Orc 4 0", barrier)
    for kind in ("shoot", "shoot_chant"):
        assert "blocks the line" in plain.refused(f"attack Ann Orc {kind}", Refusal)
    assert "blocks the line" in str(plain("odds attack Ann Orc shoot"))
    assert "overrules" in str(plain("force attack Ann Orc shoot"))


def test_reach(duel):
    duel("place Ann 5 5", "place Orc 6 6", "attack Ann Orc melee dice 19", "place Orc 7 7")
    assert "2 m away" in duel.refused("attack Ann Orc melee", Refusal)
    duel("give Ann Spear", "attack Ann Orc melee dice 19", "place Orc 8 5")
    assert "3 m away" in duel.refused("attack Ann Orc melee", Refusal)
    duel("place Orc off", "attack Ann Orc melee dice 19")


def test_other_refusals(plain):
    assert "themselves" in plain.refused("attack Ann Ann melee", Refusal)
    plain("place Ann 1 1", 'map new "Cave" 5 5', "place Orc 1 2")
    assert "another map" in plain.refused("attack Ann Orc melee", Refusal)
    plain("set Orc life 0")
    assert "already dead" in plain.refused("attack Ann Orc melee", Refusal)
    assert "is down" in plain.refused("attack Orc Ann melee", Refusal)


def test_details_of_shooting(detailed):
    gm = detailed
    gm("place Ann 0 0")
    for square, value in (("9 0", 11), ("10 0", 10), ("8 6", 10), ("19 0", 10), ("20 0", 9), ("1 1", 9)):
        gm(f"place Orc {square}")
        assert values(gm, "shoot")[0] == value, square
    assert values(gm, "melee")[0] == 12
    gm("place Orc 5 0", "add Borin at 6 0", "add Ylva at 5 1", "add Goblin at 6 1")
    assert (values(gm, "shoot")[0], values(gm, "shoot_chant")[0]) == (9, 7)
    gm("draw line 6 0 to 6 1")
    assert values(gm, "shoot")[0] == 10


def test_a_sling_loses_one_for_every_2_m(duel):
    duel("give Ann Sling", "place Ann 0 0", "place Orc 7 0")
    assert values(duel, "shoot")[0] == 8


def test_aiming_adds_2_a_round_up_to_10_until_the_shot(detailed):
    assert [detailed("aim Ann") and values(detailed, "shoot")[0] for _ in range(6)] == [13, 15, 17, 19, 21, 21]
    assert values(detailed, "melee")[0] == 12
    detailed("attack Ann Orc shoot dice 20")
    assert values(detailed, "shoot")[0] == 11


def test_prone_position_and_size(detailed):
    gm = detailed
    gm(STICK.format("Ann"), STICK.format("Orc"), "condition Ann prone")
    assert (values(gm, "melee"), values(gm, "melee", "Orc", "Ann")) == ((10, 15), (10, 8))
    gm("condition Ann prone off", "sheet Orc size huge")
    assert (values(gm, "melee")[0], values(gm, "shoot")[0], values(gm, "melee", "Orc", "Ann")[0]) == (16, 15, 6)
    assert gm("attack Ann Orc melee with position 2 dice 19").report["value"] == 18


def test_a_helpless_target(detailed):
    detailed("give Orc Plate armour", "condition Orc helpless")
    assert values(detailed, "shoot")[1] == 15
    assert detailed("attack Ann Orc melee dice 9 4").report["damage"] == 10
    assert detailed("attack Ann Orc shoot dice 9 4").report["damage"] == 5


def test_fumbles(detailed):
    gm = detailed
    gm("give Ann Longsword", "attack Ann Orc melee dice 5 20")
    assert gm.unit("Orc").conditions == ("prone",)
    gm("attack Ann Orc melee dice 20")
    assert values(gm, "melee") == (12, 18)
    gm(f"give Ann {DART}", "cast Ann on Orc dice 20")
    assert gm.unit("Ann").spell is None


def test_the_details_are_off_in_jsdsh(plain):
    plain("give Ann Longsword", "sheet Orc size huge", "condition Orc helpless", "condition Ann prone")
    plain("place Ann 0 0", "place Orc 25 0")
    assert values(plain, "shoot") == (11, 15)
    plain("place Orc 1 0", "attack Ann Orc melee dice 20")
    assert plain("attack Ann Orc melee dice 5 20").report["damage"] == 5
    assert (values(plain, "melee"), plain.unit("Orc").conditions) == ((14, 15), ("helpless",))
    assert "combat details" in plain.refused("aim Ann", Impossible)


def test_slaying_dice(duel):
    duel(STICK.format("Ann"), "set Ann melee 14", "set Orc max_life 500")
    assert "Left over" in duel.refused("attack Ann Orc melee undefendable dice 1 1 8")
    duel("rule slaying_dice on")
    assert duel("attack Ann Orc melee undefendable dice 1 1 8").report["damage"] == 36
    assert duel("attack Ann Orc melee undefendable dice 1 20").report["damage"] == 14
    assert duel("attack Ann Orc melee dice 1 1 8 1 3").report["damage"] == 36 - 18
    assert "Left over" in duel.refused("test Ann melee dice 1 5")


def test_slayer_points(duel):
    hit, points = "force attack Ann Orc melee undefendable dice 2", lambda: duel.unit("Ann").slayer_points
    duel("fight", hit)
    assert points() == 0
    duel("rule slayer_points on", hit, hit)
    assert points() == 1
    duel("next", "attack Orc Ann melee undefendable dice 2", "next", "attack Ann Orc melee dice 2 9")
    assert (points(), duel.unit("Orc").slayer_points) == (1, 0)
    assert [duel("next", "next", hit) and points() for _ in range(3)] == [2, 3, 3]
    assert "1 to 3" in duel.refused("spend Ann 4 Rage")
    duel("spend Ann 2 Rage melee +4")
    assert (points(), stats(duel, "Ann", "melee")) == (1, 16)
    assert "only 1" in duel.refused("spend Ann 2 Dodge", Refusal)
    duel("next")
    # By the book it lasts until the hero's next turn.
    assert stats(duel, "Ann", "melee") == (16 if duel.state.rules.combat_details else 12)
    duel("next")
    assert stats(duel, "Ann", "melee") == 12
    duel("end fight")
    assert points() == 0


def test_a_damage_spell_cools_down_after_a_success_only(duel):
    duel("give Ann spell Bolt kind shoot_chant bonus 2 effect damage cooldown 2", "fight")
    assert duel("cast Ann on Orc dice 15").report["value"] == 11
    assert duel("next", "next", "attack Ann Orc shoot_chant dice 9 4").report["damage"] == 5
    duel(*["next"] * 4)
    assert "cooling down for 1 more round" in duel.refused("cast Ann on Orc", Refusal)
    assert duel("next", "next", "cast Ann on Orc dice 9 4").report["damage"] == 5


def test_healing_modifier_and_note_spells(duel):
    duel(STICK.format("Ann"))
    duel(f"give Ann {MEND}", f"give Ann {LEAD}", f"give Ann {WISP}", "damage Ann 7", "cast Ann dice 5")
    assert stats(duel, "Ann", "life") == 18
    duel("cast Ann dice 5")
    assert stats(duel, "Ann", "life") == 20
    duel("use Ann Lead", "cast Ann on Orc +2 dice 6")
    assert values(duel, "melee")[1] == 13
    assert [(lasting.name, lasting.timer.rounds) for lasting in duel.unit("Orc").lasting] == [("Lead", 3)]
    assert "pale light" in str(duel("use Ann Wisp", "cast Ann dice 5"))
    assert "no active spell" in duel.refused("cast Orc")


def test_changing_the_spell_in_a_fight_takes_the_action_and_a_test(duel):
    duel(f"give Ann {MEND}", f"give Ann {DART}", "fight", "use Ann Dart dice 6")
    assert duel.unit("Ann").spell.name == "Mend"
    assert "already acted" in duel.refused("use Ann Dart", Refusal)
    duel("next", "next", "use Ann Dart dice 4")
    assert [spell.ready for spell in duel.unit("Ann").spells] == [False, True]


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("set Orc life 6", "attack Ann Orc melee"),
        ("set Orc life 7\ncondition Orc helpless", "attack Ann Orc melee -3"),
        ("set Ann shoot 26", "attack Ann Orc shoot undefendable"),
        (f"give Ann {CHILL}\nset Orc life 4", "cast Ann on Orc +1"),
        (f"give Ann {DART}\nset Orc life 4", "cast Ann on Orc"),
        ("give Ann Mace\ngive Ann 2 Basher\nset Orc life 9", "attack Ann Orc melee"),
        ("give Ann Fire ray\ngive Orc Vulnerable (fire)\nset Orc life 9", "cast Ann on Orc"),
        ("give Ann Boil blood\ngive Orc Chain mail\nset Orc life 9", "cast Ann on Orc +3"),
    ],
)
def test_the_odds_of_an_attack_equal_a_count_by_the_real_command(duel, setup, line):
    duel(setup)
    command, life = typed.parse(line, "slayers", duel.state), duel.unit("Orc").life

    def outcome(dice):
        command(play := Play(duel.state, dice))
        report = play.results[-1].as_json()
        return report["success"], report["damage"]

    found = counted(outcome).items()
    assert duel(f"odds {line}").report == pytest.approx(
        {
            "hit": sum(chance for (hit, _), chance in found if hit),
            "chance": sum(chance for (_, damage), chance in found if damage),
            "fell": sum(chance for (_, damage), chance in found if damage >= life),
            "mean": sum(chance * damage for (_, damage), chance in found),
        }
    )


def test_the_odds_of_a_harmless_spell_are_those_of_its_test(duel):
    duel(f"give Ann {MEND}", "rule slaying_dice on")
    spell, test = duel("odds cast Ann").report, duel("odds test 8").report
    assert (spell["chance"], spell["mean"]) == (test["chance"], test["mean"])
    assert duel("odds test Ann chant").report == test
