import pytest

from referee.base.errors import Impossible, Refusal
from referee.wizard import mana, terrain
from referee.wizard.places import level
from tests.wizard.dungeons import cost, draw, hp, kind, party


def test_concentration_is_fixed_by_the_seed_and_the_place(new_gm):
    def below(gm):
        return [terrain.concentration(gm.state, place) for place in level(4)]

    gm = new_gm("wizard", seed=5)
    first = below(gm)
    assert {terrain.concentration(gm.state, place) for place in level(0)} == {1}
    assert set(first) == {4, 5, 6}
    gm("paint floor at 4 0 0", "place Wizard at 4 0 0", "excavate east", "landfill west", "excavate west")
    assert below(gm) == first == below(new_gm("wizard", seed=5)) != below(new_gm("wizard", seed=6))


def test_circles_yield_only_with_a_core(wizard):
    draw(wizard, "<3456")
    wizard("place Wizard at 1 0 1", "paint circle at 1 0 2", "paint circle at 1 0 3", "progress turn")
    assert wizard.state.mana == 203
    wizard("paint core at 1 0 4", "progress turn")
    assert [term.amount for term in mana.income(wizard.state)] == [3, 6, 4 + 5]
    assert wizard.state.mana == 203 + 18
    wizard("move to 1 0 4", "progress turn")
    assert wizard.state.mana == 221 + 21


def test_a_turn_has_four_actions_and_unused_ones_lapse(wizard):
    wizard("progress turn", *["summon goblin"] * 4)
    assert wizard.refused("summon goblin", Refusal) == "The wizard has no action left in this turn."
    assert [cost(wizard, line) for line in ("order Goblin 1 follow", "dismiss Goblin 2")] == [(0, 0), (-10, 0)]


def test_a_turn_has_ten_rounds_in_which_nothing_is_built(wizard):
    for number in range(1, 10):
        wizard("step")
        assert (wizard.state.turn, wizard.state.round, wizard.shown()["phase"]) == (1, number, "invasion")
    assert "rounds are under way" in wizard.refused("install downward stairs", Refusal)
    assert "only while a fight waits" in wizard.refused("summon orc", Refusal)
    wizard("step")
    assert (wizard.state.turn, wizard.state.round, wizard.state.phase) == (2, 0, "building")


def test_stop_turn_is_no_step(wizard):
    position = wizard.table.position
    assert str(wizard("stop turn")) == "Play is held where it is."
    assert wizard.table.position == position


def test_no_party_comes_without_a_core(wizard):
    wizard("rule arrival_chance 100", "step")
    assert wizard.state.parties == {}


@pytest.fixture
def awaiting(wizard):
    draw(wizard, "<....^...C")
    wizard("rule arrival_chance 50", "rule stop_at_arrivals on")
    return wizard


def test_a_party_comes_on_fifty_or_less_and_play_can_stop_for_it(awaiting):
    awaiting("progress turn dice 51")
    assert (awaiting.state.turn, awaiting.state.parties) == (2, {})
    awaiting("progress turn dice 50 1 1")
    assert (party(awaiting).at, awaiting.state.round, awaiting.state.phase) == ((0, 0, 0), 0, "invasion")


def test_without_the_stop_a_party_walks_in_at_once(awaiting):
    awaiting("rule stop_at_arrivals off", "step dice 1 1 1")
    assert party(awaiting).at == (1, 0, 0)


@pytest.mark.parametrize(
    ("reputation", "rank", "title", "size", "st", "mhp"),
    [
        (0, "E", "Nameless Hole", 6, 2, 3),
        (30, "D", "Goblin Den", 5, 4, 6),
        (120, "C", "Beast Warren", 5, 8, 12),
        (400, "B", "Dread Labyrinth", 5, 20, 30),
        (1200, "A", "Heroes' Grave", 5, 40, 60),
        (3500, "S", "Abyss", 5, 80, 120),
        (10000, "S2", "Wizard's Throne", 5, 160, 240),
    ],
)
def test_a_party_has_the_dungeons_rank(awaiting, reputation, rank, title, size, st, mhp):
    if reputation:
        awaiting(f"set reputation {reputation - 0.5}")
        assert awaiting.shown()["rank"] != rank
    awaiting(f"set reputation {reputation}", "progress turn dice 1 2 3")
    assert f"(rank {rank}, {title})" in str(awaiting("show"))
    assert [unit["stats"] for unit in awaiting.shown()["units"][1:]] == [{"st": st, "hp": mhp, "mhp": mhp}] * size


def test_party_size_is_rolled_with_d4_at_rank_e_and_d3_above(awaiting):
    awaiting("progress turn dice 1 4 4")
    assert len(awaiting.state.members(party(awaiting))) == 9
    awaiting("undo", "set reputation 30")
    assert "d3" in awaiting.refused("progress turn dice 1 4 4")


def test_play_can_stop_before_a_trap_and_after_a_theft(wizard):
    draw(wizard, "<^o..")
    wizard("rule stop_at_traps on", "rule stop_at_thefts on", "party D 2 at 1 0 0")
    assert "No party is waiting" in wizard.refused("break traps", Impossible)
    wizard("progress turn")
    assert (wizard.state.round, wizard.state.phase, kind(wizard, 1, 0, 1)) == (1, "invasion", "trap")
    wizard.reopen()
    wizard("break traps +10 dice 1 77")
    assert (party(wizard).at, kind(wizard, 1, 0, 1)) == ((1, 0, 1), "floor")
    wizard("progress turn")
    assert (wizard.state.round, party(wizard).loot) == (2, 1)


def test_a_stop_in_the_last_round_adds_no_round(wizard):
    draw(wizard, "<o.")
    wizard("rule stop_at_thefts on", "rule rounds 1", "party D 2 at 1 0 0", "progress turn")
    assert (wizard.state.turn, wizard.state.round) == (1, 1)
    wizard("progress turn")
    assert (wizard.state.turn, wizard.state.phase, party(wizard).at) == (2, "building", (1, 0, 1))


def test_upkeep(wizard):
    draw(wizard, "<.........", "         .")
    wizard("add ogre at 0 5 5", "add orc at 0 5 5", "add goblin at 0 5 5", "add wyvern at 0 5 5", "party B 1 at 0 0 0")
    wizard(*(f"set {name} hp 2" for name in ("Wizard", "Ogre", "Orc", "Goblin", "Veteran")), "set Wyvern hp 58")
    wizard("progress turn")
    assert hp(wizard, "Wizard", "Ogre 1", "Orc 1", "Goblin 1", "Wyvern 1", "Veteran 1") == [12, 5, 3, 2, 60, 2]


def test_a_spring_doubles_healing_within_two_tiles(wizard):
    draw(wizard, "<...")
    wizard("paint healing spring at 1 0 3", "paint healing spring at 1 1 2", "place Wizard at 1 0 1")
    wizard("add ogre at 1 0 1", "add ogre at 1 0 0", "add ogre at 0 0 3")
    wizard(*(f"set {name} hp 2" for name in ("Wizard", "Ogre 1", "Ogre 2", "Ogre 3")), "progress turn")
    assert hp(wizard, "Wizard", "Ogre 1", "Ogre 2", "Ogre 3") == [22, 8, 5, 5]


def test_each_turn_is_summed_up_and_kept_for_the_chart(wizard):
    draw(wizard, "<o.")
    wizard("add orc at 1 0 2", "party E 1 at 1 0 0", "progress turn")
    outcome = wizard("progress turn")
    summary = "Turn 1 ends. Adventurers defeated 1, gone home 0; monsters lost 0; stolen 1. Mana 200, reputation 2.5."
    assert summary in str(outcome)
    wizard("progress turn")
    assert [(turn.mana, turn.reputation) for turn in wizard.state.turns.values()] == [(200, 2.5), (201, 2.5)]
