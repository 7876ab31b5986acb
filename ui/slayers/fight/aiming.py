"""What the selected character is about to do, and to whom. The map, the lists, the cards and the pad all share it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from referee.base.errors import RefereeError
from referee.engine.intents import GM
from referee.engine.scene import Square
from referee.engine.units import ids
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import settings, targeting
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.means import means_of
from referee.slayers.queries.combat.options import Option
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.tactics import approach, playing, suggestion
from referee.slayers.tactics.approach import Walk
from referee.slayers.tactics.suggestion import Suggestion
from referee.slayers.views.actions import Actions
from ui.desk import Job
from ui.slayers.navigation import Navigator


class Aiming(QObject):
    # The card or the action is different, though the state is not.
    changed = Signal()

    def __init__(self, view: Navigator) -> None:
        super().__init__()
        self._view, self._desk = view, view.desk
        # The option in hand. None is the attack that the character has chosen for good.
        self.card: Action | None = None
        self.action: Action | None = None
        self.suggested: Suggestion | None = None
        self._whose: object = None
        self._planned: tuple[SlayersState, Action, tuple[Walk, Plan]] | None = None

    @property
    def option(self) -> Option | None:
        unit = self._view.character
        return self._actions(unit).option(self.card) if unit else None

    @property
    def is_armed(self) -> bool:
        """Whether the GM has taken a card, so that a left click aims too."""
        return self._view.map.tool.name == "aim"

    @property
    def is_edited(self) -> bool:
        return self.action is not None and bool(self.action.edits or self.action.undefendable)

    @property
    def targets(self) -> tuple[int, ...]:
        if self.action is None or (self.action.target == self.action.actor and not self.action.targets[1:]):
            return (self.action.actor,) if self.action and self._helps else ()
        return self.action.targets

    def follow(self) -> None:
        """A new attacker, attack or turn starts afresh, with the suggestion if there is one."""
        state, unit, was = self._desk.state, self._view.character, self.suggested
        is_wanted = self._desk.settings.suggestions and suggestion.is_wanted(state)
        self.suggested = suggestion.suggest(state) if is_wanted else None
        whose = unit and (unit.id, unit.attack, unit.spell and unit.spell.key, state.fight and state.fight.active)
        is_gone = self.action and not all(key in state.units for key in (self.action.actor, *self.action.targets))
        is_new = self.suggested is not was and not (self.is_armed or (self.is_edited and self.suggested))
        if is_new and not self.suggested and unit and self.action and self.action.bare == Action(unit.id, unit.attack):
            # The GM has begun the turn by hand. The target stays, so that the pad does not empty and fill again.
            is_new, self.card = False, None
        if whose != self._whose or is_gone or is_new or (self.card and not self.option):
            self._whose = whose
            self.reset()

    def reset(self) -> None:
        self.card = self.action = None
        found = self.suggested
        if found and found.plan and found.unit.id == self._desk.selected:
            self.action = found.plan.action
            self.card = self.action.bare if found.targets and not found.plan.means.helps else None
        if self.is_armed:
            self._view.use_tool("select")

    def planned(self, action: Action | None = None) -> tuple[Walk, Plan] | None:
        """With the walk up to the target, if it needs one. Raises if there can be no plan."""
        state, action, found = self._desk.state, action or self.action, self.suggested
        if action is None:
            return None
        if found and found.plan and action == found.plan.action:
            return found.walk, found.plan
        if not (self._planned and self._planned[0] is state and self._planned[1] == action):
            self._planned = state, action, approach.planned(state, action)
        return self._planned[2]

    def choose(self, option: Option) -> None:
        """Takes a card in hand. An area about the character itself needs no aiming."""
        self.card, self.action = option.action, None
        if option.aim in ("none", "units") and not (option.helps and option.aim == "units"):
            self.action = self._new(()) if option.kind != "manoeuvre" else None

    def put(self, action: Action | None) -> None:
        if action != self.action:
            self.action = action
            self.changed.emit()

    def point_at(self, target: int | None, at: Square | None = None, gently: bool = False) -> Action | None:
        """`gently` leaves the pad to a target with edits, and does not give it to an unlikely one."""
        if self._view.character is None or (target is None and at is None):
            self.put(None)
            return None
        option, kept = self.option_for(target) or self.option, self.action
        new = self._new((target,) if target is not None else (), at, option)
        if option and option.aim == "none":
            new = self._new(())
        if kept and replace(kept, edits={}, undefendable=False) == new:
            return kept
        if kept and option and option.aim == "point":
            new = replace(new, edits=self._edits_for_any_square(kept))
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
        unit, chosen = self._view.character, self.option
        if unit is None or target is None:
            return chosen
        actions = self._actions(unit)
        if chosen and actions.fits(chosen, target):
            return chosen
        return None if self.is_armed else actions.usual_for(target)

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
            now = self.action.target if self.action else None
            self.point_at(listed[(listed.index(now) + 1) % len(listed) if now in listed else 0])

    def act_at(self, target: int | None, at: Square | None = None) -> None:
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
        if (action := self.action) is None:
            return
        command = partial(playing.act_by_hand, action=action)
        if self._desk.selection[1:] and not self.is_armed and not self._helps and action.at is None:
            command = partial(playing.attack_together, action=action, others=self._desk.selection[1:])
        self._desk.run(Job(command, then=self._rolled))

    def play_suggestion(self) -> None:
        """With the terms that the GM has changed on the pad."""
        action, plan = self.action, self.suggested.plan if self.suggested else None
        is_suggested = action and plan and replace(action, edits={}, undefendable=False) == plan.action
        self._desk.do(playing.play_turn, action if is_suggested and self.is_edited else None)

    def plan_or_none(self, action: Action | None = None) -> tuple[Walk, Plan] | None:
        try:
            return self.planned(action)
        except RefereeError:
            return None

    @property
    def _helps(self) -> bool:
        return bool((option := self.option) and option.helps)

    def _edits_for_any_square(self, action: Action) -> dict[str, int]:
        means = means_of(self._desk.state.units[action.actor], action)
        names = {"situation", *(line.name for line in settings.lines(self._desk.state, means, action.edits))}
        return {name: count for name, count in action.edits.items() if name in names}

    def _actions(self, unit: Character) -> Actions:
        return Actions(self._desk.state, GM, unit.id)

    def _likely(self, attacker: Character) -> list[Character]:
        return targeting.likely_targets(self._desk.state, attacker, self.card)

    def _new(self, targets: Sequence[int], at: Square | None = None, option: Option | None = None) -> Action:
        unit, option = self._view.character, option or self.option
        assert unit
        return (option.action if option else Action(unit.id, unit.attack)).against(*targets, at=at)

    def _rolled(self) -> None:
        """A card and edits hold for one roll, and a target that it killed leaves the pad."""
        action, units = self.action, self._desk.state.units
        if self.card:
            self.reset()
        elif action and action.target in units and units[action.target].state != "dead":
            self.action = replace(action, edits={}, undefendable=False)
        else:
            self.action = None
        self.changed.emit()
