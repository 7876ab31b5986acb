"""The order of a fight: ties, joining, leaving and reordering."""

from collections import Counter
from collections.abc import Hashable, Iterable

from referee.base.errors import Impossible
from referee.base.terms import total
from referee.base.text import text
from referee.slayers.commands.effects import timers
from referee.slayers.model.character import Character
from referee.slayers.model.fight import Seat
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.combat import groups
from referee.slayers.queries.combat.turn_order import FOR_A_ROUND_OF_WAITING, MOST_ROUNDS_OF_WAITING, fight_of, terms
from referee.slayers.queries.maps import knowledge

# Foes in groups roll no die for a tie. They lie in the middle of the d20, so a hero is first on 11 or more.
_UNROLLED = 10.5


def count_waiting(play: SlayersPlay, unit_id: int, goes_on: bool) -> None:
    """A round spent waiting raises initiative, until the character acts or walks."""
    seat = next((seat for seat in play.state.seats if seat.unit == unit_id), None)
    if seat is None or not (goes_on or seat.waited):
        return
    waited = min(seat.waited + 1, MOST_ROUNDS_OF_WAITING) if goes_on else 0
    play.update(seats=tuple(seat.but(waited=waited) if other is seat else other for other in play.state.seats))
    if waited > seat.waited:
        name, bonus = play.state.units[unit_id].name, waited * FOR_A_ROUND_OF_WAITING
        play.log(text("fight.waited", name=name, bonus=bonus), about=(unit_id,), public=True)


def end_surprise(play: SlayersPlay) -> None:
    for unit in [unit for unit in play.state.units.values() if "surprising" in unit.conditions]:
        play.put(unit.but(conditions=tuple(other for other in unit.conditions if other != "surprising")))


def seat_all(play: SlayersPlay, units: Iterable[Character]) -> None:
    """Seats newcomers by initiative. Whoever lands above a seat that has had its turn first acts in the next round."""
    new = [_new_seat(play.state, unit) for unit in units]
    _insert(play, list(play.state.seats), new)
    fight = fight_of(play.state)
    places = {seat.unit: place for place, seat in enumerate(play.state.seats)}
    last_passed = max((places[key] for key in fight.passed if key in places), default=0)
    reached = places.get(fight.active or 0, last_passed)
    late = tuple(seat.unit for seat in new if places[seat.unit] < reached and seat.unit not in fight.passed)
    play.update(fight=fight.but(passed=fight.passed + late))


def reseat(play: SlayersPlay, unit_ids: Iterable[int], secrets_count: bool) -> None:
    """Moves those whose initiative has changed. The other seats, and any order that the GM gave them, stay."""
    state, concerned = play.state, set(unit_ids)
    moved = {}
    for seat in (seat for seat in state.seats if seat.unit in concerned):
        initiative, in_the_open = _scores(state, state.units[seat.unit], seat.waited)
        if in_the_open != seat.open_initiative or (secrets_count and initiative != seat.initiative):
            moved[seat.unit] = seat.but(initiative=initiative, open_initiative=in_the_open)
    if moved:
        _insert(play, [seat for seat in state.seats if seat.unit not in moved], list(moved.values()))


def unseat(play: SlayersPlay, unit_id: int) -> None:
    order = [seat.unit for seat in play.state.seats]
    for heir in order[order.index(unit_id) + 1 :][:1]:
        timers.seat_lost(play, unit_id, heir)
    fight = fight_of(play.state)
    play.update(
        seats=tuple(seat for seat in play.state.seats if seat.unit != unit_id),
        fight=fight.but(waiting=tuple(other for other in fight.waiting if other != unit_id)),
    )


def join(play: SlayersPlay, *unit_ids: int) -> None:
    fight = fight_of(play.state)
    units = [play.state.units[unit_id] for unit_id in unit_ids]
    for unit in units:
        if play.state.seated(unit.id):
            raise Impossible("fight.already_in", name=unit.name)
        if unit.is_object:
            raise Impossible("fight.object", name=unit.name)
        play.log(text("fight.joins", name=unit.name), about=(unit.id,), public=True)
    play.update(fight=fight.but(left=tuple(other for other in fight.left if other not in unit_ids)))
    seat_all(play, units)


def leave(play: SlayersPlay, unit_id: int) -> None:
    unit = _seated(play.state, unit_id)
    unseat(play, unit_id)
    fight = fight_of(play.state)
    play.update(fight=fight.but(left=(*fight.left, unit_id), active=None if fight.active == unit_id else fight.active))
    play.log(text("fight.leaves", name=unit.name), about=(unit_id,), public=True)


def leave_all(play: SlayersPlay, unit_ids: Iterable[int]) -> None:
    for unit_id in unit_ids:
        leave(play, unit_id)


def reorder(play: SlayersPlay, unit_id: int, position: int) -> None:
    """Moves a seat, or its whole group, to a position counted from 1. Nobody gains or loses a turn by it."""
    unit, seats = _seated(play.state, unit_id), list(play.state.seats)
    if not 1 <= position <= len(seats):
        raise Impossible("fight.no_such_position", position=position, last=len(seats))
    group = groups.of(play.state, unit_id)
    moved = [seat for seat in seats if seat.unit in group]
    others = [seat for seat in seats if seat.unit not in group]
    play.update(seats=(*others[: position - 1], *moved, *others[position - 1 :]))
    play.log(text("fight.reordered", name=unit.name, position=position), "gm")


def _seated(state: SlayersState, unit_id: int) -> Character:
    fight_of(state)
    if not state.seated(unit_id):
        raise Impossible("fight.not_in", name=state.units[unit_id].name)
    return state.units[unit_id]


def _scores(state: SlayersState, unit: Character, waited: int = 0) -> tuple[int, int]:
    """With secret modifiers, and without them."""
    if not (unit.modifiers or unit.conditions or unit.lasting or waited):
        return (int(unit.value("initiative")),) * 2
    return int(total(terms(state, unit, waited))), int(total(terms(state, unit.without_secrets(), waited)))


def _new_seat(state: SlayersState, unit: Character) -> Seat:
    initiative, in_the_open = _scores(state, unit)
    return Seat(unit=unit.id, life_at_start=unit.life, initiative=initiative, open_initiative=in_the_open)


def _insert(play: SlayersPlay, seats: list[Seat], new: list[Seat]) -> None:
    """A tie is settled by a d20 each, rolled once in a fight. If those tie too, the earlier seat stays ahead."""
    units, grouped = play.state.units, play.state.rules.group_like_foes
    counts = Counter(seat.initiative for seat in (*seats, *new))
    tied = {seat.initiative for seat in new if counts[seat.initiative] > 1}

    def is_seen_to_tie(seat: Seat) -> bool:
        """Asking a player for the die of any other tie would give a secret away."""
        rivals = (other.unit for other in (*seats, *new) if other.open_initiative == seat.open_initiative)
        seen = (key for key in rivals if knowledge.players_see(play.state, key))
        return any(key != seat.unit and not knowledge.seems_a_thing(units[key]) for key in seen)

    def settled(seat: Seat) -> Seat:
        unit = units[seat.unit]
        if seat.initiative not in tied or seat.tiebreak or (grouped and unit.side == "foe"):
            return seat
        purpose = text("purpose.tiebreak", name=unit.name, initiative=seat.initiative)
        is_open = is_seen_to_tie(seat)
        face = play.dice.roll(20, purpose, is_open and play.state.is_hero(unit), unit.id if is_open else None)
        play.log(text("fight.tiebreak", name=unit.name, initiative=seat.initiative, face=face.text), "quiet")
        return seat.but(tiebreak=face.value)

    def rank(seat: Seat) -> tuple[int, float]:
        return seat.initiative, _UNROLLED if grouped and units[seat.unit].side == "foe" else seat.tiebreak

    def mark(seat: Seat) -> tuple[Hashable, int]:
        return groups.likeness(units[seat.unit]), seat.initiative

    def place_for(seat: Seat) -> int:
        alike = [place for place, other in enumerate(seats) if mark(other) == mark(seat)] if grouped else []
        if alike:
            return alike[-1] + 1
        own = rank(seat)
        return next((i for i, other in enumerate(seats) if rank(other) < own), len(seats))

    seats = [settled(seat) for seat in seats]
    for seat in [settled(seat) for seat in new]:
        seats.insert(place_for(seat), seat)
    play.update(seats=tuple(seats))
