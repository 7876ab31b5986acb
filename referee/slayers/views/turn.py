"""A player's turn: he picks an option, a square or a target, sees what will happen, and confirms."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from referee.base.errors import RefereeError
from referee.base.model import Model
from referee.base.text import Text, text
from referee.engine.intents import Viewer
from referee.engine.scene import Square
from referee.slayers.intents.base import RehearsedIntent
from referee.slayers.intents.fighting import Act, ChooseAttack, EndTurn, GetUp, Go, StepIn, Wait
from referee.slayers.intents.surroundings import CloseDoor, OpenDoor
from referee.slayers.model.character import Character
from referee.slayers.model.map import Door, DoorState
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.characters import describing, known
from referee.slayers.queries.combat import movement, options, targeting
from referee.slayers.queries.combat.actions import Action
from referee.slayers.queries.combat.options import Option
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.maps import routes, space
from referee.slayers.tactics import approach
from referee.slayers.tactics.approach import STAY, Footwork, Walk
from referee.slayers.views import previews
from referee.slayers.views.actions import Actions
from referee.slayers.views.cards import Link, Words

# In metres, outside a fight.
_LONGEST_WALK = 60
_MOST_LISTED = 24


class Aim(Model):
    """What has been picked so far."""

    # None is the attack that the character has chosen for good.
    card: Action | None = None
    targets: tuple[int, ...] = ()
    # The middle of an area, or else where to walk first.
    square: Square | None = None


class Preview(NamedTuple):
    headline: Words
    intent: RehearsedIntent | None = None
    lines: Sequence[Words] = ()
    why_not: Text | None = None
    walk: Walk = STAY
    area: Sequence[Square] = ()
    struck: Sequence[Square] = ()
    shot: tuple[Square, Square] | None = None


class Turn(Actions):
    def __init__(self, state: SlayersState, viewer: Viewer, unit_id: int, aim: Aim, may_walk: bool) -> None:
        """`may_walk` is the GM's leave to walk outside a fight."""
        super().__init__(state, viewer, unit_id)
        self.aim = aim.but(targets=tuple(key for key in aim.targets if key in self.state.units))
        if aim.card and not self.option(aim.card):
            self.aim = Aim()
        self.chosen = self.option(self.aim.card)
        self.is_own = self.state.active is self.unit
        self.may_walk = self.unit.at is not None and (may_walk or self.state.fight is not None)

    def present(self) -> list[Character]:
        """The order of the fight, or else whoever is here. Any of them can be picked as a target."""
        state = self.state
        here = (unit for unit in state.units.values() if unit.map in (None, state.current_map))
        others = [unit for unit in here if not state.seated(unit.id)]
        living = [unit for unit in (*state.order, *others) if unit.standing or unit.side == "hero"]
        return living[:_MOST_LISTED]

    def dots(self) -> list[Square]:
        """Where a walk still leads."""
        reach = movement.reach(self.state, self.unit)
        return [square for square, metres in reach.steps.items() if metres <= reach.walk] if reach else []

    def with_option(self, option: Option) -> Aim:
        """A second tap puts it away. A target stays if the new option is meant for such a one."""
        if option.action == self.aim.card:
            return Aim()
        if option.aim in ("none", "point") or self._aims_at_a_square:
            return Aim(card=option.action)
        targets = tuple(key for key in self.aim.targets if self.fits(option, key))
        return self.aim.but(card=option.action, targets=targets if option.aim == "units" else targets[:1])

    def with_target(self, target: Character) -> Aim:
        aim, chosen = self.aim, self.chosen
        if self._aims_at_a_square and target.at:
            return aim.but(square=target.at, targets=())
        if target.id in aim.targets:
            return aim.but(targets=tuple(key for key in aim.targets if key != target.id))
        if chosen and chosen.aim != "none" and self.fits(chosen, target.id):
            # Off the map, an area takes whoever is named.
            return aim.but(targets=(target.id,) if chosen.aim == "unit" else (*aim.targets, target.id))
        usual = self.usual_for(target.id)
        return Aim(card=usual.action, targets=(target.id,), square=aim.square) if usual else Aim(card=aim.card)

    def with_square(self, square: Square) -> Aim:
        if self._aims_at_a_square:
            return self.aim.but(square=square, targets=())
        if other := self._unit_on(square):
            return self.with_target(other)
        stays_in_hand = self.chosen is not None and self.chosen.aim != "none"
        return Aim(card=self.aim.card if stays_in_hand else None, square=None if square == self.aim.square else square)

    @cached_property
    def preview(self) -> Preview | None:
        try:
            preview = self._preview()
        except RefereeError as error:
            return Preview(text("turn.not_possible"), why_not=error.text)
        if preview is None or preview.intent is None or preview.why_not:
            return preview
        return preview._replace(why_not=preview.intent.refusal(self.state))

    @property
    def hint(self) -> Text:
        """What to tap next."""
        if not self.unit.standing:
            return text("fight.is_down", name=self.unit.name)
        if self.state.fight and not self.is_own:
            return text("turn.not_yours")
        if self.aim.card and self.chosen:
            return text("turn.tap_area" if self._aims_at_a_square and self.unit.at else "turn.tap_target")
        if self.state.fight is None:
            return text("turn.tap_square" if self.may_walk else "turn.gm_leads")
        if self.state.fight.turn.acted and not self._has_attacks_left():
            return text("turn.tap_square" if self.dots() else "turn.all_done")
        return text("turn.tap_square_or_target" if self.dots() else "turn.tap_target")

    def ending(self) -> Link | None:
        """What passes the turn on, or takes it."""
        unit_id, fight = self.unit.id, self.state.fight
        if self.is_own:
            return Link(text("turn.done"), EndTurn(unit=unit_id))
        return Link(text("action.act_now"), StepIn(unit=unit_id)) if fight and unit_id in fight.waiting else None

    def called_for(self) -> list[Link]:
        """What the moment suggests, the most pressing first."""
        unit, chosen = self.unit, self.chosen
        if not unit.standing or (self.state.fight and not self.is_own):
            return []
        links = [Link(text("turn.get_up"), GetUp(unit=unit.id))] if "prone" in unit.all_conditions else []
        if self.aim.card and chosen and chosen.kind == "attack" and self._must_change_weapon(chosen):
            change = ChooseAttack(unit=unit.id, action=chosen.action)
            links.append(Link(text("turn.take_up", weapon=chosen.name), change))
        for option in self.options:
            for pouring in self._pouring(option):
                for link in pouring.choices or [pouring]:
                    links.append(link._replace(label=describing.dotted((option.name, link.label))))
        return links

    def doors(self, how: DoorState) -> list[Link]:
        """For those beside the character that are closed, or open with nobody in them."""
        if not self.may_walk or not movement.may_walk(self.state, self.unit):
            return []
        standing = self.state.standing_on(self.state.current_map)
        beside = [door for door in self.state.map.doors if door.state == how and self._is_at(door, self.unit)]
        if how == "closed":
            return [Link(text("turn.open_door"), OpenDoor(unit=self.unit.id, door=door)) for door in beside]
        free = (door for door in beside if door.line or door.at not in standing)
        return [Link(text("turn.close_door"), CloseDoor(unit=self.unit.id, door=door)) for door in free]

    def waiting(self) -> list[Link]:
        wait = Wait(unit=self.unit.id)
        return [Link(text("action.wait"), wait)] if self.is_own and not wait.refusal(self.state) else []

    @property
    def _aims_at_a_square(self) -> bool:
        return self.aim.card is not None and self.chosen is not None and self.chosen.aim == "point"

    def _unit_on(self, square: Square) -> Character | None:
        """One can step on the fallen, so a tap means one of them only if it can help him."""
        there = (unit for unit in self.state.units.values() if self.state.square_of(unit) and square in unit.squares)
        helps = self.chosen is not None and self.chosen.helps
        meant = [unit for unit in there if unit.standing or (helps and self._is_friend(unit.id))]
        return max(meant, key=lambda unit: unit.standing, default=None)

    def _has_attacks_left(self) -> bool:
        attacks = (option.action for option in self.options if option.kind == "attack")
        return any(options.attacks_left(self.state, self.unit, action) for action in attacks)

    def _must_change_weapon(self, attack: Option) -> bool:
        """The first attack of a fight may be with either."""
        held = next((seat.holds_bow for seat in self.state.seats if seat.unit == self.unit.id), None)
        return held == (attack.action.kind != "shoot")

    def _preview(self) -> Preview | None:
        aim, chosen = self.aim, self.chosen
        if chosen and self._aims_at_a_square:
            is_aimed = aim.square is not None or bool(aim.targets)
            return self._doing(chosen, chosen.action.against(*aim.targets, at=aim.square), STAY) if is_aimed else None
        if chosen and (aim.targets or (aim.card and chosen.aim == "none")):
            walk = self._walk_to(aim.square) if aim.square else None
            return self._doing(chosen, chosen.action.against(*aim.targets), walk or STAY)
        return self._walking(aim.square) if aim.square else None

    def _walking(self, square: Square) -> Preview:
        walk = self._walk_to(square)
        if walk is None:
            return self._opening(square) or Preview(text("turn.not_possible"), why_not=self._why_no_walk())
        lines = [text("turn.run_takes_action")] if walk.running else []
        return Preview(_walk_text(walk), Go(unit=self.unit.id, walk=walk), lines, walk=walk)

    def _opening(self, square: Square) -> Preview | None:
        """A tap on a closed door, or just behind one, walks up and opens it."""
        state, unit = self.state, self.unit
        closed = (door for door in state.map.doors if door.state == "closed" and square in known.squares_at(door))
        door = next(closed, None)
        if door is None or not self.may_walk:
            return None
        opening, headline = OpenDoor(unit=unit.id, door=door), text("turn.open_door")
        if self._is_at(door, unit):
            return Preview(headline, opening)
        nearest_first = routes.ways(state, unit, _LONGEST_WALK).metres
        goal = next((at for at in nearest_first if self._is_at(door, unit.but(at=at))), None)
        walk = self._walk_to(goal) if goal else None
        return self._after(walk, Preview(headline, opening)) if walk else None

    def _is_at(self, door: Door, unit: Character) -> bool:
        return any(space.within_reach(self.state, unit, square) for square in known.squares_at(door))

    def _after(self, walk: Walk, preview: Preview) -> Preview:
        if not walk.way:
            return preview
        headline = text("turn.walk_then", walk=_walk_text(walk), what=preview.headline)
        return preview._replace(
            headline=headline, intent=Go(unit=self.unit.id, walk=walk, then=preview.intent), walk=walk
        )

    def _walk_to(self, square: Square) -> Walk | None:
        state, unit = self.state, self.unit
        if not self.may_walk or square in routes.taken_by_others(state, unit):
            return None
        reach = movement.reach(state, unit)
        running = reach is not None and reach.takes_a_run(square)
        way = movement.way_to(state, unit, square, running, _LONGEST_WALK)
        return Walk(tuple(way), routes.length(state, unit, way), running) if way else None

    def _why_no_walk(self) -> Text:
        if self.unit.at is None:
            return text("turn.not_on_map")
        return text("turn.no_way" if self.may_walk else "turn.gm_leads")

    def _doing(self, option: Option, action: Action, walk: Walk) -> Preview:
        act = Act.of(action)
        if not option.is_planned:
            headline = text("turn.change_to", spell=option.name) if action.kind == "switch" else option.name
            return Preview(headline, act, [option.summary])
        walk, plan = self._planned(action, walk)
        preview = Preview(
            previews.headline(plan),
            act,
            [] if plan.refusal else previews.lines(plan, self.viewer) or [option.summary],
            plan.refusal,
            area=sorted(plan.squares),
            struck=[square for target in previews.struck(plan) for square in target.squares],
            shot=_line_of_fire(plan),
        )
        return self._after(walk, preview)

    def _planned(self, action: Action, walk: Walk) -> tuple[Walk, Plan]:
        """From the square that was picked if that will do, or else from the nearest that does."""
        if walk.way:
            plan = targeting.plan(Footwork(self.state, self.unit).after(walk), action)
            if not plan.refusal:
                return walk, plan
        return approach.planned(self.state, action) if self.may_walk else (STAY, targeting.plan(self.state, action))


def _walk_text(walk: Walk) -> Text:
    return text("turn.run" if walk.running else "turn.walk", metres=walk.metres)


def _line_of_fire(plan: Plan) -> tuple[Square, Square] | None:
    attacker, struck = plan.attacker, previews.struck(plan)
    if attacker.at and plan.point:
        return space.nearest_square(attacker, plan.point), plan.point
    return space.nearest_squares(attacker, struck[0]) if attacker.at and struck and not plan.squares else None
