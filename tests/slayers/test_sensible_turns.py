"""Every creature that ships plays its suggested turns, which must be legal and must make sense."""

import random

import pytest

from referee.console import typed
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.slayers.game import SLAYERS
from referee.slayers.queries.characters import bestiary
from referee.slayers.tactics import playing
from referee.slayers.tactics.suggestion import suggest

PARTS = 4
ROUNDS = 2


class Skirmish:
    """One creature, with a friend, against three heroes who only stand there. It is saved nowhere."""

    def __init__(self, creature, gap, rules="rulebook"):
        self.state, self.steps, self.seed = SLAYERS.begin("Skirmish", 1), 0, creature
        self.type(f"rules {rules}", "map resize 40 20", f'add "{creature}" at 2 8')
        self.id = max(self.state.units)
        self.type(
            f'sheet "{self.unit.name}" side foe', "add foe Friend", "place Friend 2 1", "condition Friend helpless"
        )
        for name, y in (("Ann", 7), ("Bob", 9), ("Cid", 14)):
            self.type(f"add hero {name}", f"set {name} max_life 300", f"place {name} {1 + self.unit.span + gap} {y}")
        self.type(f'set "{self.unit.name}" initiative 50', "fight")

    @property
    def unit(self):
        return self.state.units[self.id]

    def is_stone(self, name):
        return any(unit.name == name and unit.has("petrified") for unit in self.state.units.values())

    def type(self, *lines):
        for line in lines:
            command = typed.parse(line, "slayers", self.state)
            self.do(command, command.faces, command.force)

    def do(self, command, faces=(), forced=False):
        """A refusal is raised."""
        self.steps += 1
        play = Play(self.state, Dice(f"{self.seed}/{self.steps}", faces), forced)
        SLAYERS.run(play, command)
        self.state = play.state
        return play

    def play_turn(self):
        """Gives the keys of the spells that were cast."""
        with pytest.MonkeyPatch.context() as patch:
            # The turn is kept, so that it can be looked at.
            patch.setattr(playing.rounds, "next_turn", lambda play: None)
            self.do(playing.play_turn)
        spells = self.state.fight.turn.spells if self.state.fight else ()
        self.type("next")
        while self.unit.standing and self.state.active.id != self.id:
            self.type("next")
        return spells


@pytest.mark.parametrize("part", range(PARTS))
def test_every_creature_acts_legally_and_to_some_purpose(part):
    chance = random.Random(part)
    for creature in sorted(creature.name for creature in bestiary.shipped())[part::PARTS]:
        fight = Skirmish(creature, chance.choice((1, 3, 9)), chance.choice(("rulebook", "jsdsh")))
        fight.type("condition Bob petrified")
        for _ in range(ROUNDS):
            if not fight.unit.standing or fight.is_stone("Ann"):
                break
            found = suggest(fight.state)
            assert not found.is_idle or fight.unit.value("walk") < 1, (creature, str(found.reason))
            for plan in (move.plan for move in (*found.first, found.move) if move and move.plan):
                assert plan.refusal is None, creature
                assert plan.means.helps or any(_is_worth_it(fight.unit, part.target) for part in plan.each), creature
            if found.walk.way and any(owned.entry.key == "flight" for owned in fight.unit.abilities):
                assert found.first[0].action.key == "flight", creature
            spells = fight.play_turn()
            assert len(spells) == len(set(spells)), creature


def _is_worth_it(unit, target):
    return target.opposes(unit) and not target.has("petrified")


def test_the_eyeball_casts_five_different_spells():
    assert len(set(Skirmish("Eyeball", 3).play_turn())) == 5


def test_an_eagle_dives_on_whom_it_could_not_reach_on_foot():
    fight = Skirmish("Eagle", 14)
    found = suggest(fight.state)
    assert [str(move.name) for move in found.first] == ["Flight"]
    assert found.plan.counted("dive") == 1


def test_the_medusa_leaves_statues_alone():
    fight = Skirmish("Medusa", 2)
    fight.type("condition Ann Bob Cid petrified")
    assert suggest(fight.state).is_idle


def under_a_spell(spell):
    """Cid casts it on an orc, out of his turn."""
    fight = Skirmish("Orc", 1)
    fight.type("sheet Cid level 4 spirit 12 mind 6", f"give Cid {spell}", "force cast Cid on Orc dice 3")
    return fight


def test_a_controlled_foe_turns_on_its_friend():
    assert [target.name for target in suggest(under_a_spell("Obey").state).targets] == ["Friend"]


def test_a_terrified_foe_runs_from_the_caster():
    fight = under_a_spell("Terror")
    found = suggest(fight.state)
    assert found.walk.running and found.move is None
    assert found.walk.way[-1][1] < fight.unit.at[1]


def test_a_foe_walks_around_a_wall_of_fire():
    fight = Skirmish("Zombie", 4)
    fight.type("sheet Ann spirit 12 mind 5", "give Ann Wall of fire", "force cast Ann at 4 7 dice 3")
    fight.play_turn()
    assert fight.unit.at != (2, 8) and fight.unit.life == fight.unit.max_life
