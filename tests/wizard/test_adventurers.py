from fractions import Fraction

import pytest

from referee.wizard import terrain
from tests.wizard.dungeons import cost, draw, hp, kind, party, walk


def first_move(gm, at):
    """The first step of a strong party that starts here, and the reason that the log gives."""
    gm(f"party B 2 at {at}")
    line = str(gm("step").entries[0].text)
    return party(gm).at, line.partition(": ")[2]


def test_paths_try_north_east_south_west_and_stairs_are_one_step(wizard):
    draw(wizard, "", "", "  <C")
    wizard("party E 1 at 0 0 0")
    assert walk(wizard, 6) == [(0, 0, 1), (0, 0, 2), (0, 1, 2), (0, 2, 2), (1, 2, 2), (1, 2, 3)]


@pytest.mark.parametrize(
    ("rows", "step", "reason"),
    [
        (("", "   9", "   ...$"), (1, 2, 4), "it saw treasure at (1, 2, 6)."),
        (("", "   9", "   ....$"), (1, 1, 3), "concentration 9 is the highest next to it."),
        (("", "   9", "   .. $"), (1, 1, 3), "concentration 9 is the highest next to it."),
        (("", "   9", "   ..", "    $"), (1, 2, 4), "it saw treasure at (1, 3, 4)."),
        (("", "   9", "   ..", "    .$"), (1, 2, 4), "it saw treasure at (1, 3, 5)."),
        (("", "   9", "   .", "   ..$"), (1, 1, 3), "concentration 9 is the highest next to it."),
        (("", "   9", "   .", "    $"), (1, 1, 3), "concentration 9 is the highest next to it."),
        (("", "   9", "   ....", "   ...$"), (1, 1, 3), "concentration 9 is the highest next to it."),
        (("", "", "$....C"), (1, 2, 4), "it saw the core at (1, 2, 5)."),
        (("   C", "   .", " $...o"), (1, 2, 2), "it saw treasure at (1, 2, 1)."),
        (("   C", "   .", " o..."), (1, 2, 2), "it saw a magic circle at (1, 2, 1)."),
        (("   o", "   .", " o...o"), (1, 1, 3), "it saw a magic circle at (1, 0, 3)."),
        (("", "", " o...o"), (1, 2, 4), "it saw a magic circle at (1, 2, 5)."),
        (("", "   2", "  3.1"), (1, 2, 2), "concentration 3 is the highest next to it."),
        (("", "   1", "  3.3"), (1, 1, 3), "unexplored floor lies at (1, 1, 3)."),
        (("", "   >", "   .."), (1, 2, 4), "unexplored floor lies at (1, 2, 4)."),
    ],
)
def test_loot_in_sight_comes_before_concentration_and_that_before_exploring(wizard, rows, step, reason):
    draw(wizard, *rows)
    assert first_move(wizard, "1 2 3") == (step, reason)


@pytest.mark.parametrize(
    ("row", "reason"),
    [("o.>", "the way down is at (1, 0, 2)."), ("C.o", "a magic circle at (1, 0, 2) is unexplored.")],
)
def test_exploring_prefers_stairs_to_a_circle_and_that_to_the_core(wizard, row, reason):
    draw(wizard, row)
    wizard("rule sight 0")
    assert first_move(wizard, "1 0 1") == ((1, 0, 2), reason)


def test_far_floor_comes_before_the_landing_below(wizard):
    draw(wizard, "1.9>")
    wizard("party E 1 at 1 0 1")
    assert [(z, x) for z, _, x in walk(wizard, 9)] == [*((1, x) for x in (2, 3, 2, 1, 0, 1, 2, 3)), (2, 3)]


def test_a_party_keeps_to_the_loot_that_it_is_after(wizard):
    draw(wizard, "<..o", " .", " $")
    wizard("party B 2 at 1 0 0")
    assert walk(wizard, 3) == [(1, 0, 1), (1, 0, 2), (1, 0, 3)]


@pytest.mark.parametrize("change", ["paint floor at 1 0 3", "paint earth at 1 0 2"])
def test_loot_that_is_gone_or_walled_off_is_crossed_off(wizard, change):
    draw(wizard, "<..o", " 9")
    wizard("party B 2 at 1 0 0", "step", change, "step")
    assert (party(wizard).at, party(wizard).crossed_loot, party(wizard).crossed_explore) == ((1, 1, 1), (103,), ())


def test_a_goal_gets_its_distance_and_twenty_steps(wizard):
    draw(wizard, "<..o")
    wizard("party B 2 at 1 0 0", "step")
    assert party(wizard).goal.steps_left == 3 + 20 - 1


def test_a_goal_that_runs_out_of_steps_is_crossed_off(wizard):
    draw(wizard, "<..o", " ...")
    wizard("rule spare_steps 0", "party B 2 at 1 0 0", "step", "paint earth at 1 0 2", "step", "step", "step")
    assert party(wizard).crossed_loot == (103,)


def test_with_nothing_left_a_party_returns_and_adds_no_reputation(wizard):
    draw(wizard, "<.")
    wizard("party C 2 at 0 0 0")
    assert walk(wizard, 4) == [(1, 0, 0), (1, 0, 1), (1, 0, 0), None]
    assert (wizard.state.reputation, list(wizard.state.units), kind(wizard, 1, 0, 0)) == (0, [1], "up")


def test_a_party_with_no_way_out_escapes_and_takes_no_portal(wizard):
    draw(wizard, "..")
    wizard("paint portal at 1 0 1 to 0 0 1", "party C 1 at 1 0 0", "set Journeyman hp 2")
    assert "escapes" in str(wizard("progress turn"))
    assert (wizard.state.parties, wizard.state.reputation) == ({}, 1)


def test_a_party_with_no_steps_left_escapes(wizard):
    draw(wizard, "<...", "....")
    wizard("rule spare_steps 0", "party E 1 at 1 0 3", "party 1 loot 5", "step", "paint earth at 1 0 1")
    assert "escapes" in str(wizard("progress turn"))


def test_a_guard_at_the_entrance_is_fought_on_the_way_out(wizard):
    wizard("add goblin at 0 0 0", "party C 1 at 0 0 1", "progress turn")
    assert wizard.state.fights() == [(0, 0, 0)]
    wizard("progress turn")
    assert (wizard.state.parties, wizard.state.reputation) == ({}, Fraction(4, 10))


@pytest.fixture
def trapped(wizard):
    draw(wizard, "<^.")
    wizard("party D 4 at 1 0 0")
    return wizard


def test_one_total_over_seventy_breaks_a_trap(trapped):
    trapped("step dice 87 1 1 1")
    assert (kind(trapped, 1, 0, 1), hp(trapped, "Novice 1", "Novice 4")) == ("floor", [6, 6])
    assert trapped("odds break trap 20 Novice 1").report["chance"] == 0.14


def test_a_trap_that_holds_splits_its_strength_stays_and_is_met_once(trapped):
    trapped("step dice 86 86 86 86")
    assert (kind(trapped, 1, 0, 1), hp(trapped, "Novice 1", "Novice 4")) == ("trap", [1, 1])
    assert "d100" not in str(trapped("progress turn"))
    assert trapped.state.reputation == 2


def test_a_trap_can_wipe_a_party_out(wizard):
    draw(wizard, "<^")
    wizard("party E 5 at 1 0 0", "add orc at 1 0 1", "step dice 1 1 1 1 1")
    assert (wizard.state.parties, wizard.state.reputation, hp(wizard, "Orc 1")) == ({}, 12.5, [12])


def test_a_new_trap_on_the_same_tile_is_met_again(trapped):
    trapped("step dice 87 1 1 1", "step", "paint trap 10 at 1 0 1", "step dice 1 1 1 1")
    assert hp(trapped, "Novice 1") == [4]


def test_a_party_put_on_a_trap_meets_it(trapped):
    trapped("party 1 to 1 0 1", "step dice 1 1 1 1")
    assert (party(trapped).at, hp(trapped, "Novice 1")) == ((1, 0, 1), [1])


def test_trap_then_combat_then_theft(wizard):
    draw(wizard, "<^")
    wizard("party E 1 at 1 0 1", "party 1 loot 4", "set Apprentice hp 0", "add goblin at 1 0 1", "party B 1 at 1 0 0")
    wizard("step dice 1")
    assert (wizard.state.phase, hp(wizard, "Veteran 1"), party(wizard, 2).loot) == ("intervention", [10], 0)
    wizard("step")
    assert (hp(wizard, "Veteran 1"), party(wizard, 2).loot, kind(wizard, 1, 0, 1)) == ([6], 4, "trap")


def test_treasure_is_taken_up_to_the_partys_strength(wizard):
    draw(wizard, "<$o")
    wizard("party E 3 at 1 0 0", "step")
    assert (party(wizard).loot, kind(wizard, 1, 0, 1), wizard.state.dropped) == (15, "floor", {101: 5})
    assert walk(wizard, 2) == [(1, 0, 0), None]
    assert wizard.state.reputation == 1.5
    assert cost(wizard, "dismiss defeated") == (-5, 0)


def test_losses_make_a_party_turn_back_for_good(wizard):
    draw(wizard, "<..$o")
    wizard("party C 2 at 1 0 2", "step", "set Journeyman 2 hp 0", "step", "set Journeyman 2 hp 12")
    assert (party(wizard).returning, walk(wizard, 1)) == (True, [(1, 0, 1)])


def test_a_circle_gives_its_concentration_and_leaves_the_pool_alone(wizard):
    draw(wizard, "<4")
    wizard("paint circle at 1 0 1", "party E 3 at 1 0 0", "step")
    assert (party(wizard).loot, kind(wizard, 1, 0, 1), wizard.state.mana) == (4, "floor", 200)


def test_a_spring_is_no_loot(wizard):
    draw(wizard, "<.")
    wizard("paint healing spring at 1 0 1", "party E 3 at 1 0 0", "progress turn")
    assert (kind(wizard, 1, 0, 1), wizard.state.reputation) == ("facility", 0)


@pytest.mark.parametrize("pool", [0, 555])
def test_the_core_gives_the_whole_pool_and_the_wizard_gets_two_hundred(wizard, pool):
    draw(wizard, "<Co")
    wizard(f"set mana {pool}", "party E 3 at 1 0 0", "step")
    assert (party(wizard).loot, wizard.state.mana, terrain.core(wizard.state)) == (pool, 200, None)
    assert walk(wizard, 2) == [(1, 0, 0), None]
    assert wizard.state.reputation == Fraction(pool, 10)


def test_grants_can_be_spaced_out(wizard):
    draw(wizard, "<.")
    wizard("rule turns_between_grants 2")
    pools = []
    for _ in range(3):
        wizard("paint core at 1 0 1", "party E 1 at 1 0 0", "step")
        pools.append(wizard.state.mana)
        wizard("progress turn")
    assert pools == [200, 0, 200]


def test_nothing_is_stolen_while_a_defender_stands(wizard):
    draw(wizard, "<C")
    wizard("add bone guard at 1 0 1", "party C 1 at 1 0 0", "step", "step")
    assert kind(wizard, 1, 0, 1) == "core"
    wizard("step")
    assert (kind(wizard, 1, 0, 1), hp(wizard, "Bone Guard 1", "Journeyman 1")) == ("floor", [0, 2])


def test_a_wiped_out_party_drops_all_but_the_cores_loot(wizard):
    draw(wizard, "<$C")
    wizard("party C 2 at 1 0 0", "step", "step", "add wyvern at 1 0 1", "step", "step")
    assert (wizard.state.dropped, wizard.state.reputation) == ({101: 20}, 20)
    assert cost(wizard, "dismiss defeated") == (-60, 0)


def test_parties_move_and_steal_in_order_of_arrival(wizard):
    draw(wizard, "<$")
    wizard("party E 3 at 1 0 0", "party E 3 at 1 0 0", "step")
    assert [party(wizard, number).loot for number in (1, 2)] == [15, 5]


def test_reputation_keeps_its_fractions_exactly(wizard):
    for _ in range(3):
        wizard("party E 1 at 0 0 0", "set Apprentice hp 2", "step")
    wizard.reopen()
    assert (wizard.state.reputation, wizard.shown()["reputation"]) == (Fraction(3, 10), 0.3)
