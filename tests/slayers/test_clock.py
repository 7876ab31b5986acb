"""Durations, cooldowns, uses a day and healing follow the clock. Ann has life 20, defense 10 and chant 7."""

import pytest

from referee.base.errors import Malformed, Refusal
from tests.slayers.asking import active, at_once, modifiers, stats


def conditions(gm, name, players=False):
    return next(unit for unit in gm.shown(players)["units"] if unit["name"] == name)["conditions"]


def test_a_round_is_5_seconds(plain):
    lines = ("pass 3 rounds", "pass 1 minute", "pass 2 hours", "pass 1 days", "fight\nnext\nnext", "undo")
    assert [plain(line) and plain.shown()["clock"] for line in lines] == [3, 15, 1455, 18735, 18736, 18735]


@pytest.mark.parametrize("span", ["0 rounds", "-1 hours", "367 days", "3 weeks"])
def test_a_span_outside_the_limits_is_refused(plain, span):
    plain.refused(f"pass {span}", Malformed)


def test_a_modifier_outlasts_the_fight(duel):
    duel("fight", "modify Ann defense 2 Ward for 720 rounds", "next", "next", "end fight", "pass 59 minutes")
    assert [duel(f"pass {rounds} rounds") and stats(duel, "Ann", "defense") for rounds in (10, 1)] == [12, 10]


@pytest.mark.parametrize("spell", ["Shield", "spell Ward cooldown 100"])
def test_a_cooldown_outlasts_the_fight(duel, spell):
    duel(f"give Ann {spell}", "fight", "cast Ann dice 3", "end fight", "pass 99 rounds")
    assert "1 more round" in duel.refused("cast Ann", Refusal)
    assert duel("pass 1 round", "cast Ann dice 3").report["success"]


def test_a_cooldown_of_1_skips_one_turn_and_starts_only_on_a_success(duel):
    duel("give Ann Lightning", "fight", "cast Ann on Orc dice 19", "next", "next", "cast Ann on Orc dice 3 19")
    duel("next", "next")
    duel.refused("cast Ann on Orc", Refusal)
    assert duel("next", "next", "cast Ann on Orc dice 3 19").report["damage"] == 3


def test_a_rolled_cooldown_takes_a_real_die(plain):
    plain("give Ann Time stop", "cast Ann dice 1 3", "pass 71 hours")
    plain.refused("cast Ann", Refusal)
    assert plain("pass 1 hour", "cast Ann dice 1 3").report["success"]


def test_uses_a_day_come_back_24_hours_after_the_first(plain):
    plain("give Ann Crushing blow", "pass 20 hours", "use Ann Crushing blow", "attack Ann Orc dice 3", "pass 23 hours")
    assert "today" in plain.refused("use Ann Crushing blow", Refusal)
    assert plain("pass 1 hour", "use Ann Crushing blow", "attack Ann Orc dice 4").report["damage"] == 4


def test_uses_a_fight_come_back_as_it_ends(plain):
    plain("give Ann Brutal blow", "fight", "use Ann Brutal blow", "attack Ann Orc dice 20", "next", "next")
    plain.refused("use Ann Brutal blow", Refusal)
    assert plain("end fight", "use Ann Brutal blow", "odds attack Ann Orc").report["hit"] == pytest.approx(0.95)


def test_a_timed_condition_ends_as_its_turn_comes_round_and_the_players_see_it(plain):
    plain("fight", "next", "condition Ann Orc dazed for 2 rounds", "next", "next", "next")
    assert conditions(plain, "Ann") == conditions(plain, "Orc") == ["dazed"]
    assert conditions(plain, "Orc", players=True) == ["dazed (1 round)"]
    plain("next")
    assert (active(plain), conditions(plain, "Ann"), conditions(plain, "Orc")) == ("Orc", [], [])


def test_a_day_heals_half_a_d20_and_1_for_every_4_hours_in_bed(plain):
    plain("damage Ann 19", "rest 9 hours", "pass 14 hours")
    assert stats(plain, "Ann", "life") == 1
    plain("pass 1 hour dice 7")
    assert stats(plain, "Ann", "life") == 1 + 4 + 2
    plain("pass 2 days dice 2 4")
    assert stats(plain, "Ann", "life") == 7 + 1 + 2


def test_the_unconscious_wake_after_d20_hours_and_then_heal(plain):
    plain("damage Ann 24", "pass 2 hours dice 3")
    assert plain.unit("Ann").state == "unconscious"
    plain("pass 22 hours dice 10")
    assert stats(plain, "Ann", "life") == 1 + 5


def test_whoever_is_shaken_awake_cannot_catch_their_breath(plain):
    at_once(plain, "add hero Bob", "fight")
    plain("damage Ann 21", "damage Bob 4", "wake Ann dice 10")
    assert plain.unit("Ann").state == "unconscious"
    plain("wake Ann dice 9", "end fight", "catch breath")
    assert (stats(plain, "Ann", "life"), stats(plain, "Bob", "life")) == (1, 8)


def test_a_year_passes_in_one_step(plain):
    plain("modify Ann melee 1 Luck for 9 rounds", "damage Ann 19", "pass 366 days")
    assert (modifiers(plain, "Ann"), stats(plain, "Ann", "life")) == ([], 20)
