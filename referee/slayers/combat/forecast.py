"""How a fight will go, found by playing it many times with the real rules on a copy."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from referee.base.caching import remembered
from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.dice.estimate import Estimate
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.slayers.characters import roster
from referee.slayers.characters.character import AttackKind, Character
from referee.slayers.combat import attacks, initiative, rounds
from referee.slayers.combat.targeting import Plan, Strike, plan
from referee.slayers.state import SlayersPlay, SlayersState

# A fight that lasts longer counts as not won.
MOST_ROUNDS = 100
MOST_CHARACTERS = 200
# After so many turns in all, a forecast makes do with the margin that it has reached.
MOST_TURNS = 300_000
# More would only lengthen the garbage collector's pauses.
_PLANS_KEPT = 1_000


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
    arena = Arena(state, unit_ids)
    found = Forecast(falls={unit.id: Estimate() for unit in arena.start.units.values() if unit.side == "hero"})
    while found.progress < 1:
        play = arena.fresh(found.heroes_win.runs)
        turns = 0
        for _ in arena.fight(play, random.Random(found.heroes_win.runs)):
            turns += 1
            yield found
        found.turns += turns
        units = play.state.units
        found.heroes_win.add({unit.side for unit in units.values() if unit.standing} == {"hero"})
        for hero, falls in found.falls.items():
            falls.add(not units[hero].standing)
        found.rounds[min(initiative.fight_of(play.state).round, MOST_ROUNDS)] += 1
    yield found


def best_attack(unit: Character) -> AttackKind:
    """The highest of melee, a shot with a ranged weapon, and an active damage spell that is not cooling down."""
    values: dict[AttackKind, float] = {"melee": unit.value("melee")}
    if unit.weapon("shoot") or unit.attack == "shoot":
        values["shoot"] = unit.value("shoot")
    if (spell := unit.spell) and spell.effect == "damage" and not spell.cooling:
        values["spell"] = unit.value(spell.kind)
    elif unit.attack == "shoot_chant" and not spell:
        values["shoot_chant"] = unit.value("shoot_chant")
    return max(values, key=values.__getitem__)


class Arena:
    """The chosen characters as they are now, off the map, so that everyone is in reach of everyone."""

    def __init__(self, state: SlayersState, unit_ids: Sequence[int]) -> None:
        units = {key: _unplaced(state.units[key]) for key in sorted(unit_ids) if state.units[key].standing}
        if len({unit.side for unit in units.values()}) < 2:
            raise Impossible("forecast.needs_both_sides")
        if len(units) > MOST_CHARACTERS:
            raise Impossible("forecast.too_many", limit=MOST_CHARACTERS)
        self.start = SlayersState(title=state.title, rules=state.rules, units=units)
        self._opponents = {side: [key for key in units if units[key].side != side] for side in ("hero", "foe")}
        self._plans: dict[tuple[str, str], Plan] = {}

    def fresh(self, run: int) -> SlayersPlay:
        play = Play(self.start, Dice(f"forecast/{run}"))
        play.keeps_log = False
        return play

    def fight(self, play: SlayersPlay, chance: random.Random) -> Iterator[None]:
        """Each attacks a random standing enemy. Getting up, or picking up what was fumbled, takes a turn."""
        rounds.start(play)
        while (unit := play.state.active) and initiative.fight_of(play.state).round <= MOST_ROUNDS:
            enemies = self.enemies(play.state, unit)
            if not enemies:
                return
            if not self.recover(play, unit):
                target = enemies[int(chance.random() * len(enemies))]
                attacks.carry_out(play, self._plan(play.state, unit, target))
                if len(enemies) == 1 and not play.state.units[target.id].standing:
                    return
            if _form(play.state.units[unit.id]) != _form(unit):
                initiative.reseat(play, [unit.id], secrets_count=False)
            rounds.next_turn(play)
            yield

    def enemies(self, state: SlayersState, unit: Character) -> list[Character]:
        units = state.units
        return [other for key in self._opponents[unit.side] if (other := units[key]).standing]

    def recover(self, play: SlayersPlay, unit: Character) -> bool:
        """Undoes one fumble, and says whether there was any."""
        first = self.start.units[unit.id]
        if not play.state.rules.combat_details or (_form(unit) == _form(first) and not unit.conditions):
            return False
        for slot in ("weapons", "spells"):
            for index, (was, now) in enumerate(zip(getattr(first, slot), getattr(unit, slot), strict=True)):
                if was.ready and not now.ready:
                    roster.ready(play, unit.id, slot, index)
                    return True
        if "prone" in unit.conditions:
            roster.set_condition(play, unit.id, "prone", False)
            return True
        return False

    def _plan(self, state: SlayersState, unit: Character, target: Character) -> Plan:
        """Planning is the dearest part of a turn, and the same two meet in the same form again and again."""
        pair = (_form(unit), _form(target))
        if pair not in self._plans:
            if len(self._plans) >= _PLANS_KEPT:
                del self._plans[next(iter(self._plans))]
            self._plans[pair] = plan(state, Strike(unit.id, target.id, best_attack(unit)))
        return self._plans[pair]


@remembered("life_left", "slayer_points")
def _form(unit: Character) -> str:
    """The same whenever a character is the same in all but life and slayer points."""
    return repr(dict(unit))


def _unplaced(unit: Character) -> Character:
    """Timers count from the new fight's first round."""
    modifiers = tuple(m.but(timer=m.timer.but(turn_of=None, counted_in=1)) if m.timer else m for m in unit.modifiers)
    spells = tuple(s.but(cooling=s.cooling.but(turn_of=None, counted_in=1)) if s.cooling else s for s in unit.spells)
    return unit.but(map=None, at=None, modifiers=modifiers, spells=spells)
