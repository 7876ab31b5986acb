"""Roles, traits, depth, bait and sealed circles."""

import pytest

from referee.base.errors import Impossible, Malformed, Refusal
from referee.base.terms import total
from referee.wizard import combat, mana
from tests.wizard.dungeons import cost, draw, hp, kind, party, walk


@pytest.fixture
def siege(wizard):
    draw(wizard, "<.....C")
    wizard("rules siege", "rule st_spread 0", "rule st_share 40", "rule stop_at_sure_fights on", "set mana 5000")
    return wizard


def averages(gm, *place):
    fight = combat.clash(gm.state, place)
    return fight.dungeon.average, fight.adventurers.average


@pytest.mark.parametrize(("face", "left"), [(65, "trap"), (66, "floor")])
def test_a_thief_breaks_any_trap_from_66(siege, face, left):
    siege("paint trap 500 at 1 0 1", "party D 1 at 1 0 0", "party 1 add thief", f"step dice 100 {face}")
    assert kind(siege, 1, 0, 1) == left


def test_a_thief_is_no_help_behind_a_trap_that_blinds(siege):
    siege("paint trap Fire trap 4 at 1 0 1", "paint trap 500 at 1 0 2", "party D 1 at 1 0 0", "party 1 add thief")
    siege("step dice 1 1", "step dice 100 100")
    assert (kind(siege, 1, 0, 2), siege.state.parties) == ("trap", {})


def test_a_healer_gives_a_fifth_back_in_each_round_without_a_fight(siege):
    siege("party B 1 at 1 0 0", "party 1 add healer", "damage Veteran 1 10", "step")
    assert hp(siege, "Veteran 1") == [26]


def test_a_mage_halves_a_bolt_whose_price_grows_with_it(siege):
    siege("study spells", "party S 1 at 0 9 9", "party 1 add mage", "progress turn")
    # 70 damage, of which the mage wards off 35. Only the round's first spell takes no action.
    assert (cost(siege, "cast bolt"), hp(siege, "Mage 1")) == ((35, 0), [120 - 35 // 2])
    assert cost(siege, "cast bolt") == (35, 1)


def test_a_champion_has_three_times_the_strength(siege):
    siege("party B 1 at 1 0 0", "party 1 add champion")
    assert (siege.unit("High Champion 1").st, siege.unit("High Champion 1").mhp) == (60, 90)


def test_a_trap_that_holds_does_half_damage_and_keeps_the_party_for_three_rounds(siege):
    siege("paint trap Snare 20 at 1 0 1", "party B 1 at 1 0 0", "step dice 1")
    assert (hp(siege, "Veteran 1"), walk(siege, 3)) == ([20], [(1, 0, 1), (1, 0, 1), (1, 0, 2)])


@pytest.mark.parametrize(("rule", "figures"), [("on", (2 * 33, 22 // 2)), ("off", (33, 22))])
def test_an_ambusher_gains_from_a_held_party(siege, rule, figures):
    siege(f"rule traits {rule}", "paint trap Snare at 1 0 1", "add hellhound at 1 0 1", "party B 1 at 1 0 0")
    siege("step dice 1")
    assert averages(siege, 1, 0, 1) == figures


@pytest.mark.parametrize(("guardian", "left"), [("Behemoth", [100, 150 - 2 * 22]), ("Clay Golem", [100 - 6, 0])])
def test_a_guardian_takes_the_wizards_damage_as_far_as_its_hp_reach(siege, guardian, left):
    siege("rule claim_defeated off", f"add {guardian} at 0 9 9", "party A 1 at 0 9 9", "progress turn", "step")
    assert hp(siege, "Wizard", f"{guardian} 1") == left


def test_the_gm_gives_his_own_kind_a_trait(siege):
    siege("rule monster_healing 10", "define monster Troll st 9 mhp 100 trait regenerates", "add Troll at 1 0 1")
    siege("damage Troll 1 50", "progress turn")
    assert hp(siege, "Troll 1") == [70]
    assert "ambusher" in siege.refused("define monster Troll trait holds", Malformed)


def test_monsters_and_traps_deal_a_tenth_more_for_each_floor(siege):
    siege("paint trap 50 at 3 0 0", "add dragon at 3 0 0", "party S 1 at 3 0 0", "rule trap_target 999", "step")
    assert (hp(siege, "Paragon 1"), averages(siege, 3, 0, 0)[0]) == ([120 - 60], 88 + 17)


def test_monsters_of_the_next_rank_can_be_summoned(siege):
    siege("set reputation 400", "summon wyvern")
    assert "needs a dungeon of rank A" in siege.refused("summon dragon", Refusal)


def test_a_found_gem_is_bait_that_draws_a_party_round_corners(siege):
    draw(siege, "", " .", " .", " ..")
    siege("place Wizard at 1 3 2", "rule find_chance 100", "excavate east dice 6", "rule find_chance 0")
    assert (siege.state.gems, siege.state.mana, cost(siege, "install bait")) == ((20,), 4995, (0, 1))
    siege("place Wizard at 0 9 9", "party D 1 at 1 0 3", "step")
    assert (party(siege).goal.at, siege.state.gems) == ((1, 3, 3), ())
    siege.refused("cash gems", Impossible)


def test_a_gem_is_turned_into_mana_without_an_action(siege):
    siege("place Wizard at 1 0 1", "rule find_chance 100", "excavate south dice 6")
    assert cost(siege, "cash gems") == (-20, 0)


@pytest.mark.parametrize(("rule", "income"), [("on", 2), ("off", 3)])
def test_a_circle_that_no_party_could_reach_yields_nothing(siege, rule, income):
    draw(siege, "", "", "o")
    siege(f"rule circles_need_way {rule}")
    assert total(mana.income(siege.state)) == income
