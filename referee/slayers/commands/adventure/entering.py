"""Which room the party is in. It follows the heroes on a map, and without one the GM says so."""

from referee.base.text import text
from referee.slayers.commands.adventure import encounters
from referee.slayers.model.adventure import Room
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries import ownership
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.adventure.whereabouts import room_of_hero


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


def enter(play: SlayersPlay, room_id: int) -> None:
    explored = play.state.exploration
    visited = explored.visited if room_id in explored.visited else (*explored.visited, room_id)
    # The adventure that the party walks into is the current one.
    adventure_id = ownership.seen_from(play.state, room_id).current_adventure
    play.update(exploration=explored.but(here=room_id, visited=visited), current_adventure=adventure_id)
    if room_id in play.state.rooms and room_id not in explored.visited:
        play.log(text("room.entered", room=play.state.rooms[room_id].heading), "quiet")
        if play.state.rooms[room_id].creatures and play.state.fight is None:
            encounters.meet(play, room_id)


def _unpin_strays(play: SlayersPlay) -> None:
    for room_id, room in play.state.rooms.items():
        if room.map is not None and not _fits(play.state, room):
            play.store("rooms", room_id, room.but(map=None, pin=None, area=()))


def _fits(state: SlayersState, room: Room) -> bool:
    return room.map in state.maps and (room.pin is None or state.maps[room.map].holds(room.pin))
