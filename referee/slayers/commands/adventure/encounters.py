"""A room's creatures: how many there are, placing and revealing them, and their fight."""

from collections.abc import Iterator, Sequence
from itertools import chain
from math import ceil

from referee.base import limits
from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.dice import notation
from referee.engine import by_hand
from referee.engine.scene import Square
from referee.engine.units import ids
from referee.slayers.commands.adventure import rooms
from referee.slayers.commands.characters import roster
from referee.slayers.commands.combat import rounds
from referee.slayers.commands.effects import discovering
from referee.slayers.commands.maps import guises
from referee.slayers.model.adventure import Encounter, Room
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import STEPS, block, distance
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.characters import bestiary
from referee.slayers.queries.maps import knowledge
from referee.slayers.queries.maps.ground import ground
from referee.slayers.queries.prose import lookup


def counted(state: SlayersState, group: Encounter) -> Text:
    number = group.dice if group.dice and not group.units else room_key.number_left(state, group)
    return text("room.counted", number=number, creature=group.creature)


def remarks(group: Encounter) -> tuple[Text, ...]:
    scaled = (
        [text("room.scaled" if group.per > 1 else "room.scaled_each", number=group.number, heroes=group.per)]
        if group.per
        else []
    )
    return (*scaled, *([text("room.disguised", disguise=group.disguise)] if group.disguise else []))


def add(play: SlayersPlay, room_id: int, group: Encounter) -> None:
    """In a room that is pinned, they are placed at once."""
    expect(play, room_id, group)
    room = room_key.room_of(play.state, room_id)
    if room.pin:
        place(play, room_id, len(room.creatures) - 1)


def expect(play: SlayersPlay, room_id: int, group: Encounter) -> None:
    """They are placed when the party comes."""
    room = room_key.room_of(play.state, room_id)
    rooms.put(play, room_id, room.edited({"creatures": (*room.creatures, group)}))
    play.log(text("room.has_creatures", room=room.heading, creatures=counted(play.state, group)), "gm")


def adopt(play: SlayersPlay, room_id: int, unit_ids: Sequence[int]) -> None:
    """Foes who are in the game already belong to the room from now on, and to no other."""
    for key, other in play.state.rooms.items():
        groups = [group.but(units=tuple(u for u in group.units if u not in unit_ids)) for group in other.creatures]
        kept = tuple(new for old, new in zip(other.creatures, groups, strict=True) if new.units or not old.units)
        if kept != other.creatures:
            play.store("rooms", key, other.but(creatures=kept))
    kinds: dict[str, list[Character]] = {}
    for unit in (play.state.units[unit_id] for unit_id in unit_ids):
        kinds.setdefault(bestiary.as_template(unit).name, []).append(unit)
    new = (
        Encounter(creature=name, number=len(units), units=ids(units), own=_own(play.state, units[0]))
        for name, units in kinds.items()
    )
    rooms.edit(play, room_id, {"creatures": (*room_key.room_of(play.state, room_id).creatures, *new)})


def put_away(play: SlayersPlay, room_id: int) -> None:
    """Takes the room's creatures out of the game until they are placed again, as they have been edited."""
    for index, group in enumerate(room_key.room_of(play.state, room_id).creatures):
        if left := room_key.standing(play.state, group):
            number = {} if group.per else {"number": len(left)}
            own, disguise = _own(play.state, left[0]), left[0].disguise or ""
            _put(play, room_id, index, group.edited({"units": (), "own": own, "disguise": disguise, **number}))
            by_hand.delete(play, *ids(left))


def remove(play: SlayersPlay, room_id: int, index: int) -> None:
    """Those of them that are still hidden go too."""
    room = room_key.room_of(play.state, room_id)
    gone = room.creatures[index]
    rooms.put(play, room_id, room.but(creatures=room.creatures[:index] + room.creatures[index + 1 :]))
    play.log(text("room.edited", room=room.heading), "gm")
    if unseen := [key for key in gone.units if key in play.state.units and key in play.state.hidden]:
        by_hand.delete(play, *unseen)


def set_number(play: SlayersPlay, room_id: int, index: int, number: int) -> None:
    """The GM's number holds for this party. Placed creatures come or go with it."""
    if number <= 0:
        remove(play, room_id, index)
        return
    group = room_key.room_of(play.state, room_id).creatures[index]
    _change(play, room_id, index, group.edited({"number": number, "per": 0, "extra": 0, "dice": ""}))


def scale(play: SlayersPlay, room_id: int, index: int, per: int) -> None:
    """Lets the number follow the size of the party, starting from about what it is now."""
    group, heroes = room_key.room_of(play.state, room_id).creatures[index], room_key.party_size(play.state)
    now = group.number_for(heroes)
    _change(
        play, room_id, index, group.edited({"number": ceil(now * per / heroes) if per else now, "per": per, "extra": 0})
    )


def place(play: SlayersPlay, room_id: int, index: int | None = None) -> None:
    """Hidden, around the room's pin. Without one they are off the map."""
    room = room_key.room_of(play.state, room_id)
    waiting = {at: group for at, group in enumerate(room.creatures) if index in (None, at) and not group.units}
    if index is None:
        waiting = {at: group for at, group in waiting.items() if lookup.creature_of(play.state, group)}
    for group in waiting.values():
        _creature(play.state, group)
    for at, group in waiting.items():
        rolled = notation.roll(group.dice, play.dice, counted(play.state, group)).total if group.dice else 0
        group = group.but(number=max(1, min(rolled, limits.UNITS)), per=0, dice="") if group.dice else group
        _put(play, room_id, at, _with_more(play, room_id, group, group.number_for(room_key.party_size(play.state))))


def follow_pin(play: SlayersPlay, room_id: int) -> None:
    """Those that wait hidden move to where the room now is."""
    room = room_key.room_of(play.state, room_id)
    waiting = [unit for group in room.creatures for unit in room_key.standing(play.state, group)]
    _set_down(play, room, [unit.id for unit in waiting if unit.id in play.state.hidden])


def follow_party(play: SlayersPlay, room_id: int) -> None:
    """Creatures that were placed for a party of another size, and are all still hidden, are counted anew."""
    for index, group in enumerate(room_key.room_of(play.state, room_id).creatures):
        left = room_key.standing(play.state, group)
        untouched = len(left) == len(group.units) and all(unit.id in play.state.hidden for unit in left)
        outdated = group.per and left and len(left) != group.number_for(room_key.party_size(play.state))
        if outdated and untouched and lookup.creature_of(play.state, group):
            _change(play, room_id, index, group)


def meet(play: SlayersPlay, room_id: int) -> None:
    """As the party enters, the creatures are in their places, and it sees objects and those in disguise."""
    follow_party(play, room_id)
    room = room_key.room_of(play.state, room_id)
    for index, group in enumerate(room.creatures if room.pin else ()):
        if not group.dice and lookup.creature_of(play.state, group):
            place(play, room_id, index)
    groups = room_key.room_of(play.state, room_id).creatures
    units = (unit for group in groups for unit in room_key.standing(play.state, group))
    if seeming := [unit.id for unit in units if (unit.disguise or unit.is_object) and unit.id in play.state.hidden]:
        by_hand.set_hidden(play, False, *seeming)


def reveal(play: SlayersPlay, room_id: int, index: int | None = None) -> None:
    """The players see them for what they are."""
    place(play, room_id, index)
    groups = room_key.room_of(play.state, room_id).creatures
    units = [unit.id for at, g in enumerate(groups) if index in (None, at) for unit in room_key.standing(play.state, g)]
    if hidden := {unit_id for unit_id in units if unit_id in play.state.hidden}:
        play.update(hidden=tuple(key for key in play.state.hidden if key not in hidden))
        shown = tuple(counted(play.state, group) for group in groups if hidden.intersection(group.units))
        play.log(text("room.revealed", creatures=shown), "gm")
    discovering.introduce(play, units)
    if room_key.room_of(play.state, room_id).pin:
        roster.keep_unplaced_unseen(play, [unit for key in units if (unit := play.state.units[key]).at is None])
    for unit_id in units:
        if play.state.units[unit_id].disguise:
            guises.disguise(play, unit_id, None)


def start_fight(play: SlayersPlay, room_id: int) -> None:
    """The heroes against the room's creatures, and whoever else is in view on the map."""
    chosen = room_key.fighters(play.state, room_key.room_of(play.state, room_id))
    if not chosen:
        raise Impossible("room.no_foes", room=room_key.room_of(play.state, room_id).heading)
    for index in chosen:
        reveal(play, room_id, index)
    groups = room_key.room_of(play.state, room_id).creatures
    foes = [unit.id for index in chosen for unit in room_key.standing(play.state, groups[index])]
    others = [key for key in knowledge.in_view(play.state) if not play.state.units[key].disguise]
    rounds.start(play, [*ids(room_key.heroes(play.state)), *foes, *others])


def _own(state: SlayersState, unit: Character) -> Character | None:
    """None if the bestiary has it just so."""
    template = bestiary.as_template(unit).but(disguise=None)
    return None if template == lookup.creature(state, template.name) else template


def _creature(state: SlayersState, group: Encounter) -> Character:
    if (creature := lookup.creature_of(state, group)) is None:
        raise Impossible("room.no_such_creature", creature=group.creature)
    return creature


def _change(play: SlayersPlay, room_id: int, index: int, group: Encounter) -> None:
    room, left = room_key.room_of(play.state, room_id), room_key.standing(play.state, group)
    wanted = group.number_for(room_key.party_size(play.state))
    play.log(text("room.has_creatures", room=room.heading, creatures=counted(play.state, group.but(units=()))), "gm")
    if group.units and wanted > len(left):
        group = _with_more(play, room_id, group, wanted - len(left))
    elif surplus := ids(left[wanted:]):
        by_hand.delete(play, *surplus)
        group = group.but(units=tuple(unit_id for unit_id in group.units if unit_id not in surplus))
    _put(play, room_id, index, group)


def _put(play: SlayersPlay, room_id: int, index: int, group: Encounter) -> None:
    room = room_key.room_of(play.state, room_id)
    rooms.put(play, room_id, room.but(creatures=(*room.creatures[:index], group, *room.creatures[index + 1 :])))


def _with_more(play: SlayersPlay, room_id: int, group: Encounter, number: int) -> Encounter:
    before = play.state.units
    creature = _creature(ownership.seen_from(play.state, room_id), group)
    roster.add_copies(play, number, creature.but(side="foe"), hidden=True)
    new = [unit_id for unit_id in play.state.units if unit_id not in before]
    _set_down(play, room_key.room_of(play.state, room_id), new)
    for unit_id in new if group.disguise else ():
        guises.disguise(play, unit_id, group.disguise)
    return group.but(units=(*group.units, *new))


def _set_down(play: SlayersPlay, room: Room, unit_ids: list[int]) -> None:
    if room.map is None or room.pin is None:
        return
    play.put(*(play.state.units[unit_id].but(map=None, at=None) for unit_id in unit_ids))
    for unit in (play.state.units[unit_id] for unit_id in unit_ids):
        if square := next(_free_squares(play.state, room, room.map, room.pin, unit.span), None):
            play.put(unit.but(map=room.map, at=square))


def _free_squares(state: SlayersState, room: Room, map_id: int, pin: Square, span: int) -> Iterator[Square]:
    """Those of the room, nearest to the pin first but leaving it and the ways in free, and then those beyond."""
    land, taken = ground(state.maps[map_id].as_drafted()), state.standing_on(map_id)
    outside = {(x + dx, y + dy) for x, y in room.squares() for dx, dy in STEPS[:4]} - room.squares()
    doors = {door.at for door in state.maps[map_id].doors}
    ways_in = {at for x, y in outside if land.walkable((x, y)) or (x, y) in doors for at in block((x - 1, y - 1), 3)}
    inside = sorted(room.squares(), key=lambda at: (at in ways_in, at == pin, distance(at, pin), at))
    start = next((square for square in inside if land.walkable(square)), pin)
    beyond = (square for square, _, _ in land.walks_from(start) if square not in room.squares())
    return (at for at in chain(inside, beyond) if all(land.walkable(s) and s not in taken for s in block(at, span)))
