"""How a fight will go, found by playing it many times with the real rules on a copy."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.base.text import Text, text
from referee.dice.estimate import Estimate
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import turn_order
from referee.slayers.queries.maps import marching_order
from referee.slayers.tactics.arena import MOST_CHARACTERS, MOST_ROUNDS, Arena

# After so many turns in all, a forecast makes do with the margin that it has reached.
MOST_TURNS = 300_000


@dataclass
class Forecast:
    heroes_win: Estimate = field(default_factory=Estimate)
    falls: dict[int, Estimate] = field(default_factory=dict)
    rounds: Counter[int] = field(default_factory=Counter)
    turns: int = 0

    @property
    def progress(self) -> float:
        sureness = min(estimate.progress for estimate in (self.heroes_win, *self.falls.values()))
        return max(sureness, min(1.0, self.turns / MOST_TURNS))

    def rounds_at(self, share: float) -> int:
        """The round by which this share of the fights was over."""
        lengths = sorted(self.rounds.elements())
        return lengths[int(share * (len(lengths) - 1))] if lengths else 0

    def lines(self, state: SlayersState) -> list[Text]:
        spread = {"few": self.rounds_at(0.1), "usual": self.rounds_at(0.5), "many": self.rounds_at(0.9)}
        falls = (text("forecast.falls", name=state.units[hero].name, chance=e.text) for hero, e in self.falls.items())
        wins = text("forecast.heroes_win", chance=self.heroes_win.text, runs=self.heroes_win.runs)
        return [wins, text("forecast.rounds", **spread), *falls]


def forecast(state: SlayersState, unit_ids: Sequence[int]) -> Iterator[Forecast]:
    """Yields after every turn, so that it can be paused, and ends when every chance is within the target margin."""
    runs = 0
    for found in endless(state, unit_ids):
        yield found
        if found.heroes_win.runs > runs and found.progress >= 1:
            return
        runs = found.heroes_win.runs


def endless(state: SlayersState, unit_ids: Sequence[int]) -> Iterator[Forecast]:
    arena = Arena(state, unit_ids)
    found = Forecast(falls={unit.id: Estimate() for unit in arena.start.units.values() if unit.is_with_party})
    while True:
        play = arena.fresh(found.heroes_win.runs)
        turns = 0
        for _ in arena.fight(play, random.Random(found.heroes_win.runs)):
            turns += 1
            yield found
        found.turns += turns
        units = play.state.units
        found.heroes_win.add({units[key].is_with_party for key in arena.start.units if units[key].standing} == {True})
        for hero, falls in found.falls.items():
            falls.add(not units[hero].standing)
        found.rounds[min(turn_order.fight_of(play.state).round, MOST_ROUNDS)] += 1
        yield found


def with_party(state: SlayersState, creatures: Sequence[tuple[Character, int]]) -> tuple[SlayersState, list[int]]:
    """The party and its allies as they are now, against so many of each creature, which need not be in the game."""
    foes = [creature for creature, count in creatures for _ in range(min(count, MOST_CHARACTERS + 1))]
    units = {unit.id: unit for unit in marching_order.in_order(state)}
    units |= {key: foe.but(id=key, side="foe") for key, foe in enumerate(foes, state.last_id + 1)}
    return state.but(units=units), list(units)
