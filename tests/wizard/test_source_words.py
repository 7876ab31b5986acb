"""What the source says can be typed and done."""

import pytest

from referee.base.errors import Impossible, Malformed, Refusal
from tests.wizard.dungeons import cost, draw, kind


@pytest.mark.parametrize("place", ["(Z:1, Y:9, X:8)", "(z: 1, y: 9, x: 8)", "X:8 Y:9 Z:1", "(Z=1,Y=9,X=8)", "1 9 8"])
def test_a_place_as_the_source_writes_it(wizard, place):
    wizard("install downward stairs", "excavate left twice", f"Teleport to {place}")
    assert wizard.state.wizard.at == (1, 9, 8)


def test_a_place_needs_each_axis(wizard):
    wizard.refused("teleport to (Z:0, Z:1, X:8)", Malformed)


def test_the_sources_words_and_the_windows(wizard):
    wizard("rule actions 20", "stairs down", "move up", "move down", "dig left twice", "Install Dungeon Core")
    wizard("install magic circle right", "excavate front", "install spike trap")
    assert [kind(wizard, *at) for at in ((1, 9, 7), (1, 9, 8), (1, 8, 8))] == ["core", "circle", "trap"]
    assert "Stairs down" in wizard.refused("move down", Impossible)


def test_the_forest_is_named(wizard):
    assert "Forest of Magic Beasts" in str(wizard("chronicle"))


def test_a_monster_summons_at_step_five_once_a_turn(wizard):
    wizard("define monster Shaman st 1 mhp 50 summons goblin", "add Shaman at 0 5 5", "party C 1 at 0 5 5")
    wizard.refused("summon by Shaman 1", Refusal)
    wizard("progress turn")
    assert (cost(wizard, "summon by Shaman 1"), wizard.unit("Goblin 1").at) == ((10, 0), (0, 5, 5))
    assert "already" in wizard.refused("summon by Shaman 1", Refusal)
    wizard.refused("summon by Goblin 1", Impossible)
    wizard.refused("define monster Shaman summons gnome", Malformed)


def test_the_wizard_is_no_lost_monster(wizard):
    assert "monsters lost 0" in str(wizard("damage Wizard 100", "chronicle"))


def test_a_fallen_monster_is_cleared_away_without_a_line(wizard):
    wizard("rule claim_defeated on", "add goblin at 0 5 5", "party B 1 at 0 5 5", "progress turn")
    assert ("dismissed" in str(wizard("step")), len(wizard.state.units)) == (False, 2)


@pytest.mark.parametrize(("face", "left"), [(86, "trap"), (87, "floor")])
@pytest.mark.parametrize(("setup", "by"), [("party D 1 at 1 0 1", ""), ("party D 1 at 1 0 0", "st 4")])
def test_a_roll_at_a_trap_is_against_its_strength_and_breaks_it(wizard, setup, by, face, left):
    draw(wizard, "<^")
    wizard(setup, f"break trap at 1 0 1 {by} dice {face}")
    assert kind(wizard, 1, 0, 1) == left
