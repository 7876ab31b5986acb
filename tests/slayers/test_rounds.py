import pytest

from referee.base.errors import Impossible, Refusal
from referee.slayers.queries.characters.levels import LEVELS
from referee.slayers.queries.combat.turn import upcoming
from tests.slayers.asking import active, modifiers, order, stats, turns


def test_highest_initiative_acts_first(trio):
    shown = trio.shown()
    assert (shown["round"], shown["active"], shown["order"]) == (1, "A", ["A", "B", "C"])
    assert turns(trio, 4) == "1B 1C 2A 2B"
    assert "already under way" in trio.refused("fight", Impossible)


def test_three_who_tie_get_three_turns_and_keep_their_order(either):
    either("rule group_like_foes off", "add hero A", "add hero B", "add foe C", "fight dice 3 17 9")
    either.reopen()
    assert (order(either), turns(either, 5)) == (["B", "C", "A"], "1C 1A 2B 2C 2A")
    either("add foe D dice 9")
    assert order(either) == ["B", "C", "D", "A"]


@pytest.mark.parametrize("line", ["delete A", "set A life -99", "leave A", "delete B", "set B life 0", "leave B"])
def test_c_is_next_whoever_goes_in_the_turn_of_b(trio, line):
    trio("next", line)
    assert upcoming(trio.state).name == "C"
    assert turns(trio, 2) == ("1C 2B" if " A" in line else "1C 2A")


@pytest.mark.parametrize(
    ("line", "following"),
    [
        ("add foe D", "1C 1D 2A"),
        ("add Ylva", "1C 2Ylva 2A"),
        ("set A initiative 1", "1C 2B 2C 2A"),
        ("set C initiative 20", "1C 2C 2A 2B"),
        ("set B initiative 1", "1C 2A 2C 2B"),
        ("reorder A to 3", "1C 2B 2C 2A 3B"),
    ],
)
def test_a_change_in_mid_round_keeps_the_actor_and_the_effects(trio, line, following):
    trio("next", "modify B melee +1 Rage for 1 round", line)
    assert (active(trio), modifiers(trio, "B")) == ("B", ["Rage"])
    assert turns(trio, following.count(" ") + 1) == following


def test_the_fallen_are_skipped_and_nothing_hangs_when_all_are(trio):
    trio("next", "next", "set A life 0")
    assert turns(trio, 1) == "2B"
    trio("set B life 0", "set C life -50")
    assert turns(trio, 2) == "2None 2None"
    trio("set A life 5")
    assert turns(trio, 1) == "3A"


def test_a_fight_takes_the_living_or_those_named(slayers):
    assert "Nobody" in slayers.refused("fight")
    slayers("add Borin", "add Ylva", "add Orc", "add Goblin", "set Ylva life 0", "set Goblin life 0", "fight")
    assert set(order(slayers)) == {"Borin", "Ylva", "Orc 1"}
    slayers("set Goblin life 3")
    assert "Goblin 1" in order(slayers)
    slayers("end fight", "fight Borin Orc")
    assert set(order(slayers)) == {"Borin", "Orc 1"}
    slayers("end fight")
    assert "no fight" in slayers.refused("next")


def test_a_fight_in_view_leaves_the_unseen_out_until_they_are_seen(plain):
    plain("hide Orc", "hide Ann")
    assert "Nobody" in plain.refused("fight in view")
    plain("reveal Ann", "fight in view")
    assert order(plain) == ["Ann"]
    plain("reveal Orc")
    assert order(plain) == ["Ann", "Orc"]


def test_leaving_and_joining_again_gives_no_second_turn(trio):
    trio("next", "leave A")
    assert order(trio) == ["B", "C"]
    assert "not in the fight" in trio.refused("leave A")
    trio("set A initiative 1", "join A")
    assert "already in" in trio.refused("join A")
    assert turns(trio, 4) == "1C 2B 2C 2A"


def test_whoever_waits_acts_at_the_end_of_the_round(trio):
    trio("wait")
    assert (active(trio), turns(trio, 3)) == ("B", "1C 1A 2A")


def test_whoever_waits_may_step_in_before_or_after_another(trio):
    trio("wait", "act A")
    assert (active(trio), turns(trio, 3)) == ("A", "1B 1C 2A")
    trio("wait", "attack B C melee dice 19", "act A")
    assert turns(trio, 2) == "2C 3A"


def test_refusals_of_waiting(trio):
    assert "not waiting" in trio.refused("act C", Refusal)
    trio("wait", "attack B C melee dice 19")
    assert "cannot wait" in trio.refused("wait", Refusal)
    trio("set A life 0")
    assert "is down" in trio.refused("act A", Refusal)
    assert turns(trio, 2) == "1C 2B"


def test_one_action_in_ones_own_turn(trio):
    assert "not the turn of B" in trio.refused("attack B A melee", Refusal)
    trio("force attack B A melee dice 19", "attack A B melee dice 19")
    assert "already acted" in trio.refused("attack A B melee", Refusal)


def test_surprise_counts_in_round_1_only(detailed):
    detailed("condition Orc surprising", "fight")
    assert (order(detailed), detailed.state.seats[0].initiative) == (["Orc", "Ann"], 14)
    assert turns(detailed, 2) == "1Ann 2Ann"
    detailed("condition Orc surprising")
    assert order(detailed) == ["Ann", "Orc"]
    detailed("end fight", "fight")
    assert order(detailed) == ["Ann", "Orc"]


def test_surprise_is_a_combat_detail(plain):
    plain("condition Orc surprising", "fight")
    assert order(plain) == ["Ann", "Orc"]


def lasts(gm, name="C"):
    """The turn at whose start a character's modifiers are gone."""
    return next(turn for turn in (turns(gm, 1) for _ in range(12)) if not modifiers(gm, name))


@pytest.mark.parametrize(
    ("ending", "gone"),
    [
        ("for 1 round", "2C"),
        ("for 3 rounds", "4C"),
        ("until start of B", "2B"),
        ("until end of B", "2C"),
        ("until end of C", "2A"),
        ("until start of C", "2C"),
    ],
)
def test_an_effect_of_the_third_actor_ends_on_time(trio, ending, gone):
    trio("next", "next", f"modify C melee +2 Luck {ending}")
    assert lasts(trio) == gone


@pytest.mark.parametrize("line", ["delete B", "set B life 0", "leave B"])
def test_an_effect_outlives_the_one_in_whose_turn_it_began(trio, line):
    trio("next", "modify C melee +2 Luck for 1 round", line)
    assert lasts(trio) == "2C"


def test_an_effect_tied_to_someone_who_is_gone_ends_with_the_round(trio):
    trio("modify C melee +2 Luck until end of B", "delete B")
    assert lasts(trio) == "2A"


def test_waiting_counts_no_round_twice(trio):
    trio("modify C melee +2 Luck for 2 rounds", "next", "next", "next", "wait", "act A")
    assert lasts(trio) == "3A"


def test_a_turn_taken_early_ends_what_waited_for_it(trio):
    trio("modify C melee +2 Luck until start of C", "force act C")
    assert (modifiers(trio, "C"), turns(trio, 3)) == ([], "1A 1B 2A")


def test_an_effect_from_before_the_fight_counts_its_rounds_and_timed_ones_outlast_it(trio):
    trio("end fight", "modify C melee +2 Luck for 2 rounds", "fight")
    assert lasts(trio) == "3A"
    trio("modify C melee +2 Luck for 9 rounds", "modify C melee +1 Talent", "end fight", "pass 8 rounds")
    assert modifiers(trio, "C") == ["Luck", "Talent"]
    trio("pass 1 round")
    assert modifiers(trio, "C") == ["Talent"]


def test_undo_brings_an_ended_effect_back_and_redo_ends_it_once(trio):
    trio("modify C melee +2 Luck for 1 round", "next", "next", "next", "undo")
    assert stats(trio, "C", "melee") == 2
    trio("redo")
    assert (stats(trio, "C", "melee"), sum("ends" in line for line in trio.log())) == (0, 1)


def test_four_undos_after_a_restart_give_the_first_state(plain):
    plain("place Ann 1 1", "fight")
    state, log = plain.state, plain.log()
    plain("walk Ann 2 1", "walk Ann 3 2", "set Ann body 3", "delete Ann")
    plain.reopen()
    plain("undo", "undo", "undo", "undo")
    assert (plain.state, plain.log()) == (state, log)


def test_catching_breath_gives_half_of_what_this_fight_took(duel):
    duel("add hero Bo", "damage Ann 4", "fight", "damage Ann 7", "damage Bo 10", "end fight", "catch breath")
    assert (stats(duel, "Ann", "life"), stats(duel, "Bo", "life")) == (12, 0)
    assert "Nobody has breath" in duel.refused("catch breath")


def test_experience_is_shared_once_even_for_a_deleted_foe(duel):
    duel("add hero Bo", "sheet Ann experience 48", "add Cultist", "add Wolf", "add Rat", "sheet Rat experience 30")
    duel("fight", "damage Orc 25", "delete Orc", "damage Rat 99", "damage Wolf 99", "set Wolf life 1")
    duel("end fight", "share experience")
    assert [(duel.unit(name).experience, duel.unit(name).level) for name in ("Ann", "Bo")] == [(100, 2), (52, 1)]
    assert "no experience" in duel.refused("share experience")


def test_a_foe_who_was_down_before_the_fight_is_worth_nothing(plain):
    plain("sheet Orc important on", "set Orc life 0", "fight", "damage Orc 1", "end fight")
    assert "no experience" in plain.refused("share experience")


def test_the_levels():
    starts = "100 300 600 1000 1500 2100 2800 3600 4500 5500 6600 7800 9100 10500 12000 13700 15600 17700 20000"
    assert list(LEVELS) == [0, *map(int, starts.split())]
