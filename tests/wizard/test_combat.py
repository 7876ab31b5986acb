import pytest

from referee.base.errors import Impossible, Refusal
from referee.wizard import combat
from tests.wizard.dungeons import cost, hp

WARNING = "Resolving this round would kill the wizard!"


@pytest.fixture
def waiting(wizard):
    """Two Orcs against five of rank E, at step 5."""
    wizard("add orc at 0 5 5", "add orc at 0 5 5", "party E 5 at 0 5 5", "progress turn")
    return wizard


def pad(gm, index=0):
    return gm("pad").report["fights"][index]


def test_the_known_answer(waiting):
    fight = combat.clash(waiting.state, (0, 5, 5))
    lines = [(line.total_st, line.total_dp, line.average) for line in (fight.dungeon, fight.adventurers)]
    assert (lines, fight.gains(waiting.state)) == ([(16, 16, 3), (10, 10, 5)], (12.5, 25))
    assert (waiting.shown()["phase"], hp(waiting, "Orc 1", "Apprentice 1")) == ("intervention", [12, 3])
    assert "Dungeon: total ST 16; average DP, with modifier +0: 16 / 5 = 3" in str(waiting("pad"))
    waiting("step")
    assert hp(waiting, "Orc 1", "Orc 2", *(f"Apprentice {n}" for n in range(1, 6))) == [7, 7, 0, 0, 0, 0, 0]
    assert (waiting.state.reputation, cost(waiting, "dismiss defeated")) == (12.5, (-25, 0))


def test_progress_resolves_the_round_and_runs_on(waiting):
    waiting("progress turn")
    assert (waiting.state.turn, waiting.state.phase, hp(waiting, "Orc 1")) == (2, "building", [8])


def test_the_tenth_is_rounded_down_for_each_unit(waiting):
    waiting("set Orc 1 st 19", "set Orc 2 st 21")
    assert combat.clash(waiting.state, (0, 5, 5)).dungeon.dp == [20, 23]
    assert pad(waiting)["average_dp"] == {"dungeon": 8, "adventurers": 5}


def test_a_side_deals_at_least_one(waiting):
    waiting("set Orc 1 st 0", "set Orc 2 st -9", "pad adventurers -99", "step")
    assert hp(waiting, "Orc 1", "Apprentice 1") == [11, 2]


def test_a_pad_modifier_is_added_to_the_total_and_lasts_for_its_fight(waiting):
    waiting("pad dungeon -2")
    assert pad(waiting)["hp_after"]["Apprentice 1"] == 1
    waiting("step")
    assert (waiting.state.round, pad(waiting)["average_dp"]["dungeon"]) == (2, 2)
    waiting("step", "party E 5 at 0 5 5")
    assert pad(waiting)["average_dp"]["dungeon"] == 3


def test_a_units_modifier_counts_for_its_rounds(wizard):
    wizard("add ogre at 0 5 5", "party E 1 at 0 5 5", "set Apprentice mhp 200")
    wizard('modify Ogre st +10 "Rage" for 2 rounds', "step")
    assert [wizard("step") and hp(wizard, "Apprentice 1")[0] for _ in range(3)] == [167, 134, 112]


def test_a_unit_whose_last_hp_were_a_modifier_falls_when_it_ends(wizard):
    wizard("paint trap 10 at 0 0 3", "party E 1 at 0 0 5", "party 1 goal 0 0 0")
    wizard("modify Apprentice mhp +9 for 1 round", "modify Apprentice mhp -3", "progress turn")
    assert (wizard.unit("Apprentice 1").at, wizard.state.parties, wizard.state.reputation) == ((0, 0, 4), {}, 1)


def test_both_sides_can_die(wizard):
    wizard("add dire wolf at 0 5 5", "party C 1 at 0 5 5", "progress turn", "progress turn")
    assert (hp(wizard, "Dire Wolf 1", "Journeyman 1"), wizard.state.reputation) == ([0, 0], 10)


def test_the_defeated_neither_deal_nor_share_damage(waiting):
    waiting("set Orc 1 hp 0", "damage Apprentice 1 50", "damage Apprentice 1 50")
    assert (pad(waiting)["average_dp"], hp(waiting, "Apprentice 1")) == ({"dungeon": 2, "adventurers": 8}, [0])


def test_the_wizard_fights_and_parties_on_a_tile_are_one_side(wizard):
    wizard("summon orc", "party B 1 at 0 9 9", "party C 2 at 0 9 9", "progress turn", "step")
    assert hp(wizard, "Wizard", "Orc 1", "Veteran 1", "Journeyman 2") == [81, 0, 9, 0]


def test_several_fights_wait_and_resolve_together(waiting):
    waiting("add ogre at 0 2 2", "party C 3 at 0 2 2", "pad adventurers 3 at 0 2 2")
    assert [pad(waiting, n)["at"] for n in (0, 1)] == [[0, 5, 5], [0, 2, 2]]
    assert "no such fight" in waiting.refused("pad dungeon 1 at 0 1 1", Impossible)
    waiting("progress turn")
    assert hp(waiting, "Orc 1", "Ogre 1", "Journeyman 1") == [7, 3, 5]
    assert (waiting.state.round, waiting.state.fights()) == (2, [(0, 2, 2)])


def test_a_fight_goes_on_across_turns_without_healing(wizard):
    wizard("add elder tree at 0 5 5", "party E 1 at 0 5 5", "set Apprentice mhp 300", *["progress turn"] * 11)
    assert (wizard.state.turn, wizard.state.phase) == (2, "building")
    assert hp(wizard, "Elder Tree 1", "Apprentice 1") == [55, 30]
    wizard("progress turn")
    assert (wizard.state.round, wizard.state.phase) == (1, "intervention")


def test_a_wait_survives_restart_and_undo(waiting):
    waiting("pad dungeon 4", "effect Smoke adventurers -1")
    state, shown = waiting.state, str(waiting("pad"))
    waiting.reopen()
    assert (waiting.state, str(waiting("pad"))) == (state, shown)
    waiting("progress turn")
    waiting.reopen()
    waiting("undo")
    assert (waiting.state, waiting.state.phase) == (state, "intervention")


def test_a_summons_appears_by_the_wizard_and_goes_back_to_step_one(waiting):
    waiting("summon goblin")
    assert (waiting.unit("Goblin 1").at, pad(waiting)["average_dp"]) == ((0, 9, 9), {"dungeon": 3, "adventurers": 5})
    assert [cost(waiting, line) for line in ("teleport to 0 5 5", "summon ogre")] == [(10, 1), (50, 1)]
    assert pad(waiting)["average_dp"] == {"dungeon": 18, "adventurers": 2}


def test_interventions_use_the_next_turns_actions(wizard):
    wizard(*["summon goblin"] * 4, "party E 1 at 0 9 9", "progress turn")
    assert "rounds are under way" in wizard.refused("move left", Refusal)
    wizard("summon goblin", "damage Wizard 1", "cast heal", "teleport to 0 0 0", "progress turn")
    assert (wizard.state.turn, wizard.shown()["actions_left"]) == (2, 1)
    wizard("party E 1 at 0 9 9", "progress turn", *["summon goblin"] * 4)
    assert wizard.refused("summon goblin", Refusal) == "All of the next turn's actions are used up."


def test_a_bolt_is_split_applies_at_once_and_is_written_on_the_pad(wizard):
    wizard("party B 3 at 0 9 9", "set Veteran 3 hp 16", "progress turn")
    assert cost(wizard, "cast bolt") == (25, 1)
    assert (hp(wizard, "Veteran 1", "Veteran 3"), wizard.state.reputation) == ([14, 0], 25)
    assert "Bolt: 50 / 3 = 16 damage each." in str(wizard("pad"))
    assert pad(wizard)["average_dp"] == {"dungeon": 27, "adventurers": 44}


def test_a_bolt_that_ends_the_fight_spares_the_defenders(waiting):
    assert "only the wizard's tile" in waiting.refused("cast bolt", Impossible)
    waiting("teleport to 0 5 5", "cast bolt", "step")
    assert (waiting.state.round, hp(waiting, "Wizard", "Orc 1"), waiting.state.pads) == (1, [100, 12], {})


def test_heal_reaches_one_friend_on_the_wizards_tile(waiting):
    waiting("set Wizard hp 50", "set Orc 1 hp 1")
    assert "not a living friend" in waiting.refused("cast heal on Orc 1", Refusal)
    waiting("teleport to 0 5 5")
    assert cost(waiting, "cast heal") == (20, 1)
    assert hp(waiting, "Wizard", "Orc 1") == [70, 1]
    waiting("cast heal on Orc 1")
    assert hp(waiting, "Wizard", "Orc 1") == [70, 12]


def test_an_effect_by_hand_is_free_and_hits_each_unit_of_a_side(waiting):
    assert cost(waiting, 'effect "Falling rocks" dungeon -4') == (0, 0)
    waiting("effect Balm dungeon 1 at 0 5 5")
    assert hp(waiting, "Orc 1", "Orc 2", "Apprentice 1") == [9, 9, 3]
    assert "Falling rocks" in str(waiting("pad"))
    waiting("step")
    assert hp(waiting, "Orc 1") == [4]
    waiting.refused("effect Balm dungeon 1", Impossible)


def test_the_wizard_can_flee(wizard):
    wizard("party S 2 at 0 9 9", "progress turn", "teleport to 0 0 5", "step")
    assert hp(wizard, "Wizard", "Paragon 1") == [100, 120]


def test_whatever_puts_the_wizard_in_danger_warns_once(wizard):
    wizard("add goblin at 0 5 5", "party S2 2 at 0 5 5")
    assert WARNING not in str(wizard("progress turn"))
    assert str(wizard("teleport to 0 5 5")).count(WARNING) == 1
    assert WARNING not in str(wizard("pad dungeon 1"))
    assert WARNING in str(wizard("pad"))
    wizard("pad adventurers -300")
    assert WARNING in str(wizard("set Wizard hp 26"))


def test_game_over_says_so_and_can_be_undone_or_overridden(wizard):
    wizard("party S 2 at 0 9 9")
    assert str(wizard("progress turn")).count(WARNING) == 1
    assert "Game over" in str(wizard("progress turn"))
    wizard.reopen()
    assert (wizard.shown()["phase"], hp(wizard, "Wizard")) == ("over", [0])
    for line in ("progress turn", "step", "summon orc", "teleport to 0 1 1", "forecast fight"):
        wizard.refused(line)
    wizard("undo")
    assert (wizard.state.phase, hp(wizard, "Wizard")) == ("intervention", [100])
    wizard("redo", "set Wizard hp 5", "progress turn")
    assert (wizard.state.phase, wizard.state.round) == ("intervention", 2)
