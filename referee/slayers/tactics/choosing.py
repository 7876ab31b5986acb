"""Choosing the best of what a character can do, against those whom it knows of."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from heapq import nlargest

from referee.base.errors import RefereeError
from referee.base.text import Text
from referee.slayers.model.character import Character
from referee.slayers.model.entries import Spent
from referee.slayers.model.state import SlayersState
from referee.slayers.model.vocabulary import Modify, State, Summon, Use
from referee.slayers.queries.combat import areas, options, targeting
from referee.slayers.queries.combat.actions import Action, ActionKind
from referee.slayers.queries.combat.means import means_of
from referee.slayers.queries.combat.options import Option
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.combat.turn import holds_bow
from referee.slayers.queries.effects import uses
from referee.slayers.queries.maps import space
from referee.slayers.tactics.approach import STAY, Footwork, Walk
from referee.slayers.tactics.worth import needs_healing, worth

# What is left of a move's worth if the spell or weapon must first be changed, and for each metre to be walked.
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

UsualWorth = Callable[[ActionKind, str, bool], tuple[float, int]]
# In one turn. A hydra has six attacks, and a change of spell may leave the action.
MOST_ACTIONS = 12


@dataclass(frozen=True)
class Move:
    """An action, with the walk that comes before it and what the two are worth."""

    action: Action
    name: Text | str
    walk: Walk = STAY
    plan: Plan | None = None
    worth: float = 0


@dataclass
class Habits:
    """What a forecast keeps of one character in one form."""

    options: list[Option] | None = None
    # `usual_worth` against the present target.
    usual_worth: UsualWorth | None = None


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
        self.footwork = Footwork(state, unit)
        self._is_forecast = habits is not None
        self._habits = habits or Habits()
        if self._habits.options is None:
            self._habits.options = list(filter(self._considers, options.options(state, unit)))
        self.options = self._habits.options

    def recovery(self) -> Move | None:
        """Breaking free, or picking up the weapon if it holds none."""
        unit = self.unit
        is_unarmed = not any(weapon.ready for weapon in unit.weapons)
        dropped = {weapon.name for weapon in unit.weapons if is_unarmed}
        for option in self.options:
            if option.action.kind == "escape" and (unit.has("cannot_act") or unit.has("cannot_attack")):
                return Move(option.action, option.name)
            if option.action.kind == "ready" and option.action.key in dropped and unit.attack != "spell":
                return Move(option.action, option.name)
        return None

    def free_moves(self) -> list[Move]:
        """What takes no action, such as spreading fear."""
        free = (option for option in self.options if option.free and option.is_planned and option.kind != "item")
        return list(filter(None, (self._best_of(option, may_walk=False) for option in free if not option.helps)))

    def best(self) -> Move | None:
        changes = (option for option in self.options if option.action.kind == "switch")
        weighed = [*self._actions(), *nlargest(_MOST_CHANGES, changes, lambda spell: (spell.harms, spell.value or 0))]
        if self._habits.usual_worth and weighed[1:]:
            likeliest = sorted(weighed, key=partial(self._estimate, self._habits.usual_worth), reverse=True)
            return next(filter(None, map(self._move_of, likeliest)), None)
        return _worthiest(map(self._move_of, weighed))

    def can_wound(self) -> bool:
        moves = (self._best_of(option) for option in self._actions() if not option.helps)
        return any(move and move.plan and move.plan.harms and move.plan.odds.wound > 0 for move in moves)

    def attack_in_place(self) -> Move | None:
        return _worthiest(self._best_of(option, may_walk=False) for option in self.options if option.kind == "attack")

    def further_attack(self) -> Move | None:
        """For one who has acted, and has attacks or spells left."""
        offered = (option for option in self._actions() if option.kind == "spell" or not option.helps)
        left = (option for option in offered if options.attacks_left(self.state, self.unit, option.action))
        return _worthiest(map(self._best_of, left))

    def haste(self) -> Move | None:
        """What makes it faster at no cost, such as taking to the air."""
        for option in self.options:
            if option.free and option.is_planned and option.action.kind == "entry" and option.left is None:
                means = means_of(self.unit, option.action)
                if _quickens(means.use) and all(lasting.key != means.key for lasting in self.unit.lasting):
                    return Move(option.action, option.name)
        return None

    def declarations(self, move: Move) -> Iterator[Move]:
        """The talents that would count for this roll."""
        if move.plan is None:
            return
        for option in self.options:
            if option.action.kind == "entry" and option.free and not (option.is_planned or option.declared):
                key, state = option.action.key, self.footwork.after(move.walk)
                unit = state.units[self.unit.id]
                declaring = unit.but(spent={**unit.spent, key: Spent(declared=1)})
                if key in targeting.plan(_with(state, declaring), move.action).spends:
                    yield Move(option.action, option.name)

    def worth_of(self, action: Action) -> float:
        move = self._best_of(options.option_for(self.state, self.unit, action, "other"))
        return move.worth if move else 0

    def _considers(self, option: Option) -> bool:
        """Nothing that costs life is chosen for anyone."""
        action = option.action
        costs_life = action.kind == "entry" and uses.usable(self.unit)[action.key][1].life != "0"
        is_used_up = self._is_forecast and action.kind == "thing"
        return not (option.kind == "manoeuvre" or option.why_not or costs_life or is_used_up)

    def _actions(self) -> Iterator[Option]:
        return (option for option in self.options if option.is_planned and not option.free)

    def _move_of(self, option: Option) -> Move | None:
        return self._change_to(option) if option.action.kind == "switch" else self._in_hand(self._best_of(option))

    def _estimate(self, usual_worth: UsualWorth, option: Option) -> float:
        """A forecast has no time to plan everything in every turn, so it goes by what an action is usually worth."""
        kind, key, left = option.action.kind, option.action.key, 1.0
        if kind == "switch":
            if any(spell.cooling for spell in self.unit.spells if spell.key == key):
                return 0
            kind, left = "spell", _AFTER_A_CHANGE
        each, caught = usual_worth(kind, key, option.helps and bool(self.friends))
        return each * min(caught, len(self.enemies)) * left

    def _in_hand(self, move: Move | None) -> Move | None:
        """By the combat details, changing between a bow and a blade takes the action."""
        weapon = move.plan.means.weapon if move and move.plan and move.plan.means.of is None else None
        if not (move and weapon and self.state.rules.combat_details) or weapon.natural:
            return move
        if holds_bow(self.state, self.unit) == (weapon.kind == "shoot"):
            return move
        walk = STAY if move.walk.running else move.walk
        return Move(Action(self.unit.id, "ready", weapon.name), weapon.title, walk, worth=move.worth * _AFTER_A_CHANGE)

    def _change_to(self, option: Option) -> Move | None:
        changed = _with_active(self.unit, option.action.key)
        state = _with(self.state, changed)
        casting = options.option_for(state, changed, replace(option.action, kind="spell"), "spell")
        later = None if casting.why_not else self._best_of(casting, Footwork(state, changed), most=1)
        return later and Move(option.action, option.name, worth=later.worth * _AFTER_A_CHANGE)

    def _best_of(
        self, option: Option, footwork: Footwork | None = None, may_walk: bool = True, most: int = _MOST_WEIGHED
    ) -> Move | None:
        footwork = footwork or self.footwork
        means, moves = means_of(footwork.unit, option.action), []
        if self._is_forecast and any(isinstance(effect, Summon) for effect in means.use.effects):
            return None
        liking = _FOR_A_SPECIALITY if option.kind in ("spell", "ability") and not self._is_forecast else 1
        for target in self._weighed(option, most if may_walk and not self._is_forecast else 1):
            walk = footwork.within_range(means, target) if may_walk else STAY
            if walk is None:
                continue
            state = footwork.after(walk)
            # Values past the limits of a roll, or of exact odds, are the GM's to play.
            with suppress(RefereeError):
                plan = targeting.plan(state, self._aimed(state, option, target))
                moves.append(Move(plan.action, option.name, walk, plan, worth(plan) * liking * self._left_after(walk)))
        return _worthiest(move for move in moves if move.worth > 0)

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

    def _aimed(self, state: SlayersState, option: Option, target: Character) -> Action:
        unit = state.units[self.unit.id]
        if option.aim == "none":
            return option.action
        if option.aim == "unit" or option.helps or (option.aim == "point" and unit.at and target.at):
            return option.action.against(target.id)
        means, most = means_of(unit, option.action), option.most_targets or CAUGHT_OFF_THE_MAP
        others = (enemy for enemy in self.enemies if enemy.id != target.id and areas.suits(means, enemy))
        in_range = [enemy.id for enemy in others if not areas.out_of_reach(state, means, enemy)]
        return option.action.against(target.id, *in_range[: most - 1])


def usual_worth(
    state: SlayersState, unit_id: int, target_id: int, kind: ActionKind, key: str, is_hurt: bool
) -> tuple[float, int]:
    """What an action is worth against one target when both are fresh, and how many enemies it can catch.

    `is_hurt` gives a healing someone to heal.
    """
    unit, target = state.units[unit_id].refreshed(), state.units[target_id].refreshed().but(conditions=())
    unit = _with_active(unit, key) if kind == "spell" else unit
    unit = unit.with_life(1) if is_hurt else unit
    action = Action(unit_id, kind, key)
    means = means_of(unit, action)
    is_single = means.helps or means.use.area is None or means.use.area.shape == "around"
    found = Chooser(_with(_with(state, unit), target), unit, [target], [], Habits([])).worth_of(action)
    return found, 1 if is_single else areas.most_targets(means) or CAUGHT_OFF_THE_MAP


def can_harm(state: SlayersState, unit: Character, target: Character) -> bool:
    """With any weapon, ability or spell, also one that it would have to change to."""
    for form in (unit, *(_with_active(unit, spell.key) for spell in unit.spells if not spell.ready)):
        chooser = Chooser(_with(state, form), form, [target], [], Habits())
        if chooser.can_wound():
            return True
    return False


def _worthiest(moves: Iterable[Move | None]) -> Move | None:
    return max(filter(None, moves), key=lambda move: move.worth, default=None)


def _with_active(unit: Character, key: str) -> Character:
    return unit.but(spells=tuple(spell.but(ready=spell.key == key) for spell in unit.spells))


def _with(state: SlayersState, unit: Character) -> SlayersState:
    return state.but(units={**state.units, unit.id: unit})


def _quickens(use: Use) -> bool:
    lasting = (effect for state in use.effects if isinstance(state, State) for effect in state.effects)
    is_certain = use.range == "self" and not (use.roll or use.value or use.cooldown)
    return is_certain and any(isinstance(effect, Modify) and "walk" in effect.what for effect in lasting)
