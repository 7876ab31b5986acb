from collections import deque
from itertools import islice

import pytest

from referee.base.errors import Impossible
from referee.dice.estimate import Estimate
from referee.slayers.book import creatures
from referee.slayers.tactics.arena import MOST_ROUNDS, Arena
from referee.slayers.tactics.choosing import Chooser
from referee.slayers.tactics.forecast import Forecast, forecast, with_party
from tests.slayers.asking import stats
from tests.slayers.own_spells import CHILL
from tests.slayers.replay import forecast_fight, saved_fight


@pytest.fixture
def coin(slayers):
    """Either falls at the first wound. Ann strikes first, and both wound with the same chance."""
    for side, name in (("hero", "Ann"), ("foe", "Orc")):
        slayers(f"add {side} {name}", f"set {name} melee 11", f"set {name} life 1")
    slayers("set Ann initiative 1")
    return slayers


def test_a_fight_that_can_be_worked_out_by_hand(coin):
    wound = coin("odds attack Ann Orc melee").report["chance"]
    report = coin("forecast").report
    assert report["margin"] <= 0.03
    assert report["chance"] == pytest.approx(1 / (2 - wound), abs=0.03)
    assert (report["rounds"], report["falls"]) == (1, {"Ann": pytest.approx(1 - report["chance"])})


def test_it_changes_neither_the_campaign_nor_its_next_roll(coin, new_gm):
    coin("place Ann 0 0", "place Orc 20 9", "fight", "modify Ann melee +1 Luck for 1 round")
    state, position, saved = coin.state.model_dump(), coin.table.position, coin.table.file.path.read_bytes()
    assert "Assumed:" in str(coin("forecast Ann Orc"))
    assert (coin.state.model_dump(), coin.table.position) == (state, position)
    assert coin.table.file.path.read_bytes() == saved
    assert coin("roll 10d20").report == new_gm("slayers")("roll 10d20").report


def test_a_forecast_fight_is_the_fight_that_saved_commands_give(either):
    either("add Borin", "add Maren", "add Tavish", "add 2 Goblin", "add Goblin hexer", "add Goblin archer")
    either(f"give Tavish {CHILL}", "use Tavish Chill", "modify Borin melee +3 Rage for 2 rounds")
    either("rule slaying_dice on", "rule slayer_points on")
    arena = Arena(either.state, list(either.state.units))
    # The earlier fights fill the arena with remembered plans.
    ended, faces = [forecast_fight(arena, run) for run in range(5)][-1]
    saved_fight(either.table, arena, 4, faces)
    assert (either.state.units, either.state.seats) == (ended.units, ended.seats)
    assert either.state.fight.but(spoils={}) == ended.fight


def test_it_pauses_after_every_turn_and_a_stalemate_ends(coin):
    coin("set Ann life 9999", "set Orc life 9999")
    steps = forecast(coin.state, list(coin.state.units))
    found = deque(islice(steps, 2 * MOST_ROUNDS), 1)[0]
    assert (found.heroes_win.runs, found.rounds_at(0.5)) == (0, 0)
    next(steps)
    assert (found.heroes_win, found.rounds_at(0.5)) == (Estimate(1, 0), MOST_ROUNDS)


def test_an_enemy_who_falls_as_an_effect_ends_ends_the_fight(coin):
    coin("set Orc max_life 0", "modify Orc max_life +9999 Shell for 1 round", "clear Orc life", "set Ann life 9999")
    assert coin("forecast").report["chance"] == 1


def test_too_many_turns_end_it_with_a_wider_margin():
    assert Forecast(Estimate(10, 5)).progress < 0.1
    assert Forecast(Estimate(10, 5), turns=10**6).progress == 1


def best_attack(gm):
    return Chooser(gm.state, gm.unit("Ann"), [gm.unit("Orc")], []).best().action.kind


def test_the_best_attack(plain):
    plain("give Ann Elven bow")
    assert best_attack(plain) == "shoot"
    plain("give Ann spell Nova kind shoot_chant bonus 6 effect damage cooldown 2")
    assert (best_attack(plain), stats(plain, "Ann", "shoot_chant")) == ("spell", 15)
    plain("fight", "cast Ann on Orc dice 2 9")
    assert best_attack(plain) == "shoot"


def test_refusals(coin):
    assert "at least one standing" in coin.refused("forecast Ann", Impossible)
    coin("add 199 Goblin")
    assert "at most 200" in coin.refused("forecast", Impossible)


@pytest.mark.parametrize(("runs", "hits", "margin"), [(100, 50, 0.0962), (100, 0, 0.0370), (1064, 532, 0.03)])
def test_the_margin_is_that_of_the_wilson_interval(runs, hits, margin):
    assert Estimate(runs, hits).margin == pytest.approx(margin, abs=1e-4)


def test_an_ability_counts(coin):
    coin("delete Orc", "set Ann life 9999")
    ghost = creatures.find("Ghost")
    played = islice(forecast(*with_party(coin.state, [(ghost, 1)])), 1000)
    assert deque(played, 1)[0].heroes_win.hits == 0
