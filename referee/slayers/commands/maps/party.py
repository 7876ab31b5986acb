"""The party as one: its marching order, coming onto a map, and taking the stairs."""

from collections.abc import Collection, Sequence
from itertools import islice

from referee.base.errors import Impossible
from referee.base.text import Text, text
from referee.engine.scene import Square
from referee.engine.units import ids, names
from referee.slayers.model.character import Character
from referee.slayers.model.state import SlayersPlay
from referee.slayers.queries.maps import knowledge
from referee.slayers.queries.maps.bounds import square_text
from referee.slayers.queries.maps.marching_order import in_order
from referee.slayers.queries.maps.placing import free_places


def set_order(play: SlayersPlay, unit_ids: Sequence[int]) -> None:
    """These go in front, and the others keep their order behind them."""
    heroes = ids(in_order(play.state))
    for stranger in (key for key in unit_ids if key not in heroes):
        raise Impossible("march.no_hero", name=play.state.units[stranger].name)
    play.update(marching=tuple(dict.fromkeys((*unit_ids, *heroes))))
    seen = tuple(hero for hero in in_order(play.state) if hero.id not in play.state.hidden)
    line = text("march.order", names=names(in_order(play.state)))
    play.log(line, about=ids(seen), public=text("march.order", names=names(seen)))


def move_in_order(play: SlayersPlay, unit_id: int, place: int) -> None:
    """To a place counted from 0."""
    others = [hero.id for hero in in_order(play.state) if hero.id != unit_id]
    set_order(play, (*others[:place], unit_id, *others[place:]))


def arrive(play: SlayersPlay, square: Square, room: Collection[Square] = ()) -> None:
    """Puts all the heroes on the current map: the first on the square, and the others as near as there is room."""
    heroes = in_order(play.state)
    if not heroes:
        raise Impossible("march.nobody")
    _gather(play, heroes, square, room)
    play.log(text("march.arrives", name=play.state.map.name, square=square_text(square)), "gm")


def join(play: SlayersPlay, unit_id: int) -> None:
    """A newcomer stands beside the last of those on the players' map."""
    state, map_id = play.state, knowledge.players_map(play.state)
    there = (hero for hero in reversed(in_order(state)) if hero.map == map_id and hero.id not in state.hidden)
    square = next((hero.at for hero in there if hero.at), None)
    if square and any(free_places(state.but(current_map=map_id), square)):
        play.update(current_map=map_id)
        _gather(play, [state.units[unit_id]], square)
        play.update(current_map=state.current_map)


def take_stairs(play: SlayersPlay, square: Square, unit_id: int | None = None) -> None:
    """All the heroes on this map go, and carry the unconscious. In a fight, one who walks there goes alone."""
    state = play.state
    stairs = state.map.stairs_at(square)
    if stairs is None or stairs.to is None:
        raise Impossible("stairs.lead_nowhere" if stairs else "stairs.none", square=square_text(square))
    here = [hero for hero in in_order(state) if state.square_of(hero)]
    going = [hero for hero in here if hero.id == unit_id] if state.fight and unit_id is not None else here
    if not going:
        raise Impossible("march.nobody")
    play.update(current_map=stairs.to[0])
    # The first to come down has gone furthest in.
    _gather(play, going[::-1], stairs.to[1])
    seen = [hero for hero in going if hero.id not in state.hidden]
    way, goal = Text(f"stairs.{stairs.way}"), play.state.map.name
    public = text("stairs.taken", names=names(seen), way=way, map=goal) if seen else False
    play.log(text("stairs.taken", names=names(going), way=way, map=goal), about=ids(seen), public=public)
    if len(going) < len(here):
        play.update(current_map=state.current_map)


def _gather(play: SlayersPlay, heroes: Sequence[Character], square: Square, room: Collection[Square] = ()) -> None:
    """The squares of a room are taken before those beyond it."""
    play.put(*(hero.but(map=None, at=None) for hero in heroes))
    used: set[Square] = set()
    traps = {trap.at for trap in play.state.map.traps if trap.armed and trap.noticed}
    # Whoever is hidden comes last, and so takes nobody's square.
    for hero in sorted(heroes, key=lambda hero: hero.id in play.state.hidden):
        places = (at for at in free_places(play.state, square, hero.span) if at not in used and at not in traps)
        near = list(islice(places, len(room) + 1))
        if (at := min(near, key=lambda at: at not in room, default=None)) is None:
            play.refuse("march.no_room", name=hero.name, square=square_text(square))
        used.add(at or square)
        play.put(hero.but(map=play.state.current_map, at=at or square))
