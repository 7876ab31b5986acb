"""Which room the party is in. It follows the heroes on a map, and without one the GM says so."""

from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.adventure import encounters
from referee.slayers.model.adventure import DoubtfulPin, Room
from referee.slayers.model.map import Picture
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key, whereabouts
from referee.slayers.queries.adventure.whereabouts import room_of_hero
from referee.slayers.queries.maps import picture_grid


def settle(play: SlayersPlay) -> None:
    """Follows the heroes who have moved, and forgets the places of rooms whose map is gone or has shrunk."""
    state, before = play.state, play.before
    if state.maps is not before.maps:
        _carry_pins(play)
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


def enter(play: SlayersPlay, room_id: int) -> None:
    explored = play.state.exploration
    visited = explored.visited if room_id in explored.visited else (*explored.visited, room_id)
    # The adventure that the party walks into is the current one.
    adventure_id = ownership.seen_from(play.state, room_id).current_adventure
    play.update(exploration=explored.but(here=room_id, visited=visited, place=""), current_adventure=adventure_id)
    if room_id in play.state.rooms and room_id not in explored.visited:
        play.log(text("room.entered", room=play.state.rooms[room_id].heading), "quiet")
        if play.state.rooms[room_id].creatures and play.state.fight is None:
            encounters.meet(play, room_id)


def _carry_pins(play: SlayersPlay) -> None:
    """When the grid is lined up anew, the rooms stay on the same parts of the picture."""
    for map_id in play.state.maps.keys() & play.before.maps.keys():
        old, new = play.before.maps[map_id].picture, play.state.maps[map_id].picture
        if old is None or new is None or old == new or old.hash != new.hash:
            continue
        rooms = {key: room for key, room in play.state.rooms.items() if room.map == map_id}
        carried = {key: _carried(room, old, new) for key, room in rooms.items() if room == play.before.rooms.get(key)}
        for key, room in whereabouts.with_areas(play.state.maps[map_id], carried).items():
            play.store("rooms", key, room)
            encounters.follow_pin(play, key)


def _carried(room: Room, old: Picture, new: Picture) -> Room:
    def square(at: Square) -> Square:
        x, y = picture_grid.carried((at[0] + 0.5, at[1] + 0.5), old, new)
        return max(0, int(x)), max(0, int(y))

    if room.doubtful_pin and room.doubtful_pin.at:
        room = room.but(doubtful_pin=DoubtfulPin(at=square(room.doubtful_pin.at)))
    return room.but(pin=square(room.pin)) if room.pin else room


def _unpin_strays(play: SlayersPlay) -> None:
    for room_id, room in play.state.rooms.items():
        if room.map is not None and not _fits(play.state, room):
            play.store("rooms", room_id, room.but(map=None, pin=None, area=(), doubtful_pin=None))


def _fits(state: SlayersState, room: Room) -> bool:
    return room.map in state.maps and (room.pin is None or state.maps[room.map].holds(room.pin))
