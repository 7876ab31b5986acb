"""Every talent, spell and ability is used in a random fight, as the window would use it, and all is undone."""

import random
from contextlib import suppress
from functools import partial

import pytest

from referee.base.errors import RefereeError
from referee.base.text import set_language
from referee.console import typed
from referee.engine.questions import ChoiceNeeded
from referee.slayers.book import creatures, rulebook
from referee.slayers.commands.characters import learning, pack
from referee.slayers.commands.combat import using
from referee.slayers.model.gear import Spell
from referee.slayers.queries.characters import learnable
from referee.slayers.queries.combat import options, saves, targeting
from referee.slayers.queries.combat.actions import Action
from tests.slayers.asking import at_once

FIGHTS = 12
ENTRIES = [entry for kind in rulebook.KINDS for entry in rulebook.entries(kind).values()]
BETWEEN = ["next", "next", "next", "pass 3 rounds", "pass 9 hours", "damage WHO 25", "heal WHO 9", "place WHO X Y"]


class Fight:
    def __init__(self, gm, seed):
        self.gm, self.chance, self.states = gm, random.Random(seed), [gm.state]

    def begin(self):
        foes = self.chance.sample([creature.name for creature in creatures.listed() if creature.span == 1], 2)
        lines = ["map resize 7 7", "add Borin at 2 2", "add Maren at 3 2", "rule conditions_count on"]
        at_once(self.gm, *lines, *(f"add {name} at {x} 3" for x, name in enumerate(foes, 2)), "fight")
        self.states.append(self.gm.state)

    def step(self, command):
        """Questions are answered by chance."""
        answers, head = [], self.gm.table.position.head
        while True:
            try:
                outcome = self.gm.table.perform(command, force=True, choices=answers)
            except ChoiceNeeded as asked:
                answers.append(self.chance.randrange(len(asked.options)))
            else:
                break
        assert all(str(entry.text) for entry in outcome.entries)
        self.states += [self.gm.state] * (self.gm.table.position.head - head)

    def anyone(self, but=None):
        return self.chance.choice([key for key, u in self.gm.state.units.items() if key != but and not u.is_summoned])

    def give(self, unit_id, entry, play):
        play.put(*(unit.with_life(unit.max_life) for unit in play.state.units.values() if not unit.standing))
        if entry.kind != "spell":
            choices = list(learnable.choices_for(play.state.units[unit_id], entry)) if entry.choice else [None]
            learning.grant(play, unit_id, entry, 2, (choices or ["smith"])[0])
        elif not learnable.knows(play.state.units[unit_id], entry):
            pack.give(play, unit_id, Spell.of(entry))

    def use(self, entry):
        unit_id = self.anyone()
        self.step(partial(self.give, unit_id, entry))
        state, other = self.gm.state, self.anyone(but=unit_id)
        unit = state.units[unit_id]
        offered = [option for option in options.options(state, unit) if entry.use and option.action.key == entry.key]
        assert offered or not entry.use
        for option in offered:
            action = (Action(unit_id, "spell", entry.key) if entry.kind == "spell" else option.action).against(other)
            if action.kind == "spell" or option.is_planned:
                planned = targeting.plan(state, action)
                assert 0 <= planned.odds.wound <= planned.odds.hit + 1e-9 <= 1.001
                assert all(map(str, (planned.odds_text, *saves.told(planned))))
            self.step(partial(using.perform, action=action))
        a, b = self.chance.sample((unit_id, other), 2)
        self.step(partial(using.perform, action=Action(a, self.chance.choice(("melee", "shoot"))).against(b)))

    def go_on(self):
        line = self.chance.choice(BETWEEN).replace("WHO", f'"{self.gm.state.units[self.anyone()].name}"')
        line = line.replace("X Y", f"{self.chance.randrange(7)} {self.chance.randrange(7)}")
        with suppress(RefereeError):
            self.step(typed.parse(line, "slayers", self.gm.state))


@pytest.mark.parametrize("seed", range(FIGHTS))
def test_every_entry_is_used_and_undone(new_gm, seed):
    fight = Fight(new_gm("slayers", ("jsdsh", "rulebook")[seed % 2]), seed)
    fight.begin()
    set_language(("en", "de", "de")[seed % 3])
    entries = ENTRIES[seed::FIGHTS]
    for entry in fight.chance.sample(entries, len(entries)):
        fight.use(entry)
        fight.go_on()
    fight.gm.reopen()
    for state in reversed(fight.states[1:]):
        assert fight.gm.state == state
        fight.gm.table.undo()
    assert fight.gm.state == fight.states[0]
