"""What the selected character is about to do, and to whom. The map, the lists, the cards and the pad all share it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from referee.base.caching import remembered
from referee.base.errors import RefereeError
from referee.engine.scene import Square
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import deeds, options, readiness, targeting
from referee.slayers.queries.combat.deeds import Means
from referee.slayers.queries.combat.options import Option
from referee.slayers.queries.combat.plans import Plan, Strike
from referee.slayers.tactics import approach, playing, suggestion
from referee.slayers.tactics.approach import Walk
from referee.slayers.tactics.suggestion import Suggestion
from ui.desk import Job
from ui.slayers.navigation import Navigator


@remembered()
def options_of(state: SlayersState, unit_id: int) -> list[Option]:
    return options.options(state, state.units[unit_id])


class Aiming(QObject):
    # The means or the strike is different, though the state is not.
    changed = Signal()

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        # None is the attack that the character has chosen for good.
        self.means: Means | None = None
        self.strike: Strike | None = None
        self.suggested: Suggestion | None = None
        self._whose: object = None
        self._planned: tuple[SlayersState, Strike, tuple[Walk, Plan]] | None = None

    @property
    def option(self) -> Option | None:
        if (unit := self._view.character) is None or (unit.attack == "spell" and not (unit.spell or self.means)):
            return None
        means = self.means or deeds.means_of(unit, unit.attack)
        return next((option for option in options_of(self._desk.state, unit.id) if option.means == means), None)

    @property
    def is_armed(self) -> bool:
        """Whether the GM has taken a card, so that a left click aims too."""
        return self._view.map.tool.name == "aim"

    @property
    def is_edited(self) -> bool:
        return self.strike is not None and bool(self.strike.edits or self.strike.undefendable)

    @property
    def targets(self) -> tuple[int, ...]:
        strike = self.strike
        is_unnamed = strike is None or (strike.target == strike.attacker and not strike.others and not self._helps)
        return () if strike is None or is_unnamed else (strike.target, *strike.others)

    def follow(self) -> None:
        """A new attacker, attack or turn starts afresh, with the suggestion if there is one."""
        state, unit, was = self._desk.state, self._view.character, self.suggested
        is_wanted = self._desk.settings.suggestions and suggestion.is_wanted(state)
        self.suggested = suggestion.suggest(state) if is_wanted else None
        whose = unit and (unit.id, unit.attack, unit.spell and unit.spell.key, state.fight and state.fight.active)
        is_gone = self.strike and not all(key in state.units for key in (self.strike.target, *self.strike.others))
        is_new = self.suggested is not was and not (self.is_armed or (self.is_edited and self.suggested))
        if is_new and not self.suggested and unit and self.strike and self.strike.means == Means(self.strike.kind):
            # The GM has begun the turn by hand. The target stays, so that the pad does not empty and fill again.
            is_new, self.means = False, None
        if whose != self._whose or is_gone or is_new or (self.means and not self.option):
            self._whose = whose
            self.reset()

    def reset(self) -> None:
        self.means = self.strike = None
        found = self.suggested
        if found and found.plan and found.unit.id == self._desk.selected:
            self.strike = found.plan.strike
            self.means = self.strike.means if found.targets and not found.plan.deed.helps else None
        if self.is_armed:
            self._view.use_tool("select")

    def planned(self, strike: Strike | None = None) -> tuple[Walk, Plan] | None:
        """With the walk up to the target, if it needs one. Raises if there can be no plan."""
        state, strike, found = self._desk.state, strike or self.strike, self.suggested
        if strike is None:
            return None
        if found and found.plan and strike == found.plan.strike:
            return found.walk, found.plan
        if not (self._planned and self._planned[0] is state and self._planned[1] == strike):
            self._planned = state, strike, approach.planned(state, strike)
        return self._planned[2]

    def choose(self, option: Option) -> None:
        """Takes a card in hand. An area about the character itself needs no aiming."""
        self.means, self.strike = option.means, None
        if option.aim in ("none", "units") and not (option.helps and option.aim == "units"):
            self.strike = self._new(()) if option.kind != "manoeuvre" else None

    def put(self, strike: Strike | None) -> None:
        if strike != self.strike:
            self.strike = strike
            self.changed.emit()

    def point_at(self, target: int | None, at: Square | None = None, gently: bool = False) -> Strike | None:
        """`gently` leaves the pad to a target with edits, and does not give it to an unlikely one."""
        if self._view.character is None or (target is None and at is None):
            self.put(None)
            return None
        option, kept = self.option_for(target) or self.option, self.strike
        new = self._new((target,) if target is not None else (), at, option)
        if option and option.aim == "none":
            new = self._new(())
        if kept and replace(kept, edits={}, undefendable=False) == new:
            return kept
        if kept and option and option.aim == "point":
            new = replace(new, edits={n: c for n, c in kept.edits.items() if n == "situation"})
        if not (gently and (self.is_edited or (target is not None and self.option_for(target) is None))):
            self.put(new)
        return new

    def toggle(self, unit_ids: Sequence[int]) -> None:
        """Adds targets, or takes them out again."""
        now = self.targets
        targets = [key for key in (*now, *unit_ids) if (key in now) != (key in unit_ids)]
        self.put(self._new(targets) if targets else None)

    def option_for(self, target: int | None) -> Option | None:
        """What pointing at someone means: the chosen attack or spell, or else the first that suits their side."""
        unit, chosen, state = self._view.character, self.option, self._desk.state
        if unit is None or target is None:
            return chosen
        is_friend = state.units[target].side == unit.side and not state.units[target].is_object
        if chosen and (chosen.helps == is_friend or unit.has("charmed") or unit.has("confused")):
            return chosen
        usual = (
            option
            for option in options_of(state, unit.id)
            if option.kind in ("attack", "spell") and option.aim == "unit"
        )
        return None if self.is_armed else next((option for option in usual if option.helps == is_friend), None)

    def can_aim_at(self, target: int) -> bool:
        """A right click on a friend opens their menu, unless it can mean something that helps."""
        option = self.option_for(target)
        return option is not None and (target not in self._desk.selection or (option.helps and self._helps))

    def target_among(self, unit_ids: Sequence[int]) -> int | None:
        """Whom a right click on a row means, if it means an attack or a spell."""
        if (attacker := self._view.character) is None:
            return None
        likely = (unit.id for unit in self._likely(attacker) if unit.id in unit_ids)
        target = next(likely, unit_ids[0])
        return target if self.is_armed or self.can_aim_at(target) else None

    def next_target(self) -> None:
        """For an attack by keyboard."""
        self._view.side.close_pad()
        if (attacker := self._view.character) and (listed := ids(self._likely(attacker))):
            now = self.strike.target if self.strike else None
            self.point_at(listed[(listed.index(now) + 1) % len(listed) if now in listed else 0])

    def strike_at(self, target: int | None, at: Square | None = None) -> None:
        """A last target joins those that are picked."""
        option, side = self.option, self._view.side
        if side.pad is not side.home_pad:
            side.close_pad()
        if self.is_armed and option and option.aim in ("units", "point") and self.targets[1:] and at is None:
            self.toggle([target] if target is not None and target not in self.targets else [])
        elif self.is_armed and option and option.aim == "units" and self.targets and target is not None:
            self.toggle([target] if target not in self.targets else [])
        else:
            self.point_at(target, at)
        self.roll()

    def roll(self) -> None:
        """With several selected, each of them attacks."""
        if (strike := self.strike) is None:
            return
        command = partial(playing.strike_by_hand, strike=strike)
        if self._desk.selection[1:] and not self.is_armed and not self._helps and strike.at is None:
            command = partial(playing.strike_together, strike=strike, others=self._desk.selection[1:])
        self._desk.run(Job(command, then=self._rolled))

    def play_suggestion(self) -> None:
        """With the terms that the GM has changed on the pad."""
        strike, plan = self.strike, self.suggested.plan if self.suggested else None
        is_suggested = strike and plan and replace(strike, edits={}, undefendable=False) == plan.strike
        self._desk.do(playing.play_turn, strike if is_suggested and self.is_edited else None)

    def plan_or_none(self, strike: Strike | None = None) -> tuple[Walk, Plan] | None:
        try:
            return self.planned(strike)
        except RefereeError:
            return None

    @property
    def _helps(self) -> bool:
        return bool((option := self.option) and option.helps)

    def _likely(self, attacker: Character) -> list[Character]:
        return targeting.likely_targets(self._desk.state, attacker, self.means)

    def _new(self, targets: Sequence[int], at: Square | None = None, option: Option | None = None) -> Strike:
        unit, option = self._view.character, option or self.option
        assert unit
        if option is None:
            return Strike(unit.id, targets[0] if targets else unit.id, unit.attack)
        return readiness.strike_of(unit, option.means, targets, at)

    def _rolled(self) -> None:
        """A card and edits hold for one roll, and a target that it killed leaves the pad."""
        strike, units = self.strike, self._desk.state.units
        if self.means:
            self.reset()
        elif strike and strike.target in units and units[strike.target].state != "dead":
            self.strike = replace(strike, edits={}, undefendable=False)
        else:
            self.strike = None
        self.changed.emit()
