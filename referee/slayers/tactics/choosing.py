"""Choosing the best of what a character can do, against those whom it knows of."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest

from referee.base.errors import RefereeError
from referee.base.text import Text
from referee.slayers.commands.combat import using
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Spent
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.model.vocabulary import Summon
from referee.slayers.queries.combat import areas, deeds, options, readiness, targeting, turn
from referee.slayers.queries.combat.deeds import Means
from referee.slayers.queries.combat.options import Option
from referee.slayers.queries.combat.plans import Plan, Strike
from referee.slayers.queries.effects import uses
from referee.slayers.queries.maps import space
from referee.slayers.tactics.approach import STAY, Footwork, Walk
from referee.slayers.tactics.worth import needs_healing, worth

# What is left of a deed's worth if the spell or weapon must first be changed, and for each metre to be walked.
_AFTER_A_CHANGE, _FOR_A_METRE = 0.5, 0.9
# And if it means walking away from an enemy at its side.
_LEAVING_A_MELEE = 0.3
# At the table, a creature likes to use the spells and abilities that it is known for.
_FOR_A_SPECIALITY = 1.6
# So many of the nearest are weighed as targets, or as the centres of an area.
_MOST_WEIGHED, _MOST_CENTRES = 4, 2
# Of the spells that are not active, so many of the strongest are weighed.
_MOST_CHANGES = 8
# Off the map, so many enemies stand close enough together for an area.
CAUGHT_OFF_THE_MAP = 3


@dataclass(frozen=True)
class Move:
    means: Means
    name: Text | str
    walk: Walk = STAY
    plan: Plan | None = None
    worth: float = 0


@dataclass
class Habits:
    """What a forecast keeps of one character in one form."""

    options: list[Option] | None = None
    # `usual_worth` against the present target.
    usual_worth: Callable[[Means, bool], tuple[float, int]] | None = None


def perform(play: SlayersPlay, unit_id: int, move: Move) -> None:
    """Without its walk."""
    if move.plan is None:
        using.perform(play, unit_id, move.means, count=1)
    else:
        strike = move.plan.strike
        targets = (strike.target, *strike.others)
        using.perform(play, unit_id, move.means, targets, strike.at, strike.edits, strike.undefendable, count=1)


class Chooser:
    """The likeliest enemies and friends come first."""

    def __init__(
        self,
        state: SlayersState,
        unit: Character,
        enemies: Sequence[Character],
        friends: Sequence[Character],
        habits: Habits | None = None,
    ) -> None:
        """With `habits` it is a forecast: the first enemy is the target, and nothing is summoned or used up."""
        self.state, self.unit, self.enemies, self.friends = state, unit, enemies, friends
        self.footwork, self._is_forecast = Footwork(state, unit), habits is not None
        self._habits = habits or Habits()
        if self._habits.options is None:
            found = (
                option for option in options.options(state, unit) if option.kind != "manoeuvre" and not option.why_not
            )
            self._habits.options = [option for option in found if not (habits and option.means.kind == "thing")]
        self.options = self._habits.options

    def recovery(self) -> Move | None:
        """Breaking free, or picking up the weapon if it holds none."""
        unit = self.unit
        is_unarmed = not any(weapon.ready for weapon in unit.weapons)
        dropped = {weapon.name for weapon in unit.weapons if is_unarmed}
        for option in self.options:
            if option.means.kind == "escape" and (unit.has("cannot_act") or unit.has("cannot_attack")):
                return Move(option.means, option.name)
            if option.means.kind == "ready" and option.means.key in dropped and unit.attack != "spell":
                return Move(option.means, option.name)
        return None

    def free_moves(self) -> list[Move]:
        """What takes no action and costs no life, such as spreading fear."""
        free = (
            option
            for option in self.options
            if option.free and option.is_planned and not option.helps and option.kind != "item"
        )
        moves = (self._best_of(option, may_walk=False) for option in free if self._costs_no_life(option))
        return [move for move in moves if move]

    def best(self) -> Move | None:
        weighed = [
            option for option in self.options if option.is_planned and not option.free and self._costs_no_life(option)
        ]
        others = (option for option in self.options if option.means.kind == "switch")
        weighed += nlargest(_MOST_CHANGES, others, lambda option: (option.harms, option.value or 0))
        if self._habits.usual_worth and weighed[1:]:
            likeliest = sorted(weighed, key=partial(self._estimate, self._habits.usual_worth), reverse=True)
            return next(filter(None, map(self._move_of, likeliest)), None)
        return max(filter(None, map(self._move_of, weighed)), key=lambda move: move.worth, default=None)

    def attack_in_place(self) -> Move | None:
        moves = (self._best_of(option, may_walk=False) for option in self.options if option.kind == "attack")
        return max(filter(None, moves), key=lambda move: move.worth, default=None)

    def further_attack(self) -> Move | None:
        """For one who has acted, and has attacks left."""
        planned = (option for option in self.options if option.is_planned and not option.free and not option.helps)
        moves = (
            self._best_of(option) for option in planned if options.attacks_left(self.state, self.unit, option.means)
        )
        return max(filter(None, moves), key=lambda move: move.worth, default=None)

    def declarations(self, move: Move) -> list[Move]:
        """The talents that would count for this roll."""
        waiting = (
            option for option in self.options if option.means.kind == "entry" and not option.is_planned and option.free
        )
        found, plan = [], move.plan
        for option in (
            (option for option in waiting if not option.declared and self._costs_no_life(option)) if plan else ()
        ):
            key, state = option.means.key, self.footwork.after(move.walk)
            unit = state.units[self.unit.id]
            declaring = unit.but(spent={**unit.spent, key: Spent(declared=1)})
            if plan and key in targeting.plan(_with(state, declaring), plan.strike).spends:
                found.append(Move(option.means, option.name))
        return found

    def _move_of(self, option: Option) -> Move | None:
        return self._change_to(option) if option.means.kind == "switch" else self._in_hand(self._best_of(option))

    def worth_of(self, means: Means) -> float:
        move = self._best_of(options.of_deed(self.state, deeds.deed_of(self.unit, means), "other"))
        return move.worth if move else 0

    def _estimate(self, usual_worth: Callable[[Means, bool], tuple[float, int]], option: Option) -> float:
        """A forecast has no time to plan everything in every turn, so it goes by what a deed is usually worth."""
        is_change = option.means.kind == "switch"
        if is_change and any(spell.cooling for spell in self.unit.spells if spell.key == option.means.key):
            return 0
        means = Means("spell", option.means.key) if is_change else option.means
        each, caught = usual_worth(means, option.helps and bool(self.friends))
        return each * min(caught, len(self.enemies)) * (_AFTER_A_CHANGE if is_change else 1)

    def _in_hand(self, move: Move | None) -> Move | None:
        """By the combat details, changing between a bow and a blade takes the action."""
        weapon = move.plan.deed.weapon if move and move.plan and move.plan.deed.of is None else None
        if not (move and weapon and self.state.rules.combat_details) or weapon.natural:
            return move
        if turn.holds_bow(self.state, self.unit) == (weapon.kind == "shoot"):
            return move
        walk = STAY if move.walk.running else move.walk
        return Move(Means("ready", weapon.name), weapon.title, walk, worth=move.worth * _AFTER_A_CHANGE)

    def _costs_no_life(self, option: Option) -> bool:
        found = uses.usable(self.unit).get(option.means.key) if option.means.kind == "entry" else None
        return found is None or found[1].life == "0"

    def _change_to(self, option: Option) -> Move | None:
        unit, key = self.unit, option.means.key
        changed = _with_active(unit, key)
        state = _with(self.state, changed)
        casting = options.of_deed(state, deeds.deed_of(changed, Means("spell", key)), "spell")
        later = None if casting.why_not else self._best_of(casting, Footwork(state, changed), most=1)
        return later and Move(option.means, option.name, worth=later.worth * _AFTER_A_CHANGE)

    def _best_of(
        self, option: Option, footwork: Footwork | None = None, may_walk: bool = True, most: int = _MOST_WEIGHED
    ) -> Move | None:
        footwork = footwork or self.footwork
        deed, moves = deeds.deed_of(footwork.unit, option.means), []
        if self._is_forecast and any(isinstance(effect, Summon) for effect in deed.use.effects):
            return None
        liking = _FOR_A_SPECIALITY if option.kind in ("spell", "ability") and not self._is_forecast else 1
        for target in self._weighed(option, most if may_walk and not self._is_forecast else 1):
            walk = footwork.within_range(deed, target) if may_walk else STAY
            if walk is not None:
                state = footwork.after(walk)
                try:
                    plan = targeting.plan(state, self._strike(state, option, target))
                    weight = worth(plan) * liking * self._left_after(walk)
                    moves.append(Move(option.means, option.name, walk, plan, weight))
                except RefereeError:
                    # Values past the limits of a roll, or of exact odds, are the GM's to play.
                    continue
        return max((move for move in moves if move.worth > 0), key=lambda move: move.worth, default=None)

    def _left_after(self, walk: Walk) -> float:
        is_engaged = walk.way and any(enemy.at and space.steps_between(self.unit, enemy) <= 1 for enemy in self.enemies)
        return _FOR_A_METRE**walk.metres * (_LEAVING_A_MELEE if is_engaged else 1)

    def _weighed(self, option: Option, most: int) -> Iterator[Character]:
        if not option.helps:
            yield from self.enemies[: most if option.aim == "unit" else min(most, _MOST_CENTRES)]
        else:
            yield self.unit
            if option.aim != "none":
                yield from [friend for friend in self.friends if needs_healing(friend)][:_MOST_WEIGHED]

    def _strike(self, state: SlayersState, option: Option, target: Character) -> Strike:
        unit = state.units[self.unit.id]
        strike = readiness.strike_of(unit, option.means, () if option.aim == "none" else (target.id,))
        if option.aim in ("none", "unit") or option.helps or (option.aim == "point" and unit.at and target.at):
            return strike
        deed, most = deeds.deed_of(unit, option.means), option.most_targets or CAUGHT_OFF_THE_MAP
        others = (enemy for enemy in self.enemies if enemy.id != target.id and areas.suits(deed, enemy))
        in_range = [unit.id for unit in others if not areas.out_of_reach(state, deed, unit)]
        return replace(strike, others=tuple(in_range[: most - 1]))


def usual_worth(state: SlayersState, unit_id: int, target_id: int, means: Means, is_hurt: bool) -> tuple[float, int]:
    """What a deed is worth against one target when both are fresh, and how many enemies it can catch.

    `is_hurt` gives a healing someone to heal.
    """
    unit, target = state.units[unit_id].refreshed(), state.units[target_id].refreshed().but(conditions=())
    unit = _with_active(unit, means.key) if means.kind == "spell" else unit
    unit = unit.with_life(1) if is_hurt else unit
    deed = deeds.deed_of(unit, means)
    is_single = deed.helps or deed.use.area is None or deed.use.area.shape == "around"
    found = Chooser(_with(_with(state, unit), target), unit, [target], [], Habits([])).worth_of(means)
    return found, 1 if is_single else areas.most_targets(deed) or CAUGHT_OFF_THE_MAP


def _with_active(unit: Character, key: str) -> Character:
    return unit.but(spells=tuple(spell.but(ready=spell.key == key) for spell in unit.spells))


def _with(state: SlayersState, unit: Character) -> SlayersState:
    return state.but(units={**state.units, unit.id: unit})
