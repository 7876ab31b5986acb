"""A sensible turn for the acting foe, from what that foe can see."""

from dataclasses import dataclass, replace
from math import dist, inf

from referee.base.caching import remembered, remembered_each
from referee.base.errors import RefereeError
from referee.base.text import Text, percent, text
from referee.dice.source import Dice
from referee.engine.play import Play
from referee.engine.units import names
from referee.slayers.commands.combat import using
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersState
from referee.slayers.queries.combat import targeting
from referee.slayers.queries.combat.plans import Plan
from referee.slayers.queries.combat.turn import in_melee
from referee.slayers.queries.effects import status
from referee.slayers.queries.maps import barriers, light, space
from referee.slayers.queries.maps.bounds import square_text
from referee.slayers.tactics.approach import STAY, Footwork, Walk
from referee.slayers.tactics.choosing import Chooser, Move

# Of the enemies in sight, a foe heeds so many of the nearest.
_MOST_HEEDED = 12
_HEEDED_BEYOND = 20


@dataclass(frozen=True)
class Suggestion:
    """In this order: getting up, what takes no action, the walk, and the move. Any of them may be missing."""

    unit: Character
    gets_up: bool = False
    first: tuple[Move, ...] = ()
    walk: Walk = STAY
    move: Move | None = None
    # Why there is no move.
    reason: Text | None = None

    @property
    def plan(self) -> Plan | None:
        return self.move.plan if self.move else None

    @property
    def is_idle(self) -> bool:
        return not (self.gets_up or self.first or self.walk.way or self.move)

    @property
    def targets(self) -> list[Character]:
        return [plan.target for plan in self.plan.each if plan.target.id != self.unit.id] if self.plan else []

    @property
    def headline(self) -> Text:
        """Short enough for a button."""
        return self.told(naming=True)

    def told(self, naming: bool) -> Text:
        if self.move is None:
            if self.walk.way:
                return self._going
            if self.first:
                return _named(self.first[0])
            return text("suggest.gets_up" if self.gets_up else "suggest.idles")
        what, targets = _named(self.move), self.targets
        if targets and naming:
            whom = targets[0].name if len(targets) == 1 else text("suggest.several", count=len(targets))
            what = text("suggest.at", what=what, target=whom)
        if self.plan and self.plan.means.rolls:
            return text("suggest.chance", what=what, chance=percent(round(self.plan.odds.hit, 2)))
        return what

    @property
    def steps(self) -> tuple[Text, ...]:
        found = [text("suggest.gets_up")] if self.gets_up else []
        found += map(_named, self.first)
        if self.walk.way:
            found.append(text("suggest.to", going=self._going, square=square_text(self.walk.way[-1])))
        if self.move:
            what, targets = _named(self.move), names(self.targets[:12])
            found.append(text("suggest.at", what=what, target=targets) if targets else what)
        return tuple(found) or (text("suggest.idles"),)

    @property
    def _going(self) -> Text:
        return text("suggest.runs" if self.walk.running else "suggest.walks", metres=self.walk.metres)


def is_for(unit: Character) -> bool:
    """A hero's turn is its player's unless a foe controls it, and only the GM knows what a neutral wants."""
    return unit.side in ("foe", "ally") or (unit.is_controlled and unit.camp == "foe")


def is_wanted(state: SlayersState) -> bool:
    """Whether it is the turn of a foe or an ally, and the GM has not yet begun it by hand."""
    fight, unit = state.fight, state.active
    return bool(fight and unit and is_for(unit) and unit.standing and not (fight.turn.acted or fight.turn.walked))


@remembered()
def suggest(state: SlayersState) -> Suggestion:
    """For the rest of the acting character's turn."""
    assert state.fight and state.active
    unit = state.active
    if not unit.standing:
        return Suggestion(unit, reason=text("fight.is_down", name=unit.name))
    if _is_left_to_the_gm(unit):
        return Suggestion(unit, reason=text("suggest.not_itself", name=unit.name))
    hindered = status.hindrance(state, unit, "act")
    if unit.has("prone") and not hindered and not state.fight.turn.acted:
        if state.rules.combat_details and in_melee(state, unit):
            return Suggestion(unit, gets_up=True)
        lasting = tuple(lasting for lasting in unit.lasting if lasting.state.condition != "prone")
        risen = unit.but(
            conditions=tuple(condition for condition in unit.conditions if condition != "prone"), lasting=lasting
        )
        return replace(_on_its_feet(state.but(units={**state.units, unit.id: risen}), risen), gets_up=True)
    return _on_its_feet(state, unit)


def seen_by(state: SlayersState, unit: Character) -> list[Character]:
    """The nearest come first. Of the other side, the hidden, the disguised and the invisible are not seen.

    Whoever is much farther away than the nearest standing enemy in sight is not heeded.
    """
    hidden, seated = set(state.hidden), state.seated_ids()

    def is_seen(other: Character) -> bool:
        if not other.sides_with(unit) and (other.id in hidden or other.disguise or other.has("invisible")):
            return False
        if unit.at is None or other.at is None:
            return other.id in seated
        if unit.has("blinded") and not unit.has("sonar"):
            return other.map == unit.map and space.steps_between(unit, other) <= 1
        return other.map == unit.map and (space.steps_between(unit, other) <= 1 or light.sees(state, unit, other))

    own, seen, farthest = unit.at, [], inf
    for gap, key in sorted((dist(at, own) if at and own else 0, key) for key, at in _squares(state.units).items()):
        if gap > farthest:
            break
        other = state.units[key]
        if key != unit.id and is_seen(other):
            seen.append(other)
            if gap and other.opposes(unit) and other.standing:
                farthest = min(farthest, gap + _HEEDED_BEYOND)
    return sorted(seen, key=lambda other: space.metres_between(unit, other) if unit.at and other.at else 0)


@remembered_each
def _squares(unit: Character) -> tuple[int, ...] | None:
    """Of the living. Off the map it is empty."""
    return None if unit.is_object or unit.state == "dead" else unit.at or ()


def _on_its_feet(state: SlayersState, unit: Character) -> Suggestion:
    """Whoever can fly does so whenever it has a way to go."""
    chooser = _chooser(state, unit)
    haste = chooser.haste() if unit.at else None
    if haste:
        trial = Play(state, Dice(""))
        using.perform(trial, haste.action, count=1)
        hastened = _chosen(trial.state, _chooser(trial.state, trial.state.units[unit.id]))
        if hastened.walk.way:
            return replace(hastened, first=(haste, *hastened.first))
    return _chosen(state, chooser)


def _is_left_to_the_gm(unit: Character) -> bool:
    """Whether it is charmed or confused, and no effect says what comes of that."""
    is_rolled_for = any(held.asks("face") for held in unit.holdings.at.get("turn", ()))
    return (unit.has("charmed") and not unit.is_controlled) or (unit.has("confused") and not is_rolled_for)


def _chooser(state: SlayersState, unit: Character) -> Chooser:
    """What has turned on its summoner wants only him."""
    seen = seen_by(state, unit)
    enemies = [other for other in seen if other.opposes(unit) and other.standing and not other.has("petrified")]
    summoners = {lasting.source for lasting in unit.lasting if lasting.summoned}
    enemies = [enemy for enemy in enemies if enemy.id in summoners] or enemies
    friends = [other for other in seen if other.sides_with(unit)]
    return Chooser(_as_known(state, unit, seen), unit, enemies[:_MOST_HEEDED], friends)


def _chosen(state: SlayersState, chooser: Chooser) -> Suggestion:
    assert state.fight
    unit, enemies, footwork = chooser.unit, list(chooser.enemies), chooser.footwork
    if state.fight.turn.acted:
        reason = text("fight.already_acted", name=unit.name)
        return _checked(state, Suggestion(unit, reason=reason), chooser.further_attack())
    if recovery := chooser.recovery():
        return Suggestion(unit, move=recovery)
    hindered = status.hindrance(state, unit, "attack")
    feared = barriers.fled_from(state, unit) or (enemies if unit.has("fleeing") else [])
    if feared and not status.hindrance(state, unit, "act"):
        reason = hindered or text("suggest.flees", name=unit.name)
        return _checked(state, Suggestion(unit, walk=footwork.away_from(feared), reason=reason))
    if hindered:
        return Suggestion(unit, reason=hindered)
    if not enemies:
        return Suggestion(unit, reason=text("suggest.sees_nobody", name=unit.name))
    first, best = tuple(chooser.free_moves()), chooser.best()
    if best:
        return _checked(state, Suggestion(unit, first=(*first, *chooser.declarations(best))), best)
    reason = text("suggest.nobody_in_reach", name=unit.name)
    return _checked(state, Suggestion(unit, first=first, walk=footwork.towards(enemies), reason=reason))


def _as_known(state: SlayersState, unit: Character, seen: list[Character]) -> SlayersState:
    """Without the enemies whom it does not see, so that they change nothing of its choice."""
    known = {unit.id for unit in seen}
    units = {
        key: other for key, other in state.units.items() if key in known or other.sides_with(unit) or other.is_object
    }
    return state if len(units) == len(state.units) else state.but(units=units)


def _checked(state: SlayersState, suggestion: Suggestion, move: Move | None = None) -> Suggestion:
    """Against what is really there. A foe stops short of an enemy that it runs into, and an area catches the unseen."""
    footwork = Footwork(state, suggestion.unit)
    walk = move.walk if move else suggestion.walk
    possible = footwork.until_blocked(walk)
    if possible != walk:
        reason = text("suggest.nobody_in_reach", name=suggestion.unit.name)
        instead = (
            None if possible.running or move is None else _from_there(footwork.after(possible), suggestion.unit.id)
        )
        return _checked(
            state, replace(suggestion, walk=possible, reason=reason), instead and replace(instead, walk=possible)
        )
    if move and move.plan:
        try:
            plan = targeting.plan(footwork.after(walk), move.action)
        except RefereeError as error:
            return replace(suggestion, walk=walk, reason=error.text)
        if plan.refusal:
            return replace(suggestion, walk=walk, reason=plan.refusal)
        move = replace(move, plan=plan)
    return replace(suggestion, walk=walk, move=move, reason=None if move else suggestion.reason)


def _from_there(state: SlayersState, unit_id: int) -> Move | None:
    """What a foe that has been stopped can do where it stands."""
    return _chooser(state, state.units[unit_id]).attack_in_place()


def _named(move: Move) -> Text:
    key = {"switch": "suggest.changes_to", "ready": "suggest.picks_up"}.get(move.action.kind, "word.plain")
    return text(key, value=move.name)
