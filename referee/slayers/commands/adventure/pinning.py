"""Giving a room its place on a map, and taking the party there."""

from referee.base.errors import Impossible
from referee.base.text import text
from referee.engine.scene import Square
from referee.slayers.commands.adventure import encounters, entering, rooms
from referee.slayers.commands.maps import drawing, marching, party
from referee.slayers.model.geometry import distance
from referee.slayers.model.state import SlayersPlay, SlayersState
from referee.slayers.queries.adventure import room_key
from referee.slayers.queries.maps import routes
from referee.slayers.queries.maps.ground import ground
from referee.slayers.queries.maps.regions import breadth, piece_around, region

# In metres.
_LONGEST_MARCH = 100


def area_for(state: SlayersState, room_id: int, at: Square, corner: Square | None = None) -> frozenset[Square]:
    """The rectangle to the other corner, or else the room around the square but for what suits another pin better."""
    if corner:
        return frozenset(square for square in drawing.rectangle(state.map, at, _on_map(state, corner)))
    of = state.map.as_drafted()
    others = [room for key, room in state.rooms.items() if key != room_id and room.map == state.current_map]

    def remoteness(pin: Square, square: Square) -> tuple[int, float]:
        return abs(breadth(of, pin) - breadth(of, square)), distance(pin, square)

    claimed = {
        square
        for square in region(of, at)
        if not any(o.pin and o.holds(square) and remoteness(o.pin, square) < remoteness(at, square) for o in others)
    }
    return piece_around(at, claimed)


def pin(play: SlayersPlay, room_id: int, at: Square, corner: Square | None = None) -> None:
    """On the current map. Its creatures are placed there, hidden."""
    drawing.require_inside(play.state.map, at)
    area, room = area_for(play.state, room_id, at, corner), room_key.room_of(play.state, room_id)
    for key, other in play.state.rooms.items():
        if key != room_id and other.map == play.state.current_map and other.pin and other.squares() & area:
            play.store("rooms", key, other.but(area=room_key.rectangles(other.squares() - area | {other.pin})))
    rooms.put(play, room_id, room.but(map=play.state.current_map, pin=at, area=room_key.rectangles(area)))
    play.log(text("room.pinned", room=room.heading, square=drawing.square_text(at)), "gm")
    encounters.follow_pin(play, room_id)
    encounters.place(play, room_id)
    if any(entering.room_of_hero(play.state, hero) == room_id for hero in room_key.heroes(play.state)):
        entering.enter(play, room_id)


def pin_in_turn(play: SlayersPlay, room_id: int, at: Square, corner: Square | None, following: int | None) -> None:
    """Pins a room, and turns to the map of the one that is pinned next."""
    turn = map_after(play.state, room_id, following)
    pin(play, room_id, at, corner)
    if turn is not None:
        drawing.use_map(play, turn)


def map_after(state: SlayersState, room_id: int, following: int | None) -> int | None:
    """The map to turn to. If the GM has chosen another than was expected, it stays until the text moves on."""
    expected = None if following is None else room_key.room_of(state, following).map
    return None if expected in (room_key.room_of(state, room_id).map, state.current_map) else expected


def unpin(play: SlayersPlay, room_id: int) -> None:
    room = room_key.room_of(play.state, room_id)
    rooms.put(play, room_id, room)
    play.store("rooms", room_id, play.state.rooms[room_id].but(pin=None, area=()))
    play.log(text("room.edited", room=room.heading), "gm")


def go_to(play: SlayersPlay, room_id: int) -> None:
    """The party is in the room from now on. If it has a pin, they are set down there, far from its foes."""
    room = room_key.room_of(play.state, room_id)
    if room.pin and room.map is not None and room_key.heroes(play.state):
        if room.map != play.state.current_map:
            drawing.use_map(play, room.map)
        land = ground(play.state.map.as_drafted())
        foes = [unit.at for group in room.creatures for unit in room_key.standing(play.state, group) if unit.at]
        free = [square for square in sorted(room.squares() or {room.pin}) if land.walkable(square)]
        if not free:
            raise Impossible("room.no_floor", room=room.heading)
        pin = room.pin
        square = max(free, key=lambda at: min((distance(at, foe) for foe in foes), default=-distance(at, pin)))
        party.arrive(play, square, room.squares())
    entering.enter(play, room_id)


def go_on_to(play: SlayersPlay, room_id: int) -> None:
    """The party marches towards a room. Where there is no way, the GM may set them down in it."""
    state, room = play.state, room_key.room_of(play.state, room_id)
    leader = next((hero for hero in party.in_order(state) if hero.standing and state.square_of(hero)), None)
    if leader and room.pin:
        ways = routes.ways(state, leader, _LONGEST_MARCH).metres if room.map == state.current_map else {}
        if inside := [square for square in ways if room.holds(square)]:
            marching.march(play, inside[min(len(inside), len(room_key.heroes(state))) - 1])
            return
        play.refuse("room.no_way", room=room.heading)
    go_to(play, room_id)


def _on_map(state: SlayersState, square: Square) -> Square:
    return max(0, min(square[0], state.map.width - 1)), max(0, min(square[1], state.map.height - 1))
