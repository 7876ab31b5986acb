"""The book's combat details. Ann has melee 12, shoot 11 and defense 10; Orc has melee 10, defense 15 and life 25."""

import pytest

from referee.base.errors import Refusal
from tests.slayers.asking import at_once, stats, values
from tests.slayers.own_spells import MEND


@pytest.fixture
def gm(detailed):
    at_once(detailed, "place Ann 2 2", "place Orc 3 2", "give Ann weapon Stick", "give Orc weapon Stick")
    return detailed


def another_orc(gm, name, x, y):
    at_once(gm, f"add foe {name}", f"sheet {name} body 10 hardness 5 agility {y}", f"place {name} {x} {y}")


def test_the_helpless_do_not_attack(duel):
    duel("condition Ann helpless")
    assert "helpless" in duel.refused("attack Ann Orc", Refusal)
    assert duel("force attack Ann Orc undefendable dice 5").report["damage"] == 5


@pytest.mark.parametrize(("spell", "far"), [(MEND, 24), ("Healing hand", 2), ("Healing light", 3)])
def test_healing_needs_range_and_a_clear_line(duel, spell, far):
    at_once(duel, f"give Ann {spell}", "damage Orc 9", "place Ann 0 0", f"place Orc {far} 0")
    assert f"{far} m away" in duel.refused("cast Ann on Orc", Refusal)
    duel("place Orc 1 0", "draw line 1 0 to 1 3")
    assert "wall" in duel.refused("cast Ann on Orc", Refusal)
    duel("erase line 1 0 to 1 3", "cast Ann on Orc dice 3")
    assert stats(duel, "Orc", "life") == 19


def test_a_straight_run_may_end_in_a_melee_attack(gm):
    gm("place Orc 10 2", "fight", "run Ann 9 2")
    gm.refused("attack Ann Orc shoot", Refusal)
    assert gm("attack Ann Orc melee dice 9 4").report["damage"] == 5
    gm("next", "next", "place Orc 20 2", "draw obstacle 14 2", "place Ann 12 2", "run Ann 19 2")
    assert "straight" in gm.refused("attack Ann Orc melee", Refusal)


def test_without_the_details_a_run_takes_the_action(plain):
    plain("place Ann 2 2", "place Orc 10 2", "fight", "run Ann 9 2")
    plain.refused("attack Ann Orc melee", Refusal)


@pytest.mark.parametrize("before", ["give Ann Dagger", "gear Ann Stick ready off"])
def test_changing_or_picking_up_a_weapon_takes_the_action(gm, before):
    gm(before, "fight", "use Ann Stick")
    assert "already acted" in gm.refused("attack Ann Orc", Refusal)


def test_after_a_shot_the_blade_needs_a_change_of_weapon(gm):
    gm("give Ann Short bow", "set Ann initiative 30", "fight", "attack Ann Orc shoot dice 19", "next", "next")
    assert "Changing weapons" in gm.refused("attack Ann Orc melee", Refusal)
    gm("use Ann Stick")
    assert "already acted" in gm.refused("attack Ann Orc melee", Refusal)
    assert gm("next", "next", "attack Ann Orc melee dice 7 19").report["damage"] == 7


def test_only_the_weapon_in_hand_counts_for_initiative(duel):
    duel("give Ann Dagger", "give Ann Heavy crossbow")
    found = [duel(f"use Ann {weapon}") and stats(duel, "Ann", "initiative") for weapon in ("Dagger", "Heavy crossbow")]
    assert found == {"jsdsh": [8 + 1 - 4] * 2, "rulebook": [8 + 1, 8 - 4]}[duel.state.rules.preset_name]


def test_a_fumbled_shot_hits_an_obstacle_with_a_new_roll(gm):
    another_orc(gm, "Hag", 6, 2)
    gm("attack Ann Hag shoot dice 19")
    assert stats(gm, "Orc", "life") == 25
    gm("attack Ann Hag shoot dice 20 8 3")
    assert (stats(gm, "Orc", "life"), stats(gm, "Hag", "life")) == (20, 25)


def test_slayer_points_are_earned_by_healing_and_lost_when_unconscious(gm):
    at_once(gm, "rule slayer_points on", "add hero Bob", "place Bob 2 3", "give Ann Healing hand", "fight")
    gm("damage Bob 5", "cast Ann on Bob dice 3")
    assert gm.unit("Ann").slayer_points == 1
    gm("damage Ann 20")
    assert gm.unit("Ann").slayer_points == 0


def test_two_weapons_attack_twice_at_minus_10_until_the_next_turn(gm):
    at_once(gm, "give Ann Dagger", "give Ann Longsword", "modify Ann melee 8", "fight")
    report = gm("attack Ann Orc two_weapons dice 12 19 9 19").report
    assert (report["value"], report["damage"]) == (12 + 8 + 2 - 10, 21)
    assert [gm("next") and stats(gm, "Ann", "defense") for _ in range(2)] == [0, 10]


def test_a_split_attack_shares_the_value_and_costs_2_defense_a_foe(gm):
    another_orc(gm, "Hag", 3, 3)
    gm("fight", "attack Ann Orc Hag split dice 6 19 7")
    assert (stats(gm, "Orc", "life"), stats(gm, "Hag", "life"), stats(gm, "Ann", "defense")) == (19, 25, 6)
    gm("undo", "attack Ann Orc Hag split with share_1 4 share_2 8 dice 6 7 19")
    assert (stats(gm, "Orc", "life"), stats(gm, "Hag", "life")) == (25, 18)
    gm("undo")
    assert "add up" in gm.refused("attack Ann Orc Hag split with share_1 9", Refusal)


def test_a_hit_pushes_back_one_who_is_no_larger(gm):
    gm("attack Ann Orc push dice 13")
    assert gm.unit("Orc").at == (3, 2)
    gm("attack Ann Orc push dice 5 9")
    assert gm.unit("Orc").at == (4, 2)
    gm("place Orc 3 2", "sheet Orc size large")
    assert "too large" in gm.refused("attack Ann Orc push", Refusal)


def test_a_shot_into_a_crowd_gains_1_for_each_and_chance_picks_the_target(gm):
    gm("place Orc 8 2")
    another_orc(gm, "Hag", 8, 3)
    another_orc(gm, "Imp", 9, 1)
    report = gm("attack Ann Orc crowd dice 2 13 19").report
    assert (report["value"], report["damage"], stats(gm, "Hag", "life")) == (11 + 3, 11, 14)


@pytest.mark.parametrize(("conditions", "value"), [(["bound"], 7), (["gagged"], 7), (["bound", "gagged"], 3)])
def test_bound_or_gagged_halves_a_spell_and_both_quarter_it(gm, conditions, value):
    gm("sheet Ann spirit 10", "give Ann Shield", *(f"condition Ann {condition}" for condition in conditions))
    assert (stats(gm, "Ann", "chant"), gm("cast Ann dice 2").report["value"]) == (value, value)


def test_whoever_owns_no_weapon_is_unarmed_but_a_stat_block_needs_none(detailed):
    detailed("add Tentacle brain", "give Orc Knuckleduster")
    assert values(detailed, "melee")[1] == 15 + 5
    assert values(detailed, "melee", "Orc", "Ann")[1] == values(detailed, "melee", "Tentacle brain 1", "Ann")[1] == 10


@pytest.mark.parametrize(("weapon", "left"), [("Club", 0), ("Quarterstaff", 0), ("Club +1", 1), ("Spear", 1)])
def test_a_plain_wooden_weapon_breaks_on_a_fumble(detailed, weapon, left):
    detailed(f"give Ann {weapon}", "attack Ann Orc melee dice 20")
    assert [weapon.ready for weapon in detailed.unit("Ann").weapons] == [False] * left


@pytest.mark.parametrize(("shield", "defense"), [("Wooden shield", 15), ("Metal shield", 16)])
def test_a_wooden_shield_breaks_on_a_fumbled_defense(gm, shield, defense):
    gm(f"give Orc {shield}", "attack Ann Orc dice 5 20")
    assert stats(gm, "Orc", "defense") == defense


@pytest.mark.parametrize(
    ("weapon", "figures"),
    [("Schlagring", (12, 15, 8)), ("Lanze", (13, 15, 8)), ("Zwergenaxt", (15, 13, 7)), ("Schlachtgeißel", (15, 11, 4))],
)
def test_the_rarer_weapons(gm, weapon, figures):
    gm(f"give Ann {weapon}")
    assert (*values(gm, "melee"), stats(gm, "Ann", "initiative")) == figures


def test_a_fumbled_scourge_strikes_its_wielder(gm):
    gm("give Ann Battle scourge", "attack Ann Orc dice 20 9 19")
    assert stats(gm, "Ann", "life") == 11


def test_only_a_thrusting_weapon_strikes_past_someone(gm):
    another_orc(gm, "Hag", 4, 2)
    gm("give Ann Two-handed sword")
    assert "in the way" in gm.refused("attack Ann Hag", Refusal)
    assert gm("give Ann Spear", "attack Ann Hag dice 9 4").report["damage"] == 5


@pytest.mark.parametrize("word", ["blinded", "Blind", "geblendet"])
def test_blindness_is_minus_8_where_one_must_see(gm, word):
    gm(f"condition Ann {word}")
    assert (values(gm, "melee")[0], gm("odds test Ann resist poison").report["value"]) == (4, 10)


def test_without_the_details_a_condition_counts_only_by_the_house_rule(plain):
    plain("condition Ann blinded")
    assert values(plain, "melee")[0] == 4
    plain("rule conditions_count off")
    assert values(plain, "melee")[0] == 12


def test_any_bonus_can_be_switched_off_for_one_roll(gm):
    at_once(gm, "give Ann 2 Fighter", "give Ann Brutal blow", "give Orc Parry", "give Orc Ritual of scars")
    gm("use Ann Brutal blow")
    report = gm(
        "attack Ann Orc with fighter off brutal_blow off parry off defense_ritual_of_scars off dice 9 16"
    ).report
    assert (report["value"], report["damage"]) == (12, 9)
    assert values(gm, "melee") == (12 + 2 + 8, 15 + 1 + 2)
