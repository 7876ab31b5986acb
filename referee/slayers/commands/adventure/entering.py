"""Which room the party is in. It follows the heroes on a map, and without one the GM says so."""

from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.adventure import encounters
from referee.slayers.model.adventure import Room
from referee.slayers.model.character import Character
from referee.slayers.model.geometry import distance
from referee.slayers.model.map import Map
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.maps.regions import region

_NOTE_REACH = 12


def settle(play: SlayersPlay) -> None:
    """Follows the heroes who have moved, and forgets the places of rooms whose map is gone or has shrunk."""
    state, before = play.state, play.before
    if state.maps is not before.maps:
        _unpin_strays(play)
    if state.units is before.units or not (state.rooms or any(of.notes for of in state.maps.values())):
        return
    for hero in room_key.heroes(state):
        was = before.units.get(hero.id)
        if was is None or (was.map, was.at) != (hero.map, hero.at):
            found = room_of_hero(play.state, hero)
            if found is not None and (was is None or found != room_of_hero(play.state, was)):
                if found != state.exploration.here:
                    enter(play, found)
                return


def room_of_hero(state: SlayersState, hero: Character) -> int | None:
    return room_at(state, hero.map, hero.at) if hero.at and hero.map is not None else None


def room_at(state: SlayersState, map_id: int, square: Square) -> int | None:
    """Where areas overlap, the nearest pin has the square."""
    around = [
        (distance(room.pin, square), room_id)
        for room_id, room in room_key.listed(state).items()
        if room.map == map_id and room.pin
        if room.holds(square) or (room_id not in state.rooms and _is_near(state.maps[map_id], room.pin, square))
    ]
    return min(around)[1] if around else None


def enter(play: SlayersPlay, room_id: int) -> None:
    explored = play.state.exploration
    visited = explored.visited if room_id in explored.visited else (*explored.visited, room_id)
    play.update(exploration=explored.but(here=room_id, visited=visited))
    if room_id in play.state.rooms and room_id not in explored.visited:
        play.log(text("room.entered", room=play.state.rooms[room_id].heading), "quiet")
        if play.state.rooms[room_id].creatures and play.state.fight is None:
            encounters.meet(play, room_id)


def _is_near(of: Map, note: Square, square: Square) -> bool:
    """A note has no area of its own."""
    return distance(note, square) <= _NOTE_REACH and square in region(of, note)


def _unpin_strays(play: SlayersPlay) -> None:
    for room_id, room in play.state.rooms.items():
        if room.map is not None and not _fits(play.state, room):
            play.store("rooms", room_id, room.but(map=None, pin=None, area=()))


def _fits(state: SlayersState, room: Room) -> bool:
    return room.map in state.maps and (room.pin is None or state.maps[room.map].holds(room.pin))
