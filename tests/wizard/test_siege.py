"""The preset `siege`, and the stop before the core is robbed."""

import pytest

from referee.base.errors import Impossible, Refusal
from referee.wizard import arrivals, chronicle
from referee.wizard.rules import WizardRules
from tests.benchmarks import balance
from tests.benchmarks.wizard_player import Plan
from tests.wizard.dungeons import cost, draw, hp, kind


@pytest.fixture
def siege(wizard):
    """With the figures that a siege of the released formats has, and parties that come by chance."""
    wizard("rules siege", "rule trap_wear 100", "rule repair_price 2", "rule riches_draw 50", "rule fame_draw 0")
    wizard("rule announce_parties off", "rule roles off", "rule traits off", "rule stop_at_sure_fights on")
    wizard("rule study_spells 30", "rule st_share 40")
    return wizard


def test_the_preset_changes_only_rulings_and_another_takes_it_back(wizard):
    before = wizard.state.rules
    wizard("rules siege")
    changed = {rule for rule, value in wizard.state.rules if value != getattr(before, rule)}
    assert changed and {WizardRules().origin(rule) for rule in changed} == {"ruling"}
    assert (next(iter(WizardRules.PRESETS)), wizard.state.rules.preset_name) == ("siege", "siege")
    wizard("rules jsdsh")
    assert wizard.state.rules == before


def test_a_trap_wears_by_the_hp_that_it_takes_and_is_repaired(siege):
    draw(siege, "<.", " .")
    siege("rule st_spread 0", "paint trap 50 at 1 0 1", "party D 2 at 1 0 1", "step dice 1 1", "progress turn")
    # Two novices of 6 HP.
    assert (siege.state.tile((1, 0, 1)).strength, siege.state.tile((1, 0, 1)).worn) == (38, 12)
    siege("place Wizard at 1 1 1")
    assert cost(siege, "repair north") == (24, 1)
    assert (siege.state.tile((1, 0, 1)).strength, siege.state.wizard.at) == (50, (1, 1, 1))
    assert "no worn trap" in siege.refused("repair north", Impossible)


def test_a_trap_that_is_worn_out_lies_idle(siege):
    draw(siege, "<^.")
    siege("rule st_spread 0", "party B 1 at 1 0 0", "step dice 1", "party B 1 at 1 0 0", "step")
    assert (hp(siege, "Veteran 1", "Veteran 2"), kind(siege, 1, 0, 1)) == ([10, 30], "trap")


def test_without_the_preset_a_trap_does_not_wear(wizard):
    draw(wizard, "<^.")
    wizard("party B 1 at 1 0 0", "step dice 1")
    assert wizard.state.tile((1, 0, 1)).strength == 20


@pytest.mark.parametrize(
    ("riches", "more"),
    [
        ("set mana 300", 0),
        ("set mana 500", 2),
        ("set mana 300\nadd dragon at 1 0 1", 2),
        ("set mana 300\npaint trap 100 at 1 0 1", 2),
        ("set mana 300\npaint weapon rack at 1 0 1", 1),
        ("set mana 64500", 30),
    ],
)
def test_riches_draw_half_their_worth_above_300_as_more_members(siege, riches, more):
    draw(siege, "<.C")
    siege("set reputation 400", riches, "rule arrival_chance 100", "rule stop_at_arrivals on", "progress turn dice 1 1")
    assert len(siege.state.members(siege.state.parties[1])) == 2 + more


def test_parties_come_more_often_at_higher_ranks(siege):
    chances = []
    for line in ("set reputation 1200", "set reputation 0\nrule arrival_chance 50", "set reputation 120"):
        siege(line)
        chances.append(arrivals.chance(siege.state))
    assert chances == [0, 50, 80]


def test_adventurers_differ_in_their_split(siege):
    siege("party B 3 at 0 0 0")
    assert sorted((unit.st, unit.mhp) for unit in siege.state.units.values() if unit.party) == [
        (10, 40),
        (20, 30),
        (30, 20),
    ]


def test_study_costs_more_each_time_and_each_subject_counts_alone(siege):
    siege("set mana 1000", "damage Wizard 10")
    assert [cost(siege, f"study {subject}") for subject in ("st", "st", "mhp")] == [(50, 1), (75, 1), (50, 1)]
    assert siege.shown()["units"][0]["stats"] == {"st": 70, "hp": 120, "mhp": 130}
    siege("study spells", "rule st_spread 0", "party S 1 at 0 9 9", "progress turn", "cast bolt")
    assert hp(siege, "Paragon 1") == [120 - 65]
    assert "rounds are under way" in siege.refused("study st", Refusal)


def test_study_needs_its_rule_and_adds_to_an_override(wizard):
    wizard.refused("study st", Refusal)
    wizard("set Wizard st 7", "force study st")
    assert wizard.state.wizard.value("st") == 17


def test_the_top_rank_wins_at_once_and_the_gm_may_play_on(siege):
    siege("set reputation 9999", "party E 1 at 0 9 9", "progress turn")
    assert siege.shown()["won"] is False
    assert "Victory" in str(siege("progress turn"))
    assert [siege.shown()[key] for key in ("won", "phase", "turn")] == [True, "over", 1]
    assert "You may play on" in siege.refused("progress turn", Refusal)
    assert "Turn 1 · The wizard wins" in str(siege("chronicle"))
    siege("play on", "progress turn")
    assert [siege.shown()[key] for key in ("won", "phase", "turn")] == [True, "building", 2]


def test_without_the_preset_the_top_rank_ends_nothing(wizard):
    wizard("set reputation 10000", "progress turn")
    assert (wizard.shown()["won"], wizard.state.phase) == (False, "building")


def test_the_third_lost_core_loses_and_to_overrule_that_is_to_play_on(siege):
    for lost in (1, 2, 3):
        siege("paint core at 1 0 0", "party E 1 at 1 0 0", "progress turn")
        assert (siege.state.cores_lost, siege.state.phase == "over") == (lost, lost == 3)
        news = [str(chronicle.headline(siege.state, event)) for event in chronicle.news(siege.state)]
        assert f"The core is lost ({lost} of 3)" in news
    siege("force progress turn", "set reputation 10000")
    assert (siege.state.phase, siege.shown()["won"]) == ("building", False)


def test_a_dead_wizard_rises_to_play_on(siege):
    siege("damage Wizard 100", "play on")
    assert (siege.state.wizard.life, siege.state.phase, siege.state.ending) == (100, "building", "died")
    siege.refused("play on", Impossible)


@pytest.fixture
def at_core(wizard):
    draw(wizard, "<.C")
    wizard("rule stop_at_core on", "add goblin at 1 0 2", "party C 1 at 1 0 1", "progress turn", "progress turn")
    return wizard


def test_play_stops_when_the_cores_last_guard_falls_and_then_it_is_robbed(at_core):
    assert (at_core.state.phase, kind(at_core, 1, 0, 2), hp(at_core, "Goblin 1")) == ("intervention", "core", [0])
    at_core("step")
    assert (at_core.state.round, kind(at_core, 1, 0, 2)) == (1, "floor")


def test_the_wizard_saves_the_core_by_stepping_in(at_core):
    assert cost(at_core, "teleport to 1 0 2") == (10, 1)
    at_core("progress turn")
    assert (at_core.state.round, at_core.state.fight_waits) == (2, True)
    at_core("progress turn")
    assert (kind(at_core, 1, 0, 2), at_core.state.parties) == ("core", {})


def test_the_defeated_are_claimed_by_themselves(wizard):
    wizard("rule claim_defeated on", "party D 2 at 0 9 9", "progress turn", "step")
    assert (wizard.state.mana, len(wizard.state.units)) == (220, 1)


def test_healing_the_unhurt_is_refused(wizard):
    assert wizard.refused("cast heal", Refusal) == "Wizard is unhurt, so there is nothing to heal."


def test_parties_have_names_that_can_be_typed_and_changed(wizard):
    wizard("rule party_names on", "party E 1 at 0 0 0", "party E 1 at 0 0 1")
    first, second = (party.name for party in wizard.state.parties.values())
    assert first != second and not first.startswith("Party")
    wizard(f"party {first} loot 3", "party 2 name The Regulars")
    assert [(party["name"], party["loot"]) for party in wizard.shown()["parties"]] == [(first, 3), ("The Regulars", 0)]
    wizard.refused("party 1 name the regulars", Impossible)


def test_the_benchmark_plays_a_game_to_its_end():
    idle = Plan(monsters=0, traps=0, study=0, holding_trap=0, intervenes=0, stands_in_front=0)
    assert balance.play(idle, seed=1).ending in ("died", "cores")
